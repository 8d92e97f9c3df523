"""The registry refuses a name used twice, cannot be changed, and misses nothing that a module declares."""

import pkgutil
import sys
from importlib import import_module
from types import ModuleType

import attrs
import pytest

import rollbook_domain
import rollbook_events
from lantern.system import Lantern
from rollbook_domain import sdk
from rollbook_domain.assemble import BUILT_IN, SHARED, assemble, installed, unlisted_modules
from rollbook_domain.engine.registry import Registry
from rollbook_events.declarations import NameUsedTwice
from rollbook_server.schema import served_schema
from support.outside_packages import edit, install


def declaring(source):
    module = ModuleType("extra")
    vars(module).update({name: getattr(sdk, name) for name in sdk.__all__}, frozen=attrs.frozen)
    exec(source, vars(module))
    return module


def lantern_with(*sources):
    adds = sdk.Feature(*Lantern.adds.modules, *map(declaring, sources))
    return type("Variant", (Lantern,), {"adds": adds, "__module__": Lantern.__module__})


COMMAND = "@command({!r}, GM)\nclass New(Command): ..."
QUERY = "@query({!r}, GM)\nclass New(Query): ..."
EVENT = "@event({!r})\n@frozen\nclass New(Event): ..."
FACET = "NEW = Facet({!r}, int, 0)"
KIND = "@kind({!r})\n@frozen\nclass New(Entry): ..."
UPCAST = "new = upcast('NerveSpent', 0)(dict)"
CLASHES = {
    "its own command": ([COMMAND.format("steel")], "command classes called steel"),
    "a shared command": ([COMMAND.format("damage")], "command classes called damage"),
    "its own query": ([QUERY.format("odds")] * 2, "query classes called odds"),
    "a shared query": ([QUERY.format("rules")], "query classes called rules"),
    "a shared event": ([EVENT.format("Healed")], "events called Healed"),
    "another game's event": ([EVENT.format("ShockChanged")], "events called ShockChanged"),
    "a shared facet": ([FACET.format("wounds")], "facets called wounds"),
    "another game's facet": ([FACET.format("shock")], "facets called shock"),
    "an evolver": (["new = evolves(Healed)(print)"], "evolvers called .*Healed"),
    "a kind": ([KIND.format("fallout.item")], "kinds of content called fallout.item"),
    "an upcast": ([UPCAST] * 2, "upcasts called .*NerveSpent"),
}


@pytest.mark.parametrize("clash", CLASHES)
def test_a_game_may_not_use_a_name_twice(clash):
    sources, message = CLASHES[clash]
    with pytest.raises(NameUsedTwice, match=f"There are two {message}"):
        assemble([*BUILT_IN, lantern_with(*sources)])


def test_shared_code_may_not_use_a_name_twice():
    with pytest.raises(NameUsedTwice, match="two command classes called damage"):
        Registry.of([*SHARED, sdk.Feature(declaring(COMMAND.format("damage")))], [])


def test_two_games_may_not_have_one_id():
    with pytest.raises(NameUsedTwice, match="two rule systems called lantern"):
        assemble([Lantern, lantern_with()])


def test_a_games_commands_are_for_its_own_tables():
    registry, systems, _ = assemble([*BUILT_IN, Lantern])
    assert len({system.commands["attack"] for system in systems.values()}) == 4
    assert [each.id for each in systems.values() if "steel" in each.commands] == ["lantern"]
    assert "steel" not in registry.commands


def test_importing_a_game_registers_nothing():
    registry = assemble().registry
    assert "NerveSpent" not in registry.events.classes and "nerve" not in registry.facets


def test_the_registry_is_read_only():
    registry, systems, _ = assemble([Lantern])
    shared = [
        registry.events.classes,
        registry.facets,
        registry.evolvers,
        registry.commands,
        registry.queries,
    ]
    for names in (*shared, systems, systems["lantern"].commands, systems["lantern"].queries):
        with pytest.raises(TypeError, match="does not support item assignment"):
            names["new"] = None
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        registry.facets = {}


def modules_of(*packages):
    found = (each for top in packages for each in pkgutil.walk_packages(top.__path__, f"{top.__name__}."))
    return [import_module(each.name) for each in found]


def test_every_module_that_declares_something_is_in_its_own_feature():
    shared = [module for feature in SHARED for module in feature.modules]
    unclaimed = set(modules_of(rollbook_domain, rollbook_events))
    for system in {each.adds: each for each in BUILT_IN}.values():
        own = {each for each in unclaimed if system.__module__.split(".")[-2] in each.__name__.split(".")}
        assert unlisted_modules(own, [*shared, *system.adds.modules]) == []
        assert own >= set(system.adds.modules)
        unclaimed -= own
    assert unlisted_modules(unclaimed, shared) == []


@pytest.mark.parametrize(
    "source", [*(each.format("new") for each in (COMMAND, QUERY, EVENT, FACET, KIND)), UPCAST]
)
def test_a_module_that_no_feature_lists_is_noticed(source):
    assert unlisted_modules([declaring(source)], Lantern.adds.modules) == ["extra"]


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of Lantern, installed for this test alone."""
    folder = install(tmp_path, "outside")
    monkeypatch.syspath_prepend(tmp_path)
    yield folder
    for name in [name for name in sys.modules if name.partition(".")[0] == "outside"]:
        del sys.modules[name]


BROKEN = {
    "a syntax error": ("play.py", "def name_call", "def name call", "SyntaxError"),
    "an exit": ("system.py", "STARTING_POINTS = 22", "raise SystemExit('no licence')", "no licence"),
    "no rule system": ("system.py", "(RuleSystem)", "", "not a subclass of RuleSystem"),
    "a missing attribute": ("system.py", "title =", "name =", "does not set title"),
    "a missing method": ("system.py", "def ranks", "def order", "ranks"),
    "a misspelt id": ("system.py", 'id = "lantern"', 'id = "Old Lantern"', "must be spelt old-lantern"),
    "a taken id": ("system.py", 'id = "lantern"', 'id = "fallout"', "two rule systems called fallout"),
    "an unlisted module": ("system.py", "Feature(events, ", "Feature(", "must list outside.events"),
    "a bad pack": ("content/starter.toml", "edge = 2", "edeg = 2", "there is no field edeg"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_package_is_left_out_with_its_reason(package, case):
    file, old, new, reason = BROKEN[case]
    edit(package / file, old, new)
    registry, systems, (fault,) = installed()
    assert list(systems) == [each.id for each in BUILT_IN] and "nerve" not in registry.facets
    assert fault.startswith("The rule system outside (outside.system:Lantern) cannot be used: ")
    assert reason in fault


def test_a_game_whose_types_have_no_schema_spoils_nobody_elses(package, caplog):
    edit(package / "sheet.py", "nerve: int", "nerve: complex")
    assembly = installed()
    assert "lantern" in assembly.systems
    assert list(served_schema(assembly)["x-rollbook"]["systems"]) == [each.id for each in BUILT_IN]
    assert "lantern is left out of the schema" in caplog.text and "complex" in caplog.text
