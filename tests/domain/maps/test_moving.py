"""Moving and attacking on a map: costs, who is in the way, the hidden, and second thoughts.

Vera, with a Speed of 25, is at 1,1. Anton is at 1,6, and the thug at 9,1.
"""

import pytest

from rollbook_events.refusal import Refusal
from support.party import npcs

pytestmark = pytest.mark.usefixtures("mapped")


def where(seat, character):
    return seat.view["map"]["positions"].get(character)


def wall_across(gm, column, terrain="wall", but=()):
    gm("map.paint", cells=[[column, row] for row in range(8) if row not in but], terrain=terrain)


def only(events, kind):
    (found,) = [each for each in events if each["type"] == kind]
    return found


def test_a_move_pays_for_the_ground_and_its_preview_gives_the_path_and_cost(gm, ann, ben, vera):
    wall_across(gm, 2, "rough")
    wall_across(gm, 3, "mud")
    preview = ann.preview("move", character=vera, to=[4, 1])
    assert only(preview["events"], "TokenMoved")["path"] == [[1, 1], [2, 1], [3, 1], [4, 1]]
    assert only(preview["events"], "MoveReckoned")["cost"] == 2 + 3 + 1
    assert {"label": "Vera: position", "was": "1,1", "now": "4,1"} in preview["changes"]
    ann("move", character=vera, to=[4, 1])
    assert ann.view["characters"][vera]["actions"]["yards_left"] == 19
    assert ben.lines() == ["Vera moves 3 yards", "Vera goes from 1,1 to 4,1"] and where(ben, vera) == [4, 1]


def test_every_cell_in_reach_can_be_moved_to_at_that_cost_and_no_other_can(gm, ann, vera, anton, thug):
    wall_across(gm, 3, but=[3])
    wall_across(gm, 2, "mud", but=[0])
    gm("map.place", character=anton, at=[3, 3])
    gm("map.place", character=thug, at=[4, 3])
    ann("move", character=vera, yards=18)
    reach, possible = ann.ask("map.reach", character=vera), {}
    for cell in ((x, y) for x in range(12) for y in range(8)):
        try:
            events = ann.preview("move", character=vera, to=list(cell))["events"]
        except Refusal:
            continue
        possible[cell] = only(events, "MoveReckoned")["cost"]
    assert {(x, y): cost for x, y, cost in reach["cells"]} == possible
    assert reach["left"] == 7 and (4, 2) in possible and (11, 1) not in possible
    assert ann.ask("map.path", character=vera, to=[11, 1])["cost"] == 3 + 9
    assert ann.refused("move", character=vera, to=[11, 1]).message.endswith(
        "7 more yards this turn, and that takes 12"
    )


def test_a_foe_holds_a_doorway_until_they_fall_and_an_ally_does_not(gm, ann, vera, anton, thug):
    wall_across(gm, 3, but=[1])
    gm("map.place", character=anton, at=[3, 1])
    assert ann.refused("move", character=vera, to=[3, 1]).message == "Anton is standing at 3,1"
    assert ann.ask("map.path", character=vera, to=[5, 1])["cost"] == 4
    gm("character.side", characters=[anton], side="Turncoats")
    assert ann.refused("move", character=vera, to=[5, 1]).message == "Vera has no way to 5,1"
    gm("damage", character=anton, amount=99)
    ann("move", character=vera, to=[3, 1])
    assert where(ann, vera) == where(ann, anton)


def test_a_path_finds_the_one_gap_in_a_long_line_of_foes(gm, ann, vera):
    gm("map.set", grid="square", columns=12, rows=30)
    for row, each in enumerate(npcs(gm, opponent="Thug", count=20)):
        gm("map.place", character=each, at=[3, row])
    assert (3, 20) in ann.ask("map.path", character=vera, to=[5, 1])["path"]


def test_the_gm_may_send_anyone_through_a_wall(gm, ann, vera):
    wall_across(gm, 3)
    assert ann.refused("move", character=vera, to=[3, 1]).message == "There is a wall at 3,1"
    assert gm.refused("move", character=vera, to=[5, 1]).code == "rule"
    gm("move", character=vera, to=[5, 1], anyway=True)
    assert where(ann, vera) == [5, 1] and ann.events("Labelled")


