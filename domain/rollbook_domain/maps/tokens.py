"""Where everyone stands.

It is kept three ways, so that a command depends on no more than it asked: where one character is, who is in
one cell, or who is on the map at all. Each character's comings and goings are a part of their own.
"""

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.encounters.order import RUNNING
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.maps.grids import GRIDS
from rollbook_domain.maps.layout import LAYOUTS, MapFacet, encounter_meant, layout_of, onlookers
from rollbook_events.audience import narrowest
from rollbook_events.maps import Cell, TokenLifted, TokenMoved, TokenPlaced

# Past this many cells, a commit names every token in its read set rather than every cell.
_CELLS_NAMED = 120


@frozen
class Walk:
    character: str
    path: tuple[Cell, ...]


POSITIONS: MapFacet[Cell | None] = MapFacet("position", Cell, None)  # by encounter and character
# By encounter and cell: everyone who has stood there, and whether they still do.
OCCUPANTS: MapFacet[Mapping[str, bool]] = MapFacet("cell", Mapping[str, bool], {})
TOKENS: MapFacet[tuple[str, ...]] = MapFacet("tokens", tuple[str, ...], ())
LAST_WALK: MapFacet[Walk | None] = MapFacet("last_walk", Walk, None)  # for the GM's view; no rule reads it

Standing = tuple[Character, Cell]


def _cell_key(encounter: str, cell: Cell) -> str:
    return f"{encounter}.{cell[0]}.{cell[1]}"


def position_in(game: Game, encounter: str, character: str) -> Cell | None:
    return game.get(POSITIONS, f"{encounter}.{character}")


def tokens_in(game: Game, encounter: str) -> list[Standing]:
    """With the hidden, and the retired too, who keep their places in case they return."""
    placed = ((each, position_in(game, encounter, each)) for each in game.get(TOKENS, encounter))
    return [(enrolled(game, each), cell) for each, cell in placed if cell]


def occupants_of(game: Game, encounter: str, cells: Sequence[Cell]) -> list[Standing]:
    if len(cells) > _CELLS_NAMED:
        order = {cell: n for n, cell in enumerate(cells)}
        found = sorted((e for e in tokens_in(game, encounter) if e[1] in order), key=lambda e: order[e[1]])
    else:
        found = [
            (enrolled(game, each), cell)
            for cell in cells
            for each, still_there in game.get(OCCUPANTS, _cell_key(encounter, cell)).items()
            if still_there
        ]
    return [each for each in found if not each[0].retired]


def ever_in(game: Game, encounter: str, cell: Cell) -> Iterable[str]:
    """Those whom an undo could leave in this cell. Asking depends on none of their moves."""
    return game.glance(OCCUPANTS).get(_cell_key(encounter, cell), ())


def position_of(game: Game, character: str) -> Cell | None:
    """Where they stand on the running encounter's map, if there is one and they are on it."""
    running = game.get(RUNNING)
    return position_in(game, running, character) if running else None


def is_on_map(game: Game, character: str) -> bool:
    """At a table that has no map at all, asking this does not depend on which fight is running."""
    return bool(game.glance(LAYOUTS) or game.all(LAYOUTS)) and position_of(game, character) is not None


def distance_between(game: Game, one: str, other: str) -> int | None:
    """None unless both are on the running encounter's map."""
    running, here, there = game.get(RUNNING), position_of(game, one), position_of(game, other)
    layout = game.get(LAYOUTS, running) if running and here and there else None
    return GRIDS[layout.grid].distance(here, there) if layout and here and there else None


def standing_in(game: Game, cells: Sequence[Cell]) -> list[Standing]:
    """Who is in these cells, in their order. It includes the hidden."""
    running = game.get(RUNNING)
    return occupants_of(game, running, cells) if running else []


def everyone_on_map(game: Game) -> list[Standing]:
    """It includes the hidden. A command that asks this depends on every move, so prefer `standing_in`."""
    running = game.get(RUNNING)
    return [each for each in tokens_in(game, running) if not each[0].retired] if running else []


def place_token(scene: Scene, who: Character, at: Cell, encounter: str | None = None) -> None:
    """Put them in a cell of the map, whatever is there."""
    encounter = encounter_meant(scene.game, encounter)
    layout_of(scene.game, encounter).check(at)
    scene.emit(
        TokenPlaced(*who.tag, encounter, at), narrowest(who.witnesses, onlookers(scene.game, encounter))
    )


def lift_token(scene: Scene, who: Character, encounter: str) -> None:
    scene.emit(TokenLifted(*who.tag, encounter), narrowest(who.witnesses, onlookers(scene.game, encounter)))


def _relocate(game: Game, encounter: str, character: str, to: Cell | None, walk: Walk | None = None) -> None:
    def without(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in ids if each != character)

    def with_them(ids: tuple[str, ...]) -> tuple[str, ...]:
        return (*without(ids), character)

    was = game.glance(POSITIONS).get(f"{encounter}.{character}")
    game.put(POSITIONS, f"{encounter}.{character}", to)
    game.put(LAST_WALK, encounter, walk, character)
    if was:
        game.update(OCCUPANTS, _cell_key(encounter, was), lambda ids: {**ids, character: False}, character)
    if to:
        game.update(OCCUPANTS, _cell_key(encounter, to), lambda ids: {**ids, character: True}, character)
    if not (was and to):
        game.update(TOKENS, encounter, with_them if to else without, character)


@evolves(TokenPlaced)
def _placed(game: Game, event: TokenPlaced) -> None:
    _relocate(game, event.encounter, event.character, event.at)


@evolves(TokenMoved)
def _moved(game: Game, event: TokenMoved) -> None:
    _relocate(game, event.encounter, event.character, event.path[-1], Walk(event.character, event.path))


@evolves(TokenLifted)
def _lifted(game: Game, event: TokenLifted) -> None:
    _relocate(game, event.encounter, event.character, None)
