"""Large files: reading one several times, and replacing one atomically."""

import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

READ_BYTES = 64 * 1024
DRAFT_NAME = ".rollbook-{}.part"


class RereadableFile:
    """An open file as a `Source`. Closing the file stops every reader, in any thread."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.size = file.seek(0, os.SEEK_END)
        self.bytes_read = 0

    def __call__(self) -> Iterator[bytes]:
        offset = 0
        while True:
            self._file.seek(offset)  # each reader has its own offset
            if not (piece := self._file.read(READ_BYTES)):
                return
            offset += len(piece)
            self.bytes_read += len(piece)
            yield piece

    def percent_of(self, readings: int) -> int:
        return min(100, 100 * self.bytes_read // max(1, readings * self.size))


@contextmanager
def replacing(path: Path, check: Callable[[Path], None] = lambda draft: None) -> Iterator[IO[bytes]]:
    """Replace `path` atomically, once the new file is synced and checked. A device is written directly."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(DRAFT_NAME.format(secrets.token_hex(6)))
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        check(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def slug(name: str) -> str:
    """A name, made safe for use in a file name."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].rstrip("-") or "table"
