"""Races, traits, tags and specializations, and the numbers that follow from them."""

import pytest

from support.tables import MemoryTable
from support.wasteland import BOB, PISTOL, correct, make, npc, panel, percent, sheet_of, upkeep


def appraise(seat, **fields):
    return seat.ask("character.appraise", sheet=sheet_of(**fields))


def test_a_sheet_has_the_manuals_figures(table, ann):
    sheet = table.sheet(ann("character.create", sheet=BOB)["character"])
    assert sheet["attributes"] == BOB["attributes"]
    figures = {"health": 34, "max_health": 34, "level": 1, "xp": 0, "action_points": 6, "armor_class": 7}
    figures |= {"melee_damage": 2, "sequence": 12, "critical_chance": 5, "healing_rate": 2, "skill_points": 0}
    figures |= {"poison_resistance": 30, "radiation_resistance": 12}
    assert {key: sheet[key] for key in figures} == figures
    assert sheet["skills"]["Small Guns"] == {"percent": 38, "area": "Pistols", "area_percent": 83}
    assert sheet["skills"]["Doctor"] == {"percent": 37}


def test_all_nineteen_skills_start_by_their_formulas(table, gm):
    stats = {"ST": 2, "PE": 3, "EN": 5, "CH": 7, "IN": 8, "AG": 9, "LK": 6}
    skills = table.sheet(make(gm, stats=stats, tags=[]))["skills"]
    assert {name: each["percent"] for name, each in skills.items()} == {
        "Small Guns": 41,
        "Big Guns": 18,
        "Energy Weapons": 18,
        "Unarmed": 52,
        "Melee Weapons": 42,
        "Throwing": 36,
        "First Aid": 22,
        "Doctor": 16,
        "Driving": 24,
        "Sneak": 32,
        "Lockpick": 22,
        "Steal": 27,
        "Traps": 22,
        "Science": 32,
        "Repair and Building": 24,
        "Speech": 35,
        "Barter": 28,
        "Gambling": 30,
        "Outdoorsman": 26,
    }


def test_division_rounds_down_and_nothing_falls_under_its_floor(table, gm):
    sheet = table.sheet(make(gm, stats={"AG": 3, "EN": 2, "ST": 3}, traits=["Gifted"]))
    assert (sheet["action_points"], sheet["healing_rate"], sheet["melee_damage"]) == (6, 1, 1)
    assert sheet["skills"]["Big Guns"]["percent"] == 1


@pytest.mark.parametrize(
    ("fields", "stat", "limits", "points"),
    [
        ({}, "ST", [1, 10], 40),
        ({"traits": ["Bruiser"]}, "ST", [3, 10], 42),
        ({"race": "Ghoul"}, "CH", [1, 8], 40),
        ({"race": "Ghoul"}, "PE", [3, 10], 40),
        ({"race": "Ghoul", "traits": ["Bruiser"]}, "ST", [1, 10], 42),
        ({"race": "Super Mutant", "traits": ["Gifted"]}, "ST", [5, 10], 47),
        ({"race": "Super Mutant"}, "AG", [1, 8], 40),
    ],
)
def test_modifiers_are_summed_and_then_move_the_bounds_and_the_points(ann, fields, stat, limits, points):
    appraisal = appraise(ann, **fields)
    assert appraisal["limits"][stat] == limits
    assert appraisal["points"] == [{"label": "Attribute points", "left": points - 35, "of": points}]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"race": "Ghoul", "stats": {"CH": 9}}, "Charisma 9 is over the starting cap of 8"),
        ({"traits": ["Bruiser"], "stats": {"ST": 2}}, "Strength 2 is under the minimum of 3"),
        ({"traits": ["Bruiser"], "stats": {"ST": 11}}, "Strength 11 is over the starting cap of 10"),
        ({"stats": {"ST": 10, "PE": 6}}, "41 are spent of 40"),
        ({"traits": ["Finesse", "Jinxed", "Kamikaze"]}, "2 traits, not 3"),
        ({"traits": ["Small Frame"]}, "Small Frame is banned by the house rules"),
        ({"traits": ["bloody mess"]}, "Bloody Mess is banned by the house rules"),
        ({"traits": ["Glowing One"]}, "not open to a Human"),
        ({"tags": ["Sneak", "Steal"]}, "tags 3 skills, not 2"),
        ({"specializations": {"Unarmed": {"area": "Kicking", "points": 16}}}, "over the cap of 15"),
        ({"specializations": {"Big Guns": {"area": "Flamethrowers", "points": 10}}}, "9 points at most"),
        ({"specializations": {"Sneak": {"area": "Shadows", "points": 1}}}, "Sneak has no areas"),
        ({"specializations": {"Driving": {"area": "Horses", "points": 1}}}, "Cars, Tanks, Boats or Planes"),
    ],
)
def test_what_creation_forbids_is_refused_by_rule_and_the_gm_may_allow_it(gm, ann, fields, why):
    refusal = ann.refused("character.create", sheet=sheet_of(**fields))
    assert refusal.code == "rule" and why in refusal.message
    who = gm("character.create", sheet=sheet_of(**fields), anyway=True)["character"]
    assert all(1 <= score <= 10 for score in panel(gm, who)["sheet"]["attributes"].values())


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"traits": ["Brusier"]}, "Did you mean Bruiser?"),
        ({"tags": ["Sneak", "sneak", "Steal"]}, "Sneak is given twice"),
        ({"gear": [{"name": "Knife"}]}, "Knife is not among the items"),
        ({"items": ["M60"], "gear": [{"name": "M60", "ammunition": "Arrow", "loaded": 1}]}, "not take Arrow"),
        ({"items": ["M60"], "gear": [{"name": "M60", "ammunition": "7.62mm", "loaded": 51}]}, "holds 50"),
    ],
)
def test_a_mistake_in_a_file_is_named(ann, fields, why):
    refusal = ann.refused("character.create", sheet=sheet_of(**fields))
    assert refusal.code == "invalid" and why in refusal.message


