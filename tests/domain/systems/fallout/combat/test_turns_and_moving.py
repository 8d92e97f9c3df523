"""Sequence, action points, moving and stances."""

import pytest

from support.wasteland import PISTOL, fight, make, npc, odds, points, rolled


def test_the_order_is_by_sequence_with_a_d10_for_ties_after_whoever_starts_it(table, gm):
    slow, one, two, quick = (make(gm, stats={"PE": score}) for score in (2, 5, 5, 9))
    gm("encounter.start", characters=[slow, one, two, quick], first=slow, faces=[3, 8])
    assert gm.view["encounter"]["order"] == [quick, two, one, slow] and len(rolled(gm)) == 2
    assert [table.acting[1], *(gm("turn.end") or table.acting[1] for _ in range(4))] == [
        slow,
        quick,
        two,
        one,
        quick,
    ]
    late = make(gm, stats={"PE": 9})
    gm("encounter.join", characters=[late])
    assert gm.view["encounter"]["order"][:2] == [quick, late]


def test_points_come_back_each_round_and_only_in_ones_own_turn(gm, dummy):
    bob = make(gm, stats={"PE": 9})
    assert points(gm, bob) is None
    fight(gm, bob, dummy)
    gm("act", character=bob, points=6, label="lays a mine")
    assert points(gm, bob) == 1
    gm("turn.end")
    assert gm.refused("move", character=bob, hexes=1).message == "It is not Bob's turn"
    gm("turn.end")
    assert points(gm, bob) == 7


@pytest.mark.parametrize(
    ("stance", "terrain", "perks", "cost"),
    [
        ("standing", "open", [], 2),
        ("standing", "rough", [], 4),
        ("standing", "mud", [], 6),
        ("crouched", "open", [], 4),
        ("prone", "open", [], 8),
        ("prone", "open", ["Tunnel Rat"], 2),
        ("standing", "open", ["Bonus Move"], 0),
    ],
)
def test_what_two_hexes_cost(gm, dummy, stance, terrain, perks, cost):
    bob = make(gm, stats={"AG": 10}, perks=perks)
    if stance != "standing":
        gm("stance", character=bob, stance=stance)
    fight(gm, bob, dummy)
    gm("move", character=bob, hexes=2, terrain=terrain)
    assert points(gm, bob) == 10 - cost


@pytest.mark.parametrize(
    ("was", "to", "perks", "cost"),
    [
        (None, "prone", [], 2),
        ("Crouched", "standing", [], 2),
        ("Prone", "crouched", [], 2),
        ("Prone", "standing", [], 4),
        ("Knocked down", "standing", [], 4),
        ("Prone", "standing", ["Flexible"], 1),
        ("Knocked down", "standing", ["Quick Recovery"], 1),
    ],
)
def test_what_a_change_of_stance_costs(table, gm, dummy, was, to, perks, cost):
    bob = make(gm, perks=perks)
    if was:
        gm("condition.apply", characters=[bob], condition=was)
    fight(gm, bob, dummy)
    gm("stance", character=bob, stance=to)
    assert (points(gm, bob), table.conditions(bob)) == (7 - cost, [to.title()] * (to != "standing"))


@pytest.mark.parametrize(
    ("stance", "bonus", "ac", "can"),
    [
        ("Crouched", 10, 3, [True, True]),
        ("Prone", 25, 1, [True, False]),
        ("Knocked down", 0, 0, [False, False]),
    ],
)
def test_a_low_stance_steadies_a_gun_and_loses_the_ac_of_agility_only(
    table, gm, bob, dummy, stance, bonus, ac, can
):
    gm("item.add", character=bob, item="Leather Jacket", equipped=True)
    gm("condition.apply", characters=[bob], condition=stance)
    shot, punch = odds(gm, bob, dummy), odds(gm, bob, dummy, weapon="Punch")
    assert (shot["total"], punch["total"], table.sheet(bob)["armor_class"]) == (75 + bonus, 45, 8 + ac)
    assert [not each["refusals"] for each in (shot, punch)] == can


@pytest.mark.parametrize(
    ("perks", "holding", "bonus"), [([], [], 0), (["HtH Evade"], PISTOL, 0), (["HtH Evade"], [], 15)]
)
def test_unspent_points_become_ac_only_by_hth_evade_and_until_the_next_turn(table, gm, perks, holding, bonus):
    bob = make(gm, stats={"PE": 9}, perks=perks, holding=holding)
    fight(gm, bob, npc(gm))
    gm("move", character=bob, hexes=2)
    assert [gm("turn.end") or table.sheet(bob)["armor_class"] for _ in range(2)] == [5 + bonus, 5]
    gm("turn.end")
    gm("encounter.end")
    assert table.sheet(bob)["armor_class"] == 5
