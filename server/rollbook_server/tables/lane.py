"""Where a table's computing is done: on the event loop while it is quick, and otherwise in a thread."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rollbook_server import limits
from rollbook_server.tables.gc_tuning import collecting_often
from rollbook_server.tables.time_slice import OutOfTime, can_interrupt, within_slice

T = TypeVar("T")

_LOOP_SHARE = 0.5  # of the event loop's time, at most, for one table
_THREADS_A_TABLE = 2  # so that a long revision holds up no other seat, and no table fills the pool
_POOL = ThreadPoolExecutor(8, "lane")


class Lane:
    __slots__ = ("_back_on_loop_at", "_threads")

    def __init__(self) -> None:
        self._back_on_loop_at = 0.0
        self._threads = asyncio.Semaphore(_THREADS_A_TABLE)

    async def run(self, work: Callable[[], T]) -> T:
        """`work` must be pure: if it outlasts its slice, it is stopped and done again in a thread."""
        began = time.monotonic()
        if began >= self._back_on_loop_at and can_interrupt():
            try:
                return within_slice(work)
            except OutOfTime:
                pass
            finally:
                since = max(self._back_on_loop_at, began - limits.SLICE_MS / 1000 / _LOOP_SHARE)
                self._back_on_loop_at = since + (time.monotonic() - began) / _LOOP_SHARE
        return await self.in_thread(work)

    async def in_thread(self, work: Callable[[], T]) -> T:
        """For work that is known to be slow, or that cannot be done twice."""
        async with self._threads:
            with collecting_often():
                return await asyncio.get_running_loop().run_in_executor(_POOL, work)
