"""The state of the game, which records each command's read set and write set.

A game is a map of facets (wounds, inventory, the turn), each a map from a key to an immutable value.
`get` and `all` add to the read set, and `put` to the write set. `glance` and the `part` of a read are
promises by the caller. The random-play test checks them, by deciding again whatever an undo spares.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from rollbook_domain.engine.facets import ONLY, Facet, Fact, Place
from rollbook_domain.engine.registry import Evolver, System
from rollbook_events.event import Event

T = TypeVar("T")
E = TypeVar("E", bound=Event)


ReadSet = dict[Place, object]


NO_VALUES: dict[str, Any] = {}
UNSET = object()


class Game:
    """Only a `draft` is ever changed, and only by `apply`."""

    __slots__ = ("_origin", "_written", "facets", "memos", "read_set", "seq", "system", "write_set")

    def __init__(self, system: System, facets: dict[str, dict[str, Any]] | None = None) -> None:
        self.system = system
        self.facets = facets or {}
        self.seq = 0  # the first number of the entry being applied
        self.read_set: ReadSet = {}
        self.write_set: dict[Place, None] = {}
        self.memos: dict[object, Any] = {}  # of `derived` functions
        self._origin: object = None  # the facets that it was drafted from
        self._written: tuple[Place, ...] = ()

    def draft(self, seq: int = 0) -> "Game":
        copy = Game(self.system, self.facets.copy())
        copy.seq, copy.memos, copy._origin = seq, self.memos, self.facets
        return copy

    def untracked(self) -> "Game":
        """Clear the read and write sets, which a finished draft has no use for."""
        self._written += tuple(self.write_set)
        self.read_set, self.write_set = {}, {}
        return self

    def clear_derived(self) -> None:
        """Drop every `derived` result, here and in all drafts. They are worked out again as needed."""
        self.memos.clear()

    def get(self, facet: Facet[T], key: str = ONLY, part: str = "") -> T:
        """Naming a `part` promises that only that part of the value is used."""
        value = self.facets.get(facet.name, NO_VALUES).get(key, UNSET)
        self.read_set[facet.name, key, part] = value
        return facet.default if value is UNSET else value

    def all(self, facet: Facet[T]) -> Mapping[str, T]:
        values = self.read_set[facet.name, "", ""] = self.facets.get(facet.name, NO_VALUES)
        return values

    def glance(self, facet: Facet[T]) -> Mapping[str, T]:
        """Read without depending: in `evolve`, for limits, and for finding which key or part to `get`."""
        return self.facets.get(facet.name, NO_VALUES)

    def put(self, facet: Facet[T], key: str, value: T, part: str = "") -> None:
        self.write_set[facet.name, key, part] = None
        values = self.facets.get(facet.name, NO_VALUES)
        if values.get(key, UNSET) is value:
            return
        values = self.facets[facet.name] = values.copy()
        values[key] = value
        if value == facet.default:
            del values[key]
            if not values:
                del self.facets[facet.name]

    def discard(self, facet: Facet[Any], key: str) -> None:
        """Drop a fact that no later command can read. It is not in the write set, so no undo follows it."""
        self.put(facet, key, facet.default)
        del self.write_set[facet.name, key, ""]
        self._written += ((facet.name, key, ""),)

    def update(self, facet: Facet[T], key: str, change: Callable[[T], T], part: str = "") -> None:
        self.put(facet, key, change(self.facets.get(facet.name, NO_VALUES).get(key, facet.default)), part)

    def add(self, facet: Facet[int], key: str, amount: int) -> None:
        self.put(facet, key, self.glance(facet).get(key, facet.default) + amount)

    def apply(self, event: Event) -> None:
        if evolve := self.system.registry.evolvers.get(type(event)):
            evolve(self, event)

    def differences(self, other: "Game") -> set[Fact]:
        """The facts that differ. Drafts share unchanged values, so comparing identities is enough."""
        found: set[Fact] = set()
        for name in self.facets.keys() | other.facets.keys():
            ours, theirs = self.facets.get(name, NO_VALUES), other.facets.get(name, NO_VALUES)
            if ours is not theirs:
                found.add((name, ""))
                for key in ours.keys() | theirs.keys():
                    if ours.get(key) is not theirs.get(key):
                        found.add((name, key))
        return found

    def touched_since(self, earlier: "Game") -> set[Fact]:
        """At least the `differences` of two finished games. For the other's draft, its write set tells."""
        if self._origin is not earlier.facets:
            return self.differences(earlier)
        ours, theirs = self.facets, earlier.facets
        return {
            fact
            for name, key, _ in self._written
            if ours.get(name) is not theirs.get(name)
            for fact in ((name, key), (name, ""))
        }

    def tracking_reads(self, work: Callable[[], T]) -> tuple[ReadSet, T]:
        """Run `work`, and return its own read set too."""
        outer, self.read_set = self.read_set, {}
        try:
            return self.read_set, work()
        finally:
            outer.update(self.read_set)
            self.read_set = outer


def evolves(cls: type[E]) -> Callable[[Callable[[Game, E], None]], Evolver]:
    """Declare what an event does to the game. It never rolls, validates or reads the catalogue."""
    return lambda evolve: Evolver(cls, evolve)
