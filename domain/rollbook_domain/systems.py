"""The one list of rule systems. Importing it also registers every command and query."""

from importlib import import_module
from pkgutil import walk_packages

import rollbook_domain
from rollbook_domain.engine.commands import command, query
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.fallout.system import Fallout
from rollbook_domain.higher_power.system import HigherPower
from rollbook_events.names import fold, listed
from rollbook_events.refusal import Refusal

_ALL: tuple[RuleSystem, ...] = (HigherPower(), Fallout())
SYSTEMS = {system.id: system for system in _ALL}

for _system in _ALL:
    command.reserve(_system)
    query.reserve(_system)
for _module in walk_packages(rollbook_domain.__path__, "rollbook_domain."):
    import_module(_module.name)


def system_named(name: str) -> RuleSystem:
    system = SYSTEMS.get(fold(name).replace(" ", "-").replace("_", "-"))
    if system is None:
        raise Refusal(
            "invalid", f"There is no rule system called {name[:40]}: choose {listed(SYSTEMS, 'or')}"
        )
    return system
