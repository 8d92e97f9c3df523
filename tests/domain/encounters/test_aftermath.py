"""After a fight: the defeated, their XP, and the pile of loot."""

import pytest

from support.tables import MemoryTable
from support.wasteland import carried, fight, make, npc, upkeep

RAIDER_KIT = {"10mm JHP": 12, "Caps": 10, "Colt 6520": 1, "Knife": 1, "Leather Jacket": 1}  # and 12 loaded


@pytest.fixture
def table():
    return MemoryTable("fallout")


@pytest.fixture
def ada(gm, ann):
    return make(gm, "Ada", owner=ann)


@pytest.fixture
def bo(gm, ben):
    return make(gm, "Bo", owner=ben)


@pytest.fixture
def raiders(gm, ada, bo):
    """Three, in a fight. Each has 33 health, and is worth 100 XP."""
    made = gm("npc.add", opponent="Raider", count=3)["characters"]
    fight(gm, ada, bo, *made)
    return made


@pytest.fixture
def won(gm, raiders):
    """One is dead, one is unconscious, and one has given up."""
    gm("damage", character=raiders[0], amount=50)
    gm("damage", character=raiders[1], amount=33)
    gm("encounter.end")


def pile(seat):
    return {each["name"]: each["count"] for each in seat.view["aftermath"]["items"]}


def test_the_defeated_give_their_xp_and_what_they_carry(gm, ann, ada, bo, raiders, won):
    shown = ann.view["aftermath"]
    assert [(each["name"], each["dead"]) for each in shown["defeated"]] in (
        [("Raider 1", True), ("Raider 2", False)],
        [("Raider 2", False), ("Raider 1", True)],
    )
    assert set(shown["characters"]) == {ada, bo, raiders[2]}
    assert pile(ann) == {name: 2 * count for name, count in RAIDER_KIT.items()}
    assert "xp" not in shown and "xp" not in shown["defeated"][0]
    assert gm("aftermath.award")["amount"] == 100
    assert [gm.table.sheet(each)["xp"] for each in (ada, bo)] == [100, 100]
    assert "awarded already" in gm.refused("aftermath.award").message


def test_two_cannot_take_the_same_thing(gm, ann, ben, ada, bo, won):
    ann("loot.claim", character=ada, item="colt 6520")
    assert "only 1" in ben.refused("loot.claim", character=bo, item="Colt 6520", count=2).message
    ben("loot.claim", character=bo, item="Colt 6520")
    assert "no Colt 6520 left" in ann.refused("loot.claim", character=ada, item="Colt 6520").message
    assert ann.refused("loot.claim", character=bo, item="Knife").code == "forbidden"
    assert carried(gm, ada) == carried(gm, bo) == {"Colt 6520": 1}
    assert upkeep(gm, ada, "Colt 6520")["loaded"] == 12


def test_a_claim_draws_on_several_bodies_and_can_be_put_back(gm, ann, ben, ada, bo, won):
    ann("loot.claim", character=ada, item="10mm JHP", count=20)
    ann("loot.return", character=ada, item="10mm JHP", count=5)
    assert ben.view["aftermath"]["claims"] == [{"character": ada, "name": "10mm JHP", "count": 15}]
    ben("loot.claim", character=bo)
    taken = {each["name"]: each["count"] for each in ann.view["aftermath"]["claims"][1:]}
    assert taken == {name: 2 * count for name, count in RAIDER_KIT.items()} | {"10mm JHP": 9}
    assert len(gm.view["characters"][bo]["inventory"]) == 8
    assert pile(ann) == {}


def test_the_pile_outlasts_the_bodies_and_goes_when_the_gm_is_done(gm, ann, ada, raiders, won):
    gm("character.archive", characters=raiders[:2])
    assert [each["cleared"] for each in ann.view["aftermath"]["defeated"]] == [True, True]
    ann("loot.claim", character=ada, item="Caps")
    assert gm.table.sheet(ada)["caps"] == 20
    gm("loot.remove", item="Knife")
    assert "Knife" not in pile(ann)
    gm("aftermath.close")
    assert ann.view["aftermath"] is None
    assert "no fight to clear up" in ann.refused("loot.claim", character=ada).message
    gm("undo")
    assert pile(ann)["Colt 6520"] == 2


