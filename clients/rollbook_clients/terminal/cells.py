"""Cells of the map as they are typed: `6,4`, and several as `3,0..3,7;9,2`."""

import re

from rollbook_clients.terminal.words import InputError
from rollbook_events import limits

_CELL = re.compile(r"[\[(]?\s*(\d{1,3})\s*,\s*(\d{1,3})\s*[\])]?")
_ENDS_IN_CELL = re.compile(rf"(.*?)\s*(?<!\S)({_CELL.pattern})", re.DOTALL)


def cell_in(text: str) -> list[int]:
    found = _CELL.fullmatch(text.strip())
    if not found or max(cell := [int(each) for each in found.groups()]) >= limits.MAP_SIDE:
        raise InputError(f"Write a cell as its column and row, such as 6,4, not {text[:40] or 'nothing'}")
    return cell


def cells_in(text: str) -> list[list[int]]:
    cells: set[tuple[int, int]] = set()
    for block in filter(str.strip, text.split(";")):
        columns, rows = zip(*map(cell_in, block.split("..", 1)), strict=True)
        across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        cells.update((column, row) for column in across for row in down)
    return [list(each) for each in sorted(cells)]


def last_cell(text: str) -> tuple[str, str]:
    """What comes before the cell that the text ends in, and that cell; or else all the text, and nothing."""
    found = _ENDS_IN_CELL.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")
