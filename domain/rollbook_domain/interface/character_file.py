"""The fields that every system's character file has, and the result of validating one."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_events.bounds import Amount, Name, Notes, Text


@frozen
class FileItem:
    """An item in a character file, where its name alone is enough. With `text`, it may be a new item."""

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
