"""A revision keeps each action in its own turn. The order is Vera, Anton, Thug."""

import pytest

from support.stories import number, story_of


def revise(gm, op, **edit):
    return gm("revise", edits=[{"op": op, **edit}])


def told(table, since):
    """The story from that entry on, as attacks and turns taken."""
    kinds = {"AttackMade": "{} attacks", "TurnStarted": "{}"}
    story = [each for each in story_of(table.commits, table.struck) if each.place >= (since,)]
    return [kinds[e.TYPE].format(e.name) for each in story for e, _ in each.emitted if e.TYPE in kinds]


@pytest.fixture
def killed(table, gm, vera, anton, thug, fight):
    """Anton is killed in Vera's turn, and play goes on to the Thug's second."""
    gm("damage", character=anton, amount=40)
    blow = table.seq
    gm("turn.end")
    gm("attack", character=thug, target=vera, faces=[90])
    gm("turn.end")
    gm("attack", character=vera, target=thug, faces=[90])
    gm("turn.end")
    return blow


def test_someone_who_could_now_have_acted_passes_and_the_present_turn_stays(table, gm, anton, thug, killed):
    result = revise(gm, "strike", seq=killed)
    assert result["missed_turns"] == [{"character": anton, "round": 1}, {"character": anton, "round": 2}]
    assert (result["dropped"], table.acting) == ([], (2, thug))
    assert told(table, killed) == ["Anton", "Thug", "Thug attacks", "Vera", "Vera attacks", "Anton", "Thug"]


@pytest.mark.parametrize("beside", ["the pass", "the turn before", "the turn after", "in one go"])
def test_the_gm_can_insert_what_they_did(table, gm, anton, thug, killed, beside):
    attack = {
        "op": "insert",
        "name": "attack",
        "args": {"character": anton, "target": thug, "modifier": -100},
    }
    if beside == "in one go":
        gm("revise", edits=[{"op": "strike", "seq": killed}, attack | {"before": killed + 2}])
    else:
        passed = revise(gm, "strike", seq=killed)["passed_turns"][0]["before"]
        before = {"the pass": passed, "the turn before": killed + 1, "the turn after": killed + 2}[beside]
        assert gm("revise", edits=[attack | {"before": before}])["missed_turns"] == []
    assert told(table, killed)[:4] == ["Anton", "Anton attacks", "Thug", "Thug attacks"]
    assert table.acting == (2, thug)


def test_a_pass_goes_again_when_the_turn_is_lost_again(table, gm, killed):
    before = gm.view
    revise(gm, "strike", seq=killed)
    assert revise(gm, "restore", seq=killed)["dropped"] == []
    assert gm.view == before


def test_an_attack_cannot_be_inserted_into_anothers_turn_unless_done_anyway(gm, vera, thug, killed):
    edit = {"op": "insert", "before": killed, "name": "attack", "args": {"character": thug, "target": vera}}
    assert gm.refused("revise", edits=[edit]).message == "It is not Thug's turn"


def test_someone_who_now_falls_loses_their_turns_and_others_keep_theirs(table, gm, vera, anton, thug, fight):
    start = table.seq + 1
    for attacker, target in ((vera, thug), (anton, thug), (thug, vera)):
        gm("attack", character=attacker, target=target, faces=[90])
        gm("turn.end")
    gm("turn.end")
    result = revise(gm, "insert", before=start, name="damage", args={"character": anton, "amount": 40})
    assert result["dropped"] == [start + 2, start + 3]
    assert told(table, start) == ["Vera attacks", "Thug", "Thug attacks", "Vera", "Thug"]
    assert table.acting == (2, thug), "the present turn moves on only because Anton can no longer act"


@pytest.mark.parametrize("turns_ended", [1, 3, 4])
def test_when_the_order_changes_actions_move_with_their_turns(
    table, gm, vera, anton, thug, fight, turns_ended
):
    began, order = table.seq, [vera, anton, thug] * 2
    for attacker in order[: turns_ended + 1]:
        gm("attack", character=attacker, target=vera if attacker == thug else thug, faces=[90])
        gm("turn.end")
    gm("undo")
    present, attacks = (
        table.acting,
        [number(c) for c in story_of(table.commits, table.struck) if c.deed.name == "attack"],
    )
    quick = {"character": anton, "name": "Quick", "effects": [{"target": "initiative", "value": 5}]}
    result = revise(gm, "insert", before=began, name="condition.add", args=quick)
    assert (result["dropped"], table.acting) == ([], present)
    assert result["missed_turns"] == ([{"character": anton, "round": 2}] if present == (2, vera) else [])
    assert told(table, began)[0] == "Anton"
    now = [c for c in story_of(table.commits, table.struck) if c.deed.name == "attack"]
    assert sorted(map(number, now)) == attacks and not any(each.deed.anyway for each in now)


def test_the_summary_owns_up_to_a_delay_that_keeps_the_present_turn_last(table, gm, vera, anton, fight):
    began = table.seq
    gm("turn.end")
    quick = {"character": anton, "name": "Quick", "effects": [{"target": "initiative", "value": 5}]}
    result = revise(gm, "insert", before=began, name="condition.add", args=quick)
    assert table.acting == (1, anton)
    assert "So that it is still Anton's turn, a delay is added." in gm.events("StoryRevised")[0]["summary"]
    assert result["dropped"] == []


def test_the_summary_gives_health_as_the_sheet_shows_it(table, gm, anton, killed):
    assert table.sheet(anton)["health"] == 0
    revise(gm, "change", seq=killed, args={"amount": 50})
    assert "health" not in gm.events("StoryRevised")[0]["summary"]
    revise(gm, "strike", seq=killed)
    assert f"Anton: 0 → {table.sheet(anton)['health']} health" in gm.events("StoryRevised")[0]["summary"]


def test_a_map_laid_out_in_the_first_turn_is_there_for_whoever_now_goes_first(table, gm, vera, anton, fight):
    began = table.seq
    gm("map.quick", distance=5)
    (latecomer,) = gm("npc.add", opponent="Thug")["characters"]
    gm("encounter.join", characters=[latecomer])
    gm("map.place", character=latecomer, at=[0, 0])
    gm("turn.end")
    gm("move", character=anton, to=[1, 1])
    gm("attack", character=anton, target=latecomer, faces=[90])
    gm("turn.end")
    present = table.acting
    quick = {"character": anton, "name": "Quick", "effects": [{"target": "initiative", "value": 5}]}
    assert revise(gm, "insert", before=began, name="condition.add", args=quick)["dropped"] == []
    assert told(table, began)[:3] == ["Anton", "Anton attacks", "Vera"]
    positions = gm.view["map"]["positions"]
    assert (table.acting, positions[anton], positions[latecomer]) == (present, [1, 1], [0, 0])


def test_striking_the_last_end_of_a_turn_gives_the_turn_back(table, gm, vera, fight):
    gm("turn.end")
    gm("damage", character=vera, amount=1)
    assert revise(gm, "strike", seq=table.seq - 1)["missed_turns"] == []
    assert table.acting == (1, vera)


def test_striking_a_second_tap_on_end_turn_leaves_room_for_that_turn(table, gm, vera, anton, thug, fight):
    gm("turn.end")
    gm("turn.end")
    gm("attack", character=thug, target=vera, faces=[90])
    assert revise(gm, "strike", seq=table.seq - 1)["missed_turns"] == [{"character": anton, "round": 1}]
    assert table.acting == (1, thug)
