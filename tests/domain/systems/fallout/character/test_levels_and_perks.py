"""XP, skill points and perks."""

import pytest

from support.wasteland import correct, make, npc, percent

PISTOLS = {"Small Guns": {"area": "Pistols", "points": 15}}


def with_points(gm, skill, at, *, tagged, points=20):
    who = make(gm, tags=[skill] if tagged else [], percents={skill: at})
    correct(gm, who, "skill_points", points)
    return who


@pytest.mark.parametrize(
    ("xp", "level"),
    [(999, 1), (1000, 2), (2999, 2), (3000, 3), (45_000, 10), (210_000, 21), (249_999, 21), (250_000, 22)],
)
def test_xp_gives_levels(table, gm, xp, level):
    who = make(gm)
    gm("xp.award", characters=[who], amount=xp)
    sheet = table.sheet(who)
    assert (sheet["level"], sheet["max_health"], sheet["skill_points"]) == (
        level,
        25 + 5 * level,
        15 * (level - 1),
    )


@pytest.mark.parametrize(
    ("fields", "health", "points", "perks"),
    [
        ({}, 5, 15, 4),
        ({"race": "Ghoul"}, 5, 15, 3),
        ({"race": "Ghoul", "traits": ["Fear the Reaper"]}, 5, 15, 4),
        ({"race": "Super Mutant"}, 7, 15, 3),
        ({"traits": ["Skilled"]}, 5, 20, 3),
        ({"traits": ["Gifted"]}, 5, 10, 4),
        ({"perks": ["Lifegiver", "Educated", "Educated"]}, 9, 19, 4),
    ],
)
def test_what_twelve_levels_bring(table, gm, fields, health, points, perks):
    who = make(gm, **fields)
    gm("xp.award", characters=[who], amount=66_000)
    sheet = table.sheet(who)
    assert (sheet["max_health"], sheet["skill_points"], sheet["perk_picks"]) == (
        30 + 11 * health,
        11 * points,
        perks,
    )


@pytest.mark.parametrize(
    ("at", "tagged", "points", "to"),
    [
        (50, False, 3, 53),
        (50, True, 3, 56),
        (99, True, 1, 100),
        (99, True, 3, 102),
        (99, False, 5, 102),
        (100, False, 2, 101),
        (180, False, 4, 182),
        (180, True, 4, 184),
    ],
)
def test_a_percent_over_100_costs_two_points_or_one_if_tagged(table, gm, at, tagged, points, to):
    who = with_points(gm, "Sneak", at, tagged=tagged)
    assert gm("skill.raise", character=who, skill="sneak", points=points) == {
        "percent": to,
        "points_left": 20 - points,
    }
    assert [each["points"] for each in gm.events("SkillPointsSpent")] == [points]
    assert (percent(gm, who, "Sneak"), table.sheet(who)["skill_points"]) == (to, 20 - points)


@pytest.mark.parametrize(
    ("at", "points", "why"),
    [
        (100, 3, "spend 2 or 4"),
        (99, 2, "spend 1 or 3"),
        (299, 4, "stops at 300%"),
        (10, 21, "has 20 skill points"),
    ],
)
def test_a_spend_that_would_strand_or_borrow_a_point_is_refused(table, gm, at, points, why):
    who = with_points(gm, "Sneak", at, tagged=False)
    refusal = gm.refused("skill.raise", character=who, skill="Sneak", points=points)
    assert refusal.code == "rule" and why in refusal.message
    gm("skill.raise", character=who, skill="Sneak", points=points, anyway=True)
    assert table.sheet(who)["skill_points"] >= 0


def test_bobs_pistols_are_70_and_25_and_rise_together_and_perks_test_the_25(table, gm):
    gm(
        "pack.load",
        pack={"perks": [{"name": "Deadeye", "gm_applies": "All.", "needs": {"skills": {"Small Guns": 50}}}]},
    )
    plain, bob = (make(gm, stats={"AG": 10}, traits=["Gifted"], specializations=s) for s in ({}, PISTOLS))
    for who in (plain, bob):
        correct(gm, who, "Small Guns", percent(gm, who, "Small Guns") + 5)
        gm("xp.award", characters=[who], amount=3000)
    assert percent(gm, plain, "Small Guns") == 40
    assert table.sheet(bob)["skills"]["Small Guns"] == {"percent": 25, "area": "Pistols", "area_percent": 70}
    assert (
        gm.refused("perk.take", character=bob, perk="Deadeye").message
        == "Deadeye needs Small Guns 50%, not 25%"
    )
    gm("skill.raise", character=bob, skill="Small Guns")
    assert table.sheet(bob)["skills"]["Small Guns"] == {"percent": 26, "area": "Pistols", "area_percent": 71}


def test_the_base_skill_sets_the_price_whatever_the_area_or_the_armor(gm):
    who = make(
        gm, holding=["Power Armor"], specializations=PISTOLS, percents={"Small Guns": 90, "Science": 95}
    )
    correct(gm, who, "skill_points", 3)
    assert gm("skill.raise", character=who, skill="Small Guns")["percent"] == 91
    assert gm("skill.raise", character=who, skill="Science", points=2)["percent"] == 106


def test_a_ghoul_passes_the_starting_cap_in_play_and_nothing_gives_eleven(table, gm):
    who = make(gm, race="Ghoul", stats={"CH": 8, "ST": 8, "LK": 10}, level=12)
    correct(gm, who, "perk_picks", 2)
    gm("perk.take", character=who, perk="Gain Charisma")
    assert "Luck under 10" in gm.refused("perk.take", character=who, perk="Gain Luck").message
    gm("perk.take", character=who, perk="Gain Luck", anyway=True)
    gm("item.add", character=who, item="Power Armor", equipped=True)
    assert [table.sheet(who)["attributes"][code] for code in ("CH", "LK", "ST")] == [9, 10, 10]
    assert gm.refused("correct", character=who, value="CH", to=11, reason="no").code == "invalid"


