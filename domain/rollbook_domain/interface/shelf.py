"""The catalogue: a system's built-in content, overlaid with the table's homebrew."""

from collections.abc import Mapping
from typing import Generic, NoReturn, TypeVar, cast

from attrs import field, frozen

from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.table_layout import TableLayout
from rollbook_events.content import Entry
from rollbook_events.names import near, normalize_name, one_named
from rollbook_events.plain import JsonMap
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
    tables: tuple[TableLayout, ...] = field(default=(), eq=False)  # how it looks in a spreadsheet
    assumed: JsonMap = field(factory=dict, eq=False)  # required fields that homebrew may leave out

    def built_in(self, game: Game) -> Mapping[str, Entry]:
        """The entries that the game itself has, under any homebrew."""
        return game.system.built_in[self.name]

    def find(self, game: Game, name: str) -> T | None:
        """The entry with just this name, in any letter case. For what a person typed, use `match`."""
        key = normalize_name(name)
        entry = game.get(HOMEBREW, self.name, key).get(key) or self.built_in(game).get(key)
        return cast("T | None", entry)

    def match(self, game: Game, typed: str) -> T | None:
        """The entry that was meant, whatever its accents, spaces and hyphens. Go on with its own `name`."""
        if entry := self.find(game, typed):
            return entry
        name = one_named(typed, self.names(game))
        return self.find(game, name) if name else None

    def names(self, game: Game) -> list[str]:
        """For finding which entry to read. It adds nothing to the read set."""
        every = {**self.built_in(game), **game.glance(HOMEBREW).get(self.name, {})}
        return [each.name for each in every.values()]

    def named(self, game: Game, name: str, code: Code = "not_found") -> T:
        """Like `match`, but refuses if there is none."""
        return self.match(game, name) or self._refuse(game, name, code)

    def spelt(self, game: Game, name: str) -> T:
        """Like `find`, but refuses if there is none. For a name that is stored as given, as in a pack."""
        return self.find(game, name) or self._refuse(game, name, "not_found")

    def _refuse(self, game: Game, name: str, code: Code) -> NoReturn:
        hint = near(name, (each.name for each in self.all(game).values()))
        raise Refusal(code, f"There is no {self.noun} called {name}.{hint}")

    def all(self, game: Game) -> Mapping[str, T]:
        """Every entry, by normalized name. This reads the whole shelf, so rules should use `find`."""
        return cast("Mapping[str, T]", {**self.built_in(game), **game.get(HOMEBREW, self.name)})