def test_a_maze_too_long_to_search_is_refused_in_plain_words(gm, ann, vera):
    gm("map.set", grid="square", columns=200, rows=200)
    gm("map.paint", cells=[[x + y // 2 % 2, y] for y in range(9, 200, 2) for x in range(199)], terrain="wall")
    for to in ([0, 30], [0, 198]):
        assert "try somewhere nearer" in ann.refused("move", character=vera, to=to).message


def test_a_move_names_its_yards_or_its_cell_and_needs_a_token_for_a_cell(gm, ann, vera):
    for args in ({}, {"yards": 1, "to": [2, 2]}):
        assert ann.refused("move", character=vera, **args).message.startswith("Give either")
    assert ann.refused("move", character=vera, to=[1, 1]).message == "Vera is at 1,1 already"
    gm("map.lift", character=vera)
    assert "not on the map" in ann.refused("move", character=vera, to=[2, 2]).message


def test_an_attack_needs_reach_and_a_line_of_fire_unless_the_gm_says_otherwise(gm, ann, vera, thug):
    punch = {"character": vera, "target": thug, "weapon": "Fists"}
    assert ann.refused("attack", **punch).message == "Thug is 8 yards away, and the reach of Fists is 1 yard"
    events = ann.preview("attack", character=vera, target=thug)["events"]
    assert events[0]["text"] == "Vera attacks Thug with Revolver from 8 yards"
    assert [only(events, "AttackTraced")[key] for key in ("start", "to")] == [[1, 1], [9, 1]]
    gm("map.paint", cells=[[5, 1]], terrain="wall")
    assert (
        ann.refused("attack", character=vera, target=thug).message == "There is a wall between Vera and Thug"
    )
    assert ann.ask("map.measure", start=[1, 1], to=[9, 1])["clear"] is False
    gm("attack", **punch, anyway=True, faces=[99])
    assert len(gm.events("RuleOverridden")) == 2


def test_a_long_weapon_reaches_further_and_someone_off_the_map_is_in_reach(gm, ann, vera, thug):
    gm("item.add", character=vera, item="Boat Hook")
    ann("move", character=vera, to=[6, 1])
    assert ann.refused("attack", character=vera, target=thug, weapon="Boat Hook").code == "rule"
    ann("move", character=vera, to=[7, 1])
    assert ann.preview("attack", character=vera, target=thug, weapon="Boat Hook")["rolls"]
    gm("map.lift", character=thug)
    assert ann.preview("attack", character=vera, target=thug, weapon="Fists")["rolls"]


def test_someone_hidden_changes_nothing_that_a_player_is_told(gm, ann, vera, anton):
    def told():
        moves = [ann.preview("move", character=vera, to=to) for to in ([3, 1], [5, 1])]
        npc_move = gm.ask("map.path", character=anton, to=[5, 1])
        return ann.view["map"], ann.ask("map.reach", character=vera), moves, npc_move

    wall_across(gm, 3, but=[1])
    alone = told()
    (lurker,) = npcs(gm, opponent="Thug", hidden=True)
    gm("map.place", character=lurker, at=[3, 1])
    assert told() == alone and lurker not in ann.everything()
    gm("character.reveal", character=lurker)
    assert where(ann, lurker) == [3, 1] and ann.refused("move", character=vera, to=[5, 1]).code == "rule"
    gm("character.hide", character=lurker)
    assert told() == alone


def test_walking_into_someone_hidden_tells_only_the_gm(gm, ann, vera):
    (lurker,) = npcs(gm, opponent="Thug", hidden=True)
    gm("map.place", character=lurker, at=[3, 1])
    ann("move", character=vera, to=[5, 1])
    assert gm.view["map"]["met"] == {"character": vera, "hidden": [lurker]}
    assert "met" not in ann.view["map"] and where(ann, vera) == [5, 1]
    assert ann.lines() == gm.lines(), "nor does the commit hold an event that an export would show a gap for"
    ann("move", character=vera, to=[6, 1])
    assert "met" not in gm.view["map"]


def test_undoing_a_move_leaves_the_moves_of_others_and_the_end_of_the_fight(
    table, gm, ann, ben, vera, anton, thug
):
    ann("move", character=vera, to=[5, 4])
    first = table.seq
    ann("turn.end")
    ben("move", character=anton, to=[4, 2])
    ben("turn.end")
    gm("move", character=thug, to=[6, 4])
    gm("encounter.end")
    assert gm("undo", seq=first) == {"seqs": [first]}
    gm("undo")
    assert gm.view["map"]["positions"] == {vera: [1, 1], anton: [4, 2], thug: [6, 4]}


def test_undoing_a_move_takes_with_it_what_rested_on_it(table, gm, ann, ben, vera, anton, thug):
    ann("move", character=vera, to=[8, 1])
    first = table.seq
    ann("turn.end")
    ben("move", character=anton, to=[1, 1])
    ben("turn.end")
    gm("attack", character=thug, target=vera, faces=[99])
    assert gm.refused("undo", seq=first).seqs == (first + 2, first + 4)


def test_a_wall_put_into_the_past_sends_a_later_move_round_it(table, gm, ann, vera):
    ann("move", character=vera, to=[5, 1])
    wall = {"cells": [[3, row] for row in range(6)], "terrain": "wall"}
    moved = table.seq
    edit = {"op": "insert", "before": moved, "name": "map.paint", "args": wall}
    assert gm("revise", edits=[edit])["changed"] == [moved]
    assert ann.view["characters"][vera]["actions"]["yards_left"] == 25 - 10
    gm("rewind", to=moved - 1)
    assert (where(ann, vera), ann.view["map"]["terrain"]) == ([1, 1], {})


def test_allies_who_file_down_a_corridor_do_not_depend_on_each_other(table, gm, ann, ben, vera, anton, thug):
    wall_across(gm, 3, but=[1])
    ann("move", character=vera, to=[3, 1])
    first = table.seq
    ann("turn.end")
    ben("move", character=anton, to=[5, 1])
    assert [3, 1] in ben.events("TokenMoved")[0]["path"]
    assert ann("undo", seq=first) == {"seqs": [first]}


def test_a_foe_who_walks_where_someone_stood_depends_on_their_leaving(table, gm, ann, ben, vera, thug):
    gm("map.place", character=vera, at=[8, 1])
    ann("move", character=vera, to=[8, 5])
    first = table.seq
    ann("turn.end")
    ben("turn.end")
    gm("move", character=thug, to=[6, 1])
    assert gm.refused("undo", seq=first).seqs == (table.seq,)


def test_undoing_a_hidden_placing_leaves_the_move_that_passed_through(table, gm, ann, vera):
    (lurker,) = npcs(gm, opponent="Thug", hidden=True)
    gm("map.place", character=lurker, at=[3, 1])
    placed = table.seq
    ann("move", character=vera, to=[5, 1])
    assert gm("undo", seq=placed) == {"seqs": [placed]}
