"""The columns that a table of content may have, and what a heading means."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args, get_origin

import attrs

from rollbook_domain.content.cells import bare
from rollbook_domain.interface.shelf import Shelf
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.interface.table_layout import TableLayout
from rollbook_events.names import listed, normalize_name
from rollbook_events.refusal import Refusal

_COMMON_HEADINGS = {"description": "text", "notes": "text", "note": "text"}


class Column(NamedTuple):
    path: tuple[str, ...]
    annotation: Any
    is_key: bool = False  # the path ends in one key of a map, such as a single skill

    @property
    def field(self) -> str:
        return ".".join(self.path)

    def of(self, entry: object) -> Any:
        """Its value in the entry, or None if the entry has no such part."""
        value = entry
        for name in self.path:
            value = value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
        return value

    def key(self, name: str) -> "Column":
        return Column((*self.path, name), get_args(bare(self.annotation))[1], is_key=True)


def _columns_of(cls: Any, within: tuple[str, ...] = ()) -> Iterator[Column]:
    for field in attrs.fields(attrs.resolve_types(cls, include_extras=True)):
        column, kind = Column((*within, field.name), field.type), bare(field.type)
        if attrs.has(kind):
            yield from _columns_of(kind, column.path)
            continue
        yield column
        if get_origin(kind) is Mapping and get_origin(keys := get_args(kind)[0]) is Literal:
            yield from map(column.key, get_args(keys))


def _squashed(heading: str) -> str:
    return re.sub(r"[\W_]+", "", normalize_name(heading))


def _endings(column: Column) -> list[str]:
    """The short forms of its path, shortest first. A key alone says too little."""
    return [".".join(column.path[-count:]) for count in range(1 + column.is_key, len(column.path) + 1)]


class Columns:
    def __init__(self, shelf: Shelf[Any], layout: TableLayout) -> None:
        self.shelf, self.layout = shelf, layout
        self._by_field = {each.field: each for each in _columns_of(shelf.holds)}
        self._maps = [
            each for each in self._by_field.values() if get_origin(bare(each.annotation)) is Mapping
        ]
        self.usual = [self.named(each) for each in ("name", *layout.usual)]
        self.all = list({each.field: each for each in (*self.usual, *self._by_field.values())}.values())
        self.implied = {self.named(field): self.named(by) for field, by in layout.implied.items()}
        # Of two meanings the first holds: a whole path, the game's own word, then the end of a path.
        own = {**_COMMON_HEADINGS, **layout.headings}
        near_by = sorted(self.all, key=lambda each: each.path[0] != layout.needs)
        self._meanings: dict[str, Column] = {}
        for heading, column in (
            *((each.field, each) for each in self.all),
            *((heading, self.named(field)) for heading, field in own.items()),
            *((ending, each) for each in near_by for ending in _endings(each)),
        ):
            self._meanings.setdefault(_squashed(heading), column)

    def named(self, field: str) -> Column:
        if column := self._by_field.get(field) or self._key_of_a_map(field):
            return column
        raise Refusal("invalid", f"A table of {self.layout.section} has no field called {field[:40]}")

    def _key_of_a_map(self, heading: str) -> Column | None:
        for column in self._maps:
            for ending in _endings(column):
                if key := re.fullmatch(
                    rf"{re.escape(ending)}(?:\.|: ?| )(.{{1,80}})", heading, re.IGNORECASE
                ):
                    return column.key(key[1])
        return None

    def meaning(self, heading: str) -> Column | None:
        """What is in brackets counts only if it makes a known heading, as in `DT (laser)`."""
        heading = heading[:200]
        known = self._meanings.get(_squashed(heading)) or self._meanings.get(
            _squashed(heading.partition("(")[0])
        )
        return known or self._key_of_a_map(heading)

    def guess(self, headings: Sequence[str]) -> list[Column | None]:
        """With no heading for the name, a first column headed like the table itself holds it."""
        columns = [self.meaning(each) for each in headings]
        first = next((place for place, each in enumerate(headings) if each), None)
        nouns = (self.shelf.name, self.shelf.noun, *(each.section for each in self.shelf.tables))
        if first is not None and self.usual[0] not in columns:
            word = _squashed(headings[first]).removesuffix("name")
            if word.removesuffix("s") in (_squashed(each).removesuffix("s") for each in nouns):
                columns[first] = self.usual[0]
        return columns

    def heading(self, column: Column) -> str:
        """The shortest that means this column."""
        choices = (column.path[-1], *_endings(column))
        return next((each for each in choices if self.meaning(each) == column), column.field)


def layouts_of(system: RuleSystem) -> dict[str, tuple[Shelf[Any], TableLayout]]:
    """The game's own kinds of table, then one for each other shelf."""
    layouts = {each.section: (shelf, each) for shelf in system.shelves for each in shelf.tables}
    for shelf in system.shelves:
        layouts.setdefault(shelf.name, (shelf, TableLayout(shelf.name)))
    return layouts


def columns_for(system: RuleSystem, section: str) -> Columns:
    layouts, wanted = layouts_of(system), normalize_name(section).replace("armour", "armor").removesuffix("s")
    for name, (shelf, layout) in layouts.items():
        if name.removesuffix("s") == wanted:
            return Columns(shelf, layout)
    raise Refusal("invalid", f"There is no section called {section}: choose {listed(layouts, 'or')}")
