"""No rule reads a label or a sentence, so a name or a change of wording cannot change what happens."""

from enum import Enum

import pytest

from rollbook_domain.interface.sums import Sum
from rollbook_domain.systems.fallout.combat import attack_resolution
from rollbook_domain.systems.higher_power.targets import Target
from support.tables import MemoryTable
from support.wasteland import PISTOL, correct, make, npc


def test_only_a_bound_is_left_out_of_an_unbounded_total():
    assert Sum.of("Base", 5).plus("never under 9", 4).unbounded == 9
    assert Sum.of("Base", 5).at_least(9).unbounded == 5
    assert Sum.of("Base", 5).at_most(2).unbounded == 5
    assert Sum.of("Base", 5).at_least(9).plus("Luck", 1).unbounded == 10


@pytest.mark.parametrize("name", ["never still", "never under 0", "GM's correction"])
@pytest.mark.parametrize(("system", "value"), [("higher-power", "speed"), ("fallout", "sequence")])
def test_a_conditions_name_does_not_get_in_the_way_of_a_correction(system, value, name):
    table = MemoryTable(system)
    who = npc(table.gm)
    table.gm("condition.add", character=who, name=name, effects=[{"target": value, "value": 2}])
    correct(table.gm, who, value, 30)
    assert table.sheet(who)[value] == 30


def test_a_number_held_at_its_bound_is_corrected_exactly(table, gm, vera):
    gm("condition.add", character=vera, name="Mired", effects=[{"target": "speed", "value": -100}])
    correct(gm, vera, "speed", 4)
    assert table.sheet(vera)["speed"] == 4


def test_a_critical_hit_does_not_depend_on_what_it_is_called(monkeypatch):
    reworded = Enum("ToHit", {each.name: f"outcome {n}" for n, each in enumerate(attack_resolution.ToHit)})
    monkeypatch.setattr(attack_resolution, "ToHit", reworded)
    gm = MemoryTable("fallout").gm
    bob, dummy = make(gm, holding=PISTOL, percents={"Small Guns": 80}), npc(gm)
    sniper = make(gm, holding=PISTOL, perks=["Sniper"], percents={"Small Guns": 80})
    assert gm("attack", character=bob, target=dummy, faces=[5, 4, 4])["critical"]
    assert gm.events("RollMade")[0]["outcome"].startswith("outcome ")
    assert not gm("attack", character=bob, target=dummy, faces=[50, 4])["critical"]
    assert gm("attack", character=sniper, target=dummy, faces=[50, 5, 4, 4])["critical"]


@pytest.mark.parametrize("wording", ["well done", "no success"])
def test_a_rescue_goes_by_the_roll_and_not_by_what_it_is_called(table, gm, ann, vera, monkeypatch, wording):
    monkeypatch.setattr(Target, "judge", lambda target, roll: wording)
    gm("check", character=vera, skill="Run", faces=[33])
    assert ann.refused("heroism.spend", seq=table.seq).message == "That roll succeeded, and needs no rescue"
    gm("check", character=vera, skill="Run", faces=[34])
    assert ann("heroism.spend", seq=table.seq)["success"]