def test_those_cleared_away_during_the_fight_still_count_and_allies_do_not(gm, raiders):
    gm("character.side", characters=raiders[2:], side="party")
    gm("group.damage", characters=raiders, amount=50)
    gm("encounter.leave", character=raiders[0])
    gm("character.archive", characters=raiders[1:2])
    gm("encounter.end")
    assert gm.view["aftermath"]["xp"]["total"] == 200
    assert pile(gm)["Colt 6520"] == 2


def test_prepared_loot_is_secret_until_the_fight_ends(gm, ann, ada):
    ambush = gm("encounter.prepare", name="Ambush", characters=[ada])["encounter"]
    gm("loot.add", encounter=ambush, item="Brass key", text="Opens the vault")
    gm("loot.add", encounter=ambush, item="Desert Eagle", count=2)
    gm("loot.add", encounter=ambush, item="Stimpak")
    gm("loot.remove", encounter=ambush, item="stimpak")
    gm("encounter.start", encounter=ambush)
    assert [each["name"] for each in gm.view["prepared_loot"][ambush]] == ["Brass key", "Desert Eagle"]
    assert "Brass key" not in ann.everything()
    gm("encounter.end")
    assert pile(ann) == {"Brass key": 1, "Desert Eagle": 2}
    assert gm.view["prepared_loot"] == {}


def test_discarding_a_prepared_encounter_leaves_the_aftermath_alone(gm, ann, won):
    before, later = ann.view["aftermath"], gm("encounter.prepare", name="Later")["encounter"]
    gm("loot.add", encounter=later, item="Stimpak")
    gm("encounter.end", encounter=later)
    assert (ann.view["aftermath"], gm.view["prepared_loot"]) == (before, {})


def test_a_hidden_npc_leaves_no_trace_until_revealed(gm, ann, ada, raiders):
    sniper, lookout = (npc(gm, "Raider Sniper", hidden=True) for _ in range(2))
    gm("encounter.join", characters=[sniper, lookout])
    gm("group.damage", characters=[sniper, raiders[0]], amount=50)
    gm("encounter.end")
    assert (
        "no Colt Hunting Rifle" in ann.refused("loot.claim", character=ada, item="Colt Hunting Rifle").message
    )
    assert gm.view["aftermath"]["xp"]["total"] == 100
    assert not any(word in ann.everything() for word in (sniper, lookout, "Sniper", ".223"))
    gm("group.reveal", characters=[sniper, lookout])
    assert (pile(ann)["Colt Hunting Rifle"], gm.view["aftermath"]["xp"]["total"]) == (1, 350)
    assert lookout not in ann.view["aftermath"]["characters"]


def test_nobody_loots_in_the_next_fight(gm, ann, ada, raiders, won):
    fight(gm, ada, raiders[2])
    assert ann.refused("loot.claim", character=ada, item="Knife").code == "rule"


def test_revising_a_blow_changes_the_xp_and_drops_the_claim_on_that_body(table, gm, ann, ada, raiders):
    gm("damage", character=raiders[0], amount=50)
    gm("damage", character=raiders[1], amount=50)
    blow = table.seq
    gm("encounter.end")
    gm("aftermath.award")
    ann("loot.claim", character=ada, item="Colt 6520")
    ann("loot.claim", character=ada, item="Colt 6520")
    second = table.seq
    assert gm("revise", edits=[{"op": "change", "seq": blow, "args": {"amount": 5}}])["dropped"] == [second]
    assert (table.sheet(ada)["xp"], carried(gm, ada)) == (50, {"Colt 6520": 1})
    assert carried(gm, raiders[1]) == RAIDER_KIT


def test_a_game_from_a_file_has_an_aftermath_and_fangs_are_no_loot():
    table = MemoryTable("d20")
    gm = table.run(table.system.setup()).gm
    foes = [npc(gm, "Goblin"), npc(gm, "Wolf")]
    gm("encounter.start", characters=foes)
    gm("group.damage", characters=foes, amount=100)
    gm("encounter.end")
    assert (gm.view["aftermath"]["xp"]["total"], pile(gm)) == (50, {"Leathers": 1, "Spear": 1})


def test_higher_power_has_an_aftermath_and_a_pack_gives_the_xp():
    gm = MemoryTable("higher-power").gm
    gm("pack.load", pack={"opponents": [{"name": "Thug", "xp": 4}]})
    thugs = gm("npc.add", opponent="Thug", count=2)["characters"]
    gm("encounter.start", characters=thugs)
    gm("group.damage", characters=thugs, amount=100)
    gm("encounter.end")
    assert (gm.view["aftermath"]["xp"]["total"], pile(gm)) == (8, {"Pipe Wrench": 2})
