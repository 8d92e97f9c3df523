"""The GM is never blocked, and the log says where they had a hand."""

import pytest

from support.party import npcs


def labels(seat):
    return [each["label"] for each in seat.events("Labelled")]


def modifier_label(seat):
    return next(p["label"] for p in seat.events("TargetReckoned")[0]["parts"] if "modifier" in p["label"])


def test_acting_with_a_players_character_is_labelled_and_with_an_npc_is_not(gm, ann, vera, thug):
    gm("check", character=vera, skill="Run")
    assert labels(ann) == ["acting_for"]
    gm("attack", character=thug, target=vera)
    assert labels(gm) == []


def test_calling_the_next_turn_is_the_gms_own_job_but_delaying_is_the_characters(gm, ann, fight):
    gm("turn.end")
    assert labels(ann) == []
    gm("turn.delay")
    assert labels(ann) == ["acting_for"]


def test_the_label_does_not_tell_that_a_hidden_attacker_is_a_players(gm, ann, ben, vera, anton):
    gm("character.hide", character=vera)
    gm("attack", character=vera, target=anton, faces=[1, 1, 1])
    assert ben.events("DamageTaken")
    assert (labels(ann), labels(ben)) == (["acting_for"], [])


def test_an_override_is_labelled_for_all_and_its_rule_named_to_the_gm_alone(gm, ann, vera, fight):
    (sniper,) = npcs(gm, opponent="Marksman", hidden=True)
    assert gm.refused("attack", character=sniper, target=vera).code == "rule"
    gm("attack", character=sniper, target=vera, anyway=True, faces=[1, 1, 1])
    assert gm.events("RuleOverridden")[0]["rule"] == "Marksman is not in the fight"
    assert labels(ann) == ["override"]
    assert "Marksman" not in ann.everything()


def test_anyway_with_no_rule_broken_leaves_no_label(gm, thug):
    gm("check", character=thug, skill="Run", anyway=True)
    assert labels(gm) == []


def test_where_attacks_are_approved_nothing_is_rolled_until_the_gm_agrees(table, gm, ann, vera, thug, fight):
    gm("option.set", option="approve_attacks", value=True)
    request = ann("attack", character=vera, target=thug, modifier=5, faces=[30, 4, 4])["request"]
    assert gm.view["requests"][request]["summary"] == "Vera attacks Thug with Revolver"
    assert (gm.events("RollMade"), table.sheet(thug)["health"]) == ([], 12)
    gm("request.approve", request=request)
    assert (table.sheet(thug)["health"], labels(ann), gm.view["requests"]) == (4, ["approved"], {})
    assert modifier_label(gm) == "Ann's modifier"


def test_only_a_lawful_attack_is_put_to_the_gm_who_may_decline(table, gm, ann, ben, vera, anton, thug, fight):
    gm("option.set", option="approve_attacks", value=True)
    assert ben.refused("attack", character=anton, target=thug).code == "rule"
    assert ann.refused("attack", character=vera, target=thug, faces=[101]).code == "invalid"
    request = ann("attack", character=vera, target=thug)["request"]
    assert (ben.view["requests"], ben.refused("request.decline", request=request).code) == ({}, "not_found")
    gm("request.decline", request=request)
    assert gm.refused("request.approve", request=request).code == "not_found"
    assert ann.view["characters"][vera]["actions"]["actions_left"] == 1


def test_an_attack_cannot_be_asked_for_again_until_it_is_answered_or_taken_back(gm, ann, vera, thug, fight):
    gm("option.set", option="approve_attacks", value=True)
    request = ann("attack", character=vera, target=thug)["request"]
    again = ann.refused("attack", character=vera, target=thug, modifier=5)
    assert again.message == "The GM has yet to answer this: Vera attacks Thug with Revolver"
    ann("check", character=vera, skill="Run")
    assert list(gm.view["requests"]) == [request]
    ann("request.decline", request=request)
    assert ann("attack", character=vera, target=thug)["request"] in gm.view["requests"]


@pytest.mark.parametrize("ending", ["turn.end", "turn.delay", "encounter.end", "undo"])
def test_a_waiting_attack_lapses_with_its_turn(table, gm, ann, ben, vera, thug, fight, ending):
    start = table.seq
    gm("option.set", option="approve_attacks", value=True)
    to_undo = ben("undo.request", seq=start)["request"] if ending != "undo" else None
    request = ann("attack", character=vera, target=thug)["request"]
    gm(ending, **({"seq": start} if ending == "undo" else {}))
    assert [each["lapsed"] for each in ann.events("RequestSettled")] == [True]
    assert ben.events("RequestSettled") == []
    assert list(gm.view["requests"]) == ([to_undo] if to_undo else [])
    assert gm.refused("request.approve", request=request, anyway=True).code == "not_found"


def test_a_revision_that_decides_earlier_turns_again_leaves_an_attack_waiting(
    table, gm, ann, vera, thug, fight
):
    gm("damage", character=thug, amount=1)
    wound = table.seq
    for _ in gm.view["encounter"]["order"]:
        gm("turn.end")
    gm("option.set", option="approve_attacks", value=True)
    request = ann("attack", character=vera, target=thug)["request"]
    gm("revise", edits=[{"op": "change", "seq": wound, "args": {"amount": 99}}])
    assert list(gm.view["requests"]) == [request]


def test_a_modifier_stays_labelled_with_whoever_chose_it_through_amends(table, gm, ann, vera, fight):
    ann("check", character=vera, skill="Run", modifier=1, faces=[99])
    gm("amend", seq=table.seq, args={"skill": "Pistols", "modifier": 1})
    assert modifier_label(gm) == "Ann's modifier"
    gm("amend", seq=table.seq, args={"modifier": 10})
    assert modifier_label(gm) == "GM's modifier"
    ann("heroism.spend", seq=table.seq)
    assert modifier_label(gm) == "GM's modifier"


def test_typed_dice_are_labelled_and_open_to_players_by_an_option(gm, ann):
    assert ann.refused("roll", dice="2d6", faces=[6]).code == "forbidden"
    gm("option.set", option="typed_dice", value=True)
    ann("roll", dice="2d6", faces=[6])
    (roll,) = ann.events("RollMade")
    assert [die.get("source", "open") for die in roll["dice"]] == ["typed", "open"]
    assert roll["text"].endswith("(typed in)")
    assert ann("roll", dice="1d6", faces=[2, 99]) == {"total": 2}


def test_a_spectator_only_watches_and_talks(table):
    onlooker = table.invite("Cy", "spectator")
    assert onlooker.refused("roll", dice="1d6").code == "forbidden"
    onlooker("say", text="I roll [[1d6]]")
    assert onlooker.lines() == ["Cy: I roll [[1d6]]"]
