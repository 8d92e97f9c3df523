"""A commit of an export in words, with where it stands in the story."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from rollbook_domain.audit.format import is_withheld
from rollbook_domain.engine.table import GameSession, Table
from rollbook_events.audience import Audience
from rollbook_events.commit import Commit
from rollbook_events.event import Event, PermanentEvent, Stored
from rollbook_events.history import Amended, EntryPlaced
from rollbook_events.table import Labelled

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_VERBS = {"replayed": "decided again", "passed": "a lost turn, passed"}


class WithheldEvent(PermanentEvent):
    """Stands in for an event of which the export has only the digest."""


class Line(NamedTuple):
    event: Event
    audience: Audience
    by: str
    text: str


class CommitText(NamedTuple):
    """One that is withheld whole has no time, author or lines."""

    seq: int
    session: GameSession | None  # the one that its place in the story is in
    lines: Sequence[Line] = ()
    time: datetime | None = None
    author: str = ""  # the name of the seat that sent the command
    actor_seat: str = ""  # whose act it is: a version is sent by the GM who revised
    actor: str = ""
    struck_by: int | None = None
    decided_again: bool = False  # it was struck only to be decided again, and its entry still stands
    placed: EntryPlaced | None = None
    revised_by: int | None = None  # for a version, the commit that made it stand

    @property
    def entry(self) -> int:
        """The number that it goes by: that of its entry's first commit."""
        return self.placed.entry if self.placed else self.seq

    @property
    def pending(self) -> bool:
        return self.placed is not None and self.placed.pending

    @property
    def revision_note(self) -> str:
        """Such as "changed by #40". Empty unless it is a version."""
        if self.placed is None:
            return ""
        return f"{_VERBS.get(self.placed.how, self.placed.how)} by #{self.revised_by}"

    def main_lines(self, *kept: type[Event]) -> list[Line]:
        """Its lines with no workings but the `kept`, unless it is all workings, as an equip is."""
        main = [line for line in self.lines if not line.event.DETAIL or isinstance(line.event, kept)]
        if all(isinstance(line.event, Labelled) for line in main):
            return [line for line in self.lines if not isinstance(line.event, Amended | EntryPlaced)]
        return main

    @property
    def summary(self) -> str:
        main = self.main_lines()
        play = [line for line in main if not line.event.PERMANENT] or main or self.lines
        return ". ".join(line.text for line in play[:3])


def session_at(sessions: Sequence[GameSession], place: tuple[int, ...]) -> GameSession | None:
    """The game session that this place in the story is in."""
    started = bisect_right(sessions, place[0], key=attrgetter("start"))
    session = sessions[started - 1] if started else None
    return session if session and (session.end is None or place <= (session.end,)) else None


class Narrator:
    """Describes commits as of `table`. `stored_by` has the commit that made each of the `placed` stand."""

    def __init__(self, table: Table, placed: Sequence[Commit], stored_by: Mapping[int, int]) -> None:
        self._table, self._stored_by = table, stored_by
        versions = [(each.seq, each.placed) for each in placed if each.placed]
        self._replayed = {(it.entry, stored_by.get(seq)) for seq, it in versions if it.how == "replayed"}
        self._standing_entries = {it.entry for seq, it in versions if seq not in table.struck}

    def describe(self, commit: Commit) -> CommitText:
        table = self._table
        session = session_at(table.sessions, commit.place)
        if is_withheld(commit.record):
            return CommitText(commit.seq, session)
        author, actor = table.seats[commit.seat].name, table.seats[commit.actor].name
        lines = []
        for (happened, audience), stored in zip(commit.emitted, commit.record["events"], strict=True):
            if not isinstance(happened, WithheldEvent):
                by = author if happened.PERMANENT else actor
                lines.append(Line(happened, audience, by, happened.line(by) + _withdrawal(stored)))
        entry, struck_by = commit.placed.entry if commit.placed else commit.seq, table.struck.get(commit.seq)
        return CommitText(
            seq=commit.seq,
            session=session,
            lines=lines,
            time=_EPOCH + timedelta(milliseconds=commit.record["time"]),
            author=author,
            actor_seat=commit.actor,
            actor=actor,
            struck_by=struck_by,
            decided_again=bool(struck_by)
            and (entry, struck_by) in self._replayed
            and entry in self._standing_entries,
            placed=commit.placed,
            revised_by=self._stored_by.get(commit.seq),
        )


def _withdrawal(stored: Stored) -> str:
    return " [text withdrawn]" if is_withheld(stored.get("words", {})) else ""
