"""Undo strikes one commit and what depends on it; redo takes that back."""

import pytest

from support.party import make, npcs


def test_200_commits_on_an_old_award_is_undone_redone_and_a_check_amended(table, gm, ann, ben, vera, anton):
    gm("xp.award", characters=[vera], amount=10)
    award = table.seq
    ann("xp.spend", character=vera, skill="Run")
    spend = table.seq
    gm("check", character=vera, skill="Pistols", faces=[40])
    failed = table.seq
    for _ in range(40):
        ann("check", character=vera, skill="Stealth")
        ben("say", text="Onward")
        gm("xp.award", characters=[anton], amount=1)
        gm("damage", character=anton, amount=1)
        gm("heal", character=anton, amount=1)
    before = gm.view

    refusal = gm.refused("undo", seq=award)
    assert (refusal.code, refusal.seqs) == ("has_dependents", (spend,))
    assert "Vera spends 8 XP to raise Run to 9" in refusal.message
    preview = gm.preview("undo", seq=award)
    assert [(each["seq"], each["dependent"]) for each in preview["struck"]] == [(award, False), (spend, True)]
    assert {"label": "Vera: xp", "was": "2", "now": "0"} in preview["changes"]

    assert gm("undo", seq=award, with_dependents=True, expect=preview["seqs"]) == {"seqs": [award, spend]}
    assert (table.sheet(vera)["xp"], table.sheet(vera)["skills"]["Run"]["rating"]) == (0, 8)
    assert gm.view["characters"][anton] == before["characters"][anton]
    gm("redo")
    assert gm.view == before
    result = gm("amend", seq=failed, args={"modifier": 10})
    assert (result["roll"], result["target"], result["success"]) == (40, 41, True)


def test_dependents_are_followed_down_the_line(table, gm, ann, ben, vera, anton, thug):
    ann("item.give", character=vera, to=anton, item="Revolver")
    gift = table.seq
    gm("attack", character=anton, target=thug, weapon="Revolver", faces=[1, 1, 1])
    gm("heal", character=thug, amount=1)
    gm("damage", character=vera, amount=1)
    assert gm.refused("undo", seq=gift).seqs == (gift + 1, gift + 2)


def test_a_confirmed_list_that_has_grown_is_refused(table, gm, ann, vera):
    gm("xp.award", characters=[vera], amount=10)
    award = table.seq
    confirmed = gm.preview("undo", seq=award)["seqs"]
    ann("xp.spend", character=vera, skill="Run")
    refusal = gm.refused("undo", seq=award, with_dependents=True, expect=confirmed)
    assert (refusal.code, refusal.seqs) == ("stale", (award, award + 1))


@pytest.mark.parametrize("faces", [[10, 1, 1], [11, 4, 4]], ids=["a wound", "a killing blow"])
def test_undoing_one_attack_leaves_the_other_turns_standing(table, gm, ann, ben, vera, anton, faces):
    victim, other = npcs(gm, opponent="Thug", count=2)
    gm("encounter.start", characters=[vera, anton, victim, other])
    gm("attack", character=vera, target=victim, faces=faces)
    attack = table.seq
    ann("turn.end")
    gm("attack", character=anton, target=other, faces=[10, 1])
    while table.acting != (3, anton):
        gm("turn.end")
    assert gm("undo", seq=attack) == {"seqs": [attack]}
    assert (table.acting, table.conditions(victim)) == ((3, anton), [])
    assert [table.sheet(who)["health"] for who in (victim, other)] == [12, 9]
    ben("turn.end")
    assert table.acting == (3, victim)


def test_an_attack_made_in_shock_depends_on_the_wound_but_the_turns_do_not(table, gm, vera, anton, fight):
    gm("attack", character=vera, target=anton, faces=[10, 1, 1])
    wound = table.seq
    gm("turn.end")
    gm("attack", character=anton, target=vera, faces=[90])
    gm("turn.end")
    assert gm.refused("undo", seq=wound).seqs == (wound + 2,)


def test_the_default_is_the_newest_game_commit_and_talk_is_never_struck(table, gm, ann, vera):
    gm("damage", character=vera, amount=3)
    wound = table.seq
    ann("say", text="Ouch")
    assert gm.refused("undo", seq=table.seq).code == "invalid"
    assert gm("undo") == {"seqs": [wound]}
    assert gm.refused("undo", seq=wound).message == f"#{wound} is already struck"
    assert gm.refused("undo", seq=table.seq).code == "invalid"
    assert gm.refused("undo", seq=999).code == "not_found"


def test_a_new_table_has_nothing_to_undo_or_redo(gm):
    assert [gm.refused(command).code for command in ("undo", "redo")] == ["not_found"] * 2


