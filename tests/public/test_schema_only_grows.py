"""The served schema against each release's, and the names of its definitions, which TypeScript exports."""

import asyncio
import copy
import json
import urllib.request
from pathlib import Path
from typing import TypedDict

import pytest

from rollbook_server.schema.definitions import Definitions, name_of
from support.schema_changes import breaking_changes

RELEASES = Path(__file__).parents[1] / "fixtures" / "public"
FIRST = json.loads((RELEASES / "0.1.0" / "schema.json").read_text())


@pytest.mark.parametrize(
    "recorded", sorted(RELEASES.glob("*/schema.json")), ids=lambda path: path.parent.name
)
async def test_the_served_schema_keeps_all_that_was_released(server, recorded):
    served = await asyncio.to_thread(lambda: json.load(urllib.request.urlopen(f"{server.http}/schema.json")))
    assert breaking_changes(json.loads(recorded.read_text()), served) == []


def edited(path, edit):
    """The first release's schema, with one part changed. In a list of calls, a step is a call's name."""
    node = schema = copy.deepcopy(FIRST)
    for step in path.split("/"):
        node = next(call for call in node if call["name"] == step) if isinstance(node, list) else node[step]
    edit(node)
    return schema


AMOUNT = "$defs/DamageArgs/properties/amount"


@pytest.mark.parametrize(
    ("path", "edit", "complaint"),
    [
        ("$defs", lambda it: it.pop("HostingSystems"), "HostingSystems: gone from $defs"),
        ("x-rollbook/queries", lambda it: it.pop(0), "addresses: gone from queries"),
        ("x-rollbook/commands/say", lambda it: it.update(system="fallout"), "say: gone from commands"),
        ("x-rollbook/commands/say/roles", lambda it: it.remove("player"), "say: lost the role player"),
        ("x-rollbook/systems", lambda it: it.pop("fallout"), "fallout: gone from systems"),
        ("x-rollbook/systems/fallout/content", lambda it: it.pop("perks"), "fallout: lost the shelf perks"),
        ("$defs/RollArgs/properties", lambda it: it.pop("audience"), "RollArgs.audience: gone"),
        ("$defs/RollArgs/required", lambda it: it.append("audience"), "RollArgs.audience: newly required"),
        ("$defs/RollArgs/properties/audience/enum", lambda it: it.remove("blind"), "no longer be 'blind'"),
        ("$defs/RollArgs/properties/audience", lambda it: it.update(default="gm"), "has another default"),
        (AMOUNT, lambda it: it.update(maximum=5), "DamageArgs.amount: has a tighter maximum"),
        (AMOUNT, lambda it: it.update(minimum=5), "DamageArgs.amount: has a tighter minimum"),
        (AMOUNT, lambda it: it.update(type="string"), "DamageArgs.amount: can no longer be integer"),
        ("$defs/SaidEvent/required", lambda it: it.remove("text"), "SaidEvent.text: no longer always there"),
        (
            "$defs/Invitation/required",
            lambda it: it.remove("seat"),
            "Invitation.seat: no longer always there",
        ),
        ("$defs/GameEvent/anyOf", lambda it: it.pop(), "GameEvent: can no longer be"),
        (
            "$defs/RoundStartedEvent/properties",
            lambda it: it.update(round={"anyOf": [it["round"], {"type": "null"}]}),
            "RoundStartedEvent.round: may now be null",
        ),
    ],
)
def test_a_breaking_change_is_noticed(path, edit, complaint):
    (found,) = breaking_changes(FIRST, edited(path, edit))
    assert complaint in found


@pytest.mark.parametrize(
    ("path", "edit"),
    [
        ("$defs/RollArgs/properties", lambda it: it.update(loudly={"type": "boolean"})),
        ("$defs/RollArgs/properties/audience/enum", lambda it: it.append("owner")),
        ("$defs/DamageArgs/required", lambda it: it.remove("amount")),
        (AMOUNT, lambda it: it.pop("maximum")),
        ("$defs/SaidEvent/required", lambda it: it.append("words")),
        ("$defs/GameEvent/anyOf", lambda it: it.append({"$ref": "#/$defs/SneezedEvent"})),
    ],
)
def test_growth_is_allowed(path, edit):
    assert breaking_changes(FIRST, edited(path, edit)) == []


def names_of(*classes, third_party=None):
    """The definition names of classes at these dotted paths, with these systems (id -> module) installed."""
    modules = {
        "fallout": "rollbook_domain.systems.fallout",
        "higher-power": "rollbook_domain.systems.higher_power",
    }
    modules |= third_party or {}
    definitions, references = Definitions(modules, {}, modules), []
    for path in classes:
        cls = TypedDict("cls", {path: int})
        cls.__module__, _, cls.__name__ = path.rpartition(".")
        references.append(definitions.of(cls))
    return [name_of(each) for each in definitions.finish({"anyOf": references})["anyOf"]]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("rollbook_domain.systems.fallout.combat.attacks.Attacked", "FalloutAttacked"),
        ("rollbook_domain.systems.higher_power.sheet.Sheet", "HigherPowerSheet"),
        ("rollbook_events.higher_power.content.Skill", "HigherPowerSkill"),
        ("rollbook_domain.anywhere.at_all.Total", "Total"),
        ("rollbook_server.anywhere.Systems", "HostingSystems"),
    ],
)
def test_a_name_depends_on_the_class_and_its_system_but_not_its_module(path, name):
    assert names_of(path) == [name]


@pytest.mark.parametrize(
    ("system", "built_in", "name", "theirs", "their_name"),
    [
        ("duel", "rollbook_domain.table.Total", "Total", "games.rules.Total", "DuelTotal"),
        ("dice", "rollbook_events.dice.Die", "Die", "games.rules.Die", "DiceDie"),
        ("seat", "rollbook_domain.views.SeatView", "SeatView", "games.rules.View", "GamesRulesSeatView"),
        ("duel", "rollbook_domain.table.Total", "Total", "games.Commands", "GamesDuelCommands"),
    ],
)
def test_a_third_party_system_never_takes_a_built_in_name(system, built_in, name, theirs, their_name):
    assert names_of(theirs, built_in, third_party={system: "games.rules"}) == [their_name, name]


def test_two_systems_of_one_package_each_name_their_own_classes():
    installed = {"duel": "games.duel.files", "heist": "games.heist.files"}
    names = names_of("games.duel.views.Sheet", "games.heist.views.Sheet", third_party=installed)
    assert names == ["DuelSheet", "HeistSheet"]
