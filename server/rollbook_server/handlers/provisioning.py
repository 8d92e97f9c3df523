"""Creating tables: empty, as a demo, or staged for a fork or an import. Each appears atomically."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rollbook_domain.engine.deciding import DecideInputs, decide
from rollbook_domain.engine.opening import first_gm, open_copy, open_table
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Seat
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import frames
from rollbook_events.commit import Commit
from rollbook_events.table import TableCopied
from rollbook_server.handlers.picture_quotas import cost_of
from rollbook_server.store import Head, Store, StoreUnavailable, TableRecord
from rollbook_server.tables.lane import Lane
from rollbook_server.tables.prepared_commit import decide_inputs, entry_of
from rollbook_server.tables.snapshots import pack_state
from rollbook_server.tables.table_log import TableLog
from rollbook_server.tables.tokens import Claim


def gm_seat(state: State, preferred: str | None) -> Seat:
    seat = state.table.seats.get(preferred or "")
    return seat if seat and not seat.revoked else first_gm(state)


class Fixed(NamedTuple):
    """All that would otherwise be chance, so that every attempt to make a table writes the same bytes."""

    table: str
    secret: bytes
    time_ms: int


class StagedTable:
    """A table under construction. It is invisible until published, and expires if it never is."""

    def __init__(self, store: Store, system: RuleSystem, fixed: Fixed | None = None) -> None:
        self._store, self._system, self._fixed = store, system, fixed
        self.id = fixed.table if fixed else secrets.token_hex(6)
        self._secret = fixed.secret if fixed else secrets.token_bytes(32)
        self.keyring = Keyring(self._secret)
        self.lane = Lane()
        self._staged = 0  # the last commit's number

    async def extend(self, commits: Sequence[Commit]) -> None:
        entries = await self.lane.run(lambda: [entry_of(commit) for commit in commits])
        await self._store.stage(self.id, entries, repeatable=bool(self._fixed))
        self._staged = entries[-1].seq if entries else self._staged

    async def add_picture(self, picture: str, data: bytes, account: str) -> None:
        """No quota applies: what a table held is never refused to its copy."""
        await self._store.store_picture(self.id, picture, data, account, cost_of(data))

    async def load(self) -> State:
        """Replay the staged commits, which also checks that they can be replayed."""
        table_log = TableLog(self._store, self.id, self._system)
        async for _ in table_log.catch_up():
            pass
        if table_log.state.seq < self._staged:  # staging does not wait for replicas
            raise StoreUnavailable(f"A failover has lost the last entries staged for table {self.id}.")
        return table_log.state

    async def finish(
        self, state: State, copied: TableCopied, old: Keyring | None, gm: str | None = None
    ) -> str:
        """Give the copy new dice seeds, and publish it. Returns the token of `gm`, or of its first GM."""
        seat = gm_seat(state, gm)
        inputs = decide_inputs(self.keyring)
        if self._fixed:
            inputs = DecideInputs(self._fixed.time_ms, self.keyring.derived("opening"), self.keyring)
        opening = open_copy(state, seat, copied, inputs, old)
        await self.extend([opening.commit])
        await self.publish(opening.state, copied.how)
        return Claim(self.id, seat.id, seat.issued).token(self.keyring)

    async def publish(self, state: State, copied: str = "") -> None:
        # This raises if the views cannot be built, so a broken table is never published.
        await self.lane.run(partial(ViewProjection, state))
        if state.seq > 1:
            snapshot = await self.lane.run(partial(pack_state, state))
            await self._store.save_snapshot(self.id, state.seq, snapshot)
        created_ms = time.time_ns() // 1_000_000
        record = TableRecord(self.id, state.table.name, self._system.id, created_ms, self._secret, copied)
        await self._store.publish(record, Head(state.seq, state.hash), repeatable=bool(self._fixed))

    async def abandon(self) -> None:
        with suppress(StoreUnavailable):
            if await self._store.record(self.id) is None:
                await self._store.delete(self.id)


def _first_commits(system: RuleSystem, name: str, keyring: Keyring, demo: bool) -> tuple[list[Commit], State]:
    opening = open_table(system, name, decide_inputs(keyring))
    commits, state, gm = [opening.commit], opening.state, opening.commit.seat
    script, result = system.demo() if demo else system.setup(), None
    with suppress(StopIteration):
        while step := script.send(result):
            frame = frames.Command(secrets.token_hex(8), step.name, step.args, faces=step.faces)
            commit, state, _ = decide(state, None, step.seat or gm, frame, decide_inputs(keyring))
            commits.append(commit)
            result = commit.record["command"].get("result", {})
    return commits, state


async def create_table(store: Store, system: RuleSystem, name: str, *, demo: bool) -> frames.Created:
    table = StagedTable(store, system)
    commits, state = await table.lane.run(partial(_first_commits, system, name, table.keyring, demo))
    await table.extend(commits)
    await table.publish(state)
    token = Claim(table.id, commits[0].seat, 1).token(table.keyring)
    return {"type": "created", "table": table.id, "token": token}
