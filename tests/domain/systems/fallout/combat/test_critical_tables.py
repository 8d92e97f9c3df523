"""Every face of the four tables, by what it does to the state."""

import pytest

from support.wasteland import (
    PISTOL,
    equipped,
    fight,
    make,
    npc,
    odds,
    panel,
    points,
    rolled,
    wounds,
)


@pytest.fixture
def knight(gm):
    """AC 15, DT 4, DR 30, which the pistol's rounds make 20. A raw 10 comes to 4."""
    who = npc(gm)
    gm("item.add", character=who, item="Metal Armor", equipped=True)
    return who


@pytest.mark.parametrize(("roll", "critical"), [(5, True), (6, False)])
def test_a_hit_at_or_under_the_critical_chance_is_critical(gm, bob, dummy, roll, critical):
    assert gm("attack", character=bob, target=dummy, faces=[roll])["critical"] == critical


def test_a_miss_is_never_a_critical_hit(gm, bob, dummy):
    result = gm("attack", character=bob, target=dummy, modifier=-72, faces=[4])
    assert (result["success"], result["critical"], len(rolled(gm))) == (False, False, 1)


@pytest.mark.parametrize(
    ("faces", "damage", "conditions"),
    [
        ([1], 10, []),
        ([2], 10, []),
        ([3], 8, []),
        ([4], 12, []),
        ([5], 20, []),
        ([6, 2], 4, ["Unconscious"]),
        ([7, 1], 4, ["Crippled right leg"]),
        ([7, 2], 4, ["Crippled left leg"]),
        ([8, 1], 4, ["Crippled right arm"]),
        ([8, 2], 4, ["Crippled left arm"]),
        ([9], 4, ["Blinded"]),
        ([10], 4, ["Knocked down"]),
    ],
)
@pytest.mark.parametrize("aim", [None, "torso"])
def test_the_critical_hit_table(table, gm, bob, knight, aim, faces, damage, conditions):
    gm("attack", character=bob, target=knight, faces=[5, *faces, 4], **({"aim": aim} if aim else {}))
    assert (wounds(gm, knight), table.conditions(knight)) == (damage, conditions)
    assert table.sheet(knight)["attributes"]["PE"] == (1 if faces == [9] else 5)


@pytest.mark.parametrize(
    ("aim", "faces", "damage", "conditions"),
    [
        ("legs", [1], 4, ["Crippled right leg"]),
        ("arms", [2], 4, ["Crippled left arm"]),
        ("groin", [3], 12, ["Unconscious"]),
        ("head", [], 20, []),
        ("eyes", [], 4, ["Blinded"]),
    ],
)
def test_an_aimed_critical_has_its_locations_effect(table, gm, bob, knight, aim, faces, damage, conditions):
    gm("attack", character=bob, target=knight, aim=aim, faces=[5, *faces, 4])
    assert (wounds(gm, knight), table.conditions(knight)) == (damage, conditions)


def test_a_knockout_costs_as_many_turns_as_its_d4(table, gm, bob, dummy):
    gm("encounter.start", characters=[bob, dummy], faces=[9, 1])
    gm("attack", character=bob, target=dummy, faces=[5, 6, 2, 1])
    assert [gm("turn.end") or table.acting for _ in range(3)] == [(2, bob), (3, bob), (3, dummy)]


@pytest.mark.parametrize(
    ("aim", "faces", "damage", "conditions"),
    [
        (None, [3], 12, []),
        (None, [4], 17, []),
        (None, [5], 27, []),
        (None, [1], 10, []),
        (None, [10], 10, ["Knocked down"]),
        (None, [6, 29], 10, []),
        (None, [6, 30, 1], 10, ["Unconscious"]),
        (None, [7, 29], 10, []),
        (None, [8, 30, 1], 10, ["Crippled right arm"]),
        (None, [9, 29], 10, []),
        (None, [9, 30], 10, ["Blinded"]),
        ("head", [], 27, []),
        ("eyes", [29], 10, []),
        ("groin", [29], 10, []),
        ("groin", [30, 1], 17, ["Unconscious"]),
    ],
)
def test_heavy_handed_criticals(table, gm, dummy, aim, faces, damage, conditions):
    bob = make(gm, holding=PISTOL, traits=["Heavy Handed"], percents={"Small Guns": 80})
    gm("attack", character=bob, target=dummy, faces=[5, *faces, 4], **({"aim": aim} if aim else {}))
    assert (wounds(gm, dummy), table.conditions(dummy)) == (damage, conditions)


