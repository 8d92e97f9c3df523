"""Reading and writing the files that commands are given, with faults reported under the file's name."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

from typer import Argument, Option

from rollbook_clients.cli.errors import CommandError
from rollbook_domain.audit.queries import SUFFIXES, Format
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.files import RereadableFile, replacing

ExportFile = Annotated[Path, Argument(help="An export, in JSON Lines.")]
Session = Annotated[int | None, Option(min=1, help="Only this game session, by its number.")]
PlayerSafe = Annotated[bool, Option("--player-safe", help="Only what everyone at the table saw.")]


def read_bytes(file: Path, most: int) -> bytes:
    """Reads one byte past `most`, which is enough to have an oversized file refused."""
    try:
        with file.open("rb") as opened:
            return opened.read(most + 1)
    except OSError as fault:
        raise CommandError(f"Cannot read {file}: {fault.strerror}") from None


@contextmanager
def reading(file: Path) -> Iterator[RereadableFile]:
    """Open a file to be read more than once. A refusal inside the block is reported with its name."""
    try:
        opened = file.open("rb")
    except OSError as fault:
        raise CommandError(f"Cannot read {file}: {fault.strerror}") from None
    try:
        with opened, tempfile.SpooledTemporaryFile(1024 * 1024) as copy:
            if not opened.seekable():  # a pipe can be read only once
                shutil.copyfileobj(opened, copy)
            yield RereadableFile(opened if opened.seekable() else copy)
    except Refusal as fault:
        raise CommandError(f"{file}: {fault.message}") from None
    except BrokenPipeError:
        raise
    except OSError as fault:
        raise CommandError(f"Cannot read {file}: {fault.strerror}") from None


@contextmanager
def writing(out: Path) -> Iterator[IO[bytes]]:
    try:
        with replacing(out) as file:
            yield file
    except OSError as fault:
        raise CommandError(f"Cannot write {out}: {fault.strerror}") from None


def format_of(out: Path) -> Format | None:
    return next((kind for kind, suffix in SUFFIXES.items() if suffix == out.suffix.lower()), None)
