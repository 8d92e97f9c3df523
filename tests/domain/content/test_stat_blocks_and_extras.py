"""Opponents that are only a few figures, and character files that hold more than the rules know."""

import pytest

from support.tables import MemoryTable

WOLVES = "name,health,armor,attack,chance,damage\nWolf,18,2,Bite,55,1d8+1\nPup,4,,,35,1"
INES = {
    "name": "Ines",
    "attributes": {"MS": 3, "BD": 4, "QU": 5, "IQ": 4, "IN": 4, "RS": 3, "PR": 3, "CH": 4},
}
MAX = {
    "name": "Max",
    "attributes": {"ST": 5, "PE": 7, "EN": 6, "CH": 5, "IN": 6, "AG": 6, "LK": 5},
    "tags": ["Small Guns", "Sneak", "Barter"],
}


def two_wolves(system):
    table = MemoryTable(system)
    table.gm("pack.load", section="opponents", text=WOLVES)
    wolves = table.gm("npc.add", opponent="Wolf", count=2)["characters"]
    table.gm("encounter.start", characters=wolves, first=wolves[0])
    return table, *wolves


def test_a_higher_power_stat_block_hits_by_its_chance_less_defense_for_its_damage_less_armor():
    table, one, other = two_wolves("higher-power")
    hit = table.gm("attack", character=one, target=other, faces=[51, 6])
    assert (hit["target"], hit["success"], hit["damage"]) == (55 - 4, True, 6 + 1 - 2)
    assert (table.sheet(other)["health"], table.sheet(other)["max_health"]) == (13, 18)


def test_a_fallout_stat_block_hits_by_its_chance_less_armor_class():
    table, one, other = two_wolves("fallout")
    table.gm("attack", character=one, target=other, distance=1, faces=[53, 6])
    assert table.gm.events("TargetReckoned")[-1]["total"] == 55 - 2
    assert (table.sheet(other)["health"], table.sheet(other)["max_health"]) == (18 - 7, 18)


@pytest.mark.parametrize("system", ["higher-power", "fallout"])
def test_stat_blocks_play_their_own_turns_with_their_own_attack_until_one_is_down(system):
    table = MemoryTable(system)
    table.gm("pack.load", section="opponents", text=WOLVES)
    wolf, pup = (table.gm("npc.add", opponent=each)["characters"][0] for each in ("Wolf", "Pup"))
    table.gm("character.side", characters=[pup], side="party")
    table.gm("encounter.start", characters=[wolf, pup], first=pup)
    for _ in range(30):
        if table.sheet(pup)["health"] > 0:
            table.gm("turn.play")
    told = table.gm.everything()
    assert table.sheet(pup)["health"] <= 0 and "with Bite" in told and "with Fists" not in told
    refusal = table.gm.refused("pack.load", pack={"opponents": [{"name": "Half", "health": 3, "chance": 5}]})
    assert "both a chance and damage" in refusal.message


@pytest.mark.parametrize(("system", "sheet"), [("higher-power", INES), ("fallout", MAX)])
def test_a_file_may_hold_an_age_and_a_cheese_and_says_that_they_have_no_rule(system, sheet):
    ann = MemoryTable(system).invite("Ann")
    more = {
        "Age": 34,
        "eye colour": "grey",
        "notes": "Tall",
        "items": [{"name": "Cheese", "weight": 2}, "Kite"],
    }
    made = ann("character.create", sheet=sheet | more)
    assert all(each in made["warning"] for each in ("Age", "Eye colour", "weight", "Cheese and Kite"))
    file = ann.ask("character.file", character=made["character"])["sheet"]
    assert file["notes"] == "Tall\nAge: 34\nEye colour: grey\nCheese, weight: 2"
    assert [each["name"] for each in file["items"]] == ["Cheese", "Kite"]
    assert "warning" not in ann("character.create", sheet=file | {"name": "Twin"})


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ({"skils": {"Run": 2}}, "skills"),
        ({"rcae": "Human"}, "race"),
        ({"item": ["Revolver"]}, "items"),
        ({"items": ["Revolvr"]}, "Revolver"),
        ({"items": [{"name": "Revolver", "equiped": True}]}, "equipped"),
    ],
)
def test_a_misspelt_field_or_item_is_still_refused(slip, meant):
    assert f"Did you mean {meant}?" in MemoryTable().gm.refused("character.create", sheet=INES | slip).message
