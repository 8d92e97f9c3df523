"""Our rulings on attacks, Shock, death, Heroism and Morale."""

import pytest

from support.party import make, npcs


def test_turns_go_by_initiative_then_the_lower_score_then_by_joining(gm):
    slow, first_in, second_in, steadier, quick = (
        make(gm, QU=qu, IN=instinct) for qu, instinct in ((2, 2), (5, 1), (1, 5), (4, 5), (6, 1))
    )
    gm("encounter.start", characters=[slow, first_in, second_in, steadier, quick])
    assert gm.view["encounter"]["order"] == [quick, steadier, first_in, second_in, slow]


def test_a_turn_is_one_action_and_a_move_of_up_to_speed(gm, ann, ben, vera, anton, thug, fight):
    assert ben.refused("attack", character=anton, target=thug).message == "It is not Anton's turn"
    ann("move", character=vera, yards=20)
    ann("attack", character=vera, target=thug, faces=[90])
    assert ann.refused("move", character=vera, yards=6).message == "Vera can move 5 more yards this turn"
    assert "used this turn's action" in ann.refused("attack", character=vera, target=thug).message
    for _ in range(3):
        gm("turn.end")
    actions = ann.view["characters"][vera]["actions"]
    assert (actions["actions_left"], actions["yards_left"]) == (1, 25)


def test_the_preview_of_an_undo_gives_back_the_action_or_the_yards(gm, ann, vera, thug, fight):
    ann("move", character=vera, yards=20)
    assert gm.preview("undo")["changes"] == [{"label": "Vera: yards left", "was": "5", "now": "25"}]
    ann("attack", character=vera, target=thug, faces=[90])
    assert gm.preview("undo")["changes"] == [{"label": "Vera: actions left", "was": "0", "now": "1"}]


def test_an_attack_is_the_weapons_skill_less_the_targets_defense(gm, vera, thug):
    assert gm("attack", character=vera, target=thug, faces=[29])["success"] is False
    hit = gm("attack", character=vera, target=thug, faces=[28, 4, 3])
    assert (hit["target"], hit["success"], hit["damage"]) == (31 - 3, True, 7)


@pytest.mark.parametrize(
    ("faces", "armor", "damage"),
    [
        ([10, 4], [], 4 + 2),
        ([10, 4], ["Silk Ballistic Vest"], 4 + 2 - 2),
        ([11, 4], ["Silk Ballistic Vest"], (4 + 2) * 2 - 2),
        ([10, 1], ["Trench Breastplate"], 0),
    ],
)
def test_melee_damage_adds_half_muscle_doubles_on_a_critical_and_then_meets_armor(
    table, gm, anton, faces, armor, damage
):
    victim = make(gm, items=armor)
    assert gm("attack", character=anton, target=victim, faces=faces)["damage"] == damage
    assert (table.sheet(victim)["health"], table.sheet(victim)["shock"]) == (11 - damage, min(damage, 1))


def test_with_no_weapon_an_attack_is_unarmed(gm, thug):
    result = gm("attack", character=make(gm), target=thug, faces=[1, 4])
    assert (result["target"], result["damage"]) == (25 - 3, 4 + 1)


def test_a_weapon_that_stacks_is_used_up(gm, ann, vera, thug):
    ann("item.add", character=vera, item="Dynamite", count=2)
    for _ in range(2):
        gm("attack", character=vera, target=thug, weapon="Dynamite", faces=[90])
    assert ann.refused("attack", character=vera, target=thug, weapon="Dynamite").code == "not_found"


def test_each_loss_of_health_is_a_shock_which_takes_2_off_targets_until_cleared(table, gm, vera):
    for amount in (1, 0, 4):
        gm("damage", character=vera, amount=amount)
    assert (table.sheet(vera)["shock"], table.sheet(vera)["skills"]["Run"]["percent"]) == (2, 33)
    assert gm("check", character=vera, skill="Run")["target"] == 29
    gm("shock.clear", characters=[vera])
    assert gm("check", character=vera, skill="Run")["target"] == 33


