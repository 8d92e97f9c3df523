"""The GM's commands on a map. Each is for the running encounter, unless it names a prepared one."""

from typing import Annotated

from attrs import frozen

from rollbook_domain.characters.roster import character, enrolled, require_active
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.maps.grids import GRIDS
from rollbook_domain.maps.layout import (
    BACKDROPS,
    LABELS,
    encounter_meant,
    label_key,
    layout_of,
    onlookers,
    require_map,
)
from rollbook_domain.maps.moving import check_room
from rollbook_domain.maps.things import THINGS, take_thing
from rollbook_domain.maps.tokens import lift_token, place_token, position_in, tokens_in
from rollbook_events import limits
from rollbook_events.audience import GMS
from rollbook_events.bounds import Between, Id, Items, Length
from rollbook_events.maps import (
    Alignment,
    CellArgument,
    GridName,
    MapLabelled,
    MapPainted,
    MapPictureSet,
    MapRemoved,
    MapSet,
    Terrain,
    cell_text,
)
from rollbook_events.names import tidy
from rollbook_events.pictures import PictureId
from rollbook_events.refusal import Refusal
from rollbook_events.terrain import runs_of

Side = Annotated[int, Between(1, limits.MAP_SIDE)]
Offset = Annotated[int, Between(-1_000_000, 1_000_000)]
Size = Annotated[int, Between(1, 1_000_000)]


@command("map.set", GM)
@frozen
class SetMap(Command):
    """Give an encounter a blank map; or change the size or grid of its map, keeping all that still fits."""

    grid: GridName
    columns: Side
    rows: Side
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, encounter_meant(scene.game, self.encounter)
        scene.emit(MapSet(encounter, self.grid, self.columns, self.rows), onlookers(game, encounter))
        layout = layout_of(game, encounter)
        for who, cell in tokens_in(game, encounter):
            if not layout.contains(cell):
                lift_token(scene, who, encounter)
        for thing in game.get(THINGS, encounter).values():
            if not layout.contains(thing.at):
                take_thing(scene, enrolled(game, thing.character), thing.id)


@command("map.remove", GM)
@frozen
class RemoveMap(Command):
    """Put a map away, with all that is on it. The encounter goes on without one."""

    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, encounter_meant(scene.game, self.encounter)
        layout_of(game, encounter)
        scene.emit(MapRemoved(encounter), onlookers(game, encounter))


@command("map.paint", GM)
@frozen
class PaintMap(Command):
    """Paint cells with a terrain. `open` erases."""

    cells: Annotated[tuple[CellArgument, ...], Items(1, limits.MAP_SIDE**2)]
    terrain: Terrain
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, encounter_meant(scene.game, self.encounter)
        layout = layout_of(game, encounter)
        for cell in self.cells:
            layout.check(cell)
        scene.emit(MapPainted(encounter, self.terrain, runs_of(self.cells)), onlookers(game, encounter))


@command("map.place", GM)
@frozen
class PlaceToken(Command):
    """Put a character in a cell, at no cost. They need not be in the turn order."""

    character: Id
    at: CellArgument
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        who, battle_map = require_active(scene, self.character), require_map(scene.game, self.encounter)
        check_room(scene, battle_map, who, self.at)
        place_token(scene, who, self.at, self.encounter)


@command("map.lift", GM)
@frozen
class LiftToken(Command):
    """Take a character off the map. They keep their place in the turn order."""

    character: Id
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        who, encounter = character(scene, self.character), encounter_meant(scene.game, self.encounter)
        if position_in(scene.game, encounter, who.id) is None:
            raise Refusal("invalid", f"{who.name} is not on the map")
        lift_token(scene, who, encounter)


@command("map.label", GM)
@frozen
class LabelMap(Command):
    """Write in a cell, or with no `text`, erase what is written there. Only GMs see a `secret` label."""

    at: CellArgument
    text: Annotated[str, Length(limits.NAME_LENGTH)] = ""
    secret: bool = False
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, encounter_meant(scene.game, self.encounter)
        layout_of(game, encounter).check(self.at)
        text, key = tidy(self.text), label_key(self.at, self.secret)
        labels = game.get(LABELS, encounter, key)
        if key not in labels and not text:
            kind = "secret label" if self.secret else "label that all can see"
            raise Refusal("invalid", f"There is no {kind} at {cell_text(self.at)}")
        if key not in labels and len(labels) >= limits.MAP_LABELS:
            raise Refusal("limit", f"A map may have {limits.MAP_LABELS} labels")
        seen_by = GMS if self.secret else onlookers(game, encounter)
        scene.emit(MapLabelled(encounter, self.at, text, self.secret), seen_by)


@command("map.picture", GM)
@frozen
class SetMapPicture(Command):
    """Lay a stored picture under the grid, or with no `picture`, remove it.

    Its place and size are in thousandths of a cell's width. By default it covers the map.
    """

    picture: PictureId | None = None
    left: Offset = 0
    top: Offset = 0
    width: Size | None = None
    height: Size | None = None
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, encounter_meant(scene.game, self.encounter)
        layout, alignment = layout_of(game, encounter), Alignment()
        if self.picture:
            width, height = GRIDS[layout.grid].extent(layout.columns, layout.rows)
            alignment = Alignment(self.left, self.top, self.width or width, self.height or height)
        elif game.get(BACKDROPS, encounter) is None:
            raise Refusal("invalid", "The map has no picture to remove")
        scene.emit(MapPictureSet(encounter, self.picture, alignment), onlookers(game, encounter))
