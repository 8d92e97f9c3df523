"""Putting the program together: the shared features, and the rule systems that are installed."""

from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from typing import NamedTuple

from rollbook_domain.audit.feature import AUDIT
from rollbook_domain.characters.feature import CHARACTERS
from rollbook_domain.content.feature import CONTENT
from rollbook_domain.encounters.feature import ENCOUNTERS
from rollbook_domain.engine.registry import Registry
from rollbook_domain.history.feature import HISTORY
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.systems.fallout.system import Fallout
from rollbook_domain.systems.higher_power.system import HigherPower
from rollbook_domain.table.feature import TABLE
from rollbook_domain.views.feature import VIEWS
from rollbook_events.declarations import by_name
from rollbook_events.names import listed, system_id
from rollbook_events.refusal import Refusal

ENTRY_POINT_GROUP = "rollbook.systems"

SHARED = (TABLE, CONTENT, CHARACTERS, ENCOUNTERS, VIEWS, HISTORY, AUDIT)
BUILT_IN: Sequence[type[RuleSystem]] = (HigherPower, Fallout)


class Assembly(NamedTuple):
    registry: Registry
    systems: Mapping[str, RuleSystem]
    faults: Sequence[str] = ()  # why each installed system that was left out could not be used


def assemble(systems: Sequence[type[RuleSystem]] = BUILT_IN) -> Assembly:
    """Raises `NameUsedTwice`."""
    registry = Registry.of(SHARED, [system.adds for system in systems])
    return Assembly(registry, by_name("rule systems", ((each.id, each(registry)) for each in systems)))


def installed() -> Assembly:
    """With the systems that other packages offer. A broken one is left out, so that the rest play on."""
    systems, assembly, faults = list(BUILT_IN), None, []
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        try:
            system = point.load()
            if not (isinstance(system, type) and issubclass(system, RuleSystem)):
                raise TypeError("it is not a subclass of RuleSystem")
            if system.id != system_id(system.id):
                raise ValueError(f"its id must be spelt {system_id(system.id)}")
            assembly = assemble([*systems, system])
            systems.append(system)
        except Exception as fault:
            faults.append(f"The rule system {point.name} ({point.value}) cannot be used: {fault}")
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