@pytest.mark.parametrize(
    ("perk", "why"),
    [
        ("Pack Rat", "Pack Rat is banned by the house rules"),
        ("Strong Back", "Strong Back is banned by the house rules"),
        ("Dodger", "Dodger needs level 9; Dodger needs Agility 6, not 5"),
        ("Rad Child", "Rad Child is not open to a Human; Rad Child needs Endurance 6, not 5"),
        ("Medic", "Medic needs level 12; Medic needs First Aid 40% or Doctor 40%"),
    ],
)
def test_a_perk_is_refused_with_every_reason_and_the_query_agrees(gm, perk, why):
    who = make(gm)
    gm("xp.award", characters=[who], amount=3000)
    refusal = gm.refused("perk.take", character=who, perk=perk)
    assert (refusal.code, refusal.message) == ("rule", why)
    choice = next(each for each in gm.ask("level.choices", character=who)["perks"] if each["name"] == perk)
    assert not choice["allowed"] and "; ".join(choice["reasons"]) == why


def test_animal_friend_comes_at_level_three_and_takes_the_pick(gm):
    who = make(gm, tags=["Outdoorsman"], level=2)
    assert "needs level 3" in gm.refused("perk.take", character=who, perk="Animal Friend").message
    gm("xp.award", characters=[who], amount=3000)
    gm("perk.take", character=who, perk="Animal Friend")
    assert "only 1 rank" in gm.refused("perk.take", character=who, perk="Animal Friend").message
    assert gm.refused("perk.take", character=who, perk="Awareness").message == "Bob has no perk to pick"


def test_the_level_up_query_prices_every_spend_that_the_points_allow(gm):
    who = with_points(gm, "Sneak", 99, tagged=False, points=4)
    sneak = next(each for each in gm.ask("level.choices", character=who)["skills"] if each["name"] == "Sneak")
    assert sneak["steps"] == [{"points": 1, "percent": 100}, {"points": 3, "percent": 101}]


def test_a_waiver_covers_the_next_perk_only(gm):
    bends, breaks = make(gm, perks=["Bend the Rules"]), make(gm, perks=["Break the Rules"])
    for who in (bends, breaks):
        correct(gm, who, "perk_picks", 2)
    assert "not open to a Human" in gm.refused("perk.take", character=bends, perk="Tough Hide").message
    gm("perk.take", character=bends, perk="Sniper")
    assert "level 24" in gm.refused("perk.take", character=bends, perk="Slayer").message
    assert "banned" in gm.refused("perk.take", character=breaks, perk="Pack Rat").message
    gm("perk.take", character=breaks, perk="Tough Hide")


def test_perks_that_change_growth(table, gm):
    who = make(gm, traits=["Bruiser"], perks=["Swift Learner"])
    gm("xp.award", characters=[who], amount=10)
    assert table.sheet(who)["xp"] == 11
    assert gm.refused("skill.tag", character=who, skill="Sneak").code == "rule"
    assert gm.refused("trait.swap", character=who, old="Bruiser", new="Kamikaze").code == "rule"
    for perk in ("Here and Now", "Tag!", "Mutate!"):
        gm("perk.take", character=who, perk=perk, anyway=True)
    gm("skill.tag", character=who, skill="Sneak")
    gm("trait.swap", character=who, old="Bruiser", new="Kamikaze")
    sheet = table.sheet(who)
    assert (sheet["level"], sheet["xp"], percent(gm, who, "Sneak")) == (2, 1000, 40)
    assert (sheet["attributes"]["ST"], sheet["armor_class"], sheet["sequence"]) == (3, 0, 15)
    assert gm.refused("skill.tag", character=who, skill="Doctor").code == "rule"
    assert gm.refused("trait.swap", character=who, old="Kamikaze", new="Finesse").code == "rule"


def test_perks_that_hang_on_wounds(table, gm):
    who = make(gm, perks=["Adrenaline Rush", "Die Hard"])
    seen = []
    for amount in (15, 1, 8, 1):
        gm("damage", character=who, amount=amount)
        sheet = table.sheet(who)
        seen.append((sheet["health"], sheet["attributes"]["ST"], sheet["protection"]["normal"]["dr"]))
    assert seen == [(15, 5, 0), (14, 6, 0), (6, 6, 0), (5, 6, 10)]


def test_only_awareness_shows_a_foes_health_and_weapon(gm, ann):
    raider, aware, plain = npc(gm, "Raider"), make(gm, owner=ann, perks=["Awareness"]), make(gm, owner=ann)
    assert ann.ask("size_up", character=aware, target=raider) == {
        "health": 33,
        "max_health": 33,
        "weapons": ["Colt 6520"],
    }
    with pytest.raises(Exception, match="cannot tell"):
        ann.ask("size_up", character=plain, target=raider)


def test_every_number_can_be_corrected_to_exactly_what_is_asked(gm):
    who = make(gm, holding=["Power Armor"], traits=["Gifted"])
    gm("encounter.start", characters=[who])
    for value in gm.ask("character.values", character=who)["values"]:
        correct(gm, who, value["key"], 2)
        now = next(v for v in gm.ask("character.values", character=who)["values"] if v["key"] == value["key"])
        assert now["total"] == sum(part["value"] for part in now["parts"]) == 2, value["key"]


def test_armor_takes_its_toll_from_the_trained_skill(gm):
    who = make(gm, holding=["Power Armor"])
    correct(gm, who, "skill_points", 70)
    gm("skill.raise", character=who, skill="Sneak", points=70)
    assert percent(gm, who, "Sneak") == 20 + 70 - 75
