"""The chance to hit, and damage. The dummy's AC is 5."""

import pytest

from support.wasteland import (
    PISTOL,
    carried,
    correct,
    equipped,
    fight,
    make,
    npc,
    odds,
    panel,
    points,
    rolled,
    upkeep,
    wounds,
)

SMG = {"H&K MP-9": 1, "10mm JHP": 30}


def wearing(gm, armor):
    who = npc(gm)
    gm("item.add", character=who, item=armor, equipped=True)
    return who


def test_a_shot_costs_points_and_a_round_and_a_plain_miss_does_no_harm_to_the_gun(gm, bob, dummy):
    fight(gm, bob, dummy)
    result = gm("attack", character=bob, target=dummy, faces=[76])
    assert result == {"roll": 76, "success": False, "critical": False, "target": 75, "damage": 0}
    gun = upkeep(gm, bob, "Colt 6520")
    assert (gun["loaded"], gun["wear"], points(gm, bob)) == (11, 0, 2)
    assert gm.refused("attack", character=bob, target=dummy).message == "That takes 5 AP, and Bob has 2 left"
    assert gm("attack", character=bob, target=dummy, faces=[75, 3], anyway=True)["damage"] == 9
    assert (points(gm, bob), wounds(gm, dummy)) == (0, 9)


def test_a_preview_gives_the_cost_and_the_chance_and_rolls_nothing(gm, bob, dummy):
    fight(gm, bob, dummy)
    preview = gm.preview("attack", character=bob, target=dummy, aim="head")
    events = {each["type"]: each for each in preview["events"]}
    assert preview["rolls"] and "RollMade" not in events and events["EffortSpent"]["amount"] == 6
    assert (events["TargetReckoned"]["chance"], events["TargetReckoned"]["critical_chance"]) == (35, 30)


@pytest.mark.parametrize(
    ("strength", "perks", "total"),
    [(5, [], 10), (6, [], 30), (7, [], 50), (10, [], 50), (4, ["Weapon Handling"], 50)],
)
def test_each_point_too_weak_for_an_m60_is_minus_20(gm, dummy, strength, perks, total):
    bob = make(
        gm, holding={"M60": 1, "7.62mm": 50}, stats={"ST": strength}, perks=perks, percents={"Big Guns": 50}
    )
    correct(gm, dummy, "armor_class", 0)
    assert odds(gm, bob, dummy)["total"] == total
    if strength == 5:
        lines = [each["text"] for each in gm.preview("attack", character=bob, target=dummy)["events"]]
        assert "Bob's target: Big Guns 50, too weak for the M60 -40 = 10 (10% chance)" in lines


def test_a_weapon_in_the_specialized_area_rolls_the_higher_skill(gm, dummy):
    special = {"Small Guns": {"area": "Pistols", "points": 15}}
    bob = make(
        gm, holding=PISTOL, carrying=["Winchester"], specializations=special, percents={"Small Guns": 25}
    )
    assert [odds(gm, bob, dummy, weapon=w)["total"] + 5 for w in ("Colt 6520", "Winchester")] == [70, 25]


@pytest.mark.parametrize(
    ("aim", "ranged", "close", "critical"),
    [
        (None, 0, 0, 0),
        ("torso", 10, 10, 5),
        ("legs", 20, 10, 20),
        ("arms", 30, 15, 10),
        ("groin", 30, 15, 20),
        ("head", 40, 20, 25),
        ("eyes", 60, 30, 30),
    ],
)
def test_aiming_costs_a_point_and_some_chance_and_raises_the_critical_chance(
    gm, dummy, aim, ranged, close, critical
):
    bob = make(gm, holding=PISTOL, percents={"Small Guns": 105, "Unarmed": 105})
    shot, punch = odds(gm, bob, dummy, aim), odds(gm, bob, dummy, aim, weapon="Punch")
    assert (shot["total"], punch["total"], shot["critical_chance"]) == (
        100 - ranged,
        100 - close,
        5 + critical,
    )
    assert (shot["action_points"], punch["action_points"]) == ((6, 4) if aim else (5, 3))
    assert shot["chance"] == min(96, 100 - ranged)


def test_a_helmet_makes_a_critical_to_the_head_rarer(gm, bob):
    assert odds(gm, bob, wearing(gm, "Helmet"), "head")["critical_chance"] == 15


