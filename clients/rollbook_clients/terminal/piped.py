"""Play with no terminal: lines from standard input, the log as plain text."""

import asyncio
import codecs
import os
import sys
import threading
from collections.abc import AsyncIterator, Iterable

from rollbook_clients.terminal.session import Session
from rollbook_clients.terminal.styled_lines import StyledLine, plain
from rollbook_events import limits

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # as Windows PowerShell saves a script


class PlainOutput:
    def show(self, lines: Iterable[StyledLine]) -> None:
        for line in lines:
            print(plain(line), flush=True)

    def complain(self, lines: Iterable[StyledLine]) -> None:
        for line in lines:
            print(plain(line), file=sys.stderr, flush=True)


async def _read() -> bytes:
    """Reads in a daemon thread, since a read blocked in the loop's executor would keep Python running."""
    loop = asyncio.get_running_loop()
    chunks: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        try:
            chunk = os.read(0, 65536)
        except OSError:
            chunk = b""
        if not loop.is_closed():
            loop.call_soon_threadsafe(chunks.put_nowait, chunk)

    threading.Thread(target=read, daemon=True).start()
    return await chunks.get()


async def _input_lines() -> AsyncIterator[str]:
    chunk, unfinished = await _read(), ""
    encoding = "utf-16" if chunk.startswith(_UTF16_MARKS) else "utf-8-sig"
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    while chunk:
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        for line in lines:
            yield line.removesuffix("\r")
        # An endless line is cut, but stays long enough to be refused.
        chunk, unfinished = await _read(), unfinished[: limits.FRAME_BYTES + 1]
    yield unfinished + decoder.decode(b"", final=True)


async def run_lines(session: Session, *, strict: bool) -> bool:
    """Each line waits for the answer to the one before. False if `strict` stopped at a refusal."""
    await session.caught_up()
    async for line in _input_lines():
        if not await session.enter(line) and strict:
            return False
        if session.finished:
            break
    await session.caught_up()
    return True
