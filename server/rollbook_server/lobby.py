"""The tables that this process has open."""

import asyncio
import hmac
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from rollbook_domain.dice.seeds import Keyring
from rollbook_events import frames
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.door import WrongGuesses
from rollbook_server.gallery import Sitter
from rollbook_server.metrics import Metrics
from rollbook_server.outlet import Outlet
from rollbook_server.runner import Runner
from rollbook_server.settings import Settings
from rollbook_server.store import Store, StoreUnavailable, TableRecord
from rollbook_server.tokens import bad_token, claim_of
from rollbook_server.warmth import Warmth

POLL_S = 15.0  # the backstop for lost wake-ups, and how often presence is renewed
IDLE_S = 120.0
UNREADABLE_S = 60.0  # before a table that failed to load is tried again
_OUTAGE_LOGGED_EVERY_S = 10.0

log = logging.getLogger(__name__)


def _given_up(runner: Runner) -> bool:
    """Its clients keep knocking, and each knock would replay the log as far as the fault."""
    return runner.unreadable is not None and time.monotonic() - runner.used_at < UNREADABLE_S


class Lobby:
    def __init__(self, store: Store, settings: Settings, host_key: str) -> None:
        self.store, self.settings = store, settings
        self.addresses: Sequence[str] = ()  # where other machines can reach this server
        self._host_key = host_key
        self.runners: dict[str, Runner] = {}
        self._opening: dict[str, asyncio.Task[Runner]] = {}
        self._warmth = Warmth()
        limited = bool(settings.commands_per_second)
        self.wrong_tokens = WrongGuesses(limits.WRONG_TOKENS_PER_MINUTE if limited else 0, "token")
        self.wrong_keys = WrongGuesses(limits.WRONG_KEYS_PER_MINUTE if limited else 0, "host key")
        self.metrics = Metrics()
        self.metrics.tables.set_function(lambda: len(self.runners))
        self.metrics.unreadable.set_function(lambda: sum(map(_given_up, list(self.runners.values()))))
        self._quiet_until = 0.0

    def note_outage(self, fault: StoreUnavailable) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _OUTAGE_LOGGED_EVERY_S
            log.error("%s", fault)

    def check_key(self, key: str) -> None:
        if not hmac.compare_digest(key.strip().encode(), self._host_key.encode()):
            raise Refusal(
                "unauthorized", "That is not this server's host key: it is in the link shown at start-up"
            )

    async def join(self, hello: frames.Hello, outlet: Outlet) -> tuple[Runner, Sitter]:
        """The token's signature is checked first, so that a stranger cannot make a table load."""
        claim = claim_of(hello.token)
        record = await self.store.record(claim.table)
        if record is None:
            raise bad_token()
        claim.check(hello.token, Keyring(record.secret))
        runner = await self.runner(record)
        return runner, await runner.join(claim, hello.after, outlet)

    async def table(self, table: str) -> Runner:
        record = await self.store.record(table) if table.isascii() and table.isalnum() else None
        if record is None:
            raise Refusal("not_found", "There is no such table")
        return await self.runner(record)

    async def runner(self, record: TableRecord) -> Runner:
        runner = self.runners.get(record.id)
        if runner and _given_up(runner):
            raise runner.why_closed()
        if runner is None or runner.closed:
            if record.id not in self._opening:
                self._opening[record.id] = asyncio.create_task(self._open(record))
            runner = await asyncio.shield(self._opening[record.id])
        runner.used_at = time.monotonic()
        return runner

    async def _open(self, record: TableRecord) -> Runner:
        try:
            # Listed even if it fails to open, so that the sweep stops watching it.
            runner = Runner(self.store, record, self._warmth)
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

    async def delete(self, table: str) -> None:
        await self.store.delete(table)
        if runner := self.runners.get(table):
            runner.close("the table was deleted")

    async def keep_house(self) -> None:
        """Tables are visited one after another through the interval, so that there is no spike."""
        while True:
            tables = list(self.runners)
            for table in tables:
                await asyncio.sleep(POLL_S / len(tables))
                with suppress(StoreUnavailable):
                    await self.sweep(table, IDLE_S)
            await asyncio.sleep(0 if tables else POLL_S)

    async def sweep(self, table: str, idle_s: float) -> None:
        runner = self.runners.get(table)
        if runner is None or table in self._opening or _given_up(runner):
            return
        if runner.closed or (runner.idle and time.monotonic() - runner.used_at >= idle_s):
            runner.close("the table is idle")
            del self.runners[table]
            await self.store.unwatch(table)
        elif runner.gallery.sitters:
            runner.wake()

    def close(self) -> None:
        for runner in self.runners.values():
            runner.close("the server is stopping")
