"""The catalogue: a system's built-in content, overlaid with the table's homebrew."""

from collections.abc import Mapping
from typing import Generic, TypeVar, cast

from attrs import frozen

from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game
from rollbook_events.content import Entry
from rollbook_events.names import near, normalize_name
from rollbook_events.refusal import Code, Refusal

T = TypeVar("T", bound=Entry)

HOMEBREW: Facet[Mapping[str, Entry]] = Facet("content", Mapping[str, Entry], {})


@frozen
class Shelf(Generic[T]):
    """One type of content. `name` is its section in a pack. Only the GM may list a `secret` shelf."""

    name: str
    noun: str
    holds: type[T]
    secret: bool = False

    def find(self, game: Game, name: str) -> T | None:
        key = normalize_name(name)
        entry = game.get(HOMEBREW, self.name, key).get(key) or game.system.built_in[self.name].get(key)
        return cast(T | None, entry)

    def named(self, game: Game, name: str, code: Code = "not_found") -> T:
        if entry := self.find(game, name):
            return entry
        hint = near(name, (each.name for each in self.all(game).values()))
        raise Refusal(code, f"There is no {self.noun} called {name}.{hint}")

    def all(self, game: Game) -> Mapping[str, T]:
        """Every entry, by normalized name. This reads the whole shelf, so rules should use `find`."""
        return cast(Mapping[str, T], {**game.system.built_in[self.name], **game.get(HOMEBREW, self.name)})
