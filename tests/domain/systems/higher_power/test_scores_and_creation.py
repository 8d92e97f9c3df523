"""Attributes, skills and creation. Tests named `example` are the author's worked examples."""

import pytest

from support.party import make, npcs, sheet

GROUPS = {
    "General": "Run MS/QU, Ride PR, Swimming MS, Survival IQ/IN, Gambling IQ/IN, Animals PR/CH, Jump MS, "
    "Climb MS, Perception IQ/IN",
    "Academic": "Research IQ, Knowledge IQ, Language IQ, Craft IQ, Art IQ, Medical IQ",
    "Social": "Entertain PR/CH, Debate IQ/RS, Intimidate PR/RS, Persuade PR/CH, Command RS/PR, "
    "Etiquette IQ/CH",
    "Larceny": "Stealth QU, Pick Pocket QU, Pick Lock IQ",
    "Vehicle": "Pilot Airplane QU/IN, Pilot Zeppelin QU/IN, Drive Car/Truck QU/IN, Drive Motorcycle QU/IN, "
    "Pilot Boat QU/IN, Pilot Ship IQ/IN, Sailing IQ/IN",
    "Combat": "Pistols QU/IN, Rifles QU/IN, Heavy Firearms MS/IN, Vehicle Weapons QU/IN, Axes QU/IN, "
    "Bludgeons QU/IN, Polearms and Staves QU/IN, Unarmed Fighting QU/IN, Whips QU/IN, Explosives QU/IN",
}
ELF = {"name": "Elf", "effects": [{"target": "Intellect", "value": 1}, {"target": "MS", "value": -4}]}


def test_there_are_41_skills_in_six_groups(table, vera):
    made = table.sheet(vera)
    listed = {
        group["name"]: ", ".join(f"{name} {made['skill_attributes'][name]}" for name in group["skills"])
        for group in made["skill_groups"]
    }
    assert listed == GROUPS
    assert len(made["skills"]) == 41


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"MS": 4}, "Attribute points: 31 are spent of 30, 1 point too many"),
        ({"MS": 7, "QU": 1}, "Muscle 7 is over the starting cap of 6"),
        ({"CH": 0}, "Charm 0 is under the minimum of 1"),
        ({"skills": {"Run": 9}}, "Run 9 is over the starting cap of 8"),
        ({"skills": {"Run": -1}}, "Run -1 is under the minimum of 0"),
        ({"IQ": 1, "skills": {"Run": 8, "Art": 3}}, "Skill points: 11 are spent of 10, 1 point too many"),
    ],
)
def test_creation_keeps_to_its_points_and_caps(ann, changes, fault):
    refusal = ann.refused("character.create", sheet=sheet(**changes))
    assert (refusal.code, refusal.message) == ("rule", fault)


def test_an_appraisal_gives_every_fault_the_points_left_and_the_sheet(table, ann):
    seq = table.seq
    appraisal = ann.ask("character.appraise", sheet=sheet(MS=7, CH=0, skills={"Run": 9}))
    assert len(appraisal["faults"]) == 3
    assert [(each["left"], each["of"]) for each in appraisal["points"]] == [(0, 30), (31, 40)]
    assert appraisal["limits"]["MS"] == [1, 6]
    assert appraisal["sheet"]["max_health"] == 15
    assert table.seq == seq


def test_the_gm_may_allow_an_exception_and_it_is_labelled(table, gm, ann):
    made = gm("character.create", sheet=sheet(MS=9), owner=ann.seat, anyway=True)["character"]
    assert ann.view["characters"][made]["sheet"]["attributes"]["MS"] == 9
    assert "The GM overrides a rule" in ann.lines()
    assert ann.refused("character.create", sheet=sheet(MS=9), anyway=True).code == "forbidden"


