"""One open table in one process: the write path, and catching up with other processes' commits."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from typing import TypeVar

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.deciding import decide, real_dice_of
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Seat
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.views.commits import CommitProjection
from rollbook_domain.views.projection import ViewPatches, ViewProjection
from rollbook_events import frames
from rollbook_events.commit import Commit
from rollbook_events.event import UnreadableLog
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.store import Appended, Conflict, Repeat, Store, StoreUnavailable, TableRecord
from rollbook_server.tables.derived_cache import DerivedCache
from rollbook_server.tables.gc_tuning import free_gradually
from rollbook_server.tables.holding import RETRY_S, holding
from rollbook_server.tables.log_index import LogIndex
from rollbook_server.tables.prepared_commit import PreparedCommit, command_key, decide_inputs, prepare
from rollbook_server.tables.presence import Presence
from rollbook_server.tables.progress import ProgressReporter
from rollbook_server.tables.subscribers import Messages, Subscriber, Subscribers, Writer
from rollbook_server.tables.table_log import Diverged, TableLog
from rollbook_server.tables.tokens import Claim, bad_token, lost_seat

T = TypeVar("T")
Admit = Callable[[str, Seat], None]  # given a table and a seat whose token is sound, it may still refuse

OnStored = Callable[[str, Commit, State, State], None]  # the table, its commit, and the states around that

_ATTEMPTS = 100
_SLOW_S = 0.05  # a command that takes longer, and loses the race to append, holds the table for its next try
_VERSIONS_AT_ONCE = 20

log = logging.getLogger(__name__)


def _installed(system: str) -> RuleSystem:
    if system not in SYSTEMS:
        raise Refusal(
            "unavailable",
            f"This table plays {system}, a rule system that is not installed on this server. "
            "It takes no writes until the host installs it",
        )
    return SYSTEMS[system]


class Runner:
    def __init__(
        self, store: Store, record: TableRecord, derived_cache: DerivedCache, on_stored: OnStored
    ) -> None:
        self.store, self.id, self._on_stored = store, record.id, on_stored
        self.system = _installed(record.system)
        self.keyring = Keyring(record.secret)
        self.log = TableLog(store, record.id, self.system)
        self.index = LogIndex(store, record.id, self.system, self.log)
        self.lane = self.log.lane
        self.subscribers = Subscribers()
        self._presence = Presence(store, record.id, self.subscribers)
        self.closed = False
        self.unreadable: str | None = None  # why the log cannot be loaded
        self.used_at = time.monotonic()
        self._derived_cache = derived_cache
        self.projection = ViewProjection(self.state)  # it may lag while nobody is seated: use `at`
        self._lock = asyncio.Lock()
        self._syncing: asyncio.Task[None] | None = None
        self._woken = False

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def idle(self) -> bool:
        return not self.subscribers.viewers and not self._lock.locked()

    async def open(self) -> None:
        await self.store.watch(self.id, self.wake)
        async with self._lock:
            await self._catch_up(cold=True)
        self.index.extend_if_due()

    def close(self, reason: str) -> None:
        """Take no more writes, and disconnect everyone. The next request for the table loads a new runner."""
        self.closed = True
        self.index.close()
        self._derived_cache.closed(self.id)
        self.subscribers.disconnect_all(reason)

    def closed_refusal(self) -> Refusal:
        if self.unreadable is None:
            return Refusal("unavailable", "The table is being loaded again: send it once more")
        return Refusal("unavailable", f"This table cannot be loaded, and takes no writes: {self.unreadable}")

    def token(self, seat: str, issued: int | None = None) -> str:
        return Claim(self.id, seat, issued or self.state.table.seats[seat].issued).token(self.keyring)

    # Commands

    async def submit(
        self,
        seat: str,
        frame: frames.Command,
        subscriber: Subscriber | None = None,
        charge: Callable[[int], None] | None = None,
    ) -> Commit:
        """Decide and store a command, and return its commit. A repeat returns the original commit.

        `charge` is given the size in bytes of a commit that is new.
        """
        progress = ProgressReporter(subscriber.writer, frame.id) if subscriber else None
        async with self._lock, AsyncExitStack() as stack:
            held = False
            for attempt in range(_ATTEMPTS):
                began = time.monotonic()
                if self.closed:
                    raise self.closed_refusal()
                if subscriber and not subscriber.holds_seat(self.state.table):
                    raise lost_seat(self.state.table.seats[seat])
                try:
                    prepared = await self.with_past(
                        self.state, seat, partial(self._prepare, seat, frame), progress
                    )
                except Refusal:
                    # It may be wrong, if this command is already stored or our state was behind the log.
                    # A later attempt has caught up since the command arrived, which is recent enough.
                    head, first_time = await self.store.probe(self.id, command_key(seat, frame.id))
                    recent = attempt > 0 or (head.seq, head.hash) == (self.state.seq, self.state.hash)
                    if first_time is None and recent:
                        raise
                else:
                    outcome = await self._append(prepared, subscriber)
                    free_gradually(prepared.decision.versions)
                    if isinstance(outcome, Appended):
                        if charge:
                            charge(prepared.size_bytes)
                        return prepared.decision.commit
                    first_time = outcome.seq if isinstance(outcome, Repeat) else None
                    if isinstance(outcome, Conflict) and outcome.held:
                        await asyncio.sleep(RETRY_S)
                    elif first_time is None and not held and time.monotonic() - began > _SLOW_S:
                        await stack.enter_async_context(holding(self.store, self.id))
                        held = True
                await self._catch_up()
                if first_time is not None:
                    return _same_command(await self.log.commit(first_time), frame)
        raise Refusal("unavailable", "The table is too busy: send it again")

    async def stored(self, seat: str, frame: frames.Command) -> Commit | None:
        """The commit of this command, if it has been carried out already."""
        _, first_time = await self.store.probe(self.id, command_key(seat, frame.id))
        if first_time is None:
            return None
        await self.refresh()
        return _same_command(await self.log.commit(first_time), frame)

    def _prepare(self, seat: str, frame: frames.Command, past: LogWindow) -> PreparedCommit:
        decision = decide(self.state, past, seat, frame, decide_inputs(self.keyring))
        return prepare(decision, self.projection.at(self.state), self.subscribers)

    async def with_past(
        self, state: State, seat: str, work: Callable[[LogWindow], T], progress: ProgressReporter | None
    ) -> T:
        self._derived_cache.used(self.id, state.game)
        reach = None if state.table.seats[seat].role == "gm" else limits.PLAYER_REACH
        return await self.log.with_past(work, LogWindow(state), reach, progress)

    async def _append(self, prepared: PreparedCommit, author: Subscriber | None) -> object:
        decision, before = prepared.decision, self.state
        try:
            outcome = await self.store.append(self.id, prepared.entry, before.hash, prepared.versions)
        except StoreUnavailable:
            self.wake()  # the write may have succeeded
            raise
        if isinstance(outcome, Appended):
            self.log.advance(decision.commit, decision.state)
            self.projection = prepared.projection
            if decision.state.table.seats is not before.table.seats:
                self._disconnect_revoked(author)
            try:
                for start in range(0, len(decision.versions), _VERSIONS_AT_ONCE):
                    some = decision.versions[start : start + _VERSIONS_AT_ONCE]
                    await self.subscribers.publish(await self.lane.run(partial(self._encode_versions, some)))
                if author:
                    author.writer.hold()
                await self.subscribers.publish(prepared.messages)
                self._on_stored(self.id, decision.commit, before, decision.state)
            except Exception as fault:
                self._drop_subscribers(fault)
            await self.log.save_snapshot_if_due()
            self.index.extend_if_due()
        return outcome

    def _encode_versions(self, versions: Sequence[Commit]) -> Messages:
        """They change no view: the commit after them does."""
        encode, table = self.subscribers.encode, self.state.table
        return [each for one in versions for each in encode(one, CommitProjection(one, table), ViewPatches())]

    def _disconnect_revoked(self, spared: Subscriber | None = None) -> None:
        """Disconnect revoked tokens, except `spared`: a GM who reissues their own link needs the new one."""
        for subscriber in list(self.subscribers.viewers):
            if subscriber is spared:
                subscriber.seat = self.state.table.seats[subscriber.seat.id]
            elif not subscriber.holds_seat(self.state.table):
                self.subscribers.disconnect_revoked(subscriber, self.state.table)

    # Seats

    async def join(
        self, claim: Claim, after: frames.Position | None, writer: Writer, admit: Admit
    ) -> Subscriber:
        async with self._lock:
            await self._catch_up()
            seat = self.state.table.seats.get(claim.seat)
            if seat is None or seat.issued < claim.issued:  # the store has lost the commit that issued it
                raise bad_token()
            if seat.revoked or seat.issued != claim.issued:
                raise lost_seat(seat)
            known = after is None or after.hash == await self.log.hash_at(after.seq)
            admit(self.id, seat)
            self.projection = await self.lane.run(partial(self.projection.at, self.state))
            subscriber = Subscriber(seat, writer)
            welcome: frames.Welcome = {
                "type": "welcome",
                "table": self.id,
                "seat": seat.id,
                "role": seat.role,
                "seq": self.state.seq,
                "hash": self.state.hash,
                "view": await self.lane.run(partial(self.projection.view, seat.viewer)),
                "online": sorted({*self.subscribers.online, seat.id}),
            }
            if not known:
                welcome["reset"] = True
            message = await self.lane.run(partial(writer.encode, welcome))
            if self.closed:
                raise self.closed_refusal()
            writer.release(message)
            self.subscribers.viewers[subscriber] = seat.viewer
        self.wake()
        return subscriber

    def leave(self, subscriber: Subscriber) -> None:
        self.subscribers.remove(subscriber)
        self.used_at = time.monotonic()
        self.wake()

    # Catching up

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    def wake(self) -> None:
        """Sync commits and presence in the background. Calls during a sync are merged into one more."""
        self._woken = True
        if not self.closed and (self._syncing is None or self._syncing.done()):
            self._syncing = asyncio.create_task(self._sync())

    async def _sync(self) -> None:
        while self._woken and not self.closed:
            self._woken = False
            try:
                head = self.state.seq
                await self.refresh()
                await self._presence.sync(woken_by_commits=self.state.seq > head, wake=self.wake)
            except (StoreUnavailable, Refusal):
                self._woken = bool(self.subscribers.viewers)
                await asyncio.sleep(1)

    async def _show(self, commit: Commit) -> None:
        """Send another process's commit. If that fails the table is still sound, so its seats join afresh."""

        def draw() -> tuple[ViewProjection, Messages]:
            projection, patches = self.projection.redrawn(self.state)
            shown = CommitProjection(commit, self.state.table)
            return projection, self.subscribers.encode(commit, shown, patches)

        try:
            self._disconnect_revoked()
            self._derived_cache.used(self.id, self.state.game)
            self.projection, messages = await self.lane.run(draw)
            await self.subscribers.publish(messages)
        except Exception as fault:
            self.projection = ViewProjection(State.blank(self.system))
            self._drop_subscribers(fault)

    def _drop_subscribers(self, fault: Exception) -> None:
        """A stored commit has not reached everyone, so make all reconnect for a fresh view."""
        log.error("A commit could not be sent", exc_info=fault, extra={"table": self.id})
        self.subscribers.disconnect_all("a commit could not be sent")

    async def _catch_up(self, *, cold: bool = False) -> None:
        if self.unreadable:
            raise self.closed_refusal()
        try:
            if cold:
                await self.log.resume()
            async for commit in self.log.catch_up():
                if self.subscribers.viewers:
                    await self._show(commit)
            if cold:
                self.projection = await self.lane.run(partial(self.projection.at, self.state))
            self._derived_cache.used(self.id, self.state.game)
        except StoreUnavailable:
            raise
        except Diverged:
            log.warning("Commits are gone: a table was deleted, or Redis lost them", extra={"table": self.id})
            self.close("the log has changed")
            raise self.closed_refusal() from None
        except Exception as fault:
            self.close("the table cannot be read")
            known = isinstance(fault, UnreadableLog)
            cause = str(fault) if known else f"a fault was met near commit {self.state.seq + 1}"
            log.error("A table cannot be loaded: %s", cause, exc_info=not known, extra={"table": self.id})
            self.unreadable, self.used_at = cause, time.monotonic()
            raise self.closed_refusal() from None


def _same_command(commit: Commit, frame: frames.Command) -> Commit:
    first = commit.record["command"]
    sent = (first.get("name"), first.get("args"), first.get("anyway", False))
    same_dice = all(list(first.get(key, ())) == dice for key, dice in real_dice_of(frame).items())
    if sent != (frame.name, frame.args, frame.anyway) or not same_dice:
        raise Refusal("invalid", f"This id was used for another command, in #{commit.seq}")
    return commit
