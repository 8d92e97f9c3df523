"""The shape of a view. The schema and the TypeScript types are made from these."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from rollbook_events.audience import Role
from rollbook_events.plain import JsonMap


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


class CharacterView(TypedDict):
    """A bystander gets the required keys; whoever plays the character also gets all but `gm_notes`."""

    name: str
    owner: str | None
    borrower: str | None
    retired: bool
    hurt: str
    conditions: Sequence[ConditionView]
    calls: Sequence[CallView]
    hidden: NotRequired[bool]
    sheet: NotRequired[JsonMap]
    actions: NotRequired[JsonMap]
    inventory: NotRequired[Sequence[PossessionView]]
    notes: NotRequired[str]
    gm_notes: NotRequired[str]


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
    clock: ClockView
    options: Mapping[str, int | bool]
    homebrew: Mapping[str, Mapping[str, str]]  # by shelf and name, a mark that changes when the entry does
    bookmarks: NotRequired[Mapping[str, int]]
    prepared: NotRequired[Mapping[str, PreparedView]]
    board: NotRequired[JsonMap]
