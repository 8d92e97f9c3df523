"""Natural healing, chems, poison and radiation."""

import pytest

from support.wasteland import carried, fight, make, npc, points, rolled, wounds


def hours(gm, count):
    gm("clock.advance", minutes=60 * count)


def stats(table, who, *codes):
    return [table.sheet(who)["attributes"][code] for code in codes]


def test_the_healing_rate_comes_with_six_hours_rest_or_a_day_about_and_short_stretches_add_up(gm):
    resting, active = (make(gm, stats={"EN": 9}) for _ in range(2))
    for who in (resting, active):
        gm("damage", character=who, amount=20)
    for _ in range(5):
        gm("rest", characters=[resting], hours=4)
    assert (wounds(gm, resting), wounds(gm, active)) == (20 - 3 * 3, 20)
    hours(gm, 4)
    assert wounds(gm, active) == 17


def test_the_unconscious_come_round_by_resting_and_the_dead_do_not(table, gm):
    out, dead = make(gm), make(gm)
    gm("damage", character=out, amount=31)
    gm("damage", character=dead, amount=36)
    gm("rest", characters=[out, dead], hours=12)
    gm("xp.award", characters=[dead], amount=10_000)
    assert (table.conditions(out), table.conditions(dead)) == ([], ["Dead"])
    gm("heal", character=dead, amount=1)
    assert table.conditions(dead) == []


def test_a_stimpak_heals_is_used_up_and_takes_three_points(gm, dummy):
    who = make(gm, carrying={"Stimpak": 2})
    gm("damage", character=dummy, amount=30)
    fight(gm, who, dummy)
    gm("use", character=who, item="stimpak", patient=dummy, faces=[4])
    assert (wounds(gm, dummy), carried(gm, who), points(gm, who)) == (16, {"Stimpak": 1}, 4)


def test_a_super_stimpak_hurts_an_hour_later(gm):
    who = make(gm, carrying=["Super Stimpak"])
    gm("use", character=who, item="Super Stimpak")
    gm("clock.advance", minutes=59)
    assert wounds(gm, who) == 0
    gm("clock.advance", minutes=1, faces=[7])
    assert wounds(gm, who) == 7


def test_a_chem_works_then_turns_then_passes_and_addiction_is_rolled_and_shown(table, gm):
    who = make(gm, carrying=["Buffout"])
    gm("use", character=who, item="Buffout", faces=[4, 3, 30])
    assert stats(table, who, "ST", "AG", "EN") == [7, 7, 8]
    hours(gm, 2)
    assert stats(table, who, "ST", "AG", "EN") == [2, 2, 3] and table.sheet(who)["health"] == 30
    hours(gm, 3)
    assert stats(table, who, "ST", "AG", "EN") == [5, 5, 5]
    assert table.conditions(who) == ["Addicted to Buffout"]


@pytest.mark.parametrize(
    ("traits", "high", "low", "chance"),
    [([], 4, 4, 50), (["Chem Reliant"], 4, 2, 100), (["Chem Resistant"], 2, 4, 25)],
)
def test_traits_change_how_long_a_chem_lasts_and_how_it_hooks(table, gm, traits, high, low, chance):
    hooked, who = (make(gm, carrying=["Psycho"], traits=traits) for _ in range(2))
    gm("use", character=hooked, item="Psycho", faces=[4, 4, chance])
    gm("use", character=who, item="Psycho", faces=[4, 4, min(100, chance + 1)])
    assert "Addicted to Psycho" in table.conditions(hooked)
    assert ("Addicted to Psycho" in table.conditions(who)) == (chance == 100)
    agility = [stats(table, who, "AG")[0]] + [
        hours(gm, 1) or stats(table, who, "AG")[0] for _ in range(high + low)
    ]
    assert agility == [8] * high + [2] * low + [5]


def test_jet_gives_at_most_thirteen_points_and_removing_its_condition_ends_it(table, gm):
    who = make(gm, stats={"AG": 10}, perks=["Action Boy/Girl"] * 2, carrying=["Jet"])
    gm("use", character=who, item="Jet", faces=[1, 5, 100])
    assert table.sheet(who)["action_points"] == 13
    gm("condition.remove", character=who, condition="Jet")
    hours(gm, 2)
    assert (table.conditions(who), table.sheet(who)["action_points"]) == ([], 12)


