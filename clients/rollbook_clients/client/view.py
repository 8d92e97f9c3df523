"""The shape of a view. Made by `python -m rollbook_server.schema` from the server's classes. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict


class TableView(TypedDict):
    name: str
    system: str


class SeatView(TypedDict):
    name: str
    role: Literal["gm", "player", "spectator"]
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
    args: Mapping[str, Any]


class ConditionView(TypedDict):
    id: str
    name: str
    turns: int | None
    until: str | None
    helpless: bool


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


class PossessionView(TypedDict):
    id: str
    name: str
    text: str
    figures: str
    summary: str
    count: int
    equipped: bool


class CharacterView(TypedDict):
    name: str
    owner: str | None
    borrower: str | None
    retired: bool
    side: str
    hurt: str
    conditions: Sequence[ConditionView]
    calls: Sequence[CallView]
    health: NotRequired[HealthView]
    portrait: NotRequired[str]
    hidden: NotRequired[bool]
    sheet: NotRequired[Mapping[str, Any]]
    actions: NotRequired[Mapping[str, Any]]
    inventory: NotRequired[Sequence[PossessionView]]
    notes: NotRequired[str]
    gm_notes: NotRequired[str]
    tactic: NotRequired[Literal["nearest", "weakest", "hold", "wait"]]


class EncounterView(TypedDict):
    id: str
    name: str
    round: int
    order: Sequence[str]
    acting: str | None
    done: Sequence[str]
    in_wait: NotRequired[Sequence[str]]


class LabelView(TypedDict):
    at: Sequence[int]
    text: str
    secret: bool


class AlignmentView(TypedDict):
    left: int
    top: int
    width: int
    height: int


class ThingView(TypedDict):
    name: str
    at: Sequence[int]
    character: str | None


class MeetingView(TypedDict):
    character: str
    hidden: Sequence[str]


class MapView(TypedDict):
    encounter: str
    grid: Literal["hex", "square"]
    columns: int
    rows: int
    unit: str
    terrain: Mapping[str, str]
    labels: Mapping[str, LabelView]
    picture: str | None
    alignment: AlignmentView
    positions: Mapping[str, Sequence[int]]
    things: Mapping[str, ThingView]
    met: NotRequired[MeetingView]


class DefeatedView(TypedDict):
    id: str
    name: str
    dead: bool
    cleared: bool
    hidden: NotRequired[bool]
    xp: NotRequired[int]


class LootView(TypedDict):
    name: str
    count: int
    stacks: bool
    summary: str


class ClaimView(TypedDict):
    character: str
    name: str
    count: int


class RewardView(TypedDict):
    total: int
    each: int
    characters: Sequence[str]


class AftermathView(TypedDict):
    encounter: str
    name: str
    rounds: int
    defeated: Sequence[DefeatedView]
    characters: Sequence[str]
    items: Sequence[LootView]
    claims: Sequence[ClaimView]
    awarded: int
    xp: NotRequired[RewardView]


class ClockView(TypedDict):
    minute: int
    text: str


class PreparedView(TypedDict):
    name: str
    characters: Sequence[str]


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
    homebrew: Mapping[str, Mapping[str, str]]
    sees_party: NotRequired[Sequence[str]]
    bookmarks: NotRequired[Mapping[str, int]]
    prepared: NotRequired[Mapping[str, PreparedView]]
    prepared_maps: NotRequired[Mapping[str, MapView]]
    prepared_loot: NotRequired[Mapping[str, Sequence[LootView]]]
    board: NotRequired[Mapping[str, Any]]