def test_perks_that_make_criticals_commoner_and_harder(gm, dummy):
    bob = make(gm, holding=PISTOL, perks=["Sniper", "Better Criticals"], percents={"Small Guns": 80})
    assert gm("attack", character=bob, target=dummy, faces=[50, 5, 4, 4])["damage"] == 30
    assert gm("attack", character=bob, target=dummy, faces=[50, 6, 4])["damage"] == 10


@pytest.mark.parametrize(
    ("perks", "critical", "most"),
    [(["Bone Head"], [6, 1], 50), (["Bone Head"] * 2, [6, 1], 25), (["Stonewall"], [10], 50)],
)
def test_perks_that_shrug_off_a_knockout_or_a_knockdown(table, gm, bob, perks, critical, most):
    for roll, suffers in ((most, True), (most + 1, False)):
        victim = make(gm, perks=perks)
        gm("attack", character=bob, target=victim, faces=[5, *critical, 1, roll])
        assert bool(table.conditions(victim)) == suffers


def test_crippled_limbs(table, gm, dummy):
    bob = make(gm, holding=["Spear"], carrying=["Knife"], stats={"AG": 9})

    def cripple(limb):
        gm("condition.apply", characters=[bob], condition=f"Crippled {limb}")
        usable = [w for w in ("Spear", "Knife", "Kick") if not odds(gm, bob, dummy, weapon=w)["refusals"]]
        return (
            table.sheet(bob)["attributes"]["AG"],
            usable,
            panel(gm, bob)["actions"]["costs"]["move"]["open"],
        )

    assert cripple("left arm") == (8, ["Knife", "Kick"], 1)
    assert cripple("right arm") == (7, ["Kick"], 1)
    assert cripple("left leg") == (3, ["Kick"], 2)
    assert cripple("right leg")[0] == 1
    fight(gm, bob, dummy)
    gm("move", character=bob, hexes=1)
    assert gm.refused("move", character=bob, hexes=1).code == "rule"


@pytest.mark.parametrize(("jinx", "lowest"), [(None, 97), ("trait", 93), ("near", 93)])
def test_the_highest_rolls_are_critical_misses_whatever_the_chance(gm, dummy, jinx, lowest):
    bob = make(gm, holding=PISTOL, traits=["Jinxed"] * (jinx == "trait"), percents={"Small Guns": 200})
    if jinx == "near":
        gm("condition.apply", characters=[bob], condition="Near a jinx")
    results = [
        gm("attack", character=bob, target=dummy, faces=[roll, 1]) for roll in (lowest - 1, lowest, 100)
    ]
    assert [(each["success"], each["critical"]) for each in results] == [
        (True, False),
        (False, True),
        (False, True),
    ]
    if jinx == "near":
        gm("condition.remove", character=bob, condition="Near a jinx")
        assert gm("attack", character=bob, target=dummy, faces=[96])["success"]


def after_a_fumble(table, gm, holding, *faces):
    """All that the fumble changed, beyond the attack's own cost."""
    bob, dummy = make(gm, holding=holding, stats={"AG": 10}), npc(gm)
    weapon = next(iter(holding), None)
    fight(gm, bob, dummy)

    def state():
        gear = [each for each in panel(gm, bob)["actions"]["upkeep"].values() if each["name"] == weapon]
        return {
            **{key: sum(each[key] for each in gear) for key in ("wear", "loaded", "jammed")},
            "on the ground": len(gm.ask("ground")["things"]),
            "points": points(gm, bob),
            "wounds": wounds(gm, bob),
            "in hand": bool(equipped(gm, bob)),
            "count": sum(each["count"] for each in panel(gm, bob)["inventory"] if each["name"] == weapon),
            "conditions": table.conditions(bob),
            "strays": len(gm.view["board"]["strays"]),
            "victim": wounds(gm, dummy),
        }

    gm("attack", character=bob, target=dummy, faces=[90])
    missed = state()
    gm("undo")
    gm("attack", character=bob, target=dummy, faces=[100, *faces])
    assert sum(len(each) - 1 for each in rolled(gm)) == 1 + len(faces)
    return {key: value for key, value in state().items() if value != missed[key]}


