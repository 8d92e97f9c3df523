"""The long run: `PYTHONPATH=tests python -m faults`. The deployments share its totals."""

import argparse
import asyncio
import math
import sys
import time
from collections import Counter

from faults.trial import trial
from support.stores import DEPLOYMENTS


def main():
    parser = argparse.ArgumentParser(prog="python -m faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commands", type=int, default=100_000, help="to have acknowledged, at the least")
    parser.add_argument("--faults", type=int, default=210)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--on", nargs="+", choices=DEPLOYMENTS, default=list(DEPLOYMENTS))
    asked = parser.parse_args()
    share = {name: math.ceil(getattr(asked, name) / len(asked.on)) for name in ("commands", "faults")}
    failed = False
    for kind in asked.on:
        began = time.monotonic()
        outcome = asyncio.run(trial(kind, seed=asked.seed, tables=asked.tables, tell=_tell, **share))
        refused = Counter(code for player in outcome.players for code in player.refused.values())
        print(
            f"{kind}, seed {asked.seed}: {outcome.faults.total()} faults, {outcome.acknowledged:,} commands "
            f"acknowledged, {len(outcome.violations)} violations, in {time.monotonic() - began:.0f} s",
            f"  systems: {', '.join(sorted({party.system for party in outcome.parties}))}",
            f"  faults: {dict(outcome.faults)}",
            f"  refused: {dict(refused)}; resets: {sum(player.client.resets for player in outcome.players)}",
            *(f"  {violation}" for violation in outcome.violations[:20]),
            sep="\n",
            flush=True,
        )
        failed |= bool(outcome.violations)
    sys.exit(failed)


def _tell(line):
    print(line, file=sys.stderr, flush=True)


main()
