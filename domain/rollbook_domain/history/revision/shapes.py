"""What a revision answers, and what its preview says. Entries are named by their first `seq`."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from rollbook_events.history import How


class MissedTurn(TypedDict):
    character: str
    round: int


class PassedTurn(MissedTurn):
    """To say what they did in it, insert `before` that entry. In a preview the number is provisional."""

    name: str
    before: int


class Revised(TypedDict):
    """`changed` are the later entries whose outcome is now different; `dropped` could no longer happen."""

    changed: Sequence[int]
    dropped: Sequence[int]
    missed_turns: Sequence[MissedTurn]
    passed_turns: Sequence[PassedTurn]


class EntryChange(TypedDict):
    """`was` and `now` are the lines that differ."""

    seq: int
    how: How
    text: str
    was: Sequence[str]
    now: Sequence[str]


class EntryRefused(TypedDict):
    """`seq` is 0 for an entry that was to be inserted."""

    seq: int
    text: str
    reason: str
    can_force: bool


class LaterCorrection(TypedDict):
    """A `correct` of a number that the revision changes. It may be the hand-made fix of the same mistake."""

    seq: int
    text: str


class RevisionReport(Revised):
    """The lists in words hold their first 200. With `unknown_from`, all holds only up to that entry."""

    summary: str
    edited: Sequence[int]
    unchanged: int
    entries: Sequence[EntryChange]
    refused: Sequence[EntryRefused]
    corrections: Sequence[LaterCorrection]
    unknown_from: NotRequired[int]
