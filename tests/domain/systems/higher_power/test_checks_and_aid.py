"""Checks, calls, aid and opposed checks. Tests named `example` are the author's worked examples."""

import pytest

from support.party import make, npcs


def verdict(result):
    return result["success"], result["critical"]


def test_example_lifting_a_crate_with_muscle_3(gm, vera):
    results = [gm("check", character=vera, attribute="MS", faces=[face]) for face in (14, 15, 16)]
    assert [(each["target"], each["success"]) for each in results] == [(15, True), (15, True), (15, False)]


def test_example_outrunning_a_pursuer_with_run_35(gm):
    runner = make(gm, QU=6, skills={"Run": 5})
    results = [gm("check", character=runner, skill="Run", faces=[face]) for face in (34, 36)]
    assert [(each["target"], each["success"]) for each in results] == [(35, True), (35, False)]


def test_example_doubles_decide_whether_the_driver_lands_on_the_gunman_or_in_the_ditch(gm, vera):
    gm("check", character=vera, skill="Drive Car/Truck", faces=[22])
    assert gm.events("RollMade")[0]["outcome"] == "critical success"
    gm("check", character=vera, skill="Drive Car/Truck", faces=[66])
    assert gm.events("RollMade")[0]["outcome"] == "critical failure"


def test_every_face_of_the_percentile_dice_against_33(gm, vera):
    for tens in range(10):
        for units in range(10):
            roll = 10 * tens + units or 100
            result = gm("check", character=vera, skill="Run", faces=[roll])
            assert verdict(result) == (roll <= 33, tens == units), roll


@pytest.mark.parametrize("face", [0, 101, -1])
def test_an_impossible_face_is_invalid(gm, vera, face):
    assert gm.refused("check", character=vera, skill="Run", faces=[face]).code == "invalid"


def test_the_gm_may_modify_or_replace_the_target_and_a_player_only_modify_it(gm, ann, vera):
    assert gm("check", character=vera, skill="Run", modifier=-10)["target"] == 23
    assert gm("check", character=vera, skill="Run", target=70)["target"] == 70
    assert ann.refused("check", character=vera, skill="Run", target=70).code == "forbidden"
    ann("check", character=vera, skill="Run", modifier=5)
    assert "Quickness A% 25, Run +8, Ann's modifier +5 = 38 (38% chance)" in gm.lines()[0]


@pytest.mark.parametrize(("modifier", "chance", "critical"), [(0, 33, 3), (-40, 0, 0), (80, 100, 10)])
def test_a_preview_gives_the_exact_odds_and_draws_nothing(table, ann, vera, modifier, chance, critical):
    before = table.state
    preview = ann.preview("check", character=vera, skill="Run", modifier=modifier)
    (odds,) = preview["events"]
    assert (odds["chance"], odds["critical_chance"], preview["rolls"]) == (chance, critical, True)
    assert table.state is before


def test_an_effect_with_a_when_applies_only_when_switched_on(gm, ann, vera):
    gm("advantage.grant", character=vera, advantage="Night Eyes")
    assert ann("check", character=vera, skill="Perception")["target"] == 20
    assert ann("check", character=vera, skill="Perception", switches=["In the dark"])["target"] == 30
    assert "Did you mean" in ann.refused("check", character=vera, skill="Run", switches=["in dark"]).message


def test_a_called_check_is_answered_once_on_the_gms_terms(gm, ann, ben, vera, anton):
    calls = gm("check.call", characters=[vera, anton], skill="climb", modifier=-10)["calls"]
    assert ann.view["characters"][vera]["calls"][0]["about"] == "Climb"
    assert ann.refused("check", character=vera, call=calls[vera], skill="Run").code == "forbidden"
    assert ann("check", character=vera, call=calls[vera])["target"] == 5
    assert ann.refused("check", character=vera, call=calls[vera]).code == "not_found"
    gm("check.cancel", character=anton, call=calls[anton])
    assert ben.view["characters"][anton]["calls"] == []


def test_a_blind_call_shows_the_dice_to_the_gm_alone(gm, ann, vera):
    call = gm("check.call", characters=[vera], skill="Run", target=50, audience="blind")["calls"][vera]
    assert ann("check", character=vera, call=call, audience="everyone") == {"target": 50}
    assert ann.events("RolledBlind") and not ann.events("RollMade")
    assert "Vera rolls Run blind: only the GM sees the dice" in ann.lines()
    assert gm.events("RollMade")[0]["dice"][0]["source"] == "secret"


def test_a_secret_call_rolls_for_everyone_and_tells_no_player(table, gm, ann, vera, anton):
    gm("check.call", characters=[vera, anton], skill="Perception", audience="secret", faces=[20, 21])
    assert [each["outcome"] for each in gm.events("RollMade")] == ["success", "failure"]
    assert ann.shown() == {"seq": table.seq, "hash": table.state.hash, "events": []}


