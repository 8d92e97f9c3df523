"""Higher Power's written rules in a game file, beside the Python version, on seeded characters and dice."""

from collections import Counter
from pathlib import Path
from random import Random

from rollbook_events.higher_power.content import ATTRIBUTE_NAMES
from support.tables import MemoryTable

FILE = Path(__file__).with_name("higher_power.toml").read_text()
CHARACTERS = 25


def shared_out(chance, points, names, lowest, highest):
    scores = dict.fromkeys(names, lowest)
    for _ in range(points - lowest * len(scores)):
        scores[chance.choice([name for name, score in scores.items() if score < highest])] += 1
    return scores


class Twins:
    """One character at a table of each kind."""

    def __init__(self, chance):
        self.coded, self.filed = MemoryTable("higher-power"), MemoryTable("custom")
        self.filed.gm("game.load", text=FILE)
        self.skills = [each["name"] for each in self.coded.gm.ask("rules")["content"]["skills"]]
        attributes = shared_out(chance, chance.randint(26, 30), ATTRIBUTE_NAMES, 1, 6)
        ratings = shared_out(
            chance, chance.randint(0, 10 * attributes["IQ"]), chance.sample(self.skills, 9), 0, 8
        )
        self.ids = [
            table.invite("Ann")("character.create", sheet={"name": "Vera", **sheet})["character"]
            for table, sheet in (
                (self.coded, {"attributes": attributes, "skills": ratings}),
                (self.filed, {"fields": attributes | ratings}),
            )
        ]

    def compare_sheets(self):
        coded, filed = self.coded.sheet(self.ids[0]), self.filed.sheet(self.ids[1])
        assert filed["values"] == {
            **{name: coded["attributes"][code] for code, name in ATTRIBUTE_NAMES.items()},
            **{key.title(): coded[key] for key in ("health", "initiative", "defense", "speed", "armor")},
            **{key.title(): coded[key] for key in ("heroism", "morale")},
            **{name: line["percent"] for name, line in coded["skills"].items()},
        }
        offers = self.filed.gm.view["characters"][self.ids[1]]["actions"]["advances"]
        prices = {ATTRIBUTE_NAMES[code]: xp for code, xp in coded["costs"]["attributes"].items()}
        assert {each["name"]: each["cost"] for each in offers if each["args"]["pay"] == "xp"} == {
            name: f"{xp} XP" for name, xp in (prices | coded["costs"]["skills"]).items()
        }
        assert (filed["xp"], filed["max_health"]) == (coded["xp"], coded["max_health"])
        return coded, filed

    def any_score(self, chance):
        kind = chance.choice(["skill", "attribute"])
        return kind, chance.choice(self.skills if kind == "skill" else list(ATTRIBUTE_NAMES))


def test_sheets_checks_criticals_and_prices_agree():
    outcomes = Counter()
    for seed in range(CHARACTERS):
        chance = Random(seed)
        twins = Twins(chance)
        (one, other), coded_gm, filed_gm = twins.ids, twins.coded.gm, twins.filed.gm
        coded, filed = twins.compare_sheets()
        spare = [coded["spare_attribute_points"], coded["spare_skill_points"]]
        assert [each["left"] for each in filed["points"]] == spare

        coded_gm("xp.award", characters=[one], amount=100)
        filed_gm("xp.award", characters=[other], amount=100)
        for _ in range(4):
            kind, name = twins.any_score(chance)
            coded_gm("xp.spend", character=one, **{kind: name})
            filed_gm("advance", character=other, field=name, pay="xp")
            twins.compare_sheets()

        for _ in range(16):
            (kind, name), modifier = twins.any_score(chance), chance.choice([0, 0, -20, 10, 60])
            face = chance.choice([chance.randint(1, 100), chance.choice([11, 22, 33, 55, 99, 100])])
            odds = filed_gm.ask("check.odds", character=other, field=name, modifier=modifier)["outcomes"]
            expected = coded_gm("check", character=one, modifier=modifier, faces=[face], **{kind: name})
            got = filed_gm("check", character=other, field=name, modifier=modifier, faces=[face])
            assert got["outcome"] == coded_gm.events("RollMade")[0]["outcome"]
            assert got["success"] == expected["success"]
            (reckoned,) = coded_gm.events("TargetReckoned")
            assert sum(each["per_mille"] for each in odds if each["success"]) == 10 * reckoned["chance"]
            assert odds[0]["per_mille"] == 10 * reckoned["critical_chance"]
            outcomes[got["outcome"]] += 1
    assert len(outcomes) == 4 and min(outcomes.values()) > 20
