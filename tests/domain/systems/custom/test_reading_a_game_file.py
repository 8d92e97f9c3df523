"""A bad file is refused with its line and its cause, in either format, and changes nothing."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml

from rollbook_domain.systems.custom.state import packaged
from support.tables import MemoryTable

MICE = packaged("tutorial").source

# What is replaced, by what, and what the refusal then says. It must name the line of the replacement.
FAULTS = [
    ('"6 + Scurry"', '"6 + Scury"', "no field called Scury. Did you mean Scurry?"),
    ('"6 + Scurry"', '"6 + Dodge"', "round in a circle: Dodge needs Dodge"),
    ('"6 + Scurry"', '"6 + total"', "total has a value only in a check's outcomes"),
    ('"6 + Scurry"', '"6 + target.Scurry"', "target has a value only"),
    ('"6 + Scurry"', '"6 + Scurry * 1.5"', "numbers are whole"),
    ('"6 + Scurry"', '"6 / 0"', "divides by zero"),
    ('"6 + Scurry"', '"6 + Bonus(Scurry)"', "no table called Bonus"),
    ('"4 + Nibble"', '"1d4 + Nibble"', "rolls dice, and only a plain number"),
    ('"2d6 + score"', '"2d6!>=1 + score"', "would explode for ever"),
    ('"2d6 + score"', '"(score)d6rr<7"', "would reroll for ever"),
    ('"2d6 + score"', '"(1d4)d6 + score"', "rolls dice, and only a plain number"),
    ('"2d6 + score"', '"500d6 + score"', "at most 200 dice"),
    ('"2d6 + score"', '"2d6 + (score"', "closing bracket"),
    ('"3 * rank"', '"3 * rnak"', "Did you mean rank?"),
    ("price = 4", "prise = 4", "no field prise. Did you mean price?"),
    ("max = 3", "maximum = 3", "no field maximum"),
    ("start = 1", 'start = "one"', "must be a whole number"),
    ('budget = "Knack points"', 'budget = "Knak points"', "Did you mean Knack points?"),
    ('tests = ["Knacks"]', 'tests = ["Nacks"]', "Did you mean Knacks?"),
    ('check = "Dare"', 'check = "Dair"', "no check called Dair"),
    ("on.Marvel", "on.Marvell", "Did you mean Marvel?"),
    ('{ gain = "Crumbs" }', '{ gain = "Crums" }', "Did you mean Crumbs?"),
    ('{ gain = "Crumbs" }', '{ gain = "Crumbs", lose = "Health" }', "a step does one thing"),
    ('{ end = "Sneezing" }', '{ end = "target.Sneezing" }', "no target here"),
    ('"item.damage"', '"item.damge"', "Did you mean damage?"),
    ('"item.reach"', '"item.damage"', "rolls dice, and only a plain number"),
    ('item = "weapon"', 'item = "wepon"', "Did you mean weapon?"),
    ('Mishap = "otherwise"', 'Mishap = "total < 3"', '"otherwise"'),
    ('"Health <= 0"', '"has(Sneezy)"', "Did you mean Sneezing?"),
    ("checks = -2", "cheks = -2", "Did you mean checks?"),
    ("Nibble = 1 }", "Nible = 1 }", "Did you mean Nibble?"),
    ('"Squeak"]', '"Squeak", "scurry"]', "name of something else"),
    ('"Squeak"]', '"Squeak", "Total"]', "already means something"),
    ("Scurry = 3, Nibble = 2", "Scurry = 3, Nibble = 3", "7 are spent, of 6"),
]


@pytest.mark.parametrize(("old", "new", "cause"), FAULTS)
def test_a_fault_is_refused_with_its_line(old, new, cause):
    table, text = MemoryTable("custom"), MICE.replace(old, new, 1)
    refusal = table.gm.refused("game.load", text=text)
    line = MICE[: MICE.index(old)].count("\n") + 1
    assert refusal.message.startswith(f"Line {line}: ") and cause in refusal.message
    assert table.gm.ask("game.check", text=text) == {"fault": refusal.message, "line": line}
    assert table.seq == 1


@pytest.mark.parametrize(
    "dump", [lambda d: yaml.dump(d, sort_keys=False), lambda d: json.dumps(d, indent="\t")]
)
def test_yaml_and_json_read_as_toml_does_and_name_their_own_lines(dump):
    gm, text = MemoryTable("custom").gm, dump(tomllib.loads(MICE))
    assert (
        gm.ask("game.check", text=text)["sample"]["sheet"]
        == gm.ask("game.check", text=MICE)["sample"]["sheet"]
    )
    for old, new in (("6 + Scurry", "6 + Scury"), ("item.damage", "item.damge")):
        line = text[: text.index(old)].count("\n") + 1
        assert gm.ask("game.check", text=text.replace(old, new, 1))["line"] == line


def test_numbers_in_quotes_read_as_numbers():
    gm, quoted = MemoryTable("custom").gm, re.sub(r"= (-?\d+)(?=[, \n])", r'= "\1"', MICE)
    samples = [gm.ask("game.check", text=each)["sample"] for each in (MICE, quoted)]
    assert [samples[0][key] for key in ("sheet", "actions")] == [
        samples[1][key] for key in ("sheet", "actions")
    ]
    gm("game.load", text=quoted)
    assert gm.table.sheet(gm("npc.add", opponent="Cat")["characters"][0])["health"] == 12


def formulas(lines):
    return 'name = "Test"\n[sheet.All.formulas]\n' + "\n".join(lines)


def test_a_longer_circle_is_spelt_out():
    fault = MemoryTable("custom").gm.ask("game.check", text=formulas(['A = "B"', 'B = "C"', 'C = "A + 1"']))
    assert fault["fault"].endswith("A needs B needs C needs A")


def test_the_cost_of_a_file_is_bounded():
    gm = MemoryTable("custom").gm
    chain = [f'F{n} = "F{n + 1} + F{n + 1}"' for n in range(250)]
    assert "too long a chain" in gm.ask("game.check", text=formulas([*chain, "F250 = 1"]))["fault"]
    assert "may be 300" in gm.ask("game.check", text=formulas(f"F{n} = 1" for n in range(301)))["fault"]
    long = [f'F{n} = "{"+".join("1" * 200)}"' for n in range(60)]
    assert "10,000 parts in all" in gm.ask("game.check", text=formulas(long))["fault"]
    squares = [f'F{n} = "F{n + 1} * F{n + 1}"' for n in range(15)]
    assert (
        gm.ask("game.check", text=formulas([*squares, "F15 = 9"]))["sample"]["sheet"]["values"]["F0"] == 10**6
    )
    doubling = gm.ask("game.check", text=formulas([*chain[:15], 'F15 = "1d6"']))["sample"]["sheet"]["values"]
    assert (doubling["F14"], doubling["F0"]) == ("1d6+1d6", "past the limits of a roll")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("d20.toml", {"Level": 1, "Defense": 16, "Hit Points": 17, "Stealth": -1}),
        ("percentile.toml", {"Health": 10, "Sanity": 50, "Searching": 75, "Blow": "0"}),
    ],
)
def test_a_file_that_a_log_may_hold_keeps_its_meaning(name, expected):
    """These copies are never rewritten, though the starters may be."""
    text = (Path(__file__).parents[3] / "fixtures" / "game-files" / name).read_text()
    values = MemoryTable("custom").gm.ask("game.check", text=text)["sample"]["sheet"]["values"]
    assert values.items() >= expected.items()
