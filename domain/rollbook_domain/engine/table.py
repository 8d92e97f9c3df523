"""The state of the table itself: all that no history tool can strike."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from rollbook_domain.engine.pages import Page, commits_of, page_after
from rollbook_events import journal
from rollbook_events.audience import Role, Viewer
from rollbook_events.commit import Commit
from rollbook_events.dice import Seed, SeedsCommitted
from rollbook_events.event import Event
from rollbook_events.history import EntryPlaced, HistoryChanged, Redone
from rollbook_events.plain import JsonMap
from rollbook_events.real_dice import TypedDie
from rollbook_events.table import (
    BookmarkRemoved,
    BookmarkSet,
    RequestMade,
    RequestSettled,
    SeatInvited,
    SeatReissued,
    SeatRevoked,
    SessionEnded,
    SessionStarted,
    TableCopied,
    TableOpened,
    TableRenamed,
    TextWithdrawn,
)

V = TypeVar("V")

TURN_SUBJECT = "turn/table"
INVALIDATIONS_KEPT = 64
REDOS_KEPT = 200


@frozen
class Seat:
    id: str
    name: str
    role: Role
    issued: int  # the commit that made its present token
    revoked: bool = False

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.id, self.role == "gm")


@frozen
class GameSession:
    number: int
    title: str
    start: int
    end: int | None = None


@frozen
class Request:
    seq: int
    seat: str
    summary: str
    command: str
    args: JsonMap
    faces: tuple[int, ...]
    typed: tuple[TypedDie, ...]


@frozen
class Invalidation:
    """A commit that moved the turn or changed history, and so can make other seats' commands stale."""

    seq: int
    seat: str
    subjects: tuple[str, ...]
    by_history: bool


@frozen
class Table:
    name: str = ""
    seats: Mapping[str, Seat] = field(factory=dict)
    generation: int = 0  # of the dice seeds
    open_seed_hash: str = ""
    rolls: Mapping[str, int] = field(factory=dict)  # "open/seat": that seat's rolls on that seed
    struck: Mapping[int, int] = field(factory=dict)  # each struck commit, and the one that struck it
    redoable: tuple[int, ...] = ()
    invalidations: tuple[Invalidation, ...] = ()
    sessions: tuple[GameSession, ...] = ()
    bookmarks: Mapping[str, int] = field(factory=dict)
    requests: Mapping[str, Request] = field(factory=dict)
    withdrawn: frozenset[int] = frozenset()
    pages: Mapping[str, Page] = field(factory=dict)

    def awaits_reveal(self, seed: Seed) -> bool:
        return any(key.startswith(seed) for key in self.rolls)

    def after(self, *commits: Commit) -> "Table":
        # Roll counts and pending versions are gathered, since copying their maps for each commit is slow.
        table, drawn, pending = self, list[str](), list[int]()
        for commit in commits:
            for happened, _ in commit.emitted:
                if change := _CHANGES.get(type(happened)):
                    table, drawn, pending = change(table._noting(drawn, pending), happened, commit), [], []
            for seed in sorted(commit.seeds_drawn_on):
                drawn.append(f"{seed}/{commit.seat}")
            if commit.pending:
                pending.append(commit.seq)
                continue
            turn, disturbed = (TURN_SUBJECT,) if TURN_SUBJECT in commit.changed else (), commit.disturbed
            if turn or disturbed:
                newest = Invalidation(commit.seq, commit.seat, (*disturbed, *turn), bool(disturbed))
                table = evolve(table, invalidations=(*table.invalidations[1 - INVALIDATIONS_KEPT :], newest))
        return table._noting(drawn, pending)

    def _noting(self, drawn: list[str], pending: list[int]) -> "Table":
        if not (drawn or pending):
            return self
        rolls = dict(self.rolls)
        for key in drawn:
            rolls[key] = rolls.get(key, 0) + 1
        struck = {**self.struck, **{seq: seq for seq in pending}} if pending else self.struck
        return evolve(self, rolls=rolls, struck=struck)


def changes_table(cls: type[Event]) -> bool:
    return cls in _CHANGES or cls is EntryPlaced


def without(values: Mapping[str, V], key: str) -> dict[str, V]:
    return {name: value for name, value in values.items() if name != key}


def _seated(table: Table, seat: Seat) -> Table:
    return evolve(table, seats={**table.seats, seat.id: seat})


def _named(table: Table, named: TableOpened | TableRenamed, commit: Commit) -> Table:
    return evolve(table, name=named.name)


