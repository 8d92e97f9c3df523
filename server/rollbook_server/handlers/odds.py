"""The odds of an encounter. `simulator.py` plays the fights, and they are added up here as they come."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

import orjson

from rollbook_domain.engine.commands import Nothing
from rollbook_domain.tactics.odds import Cut, EncounterOdds, Simulate, StopSimulating, Tally
from rollbook_domain.tactics.simulation import Matchup
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.handlers.queries import QueryContext
from rollbook_server.handlers.transfer import background_task, spool
from rollbook_server.tables.snapshots import pack_state

_SIMULATOR = (sys.executable, "-P", "-m", "rollbook_server.handlers.simulator")
_LONGEST_LINE = 16 * 1024 * 1024

_running: list[str] = []  # the table of each of this process's simulations

log = logging.getLogger(__name__)


@contextmanager
def _counted(table: str) -> Iterator[None]:
    if _running.count(table) >= limits.SIMULATIONS_PER_TABLE:
        raise Refusal("limit", "This table is working out other odds: wait for those, or stop them")
    if len(_running) >= limits.SIMULATIONS:
        raise Refusal("limit", "The server is busy with other tables' odds: try again in a minute")
    _running.append(table)
    try:
        yield
    finally:
        _running.remove(table)


async def simulate(context: QueryContext, question: Simulate) -> EncounterOdds:
    runner, state = context.runner, context.runner.state
    matchup = await runner.lane.run(lambda: Matchup(state, question.encounter))
    tally = Tally(matchup, question.seed)
    arguments = [runner.system.id, matchup.encounter.id, str(question.fights), str(question.seed)]
    with _counted(runner.id), spool() as snapshot:
        await runner.lane.in_thread(lambda: snapshot.write(pack_state(state)))
        snapshot.seek(0)
        cut = await _in_another_process(context, arguments, snapshot, tally, question.fights)
    if cut == "time" and not tally.fights:
        raise Refusal("limit", f"Not one fight was over in {limits.SIMULATION_S} seconds: try a smaller one")
    return tally.odds(cut)


async def _in_another_process(
    context: QueryContext, arguments: list[str], snapshot: IO[bytes], tally: Tally, fights: int
) -> Cut | None:
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        *_SIMULATOR, *arguments, stdin=snapshot, stdout=pipe, stderr=pipe, limit=_LONGEST_LINE
    )

    async def add_up() -> None:
        assert child.stdout and child.stderr
        while tally.fights < fights:
            if not (line := await child.stdout.readline()).endswith(b"\n"):
                log.error(
                    "A simulation failed: %s", (await child.stderr.read())[-2000:].decode(errors="replace")
                )
                raise Refusal(
                    "internal", "The odds could not be worked out. The server's log has the details"
                )
            tally.add(orjson.loads(line))
            context.progress.counting(tally.fights, fights)

    try:
        with background_task(add_up()) as adding, background_task(context.stop.wait()) as stopped:
            either: list[asyncio.Future[object]] = [adding, stopped]  # type: ignore[list-item]
            await asyncio.wait(either, timeout=limits.SIMULATION_S, return_when=asyncio.FIRST_COMPLETED)
            if not adding.done():
                return "asked" if stopped.done() else "time"
            adding.result()
            return None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


async def stop_simulating(context: QueryContext, question: StopSimulating) -> Nothing:
    context.stop.set()
    return {}