WEAR = [([face], {"wear": 1}) for face in range(1, 6)] + [([10], {"wear": 2})]
DROPPED = {"in hand": False, "count": 0, "on the ground": 1}
EITHER = [([8], {"points": 0}), ([9], {"strays": 1})]


@pytest.mark.parametrize(("faces", "change"), [*WEAR, ([6], {"loaded": 0}), ([7], {"jammed": True}), *EITHER])
def test_the_critical_miss_table_for_guns(table, gm, faces, change):
    assert after_a_fumble(table, gm, PISTOL, *faces) == change


@pytest.mark.parametrize(("faces", "change"), [*WEAR, ([6, 8], {"wounds": 4}), ([7], DROPPED), *EITHER])
@pytest.mark.parametrize("weapon", ["Knife", "Brass Knuckles"])
def test_the_critical_miss_table_for_melee_and_fist_weapons(table, gm, weapon, faces, change):
    assert after_a_fumble(table, gm, [weapon], *faces) == change


@pytest.mark.parametrize(
    ("faces", "change"),
    [
        ([1], {"wear": 1, "count": 3, "on the ground": 0}),
        ([6, 5], {"wounds": 3}),
        ([7], {}),
        ([9], {"strays": 1}),
    ],
)
def test_a_fumbled_throw_uses_the_melee_table_and_leaves_the_hand_on_a_6_7_or_9(table, gm, faces, change):
    assert after_a_fumble(table, gm, {"Throwing Knife": 3}, *faces) == change


def test_a_bow_uses_the_table_for_guns(table, gm):
    assert after_a_fumble(table, gm, {"Wooden Bow": 1, "Arrow": 5}, 7) == {"jammed": True}


@pytest.mark.parametrize(
    ("faces", "change"),
    [
        *(([face, 3], {"wounds": 3}) for face in range(1, 6)),
        *(([face], {"conditions": ["Knocked down"]}) for face in (6, 7)),
        ([8], {"points": 0}),
        ([9], {"points": 0, "conditions": ["Off balance"]}),
        ([10, 1, 4], {"wounds": 7}),
    ],
)
def test_the_critical_miss_table_for_unarmed_attacks(table, gm, faces, change):
    assert after_a_fumble(table, gm, [], *faces) == change


def test_an_unarmed_fumble_hurts_through_any_armor(gm, dummy):
    bob = make(gm, holding=["Power Armor"])
    gm("attack", character=bob, target=dummy, faces=[97, 1, 1])
    assert wounds(gm, bob) == 1


def test_off_balance_loses_exactly_the_next_turn(table, gm, dummy):
    bob = make(gm, stats={"PE": 9})
    fight(gm, bob, dummy)
    gm("attack", character=bob, target=dummy, faces=[97, 9])
    assert [gm("turn.end") or table.acting for _ in range(3)] == [(1, dummy), (2, dummy), (3, bob)]


def test_a_jam_stops_the_gun_until_it_is_reloaded_even_with_nothing_to_load(gm, dummy):
    bob = make(gm, holding={"Colt 6520": 1, "10mm JHP": 5})
    gm("attack", character=bob, target=dummy, faces=[97, 7])
    assert "jammed" in gm.refused("attack", character=bob, target=dummy).message
    assert gm("reload", character=bob) == {"loaded": 4}
    gm("attack", character=bob, target=dummy, faces=[90])


def test_the_gm_says_what_else_was_hit_or_that_nothing_was(gm, ann, bob, dummy, knight):
    for victim in ({"victim": knight}, {}):
        gm("attack", character=bob, target=dummy, faces=[97, 9])
        (stray,) = gm.view["board"]["strays"]
        assert ann.refused("stray.settle", stray=stray).code == "forbidden"
        gm("stray.settle", stray=stray, faces=[4], **victim)
        assert (wounds(gm, knight), wounds(gm, dummy), gm.view["board"]["strays"]) == (4, 0, {})
