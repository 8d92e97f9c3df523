"""A verified export, read back: its commits, who sent them, what stands, and the state at any point."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from rollbook_domain.audit.format import Header, Sealer, is_withheld
from rollbook_domain.audit.lines import Source
from rollbook_domain.audit.verdict import Verdict
from rollbook_domain.audit.verify import commit_lines
from rollbook_domain.engine.state import State, replay
from rollbook_domain.engine.table import GameSession, Table
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.views.commits import exported
from rollbook_events.audience import A_BYSTANDER, GMS, Audience
from rollbook_events.commit import AddressedEvent, Commit
from rollbook_events.event import Event, PermanentEvent, Stored, UnreadableLog
from rollbook_events.event_types import EventTypes
from rollbook_events.refusal import Refusal

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Unseen(PermanentEvent):
    """Holds the place of a withheld event."""


class Line(NamedTuple):
    event: Event
    audience: Audience
    text: str


class Passage(NamedTuple):
    """A commit in words. One that is withheld whole has no time, author or lines."""

    seq: int
    time: datetime | None
    seat: str
    by: str
    lines: list[Line]
    struck_by: int | None
    session: GameSession | None

    @property
    def told(self) -> list[Line]:
        """Its lines without the bookkeeping."""
        return [line for line in self.lines if not line.event.DETAIL]

    @property
    def gist(self) -> str:
        play = [line for line in self.told if not line.event.PERMANENT] or self.told or self.lines
        return ". ".join(line.text for line in play[:3])


@contextmanager
def making_sense(*outside: type[Exception]) -> Iterator[None]:
    """Anyone can chain nonsense, and events are applied without checks. Whatever that raises is a refusal.

    `outside` names the faults that are not the file's.
    """
    try:
        yield
    except UnreadableLog as fault:
        raise Refusal("invalid", f"This export may be from a newer Rollbook: {str(fault)[:300]}") from None
    except Exception as fault:
        if isinstance(fault, (Refusal, OSError, *outside)):
            raise
        raise Refusal(
            "invalid",
            f"The export is damaged: its hashes hold, but its events make no sense ({fault!r:.100})",
        ) from fault


def need_a_gms(header: Header, purpose: str) -> None:
    if header.role != "gm":
        raise Refusal(
            "invalid", f"This is a {header.role}'s export, which lacks the secrets. {purpose} needs a GM's"
        )


def _commit(line: Stored, types: EventTypes) -> Commit:
    try:
        told = [
            AddressedEvent(Unseen(), GMS)
            if is_withheld(each)
            else AddressedEvent(types.read(each), tuple(each["audience"]) if "audience" in each else None)
            for each in line["events"]
        ]
    except UnreadableLog as fault:
        raise UnreadableLog(f"at seq {line['seq']}, {fault}") from None
    return Commit(line, line["seq"], "" if is_withheld(line) else line["author"]["seat"], tuple(told))


class Chronicle:
    """Use it inside `making_sense`."""

    def __init__(self, source: Source, verdict: Verdict, system: RuleSystem) -> None:
        self.source, self.verdict, self.system = source, verdict, system
        self.header = verdict.header

    def commits(self, last: int | None = None) -> Iterator[Commit]:
        lines = commit_lines(self.source, self.header.commits if last is None else last)
        return (_commit(line, self.system.registry.events) for line in lines)

    @cached_property
    def table(self) -> Table:
        return self.table_at(self.header.commits)

    def table_at(self, seq: int) -> Table:
        table = Table()
        for commit in self.commits(seq):
            table = table.after(commit)
        return table

    def checked_seq(self, seq: int | None) -> int:
        if seq is not None and seq > self.header.commits:
            raise Refusal("not_found", f"There is no commit #{seq}: the log ends at #{self.header.commits}")
        return self.header.commits if seq is None else seq

    def state_at(self, seq: int | None = None) -> State:
        need_a_gms(self.header, "Replay")
        last = self.checked_seq(seq)
        return replay(self.system, lambda: self.commits(last))

    def session(self, number: int) -> GameSession:
        sessions = self.table.sessions
        if not 1 <= number <= len(sessions):
            known = f"they run from 1 to {len(sessions)}" if sessions else "none has been started"
            raise Refusal("not_found", f"There is no game session {number}: {known}")
        return sessions[number - 1]

    def passages_of(self, session: int | None) -> Iterator[Passage]:
        """Those of one game session, or all."""
        wanted = None if session is None else self.session(session)
        return (passage for passage in self.passages() if wanted in (None, passage.session))

    def passages(self, at: int | None = None) -> Iterator[Passage]:
        """With `at`, the log as it stood then."""
        table = self.table if at is None else self.table_at(at)
        sessions = iter(table.sessions)
        session = next(sessions, None)
        for commit in self.commits(at):
            if session and session.end is not None and commit.seq > session.end:
                session = next(sessions, None)
            during = session if session and session.start <= commit.seq else None
            if is_withheld(commit.record):
                yield Passage(commit.seq, None, "", "", [], None, during)
                continue
            by = table.seats[commit.seat].name
            time = _EPOCH + timedelta(milliseconds=commit.record["time"])
            lines = [
                Line(happened, audience, happened.line(by) + _withdrawal(stored))
                for (happened, audience), stored in zip(commit.emitted, commit.record["events"], strict=True)
                if not isinstance(happened, Unseen)
            ]
            yield Passage(commit.seq, time, commit.seat, by, lines, table.struck.get(commit.seq), during)

    def public(self) -> Iterator[bytes]:
        """The export of someone with no seat: only what everyone saw."""
        sealer = Sealer(evolve(self.header, seat="", role="spectator"))
        yield sealer.opening
        for commit in self.commits():
            yield sealer.line(exported(commit, A_BYSTANDER, self.table))
        yield sealer.closing


def _withdrawal(stored: Stored) -> str:
    return " [text withdrawn]" if is_withheld(stored.get("words", {})) else ""
