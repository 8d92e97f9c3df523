"""The tables that this process has open."""

import asyncio
import time
from contextlib import suppress

from rollbook_domain.engine.seeds import Keyring
from rollbook_events import frames
from rollbook_events.refusal import Refusal
from rollbook_server.store import Store, StoreUnavailable, TableRecord
from rollbook_server.tables.derived_cache import DerivedCache
from rollbook_server.tables.runner import Admit, OnStored, Runner
from rollbook_server.tables.subscribers import Subscriber, Writer
from rollbook_server.tables.tokens import bad_token, claim_of, deleted_table

POLL_S = 15.0  # how often a table is polled, in case a notification was lost, and its presence renewed
IDLE_S = 120.0
UNREADABLE_S = 60.0  # before a table that failed to load is tried again


def _recently_unreadable(runner: Runner) -> bool:
    """Remember a failed load for a while, or each reconnect would replay the log up to the fault."""
    return runner.unreadable is not None and time.monotonic() - runner.used_at < UNREADABLE_S


class OpenTables:
    def __init__(self, store: Store, on_stored: OnStored) -> None:
        self.store, self._on_stored = store, on_stored
        self.runners: dict[str, Runner] = {}
        self._opening: dict[str, asyncio.Task[Runner]] = {}
        self._derived_cache = DerivedCache()

    def count_unreadable(self) -> int:
        return sum(map(_recently_unreadable, list(self.runners.values())))

    async def join(self, hello: frames.Hello, writer: Writer, admit: Admit) -> tuple[Runner, Subscriber]:
        """The token's signature is checked first, so that a stranger cannot make a table load."""
        claim = claim_of(hello.token)
        record = await self.store.record(claim.table)
        if record is None:
            secret = await self.store.tombstone(claim.table)
            if secret is None:
                raise bad_token()
            claim.check(hello.token, Keyring(secret))
            raise deleted_table()
        claim.check(hello.token, Keyring(record.secret))
        runner = await self.runner(record)
        return runner, await runner.join(claim, hello.after, writer, admit)

    async def table(self, table: str) -> Runner:
        record = await self.store.record(table) if table.isascii() and table.isalnum() else None
        if record is None:
            raise Refusal("not_found", "There is no such table")
        return await self.runner(record)

    async def runner(self, record: TableRecord) -> Runner:
        runner = self.runners.get(record.id)
        if runner and _recently_unreadable(runner):
            raise runner.closed_refusal()
        if runner is None or runner.closed:
            if record.id not in self._opening:
                self._opening[record.id] = asyncio.create_task(self._open(record))
            runner = await asyncio.shield(self._opening[record.id])
        runner.used_at = time.monotonic()
        return runner

    async def _open(self, record: TableRecord) -> Runner:
        try:
            # Listed even if it fails to open, so that the sweep unwatches it later.
            runner = Runner(self.store, record, self._derived_cache, self._on_stored)
            try:
                await runner.open()
            except BaseException:
                runner.close("the table did not open")
                raise
            finally:
                self.runners[record.id] = runner
            return runner
        finally:
            del self._opening[record.id]

    async def delete(self, record: TableRecord) -> None:
        await self.store.save_tombstone(record.id, record.secret)
        await self.store.delete(record.id)
        if runner := self.runners.get(record.id):
            runner.close("the table was deleted")

    async def sweep_forever(self) -> None:
        """Poll open tables and evict idle ones. The work is spread over the interval, to avoid a spike."""
        while True:
            tables = list(self.runners)
            for table in tables:
                await asyncio.sleep(POLL_S / len(tables))
                with suppress(StoreUnavailable):
                    await self.sweep(table, IDLE_S)
            await asyncio.sleep(0 if tables else POLL_S)

    async def sweep(self, table: str, idle_s: float) -> None:
        runner = self.runners.get(table)
        if runner is None or table in self._opening or _recently_unreadable(runner):
            return
        if runner.closed or (runner.idle and time.monotonic() - runner.used_at >= idle_s):
            runner.close("the table is idle")
            del self.runners[table]
            await self.store.unwatch(table)
        elif runner.subscribers.viewers:
            runner.wake()

    def close(self) -> None:
        for runner in self.runners.values():
            runner.close("the server is stopping")
