"""Deciding a commit again, going back to a point, and setting a value by hand."""

import pytest

from support.party import npcs


def faces(seat):
    return [die["face"] for roll in seat.events("RollMade") for die in roll["dice"]]


def test_an_amend_moves_a_hit_to_the_right_target_on_the_same_dice(table, gm, ann, vera):
    wrong, right = npcs(gm, opponent="Thug", count=2)
    ann("attack", character=vera, target=wrong, modifier=100)
    attack, dice, health = table.seq, faces(gm), table.sheet(wrong)["health"]
    gm("amend", seq=attack, args={"target": right})
    assert (faces(gm), table.struck) == (dice, [attack])
    assert [table.sheet(who)["health"] for who in (wrong, right)] == [12, health]
    assert table.state.table.rolls == {f"open/{ann.seat}": 1}


def test_missing_dice_are_drawn_fresh_and_unused_ones_keep_for_the_next_amend(table, gm, vera, thug):
    gm("attack", character=vera, target=thug, faces=[35])
    gm("amend", seq=table.seq, args={"modifier": 10})
    hit = faces(gm)
    assert (hit[0], len(hit)) == (35, 3)
    gm("amend", seq=table.seq, args={"modifier": None})
    assert (faces(gm), table.sheet(thug)["health"]) == ([35], 12)
    gm("amend", seq=table.seq, args={"modifier": 20})
    assert faces(gm) == hit


def test_an_amend_is_decided_for_the_first_seat(table, gm, ann, ben):
    ann("roll", dice="1d20", audience="gm")
    (face,) = faces(ann)
    assert gm("amend", seq=table.seq, args={"dice": "1d20+2"}) == {"total": face + 2}
    assert ann.events("RollMade")[0]["text"].startswith("Ann rolls")
    assert ben.events() == []


def test_an_amend_after_the_turn_has_passed_leaves_the_turn_alone(table, gm, ann, vera, anton, thug, fight):
    ann("attack", character=vera, target=thug, faces=[35])
    missed = table.seq
    for _ in range(3):
        gm("turn.end")
    assert gm("amend", seq=missed, args={"modifier": 10}, faces=[2, 2])["damage"] == 4
    assert table.acting == (2, vera)
    assert ann.view["characters"][vera]["actions"]["actions_left"] == 1


def test_an_amend_asks_about_dependents_and_undoing_it_restores_them_all(table, gm, ann, vera):
    gm("xp.award", characters=[vera], amount=10)
    award = table.seq
    ann("xp.spend", character=vera, skill="Run")
    before = gm.view
    assert gm.refused("amend", seq=award, args={"amount": 5}).seqs == (award + 1,)
    gm("amend", seq=award, args={"amount": 5}, with_dependents=True)
    assert (table.sheet(vera)["xp"], table.sheet(vera)["skills"]["Run"]["rating"]) == (5, 8)
    gm("undo")
    assert gm.view == before


def test_an_amend_struck_as_a_dependent_gives_back_an_original_that_did_not_depend(table, gm, ann, vera):
    ann("heroism.feat", character=vera)
    gm("check", character=vera, skill="Run", faces=[40])
    gm("heroism.award", characters=[vera])
    award = table.seq
    ann("heroism.spend", seq=award - 1)
    gm("undo", seq=award, with_dependents=True)
    assert table.struck == [award, award + 1]


def test_an_amend_struck_as_a_dependent_leaves_struck_an_original_that_depended_too(table, gm, thug):
    made = table.seq
    gm("damage", character=thug, amount=1)
    gm("amend", seq=table.seq, args={"amount": 2})
    gm("amend", seq=table.seq, args={"amount": 3})
    gm("undo", seq=made, with_dependents=True)
    assert table.struck == [made, made + 1, made + 2, made + 3]


def test_an_amend_that_is_refused_strikes_nothing(table, gm, ann, vera):
    ann("check", character=vera, skill="Run")
    assert gm.refused("amend", seq=table.seq, args={"skill": "Flying"}).code == "not_found"
    assert gm.refused("amend", seq=table.seq, args={"bonus": 1}).code == "invalid"
    assert ann.refused("amend", seq=table.seq, args={"modifier": 50}).code == "forbidden"
    assert table.struck == []


