"""The benchmarks' workloads still fit the program. Nothing here is timed."""

from importlib import import_module
from pathlib import Path

import pytest

from rollbook_events import frames
from support.tables import MemoryTable


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)


def test_an_attack_goes_through_every_stage():
    assert len(import_module("stages").stage_times(3, cold=True)) == 7


def test_real_turns_are_a_mix_of_commands_from_several_seats():
    commands = [each for table in import_module("real_turns").rehearse(4, 40) for each in table.script]
    assert {"attack", "move", "turn.end", "say"} <= {each["name"] for each in commands}
    assert len({each["seat"] for each in commands}) == 5


def test_a_rehearsed_fight_plays_again_although_new_ids_differ():
    seed = 546  # a hero there gets an item during the fight, and the tactics would draw it
    (rehearsed,) = import_module("real_turns").rehearse(1, 60, seed)
    table = MemoryTable(rehearsed.system, seed)
    table.resume(rehearsed.commits)
    seats = list(table.state.table.seats)
    for each in rehearsed.script:
        table.send(seats[each["seat"]], frames.Command(each["id"], each["name"], each["args"], table.seq))
    assert table.seq == len(rehearsed.commits) + 60
