"""Terrain as it is kept and sent: each row in run lengths, such as `12.3#~`.

A count of one is left out, and so is open ground at the end of a row.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby

from rollbook_events.maps import Cell, Run, Terrain

OPEN, ROUGH, MUD, WALL = ".:~#"
MARKS: Mapping[Terrain, str] = {"open": OPEN, "rough": ROUGH, "mud": MUD, "wall": WALL}
TERRAINS = {mark: terrain for terrain, mark in MARKS.items()}

Rows = Mapping[str, str]  # by the row's number; one that is all open is left out

_RUN = re.compile(r"(\d*)(\D)")


@lru_cache(maxsize=4096)
def unpacked(row: str, columns: int) -> str:
    """One mark for each cell."""
    return "".join(mark * int(count or 1) for count, mark in _RUN.findall(row))[:columns].ljust(columns, OPEN)


def packed(marks: str) -> str:
    runs = ((len(list(run)), mark) for mark, run in groupby(marks.rstrip(OPEN)))
    return "".join(f"{count}{mark}" if count > 1 else mark for count, mark in runs)


def runs_of(cells: Iterable[Cell]) -> tuple[Run, ...]:
    ordered = sorted(set(cells), key=lambda cell: cell[::-1])
    stretches = groupby(enumerate(ordered), lambda each: (each[1][1], each[1][0] - each[0]))
    runs = ([cell for _, cell in stretch] for _, stretch in stretches)
    return tuple(Run(run[0][1], run[0][0], len(run)) for run in runs)


def painted(rows: Rows, columns: int, runs: Iterable[Run], terrain: Terrain) -> Rows:
    changed = dict(rows)
    for row, in_row in groupby(runs, lambda run: str(run.row)):
        marks = list(unpacked(changed.get(row, ""), columns))
        for run in in_row:
            marks[run.column : run.column + run.length] = MARKS[terrain] * run.length
        changed[row] = packed("".join(marks))
    return {row: marks for row, marks in changed.items() if marks}


def cropped(rows: Rows, columns: int, height: int) -> Rows:
    kept = {row: packed(unpacked(marks, columns)) for row, marks in rows.items() if int(row) < height}
    return {row: marks for row, marks in kept.items() if marks}
