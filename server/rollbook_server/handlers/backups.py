"""The GM's export that is written to the data folder when a game session ends."""

import asyncio
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rollbook_events.commit import Commit
from rollbook_events.plain import JsonMap
from rollbook_events.table import SessionEnded
from rollbook_server.handlers.exporting import export_pages, header_for
from rollbook_server.handlers.files import DRAFT_NAME, replacing, slug
from rollbook_server.tables.runner import Runner

_FOLDER = "backups"

log = logging.getLogger(__name__)


@contextmanager
def _locked(folder: Path, *, alone: bool) -> Iterator[None]:
    """Writers share the lock. It dies with its process, so holding it alone means that none is at work."""
    if sys.platform == "win32":  # where a file that is being written cannot be removed
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        yield
    finally:
        os.close(descriptor)


def remove_unfinished(data: Path) -> None:
    """Remove the backups that a killed server left half written, unless another is writing one now."""
    with suppress(OSError), _locked(data / _FOLDER, alone=True):
        for draft in (data / _FOLDER).glob(DRAFT_NAME.format("*")):
            draft.unlink()


async def back_up(data: Path, runner: Runner, commit: Commit, ended: SessionEnded) -> JsonMap:
    """Returns a warning on failure instead of raising, since the game session has already ended."""
    name = Path(_FOLDER, f"{slug(runner.state.table.name)}-{runner.id}-session-{ended.number}.jsonl")
    header = header_for(runner, runner.state.table.seats[commit.seat], commit.seq, commit.hash)
    try:
        (data / name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _locked(data / _FOLDER, alone=False), replacing(data / name) as file:
            async for page, _ in export_pages(runner, header):
                file.write(page)
            file.flush()
            await asyncio.to_thread(os.fsync, file.fileno())  # slow, so it runs off the event loop
    except OSError as fault:
        log.error("The backup %s could not be written: %s", data / name, fault)
        return {"warning": f"The backup could not be written ({fault.strerror}): export the table yourself"}
    return {"backup": name.as_posix()}
