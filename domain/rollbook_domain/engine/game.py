"""The state of the game, which notes all that is read from it and changed in it.

A game is a map of facets (wounds, inventory, the turn), each a map from a key to an immutable value.
There is no other way to reach a value, so no command can forget to declare what it depends on.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from operator import is_
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from rollbook_events.event import Event

if TYPE_CHECKING:
    from rollbook_domain.engine.system import RuleSystem

T = TypeVar("T")
P = ParamSpec("P")
E = TypeVar("E", bound=Event)

ONLY = "table"  # the key in a facet that holds one value
_MEMO_SIZE = 20_000

# Facet, key, part. No key means the whole facet, and no part the whole value.
Place = tuple[str, str, str]
Trail = dict[Place, object]
Fact = tuple[str, str]  # a place, whichever its part

FACETS: dict[str, "Facet[Any]"] = {}


class Facet(Generic[T]):
    """One kind of fact. `holds` is the type of its values, which snapshots encode."""

    __slots__ = ("default", "holds", "name")

    def __init__(self, name: str, holds: object, default: T) -> None:
        if name in FACETS:
            raise TypeError(f"there is already a facet called {name}")
        self.name, self.holds, self.default = name, holds, default
        FACETS[name] = self


_NOTHING: dict[str, Any] = {}
_UNSET = object()


class Game:
    """Only a `draft` is ever changed, and only by `apply`."""

    __slots__ = ("_memo", "changed", "facets", "seq", "system", "trail")

    def __init__(self, system: "RuleSystem", facets: dict[str, dict[str, Any]] | None = None) -> None:
        self.system = system
        self.facets = facets or {}
        self.seq = 0  # of the commit being applied
        self.trail: Trail = {}
        self.changed: dict[Place, None] = {}
        self._memo: dict[object, _Remembered] = {}

    def draft(self, seq: int = 0) -> "Game":
        copy = Game(self.system, self.facets.copy())
        copy.seq, copy._memo = seq, self._memo
        return copy

    def settled(self) -> "Game":
        """This draft, done with: what it noted would only take up memory."""
        self.trail, self.changed = {}, {}
        return self

    def forget(self) -> None:
        """Drop every `derived` result, here and in all drafts. They are worked out again as needed."""
        self._memo.clear()

    def get(self, facet: Facet[T], key: str = ONLY, part: str = "") -> T:
        """Naming a `part` promises that only that part of the value is used."""
        value = self.facets.get(facet.name, _NOTHING).get(key, _UNSET)
        self.trail[facet.name, key, part] = value
        return facet.default if value is _UNSET else value

    def all(self, facet: Facet[T]) -> Mapping[str, T]:
        values = self.trail[facet.name, "", ""] = self.facets.get(facet.name, _NOTHING)
        return values

    def glance(self, facet: Facet[T]) -> Mapping[str, T]:
        """Look without depending: for limits, and for finding which key or part to `get`."""
        return self.facets.get(facet.name, _NOTHING)

    def put(self, facet: Facet[T], key: str, value: T, part: str = "") -> None:
        values = self.facets[facet.name] = {**self.facets.get(facet.name, _NOTHING), key: value}
        if value == facet.default:
            del values[key]
            if not values:
                del self.facets[facet.name]
        self.changed[facet.name, key, part] = None

    def update(self, facet: Facet[T], key: str, change: Callable[[T], T], part: str = "") -> None:
        self.put(facet, key, change(self.glance(facet).get(key, facet.default)), part)

    def add(self, facet: Facet[int], key: str, amount: int) -> None:
        self.put(facet, key, self.glance(facet).get(key, facet.default) + amount)

    def apply(self, event: Event) -> None:
        if evolve := _EVOLVE.get(type(event)):
            evolve(self, event)

    def differences(self, other: "Game") -> set[Fact]:
        """Games share the values that they have in common, so none needs comparing."""
        found: set[Fact] = set()
        for name in self.facets.keys() | other.facets.keys():
            ours, theirs = self.facets.get(name, _NOTHING), other.facets.get(name, _NOTHING)
            if ours is not theirs:
                found.add((name, ""))
                for key in ours.keys() | theirs.keys():
                    if ours.get(key) is not theirs.get(key):
                        found.add((name, key))
        return found

    def watching(self, work: Callable[[], T]) -> tuple[Trail, T]:
        """Run `work`, and say what it read."""
        outer, self.trail = self.trail, {}
        try:
            return self.trail, work()
        finally:
            outer.update(self.trail)
            self.trail = outer


class _Remembered:
    """A result, and the values that it was worked out from."""

    __slots__ = ("_last_seen", "_names", "result", "trail")

    def __init__(self, trail: Trail, result: Any) -> None:
        self.trail, self.result = trail, result
        self._names = tuple({name for name, _, _ in trail})
        self._last_seen: tuple[object, ...] = (_UNSET,)

    def holds_in(self, facets: dict[str, dict[str, Any]]) -> bool:
        # Most commits leave whole facets alone, and that is far quicker to see.
        if all(map(is_, map(facets.get, self._names), self._last_seen)):
            return True
        for (name, key, _), value in self.trail.items():
            values = facets.get(name, _NOTHING)
            if (values.get(key, _UNSET) if key else values) is not value:
                return False
        self._last_seen = tuple(map(facets.get, self._names))
        return True


_EVOLVE: dict[type[Event], Callable[[Game, Any], None]] = {}


def evolves(cls: type[E]) -> Callable[[Callable[[Game, E], None]], Callable[[Game, E], None]]:
    """Register what an event does to the game. It never rolls, validates or reads the catalogue."""

    def register(evolve: Callable[[Game, E], None]) -> Callable[[Game, E], None]:
        if _EVOLVE.setdefault(cls, evolve) is not evolve:
            raise TypeError(f"{cls.TYPE} already has its evolve")
        return evolve

    return register


def changes_game(cls: type[Event]) -> bool:
    return cls in _EVOLVE


def derived(work: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
    """Keep a result until something that it read has changed. It still counts as reading those things."""

    @wraps(work)
    def remembered(game: Game, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (work, args, *kwargs.items()) if kwargs else (work, args)
        known = game._memo.get(key)
        if known is not None and known.holds_in(game.facets):
            game.trail.update(known.trail)
        else:
            if len(game._memo) > _MEMO_SIZE:
                game._memo.clear()
            known = game._memo[key] = _Remembered(*game.watching(lambda: work(game, *args, **kwargs)))
        return known.result  # type: ignore[no-any-return]

    return remembered
