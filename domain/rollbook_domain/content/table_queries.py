"""Trying a table before it is loaded, opening a workbook, and writing content out as a table."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.content.columns import columns_for, layouts_of
from rollbook_domain.content.packs import ColumnFields
from rollbook_domain.content.table_reading import Table, likeliest
from rollbook_domain.content.table_writing import table_rows
from rollbook_domain.engine.commands import GM, Query, query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.shelf import HOMEBREW
from rollbook_domain.interface.system import rules_of
from rollbook_events.bounds import Name
from rollbook_events.documents.delimited import write_rows
from rollbook_events.documents.workbooks import read_workbook
from rollbook_events.refusal import Refusal


class SectionFacts(TypedDict):
    section: str
    usual: Sequence[str]  # headings
    fields: Sequence[str]  # what a column may hold; so may `MAP.KEY`, for any key of a map


class Sections(TypedDict):
    sections: Sequence[SectionFacts]
    likeliest: NotRequired[str]


@query("pack.sections", GM)
@frozen
class ListSections(Query):
    """The kinds of table that `pack.load` takes as its `section`.

    With a table's `text`, it also gives the `likeliest` for its headings, if any knows two of them.
    """

    text: str = ""

    def answer(self, scene: Scene) -> Sections:
        system = rules_of(scene.game)
        kinds = [columns_for(system, section) for section in layouts_of(system)]
        answer: Sections = {
            "sections": [
                {
                    "section": each.layout.section,
                    "usual": [each.heading(column) for column in each.usual],
                    "fields": [column.field for column in each.all],
                }
                for each in kinds
            ]
        }
        if self.text.strip() and (kind := likeliest(self.text, kinds)):
            answer["likeliest"] = kind.layout.section
        return answer


class RowTried(TypedDict):
    row: int
    name: str
    cells: Sequence[str]
    changes: bool  # an entry that is there already
    fault: NotRequired[str]


class TableTried(TypedDict):
    headings: Sequence[str]
    columns: Sequence[str]  # each one's field, or "" where it is left out
    faults: Sequence[str]  # of the columns. While there are any, no row is judged.
    rows: Sequence[RowTried]


@query("pack.try", GM)
@frozen
class TryTable(Query):
    """What `pack.load` would make of a table: the field of each column, and each row's fault if it has one.

    A column with an unknown heading is left out here. To load the table so, send its `columns`.
    """

    section: Name
    text: str
    columns: ColumnFields | None = None

    def answer(self, scene: Scene) -> TableTried:
        table = Table(self.text, columns_for(rules_of(scene.game), self.section), self.columns)
        rows: list[RowTried] = [
            {"row": row.number, "name": "", "cells": row.cells, "changes": False} for row in table.rows
        ]
        if not (faults := table.column_faults()):
            for row, outcome in zip(rows, table.define(scene.trial()), strict=True):
                row["name"], row["changes"] = outcome.name, outcome.changes
                if outcome.fault:
                    row["fault"] = outcome.fault
        columns = [each.field if each else "" for each in table.columns]
        return {"headings": table.headings, "columns": columns, "faults": faults, "rows": rows}


class SheetRead(TypedDict):
    sheets: Sequence[str]
    sheet: str
    text: str


@query("pack.workbook", GM)
@frozen
class ReadWorkbook(Query):
    """One `sheet` of an xlsx file, whose `data` is in base64, as TSV for `pack.load`.

    By default it is the sheet that is named like the `section`, or else the first.
    """

    data: str
    sheet: Name | None = None
    section: Name | None = None

    def answer(self, scene: Scene) -> SheetRead:
        try:
            data = b64decode(self.data, validate=True)
        except ValueError:
            raise Refusal("invalid", "The data must be in base64") from None
        sheets, sheet, text = read_workbook(data, self.sheet, self.section or "")
        return {"sheets": sheets, "sheet": sheet, "text": text}


class TableWritten(TypedDict):
    text: str
    filename: str


@query("pack.table", GM)
@frozen
class WriteTable(Query):
    """A `section` of the homebrew, or with `built_in` of all content, as a table that `pack.load` reads.

    A cell that a spreadsheet would take for a formula has an apostrophe before it.
    """

    section: Name
    format: Literal["csv", "tsv"] = "csv"
    built_in: bool = False

    def answer(self, scene: Scene) -> TableWritten:
        game, columns = scene.game, columns_for(rules_of(scene.game), self.section)
        shelf, needs = columns.shelf, columns.layout.needs
        found = shelf.all(game) if self.built_in else game.get(HOMEBREW, shelf.name)
        entries = {key: each for key, each in found.items() if not needs or getattr(each, needs)}
        replaced = [each for key, each in shelf.built_in(game).items() if key in entries]
        rows = table_rows(columns, list(entries.values()), replaced)
        return {
            "text": write_rows(rows, "," if self.format == "csv" else "\t"),
            "filename": f"{columns.layout.section}.{self.format}",
        }
