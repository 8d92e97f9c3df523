"""Putting the program together: the shared features, and the rule systems that are installed."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import entry_points
from types import ModuleType
from typing import NamedTuple

from rollbook_domain.audit.feature import AUDIT
from rollbook_domain.characters.feature import CHARACTERS
from rollbook_domain.content.feature import CONTENT
from rollbook_domain.encounters.feature import ENCOUNTERS
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.registry import Evolver, Registry, System
from rollbook_domain.history.feature import HISTORY
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.journal.feature import JOURNAL
from rollbook_domain.maps.feature import MAPS
from rollbook_domain.pictures.feature import PICTURES
from rollbook_domain.systems.custom.system import D20, Custom, DicePool, Percentile, TwoD6
from rollbook_domain.systems.fallout.system import Fallout
from rollbook_domain.systems.higher_power.system import HigherPower
from rollbook_domain.table.feature import TABLE
from rollbook_domain.tactics.feature import TACTICS
from rollbook_domain.views.feature import VIEWS
from rollbook_events.declarations import by_name, classes_in, instances_in
from rollbook_events.event import Upcast
from rollbook_events.names import listed, system_id
from rollbook_events.refusal import Refusal

ENTRY_POINT_GROUP = "rollbook.systems"

SHARED = (TABLE, CONTENT, CHARACTERS, ENCOUNTERS, MAPS, TACTICS, PICTURES, VIEWS, JOURNAL, HISTORY, AUDIT)
BUILT_IN: Sequence[type[RuleSystem]] = (HigherPower, Fallout, D20, Percentile, TwoD6, DicePool, Custom)


class Assembly(NamedTuple):
    registry: Registry
    systems: Mapping[str, RuleSystem]
    faults: Sequence[str] = ()  # why each installed system that was left out could not be used


def assemble(systems: Sequence[type[RuleSystem]] = BUILT_IN) -> Assembly:
    """Raises `NameUsedTwice`."""
    registry = Registry.of(SHARED, list(dict.fromkeys(system.adds for system in systems)))
    return Assembly(registry, by_name("rule systems", ((each.id, each(registry)) for each in systems)))


def _declared(modules: Sequence[ModuleType]) -> set[int]:
    classes = [cls for label in ("NAME", "TYPE", "KIND") for cls in classes_in(modules, label)]
    values = [each for cls in (Facet, Evolver, Upcast) for each in instances_in(modules, cls)]
    return {id(each) for each in (*classes, *values)}


def unlisted_modules(modules: Iterable[ModuleType], registered: Sequence[ModuleType]) -> list[str]:
    """The names of the modules that declare something which the `registered` ones do not."""
    known = _declared(registered)
    return sorted(module.__name__ for module in modules if _declared([module]) - known)


def _checked(system: object) -> type[RuleSystem]:
    """What an entry point names, if it is a rule system with every attribute set."""
    if not (isinstance(system, type) and issubclass(system, RuleSystem)):
        raise TypeError("it is not a subclass of RuleSystem")
    needed = {*System.__annotations__, *RuleSystem.__annotations__} - {"built_in"}
    if missing := sorted(name for name in needed if not hasattr(system, name)):
        raise TypeError(f"it does not set {listed(missing)}")
    if system.id != system_id(system.id):
        raise ValueError(f"its id must be spelt {system_id(system.id)}")
    # An event that the registry lacks could be stored but never read, and its table would not open again.
    package = system.__module__.rpartition(".")[0]
    loaded = [module for name, module in sys.modules.copy().items() if f"{name}.".startswith(f"{package}.")]
    features = (*SHARED, system.adds)
    if unlisted := unlisted_modules(loaded, [module for each in features for module in each.modules]):
        raise TypeError(f"its Feature must list {listed(unlisted)}")
    return system


def installed() -> Assembly:
    """With the systems that other packages offer. A broken one is left out, so that the rest play on."""
    systems, assembly, faults = list(BUILT_IN), None, []
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        try:
            system = _checked(point.load())
            assembly = assemble([*systems, system])
            systems.append(system)
        except (Exception, SystemExit) as fault:
            why = f"{type(fault).__name__}: {fault}"
            faults.append(f"The rule system {point.name} ({point.value}) cannot be used: {why}")
    return (assembly or assemble())._replace(faults=tuple(faults))


INSTALLED = installed()
REGISTRY, SYSTEMS = INSTALLED.registry, INSTALLED.systems


def system_named(name: str) -> RuleSystem:
    system = SYSTEMS.get(system_id(name))
    if system is None:
        raise Refusal(
            "invalid", f"There is no rule system called {name[:40]}: choose {listed(SYSTEMS, 'or')}"
        )
    return system
