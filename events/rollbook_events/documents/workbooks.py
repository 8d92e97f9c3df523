"""One sheet of an xlsx workbook, as TSV. It is read row by row, so a far-off cell costs nothing."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rollbook_events import limits
from rollbook_events.documents.delimited import write_rows
from rollbook_events.documents.text import MAX_DOCUMENT_BYTES
from rollbook_events.names import listed, one_named
from rollbook_events.refusal import Refusal

# It warns of each feature that it skips, such as a drop-down list.
warnings.filterwarnings("ignore", module="openpyxl")


class WorkbookSheet(NamedTuple):
    sheets: Sequence[str]
    sheet: str
    text: str


def read_workbook(data: bytes, sheet: str | None = None, likely: str = "") -> WorkbookSheet:
    """The `sheet` that is asked for; else the `likely` one, if it is there; else the first."""
    from openpyxl import load_workbook  # slow to import

    if len(data) > limits.WORKBOOK_BYTES:
        raise Refusal(
            "limit", f"A workbook may be {limits.WORKBOOK_BYTES // 1024} KiB: paste its rows instead"
        )
    try:
        book = load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
        sheets = {each.title: each for each in book.worksheets if each.sheet_state == "visible"}
        name = one_named(sheet or likely, sheets)
        if sheet and not name:
            raise Refusal("not_found", f"The workbook has no sheet called {sheet}: it has {listed(sheets)}")
        chosen: Any = sheets[name or next(iter(sheets))]
        chosen.reset_dimensions()  # some programs state them wrongly
        return WorkbookSheet(list(sheets), chosen.title, write_rows(_rows(chosen.iter_rows()), "\t"))
    except Refusal:
        raise
    except Exception:  # a damaged file fails in any of the libraries for zip, XML and xlsx
        raise Refusal(
            "invalid", "This is not an xlsx workbook: save it as xlsx or CSV, with no password"
        ) from None


def _unpacked(data: bytes) -> BytesIO:
    """The same archive uncompressed. No part is inflated past the size that it states."""
    with ZipFile(BytesIO(data)) as packed, ZipFile(plain := BytesIO(), "w") as copy:
        if sum(each.file_size for each in packed.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
            most = limits.WORKBOOK_UNPACKED_BYTES // 1024**2
            raise Refusal("limit", f"A workbook may unpack to {most} MiB: paste its rows instead")
        for each in packed.infolist():
            if each.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("xlsx has no other kind of compression")
            with packed.open(each) as part:
                contents = part.read(each.file_size)
            if b"<!ENTITY" in contents.replace(b"\0", b""):
                raise ValueError("an XML entity could make a small part large")
            copy.writestr(each.filename, contents)
    return plain


def _rows(rows: Iterable[Sequence[Any]]) -> Iterator[list[str]]:
    size = 0
    for number, row in enumerate(rows, 1):
        if len(row) > limits.TABLE_COLUMNS * 10 or number > limits.WORKBOOK_ROWS:
            raise Refusal(
                "limit", f"The sheet has cells far from its table, by row {number:,}: paste its rows instead"
            )
        cells = [_shown(each) for each in row]
        while cells and not cells[-1]:
            cells.pop()
        if (size := size + len(cells) + sum(map(len, cells))) > MAX_DOCUMENT_BYTES:
            raise Refusal(
                "limit", f"A sheet may hold {MAX_DOCUMENT_BYTES // 1024} KiB of text: split it in two"
            )
        yield cells


def _shown(cell: Any) -> str:
    """A formula gives its last result, and a percent its points."""
    value = cell.value
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    return f"{value * 100:.12g}%" if "%" in cell.number_format else f"{value:.12g}"