def test_rest_clears_shock_but_heals_nothing(table, gm, vera, anton):
    for who in (vera, anton):
        gm("damage", character=who, amount=3)
    gm("rest", characters=[vera])
    assert [table.sheet(who)["shock"] for who in (vera, anton)] == [0, 1]
    assert (table.sheet(vera)["health"], gm.view["clock"]["text"]) == (8, "Day 1, 16:00")


def test_at_0_health_a_character_dies(table, gm, ann, vera):
    gm("damage", character=vera, amount=10)
    assert table.conditions(vera) == []
    gm("damage", character=vera, amount=1)
    assert ann.refused("check", character=vera, skill="Run").message == "Vera cannot act: Dead"
    gm("heal", character=vera, amount=99)
    assert (table.conditions(vera), table.sheet(vera)["health"]) == ([], 11)


def test_the_dead_stay_dead_when_what_killed_them_wears_off(table, gm, vera):
    gm("damage", character=vera, amount=6)
    gm("condition.add", character=vera, name="Venom", minutes=5, effects=[{"target": "BD", "value": -3}])
    gm("clock.advance", minutes=5)
    assert table.conditions(vera) == ["Dead"]
    gm("correct", character=vera, value="Health", to=5, reason="The antidote came in time")
    assert table.conditions(vera) == []


def test_every_figure_of_combat_is_a_table_option(table, gm, anton, thug):
    options = {"muscle_damage_percent": 100, "critical_damage_percent": 150, "shock_a_wound": 3}
    options |= {"shock_penalty": 1, "death_at": -5, "heroism_bonus": 7, "actions_a_turn": 2, "broken_at": 4}
    for option, value in options.items():
        gm("option.set", option=option, value=value)
    gm("encounter.start", characters=[anton, thug])
    gm("attack", character=anton, target=thug, faces=[90])
    assert gm("attack", character=anton, target=thug, faces=[11, 5])["damage"] == 15
    assert (table.sheet(thug)["health"], table.conditions(thug)) == (-3, [])
    assert gm("check", character=thug, attribute="MS", heroism="before")["target"] == 20 - 3 + 7
    gm("morale.change", characters=[thug], by=-6, reason="Bleeding")
    assert table.sheet(thug)["broken"]


def test_a_heroism_point_before_the_roll_adds_20(table, gm, ann, vera):
    result = gm("check", character=vera, skill="Run", heroism="before", faces=[44])
    assert (result["target"], result["success"], result["critical"]) == (53, True, True)
    assert table.sheet(vera)["heroism"] == 0
    assert ann.refused("check", character=vera, skill="Run", heroism="before").code == "rule"


def test_a_roll_rescued_after_the_fact_keeps_its_dice_and_is_a_plain_success(table, gm, ann, vera):
    gm("check", character=vera, skill="Run", faces=[44])
    failed = table.seq
    assert ann("heroism.spend", seq=failed) == {"target": 53, "roll": 44, "success": True, "critical": False}
    assert (table.struck, table.sheet(vera)["heroism"]) == ([failed], 0)


def test_a_rescued_attack_rolls_its_damage_and_takes_one_action(table, ann, vera, thug, fight):
    ann("attack", character=vera, target=thug, faces=[40])
    assert ann("heroism.spend", seq=table.seq, faces=[4, 4])["success"]
    assert table.sheet(thug)["health"] == 4
    assert ann.refused("attack", character=vera, target=thug).code == "rule"


def test_one_heroism_point_a_check(table, gm, ann, vera):
    gm("heroism.award", characters=[vera])
    gm("check", character=vera, skill="Run", faces=[90])
    assert not ann("heroism.spend", seq=table.seq)["success"]
    assert "has had its Heroism Point" in ann.refused("heroism.spend", seq=table.seq).message


@pytest.mark.parametrize("face", [1, 99])
def test_no_heroism_on_a_blind_roll_and_the_refusal_tells_nothing_of_it(table, gm, ann, vera, face):
    gm("option.set", option="typed_dice", value=True)
    blind = {"character": vera, "skill": "Run", "audience": "blind"}
    assert ann.refused("check", heroism="before", **blind).code == "rule"
    ann("check", faces=[face], **blind)
    refusal = ann.refused("heroism.spend", seq=table.seq)
    assert refusal.message == "A Heroism Point cannot be spent on a blind roll"