def test_unspent_points_keep_for_later_within_the_caps(table, ann):
    made = make(ann, CH=2)
    assert (table.sheet(made)["spare_attribute_points"], table.sheet(made)["spare_skill_points"]) == (2, 26)
    ann("points.spend", character=made, attribute="QU")
    assert "past 6" in ann.refused("points.spend", character=made, attribute="QU").message
    assert "past 8" in ann.refused("points.spend", character=made, skill="Run").message
    ann("points.spend", character=made, skill="Art")
    ann("points.spend", character=made, attribute="IQ")
    assert table.sheet(made)["spare_skill_points"] == 25  # raising Intellect grants none
    assert "no attribute points left" in ann.refused("points.spend", character=made, attribute="MS").message


def test_advantages_pass_the_cap_and_only_the_gm_grants_them(table, gm, ann):
    strong = sheet(MS=6, CH=1, more={"advantages": ["Strongman"]})
    assert ann.refused("character.create", sheet=strong).code == "forbidden"
    made = gm("character.create", sheet=strong)["character"]
    assert table.sheet(made)["attributes"]["MS"] == 8
    gm("advantage.remove", character=made, advantage="strongman")
    assert table.sheet(made)["attributes"]["MS"] == 6


def test_a_race_adjusts_scores_but_never_under_one(table, gm, ann):
    gm("pack.load", pack={"races": [ELF, {"name": "Human"}]})
    made = make(ann, more={"race": "elf"})
    assert (table.sheet(made)["attributes"]["MS"], table.sheet(made)["race"]) == (1, "Elf")
    gm("advantage.grant", character=made, advantage="Human")
    assert (table.sheet(made)["attributes"]["MS"], table.sheet(made)["race"]) == (3, "Human")


def test_skill_points_go_by_the_intellect_that_a_character_starts_with(table, gm, ann):
    gm("pack.load", pack={"races": [ELF]})
    assert table.sheet(make(ann, skills={}, more={"race": "Elf"}))["spare_skill_points"] == 50


def test_example_muscle_5_is_25_percent(table, anton):
    assert table.sheet(anton)["attribute_percents"]["MS"] == 25


def test_example_muscle_5_to_6_costs_15(table, gm, ben, anton):
    gm("xp.award", characters=[anton], amount=31)
    assert table.sheet(anton)["costs"]["attributes"]["MS"] == 15
    assert ben("xp.spend", character=anton, attribute="Muscle") == {"cost": 15}
    assert ben("xp.spend", character=anton, attribute="ms") == {"cost": 16}  # no cap after creation
    assert (table.sheet(anton)["attributes"]["MS"], table.sheet(anton)["xp"]) == (7, 0)


def test_example_health_15_becomes_17_and_wounds_stay(table, gm, ben, anton):
    gm("damage", character=anton, amount=5)
    assert (table.sheet(anton)["health"], table.sheet(anton)["max_health"]) == (10, 15)
    gm("xp.award", characters=[anton], amount=15)
    ben("xp.spend", character=anton, attribute="BD")
    assert (table.sheet(anton)["health"], table.sheet(anton)["max_health"]) == (12, 17)


@pytest.mark.parametrize(
    ("quickness", "instinct", "initiative", "defense", "speed"),
    [(4, 5, 5, 5, 20), (5, 5, 5, 5, 25), (6, 1, 6, 4, 30), (1, 1, 1, 1, 5)],
)
def test_initiative_defense_and_speed(table, gm, quickness, instinct, initiative, defense, speed):
    made = table.sheet(make(gm, QU=quickness, IN=instinct))
    assert (made["initiative"], made["defense"], made["speed"]) == (initiative, defense, speed)


def test_armor_is_the_sum_of_what_is_worn_not_carried(table, ann):
    made = make(ann, items=["Steel Helmet", "Silk Ballistic Vest"])
    ann("item.add", character=made, item="Trench Breastplate")
    assert table.sheet(made)["armor"] == 3
    ann("item.equip", character=made, item="Steel Helmet", equipped=False)
    assert table.sheet(made)["armor"] == 2


