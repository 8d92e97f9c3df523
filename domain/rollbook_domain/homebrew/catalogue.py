"""The catalogue: a system's own content, with the table's homebrew over it."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Generic, TypeVar, cast

from attrs import frozen

from rollbook_domain.documents import read_document
from rollbook_domain.engine.commands import package_of
from rollbook_domain.engine.game import Facet, Game, evolves
from rollbook_domain.engine.system import RuleSystem
from rollbook_events.codec import from_file
from rollbook_events.content import Entry
from rollbook_events.homebrew import ContentDefined
from rollbook_events.names import fold, near
from rollbook_events.refusal import Code, Refusal

T = TypeVar("T", bound=Entry)

HOMEBREW: Facet[Mapping[str, Entry]] = Facet("content", Mapping[str, Entry], {})


@frozen
class Shelf(Generic[T]):
    """One kind of content. `name` heads its entries in a pack; a `secret` shelf is the GM's alone."""

    name: str
    noun: str
    holds: type[T]
    secret: bool = False

    def find(self, game: Game, name: str) -> T | None:
        key = fold(name)
        entry = game.get(HOMEBREW, self.name, key).get(key) or built_in(game.system)[self.name].get(key)
        return cast(T | None, entry)

    def named(self, game: Game, name: str, code: Code = "not_found") -> T:
        if entry := self.find(game, name):
            return entry
        hint = near(name, (each.name for each in self.all(game).values()))
        raise Refusal(code, f"There is no {self.noun} called {name}.{hint}")

    def all(self, game: Game) -> Mapping[str, T]:
        """By folded name. This depends on the whole shelf, so rules should `find` what they need."""
        return cast(Mapping[str, T], {**built_in(game.system)[self.name], **game.get(HOMEBREW, self.name)})


@cache
def built_in(system: RuleSystem) -> Mapping[str, Mapping[str, Entry]]:
    """The packs in a system's `content` folder. They are part of the program, and are read once."""
    shelves: dict[str, dict[str, Entry]] = {shelf.name: {} for shelf in system.shelves}
    for pack in sorted((files(package_of(system)) / "content").iterdir(), key=lambda each: each.name):
        document = read_document(pack.read_bytes(), pack.name)
        for shelf in system.shelves:
            for plain in cast(list[object], document.get(shelf.name, [])):
                entry = from_file(plain, shelf.holds, f"{pack.name}: {plain}")
                shelves[shelf.name][fold(entry.name)] = entry
    return shelves


@evolves(ContentDefined)
def _content_defined(game: Game, event: ContentDefined) -> None:
    key = fold(event.entry.name)
    game.update(HOMEBREW, event.shelf, lambda entries: {**entries, key: event.entry}, key)
