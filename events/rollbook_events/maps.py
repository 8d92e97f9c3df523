"""An encounter's map: its ground, its labels and picture, and where everyone stands."""

from collections.abc import Sequence
from typing import Annotated, Literal

from attrs import frozen

from rollbook_events import limits
from rollbook_events.bounds import Between, Items
from rollbook_events.characters import CharacterEvent
from rollbook_events.event import Event, PermanentEvent, event
from rollbook_events.names import counted

Cell = tuple[int, int]  # column and row, from 0
GridName = Literal["hex", "square"]
Terrain = Literal["open", "rough", "mud", "wall"]

_Coordinate = Annotated[int, Between(0, limits.MAP_SIDE - 1)]
CellArgument = Annotated[tuple[_Coordinate, _Coordinate], Items(2, 2)]


def cell_text(cell: Sequence[int]) -> str:
    return ",".join(map(str, cell))


@frozen
class Run:
    """Some cells side by side in a row, from `column` rightwards."""

    row: int
    column: int
    length: int = 1


@frozen
class Alignment:
    """Where a picture lies, in thousandths of a cell's width, from the top left corner of the map."""

    left: int = 0
    top: int = 0
    width: int = 0
    height: int = 0


@event("MapSet")
@frozen
class MapSet(Event):
    """A new map, or a new size or grid for one. What lies past its edges is lost."""

    encounter: str
    grid: GridName
    columns: int
    rows: int

    def line(self, by: str) -> str:
        return f"{by} lays out a {self.grid} map, {self.columns} by {self.rows}"


@event("MapRemoved")
@frozen
class MapRemoved(Event):
    encounter: str

    def line(self, by: str) -> str:
        return f"{by} puts the map away"


@event("MapPainted")
@frozen
class MapPainted(Event):
    encounter: str
    terrain: Terrain
    runs: tuple[Run, ...]

    def line(self, by: str) -> str:
        ground = f"{self.terrain} ground" if self.terrain in ("open", "rough") else self.terrain
        return f"{by} paints {counted(sum(each.length for each in self.runs), 'cell')} of {ground}"


@event("MapLabelled")
@frozen
class MapLabelled(Event):
    """An empty `label` erases. A cell may have one label that all see, and one `secret` one."""

    encounter: str
    at: Cell
    label: str = ""
    secret: bool = False

    def line(self, by: str) -> str:
        if not self.label:
            return f"{by} erases the label at {cell_text(self.at)}"
        return f"{by} labels {cell_text(self.at)}{' in secret' if self.secret else ''}: {self.label}"


@event("MapPictureSet")
@frozen
class MapPictureSet(Event):
    encounter: str
    picture: str | None = None
    alignment: Alignment = Alignment()

    def line(self, by: str) -> str:
        return f"{by} lays a picture under the map" if self.picture else f"{by} removes the map's picture"


@event("MapPinged")
@frozen
class MapPinged(PermanentEvent):
    """Like talk, it is no part of the game."""

    encounter: str
    at: Cell

    def line(self, by: str) -> str:
        return f"{by} points at {cell_text(self.at)}"


@event("TokenPlaced")
@frozen
class TokenPlaced(CharacterEvent):
    encounter: str
    at: Cell

    def line(self, by: str) -> str:
        return f"{self.name} is placed at {cell_text(self.at)}"


@event("TokenLifted")
@frozen
class TokenLifted(CharacterEvent):
    encounter: str

    def line(self, by: str) -> str:
        return f"{self.name} is taken off the map"


@event("TokenMoved")
@frozen
class TokenMoved(CharacterEvent):
    """The `path` begins where they stood."""

    DETAIL = True
    encounter: str
    path: tuple[Cell, ...]

    def line(self, by: str) -> str:
        return f"{self.name} goes from {cell_text(self.path[0])} to {cell_text(self.path[-1])}"


@event("MoveReckoned")
@frozen
class MoveReckoned(CharacterEvent):
    """What a path costs. It is apart from the path, since it tells of the character's numbers."""

    DETAIL = True
    cost: int
    unit: str

    def line(self, by: str) -> str:
        return f"{self.name}'s path costs {self.cost} {self.unit}"


@event("AttackTraced")
@frozen
class AttackTraced(CharacterEvent):
    """An attack as a map draws it: the `cells` that it covers, and the `others` who are in danger."""

    DETAIL = True
    start: Cell
    to: Cell
    cells: tuple[Cell, ...] = ()
    others: tuple[str, ...] = ()

    def line(self, by: str) -> str:
        return f"{self.name} aims from {cell_text(self.start)} at {cell_text(self.to)}"


@event("ThingDropped")
@frozen
class ThingDropped(CharacterEvent):
    """An `unseen` thing was dropped by someone hidden, and shows only once they do."""

    DETAIL = True
    encounter: str
    thing: str
    thing_name: str
    at: Cell
    unseen: bool = False

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.thing_name} lies at {cell_text(self.at)}"


@event("ThingTaken")
@frozen
class ThingTaken(CharacterEvent):
    DETAIL = True
    encounter: str
    thing: str
    thing_name: str

    def line(self, by: str) -> str:
        return f"{self.name} takes {self.thing_name} from the ground"