@pytest.mark.parametrize(
    ("fields", "distance", "penalty"),
    [
        ({}, 28, 0),
        ({}, 29, 3),
        ({}, 40, 36),
        ({"perks": ["Sharpshooter"]}, 33, 3),
        ({"race": "Super Mutant"}, 25, 3),
    ],
)
def test_range_is_free_up_to_the_weapons_plus_twice_perception_less_one(gm, dummy, fields, distance, penalty):
    bob = make(gm, holding=PISTOL, percents={"Small Guns": 80}, **fields)
    assert odds(gm, bob, dummy, distance=distance)["total"] == 75 - penalty


def test_a_throw_can_be_too_far_for_both_eye_and_arm_and_a_tripod_lengthens_a_gun(gm, dummy):
    thrower = make(gm, holding=["Throwing Knife"], stats={"ST": 3}, percents={"Throwing": 80})
    assert [odds(gm, thrower, dummy, distance=d)["total"] for d in (11, 12, 16)] == [75, 72, 75 - 15 - 3]
    gunner = make(gm, holding={"M60": 1, "7.62mm": 50}, stats={"ST": 7}, percents={"Big Guns": 80})
    gm("tripod", character=gunner)
    assert odds(gm, gunner, dummy, distance=50)["total"] == 75
    gm("move", character=gunner, hexes=1)
    assert odds(gm, gunner, dummy, distance=50)["total"] == 57


def test_a_distance_is_remembered_for_the_pair_until_either_states_another(gm, bob, dummy):
    other = make(gm, "Cy", holding=PISTOL, percents={"Small Guns": 80})
    gm("attack", character=bob, target=other, distance=38, faces=[90])
    assert [odds(gm, *pair)["total"] for pair in ((bob, other), (other, bob), (bob, dummy))] == [45, 45, 75]
    gm("attack", character=other, target=bob, distance=29, faces=[90])
    assert odds(gm, bob, other)["total"] == 72 and panel(gm, bob)["actions"]["distances"] == {other: 29}
    assert (
        "out of reach" in gm.refused("attack", character=bob, target=other, weapon="Kick", distance=2).message
    )


def test_cover_gives_no_modifier_but_forces_an_aimed_shot_at_what_shows(table, gm, bob, dummy):
    gm("cover", character=dummy, showing=["head"])
    aims = gm.ask("attack.odds", character=bob, target=dummy)["aims"]
    assert [(each["aim"], each["total"]) for each in aims if not each["refusals"]] == [
        ("head", 35),
        ("eyes", 15),
    ]
    refusal = gm.refused("attack", character=bob, target=dummy)
    assert (refusal.code, refusal.message) == ("rule", "Dummy is in cover: aim for the head or eyes")
    gunner = make(gm, holding=SMG, carrying=["Frag Grenade"])
    assert gm.refused("attack", character=gunner, target=dummy, mode="burst").code == "rule"
    gm("attack", character=gunner, target=dummy, mode="burst", anyway=True, faces=[90] * 10)
    gm("attack", character=gunner, target=dummy, weapon="Frag Grenade", faces=[90])
    gm("cover", character=dummy)
    assert table.conditions(dummy) == [] and not odds(gm, bob, dummy)["refusals"]


@pytest.mark.parametrize(
    ("ammunition", "armor", "to_hit", "damage"),
    [
        ("10mm JHP", "Metal Armor", 65, 4),
        ("10mm AP", "Metal Armor", 75, 7),
        ("10mm JHP", "Power Armor", 50, 0),
        ("10mm JHP", "Helmet", 75, 10),
        ("10mm AP", "Helmet", 80, 10),
    ],
)
def test_damage_is_less_dt_then_less_dr_as_the_ammunition_changes_them(gm, ammunition, armor, to_hit, damage):
    bob = make(gm, holding={"Colt 6520": 1, ammunition: 12}, percents={"Small Guns": 80})
    result = gm("attack", character=bob, target=wearing(gm, armor), faces=[20, 4])
    assert (result["target"], result["damage"]) == (to_hit, damage)


