"""A revision takes a played turn's actions again, each on its own dice, and never chooses others unasked."""

import pytest

from support import outside_verifier
from support.exports import export_of, made_into, verdict_on
from support.stories import story_of
from support.wasteland import correct, fight, make, rolled, wounds

MISS, HIT, NO_KNOCKDOWN = 96, 30, 100


@pytest.fixture
def vera(gm, ann):
    who = make(gm, "Vera", owner=ann)
    correct(gm, who, "max_health", 200)
    return who


@pytest.fixture
def dogs(gm, vera):
    """They act in this order, and then Vera. Each bites her twice a turn, at 65%, for 1d8."""
    pack = gm("npc.add", opponent="Feral Dog", count=3)["characters"]
    fight(gm, *pack, vera)
    for who in (*pack, vera):
        gm("encounter.reorder", character=who)
    return pack


def bites(*damages):
    """Two a dog: one that misses, and one that does this damage."""
    return [face for each in damages for face in (MISS, HIT, each, NO_KNOCKDOWN)]


def insert(before, name, /, **args):
    return {"op": "insert", "before": before, "name": name, "args": args}


def story(table):
    return story_of(table.commits, table.state.table.struck)


def test_a_miss_that_becomes_a_hit_does_not_take_the_next_attacks_damage(table, gm, vera, dogs):
    gm("turn.play", faces=[70, HIT, 5, NO_KNOCKDOWN])
    exposed = insert(table.seq, "correct", character=vera, value="armor_class", to=0, reason="no armor")
    gm("revise", edits=[exposed], faces=[2, NO_KNOCKDOWN])
    rolls = [(each["purpose"], each["total"]) for each in gm.events("RollMade", story(table)[-1].seq)]
    assert [each for each in rolls if "damage" in each[0]] == [("damage", 2), ("damage 1.2", 5)]


def test_a_later_turn_keeps_its_target_until_the_gm_asks_for_another_tactic(table, gm, ann, vera, dogs):
    gm("turn.play", faces=bites(5))
    played = table.seq
    anton = make(gm, "Anton", owner=ann)
    late = table.seq
    gm(
        "revise",
        edits=[
            {"op": "move", "seq": late, "before": played},
            insert(played, "encounter.join", characters=[anton]),
            insert(played, "damage", character=anton, amount=10),
            insert(played, "character.tactic", characters=dogs, tactic="weakest"),
        ],
    )
    assert (wounds(gm, vera), wounds(gm, anton)) == (5, 10)
    gm("revise", edits=[{"op": "change", "seq": played, "args": {"tactic": "weakest"}}])
    assert (wounds(gm, vera), wounds(gm, anton)) == (0, 15)
    assert "tactic" not in story(table)[-1].deed.args


def test_an_amend_can_change_one_action(table, gm, vera, dogs):
    gm("turn.play", faces=bites(5))
    (turn,) = gm.shown()["deed"]["args"]["turns"]
    first, second = turn["actions"]
    hampered = {**second, "args": {**second["args"], "modifier": -50}}
    gm("amend", seq=table.seq, args={"turns": [{**turn, "actions": [first, hampered]}]})
    assert (rolled(gm), wounds(gm, vera)) == ([("attack", MISS), ("attack 1.2", HIT)], 0)
    assert table.acting == (1, dogs[1])


def test_an_action_that_is_now_refused_is_left_out_and_comes_back_with_its_dice(table, gm, ann, vera, dogs):
    gm("turn.play", faces=bites(5))
    played = table.seq
    result = gm("revise", edits=[insert(played, "act", character=dogs[0], points=3)])
    assert (result["changed"], wounds(gm, vera), table.acting) == ([played], 0, (1, dogs[1]))
    *_, busy, turn = story(table)
    (dropped,) = gm.events("ActionDropped", turn.seq)
    assert dropped["reason"].startswith("That takes 3 AP") and "That takes" not in ann.everything()
    gm("revise", edits=[{"op": "strike", "seq": busy.seq}])
    assert wounds(gm, vera) == 5


@pytest.mark.parametrize(("dead", "left"), [(0, 2 + 4), (1, 1 + 4), (2, 1 + 2)])
def test_one_who_was_dead_all_along_takes_only_their_own_turn_away(table, gm, vera, dogs, dead, left):
    gm("turn.end")
    gm("turn.end")
    gm("turn.end")
    start = table.seq + 1
    gm("turn.end")
    gm("turn.play", all_npcs=True, faces=bites(1, 2, 4))
    gm("act", character=vera, points=3)
    result = gm("revise", edits=[insert(start, "damage", character=dogs[dead], amount=99)])
    assert (result["dropped"], result["missed_turns"]) == ([], [])
    assert (wounds(gm, vera), table.acting) == (left, (2, vera))


def test_a_turn_that_opens_up_amid_a_run_splits_it_and_can_be_played(table, gm, ann, vera, dogs):
    gm("damage", character=dogs[1], amount=99)
    killed = table.seq
    gm("turn.play", all_npcs=True, faces=bites(1, 4))
    gm("act", character=vera, points=3)
    before = table.state.game.facets
    result = gm("revise", edits=[{"op": "strike", "seq": killed}])
    assert (result["dropped"], result["missed_turns"]) == ([], [{"character": dogs[1], "round": 1}])
    assert [each.deed.name for each in story(table)[-4:]] == ["turn.play", "turn.end", "turn.play", "act"]
    assert (wounds(gm, vera), table.acting) == (5, (1, vera))
    revised = table.seq
    gm("revise", edits=[insert(story(table)[-3].seq, "turn.play")], faces=bites(2))
    assert (wounds(gm, vera), table.acting) == (7, (1, vera))
    gm("dice.reveal")
    for seat in (gm, ann):
        assert verdict_on(export_of(seat)) and outside_verifier.verify(export_of(seat))
        assert str(made_into("md", export_of(seat))).count("Feral Dog 3 attacks Vera") >= 2
    gm("undo", seq=table.seq - 1)
    gm("undo", seq=revised)
    assert table.state.game.facets == before


def test_a_players_turn_that_now_comes_amid_a_run_is_played_there(table, gm, vera, dogs):
    gm("turn.play", all_npcs=True, faces=bites(1, 2, 4))
    run = table.seq
    gm("act", character=vera, points=3)
    gm("turn.end")
    result = gm("revise", edits=[insert(run, "encounter.reorder", character=vera, before=dogs[1])])
    assert (result["dropped"], result["missed_turns"]) == ([], [])
    assert [each.deed.name for each in story(table)[-4:]] == ["turn.play", "act", "turn.end", "turn.play"]
    assert (wounds(gm, vera), table.acting) == (7, (2, dogs[0]))


def test_a_turn_may_hold_only_what_a_character_does(gm, dogs):
    turn = {"character": dogs[0], "round": 1, "actions": [{"name": "undo"}]}
    assert gm.refused("turn.play", turns=[turn]).message.startswith("A played turn cannot have undo: choose")
