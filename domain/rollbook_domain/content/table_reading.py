"""A table of content, from CSV or TSV: finding its header, and defining an entry for each row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from rollbook_domain.content.cells import is_empty, read_cell
from rollbook_domain.content.columns import Column, Columns
from rollbook_domain.content.entries import check_room, define, read_entry
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.system import rules_of
from rollbook_events import limits
from rollbook_events.codec import to_plain
from rollbook_events.content import Entry
from rollbook_events.documents.delimited import SEPARATORS, read_rows, unguarded
from rollbook_events.documents.text import clean_source
from rollbook_events.names import near, normalize_name
from rollbook_events.refusal import Refusal

_ROWS_ABOVE_THE_HEADER = 20


class Row(NamedTuple):
    number: int  # as a spreadsheet counts them
    cells: list[str]


class Outcome(NamedTuple):
    row: Row
    name: str
    changes: bool  # there is an entry of that name already
    fault: str

    @property
    def in_words(self) -> str:
        return f"Row {self.row.number}{f' ({self.name})' if self.name else ''}: {self.fault}"


class _Header(NamedTuple):
    separator: str
    row: int
    known: set[Column]


def _header_of(text: str, columns: Columns) -> _Header:
    """The separator and the row that give the most known headings; failing that, the most cells."""
    best, found = (0, 0, 0), _Header(SEPARATORS[0], 1, set())
    for separator in SEPARATORS:
        rows = (each for each in enumerate(read_rows(text, separator), 1) if each[1])
        with suppress(Refusal):  # quotation marks make sense only with the right separator
            for number, cells in islice(rows, _ROWS_ABOVE_THE_HEADER + 1):
                known = {each for each in columns.guess(cells[: limits.TABLE_COLUMNS]) if each}
                # One known word may be a title, or a cell of a table whose headings are all unknown.
                score = (len(known) if len(known) > 1 else 0, sum(map(bool, cells)), len(known))
                if score > best:
                    best, found = score, _Header(separator, number, known)
    return found


def likeliest(text: str, kinds: Iterable[Columns]) -> Columns | None:
    """The kind of table that knows most of the headings; of equals, the one that usually has just those."""
    text = clean_source(text)
    known = {kind: _header_of(text, kind).known for kind in kinds}

    def fit(kind: Columns) -> tuple[int, int, int]:
        return len(known[kind]), len(known[kind].intersection(kind.usual)), -len(kind.usual)

    return max((kind for kind in known if len(known[kind]) > 1), key=fit, default=None)


class Table:
    """`chosen` has a field for each column, or "" to leave it out. Without it, the headings decide."""

    def __init__(self, text: str, columns: Columns, chosen: Sequence[str] | None = None) -> None:
        text, self._columns = clean_source(text), columns
        separator, header, _ = _header_of(text, columns)
        rows = [Row(*each) for each in enumerate(read_rows(text, separator), 1)][header - 1 :]
        headings = rows[0].cells
        self.rows = [row for row in rows if row.cells != headings and not all(map(is_empty, row.cells))]
        width = max(len(row.cells) for row in rows)
        if width > limits.TABLE_COLUMNS:
            raise Refusal("limit", f"A table may have {limits.TABLE_COLUMNS} columns")
        if not self.rows:
            raise Refusal("invalid", "The table needs a row of headings, and a row for each entry under it")
        self.headings = headings
        self._guessed = chosen is None
        if chosen is None:
            self.columns = columns.guess(headings)
        elif len(chosen) != len(headings):
            raise Refusal(
                "invalid", f"The table has {len(headings)} columns, and `columns` names {len(chosen)}"
            )
        else:
            self.columns = [columns.named(each) if each else None for each in chosen]

    def label(self, place: int) -> str:
        return self.headings[place][:40] or f"column {place + 1}"

    def unknown_columns(self) -> list[str]:
        """A fault for each column that holds something, and that nobody chose to leave out."""
        known = [self._columns.heading(each) for each in self._columns.all]
        return [
            f"No field is called {self.label(place)}.{near(self.headings[place], known)}"
            for place, column in enumerate(self.columns)
            if self._guessed and not column and any(any(row.cells[place : place + 1]) for row in self.rows)
        ]

    def column_faults(self) -> list[str]:
        faults = [] if self._columns.usual[0] in self.columns else ["One column must be the name"]
        for place, column in enumerate(self.columns):
            if column and (first := self.columns.index(column)) < place:
                faults.append(f"{self.label(first)} and {self.label(place)} are both the {column.field}")
        return faults

    def define(self, scene: Scene) -> list[Outcome]:
        """Define every sound row. Whoever finds a fault among the outcomes must refuse the command."""
        shelf, at = self._columns.shelf, self.columns.index(self._columns.usual[0])
        names = [unguarded("".join(row.cells[at : at + 1])) for row in self.rows]
        check_room(scene.game, shelf, names)
        outcomes, first_row = [], dict[str, int]()
        built_in = list(shelf.built_in(scene.game).values())
        for row, name in zip(self.rows, names, strict=True):
            known, fault = shelf.find(scene.game, name), ""
            try:
                if name and (first := first_row.setdefault(normalize_name(name), row.number)) != row.number:
                    raise Refusal("invalid", f"It is in row {first} too")
                entry = read_entry(scene.game, shelf, self._fields(row, known, built_in))
                if (needs := self._columns.layout.needs) and not getattr(entry, needs):
                    raise Refusal("invalid", f"It has no figures for its {needs}")
                rules_of(scene.game).check_entry(scene.game, entry)
                define(scene, shelf, entry)
            except Refusal as refusal:
                fault = refusal.message
            outcomes.append(Outcome(row, name[: limits.NAME_LENGTH], known is not None, fault))
        return outcomes

    def _fields(self, row: Row, known: Entry | None, built_in: Sequence[Entry]) -> dict[str, object]:
        if len(row.cells) > len(self.columns):
            raise Refusal("invalid", f"It has a cell with no heading above it: {row.cells[-1][:40]}")
        values, faults = list[tuple[Column, object]](), []
        for place, (column, cell) in enumerate(zip_longest(self.columns, row.cells)):
            if column and not is_empty(cell or "", column.annotation):
                try:
                    values.append((column, read_cell(cell, column.annotation)))
                except Refusal as refusal:
                    faults.append(f"{self.label(place)} {refusal.message}")
        if faults:
            raise Refusal("invalid", "; ".join(faults))
        if known is None:
            values += list(self._implied(values, built_in))
        fields: dict[str, object] = {}
        for column, value in sorted(values, key=lambda each: each[0].is_key):
            _put(fields, column, value, to_plain(known) if known and column.is_key else {})
        return fields

    def _implied(
        self, given: Sequence[tuple[Column, object]], built_in: Sequence[Entry]
    ) -> Iterator[tuple[Column, object]]:
        for column, by in self._columns.implied.items():
            shared = [normalize_name(str(value)) for each, value in given if each == by]
            if shared and column not in self.columns:
                alike = (each for each in built_in if normalize_name(by.of(each) or "") in shared)
                for value, _ in Counter(map(column.of, alike)).most_common(1):
                    yield column, value


def _put(fields: dict[str, Any], column: Column, value: object, known: dict[str, Any]) -> None:
    """A column for one key of a map leaves the `known` entry's other keys as they are."""
    *outer, last = column.path
    for depth, name in enumerate(outer, 1):
        known = known.get(name, {})
        fields = fields.setdefault(name, dict(known) if depth == len(outer) else {})
        if not isinstance(fields, dict):
            raise Refusal("invalid", f"The {name} must be a map")
    fields[next((key for key in fields if normalize_name(key) == normalize_name(last)), last)] = value


def load_table(scene: Scene, table: Table) -> int:
    """All of it or none. The refusal names every bad row."""
    if faults := [*table.unknown_columns(), *table.column_faults()]:
        raise Refusal("invalid", "\n".join(["Nothing was loaded. Mend the headings:", *faults]))
    outcomes = table.define(scene)
    if faults := [each.in_words for each in outcomes if each.fault]:
        raise Refusal("invalid", "\n".join(["Nothing was loaded. Mend these rows:", *faults]))
    return len(outcomes)
