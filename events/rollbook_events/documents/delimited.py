"""Rows of cells, to and from CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from rollbook_events.refusal import Refusal

SEPARATORS = "\t,;|"

# A spreadsheet would run such a cell. After an apostrophe it shows it as text.
_LIKE_A_FORMULA = re.compile(r"['\s]*[-+=@]")
_NUMBER = re.compile("-[0-9]+")


def read_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells, without the spaces around them or the empty cells at its end."""
    row = 0
    try:
        for cells in csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            cells, row = [each.strip() for each in cells], row + 1
            while cells and not cells[-1]:
                cells.pop()
            yield cells
    except csv.Error:
        raise Refusal(
            "invalid", f"Row {row + 1}: a cell that begins with a quotation mark must end with one"
        ) from None


def write_rows(rows: Iterable[Sequence[str]], separator: str) -> str:
    csv.writer(written := StringIO(), delimiter=separator).writerows(rows)
    return written.getvalue()


def guarded(cell: str) -> str:
    return f"'{cell}" if _LIKE_A_FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell
