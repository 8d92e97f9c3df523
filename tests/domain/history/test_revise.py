"""Changing the past and keeping what followed. Expected values come from the rules, on forced dice."""

import pytest

from rollbook_domain.assemble import REGISTRY
from rollbook_domain.views.commits import exported
from rollbook_events.audience import A_GM
from rollbook_events.commit import read_commit
from rollbook_events.refusal import Refusal
from support.party import VERA, npcs, sheet
from support.stories import number, story_of


def strike(seq):
    return {"op": "strike", "seq": seq}


def change(seq, **args):
    return {"op": "change", "seq": seq, "args": args}


def insert(before, name, /, **args):
    return {"op": "insert", "before": before, "name": name, "args": args}


def story(table):
    return story_of(table.commits, table.struck)


def faces(gm, seq):
    return [die["face"] for roll in gm.events("RollMade", seq) for die in roll["dice"]]


def standing(table, entry):
    return next(each.seq for each in story(table) if number(each) == entry)


def test_striking_an_old_entry_keeps_what_followed_and_decides_it_again(table, gm, ann, vera):
    gm("damage", character=vera, amount=3)  # and a point of Shock, at 2 a point
    wound = table.seq
    gm("check", character=vera, skill="Run", faces=[33])
    check = table.seq
    gm("xp.award", characters=[vera], amount=5)
    assert gm.events("RollMade", check)[0]["outcome"] == "critical failure"
    result = gm("revise", edits=[strike(wound)])
    assert (result["changed"], result["dropped"], result["missed_turns"]) == ([check], [], [])
    assert gm.events("RollMade", standing(table, check))[0]["outcome"] == "critical success"
    assert (table.sheet(vera)["health"], table.sheet(vera)["xp"]) == (11, 5)
    assert table.struck == [wound, check]


def test_one_undo_takes_it_all_back_and_the_next_goes_on_from_before_it(table, gm, vera):
    gm("damage", character=vera, amount=3)
    wound = table.seq
    gm("heal", character=vera, amount=1)
    gm("xp.award", characters=[vera], amount=5)
    before = gm.view
    gm("revise", edits=[strike(wound), insert(wound, "xp.award", characters=[vera], amount=2)])
    after = gm.view
    gm("undo")
    assert gm.view == before
    gm("redo")
    assert gm.view == after
    gm("undo")
    gm("undo")
    assert (table.sheet(vera)["health"], table.sheet(vera)["xp"]) == (9, 0)


def test_an_entry_keeps_its_number_and_any_version_names_it(table, gm, vera):
    gm("damage", character=vera, amount=1)
    first = table.seq
    gm("revise", edits=[change(first, amount=2)])
    second = standing(table, first)
    gm("revise", edits=[change(first, amount=3)])
    gm("revise", edits=[change(second, amount=4)])
    assert (table.sheet(vera)["health"], [number(each) for each in story(table)][-1]) == (7, first)
    gm("revise", edits=[strike(second)])
    gm("revise", edits=[{"op": "restore", "seq": first}])
    assert table.sheet(vera)["health"] == 7, "the version that stood last comes back"


def test_a_changed_creation_keeps_its_ids_and_all_the_play_that_names_them(table, gm, ann, vera, thug):
    made, revolver = thug and table.seq - 1, gm.view["characters"][vera]["inventory"][0]["id"]
    ann("item.equip", character=vera, item=revolver, equipped=False)
    gm("damage", character=vera, amount=4)
    rebuilt = sheet("Vera Lynn", BD=5, CH=3, items=["Pipe Wrench", "Revolver"])
    assert gm("revise", edits=[change(made, sheet=rebuilt)])["dropped"] == []
    now = ann.view["characters"][vera]
    assert (now["name"], now["owner"], now["sheet"]["max_health"] - now["sheet"]["health"]) == (
        "Vera Lynn",
        ann.seat,
        4,
    )
    assert [each["id"] for each in now["inventory"] if not each["equipped"]] == [revolver]


def test_what_is_swapped_for_another_thing_keeps_its_id(table, gm, vera):
    made = gm("condition.add", character=vera, name="Dazed")["condition"]
    gm("condition.remove", character=vera, condition=made)
    assert gm("revise", edits=[change(table.seq - 1, name="Stunned")])["dropped"] == []
    assert "Stunned" in gm.lines(table.seq - 1)[0]


def test_an_id_follows_things_that_now_join_an_earlier_stack(table, gm, vera):
    (stack,) = gm("item.add", character=vera, item="Chalk", text="", count=3)["items"]
    gm("item.remove", character=vera, item=stack, count=1)
    edit = insert(table.seq - 1, "item.add", character=vera, item="Chalk", text="", count=10)
    assert gm("revise", edits=[edit])["dropped"] == []
    assert [each["count"] for each in gm.view["characters"][vera]["inventory"]] == [1, 12]


def test_an_option_and_a_pack_can_have_been_there_all_along(table, gm, vera):
    gm("damage", character=vera, amount=1)
    wound = table.seq
    (thug,) = npcs(gm, opponent="Thug")
    gm("option.set", option="shock_a_wound", value=0)
    gm(
        "pack.load",
        pack={"opponents": [{"name": "Thug", "attributes": dict.fromkeys(VERA["attributes"], 1)}]},
    )
    was = table.sheet(thug)["max_health"]
    gm("revise", edits=[{"op": "move", "seq": seq, "before": wound} for seq in (table.seq - 1, table.seq)])
    assert table.sheet(vera)["shock"] == 0 and table.sheet(thug)["max_health"] < was


def test_what_the_rules_now_refuse_is_dropped_with_its_reason_unless_forced(table, gm, ann, vera):
    gm("xp.award", characters=[vera], amount=10)
    award = table.seq
    ann("xp.spend", character=vera, skill="Run")
    spend = table.seq
    (refused,) = gm.preview("revise", edits=[strike(award)])["revision"]["refused"]
    assert (refused["seq"], refused["can_force"]) == (spend, True) and "has 0" in refused["reason"]
    assert gm("revise", edits=[strike(award)])["dropped"] == [spend]
    assert table.sheet(vera)["skills"]["Run"]["rating"] == 8
    gm("undo")
    assert gm("revise", edits=[strike(award)], force=[spend])["dropped"] == []
    assert table.sheet(vera)["skills"]["Run"]["rating"] == 9
    assert "The GM overrides a rule" in ann.lines(standing(table, spend))


def test_an_entry_has_the_rights_of_the_seat_that_sent_it(table, gm, ann, ben, vera):
    ann("character.lend", character=vera, to=ben.seat)
    ben("check", character=vera, skill="Run")
    assert gm("revise", edits=[strike(table.seq - 1)])["dropped"] == [table.seq - 1]


def test_a_seat_that_has_since_been_revoked_was_there_at_the_time(table, gm, ann, vera):
    made = table.seq
    gm("seat.revoke", seat=ann.seat)
    gm("revise", edits=[change(made, sheet=VERA | {"name": "Vee"})])
    assert gm.view["characters"][vera]["name"] == "Vee"


def test_an_edit_that_the_rules_refuse_refuses_the_revision_unless_done_anyway(table, gm, vera):
    edit, head = change(table.seq, sheet=sheet(MS=9)), table.seq
    assert (gm.refused("revise", edits=[edit]).code, table.seq) == ("rule", head)
    gm("revise", edits=[edit], anyway=True)
    assert table.sheet(vera)["attributes"]["MS"] == 9


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        ({"op": "strike"}, "invalid", "give seq"),
        ({"op": "strike", "seq": 3, "before": 2}, "invalid", "nothing else"),
        ({"op": "strike", "seq": 2}, "invalid", "not part of the game"),
        ({"op": "strike", "seq": 99}, "not_found", "no commit #99"),
        ({"op": "restore", "seq": 3}, "invalid", "not struck"),
        ({"op": "move", "seq": 3, "before": 3}, "invalid", "before itself"),
        ({"op": "move", "seq": 3, "before": 1}, "invalid", "opens the table"),
        (change(3, bonus=1), "invalid", "no field bonus"),
        (insert(3, "fly"), "invalid", "no command called fly"),
        (insert(3, "undo"), "invalid", "Only what happens in the game"),
        (insert(3, "say", text="[[1d6]]"), "invalid", "Only what happens in the game"),
        (insert(3, "seat.invite", name="Cy", role="gm"), "invalid", "Only what happens in the game"),
        (insert(3, "fork"), "invalid", "Only what happens in the game"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(gm, vera, edit, code, words):
    refusal = gm.refused("revise", edits=[edit])
    assert refusal.code == code and words in refusal.message


def test_only_a_gm_revises_and_within_the_limit(gm, ann, vera):
    assert ann.refused("revise", edits=[strike(3)]).code == "forbidden"
    assert ann.refused("undo", keep_later=True).code == "forbidden"
    assert gm.refused("revise", edits=[]).code == "invalid"
    assert gm.refused("revise", edits=[strike(3)] * 201).code == "limit"


def test_missing_dice_are_drawn_on_confirmation_and_are_the_same_when_it_is_made_again(table, gm, vera, thug):
    gm("attack", character=vera, target=thug, faces=[35])
    miss, rolls = table.seq, table.state.table.rolls
    edits = [change(miss, modifier=10), insert(miss, "roll", dice="5d100")]
    preview = gm.preview("revise", edits=edits[:1])
    assert (preview["rolls"], preview["revision"]["unknown_from"], preview["changes"]) == (True, miss, [])
    assert table.state.table.rolls == rolls
    dice = []
    for _ in range(2):
        gm("revise", edits=edits)
        dice.append([faces(gm, each.seq) for each in story(table)[-2:]])
        gm("undo")
    assert dice[0] == dice[1] and [len(each) for each in dice[0]] == [5, 3] and dice[0][1][0] == 35


def test_an_edit_refused_after_a_fresh_die_is_dropped_with_its_reason(table, gm, vera):
    gm("damage", character=vera, amount=1)
    edits = [
        insert(table.seq, "roll", dice="1d6"),
        insert(table.seq, "xp.spend", character=vera, skill="Run"),
    ]
    assert gm("revise", edits=edits)["dropped"] == []
    (dropped,) = gm.events("EntryDropped")
    assert dropped["text"].startswith("What was inserted cannot happen: Raising Run")


def test_a_confirmed_revision_is_stale_if_it_would_now_change_more(table, gm, vera):
    gm("damage", character=vera, amount=3)
    edits = [strike(table.seq)]
    seqs = gm.preview("revise", edits=edits)["seqs"]
    gm("check", character=vera, skill="Run")
    assert gm.refused("revise", edits=edits, expect=seqs).code == "stale"


def test_a_later_correction_of_the_same_number_is_pointed_out(table, gm, vera):
    gm("damage", character=vera, amount=5)
    wound = table.seq
    gm("correct", character=vera, value="health", to=9, reason="It was 2")
    gm("correct", character=vera, value="xp", to=9, reason="Forgotten")
    report = gm.preview("revise", edits=[change(wound, amount=2)])["revision"]
    assert f"correction in #{wound + 1} may have been a fix" in report["summary"]
    (fix,) = report["corrections"]
    assert fix == {"seq": wound + 1, "text": "GM corrects Vera's Health from 6 to 9"}


def test_an_old_amend_is_decided_as_things_then_stood(table, gm, ann, vera, anton, thug, fight):
    ann("attack", character=vera, target=thug, faces=[35])  # Pistols 31, less Defense 3
    shot = table.seq
    for _ in range(3):
        gm("turn.end")
    gm("damage", character=vera, amount=1)
    assert gm("amend", seq=shot, args={"modifier": 10}, faces=[2, 2])["target"] == 38
    assert ann.view["characters"][vera]["actions"]["actions_left"] == 1


def test_an_old_amend_does_not_reopen_heroism(table, gm, ann, vera, anton, thug, fight):
    ann("attack", character=vera, target=thug, faces=[40])
    shot = table.seq
    gm("turn.end")
    gm("amend", seq=shot, args={"modifier": 1})
    assert "too late" in ann.refused("heroism.spend", seq=table.seq).message


def test_an_amend_decides_again_what_only_its_new_outcome_touches(table, gm, vera, thug):
    gm("attack", character=vera, target=thug, faces=[35])
    gm("check", character=thug, attribute="MS", faces=[50])
    shot, target = table.seq - 1, gm.events("TargetReckoned")[0]["total"]
    assert gm("amend", seq=shot, args={"modifier": 10}, faces=[2, 2])["damage"] == 4
    assert gm.events("TargetReckoned", standing(table, shot + 1))[0]["total"] < target
    gm("undo")
    assert [each.seq for each in story(table)[-2:]] == [shot, shot + 1]


def test_undo_amend_and_redo_can_keep_what_followed(table, gm, ann, ben, vera, anton, thug, fight):
    ann("attack", character=vera, target=thug, faces=[10, 2, 2])
    shot = table.seq
    gm("turn.end")
    ben("attack", character=anton, target=thug, faces=[10, 1])
    gm("amend", seq=shot, args={"modifier": -30}, keep_later=True)
    assert table.sheet(thug)["health"] == 9
    gm("undo")
    gm("undo", seq=shot, keep_later=True)
    gm("turn.end")
    assert (table.sheet(thug)["health"], gm.refused("redo").code) == (9, "has_dependents")
    gm("redo", keep_later=True)
    assert (table.sheet(thug)["health"], table.acting) == (5, (1, thug))
    assert gm.refused("undo", keep_later=True, with_dependents=True).code == "invalid"


def test_an_older_revision_is_taken_back_with_later_play_struck_or_kept(table, gm, vera):
    gm("damage", character=vera, amount=3)
    gm("revise", edits=[change(table.seq, amount=5)])
    revision = table.seq
    gm("heal", character=vera, amount=4)
    assert gm.refused("undo", seq=revision).seqs == (table.seq,)
    gm("undo", seq=revision, with_dependents=True)
    assert table.sheet(vera)["health"] == 8
    gm("redo")
    gm("undo", seq=revision, keep_later=True)
    assert table.sheet(vera)["health"] == 11
    assert "taken back already" in gm.refused("undo", seq=revision).message


def test_a_rewind_to_the_start_of_the_turn_keeps_a_revision_of_an_earlier_one(table, gm, vera, anton, fight):
    gm("damage", character=vera, amount=3)
    wound = table.seq
    gm("turn.end")
    gm("damage", character=anton, amount=1)
    gm("revise", edits=[change(wound, amount=1)])
    gm("rewind", start_of="turn")
    assert [table.sheet(each)["health"] for each in (vera, anton)] == [10, 15]


def test_a_rewind_leaves_the_notes_written_since_while_their_character_is_there(table, gm, ann, vera):
    point = table.seq
    gm("damage", character=vera, amount=3)
    ann("character.note", character=vera, notes="The key is under the mat")
    gm("rewind", to=point)
    assert (table.sheet(vera)["health"], ann.view["characters"][vera]["notes"]) == (
        11,
        "The key is under the mat",
    )
    gm("rewind", to=point - 1)
    assert table.state.game.facets == {}
    gm("redo")
    assert ann.view["characters"][vera]["notes"] == "The key is under the mat"


def test_each_player_is_told_in_a_line_what_changed_for_them_and_nothing_else(
    table, gm, ann, ben, vera, anton
):
    (lurker,) = npcs(gm, name="Lurker", hidden=True)
    gm("attack", character=lurker, target=vera, modifier=100, faces=[1, 3])
    shot = table.seq
    gm("damage", character=lurker, amount=2)
    was = table.sheet(vera)["health"]
    gm("revise", edits=[strike(shot), change(shot + 1, amount=3)], reason="Wrong room")
    (felt,) = ann.events("RevisionFelt")
    assert felt["text"].startswith(f"The past has changed. Vera: health {was} → 11")
    assert ben.events("RevisionFelt") == []
    gm("undo")
    assert f"health 11 → {was}" in ann.events("RevisionFelt")[0]["text"]
    gm("redo")
    assert ann.events("RevisionFelt") == [felt]
    for word in ("Lurker", lurker, "Wrong room"):
        assert word not in ann.everything() + ben.everything()


def test_a_new_version_is_seen_by_those_who_could_have_seen_it_then(table, gm, ann, vera):
    (lurker,) = npcs(gm, name="Lurker", hidden=True)
    gm("damage", character=lurker, amount=2)
    wound = table.seq
    gm("character.reveal", character=lurker)
    gm("revise", edits=[change(wound, amount=3)])
    assert ann.events(seq=standing(table, wound)) == []


def test_withdrawn_words_do_not_come_back_with_a_new_version(table, gm, ann, vera):
    gm("damage", character=vera, amount=1)
    wound = table.seq
    ann("check", character=vera, skill="Run", label="a slur")
    gm("text.withdraw", seq=table.seq)
    assert "a slur" not in repr(gm.preview("revise", edits=[strike(wound)]))
    gm("revise", edits=[strike(wound), insert(wound, "roll", dice="1d6 # another")])
    gm("text.withdraw", seq=story(table)[-2].seq)
    assert "a slur" not in gm.everything() and "another" not in gm.everything()


def test_todays_rules_change_nothing_that_the_revision_does_not_reach(table, gm, vera, anton, monkeypatch):
    gm("xp.award", characters=[vera], amount=1)
    award = table.seq
    gm("damage", character=anton, amount=1)
    monkeypatch.setattr(type(table.system), "harmed", lambda *_: None)  # as if a release had removed Shock
    assert gm("revise", edits=[strike(award)])["changed"] == []
    assert table.sheet(anton)["shock"] == 1


def test_a_preview_lists_a_new_name_once(gm, vera):
    gm("character.rename", character=vera, name="Vee")
    assert gm.preview("undo")["changes"] == [{"label": "Vera: name", "was": "Vee", "now": "Vera"}]


def test_a_bare_undo_takes_an_entry_that_was_only_decided_again_at_its_own_age(table, gm, vera):
    gm("damage", character=vera, amount=3)
    gm("check", character=vera, skill="Run")
    gm("xp.award", characters=[vera], amount=5)
    gm("undo", seq=table.seq - 2, keep_later=True)
    gm("undo")
    assert [each.deed.name for each in story(table)] == ["character.create", "check"]
    gm("undo")
    assert [each.deed.name for each in story(table)] == ["character.create"]


def test_an_entry_whose_command_was_withdrawn_before_an_import_stands_unless_it_is_reached(table, gm, vera):
    gm("damage", character=vera, amount=1)
    gm("xp.award", characters=[vera], amount=5)
    gm("check", character=vera, skill="Run", label="a slur")
    wound, award, check = range(table.seq - 2, table.seq + 1)
    gm("text.withdraw", seq=check)
    table.resume(
        [read_commit(exported(each, A_GM, table.state.table), REGISTRY.events) for each in table.commits]
    )
    assert table.gm("revise", edits=[strike(award)])["dropped"] == []
    assert table.gm.preview("revise", edits=[strike(wound)], force=[check])["dropped"] == []
    assert table.gm("revise", edits=[strike(wound)])["dropped"] == [check]


def test_as_of_answers_only_a_gm_and_only_about_the_game(gm, ann, vera):
    for seat, name, code in ((ann, "view", "forbidden"), (gm, "log", "invalid")):
        with pytest.raises(Refusal) as refused:
            seat.ask("as_of", before=3, name=name)
        assert refused.value.code == code