def test_a_character_starts_with_one_heroism_no_shock_and_ten_morale(table, gm, ann, vera):
    assert [table.sheet(vera)[key] for key in ("heroism", "shock", "morale", "xp")] == [1, 0, 10, 0]
    assert ann.refused("heroism.award", characters=[vera]).code == "forbidden"
    gm("heroism.award", characters=[vera], amount=2)
    assert table.sheet(vera)["heroism"] == 3


@pytest.mark.parametrize(
    ("name", "advice"),
    [("Health", "Build or Muscle"), ("speed", "Quickness"), ("Heroism Points", "GM"), ("D%", "Instinct")],
)
def test_secondary_attributes_cannot_be_bought(gm, ann, vera, name, advice):
    gm("xp.award", characters=[vera], amount=100)
    refusal = ann.refused("xp.spend", character=vera, attribute=name)
    assert refusal.code == "rule"
    assert advice in refusal.message


def test_a_secondary_attribute_bought_anyway_rises_by_one_for_nothing(table, gm, vera):
    assert gm("xp.spend", character=vera, attribute="Health", anyway=True) == {"cost": 0}
    assert table.sheet(vera)["max_health"] == 12


def test_example_quickness_5_and_run_8_is_33(table, vera):
    assert table.sheet(vera)["skills"]["Run"] == {"rating": 8, "percent": 33}


def test_example_run_uses_the_higher_of_its_attributes(table, gm):
    assert table.sheet(make(gm, MS=3, QU=6))["skills"]["Run"]["percent"] == 38
    assert table.sheet(make(gm, MS=6, QU=3))["skills"]["Run"]["percent"] == 38


def test_example_run_8_to_9_costs_8(table, gm, ann, vera):
    gm("xp.award", characters=[vera], amount=16)
    assert ann("xp.spend", character=vera, skill="Run") == {"cost": 8}
    assert ann.events("XPSpent")[0]["text"] == "Vera spends 8 XP to raise Run to 9"
    refusal = ann.refused("xp.spend", character=vera, skill="Run")
    assert (refusal.code, refusal.message) == ("rule", "Raising Run to 10 costs 9 XP, and Vera has 8")
    assert gm("xp.spend", character=vera, skill="Run", anyway=True) == {"cost": 8}
    assert table.sheet(vera)["xp"] == 0


def test_a_skills_first_point_is_free_unless_the_table_sets_a_minimum(gm, ann, vera):
    assert ann("xp.spend", character=vera, skill="Art") == {"cost": 0}
    gm("option.set", option="minimum_skill_cost", value=2)
    assert "costs 2 XP" in ann.refused("xp.spend", character=vera, skill="Craft").message


def test_an_invented_skill_has_one_or_two_attributes(table, gm, ann, vera, anton):
    three = ann.refused("skill.invent", character=vera, name="Juggling", attributes=["QU", "IN", "CH"])
    assert (three.code, "one or two" in three.message) == ("rule", True)
    ann("skill.invent", character=vera, name="Juggling", attributes=["charm", "QU"])
    assert gm("check", character=vera, skill="juggling")["target"] == 25
    assert "Juggling" not in table.sheet(anton)["skills"]


@pytest.mark.parametrize("name", ["run", "Muscle", "Health", "Shock", "XP", "attacks"])
def test_an_invented_skill_cannot_take_a_name_that_means_something(ann, vera, name):
    assert ann.refused("skill.invent", character=vera, name=name, attributes=["QU"]).code == "invalid"


def test_the_starter_list_arms_every_combat_skill_and_its_opponents_can_fight(table, gm, vera):
    content = gm.ask("rules")["content"]
    combat = {each["name"] for each in content["skills"] if each["group"] == "Combat"}
    assert {each["skill"] for each in content["items"] if "skill" in each} == combat
    assert sum("armor" in each for each in content["items"]) >= 3
    assert len(content["opponents"]) >= 3
    for opponent in content["opponents"]:
        (made,) = npcs(gm, opponent=opponent["name"])
        assert gm("attack", character=made, target=vera, faces=[1])["success"]
