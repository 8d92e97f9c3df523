"""What is stored: the file, and each character's own values. Each field is a part of its own."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

from attrs import frozen

from rollbook_domain.sdk import (
    ONLY,
    XP,
    Entry,
    Facet,
    Game,
    Shelf,
    evolves,
    normalize_name,
    same_name,
    without,
)
from rollbook_domain.systems.custom.definition.model import Definition
from rollbook_domain.systems.custom.definition.reader import read_game
from rollbook_events.custom.content import Feat, Gear, ListedCondition, Opponent
from rollbook_events.custom.play import (
    FeatGained,
    FeatLost,
    FieldMarked,
    FieldRaised,
    FieldSet,
    GameAnnounced,
    GameLoaded,
    Payment,
    PoolChanged,
    SheetMade,
)

T = TypeVar("T", bound=Entry)

BLANK = 'name = "A new game"\n'


@frozen
class GameFile:
    source: str
    filename: str


@frozen
class Level:
    """A pool as it was last left."""

    now: int
    most: int


@frozen
class Held:
    name: str
    paid: Payment


FILE: Facet[GameFile | None] = Facet("game_file", GameFile, None)
CHOSEN: Facet[Mapping[str, int | bool | str]] = Facet("game_chosen", Mapping[str, int | bool | str], {})
BOUGHT: Facet[Mapping[str, int]] = Facet(
    "game_bought", Mapping[str, int], {}
)  # ranks for points, since creation
GAINED: Facet[Mapping[str, int]] = Facet("game_gained", Mapping[str, int], {})  # ranks for XP or by a roll
FIXED: Facet[Mapping[str, int]] = Facet("game_fixed", Mapping[str, int], {})
POOLS: Facet[Mapping[str, Level]] = Facet("game_pools", Mapping[str, Level], {})
MARKED: Facet[Mapping[str, bool]] = Facet("game_marked", Mapping[str, bool], {})
HELD: Facet[Mapping[str, Held]] = Facet("game_feats", Mapping[str, Held], {})


@cache
def packaged(name: str) -> GameFile:
    return GameFile((files(__package__) / "starters" / f"{name}.toml").read_text("utf-8"), f"{name}.toml")


def file_in_force(game: Game) -> GameFile:
    """A table of a starter loads its file as it opens. Until then, and if that is undone, it has today's."""
    starter: str | None = getattr(game.system, "starter", None)
    return game.get(FILE) or (packaged(starter) if starter else GameFile(BLANK, "game.toml"))


def definition(game: Game) -> Definition:
    file = file_in_force(game)
    return read_game(file.source, file.filename)


class _FileShelf(Shelf[T]):
    def built_in(self, game: Game) -> Mapping[str, Entry]:
        return definition(game).content[self.name]

    def alike(self, game: Game, name: str) -> T | None:
        """For a name in a rule. Unlike `match`, it never refuses, and depends on all that it looks at."""
        if found := self.find(game, name):
            return found
        return next((each for each in self.all(game).values() if same_name(each.name, name)), None)


ITEMS = _FileShelf("items", "item", Gear)
FEATS = _FileShelf("feats", "feat", Feat)
LISTED_CONDITIONS = _FileShelf("conditions", "condition", ListedCondition)
OPPONENTS = _FileShelf("opponents", "opponent", Opponent, secret=True)
SHELVES: tuple[Shelf[Any], ...] = (ITEMS, FEATS, LISTED_CONDITIONS, OPPONENTS)


def _put(game: Game, facet: Facet[Any], character: str, name: str, value: object) -> None:
    key = normalize_name(name)
    game.update(
        facet, character, lambda had: without(had, key) if value is None else {**had, key: value}, key
    )


@evolves(GameAnnounced)
def _announced(game: Game, event: GameAnnounced) -> None:
    """The whole file follows at once, for those who may see it."""
    if event.rules:
        game.put(FILE, ONLY, GameFile(event.rules, "game.json"))


@evolves(GameLoaded)
def _loaded(game: Game, event: GameLoaded) -> None:
    game.put(FILE, ONLY, GameFile(event.source, event.filename))


@evolves(SheetMade)
def _made(game: Game, event: SheetMade) -> None:
    parts: dict[Facet[Any], Mapping[str, object]] = {
        CHOSEN: event.chosen,
        GAINED: event.gained,
        FIXED: event.fixed,
    }
    for facet, values in parts.items():
        game.put(facet, event.character, {normalize_name(name): each for name, each in values.items()})


@evolves(FieldSet)
def _set(game: Game, event: FieldSet) -> None:
    _put(game, CHOSEN, event.character, event.field, event.to)


@evolves(FieldRaised)
def _raised(game: Game, event: FieldRaised) -> None:
    facet = BOUGHT if event.paid == "points" else GAINED
    had = game.glance(facet).get(event.character, {}).get(normalize_name(event.field), 0)
    _put(game, facet, event.character, event.field, had + event.by)
    _pay(game, event)


@evolves(FieldMarked)
def _marked(game: Game, event: FieldMarked) -> None:
    _put(game, MARKED, event.character, event.field, event.marked or None)


@evolves(FeatGained)
def _feat_gained(game: Game, event: FeatGained) -> None:
    _put(game, HELD, event.character, event.feat, Held(event.feat, event.paid))
    _pay(game, event)


@evolves(FeatLost)
def _feat_lost(game: Game, event: FeatLost) -> None:
    _put(game, HELD, event.character, event.feat, None)


@evolves(PoolChanged)
def _pool_changed(game: Game, event: PoolChanged) -> None:
    _put(game, POOLS, event.character, event.pool, Level(event.now, event.most))


def _pay(game: Game, event: FieldRaised | FeatGained) -> None:
    if event.paid == "xp" and event.cost:
        game.add(XP, event.character, -event.cost)
