"""What deciding has come to, before it is sealed into commits."""

from collections.abc import Sequence
from typing import NamedTuple

from rollbook_events.commit import AddressedEvent, Commit, Deed
from rollbook_events.plain import JsonMap


class Draft(NamedTuple):
    """A new version of an entry. `read` and `changed` are its read set and write set, as subjects."""

    deed: Deed
    emitted: Sequence[AddressedEvent]
    read: Sequence[str]
    changed: Sequence[str]


class HistoryChange(NamedTuple):
    """What a command does to the story."""

    toggled: Sequence[Commit] = ()  # what it strikes or restores
    dependents: Sequence[Commit] = ()  # those among them that are struck only for depending on another
    versions: Sequence[Draft] = ()  # each is stored as a commit of its own, ahead of the command's
    amended: Draft | None = None  # the version that an amend holds in its own commit
    report: JsonMap | None = None  # what a GM's preview says of a revision
