"""One open table in one process: the write path, and catching up with other processes' commits."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, nullcontext
from functools import partial
from typing import TypeVar

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.deciding import DecideInputs, Decision, decide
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
from rollbook_server.store import Appended, Conflict, Entry, Repeat, Store, StoreUnavailable, TableRecord
from rollbook_server.tables.derived_cache import DerivedCache
from rollbook_server.tables.gc_tuning import free_gradually, no_full_collections
from rollbook_server.tables.holding import RETRY_S, holding
from rollbook_server.tables.presence import Presence
from rollbook_server.tables.progress import ProgressReporter
from rollbook_server.tables.subscribers import Subscriber, Subscribers, Writer
from rollbook_server.tables.table_log import Diverged, TableLog
from rollbook_server.tables.tokens import Claim, bad_token

T = TypeVar("T")
Admit = Callable[[str, Seat], None]  # given a table and a seat whose token is sound, it may still refuse

_ATTEMPTS = 100
_SLOW_S = 0.05  # a command that takes longer, and loses the race to append, holds the table for its next try
_VERSIONS_AT_ONCE = 20

log = logging.getLogger(__name__)


def decide_inputs(keyring: Keyring) -> DecideInputs:
    return DecideInputs(time.time_ns() // 1_000_000, os.urandom(16), keyring)


def command_key(seat: str, command_id: str) -> str:
    return f"{seat}:{command_id}"


def entry_of(commit: Commit) -> Entry:
    """The versions that a revision makes carry its id, but a repeat is answered from its last commit."""
    key = "" if commit.pending else command_key(commit.seat, commit.record["author"]["id"])
    return Entry(commit.seq, commit.hash, key, commit.pack())


def _installed(system: str) -> RuleSystem:
    if system not in SYSTEMS:
        raise Refusal(
            "unavailable",
            f"This table plays {system}, a rule system that is not installed on this server. "
            "It takes no writes until the host installs it",
        )
    return SYSTEMS[system]


class Runner:
    def __init__(self, store: Store, record: TableRecord, derived_cache: DerivedCache) -> None:
        self.store, self.id = store, record.id
        self.system = _installed(record.system)
        self.keyring = Keyring(record.secret)
        self.log = TableLog(store, record.id, self.system)
        self.subscribers = Subscribers()
        self._presence = Presence(store, record.id, self.subscribers)
        self.closed = False
        self.unreadable: str | None = None  # why the log cannot be loaded
        self.used_at = time.monotonic()
        self._derived_cache = derived_cache
        self._projection: ViewProjection | None = None
        self._lock = asyncio.Lock()
        self._syncing: asyncio.Task[None] | None = None
        self._woken = False

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def projection(self) -> ViewProjection:
        if self._projection is None:
            self._projection = ViewProjection(self.state)
        return self._projection

    @property
    def idle(self) -> bool:
        return not self.subscribers.viewers and not self._lock.locked()

    async def open(self) -> None:
        await self.store.watch(self.id, self.wake)
        async with self._lock:
            await self._catch_up(cold=True)

    def close(self, reason: str) -> None:
        """Take no more writes, and disconnect everyone. The next request for the table loads a new runner."""
        self.closed = True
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
        self, seat: str, frame: frames.Command, subscriber: Subscriber | None = None, *, costly: bool = False
    ) -> Commit:
        """Decide and store a command, and return its commit. A repeat returns the original commit."""
        progress = ProgressReporter(subscriber.writer, frame.id) if costly and subscriber else None
        async with self._lock, AsyncExitStack() as stack:
            held = False
            for attempt in range(_ATTEMPTS):
                began = time.monotonic()
                if self.closed:
                    raise self.closed_refusal()
                if subscriber and not subscriber.holds_seat(self.state.table):
                    raise bad_token()
                try:
                    decision = await self.with_past(
                        seat, lambda past: self._decide(past, seat, frame), costly=costly, progress=progress
                    )
                except Refusal:
                    # It may be wrong, if this command is already stored or our state was behind the log.
                    # A later attempt has caught up since the command arrived, which is recent enough.
                    head, first_time = await self.store.probe(self.id, command_key(seat, frame.id))
                    recent = attempt > 0 or (head.seq, head.hash) == (self.state.seq, self.state.hash)
                    if first_time is None and recent:
                        raise
                else:
                    with no_full_collections() if decision.versions else nullcontext():
                        outcome = await self._append(decision, subscriber, costly)
                        await free_gradually(decision.versions)
                    if isinstance(outcome, Appended):
                        return decision.commit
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

    def _decide(self, past: LogWindow, seat: str, frame: frames.Command) -> Decision:
        return decide(self.state, past, seat, frame, decide_inputs(self.keyring))

    async def with_past(
        self,
        seat: str,
        work: Callable[[LogWindow], T],
        *,
        costly: bool = False,
        progress: ProgressReporter | None = None,
    ) -> T:
        self._derived_cache.used(self.id, self.state.game)
        reach = None if self.state.table.seats[seat].role == "gm" else limits.PLAYER_REACH
        return await self.log.with_past(work, LogWindow(self.state), reach, costly=costly, progress=progress)

    async def _append(self, decision: Decision, author: Subscriber | None, costly: bool) -> object:
        commit, before = decision.commit, self.state
        # Build the patches and text before storing, so that a fault in either fails only this command.
        projection = self.projection.copy()

        def draw() -> tuple[CommitProjection, ViewPatches, list[Entry]]:
            shown = CommitProjection(commit, decision.state.table)
            return shown, projection.redraw(decision.state), [entry_of(each) for each in decision.versions]

        shown, patches, versions = await self.log.in_thread(draw) if costly else draw()
        try:
            outcome = await self.store.append(self.id, entry_of(commit), before.hash, versions)
        except StoreUnavailable:
            self.wake()  # the write may have succeeded
            raise
        if isinstance(outcome, Appended):
            self.log.advance(commit, decision.state)
            self._projection = projection
            if decision.state.table.seats is not before.table.seats:
                self._disconnect_revoked(author)
            try:
                await self._publish_versions(decision.versions)
                if author:
                    author.writer.hold()
                self.subscribers.publish(commit, shown, patches)
            except Exception as fault:
                self._drop_subscribers(fault)
            await self.log.save_snapshot_if_due()
        return outcome

    async def _publish_versions(self, versions: Sequence[Commit]) -> None:
        """They change no view: the commit after them does. There may be thousands, so yield between them."""
        for number, version in enumerate(versions, 1):
            self.subscribers.publish(version, CommitProjection(version, self.state.table), ViewPatches())
            if number % _VERSIONS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _disconnect_revoked(self, spared: Subscriber | None = None) -> None:
        """Disconnect revoked tokens, except `spared`: a GM who reissues their own link needs the new one."""
        for subscriber in list(self.subscribers.viewers):
            if subscriber is spared:
                subscriber.seat = self.state.table.seats[subscriber.seat.id]
            elif not subscriber.holds_seat(self.state.table):
                self.subscribers.disconnect_revoked(subscriber)

    # Seats

    async def join(
        self, claim: Claim, after: frames.Position | None, writer: Writer, admit: Admit
    ) -> Subscriber:
        async with self._lock:
            await self._catch_up()
            seat = self.state.table.seats.get(claim.seat)
            if seat is None or seat.revoked or seat.issued != claim.issued:
                raise bad_token()
            known = after is None or after.hash == await self.log.hash_at(after.seq)
            if self.closed:
                raise self.closed_refusal()
            admit(self.id, seat)
            subscriber = Subscriber(seat, writer)
            welcome: frames.Welcome = {
                "type": "welcome",
                "table": self.id,
                "seat": seat.id,
                "role": seat.role,
                "seq": self.state.seq,
                "hash": self.state.hash,
                "view": self.projection.view(seat.viewer),
                "online": sorted({*self.subscribers.online, seat.id}),
            }
            if not known:
                welcome["reset"] = True
            writer.send(welcome)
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

    def _show(self, commit: Commit) -> None:
        """Send another process's commit. If that fails the table is still sound, so its seats join afresh."""
        if not self.subscribers.viewers:
            self._projection = None
            return
        try:
            self._disconnect_revoked()
            self._derived_cache.used(self.id, self.state.game)
            patches = self.projection.redraw(self.state)
            self.subscribers.publish(commit, CommitProjection(commit, self.state.table), patches)
        except Exception as fault:
            self._projection = None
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
                self._show(commit)
            if cold:
                self._projection = await self.log.in_thread(partial(ViewProjection, self.state))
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
    sent = (first.get("name"), first.get("args"), tuple(first.get("faces", ())), first.get("anyway", False))
    if sent != (frame.name, frame.args, frame.faces, frame.anyway):
        raise Refusal("invalid", f"This id was used for another command, in #{commit.seq}")
    return commit
