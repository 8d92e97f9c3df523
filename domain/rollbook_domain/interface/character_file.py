"""What every system's character file has in common, and what checking one finds."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_events.bounds import Amount, Name, Notes, Text


@frozen
class FileItem:
    """In a file, a bare name will do. With `text`, it need not be in the catalogue."""

    name: Name
    count: Amount = 1
    equipped: bool = False
    text: Text | None = None


@frozen(kw_only=True)
class CharacterFile:
    name: Name
    notes: Notes = ""
    items: tuple[FileItem, ...] = ()


class Points(TypedDict):
    label: str
    left: int
    of: int


class Appraisal(TypedDict):
    faults: Sequence[str]
    points: Sequence[Points]
    limits: Mapping[str, Sequence[int]]  # the lowest and highest that each score may start at
