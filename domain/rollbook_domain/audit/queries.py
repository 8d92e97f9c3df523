"""Asking for an export. It comes in pieces, which the server makes only as they are asked for."""

from typing import Literal, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import ANYONE, LogQuery, query
from rollbook_domain.engine.table import Seat, Table
from rollbook_events.bounds import Seq

Format = Literal["jsonl", "markdown", "csv", "html"]
SUFFIXES: dict[Format, str] = {"jsonl": ".jsonl", "markdown": ".md", "csv": ".csv", "html": ".html"}


class ExportBegun(TypedDict):
    filename: str
    seq: int  # the last commit in it
    hash: str


@query("export.start", ANYONE)
@frozen
class StartExport(LogQuery):
    """Begin an export of what this seat may see, or with `player_safe`, of what everyone saw.

    `html` is the report. Any format but `jsonl` may be narrowed to a game `session`.
    Only `jsonl` holds `pictures`.
    For a GM or a player, this first retires the dice seeds if that lets them check a roll.
    """

    RESULT = ExportBegun
    format: Format = "jsonl"
    session: Seq | None = None
    player_safe: bool = False
    pictures: bool = True


class ExportPiece(TypedDict):
    text: str
    percent: int
    last: bool


@query("export.next", ANYONE)
@frozen
class ContinueExport(LogQuery):
    """The next piece of this connection's export. It may be empty, and need not end at a line's end."""

    RESULT = ExportPiece


def awaits_reveal(table: Table, seat: Seat) -> bool:
    """Whether a reveal would let this seat check a roll.

    Secret rolls count only for a GM: a player never gets that seed, and the reveal would betray the roll.
    """
    if seat.role == "spectator":
        return False
    return table.awaits_reveal("open") or (seat.role == "gm" and table.awaits_reveal("secret"))
