"""Reading back: a view at any point, and pages of the log."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated, NotRequired, TypedDict, cast

from attrs import evolve, frozen

from rollbook_domain.engine.commands import ANYONE, LogQuery, query
from rollbook_domain.engine.table import Seat, Table
from rollbook_domain.table.seats import seat_of
from rollbook_domain.views.commits import CommitProjection
from rollbook_domain.views.log_summaries import Heard
from rollbook_domain.views.shapes import View
from rollbook_events import limits
from rollbook_events.audience import Viewer
from rollbook_events.bounds import Between, Id, Name, Seq, Text
from rollbook_events.chain import canonical
from rollbook_events.commit import Commit
from rollbook_events.frames import LoggedCommit
from rollbook_events.names import letters_of, mentions, near
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal

_ENTRY_NUMBER = re.compile(r"# ?([0-9]{1,16})")


def viewer_for(table: Table, asker: Seat, seat: str | None) -> Viewer:
    """A GM may look through any seat's eyes."""
    if seat is None or seat == asker.id:
        return asker.viewer
    if asker.role != "gm":
        raise Refusal("forbidden", "Only the GM may look as another seat")
    return seat_of(table, seat, revoked_too=True).viewer


@query("view", ANYONE)
@frozen
class ReadView(LogQuery):
    """This seat's view, now or just after commit `at`, with the rights of then. A GM may look `as_seat`."""

    RESULT = View
    at: Seq | None = None
    as_seat: Id | None = None


class LogPage(TypedDict):
    commits: Sequence[LoggedCommit]
    next: NotRequired[int]  # the `after` or `before` of the next page; absent at the end


@query("log", ANYONE)
@frozen
class ReadLog(LogQuery):
    """A page of the log, oldest first: the first `after` a commit, or the last `before` one.

    It may be narrowed to a game `session`, a `character`, the `seat` that sent it, `kinds` of event,
    and text to `search` for, or an entry's number such as `#6`. A narrowed page may be empty
    and still have a `next`.
    """

    RESULT = LogPage
    after: Seq = 0
    before: Seq | None = None
    limit: Annotated[int, Between(1, 2**53 - 1)] = 100
    session: Seq | None = None
    character: Id | None = None
    seat: Id | None = None
    kinds: tuple[Name, ...] = ()
    search: Text = ""
    as_seat: Id | None = None

    @property
    def page_size(self) -> int:
        return min(self.limit, limits.LOG_PAGE)

    @property
    def narrowed(self) -> bool:
        return bool(self.character or self.seat or self.kinds or self.search.strip())

    def checked(self, kinds: Collection[str]) -> "ReadLog":
        for kind in self.kinds:
            if kind not in kinds:
                raise Refusal("invalid", f"There is no kind of event called {kind}.{near(kind, kinds)}")
        return evolve(self, search=self.search.strip())

    def span(self, table: Table, head: int) -> tuple[int, int]:
        """The commits to look through: after the first number, up to and with the second."""
        after, last = self.after, head if self.before is None else min(head, self.before - 1)
        if self.session is not None:
            if not 1 <= self.session <= len(table.sessions):
                raise Refusal("not_found", f"There is no game session {self.session}")
            session = table.sessions[self.session - 1]
            after, last = max(after, session.start - 1), min(last, session.end or head)
        return after, last

    def might_match(self, stored: bytes) -> bool:
        """A quick look at the stored bytes, which spares decoding most commits of a narrowed page."""
        wanted = [each for each in (self.character, self.seat) if each]
        return all(each.encode() in stored for each in wanted) and (
            not self.kinds or any(kind.encode() in stored for kind in self.kinds)
        )

    @property
    def can_use_summaries(self) -> bool:
        return bool(self.kinds or letters_of(self.search))

    def might_match_in(self, summary: Sequence[Heard], viewer: Viewer, seqs: range) -> bool:
        """False only if no commit of the stretch `seqs` is on this viewer's page."""
        heard = [each for each in summary if viewer.sees(each.audience)]
        kinds = {kind for each in heard for kind in each.kinds}
        if self.kinds and kinds.isdisjoint(self.kinds):
            return False
        if (number := _ENTRY_NUMBER.fullmatch(self.search)) and (
            int(number[1]) in seqs or "EntryPlaced" in kinds
        ):
            return True
        wanted = letters_of(self.search)
        return any(wanted in each.letters for each in heard)

    def _finds(self, seq: int, events: Sequence[JsonMap]) -> bool:
        """A number finds its entry, each version of that, and the lines that name it."""
        texts = [str(each["text"]) for each in events]
        if number := _ENTRY_NUMBER.fullmatch(self.search):
            numbers = [seq, *(each["entry"] for each in events if each["type"] == "EntryPlaced")]
            named = any(re.search(f"#{number[1]}(?![0-9])", text) for text in texts)
            return named or (bool(events) and int(number[1]) in numbers)
        return any(mentions(text, self.search) for text in texts)

    def entry(self, commit: Commit, viewer: Viewer, table: Table) -> LoggedCommit | None:
        """Matches only on what the viewer may see, so that a search cannot probe for secrets."""
        shown = CommitProjection(commit, table).to(viewer)
        events = shown["events"]
        if (
            (self.seat and shown.get("seat") != self.seat)
            or (self.character and canonical(self.character) not in canonical(events))
            or (self.kinds and not any(each["type"] in self.kinds for each in events))
            or (self.search and not self._finds(commit.seq, events))
        ):
            return None
        struck_by = table.struck.get(commit.seq) if events else None
        entry = cast("LoggedCommit", {"type": "commit", **shown, "struck": struck_by is not None})
        if struck_by:
            entry["struck_by"] = struck_by
        return entry
