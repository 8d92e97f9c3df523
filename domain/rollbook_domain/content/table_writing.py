"""Content as a table, which reads back the same."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollbook_domain.content.cells import write_cell
from rollbook_domain.content.columns import Column, Columns
from rollbook_events.codec import to_plain
from rollbook_events.content import Entry


def _value(entry: Entry, column: Column) -> Any:
    """As plain data, or None if the entry has no such part."""
    value = column.of(entry)
    if isinstance(value, tuple):
        return [to_plain(each) for each in value]
    return dict(value) if isinstance(value, Mapping) else value


def _is_set(plain: Any, column: Column) -> bool:
    for name in column.path:
        plain = plain.get(name) if isinstance(plain, dict) else None
    return plain is not None


def table_rows(columns: Columns, entries: Sequence[Entry], replaced: Sequence[Entry]) -> list[list[str]]:
    """The usual columns, and any other that an entry sets, or that a built-in one which it `replaced` set."""
    plain = [to_plain(each) for each in (*entries, *replaced)]
    always = (*columns.usual, *columns.implied)  # or reading it back might imply another value
    used = [each for each in columns.all if each in always or any(_is_set(one, each) for one in plain)]
    spread = {each.path for each in used if each.is_key}

    def cell(entry: Entry, column: Column) -> str:
        value = _value(entry, column)
        if isinstance(value, dict):
            value = {key: each for key, each in value.items() if (*column.path, key) not in spread}
        return write_cell(value, column.annotation)

    cells = {each: [cell(entry, each) for entry in entries] for each in used}
    filled = [
        [columns.heading(each), *cells[each]] for each in used if each in columns.usual or any(cells[each])
    ]
    return [list(row) for row in zip(*filled, strict=True)]