@pytest.mark.parametrize("traits", [[], ["Finesse"], ["Finesse", "Jinxed"]])
def test_up_to_two_traits_and_unspent_points_are_allowed_and_shown(table, ann, traits):
    sheet = table.sheet(ann("character.create", sheet=sheet_of(traits=traits))["character"])
    assert (sheet["traits"], sheet["unspent_attribute_points"]) == (traits, 5)


def test_the_areas_are_those_that_the_house_rules_list(ann):
    skills = {each["name"]: each for each in ann.ask("skill.areas")["skills"]}
    assert {name: ", ".join(each["areas"]) for name, each in skills.items() if each["areas"]} == {
        "Small Guns": "Bows and Slings, Pistols, Sub-machine Guns, Shotguns, Rifles",
        "Big Guns": "Flamethrowers, Heavy Machine Guns, Rocket Launchers, Large Support Weapons",
        "Energy Weapons": "Laser, Plasma",
        "Unarmed": "Punching, Kicking",
        "Melee Weapons": "Cutting, Bludgeoning",
        "Throwing": "Cutting, Bludgeoning",
        "Driving": "Cars, Tanks, Boats, Planes",
        "Lockpick": "Normal, Electric",
        "Traps": "Traps, Explosives",
        "Science": "Biology, Chemistry, Physics",
        "Repair and Building": "Repair, Building",
        "Gambling": "Poker, Blackjack, Craps",
    }
    assert sum(not each["areas"] for each in skills.values()) == 7
    assert [name for name, each in skills.items() if each["open"]] == ["Science", "Gambling"]


def test_an_open_list_takes_any_area_and_a_base_skill_may_fall_to_one(ann):
    special = {
        "science": {"area": "Robotics", "points": 5},
        "Big Guns": {"area": "flamethrowers", "points": 9},
    }
    appraisal = appraise(ann, specializations=special)
    assert appraisal["faults"] == []
    assert appraisal["sheet"]["skills"]["Science"] == {"percent": 15, "area": "Robotics", "area_percent": 30}
    assert appraisal["sheet"]["skills"]["Big Guns"] == {
        "percent": 1,
        "area": "Flamethrowers",
        "area_percent": 28,
    }


def test_races_have_their_resistances_and_their_own_armor(table, gm):
    ghoul, mutant, human = (make(gm, race=race) for race in ("Ghoul", "Super Mutant", "Human"))
    resistances = [
        (table.sheet(w)["radiation_resistance"], table.sheet(w)["poison_resistance"]) for w in (ghoul, mutant)
    ]
    assert resistances == [(90, 55), (60, 45)]
    assert table.sheet(mutant)["protection"]["laser"] == {"dt": 0, "dr": 25}
    assert table.sheet(human)["protection"]["electricity"] == {"dt": 0, "dr": 30}
    assert (
        "does not fit" in gm.refused("item.add", character=mutant, item="Metal Armor", equipped=True).message
    )
    assert (
        "does not fit" in gm.refused("item.add", character=human, item="Mutant Plate", equipped=True).message
    )


