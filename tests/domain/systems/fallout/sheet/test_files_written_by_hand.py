"""What people type in a character file or a pack is understood, or refused."""

import pytest

from support.wasteland import correct, make, npc, panel, sheet_of, wounds

RIFLE = {"skill": "Small Guns", "range": 20, "single": 5, "calibers": ["10mm"], "magazine": 1}
COUNTS = ("level", "xp", "max_health", "skill_points", "perk_picks")


def counts(table, who):
    return [table.sheet(who)[each] for each in COUNTS]


def test_a_level_alone_brings_all_that_its_xp_would_have(gm, table):
    who = gm("character.create", sheet=sheet_of(progress={"level": 5}))["character"]
    assert counts(table, who) == [5, 10_000, 30 + 4 * 5, 4 * 15, 1]


def test_the_skills_and_perks_that_a_file_lists_are_paid_for(gm, table):
    progress = {
        "level": 5,
        "skills": {"Barter": 10, "Sneak": 7},
        "perks": ["Awareness"],
        "counters": {"xp": 12_000},
    }
    who = gm("character.create", sheet=sheet_of(progress=progress))["character"]
    assert counts(table, who) == [5, 12_000, 50, 60 - 5 - 7, 0]


def test_a_level_that_the_gm_corrected_comes_back_from_its_file_as_it_was(gm, table):
    who = make(gm)
    correct(gm, who, "level", 5)
    copy = gm("character.create", sheet=gm.ask("character.file", character=who)["sheet"], anyway=True)
    assert counts(table, copy["character"]) == counts(table, who) == [5, 0, 30, 0, 0]


def test_names_are_matched_as_people_type_them(gm, table):
    attributes = {"STR": 8, "PER": 5, "END": 6, "CHA": 4, "INT": 4, "AGI": 3, "LCK": 5}
    special = {"small-guns": {"area": "submachine guns", "points": 5}}
    sheet = sheet_of(
        race="Super-Mutant", traits=["One-Hander"], attributes=attributes, specializations=special
    )
    who = gm("character.create", sheet=sheet)["character"]
    made = table.sheet(who)
    assert (made["race"], made["traits"], made["attributes"]["ST"]) == ("Super Mutant", ["One Hander"], 8)
    assert made["skills"]["Small Guns"]["area"] == "Sub-machine Guns"
    gm("condition.add", character=who, name="Tired", effects=[{"target": "STR", "value": -2}])
    assert gm("check", character=who, attribute="str", faces=[1])["target"] == 6


def test_damage_may_be_written_as_a_bonus(gm):
    gm("pack.load", pack={"items": [{"name": "Pipe-Rifle", "weapon": RIFLE | {"damage": "+4"}}]})
    who, dummy = make(gm, holding={"Pipe Rifle": 1, "10mm JHP": 1}), npc(gm)
    gm("attack", character=who, target=dummy, weapon="pipe rifle", faces=[10, 3])
    assert wounds(gm, dummy) == 3 + 4
    assert "damage ammunition + 4," in panel(gm, who)["inventory"][0]["figures"]


@pytest.mark.parametrize("damage", ["1d6>3", "1d6 <= 3", "-4", "+", "1d6 fire"])
def test_damage_that_is_not_an_amount_is_refused(gm, damage):
    pack = {"items": [{"name": "Pipe Rifle", "weapon": RIFLE | {"damage": damage}}]}
    assert gm.refused("pack.load", pack=pack).code == "invalid"