def test_each_type_of_damage_meets_its_own_dt_and_dr(gm):
    bob = make(gm, holding={"Wattz 1000 Pistol": 1, "Small Energy Cell": 10}, percents={"Energy Weapons": 80})
    assert gm("attack", character=bob, target=wearing(gm, "Metal Armor"), faces=[20, 8])["damage"] == 3


@pytest.mark.parametrize(
    ("fields", "to_hit", "cost", "damage"),
    [
        ({"traits": ["Finesse"]}, 75, 5, 7),
        ({"traits": ["One Hander"]}, 95, 5, 10),
        ({"traits": ["Fast Shot"], "perks": ["Bonus Rate of Fire"]}, 75, 3, 10),
        ({"perks": ["Bonus Ranged Damage"] * 2}, 75, 5, 14),
        ({"carrying": ["Guns and Bullets"]}, 80, 5, 10),
    ],
)
def test_traits_perks_and_books_change_a_shot(gm, dummy, fields, to_hit, cost, damage):
    bob = make(gm, holding=PISTOL, percents={"Small Guns": 80}, **fields)
    fight(gm, bob, dummy)
    result = gm("attack", character=bob, target=dummy, faces=[50, 4])
    assert (result["target"], 7 - points(gm, bob), result["damage"]) == (to_hit, cost, damage)
    assert any("cannot aim" in why for why in odds(gm, bob, dummy, "head")["refusals"]) == (cost == 3)


def test_a_burst_rolls_each_bullet_with_one_critical_at_most_and_armor_meets_each(gm):
    bob, victim = make(gm, holding=SMG, percents={"Small Guns": 80}), wearing(gm, "Metal Armor")
    result = gm(
        "attack", character=bob, target=victim, rounds=7, faces=[70, 2, 99, 3, 100, 50, 66, 4, 4, 4, 4]
    )
    assert (result["hits"], result["critical"], result["damage"]) == (3, True, 12 + 4 + 4)
    assert [each[0] for each in rolled(gm)] == ["attack"] * 7 + ["critical hit"] + ["damage"] * 3
    assert (upkeep(gm, bob, "H&K MP-9")["loaded"], upkeep(gm, bob, "H&K MP-9")["wear"]) == (23, 0)


def test_a_bursts_misses_try_the_lane_and_half_its_bullets_can_fell_someone(table, gm, dummy):
    bob, behind = make(gm, holding=SMG, percents={"Small Guns": 80}), npc(gm)
    gm(
        "attack",
        character=bob,
        target=dummy,
        rounds=4,
        caught=[behind],
        faces=[50, 50, 90, 90, 90, 50, 1, 1, 6, 2],
    )
    assert (wounds(gm, dummy), wounds(gm, behind)) == (14, 8)
    assert (table.conditions(dummy), table.conditions(behind)) == (["Knocked down"], [])


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ({"rounds": 2}, "3 to 10 rounds"),
        ({"rounds": 11}, "3 to 10 rounds"),
        ({"rounds": 5, "aim": "head"}, "cannot aim a burst"),
        ({"mode": "double"}, "single or burst"),
    ],
)
def test_what_a_burst_cannot_be(gm, dummy, args, why):
    refusal = gm.refused("attack", character=make(gm, holding=SMG), target=dummy, **args)
    assert refusal.code == "rule" and why in refusal.message


def test_both_barrels_are_one_roll_to_hit_and_two_of_damage(gm, dummy):
    bob = make(gm, holding={"Winchester": 1, "12 ga Shot": 2}, percents={"Small Guns": 80})
    result = gm("attack", character=bob, target=dummy, mode="double", distance=21, faces=[50, 1, 2])
    assert (result["target"], result["damage"], upkeep(gm, bob, "Winchester")["loaded"]) == (72, 27, 0)
    assert gm.refused("attack", character=bob, target=dummy).message == "Winchester is empty: reload it"
    gm("attack", character=bob, target=dummy, anyway=True, faces=[50])
    assert upkeep(gm, bob, "Winchester")["loaded"] == 0