def test_fast_metabolism_loses_the_resistance_of_endurance_and_keeps_the_races(table, gm):
    sheet = table.sheet(make(gm, race="Ghoul", traits=["Fast Metabolism"]))
    assert (sheet["healing_rate"], sheet["poison_resistance"], sheet["radiation_resistance"]) == (3, 30, 80)


def test_a_traits_free_tag_counts_as_a_tag(gm):
    assert percent(gm, make(gm, race="Super Mutant", traits=["Ham Fisted"]), "Unarmed") == 70


@pytest.mark.parametrize(("minute", "score"), [(6 * 60, 6), (6 * 60 + 1, 4), (18 * 60, 4), (18 * 60 + 1, 6)])
def test_a_night_person_follows_the_clock(table, gm, minute, score):
    who = make(gm, traits=["Night Person"])
    gm("clock.set", minute=minute)
    assert table.sheet(who)["attributes"]["PE"] == table.sheet(who)["attributes"]["IN"] == score


def test_the_sheet_says_what_the_gm_applies(table, gm):
    features = table.sheet(make(gm, perks=["Empathy", "Dodger"]))["features"]
    assert [each["name"] for each in features if each["gm_applies"]] == ["Empathy"]


def test_a_played_character_comes_back_whole_from_their_file(table, gm):
    who = make(gm, holding=PISTOL, carrying=["Colt 6520", "Power Armor"], race="Ghoul", traits=["Bruiser"])
    gm("xp.award", characters=[who], amount=6500)
    gm("skill.raise", character=who, skill="Steal", points=9)
    for perk in ("Mutate!", "Tag!", "Dodger", "Dodger"):
        gm("perk.take", character=who, perk=perk, anyway=True)
    gm("trait.swap", character=who, old="Bruiser", new="Gifted")
    gm("skill.tag", character=who, skill="Sneak")
    gm("attack", character=who, target=npc(gm), faces=[99, 7])
    gm("item.correct", character=who, item="Power Armor", wear=6)
    gm("item.equip", character=who, item="Power Armor")
    gm("damage", character=who, amount=4)
    correct(gm, who, "LK", 9)
    correct(gm, who, "Doctor", 77)
    correct(gm, who, "rads", 12)
    for form in ("toml", "yaml", "json"):
        text, other = gm.ask("character.file", character=who, format=form)["text"], MemoryTable("fallout", 1)
        copy = other.gm("character.create", text=text, filename=f"bob.{form}")["character"]
        assert other.sheet(copy) == table.sheet(who)
        assert [*panel(other.gm, copy)["actions"]["upkeep"].values()] == [
            *panel(gm, who)["actions"]["upkeep"].values()
        ]
        assert other.gm.ask("character.file", character=copy, format=form)["text"] == text
    assert upkeep(gm, who, "Colt 6520")["jammed"]


def test_every_opponent_can_be_brought_in_and_written_out(table, gm):
    for opponent in gm.ask("rules")["content"]["opponents"]:
        who = npc(gm, opponent["name"])
        copy = gm("character.create", sheet=gm.ask("character.file", character=who)["sheet"], anyway=True)
        assert table.sheet(copy["character"]) == table.sheet(who) | {
            "xp_value": table.sheet(copy["character"])["xp_value"]
        }


def test_a_critter_has_the_manuals_figures(table, gm):
    sheet = table.sheet(npc(gm, "Deathclaw"))
    keys = ("health", "sequence", "action_points", "armor_class", "critical_chance", "xp_value")
    assert [sheet[key] for key in keys] == [70, 10, 10, 25, 9, 800]
    assert (sheet["protection"]["fire"], sheet["protection"]["laser"]) == (
        {"dt": 4, "dr": 40},
        {"dt": 0, "dr": 0},
    )


@pytest.mark.parametrize(
    "fields", [{"progress": {"level": 9}}, {"critter": "Deathclaw"}, {"critter": "Nothing"}]
)
def test_only_the_gm_brings_in_progress_or_a_critter(ann, fields):
    assert ann.refused("character.create", sheet=sheet_of(**fields)).code == "forbidden"