def test_a_gms_preview_of_an_amend_shows_the_outcome_on_the_kept_dice(table, gm, vera):
    gm("check", character=vera, skill="Run", faces=[40])
    preview = gm.preview("amend", seq=table.seq, args={"modifier": 10})
    assert [each["outcome"] for each in preview["events"] if "dice" in each] == ["success"]
    assert (preview["rolls"], preview["seqs"]) == (False, [table.seq])


def test_a_rewind_restores_what_stood_then_and_spares_seats_and_talk(table, gm, vera):
    gm("damage", character=vera, amount=3)
    point, then = table.seq, gm.view["characters"]
    gm("undo")
    gm("xp.award", characters=[vera], amount=5)
    cy = table.invite("Cy")
    now = gm.view
    assert gm("rewind", to=point) == {"seqs": [point, point + 2]}
    assert gm.view["characters"] == then
    cy("say", text="Still here")
    assert "already stands" in gm.refused("rewind", to=point).message
    gm("redo")
    assert gm.view == now


def test_a_rewind_goes_to_the_start_of_the_turn_round_or_encounter(table, gm, vera, anton, thug, fight):
    for _ in range(4):
        gm("damage", character=thug, amount=1)
        gm("turn.end")
    gm("damage", character=thug, amount=1)
    for start, acting, health in (
        ("turn", (2, anton), 8),
        ("round", (2, vera), 9),
        ("encounter", (1, vera), 12),
    ):
        gm("rewind", start_of=start)
        assert (table.acting, table.sheet(thug)["health"]) == (acting, health)


def test_a_rewind_goes_to_a_bookmark_which_only_gms_see(table, gm, ann, vera):
    gm("bookmark.set", name="Before the dragon")
    gm("damage", character=vera, amount=9)
    assert "Did you mean Before the dragon?" in gm.refused("rewind", bookmark="before dragon").message
    gm("rewind", bookmark="BEFORE THE DRAGON")
    assert table.sheet(vera)["health"] == 11
    assert "dragon" not in ann.everything()
    assert gm.refused("rewind", to=1, bookmark="Before the dragon").code == "invalid"


def test_every_value_of_a_character_can_be_corrected_and_nothing_is_struck(table, gm, vera):
    gm("advantage.grant", character=vera, advantage="Strongman")

    def totals():
        return {each["name"]: each["total"] for each in gm.ask("character.values", character=vera)["values"]}

    for name in totals():
        to = totals()[name] + (-2 if name == "Health" else 2)
        gm("correct", character=vera, value=name, to=to, reason="A ruling")
        assert totals()[name] == to, name
    assert table.struck == []


def test_a_correction_names_the_commit_that_it_corrects_and_needs_a_reason(table, gm, ann, vera):
    gm("damage", character=vera, amount=6)
    hit = table.seq
    assert gm.refused("correct", character=vera, value="health", to=9, reason="").code == "invalid"
    assert gm.refused("correct", character=vera, value="health", to=12, reason="Kind").code == "invalid"
    gm("correct", character=vera, value="health", to=9, reason="Forgot her vest", seq=hit)
    assert ann.lines()[0] == f"GM corrects Vera's Health from 5 to 9, for #{hit}"


def test_a_correction_lands_on_a_number_that_was_held_at_its_floor(table, gm, vera):
    gm("condition.add", character=vera, name="Mired", effects=[{"target": "speed", "value": -40}])
    gm("correct", character=vera, value="Speed", to=10, reason="A rope")
    assert table.sheet(vera)["speed"] == 10


def test_a_correction_that_an_effect_would_overrule_is_refused(gm, vera):
    gm("condition.add", character=vera, name="Withered", effects=[{"target": "MS", "op": "set", "value": 1}])
    assert "remove that effect" in gm.refused("correct", character=vera, value="MS", to=5, reason="x").message


@pytest.mark.parametrize("command", ["rewind", "correct", "fork", "bookmark.set", "session.start"])
def test_the_history_tools_are_the_gms(ann, command):
    assert ann.refused(command).code == "forbidden"
