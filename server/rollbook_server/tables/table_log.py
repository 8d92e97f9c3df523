"""Reads one table's stored log, and rebuilds the state at any commit."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import TypeVar

from rollbook_domain.engine.log_window import LogWindow, LookFurtherBack, LookUp
from rollbook_domain.engine.state import State, stateless_events, toggled
from rollbook_domain.interface.system import RuleSystem
from rollbook_events.chain import commit_hash
from rollbook_events.commit import Commit, Skipped, inflated, unpack_commit, unpack_record
from rollbook_events.event import UnreadableLog
from rollbook_events.history import HistoryChanged
from rollbook_events.refusal import Refusal
from rollbook_server.store import Store, StoreUnavailable
from rollbook_server.tables.gc_tuning import free_gradually
from rollbook_server.tables.lane import Lane
from rollbook_server.tables.progress import ProgressReporter
from rollbook_server.tables.snapshots import pack_state, unpack_state

T = TypeVar("T")

SNAPSHOT_EVERY = 250
_SNAPSHOT_BYTES_A_COMMIT = 200  # a large state is saved less often, to keep in proportion to the log
_SPARSER_IN_A_REPLAY = 10  # seats are waiting, and old snapshots only speed up looking back
PAGE = 50  # commits read from the store at once
_PAGE_BYTES = 256 * 1024  # of those, decoded at once
_CHECKPOINT_EVERY = 25

log = logging.getLogger(__name__)


class Diverged(Exception):
    """The store no longer holds commits that this process has seen, as after a failover that lost some."""


class TableLog:
    def __init__(self, store: Store, table: str, system: RuleSystem) -> None:
        self._store, self._table, self._system = store, table, system
        self.state = State.blank(system)
        # States share nearly everything, so keeping a few makes a recent undo cheap at little cost.
        self._newest: deque[State] = deque(maxlen=4)
        self._periodic: deque[State] = deque(maxlen=4)
        self._snapshot_seq = 0
        self._snapshot_outdated = False
        self._snapshot_every = SNAPSHOT_EVERY
        self.lane = Lane()

    async def resume(self) -> None:
        """Load the newest valid snapshot, and replay quickly to near the head. `catch_up` does the rest."""
        head, _ = await self._store.probe(self._table)
        self.state = await self._stored_checkpoint(head.seq)
        self._snapshot_seq = self.state.seq
        skipped, last = stateless_events(self._system.registry), head.seq - SNAPSHOT_EVERY
        async with aclosing(self._read_ahead(self.state.seq, last)) as pages:
            async for page in pages:
                while page:
                    page = page[await self._skim(page, skipped) :]
                if self.state.seq - self._snapshot_seq >= self._snapshot_every * _SPARSER_IN_A_REPLAY:
                    await self.save_snapshot_if_due()

    async def _read_ahead(self, after: int, last: int) -> AsyncGenerator[list[bytes]]:
        """Like `stored`, but the store reads each page while the caller works on the one before."""
        pages = self.stored(after, last)
        coming = asyncio.ensure_future(anext(pages, None))
        try:
            while page := await coming:
                coming = asyncio.ensure_future(anext(pages, None))
                yield page
        finally:
            coming.cancel()
            await asyncio.gather(coming, return_exceptions=True)

    async def _skim(self, page: list[bytes], skipped: Skipped) -> int:
        """Apply the first commits of the page, and return how many."""
        before = self.state

        def work() -> tuple[list[Commit], bool, State | None]:
            commits = self._decode_some(page, before.seq, skipped)
            linked = commit_hash(before.hash, commits[0].record) == commits[0].hash
            return commits, linked, None if any(map(toggled, commits)) else before.after(*commits)

        commits, linked, after = await self.lane.run(work)
        if not linked:  # a failover between two pages could have replaced the history
            await self._check_still_stored()
        if after:
            self.advance(commits[-1], after)
        else:
            for commit in commits:
                await self._apply(commit)
        return len(commits)

    async def catch_up(self) -> AsyncIterator[Commit]:
        """Apply the commits that are new in the store, yielding each once it is applied."""
        head, _ = await self._store.probe(self._table)
        if (head.seq, head.hash) == (self.state.seq, self.state.hash):
            return
        if head.seq <= self.state.seq:
            await self._check_still_stored()
        async for page in self._pages_after_state(head.seq):
            for commit in page:
                await self._apply(commit)
                yield commit
                await self.save_snapshot_if_due()

    async def _pages_after_state(self, last: int) -> AsyncIterator[list[Commit]]:
        async for page in self.commits(self.state.seq, last):
            # Check the hash link: a failover between two pages could have replaced the history.
            if await self.lane.run(partial(commit_hash, self.state.hash, page[0].record)) != page[0].hash:
                await self._check_still_stored()
            yield page

    async def _apply(self, commit: Commit) -> None:
        if toggled(commit):
            self.advance(commit, await self.state_at(commit.seq))
        else:
            self.advance(commit, await self.lane.run(partial(self.state.after, commit)))

    async def _check_still_stored(self) -> None:
        if await self.hash_at(self.state.seq) != self.state.hash:
            raise Diverged

    def advance(self, commit: Commit, state: State) -> None:
        _keep(self._newest, self.state)
        if self.state.seq % _CHECKPOINT_EVERY == 0:
            _keep(self._periodic, self.state)
        self.state = state
        if "disturbed" in commit.record.get("subjects", ()) and _reach(commit) <= self._snapshot_seq:
            self._snapshot_outdated = True  # a cold start from it would have to look further back

    async def save_snapshot_if_due(self) -> None:
        if not self._snapshot_outdated and self.state.seq - self._snapshot_seq < self._snapshot_every:
            return
        state, self._snapshot_seq, self._snapshot_outdated = self.state, self.state.seq, False
        try:
            data = await self.lane.in_thread(partial(pack_state, state))
            self._space_snapshots(data)
            # One for each stretch of the log, however often history tools outdate it.
            stretch = state.seq - state.seq % self._snapshot_every
            await self._store.save_snapshot(self._table, state.seq, data, replacing_from=stretch or 1)
        except StoreUnavailable:
            pass  # it is only a cache
        except Exception:
            log.exception("A snapshot could not be made", extra={"table": self._table})

    def _space_snapshots(self, snapshot: bytes) -> None:
        stretches = len(snapshot) // (_SNAPSHOT_BYTES_A_COMMIT * SNAPSHOT_EVERY) + 1
        self._snapshot_every = max(self._snapshot_every, stretches * SNAPSHOT_EVERY)

    async def stored(self, after: int, last: int) -> AsyncIterator[list[bytes]]:
        """The commits from `after + 1` to `last` inclusive, as they are stored."""
        while after < last:
            page = await self._store.read(self._table, after, min(PAGE, last - after))
            if not page:
                raise Diverged
            after += len(page)
            yield page

    async def commits(self, after: int, last: int) -> AsyncIterator[list[Commit]]:
        async for page in self.stored(after, last):
            while page:
                commits = await self.lane.run(partial(self._decode_some, page, after))
                page, after = page[len(commits) :], after + len(commits)
                yield commits

    def _decode_some(self, page: list[bytes], after: int, skipped: Skipped = ()) -> list[Commit]:
        commits, size = list[Commit](), 0
        for seq, data in enumerate(map(inflated, page), after + 1):
            commits.append(unpack_commit(data, self._system.registry.events, skipped))
            if commits[-1].seq != seq:
                raise UnreadableLog(f"commit {seq} is missing from the stream")
            if (size := size + len(data)) > _PAGE_BYTES:
                break
        return commits

    async def commit(self, seq: int) -> Commit:
        return [commit async for page in self.commits(seq - 1, seq) for commit in page].pop()

    async def hash_at(self, seq: int) -> str | None:
        if seq == 0:
            return ""
        stored = await self._store.read(self._table, seq - 1, 1)
        return (await self.lane.run(partial(unpack_record, stored[0]))).get("hash") if stored else None

    async def state_at(self, seq: int) -> State:
        start = await self._checkpoint(seq)
        return await self.with_past(LogWindow.state, LogWindow(start, await self._between(start.seq, seq)))

    async def with_past(
        self,
        work: Callable[[LogWindow], T],
        past: LogWindow,
        reach: int | None = None,
        progress: ProgressReporter | None = None,
    ) -> T:
        """Run pure `work`, loading older commits whenever it asks for them, up to `reach` commits back."""
        commits, looked_up = list(past.commits), dict[int, Commit]()
        try:
            while True:
                try:
                    window = LogWindow(
                        past.checkpoint, commits, progress.working if progress else None, looked_up
                    )
                    return await self.lane.run(partial(work, window))
                except LookUp as need:
                    if looked_up.keys() >= set(need.seqs):
                        raise  # a fault in the work, which would otherwise be tried for ever
                    looked_up |= {seq: await self.commit(seq) for seq in need.seqs}
                    continue
                except LookFurtherBack as need:
                    if (oldest := need.seq) > past.checkpoint.seq or not past.checkpoint.seq:
                        raise
                if reach is not None and window.head - oldest > reach:
                    raise Refusal("limit", f"Only the GM may reach back more than {reach:,} commits")
                start, older = await self._checkpoint(oldest - 1), list[Commit]()
                async for page in self.commits(start.seq, past.checkpoint.seq):
                    older += page
                    if progress:
                        progress.loading(len(older), past.checkpoint.seq - start.seq)
                commits[:0], past = older, LogWindow(start)
                older.clear()
        finally:
            free_gradually(commits)

    async def _between(self, after: int, last: int) -> list[Commit]:
        return [commit async for page in self.commits(after, last) for commit in page]

    async def _checkpoint(self, seq: int) -> State:
        """The nearest known state at or before `seq`."""
        held = [state for state in (self.state, *self._newest, *self._periodic) if state.seq <= seq]
        return max(held, key=lambda state: state.seq) if held else await self._stored_checkpoint(seq)

    async def _stored_checkpoint(self, seq: int) -> State:
        while found := await self._store.snapshot_at_or_before(self._table, seq):
            state = await self.lane.in_thread(partial(unpack_state, self._system, found[1]))
            if state and state.seq == found[0] and await self.hash_at(state.seq) == state.hash:
                self._space_snapshots(found[1])
                return state
            log.debug("Dropping the stale or damaged snapshot %d of table %s", found[0], self._table)
            await self._store.drop_snapshot(self._table, found[0])
            seq = min(seq, found[0]) - 1
        return State.blank(self._system)


def _keep(held: deque[State], state: State) -> None:
    """Make room for it. The oldest shares nothing with the rest if they were built again from the store."""
    if len(held) == held.maxlen and (oldest := held[0].game).memos is not held[1].game.memos:
        facts = (value for values in oldest.facets.values() for value in values.values())
        free_gradually([*oldest.memos.values(), *facts])
    held.append(state)


def _reach(change: Commit) -> int:
    """How far back a change of history may go. Where its new versions stand is in their own commits."""
    if any(each.versions for each in change.events(HistoryChanged)):
        return 0
    return min(change.place[0], *toggled(change))
