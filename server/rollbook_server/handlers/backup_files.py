"""The files of backups: checking one, and writing a longer one from it. All of this blocks."""

import errno
import heapq
import os
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

import orjson

from rollbook_domain.audit.format import Header, Sealer
from rollbook_domain.audit.verify import header_of
from rollbook_events.chain import canonical
from rollbook_events.event import Stored
from rollbook_events.pictures import pictures_in_json
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.files import RereadableFile, replacing

_BLOCK_BYTES = 1024 * 1024


class Backup(NamedTuple):
    path: Path
    header: Header


class Withdrawals(NamedTuple):
    seqs: frozenset[int]
    apply: Callable[[Stored], Stored]  # takes the text out of a commit's line


class Added(NamedTuple):
    commits: IO[bytes]
    pictures: IO[bytes]  # their lines, in order
    kept: set[str]  # the last backup's pictures that a commit still names


def backups_of(folder: Path, table: str) -> list[Backup]:
    """The GM's exports that are named for this table, longest first."""
    found = []
    for path in sorted(folder.glob(f"*-{table}*.jsonl")):
        try:
            with path.open("rb") as file:
                found.append(Backup(path, header_of(RereadableFile(file))))
        except (OSError, Refusal):
            continue
    return sorted((each for each in found if each.header.role == "gm"), key=lambda each: -each.header.commits)


def is_intact(path: Path, header: Header) -> bool:
    """Whether the file is, byte for byte, what its seal was made from."""
    sealer = Sealer(header)
    try:
        with path.open("rb") as file:
            left = os.fstat(file.fileno()).st_size - len(sealer.opening) - len(sealer.closing)
            if file.readline() != sealer.opening:
                return False
            while left > 0 and (block := file.read(min(left, _BLOCK_BYTES))):
                left -= len(sealer.copied(block))
            return file.read() == sealer.closing
    except OSError:
        return False


def pictures_named(base: Backup | None, withdrawals: Withdrawals, commits: IO[bytes]) -> set[str]:
    """By the commits of `base`, and by those that are to follow them."""
    commits.seek(0)
    blocks = chain(_commits_of(base, withdrawals) if base else (), commits)
    return {picture for block in blocks for picture in pictures_in_json(block)}


def pictures_held(base: Backup | None) -> set[str]:
    return set(map(_picture_on, _picture_lines(base)))


def write_backup(new: Backup, base: Backup | None, withdrawals: Withdrawals, added: Added) -> None:
    """Write what `base` holds and what is `added`. The file is read back before it takes its name."""

    def check(draft: Path) -> None:
        if not is_intact(draft, new.header):
            raise OSError(errno.EIO, "it did not read back as it was written")

    sealer = Sealer(new.header)
    with replacing(new.path, check) as file:
        file.write(sealer.opening)
        file.writelines(map(sealer.copied, _commits_of(base, withdrawals) if base else ()))
        file.writelines(map(sealer.copied, RereadableFile(added.commits)()))
        added.pictures.seek(0)
        kept = (line for line in _picture_lines(base) if _picture_on(line) in added.kept)
        file.writelines(map(sealer.copied, heapq.merge(kept, added.pictures)))
        file.write(sealer.closing)
    _sync(new.path.parent)


def _commits_of(backup: Backup, withdrawals: Withdrawals) -> Iterator[bytes]:
    with backup.path.open("rb", _BLOCK_BYTES) as file:
        file.readline()
        seq = 0
        while seq < backup.header.commits:
            if not (lines := file.readlines(_BLOCK_BYTES)[: backup.header.commits - seq]):
                raise OSError(errno.EIO, "the last backup was cut short meanwhile")
            for each in withdrawals.seqs.intersection(range(seq + 1, seq + len(lines) + 1)):
                at = each - seq - 1
                lines[at] = canonical(withdrawals.apply(orjson.loads(lines[at]))) + b"\n"
            seq += len(lines)
            yield b"".join(lines)


def _picture_lines(backup: Backup | None) -> Iterator[bytes]:
    if backup and backup.header.pictures:
        with backup.path.open("rb", _BLOCK_BYTES) as file:
            first = 1 + backup.header.commits
            yield from islice(file, first, first + backup.header.pictures)


def _picture_on(line: bytes) -> str:
    """The hash is a canonical line's first value, so the rest need not be read."""
    return pictures_in_json(line[:100]).pop()


def _sync(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
