"""The long run: `PYTHONPATH=tests python -m faults`.

It is made of trials, each on a new deployment with the next seed, because a fork, an import and a backup
cost as much as their log is long. Trials mostly wait, so several go side by side.
"""

import argparse
import asyncio
import math
import sys
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache

from faults.rig import SETUPS
from faults.trial import trial


def main():
    asked = _arguments()
    share, began = math.ceil(asked.faults / len(asked.on)), time.monotonic()
    plan = [
        (kind, seed, min(asked.per_trial, share - done))
        for seed, done in enumerate(range(0, share, asked.per_trial), asked.seed)
        for kind in asked.on
    ]
    totals, failed, ran = defaultdict(Counter), 0, 0

    @cache  # so that a seed is run on every deployment or on none
    def in_time(seed):
        return time.monotonic() - began < asked.seconds

    def run_if_in_time(kind, seed, faults):
        return _run(kind, seed, faults, asked) if in_time(seed) else None

    # Threads, so that trials cannot be given the port of another's killed server.
    with ThreadPoolExecutor(asked.side_by_side) as pool:
        trials = {pool.submit(run_if_in_time, *each): each for each in plan}
        for ended in as_completed(trials):
            if ended.result() is None:
                continue
            (kind, seed, faults), (counts, violations) = trials[ended], ended.result()
            verdict = "FAILED" if violations else "passed"
            commands = counts.get("commands acknowledged", Counter()).total()
            summary = f"{kind}, seed {seed}, {faults} faults, {commands} commands: {verdict}"
            print(summary, *violations[:20], sep="\n  ", flush=True)
            failed, ran = failed + bool(violations), ran + 1
            for heading, counted in counts.items():
                totals[heading].update(counted)
    for heading, counted in totals.items():
        parts = ", ".join(f"{count:,} {name}" for name, count in counted.most_common())
        print(f"{heading}: {counted.total():,} ({parts})")
    print(f"{failed} of {ran} trials failed, in {time.monotonic() - began:.0f} s")
    sys.exit(bool(failed))


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first trial on each deployment")
    parser.add_argument("--faults", type=int, default=1000, help="in all, shared among the deployments")
    parser.add_argument("--per-trial", type=int, default=32, help="faults")
    parser.add_argument("--seconds", type=float, default=math.inf, help="after which no new seed is begun")
    parser.add_argument("--side-by-side", type=int, default=3, help="trials")
    parser.add_argument("--commands", type=int, default=0, help="for each trial to play, at the least")
    parser.add_argument("--tables", type=int, default=2)
    parser.add_argument("--on", nargs="+", choices=SETUPS, default=list(SETUPS))
    parser.add_argument("--verbose", action="store_true", help="name each fault")
    return parser.parse_args()


def _run(kind, seed, faults, asked):
    """What to add to the totals, and what went wrong."""

    def tell(line):
        if asked.verbose:
            print(line, file=sys.stderr, flush=True)

    sizes = {"faults": faults, "commands": asked.commands, "tables": asked.tables}
    try:
        outcome = asyncio.run(trial(kind, seed=seed, tell=tell, **sizes))
    except Exception:
        return {}, [traceback.format_exc()]
    answers = [acks for player in outcome.players for acks in player.acknowledged.values()]
    imports = [each for party in outcome.parties for each in party.imports]
    counts = {
        "faults": outcome.faults,
        "errands interrupted": outcome.interrupted,
        "commands acknowledged": Counter(acks[0].name for acks in answers),
        "by two processes": Counter(acks[0].name for acks in answers if len({ack.port for ack in acks}) > 1),
        "refused": Counter(code for player in outcome.players for code in player.refused.values()),
        "versions stored": {kind: sum(commit.pending for log in outcome.logs for commit in log)},
        "imports": Counter("acknowledged" if each.table else "cut short" for each in imports),
        "resets": {kind: sum(player.client.resets for player in outcome.players)},
    }
    return counts, outcome.violations


main()
