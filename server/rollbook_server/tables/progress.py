"""Telling a client how far its long command or query has come."""

import asyncio
import time

from rollbook_events import frames
from rollbook_server.tables.subscribers import Writer

EVERY_S = 0.25
_LOADING_PERCENT = 30  # reading the commits takes about this share of a revision's time


class ProgressReporter:
    """Quick work sends nothing. Any method may be called from any thread."""

    def __init__(self, writer: Writer, call: str) -> None:
        self._writer, self._call, self._loop = writer, call, asyncio.get_running_loop()
        self._due, self._percent = time.monotonic() + EVERY_S, 0

    def loading(self, done: int, of: int) -> None:
        self._report(_LOADING_PERCENT * done // of)

    def working(self, done: int, of: int) -> None:
        self._report(_LOADING_PERCENT + (99 - _LOADING_PERCENT) * done // of)

    def counting(self, done: int, of: int) -> None:
        """For work that loads nothing first."""
        self._report(99 * done // of)

    def _report(self, percent: int) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due, self._percent = now + EVERY_S, max(self._percent, percent)
            frame = frames.Progress(type="progress", call=self._call, percent=self._percent)
            self._loop.call_soon_threadsafe(self._writer.write, self._writer.encode(frame))
