"""One run: parties play on two servers while faults are injected, and then the checker has its say.

The seed fixes the order of the faults, their targets and each player's dice for choosing moves.
How the processes interleave is left to the machine.
"""

import asyncio
import math
import random
import re
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle, islice
from typing import NamedTuple

from faults.checker import stored_log, violations
from faults.effects import Effects, effect_violations, gather_effects
from faults.errands import ERRANDS, STAGING
from faults.players import gather_party
from faults.rig import PATIENCE_S, Rig, faults_on
from rollbook_domain.assemble import SYSTEMS

_TRACE = re.compile(r"^.*\n *Traceback.*\n(?: .*\n)*.*", re.MULTILINE)
_RUSH = 10  # commands at each table as a fault strikes, and again after it


class Outcome(NamedTuple):
    faults: Counter
    interrupted: Counter  # the errands that were unanswered when their fault struck
    parties: list
    logs: list
    effects: Effects
    violations: list

    @property
    def players(self):
        return [player for party in self.parties for player in party.players]

    @property
    def acknowledged(self):
        return _acknowledged(self.players)


def _acknowledged(players):
    return sum(len(player.acknowledged) for player in players)


def _schedule(kinds, count, chance):
    """Every kind once, in shuffled order, before any comes again."""
    rounds = (chance.sample(kinds, len(kinds)) for _ in range(count))
    return list(islice((kind for each in rounds for kind in each), count))


async def _progress(measure, wanted, what):
    """It may take as long as it likes, as long as it moves."""
    reached, deadline = None, 0
    while (now := measure()) < wanted:
        clock = asyncio.get_running_loop().time()
        if now != reached:
            reached, deadline = now, clock + PATIENCE_S
        assert clock < deadline, f"stuck: {what} got no further than {now} of {wanted}"
        await asyncio.sleep(0.02)


async def _rush(parties, commands, what):
    """Every table must get through so many more."""
    goals = [_acknowledged(party.players) + commands for party in parties]
    for party in parties:
        party.pace.rush(commands)
    for party, goal in zip(parties, goals, strict=True):
        await _progress(lambda party=party: _acknowledged(party.players), goal, what)


async def _some_way_into(errand, rig):
    if errand in STAGING:
        await rig.redis_replies(rig.chance.randint(1, 2), b"staged")
    for party in rig.parties:  # so that the fault strikes in full play
        party.pace.rush(_RUSH)
    await rig.redis_replies(rig.chance.randint(1, 12))


async def _strike(rig, fault, errand):
    """Returns whether the fault came before the errand was done."""
    rig.target = rig.chance.choice(rig.parties)
    async with asyncio.timeout(3 * PATIENCE_S), asyncio.TaskGroup() as tasks:
        work = tasks.create_task(await errand(rig.target, rig.chance))
        rig.copying = work if errand in STAGING else None
        cue = tasks.create_task(_some_way_into(errand, rig))
        await asyncio.wait([work, cue], return_when=asyncio.FIRST_COMPLETED)
        cue.cancel()
        interrupted = not work.done()
        await fault(rig)
    return interrupted


async def _inject(rig, schedule, commands, tell):
    done, interrupted = Counter(), Counter()
    await _rush(rig.parties, _RUSH, "play")
    for number, (fault, errand) in enumerate(schedule, 1):
        interrupted[errand.__name__] += await _strike(rig, fault, errand)
        done[fault.__name__] += 1
        await _rush(rig.parties, _RUSH, f"play after {fault.__name__}")
        tell(f"{rig.kind}: fault {number}, {fault.__name__} during {errand.__name__}")
    await _rush(rig.parties, math.ceil((commands - _acknowledged(rig.players)) / len(rig.parties)), "play")
    return done, interrupted


async def _settle(party):
    """A last word, which everyone must come to hear."""
    await _progress(
        lambda: sum(each.client.connected for each in party.players), len(party.players), "seating"
    )
    head = (await party.gm.client.send("say", {"text": "That is all."})).seq
    for player in party.players:
        await _progress(lambda player=player: player.heard[-1].seq, head, f"the hearing of {player.seat}")


async def trial(
    kind, *, seed, faults, commands=0, tables=2, kinds=(), errands=ERRANDS, sabotage=None, tell=lambda _: None
):
    chance = random.Random(f"{seed} {kind} schedule")
    schedule = zip(
        _schedule(kinds or faults_on(kind), faults, chance), _schedule(errands, faults, chance), strict=True
    )
    async with AsyncExitStack() as stack:
        rig = await Rig(kind, random.Random(f"{seed} {kind}")).build(stack, sabotage)
        for number, system in zip(range(tables), cycle(SYSTEMS)):
            rig.parties.append(await gather_party(rig.servers, system, f"{seed} {number}", stack))
        stop = asyncio.Event()
        try:
            async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as playing:
                for party in rig.parties:
                    for player in party.players:
                        playing.create_task(player.play(party.pace, stop))
                done, interrupted = await _inject(rig, schedule, commands, tell)
                stop.set()
                for party in rig.parties:
                    party.pace.rush(math.inf)  # so that nobody sits out a pause
                deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE_S)
            for party in rig.parties:
                await _settle(party)
            async with asyncio.timeout(3 * PATIENCE_S):
                effects = await gather_effects(rig)
        except BaseException as failure:
            failure.add_note("\n".join(server.output[-4000:] for server in rig.servers))
            raise
        logs = [stored_log(rig.redis, party.table) for party in rig.parties]
        traces = [trace for server in rig.servers for trace in _TRACE.findall(server.output)]
    found = [
        f"table {party.table}: {violation}"
        for party, log in zip(rig.parties, logs, strict=True)
        for violation in violations(party, log, failovers=rig.fails_over)
    ]
    found += effect_violations(rig.parties, logs, effects)
    found += (f"crashed: {trace}" for trace in traces)
    return Outcome(done, interrupted, rig.parties, logs, effects, found)