@pytest.mark.parametrize(
    ("poison", "faces", "harm"),
    [
        ("A", [25], 0),
        ("A", [26, 5], 0),
        ("A", [26, 6], 18),
        ("B", [26, 6], 36),
        ("D", [26, 6], 96),
        ("D", [26, 5], 48),
        ("E", [26, 6], 144),
    ],
)
def test_poison_is_resisted_then_endured_then_bites_by_the_hour(table, gm, dummy, poison, faces, harm):
    gm("poison", characters=[dummy], poison=poison, faces=faces)
    for minutes in (30, 29, 1, 23 * 60):
        gm("clock.advance", minutes=minutes)
    assert (wounds(gm, dummy), table.conditions(dummy)) == (harm, [])
    assert table.sheet(dummy)["poison_resistance"] == (27 if harm else 25)


def test_each_dose_lengthens_a_poison_and_an_antidote_takes_one_off(table, gm, dummy):
    for _ in range(3):
        gm("poison", characters=[dummy], poison="Poison A", faces=[99, 9])
    gm("use", character=make(gm, carrying=["Antidote"]), item="Antidote", patient=dummy)
    hours(gm, 40)
    assert (wounds(gm, dummy), table.sheet(dummy)["poison_resistance"]) == (36, 25)


def test_poisons_that_paralyze_and_kill(table, gm):
    limp, doomed, saved = (make(gm) for _ in range(3))
    gm("poison", characters=[limp], poison="C", faces=[99])
    assert gm.events("RollMade")[0]["outcome"] == "failure"  # only a skill can fail critically
    gm("poison", characters=[doomed, saved], poison="G", faces=[99, 99])
    gm("use", character=make(gm, carrying=["Antidote"]), item="Antidote", patient=saved)
    assert stats(table, limp, "ST", "PE", "AG", "EN") == [2] * 4 and gm.refused(
        "move", character=limp, hexes=1
    )
    gm("clock.advance", minutes=5)
    assert [table.conditions(who) for who in (limp, doomed, saved)] == [["Poison C"], ["Dead"], []]


def test_a_sting_that_draws_blood_carries_its_poison(table, gm, bob):
    gm("attack", character=npc(gm, "Lesser Radscorpion"), target=bob, faces=[30, 5, 26, 6, 100])
    assert [each[0] for each in rolled(gm)] == [
        "attack",
        "damage",
        "poison resistance",
        "check against poison",
        "knockdown",
    ]
    assert table.conditions(bob) == ["Poison D"]


def test_rads_are_partly_blocked_sicken_a_day_later_and_fade_by_ten_a_day(table, gm, bob):
    gm("irradiate", characters=[bob], rads=125)
    assert (table.sheet(bob)["rads"], table.conditions(bob)) == (112, [])
    hours(gm, 24)
    assert (table.sheet(bob)["rads"], table.conditions(bob)) == (
        102,
        ["Slight radiation sickness", "Radiation sickness"],
    )
    hours(gm, 24)
    assert table.conditions(bob) == ["Slight radiation sickness"]
    hours(gm, 24 * 30)
    assert (table.sheet(bob)["rads"], table.conditions(bob)) == (0, [])


def test_800_rads_kill_in_three_days_unless_treated_and_1000_in_minutes(table, gm):
    untreated, treated, cooked = (make(gm, carrying=["Radaway"]) for _ in range(3))
    child = make(gm, perks=["Rad Child"])
    gm("irradiate", characters=[untreated, treated], rads=900)
    gm("irradiate", characters=[cooked, child], rads=1200)
    gm("use", character=treated, item="Radaway", faces=[100])
    hours(gm, 1)
    everyone = (untreated, treated, cooked, child)
    assert ["Dead" in table.conditions(who) for who in everyone] == [False, False, True, False]
    hours(gm, 71)
    assert ["Dead" in table.conditions(who) for who in everyone] == [True, False, True, False]
    assert table.sheet(treated)["rads"] == 810 - 2 * 25 - 2 * 10


def test_a_ghouls_growth_mends_a_limb_by_itself(table, gm):
    grows, plain = make(gm, perks=["Cancerous Growth"]), make(gm)
    gm("condition.apply", characters=[grows, plain], condition="Crippled left arm")
    hours(gm, 48)
    assert (table.conditions(grows), table.conditions(plain)) == ([], ["Crippled left arm"])