def test_a_preview_of_a_rescue_does_not_tell_a_player_whether_it_would_hit(table, ann, vera, thug, fight):
    previews = []
    for face in (40, 90):
        ann("attack", character=vera, target=thug, faces=[face])
        preview = ann.preview("heroism.spend", seq=table.seq)
        previews.append((preview["rolls"], preview["changes"], [e["text"] for e in preview["events"][1:]]))
        table.gm("undo")
    assert previews[0] == previews[1]


def test_a_rescue_is_too_late_once_the_turn_has_passed(table, gm, ann, vera, thug, fight):
    ann("attack", character=vera, target=thug, faces=[40])
    missed = table.seq
    ann("turn.end")
    assert "too late" in ann.refused("heroism.spend", seq=missed).message
    assert gm("heroism.spend", seq=missed, anyway=True)["success"]


def test_a_rescue_is_too_late_once_the_character_has_rolled_again_or_improved(table, gm, ann, vera, anton):
    gm("check", character=vera, skill="Art", faces=[41])
    art = table.seq
    ann("xp.spend", character=vera, skill="Art")
    assert "too late" in ann.refused("heroism.spend", seq=art).message
    gm("check", character=vera, skill="Run", faces=[40])
    gm("check", character=vera, skill="Run", faces=[40])
    second = table.seq
    gm("check", character=anton, skill="Run")
    assert "too late" in ann.refused("heroism.spend", seq=second - 1).message
    assert ann("heroism.spend", seq=second)["success"]


def test_a_roll_that_the_gm_forced_gives_a_player_no_free_rescue(table, gm, ann, vera):
    ann("heroism.feat", character=vera, feat="Leaps between the biplanes")
    gm("check", character=vera, skill="Run", faces=[40], anyway=True)
    assert ann.refused("heroism.spend", seq=table.seq).message == "Vera has no Heroism Points"


def test_a_player_rescues_only_their_own_characters_roll(table, gm, ben, vera):
    gm("check", character=vera, skill="Run", faces=[40])
    assert ben.refused("heroism.spend", seq=table.seq).code == "forbidden"


def test_morale_changes_with_a_reason_and_at_0_the_sheet_shows_broken(table, gm, ann, vera):
    assert gm.refused("morale.change", characters=[vera], by=-1, reason=" ").code == "invalid"
    gm("morale.change", characters=[vera], by=-12, reason="The thing in the hold")
    assert ann.lines() == ["Vera's Morale falls to 0: The thing in the hold"]
    assert table.sheet(vera)["broken"]
    gm("morale.change", characters=[vera], by=30, reason="Home")
    assert (table.sheet(vera)["morale"], table.sheet(vera)["broken"]) == (10, False)


def test_against_an_npc_a_player_gets_their_subtotal_and_the_outcome_only(gm, ann, vera):
    gm("option.set", option="typed_dice", value=True)
    (soldier,) = npcs(gm, opponent="Soldier")
    (subtotal,) = [e for e in ann.preview("attack", character=vera, target=soldier)["events"] if "parts" in e]
    assert (subtotal["total"], "chance" in subtotal) == (31, False)
    result = ann("attack", character=vera, target=soldier, faces=[10, 3, 3])
    assert result == {"roll": 10, "success": True, "critical": False}
    assert ann.lines()[-1] == "Soldier is hit, and looks wounded"
    assert "Defense" not in repr(ann.shown()) and "Armor" not in repr(ann.shown())


def test_an_attack_on_someone_hidden_shows_no_dice_and_no_odds(gm, ann, vera, thug):
    gm("character.hide", character=thug)
    assert gm("attack", character=vera, target=thug, faces=[28, 4, 3])["damage"] == 7
    assert ann.events("RollMade") == ann.events("TargetReckoned") == []