def test_a_player_undoes_only_their_own_diceless_commit_with_no_dependents(table, gm, ann, ben, vera):
    ann("xp.spend", character=vera, skill="Art")
    spend = table.seq
    assert ben.refused("undo", seq=spend).code == "forbidden"
    ann("check", character=vera, skill="Art")
    assert ann.refused("undo").code == "forbidden"
    assert ann.refused("undo", seq=spend, with_dependents=True).code == "has_dependents"
    assert table.struck == []
    gm("undo")
    assert ann("undo") == {"seqs": [spend]}
    assert ann.refused("redo").code == "forbidden"


def test_a_refusal_does_not_name_a_dependent_that_the_player_never_saw(table, gm, ann, vera):
    ann("xp.spend", character=vera, skill="Perception")
    spend = table.seq
    gm("check.call", characters=[vera], skill="Perception", audience="secret")
    refusal = ann.refused("undo", seq=spend)
    assert (refusal.seqs, "Perception" in refusal.message) == ((), False)


def test_after_an_undone_roll_both_rolls_show_and_the_count_is_not_wound_back(table, gm, ann):
    ann("roll", dice="1d1000000")
    first, counts = table.seq, table.state.table.rolls
    gm("undo")
    assert table.state.table.rolls == counts
    ann("roll", dice="1d1000000")
    assert ann.events("RollMade", seq=first)[0]["total"] != ann.events("RollMade")[0]["total"]


def test_a_players_request_to_undo_is_approved_with_its_dependents_or_declined(table, gm, ann, vera):
    ann("check", character=vera, skill="Run")
    check = table.seq
    gm("request.decline", request=ann("undo.request", reason="Unlucky")["request"])
    assert table.struck == []
    gm("request.approve", request=ann("undo.request")["request"])
    assert (table.struck, ann.view["requests"]) == ([check], {})

    ann("xp.spend", character=vera, skill="Art")
    ann("check", character=vera, skill="Art")
    request = ann("undo.request", seq=table.seq - 1)["request"]
    assert gm.refused("request.approve", request=request).code == "has_dependents"
    assert len(gm("request.approve", request=request, with_dependents=True)["seqs"]) == 2


def test_a_reason_is_for_the_gms_unless_shared(table, gm, ann, vera):
    gm("damage", character=vera, amount=3)
    wound = table.seq
    gm("undo", reason="The trap was a dud")
    assert ann.lines() == [f"Undo: GM strikes #{wound}"]
    gm("redo")
    gm("undo", reason="Wrong target", share_reason=True)
    assert ann.lines()[-1] == "Reason: Wrong target"


def test_redos_take_back_undos_newest_first_with_the_same_dice(table, gm, vera, thug):
    views = []
    for _ in range(3):
        gm("attack", character=thug, target=vera, modifier=100)
        views.append(gm.view)
    for _ in range(3):
        gm("undo")
    for view in views:
        gm("redo")
        assert gm.view == view
    assert gm.refused("redo").code == "not_found"


def test_a_redo_is_refused_once_what_it_rested_on_has_changed(table, gm, ann, vera, anton):
    gm("xp.award", characters=[vera], amount=8)
    ann("xp.spend", character=vera, skill="Run")
    gm("undo")
    gm("damage", character=anton, amount=1)
    ann("xp.spend", character=vera, skill="Pistols")
    refusal = gm.refused("redo")
    assert (refusal.code, refusal.seqs) == ("has_dependents", (table.seq,))


def test_a_redo_cannot_bring_back_what_refers_to_someone_since_undone(table, gm):
    made = make(gm)
    gm("damage", character=made, amount=1)
    gm("undo")
    first_undo = table.seq
    gm("undo")
    assert gm.refused("redo", seq=first_undo).code == "has_dependents"


def test_an_old_undo_cannot_be_redone_beside_an_amend_of_the_same_commit(table, gm, vera):
    gm("check", character=vera, skill="Run")
    check = table.seq
    gm("undo")
    gm("redo")
    gm("amend", seq=check, args={"modifier": 5})
    assert gm.refused("redo", seq=check + 1).message == f"#{check + 1} is no longer in force"


def test_the_default_redo_passes_over_an_undo_that_is_no_longer_in_force(table, gm, vera, anton):
    gm("damage", character=anton, amount=2)
    wound = table.seq
    gm("undo")
    gm("check", character=vera, skill="Run")
    check = table.seq
    gm("amend", seq=check, args={"modifier": 5})
    gm("undo")
    gm("amend", seq=check, args={"modifier": 6})
    assert gm("redo") == {"seqs": [wound]}