@pytest.mark.parametrize(
    ("grenade", "faces", "harm"),
    [("Frag Grenade", [8, 2, 5], [30, 30, 7, 2, 0]), ("Plasma Grenade", [4] * 5 + [2], [60, 60, 22, 2, 0])],
)
def test_a_grenade_catches_and_splashes_those_named_in_one_undoable_step(gm, grenade, faces, harm):
    bob, group = make(gm, holding={grenade: 2}, percents={"Throwing": 80}), [npc(gm) for _ in range(5)]
    around = dict(zip(group[2:], (1, 2, 3), strict=True))
    gm("attack", character=bob, target=group[0], caught=[group[1]], splashed=around, faces=[50, *faces])
    assert [wounds(gm, each) for each in group] == harm and carried(gm, bob) == {grenade: 1}
    gm("undo")
    assert [wounds(gm, each) for each in group] == [0] * 5 and carried(gm, bob) == {grenade: 2}


def test_flames_burn_each_round_until_one_is_spent_rolling(table, gm, dummy):
    bob = make(gm, holding={"M9E1-7 Flamer": 1, "Flamer Fuel": 5}, stats={"ST": 6}, percents={"Big Guns": 80})
    fight(gm, bob, dummy)
    gm("attack", character=bob, target=dummy, faces=[50, 2, 2, 2])
    gm("turn.end", faces=[5])
    assert (wounds(gm, dummy), table.conditions(dummy)) == (11, ["Burning"])
    gm("extinguish", character=dummy)
    assert (points(gm, dummy), table.conditions(dummy)) == (0, [])


def test_a_hazard_meets_armor_and_a_shock_can_knock_out(table, gm, dummy):
    gm("hazard", characters=[dummy], dice="1d20", damage_type="electricity", faces=[10, 6, 3])
    assert (wounds(gm, dummy), table.conditions(dummy)) == (7, ["Unconscious"])
    gm("clock.advance", minutes=1)
    assert table.conditions(dummy) == []


@pytest.mark.parametrize("weapon", ["Knife", "Punch"])
@pytest.mark.parametrize(("second", "falls"), [(15, True), (16, False)])
def test_a_close_hit_on_47_knocks_down_on_15(table, gm, dummy, weapon, second, falls):
    bob = make(gm, holding=["Knife"], percents={"Melee Weapons": 55, "Unarmed": 55})
    assert gm("attack", character=bob, target=dummy, weapon=weapon, faces=[47, 3, second])["damage"] == 4
    assert table.conditions(dummy) == ["Knocked down"] * falls


def test_unarmed_moves_go_by_the_specialized_skill(gm, dummy):
    special = {"Unarmed": {"area": "Punching", "points": 15}}
    bob = make(gm, stats={"AG": 7}, level=6, specializations=special, percents={"Unarmed": 30})
    assert [each["name"] for each in panel(gm, bob)["actions"]["moves"]] == [
        "Punch",
        "Kick",
        "Strong Punch",
        "Jab",
        "Hammer Punch",
    ]
    assert (
        "Unarmed 40%, not 30%"
        in gm.refused("attack", character=bob, target=dummy, weapon="Strong Kick").message
    )
    assert odds(gm, bob, dummy, weapon="jab")["critical_chance"] == 15


def test_a_piercing_move_skips_dt_and_not_dr(gm):
    bob = make(gm, stats={"AG": 7}, level=12, percents={"Unarmed": 115})
    result = gm(
        "attack", character=bob, target=wearing(gm, "Power Armor"), weapon="Palm Strike", faces=[50, 2, 100]
    )
    assert result["damage"] == (2 + 7 + 1) * 60 // 100


def test_a_switch_and_the_kind_of_attack_must_both_hold(gm, dummy):
    bob = make(gm, holding=PISTOL, perks=["Silent Death"], percents={"Small Guns": 80})
    args = {"character": bob, "target": dummy, "switches": ["sneaking from behind"], "faces": [30, 4, 100]}
    assert [gm("attack", weapon=weapon, **args)["damage"] for weapon in ("Punch", "Colt 6520")] == [10, 10]


@pytest.mark.parametrize(
    ("health", "state"), [(1, []), (0, ["Unconscious"]), (-5, ["Unconscious"]), (-6, ["Dead"])]
)
def test_unconscious_from_zero_to_minus_five_and_dead_below(table, gm, bob, health, state):
    gm("damage", character=bob, amount=30 - health)
    assert (table.sheet(bob)["health"], table.conditions(bob)) == (health, state)


