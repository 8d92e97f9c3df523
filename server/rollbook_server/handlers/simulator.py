"""Plays an encounter's fights, each on dice that follow from the seed and its number.

For a server it runs as a process of its own, so that it slows no table and can be stopped at any moment:
`python -m rollbook_server.handlers.simulator SYSTEM ENCOUNTER FIGHTS SEED < snapshot`. It prints each
fight's outcome as a line of JSON.
"""

import faulthandler
import gc
import os
import sys
from collections.abc import Callable, Iterator
from random import Random

import orjson

from rollbook_domain.assemble import system_named
from rollbook_domain.tactics.simulation import Matchup, Outcome
from rollbook_server import limits
from rollbook_server.tables.snapshots import unpack_state


def _die(seed: str) -> Callable[[int], int]:
    chance = Random(seed).random  # the one method whose results Python promises not to change
    return lambda sides: int(chance() * sides) + 1


def outcomes(matchup: Matchup, fights: int, seed: int) -> Iterator[Outcome]:
    """The first is told in full, as the sample."""
    for number in range(fights):
        yield matchup.fight(_die(f"{seed}/{number}"), told=number == 0)


def main() -> None:
    if sys.platform != "win32":
        os.nice(5)  # play comes first
    faulthandler.dump_traceback_later(2 * limits.SIMULATION_S, exit=True)  # in case the server was killed
    system, encounter, fights, seed = sys.argv[1:]
    state = unpack_state(system_named(system), sys.stdin.buffer.read())
    if state is None:
        sys.exit("Rollbook's code has changed under the running server: restart it")
    gc.freeze()
    for outcome in outcomes(Matchup(state, encounter), int(fights), int(seed)):
        sys.stdout.buffer.write(orjson.dumps(outcome) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