def _copied(table: Table, copied: TableCopied, commit: Commit) -> Table:
    return evolve(table, name=copied.name, requests={} if copied.how == "fork" else table.requests)


def _invited(table: Table, invited: SeatInvited, commit: Commit) -> Table:
    return _seated(table, Seat(invited.seat, invited.name, invited.role, commit.seq))


def _revoked(table: Table, revoked: SeatRevoked, commit: Commit) -> Table:
    return _seated(table, evolve(table.seats[revoked.seat], revoked=True))


def _reissued(table: Table, reissued: SeatReissued, commit: Commit) -> Table:
    return _seated(table, evolve(table.seats[reissued.seat], revoked=False, issued=commit.seq))


def _seeds_committed(table: Table, seeds: SeedsCommitted, commit: Commit) -> Table:
    return evolve(table, generation=seeds.generation, open_seed_hash=seeds.open, rolls={})


def _history_changed(table: Table, change: HistoryChanged, commit: Commit) -> Table:
    struck = {**table.struck, **dict.fromkeys(change.struck, commit.seq)}
    overturned = {struck.pop(seq) for seq in (*change.restored, *change.versions)} | {commit.seq}
    redoable = [seq for seq in table.redoable if seq not in overturned]
    if change.tool in ("undo", "rewind"):
        redoable.append(commit.seq)
    return evolve(table, struck=struck, redoable=tuple(redoable[-REDOS_KEPT:]))


def _redone(table: Table, redone: Redone, commit: Commit) -> Table:
    return evolve(table, redoable=tuple(seq for seq in table.redoable if seq != redone.seq))


def _session_started(table: Table, started: SessionStarted, commit: Commit) -> Table:
    return evolve(table, sessions=(*table.sessions, GameSession(started.number, started.title, commit.seq)))


def _session_ended(table: Table, ended: SessionEnded, commit: Commit) -> Table:
    last = evolve(table.sessions[-1], title=ended.title, end=commit.seq)
    return evolve(table, sessions=(*table.sessions[:-1], last))


def _bookmark_set(table: Table, bookmark: BookmarkSet, commit: Commit) -> Table:
    return evolve(table, bookmarks={**table.bookmarks, bookmark.name: bookmark.seq})


def _bookmark_removed(table: Table, bookmark: BookmarkRemoved, commit: Commit) -> Table:
    return evolve(table, bookmarks=without(table.bookmarks, bookmark.name))


def _request_made(table: Table, made: RequestMade, commit: Commit) -> Table:
    request = Request(commit.seq, commit.seat, made.summary, made.command, made.args, made.faces, made.typed)
    return evolve(table, requests={**table.requests, made.request: request})


def _request_settled(table: Table, settled: RequestSettled, commit: Commit) -> Table:
    return evolve(table, requests=without(table.requests, settled.request))


def _text_withdrawn(table: Table, withdrawn: TextWithdrawn, commit: Commit) -> Table:
    return evolve(table, withdrawn=table.withdrawn | {withdrawn.seq})


def _page_changed(table: Table, happened: journal.PageEvent, commit: Commit) -> Table:
    before = table.pages.get(happened.page)
    page = page_after(before, happened, commit)
    if isinstance(happened, journal.PageWithdrawn):
        table = evolve(table, withdrawn=table.withdrawn | (commits_of(before) - commits_of(page)))
    return evolve(
        table, pages={**table.pages, page.id: page} if page else without(table.pages, happened.page)
    )


_CHANGES: Mapping[type[Event], Callable[[Table, Any, Commit], Table]] = MappingProxyType(
    {
        TableOpened: _named,
        TableRenamed: _named,
        TableCopied: _copied,
        SeatInvited: _invited,
        SeatRevoked: _revoked,
        SeatReissued: _reissued,
        SeedsCommitted: _seeds_committed,
        HistoryChanged: _history_changed,
        Redone: _redone,
        SessionStarted: _session_started,
        SessionEnded: _session_ended,
        BookmarkSet: _bookmark_set,
        BookmarkRemoved: _bookmark_removed,
        RequestMade: _request_made,
        RequestSettled: _request_settled,
        TextWithdrawn: _text_withdrawn,
        journal.PageWritten: _page_changed,
        journal.PageFiled: _page_changed,
        journal.PageTextSet: _page_changed,
        journal.PageAttached: _page_changed,
        journal.PageShared: _page_changed,
        journal.PageWithdrawn: _page_changed,
    }
)
