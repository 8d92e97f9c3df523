"""A table's backup: a GM's export in the data folder, which grows whenever a game session ends.

Only new commits are read from the store. The rest are copied from the last backup, which is replaced only by
a file that holds all its commits. One that is damaged, or holds commits that the log has lost, is left alone.
"""

import asyncio
import errno
import logging
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import IO
from weakref import WeakValueDictionary

from attrs import evolve

from rollbook_domain.audit.picture_lines import picture_line
from rollbook_domain.engine.table import Table
from rollbook_domain.views.commits import exported
from rollbook_events.audience import A_GM
from rollbook_events.chain import canonical, commit_hash
from rollbook_events.commit import Commit, read_commit
from rollbook_events.event import UnreadableLog
from rollbook_events.plain import JsonMap
from rollbook_server.handlers.backup_files import (
    Added,
    Backup,
    Withdrawals,
    backups_of,
    is_intact,
    pictures_held,
    pictures_named,
    write_backup,
)
from rollbook_server.handlers.exporting import header_for
from rollbook_server.handlers.files import DRAFT_NAME, slug
from rollbook_server.handlers.picture_copies import stored_pictures, whole_picture
from rollbook_server.tables.runner import Runner
from rollbook_server.tables.table_log import Diverged

_FOLDER = "backups"
_LOCKS = "locks"
_PATIENCE_S = 120  # for another process to finish the same table's backup
_RETRY_S = 0.05

_writers: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()

log = logging.getLogger(__name__)


@contextmanager
def _locked(path: Path, *, alone: bool) -> Iterator[None]:
    """A lock that dies with its process. Taking it `alone` raises BlockingIOError while another has it."""
    if sys.platform == "win32":  # where a file that is open can be neither removed nor replaced
        yield
        return
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        yield
    finally:
        os.close(descriptor)


@asynccontextmanager
async def _only_writer(lock: Path) -> AsyncIterator[None]:
    """Otherwise a slow repeat of an old command could put a shorter file in the place of a longer one."""
    async with _writers.setdefault(lock, asyncio.Lock()):
        lock.parent.mkdir(mode=0o700, exist_ok=True)
        lock.touch()
        deadline = time.monotonic() + _PATIENCE_S
        with ExitStack() as held:
            while True:
                with suppress(BlockingIOError):
                    held.enter_context(_locked(lock, alone=True))
                    break
                if time.monotonic() > deadline:
                    raise OSError(errno.EBUSY, "another process is still writing it")
                await asyncio.sleep(_RETRY_S)
            yield


def remove_unfinished(data: Path) -> None:
    """Remove the backups that a killed server left half written, unless another is writing one now."""
    with suppress(OSError), _locked(data / _FOLDER, alone=True):
        for draft in (data / _FOLDER).glob(DRAFT_NAME.format("*")):
            draft.unlink()


async def back_up(data: Path, runner: Runner, commit: Commit) -> JsonMap:
    """Returns a warning on failure instead of raising, since the game session has already ended."""
    folder = data / _FOLDER
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        async with _only_writer(data / _LOCKS / f"backup-{runner.id}"):
            with _locked(folder, alone=False):
                path = await _backup_through(commit, runner, folder)
    except (OSError, UnreadableLog) as fault:
        log.error("A backup could not be written in %s: %s", folder, fault, extra={"table": runner.id})
        cause = fault.strerror if isinstance(fault, OSError) else fault
        return {"warning": f"The backup could not be written ({cause}): export the table yourself"}
    return {"backup": path.relative_to(data).as_posix()}


async def _backup_through(commit: Commit, runner: Runner, folder: Path) -> Path:
    base = await _longest_backup(runner, folder)
    if base and base.header.commits >= commit.seq:
        await _check_not_lost(runner, commit)
        return base.path
    table, events = runner.state.table, runner.system.registry.events
    header = header_for(runner, table.seats[commit.seat], commit.seq, commit.hash)
    path = _path_for(folder, table.name, runner.id, base)
    withdrawals = Withdrawals(table.withdrawn, lambda line: exported(read_commit(line, events), A_GM, table))
    with tempfile.TemporaryFile(dir=folder) as commits, tempfile.TemporaryFile(dir=folder) as pictures:
        await _write_commits(runner, base, commit, commits)
        stored, held = await stored_pictures(runner), await asyncio.to_thread(pictures_held, base)
        named = (
            await asyncio.to_thread(pictures_named, base, withdrawals, commits) if stored or held else set()
        )
        written = await _write_pictures(runner, named & (stored - held), pictures)
        new = Backup(path, evolve(header, pictures=written + len(named & held)))
        await asyncio.to_thread(write_backup, new, base, withdrawals, Added(commits, pictures, named & held))
    return path


async def _longest_backup(runner: Runner, folder: Path) -> Backup | None:
    """The longest that is intact, and with which the log begins."""
    for backup in await asyncio.to_thread(backups_of, folder, runner.id):
        in_log = await runner.log.hash_at(backup.header.commits) == backup.header.head
        if in_log and await asyncio.to_thread(is_intact, *backup):
            return backup
    return None


def _path_for(folder: Path, name: str, table: str, base: Backup | None) -> Path:
    """A backup keeps its file as it grows, even if its table is renamed.

    Any other file, such as one of release 0.1, is never replaced.
    """
    if base and re.fullmatch(rf"[\w-]+-{table}(-\d+)?", base.path.stem):
        return base.path
    stem = f"{slug(name)}-{table}"
    paths = (folder / f"{stem}{suffix}.jsonl" for suffix in chain([""], (f"-{n}" for n in count(2))))
    return next(path for path in paths if not os.path.lexists(path))


async def _write_commits(runner: Runner, base: Backup | None, last: Commit, into: IO[bytes]) -> None:
    """Those that follow `base`, each checked against the hash before it."""
    after, head = (base.header.commits, base.header.head) if base else (0, "")
    try:
        async for page in runner.log.commits(after, last.seq):
            into.write(await runner.lane.run(partial(_linked_lines, head, page, runner.state.table)))
            head = page[-1].hash
    except UnreadableLog:
        await _check_not_lost(runner, last)
        raise
    if head != last.hash:
        raise Diverged


def _linked_lines(head: str, page: list[Commit], table: Table) -> bytes:
    lines = []
    for commit in page:
        line = exported(commit, A_GM, table)
        if (head := commit_hash(head, line)) != commit.hash:
            raise UnreadableLog(f"commit {commit.seq} does not match its hash")
        lines.append(canonical(line) + b"\n")
    return b"".join(lines)


async def _write_pictures(runner: Runner, pictures: set[str], into: IO[bytes]) -> int:
    """Returns how many there were, since one may be removed meanwhile."""

    def write(data: bytes) -> None:
        into.write(canonical(picture_line(data)) + b"\n")

    written = 0
    for picture in sorted(pictures):
        if data := await whole_picture(runner.store, runner.id, picture):
            await asyncio.to_thread(write, data)
            written += 1
    return written


async def _check_not_lost(runner: Runner, commit: Commit) -> None:
    if await runner.log.hash_at(commit.seq) != commit.hash:
        raise Diverged