def test_a_worn_weapon_hits_less_and_a_broken_one_not_at_all(gm, bob, dummy):
    totals = [
        gm("item.correct", character=bob, item="Colt 6520", wear=n) or odds(gm, bob, dummy)
        for n in (7, 8, 10)
    ]
    assert [each["total"] for each in totals[:2]] == [75, 65] and "broken" in totals[2]["refusals"][0]


def test_armor_wears_a_box_in_five_damaging_hits_and_then_protects_less(table, gm):
    victim = wearing(gm, "Combat Armor")
    gm("item.correct", character=victim, item="Combat Armor", wear=5)
    for dice in ("9", "9", "1", "9", "9"):
        gm("hazard", characters=[victim], dice=dice)
    assert table.sheet(victim)["protection"]["normal"] == {"dt": 4, "dr": 36}
    gm("hazard", characters=[victim], dice="9")
    assert (table.sheet(victim)["protection"]["normal"], table.sheet(victim)["armor_class"]) == (
        {"dt": 4, "dr": 32},
        25,
    )


def test_armor_with_every_box_filled_takes_no_more_dents(gm):
    victim = wearing(gm, "Combat Armor")
    gm("item.correct", character=victim, item="Combat Armor", wear=10)
    for _ in range(5):
        gm("hazard", characters=[victim], dice="9")
        assert not gm.events("ArmorDented") and not gm.events("WearChanged")
    assert wounds(gm, victim) == 5 * ((9 - 2) * (100 - 16) // 100)


def test_dt_and_dr_are_explained_and_a_correction_of_them_meets_the_next_hit(table, gm):
    victim = wearing(gm, "Combat Armor")
    gm("item.correct", character=victim, item="Combat Armor", wear=5)
    correct(gm, victim, "normal_dt", 10)
    correct(gm, victim, "normal_dr", 50)
    values = {each["key"]: each for each in gm.ask("character.values", character=victim)["values"]}
    assert [(each["label"], each["value"]) for each in values["normal_dr"]["parts"]] == [
        ("Combat Armor", 40),
        ("5 boxes of wear", -4),
        ("GM's correction", 14),
    ]
    for against, line in table.sheet(victim)["protection"].items():
        assert line == {guard: values[f"{against}_{guard}"]["total"] for guard in ("dt", "dr")}
    gm("hazard", characters=[victim], dice="30")
    assert wounds(gm, victim) == (30 - 10) // 2
    assert "100" in gm.refused("correct", character=victim, value="normal_dr", to=101, reason="no").message


def test_a_character_file_keeps_a_correction_of_protection(table, gm):
    bob = make(gm)
    correct(gm, bob, "laser_dt", 3)
    file = gm.ask("character.file", character=bob)["sheet"]
    twin = gm("character.create", sheet=file | {"name": "Twin"}, anyway=True)["character"]
    assert table.sheet(twin)["protection"]["laser"] == {"dt": 3, "dr": 0}


def test_reloading_takes_two_points_and_one_kind_of_round_and_the_rounds_follow_the_gun(gm, bob, dummy):
    gm("item.add", character=bob, item="10mm AP", count=5)
    fight(gm, bob, dummy)
    assert gm.refused("reload", character=bob).message == "Colt 6520 is full"
    assert gm("reload", character=bob, ammunition="10mm AP") == {"loaded": 5}
    assert (carried(gm, bob), points(gm, bob)) == ({"Colt 6520": 1, "10mm JHP": 36}, 5)
    gm("item.give", character=bob, to=dummy, item="Colt 6520")
    assert [upkeep(gm, dummy, "Colt 6520")[key] for key in ("ammunition", "loaded")] == ["10mm AP", 5]


@pytest.mark.parametrize(("perks", "cost"), [([], 3), (["Quick Pockets"], 2)])
def test_a_weapon_must_be_readied_in_a_fight_and_two_hands_are_all_there_are(gm, dummy, perks, cost):
    bob = make(gm, holding=PISTOL, carrying=["Knife", "Spear"], perks=perks)
    gm("item.equip", character=bob, item="Knife")
    fight(gm, bob, dummy)
    assert "must ready Spear" in gm.refused("attack", character=bob, target=dummy, weapon="Spear").message
    assert equipped(gm, bob) == ["Colt 6520", "Knife"]
    gm("item.equip", character=bob, item="Spear")
    assert (equipped(gm, bob), points(gm, bob)) == (["Spear"], 7 - cost)
