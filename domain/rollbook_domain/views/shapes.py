"""The shape of a view. The schema and the TypeScript types are made from these."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from rollbook_domain.views.aftermath import AftermathView, LootView
from rollbook_events.audience import Role
from rollbook_events.maps import GridName
from rollbook_events.plain import JsonMap
from rollbook_events.tactics import Tactic


class TableView(TypedDict):
    name: str
    system: str


class SeatView(TypedDict):
    name: str
    role: Role
    revoked: bool


class SessionView(TypedDict):
    number: int
    title: str
    start: int
    end: int | None


class RequestView(TypedDict):
    seq: int
    seat: str
    summary: str
    command: str
    args: JsonMap


class ConditionView(TypedDict):
    id: str
    name: str
    turns: int | None
    until: str | None
    helpless: bool


class PossessionView(TypedDict):
    id: str
    name: str
    text: str
    figures: str  # as release 0.1 worded them
    summary: str  # its numbers as they work at this table now
    count: int
    equipped: bool


class CallView(TypedDict):
    id: str
    about: str
    modifier: int
    target: int | None
    aid_limit: int
    blind: bool


class HealthView(TypedDict):
    now: int
    most: int


class CharacterView(TypedDict):
    """A bystander gets the required keys; whoever plays the character also gets all but `gm_notes`."""

    name: str
    owner: str | None
    borrower: str | None
    retired: bool
    side: str
    hurt: str
    conditions: Sequence[ConditionView]
    calls: Sequence[CallView]
    health: NotRequired[HealthView]  # for allies too, where the table allows it
    portrait: NotRequired[str]  # a picture's hash, for bystanders too
    hidden: NotRequired[bool]
    sheet: NotRequired[JsonMap]
    actions: NotRequired[JsonMap]
    inventory: NotRequired[Sequence[PossessionView]]
    notes: NotRequired[str]
    gm_notes: NotRequired[str]
    tactic: NotRequired[Tactic]  # for a GM, unless it is `nearest`


class EncounterView(TypedDict):
    id: str
    name: str
    round: int
    order: Sequence[str]
    acting: str | None  # null if it is nobody's turn, or that of someone hidden
    done: Sequence[str]
    in_wait: NotRequired[Sequence[str]]  # for a GM: the hidden who have no turn until they are revealed


class PreparedView(TypedDict):
    name: str
    characters: Sequence[str]


class LabelView(TypedDict):
    at: Sequence[int]
    text: str
    secret: bool


class AlignmentView(TypedDict):
    """In thousandths of a cell's width, from the top left corner of the map."""

    left: int
    top: int
    width: int
    height: int


class ThingView(TypedDict):
    name: str
    at: Sequence[int]
    character: str | None  # who dropped it, unless they are hidden


class MeetingView(TypedDict):
    """The last move went through the cells of these `hidden` characters."""

    character: str
    hidden: Sequence[str]


class MapDrawingView(TypedDict):
    encounter: str
    grid: GridName
    columns: int
    rows: int
    unit: str
    terrain: Mapping[str, str]
    labels: Mapping[str, LabelView]
    picture: str | None
    alignment: AlignmentView


class MapView(MapDrawingView):
    """`terrain` has run lengths by row, such as `12.3#`: `.` is open, `:` rough, `~` mud and `#` wall."""

    positions: Mapping[str, Sequence[int]]
    things: Mapping[str, ThingView]
    met: NotRequired[MeetingView]  # for a GM


class ClockView(TypedDict):
    minute: int
    text: str


class View(TypedDict):
    table: TableView
    seats: Mapping[str, SeatView]
    sessions: Sequence[SessionView]
    requests: Mapping[str, RequestView]
    characters: Mapping[str, CharacterView]
    encounter: EncounterView | None
    map: MapView | None
    aftermath: NotRequired[AftermathView | None]
    clock: ClockView
    options: Mapping[str, int | bool]
    homebrew: Mapping[str, Mapping[str, str]]  # by shelf and name, a mark that changes when the entry does
    sees_party: NotRequired[Sequence[str]]  # for a GM: the seats that are let see the party's health
    bookmarks: NotRequired[Mapping[str, int]]
    prepared: NotRequired[Mapping[str, PreparedView]]
    prepared_maps: NotRequired[Mapping[str, MapView]]  # by encounter
    prepared_loot: NotRequired[Mapping[str, Sequence[LootView]]]  # by encounter
    board: NotRequired[JsonMap]
