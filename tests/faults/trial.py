"""One run: parties play on two servers while faults are injected, and then the checker has its say.

The seed fixes the order of the faults, their targets and each player's dice for choosing moves.
How the processes interleave is left to the machine.
"""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle, islice
from typing import NamedTuple

from faults.checker import stored_log, violations
from faults.players import gather_party
from faults.rig import FAULTS, PATIENCE_S, Rig
from rollbook_domain.assemble import SYSTEMS
from support.servers import ROLLBOOK


class Outcome(NamedTuple):
    faults: Counter
    parties: list
    logs: list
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


async def _inject(rig, schedule, commands, tell):
    done, stride = Counter(), commands // (len(schedule) + 1)
    for number, fault in enumerate(schedule, 1):
        due = max(
            stride * number, _acknowledged(rig.players) + stride // 3
        )  # so that it strikes in full play
        await _progress(lambda: _acknowledged(rig.players), due, "play")
        await fault(rig)
        done[fault.__name__] += 1
        for party in rig.parties:  # every table must get going again
            played = _acknowledged(party.players)
            await _progress(
                lambda party=party: _acknowledged(party.players), played + 5, f"play after {fault.__name__}"
            )
        tell(f"{rig.kind}: fault {number}, {fault.__name__}, at {_acknowledged(rig.players):,} commands")
    await _progress(lambda: _acknowledged(rig.players), commands, "play")
    return done


async def _settle(party):
    """A last word, which everyone must come to hear."""
    gm = party.players[0]
    await _progress(
        lambda: sum(each.client.connected for each in party.players), len(party.players), "seating"
    )
    head = (await gm.client.send("say", {"text": "That is all."})).seq
    for player in party.players:
        await _progress(lambda player=player: player.heard[-1].seq, head, f"the hearing of {player.seat}")


async def trial(
    kind, *, seed, commands, faults, tables=2, kinds=FAULTS, program=ROLLBOOK, tell=lambda _: None
):
    schedule = _schedule(kinds, faults, random.Random(f"{seed} {kind} schedule"))
    async with AsyncExitStack() as stack:
        rig = await Rig(kind, random.Random(f"{seed} {kind}")).build(stack, program)
        for number, system in zip(range(tables), cycle(SYSTEMS)):
            rig.parties.append(await gather_party(rig.servers, system, f"{seed} {number}", stack))
        stop = asyncio.Event()
        try:
            async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as playing:
                for player in rig.players:
                    playing.create_task(player.play(stop))
                done = await _inject(rig, schedule, commands, tell)
                stop.set()
                deadline.reschedule(asyncio.get_running_loop().time() + PATIENCE_S)
            for party in rig.parties:
                await _settle(party)
        except BaseException as failure:
            failure.add_note("\n".join(server.output[-4000:] for server in rig.servers))
            raise
        logs = [stored_log(rig.redis, party.table) for party in rig.parties]
    found = [
        f"table {party.table}: {violation}"
        for party, log in zip(rig.parties, logs, strict=True)
        for violation in violations(party, log, failovers=kind == "sentinel")
    ]
    return Outcome(done, rig.parties, logs, found)
