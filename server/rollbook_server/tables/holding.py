"""Holding a table against other processes, so that slow work is not overtaken by every quick command.

It is only for progress. What keeps the log right is still the comparison of the head on each append.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rollbook_server.store import Store, StoreUnavailable

HOLD_S = 4  # how long the table stays held after its holder has died
RETRY_S = 0.1


@asynccontextmanager
async def holding(store: Store, table: str) -> AsyncIterator[None]:
    async def renew() -> None:
        while True:
            await asyncio.sleep(1)
            with suppress(StoreUnavailable):
                await store.hold(table, HOLD_S)

    await store.hold(table, HOLD_S)
    renewing = asyncio.create_task(renew())
    try:
        yield
    finally:
        renewing.cancel()
        with suppress(StoreUnavailable):
            await store.hold(table, 0)
