"""The registry: every event, facet, command and query of the program, built once and then read-only.

A package says what it adds with a `Feature`. `rollbook_domain.assemble` builds the registry from those.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, NamedTuple, cast

from attrs import frozen

from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.messages import Message
from rollbook_events.content import Entry
from rollbook_events.declarations import by_name, classes_in, instances_in
from rollbook_events.event import Event
from rollbook_events.event_types import EventTypes

# Called with the scene, the command and its arguments. A result takes the place of the command's own.
Gate = Callable[[Any, Any, Any], Any]
# Called with the scene, a typed roll that names a character's numbers, and perhaps whose they are.
NameReader = Callable[[Any, str, str | None], Any]


class Evolver(NamedTuple):
    event: type[Event]
    evolve: Callable[[Any, Any], None]


class FollowUp(NamedTuple):
    """Called with the scene after each live command, and never for an entry that is decided again."""

    run: Callable[[Any], None]


class Feature:
    """What one package adds: all that these modules declare, and the gates that every command passes."""

    def __init__(
        self, *modules: ModuleType, gates: Sequence[Gate] = (), name_reader: NameReader | None = None
    ) -> None:
        self.modules, self.gates, self.name_reader = modules, tuple(gates), name_reader


def _messages(modules: Iterable[ModuleType], noun: str) -> Mapping[str, type[Message]]:
    classes = cast("list[type[Message]]", classes_in(modules, "NAME"))
    return by_name(f"{noun} classes", ((cls.NAME, cls) for cls in classes if noun == cls.NOUN))


@frozen(eq=False)
class Registry:
    """Events and facets have one namespace for all systems. `commands` and `queries` are the shared ones."""

    events: EventTypes
    facets: Mapping[str, Facet[Any]]
    evolvers: Mapping[type[Event], Callable[[Any, Any], None]]
    commands: Mapping[str, type[Message]]
    queries: Mapping[str, type[Message]]
    shared: Feature

    @classmethod
    def of(cls, shared: Sequence[Feature], systems: Sequence[Feature]) -> "Registry":
        """Raises `NameUsedTwice`."""
        common = [module for feature in shared for module in feature.modules]
        every = [*common, *(module for feature in systems for module in feature.modules)]
        return cls(
            events=EventTypes(*every),
            facets=by_name("facets", ((each.name, each) for each in instances_in(every, Facet))),
            evolvers=by_name("evolvers", instances_in(every, Evolver)),
            commands=_messages(common, "command"),
            queries=_messages(common, "query"),
            shared=Feature(
                *common,
                gates=[gate for feature in shared for gate in feature.gates],
                name_reader=next((each.name_reader for each in shared if each.name_reader), None),
            ),
        )


class System:
    """As much of a rule system as the engine needs. `RuleSystem` has the rest."""

    id: ClassVar[str]
    title: ClassVar[str]
    adds: ClassVar[Feature]  # its commands and queries are for its own tables alone
    built_in: Mapping[str, Mapping[str, Entry]]  # its content, by shelf and normalized name

    def __init__(self, registry: Registry) -> None:
        self.modules = modules = (*registry.shared.modules, *self.adds.modules)
        self.registry = registry
        self.commands = _messages(modules, "command")
        self.queries = _messages(modules, "query")
        self.gates = (*registry.shared.gates, *self.adds.gates)
        self.follow_ups = tuple(instances_in(modules, FollowUp))
