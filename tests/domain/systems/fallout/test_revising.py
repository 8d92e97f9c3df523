"""The mistakes that a Fallout GM finds late, mended without losing the play since."""

import pytest

from support.tables import MemoryTable
from support.wasteland import PISTOL, correct, fight, make, npc, panel, points, sheet_of, upkeep, wounds

ARMOR = "Metal Armor"


@pytest.fixture
def bob(gm, ann):
    return make(gm, holding=PISTOL, owner=ann, stats={"PE": 9}, percents={"Small Guns": 80})


def three_shots(gm, *, armored):
    brick = make(gm, "Brick", carrying=[ARMOR], owner=gm.table.invite("Cy"))
    gunman = make(gm, "Gunman", holding=PISTOL, percents={"Small Guns": 80})
    if armored:
        gm("item.equip", character=brick, item=ARMOR)
    first = gm.table.seq + 1
    for roll in (74, 73, 20):  # against 75 with no armor
        gm("attack", character=gunman, target=brick, distance=1, faces=[roll, 3])
    gm("xp.award", characters=[gunman], amount=1)
    return brick, first


def test_armor_that_was_on_all_along_gives_what_a_fresh_table_would(table, gm):
    fresh = MemoryTable("fallout")
    expected = fresh.sheet(three_shots(fresh.gm, armored=True)[0])["health"]
    brick, first = three_shots(gm, armored=False)
    gm("item.equip", character=brick, item=ARMOR)
    edits = [{"op": "move", "seq": table.seq, "before": first}]
    assert gm.preview("revise", edits=edits)["revision"]["summary"] == (
        f"Brick: 3 → {expected} health. Two hits now miss, one does less. One entry is unchanged."
    )
    assert gm("revise", edits=edits)["changed"] == [first, first + 1, first + 2]
    assert table.sheet(brick)["health"] == expected > 20


def test_a_wrong_starting_stat_mends_the_health_and_points_of_every_level(table, gm):
    def campaign(gm, **stats):
        who = gm("character.create", sheet=sheet_of(stats=stats), anyway=True)["character"]
        for _ in range(3):
            gm("xp.award", characters=[who], amount=2500)
            gm("skill.raise", character=who, skill="Steal", points=5)
        return who

    fresh, made = MemoryTable("fallout"), table.seq + 1
    who, right = campaign(gm), campaign(fresh.gm, EN=8, IN=7)
    edit = {"op": "change", "seq": made, "args": {"sheet": sheet_of(stats={"EN": 8, "IN": 7})}}
    assert gm("revise", edits=[edit])["dropped"] == []
    assert table.sheet(who) == fresh.sheet(right)


def test_undoing_an_early_hit_keeps_every_later_attack(table, gm, bob, dummy):
    fight(gm, bob, dummy)
    first = table.seq + 1
    for _ in range(5):
        gm("attack", character=bob, target=dummy, faces=[50, 4])
        gm("turn.end")
        gm("turn.end")
    assert len(gm.refused("undo", seq=first).seqs) == 4
    gm("undo", seq=first, keep_later=True)
    assert (wounds(gm, dummy), upkeep(gm, bob, "Colt 6520")["loaded"], table.acting) == (40, 8, (6, bob))


def test_an_old_amend_has_the_distance_and_weapon_of_then_and_leaves_the_presents(table, gm, bob, dummy):
    gm("item.add", character=bob, item="Knife")
    fight(gm, bob, dummy)
    gm("attack", character=bob, target=dummy, faces=[80])  # against 75
    shot = table.seq
    gm("turn.end")
    gm("attack", character=dummy, target=bob, distance=40, faces=[90], anyway=True)
    gm("turn.end")
    gm("item.equip", character=bob, item="Colt 6520", equipped=False)
    gm("item.equip", character=bob, item="Knife")
    left = points(gm, bob)
    assert (
        gm.ask("as_of", before=shot, name="attack.odds", args={"character": bob, "target": dummy})["weapon"]
        == "Colt 6520"
    )
    assert gm.ask("as_of", before=shot, name="view")["characters"][bob]["actions"]["distances"] == {}
    result = gm("amend", seq=shot, args={"modifier": 10}, faces=[4], keep_later=True)
    assert (result["target"], result["damage"]) == (85, 10)
    assert (panel(gm, bob)["actions"]["distances"], points(gm, bob)) == ({dummy: 40}, left)


def test_what_is_rolled_as_a_turn_starts_keeps_its_die_when_a_pass_comes_between(table, gm, bob, dummy):
    other = npc(gm)
    correct(gm, other, "sequence", 12)
    fight(gm, bob, other, dummy)
    gm("condition.apply", characters=[dummy], condition="Burning")
    gm("damage", character=other, amount=500)
    gm("turn.end", faces=[5])
    edits = [{"op": "strike", "seq": table.seq - 1}]
    assert not gm.preview("revise", edits=edits)["rolls"]
    gm("revise", edits=edits)
    assert (wounds(gm, dummy), table.acting) == (5, (1, dummy))


def test_a_distance_stated_again_outlives_the_undo_of_its_first_stating(table, gm, bob, dummy):
    gm("attack", character=dummy, target=bob, distance=1, faces=[90])
    first = table.seq
    gm("attack", character=bob, target=dummy, distance=1, faces=[90])
    gm("undo", seq=first)
    assert panel(gm, bob)["actions"]["distances"] == {dummy: 1}


@pytest.mark.parametrize("undone", ["losing a book", "ending a fight", "retiring"])
def test_play_depends_on_what_was_gone_by_then(table, gm, bob, dummy, undone):
    gm("item.add", character=bob, item="First Aid Book")
    gm("item.add", character=bob, item="Knife")
    if undone == "ending a fight":
        fight(gm, bob, dummy)
    gone, later = {
        "losing a book": (
            lambda: gm("item.remove", character=bob, item="First Aid Book"),
            lambda: gm("check", character=bob, skill="First Aid"),
        ),
        "ending a fight": (
            lambda: gm("encounter.end"),
            lambda: gm("item.equip", character=bob, item="Knife"),
        ),
        "retiring": (lambda: gm("character.retire", character=bob), lambda: gm("clock.advance", minutes=60)),
    }[undone]
    gone()
    later()
    assert gm.refused("undo", seq=table.seq - 1).seqs == (table.seq,)
