"""What the GM has drawn for each encounter: the grid, terrain, labels and a picture."""

from collections.abc import Mapping
from typing import TypeVar

from attrs import frozen

from rollbook_domain.encounters.order import ENCOUNTERS, RUNNING, EncounterFacet, facts_of
from rollbook_domain.engine.derived import derived
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.maps.battle_map import BattleMap, Layout
from rollbook_events.audience import EVERYONE, GMS, Audience
from rollbook_events.maps import (
    Alignment,
    Cell,
    MapLabelled,
    MapPainted,
    MapPictureSet,
    MapRemoved,
    MapSet,
    cell_text,
)
from rollbook_events.refusal import Refusal
from rollbook_events.terrain import Rows, cropped, painted

T = TypeVar("T")

_NO_MAP = "This encounter has no map: the GM must lay one out first"


@frozen
class Label:
    at: Cell
    text: str
    secret: bool = False


@frozen
class Backdrop:
    picture: str
    alignment: Alignment


@frozen(eq=False)
class MapFacet(EncounterFacet[T]):
    """A facet whose facts go when their map is put away."""


LAYOUTS: MapFacet[Layout | None] = MapFacet("map", Layout, None)
TERRAIN: MapFacet[Rows] = MapFacet("terrain", Rows, {})
LABELS: MapFacet[Mapping[str, Label]] = MapFacet("map_labels", Mapping[str, Label], {})
BACKDROPS: MapFacet[Backdrop | None] = MapFacet("map_picture", Backdrop, None)


def label_key(at: Cell, secret: bool) -> str:
    return cell_text(at) + (" secret" if secret else "")


@derived
def map_of(game: Game, encounter: str) -> BattleMap | None:
    layout = game.get(LAYOUTS, encounter)
    return BattleMap(encounter, layout, game.get(TERRAIN, encounter)) if layout else None


def battle_map(game: Game) -> BattleMap | None:
    """The running encounter's map."""
    running = game.get(RUNNING)
    return map_of(game, running) if running else None


def encounter_meant(game: Game, encounter: str | None) -> str:
    """The id that a command gave, or else the running encounter's."""
    if encounter is None:
        running = game.get(RUNNING)
        if running is None:
            raise Refusal("invalid", "No encounter is running")
        return running
    if game.get(ENCOUNTERS, encounter) is None:
        raise Refusal("not_found", "There is no such encounter")
    return encounter


def layout_of(game: Game, encounter: str) -> Layout:
    layout = game.get(LAYOUTS, encounter)
    if layout is None:
        raise Refusal("invalid", _NO_MAP)
    return layout


def require_map(game: Game, encounter: str | None) -> BattleMap:
    found = map_of(game, encounter_meant(game, encounter))
    if found is None:
        raise Refusal("invalid", _NO_MAP)
    return found


def onlookers(game: Game, encounter: str) -> Audience:
    """Who sees this encounter's map. Preparing one does not depend on whatever other fight is running."""
    if game.glance(RUNNING).get(ONLY) != encounter:
        return GMS
    game.get(RUNNING)
    return EVERYONE


@evolves(MapSet)
def _set(game: Game, event: MapSet) -> None:
    layout = Layout(event.grid, event.columns, event.rows)
    game.put(LAYOUTS, event.encounter, layout)
    game.update(TERRAIN, event.encounter, lambda rows: cropped(rows, layout.columns, layout.rows))
    game.update(
        LABELS,
        event.encounter,
        lambda labels: {key: each for key, each in labels.items() if layout.contains(each.at)},
    )


@evolves(MapRemoved)
def _removed(game: Game, event: MapRemoved) -> None:
    for facet, key in facts_of(game, event.encounter):
        if isinstance(facet, MapFacet):
            game.put(facet, key, facet.default)


@evolves(MapPainted)
def _painted(game: Game, event: MapPainted) -> None:
    layout = game.glance(LAYOUTS)[event.encounter]
    assert layout is not None
    # Each stroke is a part of its own, so that undoing one leaves the later ones.
    game.update(
        TERRAIN,
        event.encounter,
        lambda rows: painted(rows, layout.columns, event.runs, event.terrain),
        str(game.seq),
    )


@evolves(MapLabelled)
def _labelled(game: Game, event: MapLabelled) -> None:
    key = label_key(event.at, event.secret)

    def change(labels: Mapping[str, Label]) -> Mapping[str, Label]:
        written = {**labels, key: Label(event.at, event.label, event.secret)}
        return {name: each for name, each in written.items() if each.text}

    game.update(LABELS, event.encounter, change, key)


@evolves(MapPictureSet)
def _picture_set(game: Game, event: MapPictureSet) -> None:
    game.put(BACKDROPS, event.encounter, Backdrop(event.picture, event.alignment) if event.picture else None)
