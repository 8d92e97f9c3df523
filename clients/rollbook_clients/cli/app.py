"""The command line's one application, on which each module of this package hangs its commands."""

from pathlib import Path

import typer

app = typer.Typer(
    name="rollbook",
    help="An event-sourced server for tabletop role-playing games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Mistake(Exception):
    """Ends the program with this message on standard error, and no traceback."""


def read_bytes(file: Path, most: int) -> bytes:
    """Reads one byte past `most`, which is enough to have an oversized file refused."""
    try:
        with file.open("rb") as opened:
            return opened.read(most + 1)
    except OSError as fault:
        raise Mistake(f"Cannot read {file}: {fault.strerror}") from None
