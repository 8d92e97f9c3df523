"""Who is online at one table, across processes."""

import asyncio
import time
from collections.abc import Callable

from rollbook_server.store import Store
from rollbook_server.tables.subscribers import Subscribers

RENEW_S = 10.0  # well within the store's lifetime for a process's list
_READ_EVERY_S = 1.0


class Presence:
    """Other processes' commits wake a table often, and must not each cost a write and a read of this."""

    def __init__(self, store: Store, table: str, subscribers: Subscribers) -> None:
        self._store, self._table, self._subscribers = store, table, subscribers
        self._written: set[str] | None = None
        self._written_at = self._read_at = 0.0
        self._later: asyncio.TimerHandle | None = None

    async def sync(self, *, woken_by_commits: bool, wake: Callable[[], None]) -> None:
        seats, now = self._subscribers.seats, time.monotonic()
        if seats != self._written or now - self._written_at >= RENEW_S:
            self._written = None  # in case the write's outcome is unknown
            await self._store.set_online(self._table, seats)
            self._written, self._written_at = seats, now
        elif woken_by_commits and now - self._read_at < _READ_EVERY_S:
            # The same wake-up may have been for a change of presence too, so look again soon.
            self._later = self._later or asyncio.get_running_loop().call_later(_READ_EVERY_S, wake)
            return
        if self._later:
            self._later.cancel()
        self._read_at, self._later = now, None
        self._subscribers.announce(await self._store.online(self._table) | self._subscribers.seats)