def test_three_helpers_of_25_add_12_6_and_3(gm, vera):
    helpers = [make(gm, name, MS=5) for name in "ABC"]
    assert gm("check", character=vera, attribute="MS", aid=helpers)["target"] == 15 + 21
    assert [part["value"] for part in gm.events("TargetReckoned")[0]["parts"]] == [15, 12, 6, 3]


def test_the_order_of_helpers_matters(gm, vera):
    strong, weak = make(gm, MS=6), make(gm, MS=2)
    assert gm("check", character=vera, attribute="MS", aid=[strong, weak])["target"] == 15 + 15 + 2
    assert gm("check", character=vera, attribute="MS", aid=[weak, strong])["target"] == 15 + 5 + 7


def test_aid_on_a_skill_adds_each_helpers_rating(gm, vera, anton):
    helpers = [anton, make(gm, skills={"Climb": 7}), make(gm, skills={})]
    assert gm("check", character=vera, skill="Climb", aid=helpers)["target"] == 15 + 4 + 7


def test_nobody_helps_twice_or_helps_themselves(gm, vera, anton):
    for aid in ([vera], [anton, anton]):
        assert gm.refused("check", character=vera, skill="Climb", aid=aid).code == "invalid"


def test_another_players_aid_needs_their_offer_which_serves_once(ann, ben, vera, anton):
    assert ann.refused("check", character=vera, skill="Climb", aid=[anton]).code == "forbidden"
    ben("aid.offer", character=anton, to=vera)
    assert ann("check", character=vera, skill="Climb", aid=[anton])["target"] == 19
    assert ann.refused("check", character=vera, skill="Climb", aid=[anton]).code == "forbidden"
    ben("aid.offer", character=anton, to=vera)
    ben("aid.withdraw", character=anton, to=vera)
    assert ann.refused("check", character=vera, skill="Climb", aid=[anton]).code == "forbidden"


def test_a_call_limits_how_many_may_help(gm, ann, ben, vera, anton):
    second = make(ben, "Second")
    call = gm("check.call", characters=[vera], attribute="MS", aid_limit=1)["calls"][vera]
    ben("aid.offer", character=anton, to=vera)
    assert ben.refused("aid.offer", character=second, to=vera).message == "The GM allows Vera 1 helper"
    assert ann.refused("check", character=vera, call=call, aid=[anton, second]).code == "rule"
    assert ann("check", character=vera, call=call)["target"] == 15 + 12


def test_a_call_allows_no_aid_unless_it_says_so(gm, ann, ben, vera, anton):
    ben("aid.offer", character=anton, to=vera)
    call = gm("check.call", characters=[vera], attribute="MS")["calls"][vera]
    assert ann("check", character=vera, call=call)["target"] == 15


def test_a_helper_who_has_died_since_offering_adds_nothing(gm, ann, ben, vera, anton):
    call = gm("check.call", characters=[vera], attribute="MS", aid_limit=1)["calls"][vera]
    ben("aid.offer", character=anton, to=vera)
    gm("damage", character=anton, amount=15)
    assert ann("check", character=vera, call=call)["target"] == 15


def test_example_arm_wrestling_at_20_and_30_is_against_25(gm):
    sides = [make(gm, "Weak", MS=4), make(gm, "Strong", MS=6)]
    both_hold, both_fail, strong_fails = [25, 1], [26, 90], [25, 26]
    result = gm("contest.start", characters=sides, attribute="MS", faces=both_hold + both_fail + strong_fails)
    assert (result["target"], result["outcome"], result["winner"]) == (25, "won", sides[0])
    assert len(gm.events("RollMade")) == 6


def test_with_three_sides_those_who_fail_drop_out_and_the_average_rounds_down(gm):
    sides = [make(gm, MS=score) for score in (3, 3, 4)]
    result = gm("contest.start", characters=sides, attribute="MS", faces=[17, 16, 16, 50, 50, 17, 2])
    assert (result["target"], result["winner"]) == (16, sides[2])


@pytest.mark.parametrize("modifier", [-20, 80])
def test_a_target_that_cannot_separate_them_is_a_stalemate(gm, vera, anton, modifier):
    result = gm("contest.start", characters=[vera, anton], attribute="MS", modifier=modifier)
    assert (result["outcome"], gm.events("RollMade")) == ("stalemate", [])


def test_in_a_fight_an_opposed_check_is_rolled_once_a_round(gm, vera, anton, fight):
    result = gm("contest.start", characters=[vera, anton], attribute="MS", faces=[90, 90])
    assert result["outcome"] == "undecided"
    assert gm.refused("contest.roll", contest=result["contest"]).code == "rule"
    for _ in range(3):
        gm("turn.end")
    assert gm("contest.roll", contest=result["contest"], faces=[90, 20])["winner"] == anton
    assert gm.view["board"]["contests"] == {}


def test_the_average_against_an_npc_is_the_gms_secret(gm, ann, vera):
    gm("contest.start", characters=[vera, *npcs(gm, opponent="Thug")], attribute="MS")
    assert gm.events("TargetReckoned") and not ann.events("TargetReckoned")
    assert ann.events("ContestJudged")
