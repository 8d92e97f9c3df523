"""A verified export, read back: its commits, who sent them, what stands, and the state at any point."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice

from attrs import define, evolve, field

from rollbook_domain.audit.commit_text import CommitText, Narrator, WithheldEvent
from rollbook_domain.audit.format import Header, Sealer, is_withheld
from rollbook_domain.audit.lines import Source, lines_of, parse_line
from rollbook_domain.audit.picture_lines import read_picture_line
from rollbook_domain.audit.verdict import Verdict
from rollbook_domain.audit.verify import commit_lines
from rollbook_domain.engine.state import State, in_story_order, replay
from rollbook_domain.engine.table import GameSession, Table
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.views.commits import exported
from rollbook_events.audience import A_BYSTANDER, GMS
from rollbook_events.commit import AddressedEvent, Commit
from rollbook_events.event import Stored, UnreadableLog
from rollbook_events.event_types import EventTypes
from rollbook_events.history import HistoryChanged
from rollbook_events.refusal import Refusal

_BATCH = 50  # commits applied to the table at once, since each batch copies the map of what is struck


@contextmanager
def refusing_malformed(*outside: type[Exception]) -> Iterator[None]:
    """Turn any exception raised while reading an export into a refusal, except the `outside` ones.

    Anyone can give nonsense valid hashes, and events are applied without checks, so such a file can raise
    anything.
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


def require_gm_export(header: Header, purpose: str) -> None:
    if header.role != "gm":
        raise Refusal(
            "invalid", f"This is a {header.role}'s export, which lacks the secrets. {purpose} needs a GM's"
        )


def _commit(line: Stored, types: EventTypes) -> Commit:
    try:
        emitted = [
            AddressedEvent(WithheldEvent(), GMS)
            if is_withheld(each)
            else AddressedEvent(types.read(each), tuple(each["audience"]) if "audience" in each else None)
            for each in line["events"]
        ]
    except UnreadableLog as fault:
        raise UnreadableLog(f"at seq {line['seq']}, {fault}") from None
    return Commit(line, line["seq"], "" if is_withheld(line) else line["author"]["seat"], tuple(emitted))


@define
class _Index:
    """What one pass over the log collects. Only the commits that changed history add to its size."""

    table: Table = field(factory=Table)
    placed: list[Commit] = field(factory=list)  # those whose place in the story is not their place in the log
    stored_by: dict[int, int] = field(factory=dict)  # a version's seq -> the commit that made it stand
    toggled: set[int] = field(factory=set)  # ever struck or restored
    _unlisted: set[int] = field(factory=set)  # pending versions that have never stood

    def add(self, commits: Sequence[Commit]) -> None:
        self.table = self.table.after(*commits)
        for commit in commits:
            if commit.placed:
                self.placed.append(commit)
                if commit.pending:
                    self._unlisted.add(commit.seq)
                else:
                    self.stored_by[commit.seq] = commit.seq
            for change in commit.events(HistoryChanged):
                # A version of a revision that a fork cut short can still be restored by itself.
                raised = self._unlisted.intersection([*change.versions, *change.restored])
                self.stored_by |= dict.fromkeys(raised, commit.seq)
                self._unlisted -= raised
                self.toggled.update(change.struck, change.restored)


class VerifiedExport:
    """Use it inside `refusing_malformed`."""

    def __init__(self, source: Source, verdict: Verdict, system: RuleSystem) -> None:
        self.source, self.verdict, self.system = source, verdict, system
        self.header = verdict.header

    def commits(self, last: int | None = None) -> Iterator[Commit]:
        lines = commit_lines(self.source, self.header.commits if last is None else last)
        return (_commit(line, self.system.registry.events) for line in lines)

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        """Each one's hash and bytes."""
        first, count = 1 + self.header.commits, self.header.pictures
        for line in map(parse_line, islice(lines_of(self.source), first, first + count) if count else ()):
            yield line["picture"], read_picture_line(line)

    @cached_property
    def _index(self) -> _Index:
        return self._index_at(self.header.commits)

    def _index_at(self, seq: int) -> _Index:
        index, commits = _Index(), self.commits(seq)
        while batch := list(islice(commits, _BATCH)):
            index.add(batch)
        return index

    @property
    def table(self) -> Table:
        return self._index.table

    @property
    def toggled(self) -> Container[int]:
        """The commits that were ever struck or restored."""
        return self._index.toggled

    def checked_seq(self, seq: int | None) -> int:
        if seq is not None and seq > self.header.commits:
            raise Refusal("not_found", f"There is no commit #{seq}: the log ends at #{self.header.commits}")
        return self.header.commits if seq is None else seq

    def state_at(self, seq: int | None = None) -> State:
        require_gm_export(self.header, "Replay")
        last = self.checked_seq(seq)
        return replay(self.system, lambda: self.commits(last))

    def session(self, number: int) -> GameSession:
        sessions = self.table.sessions
        if not 1 <= number <= len(sessions):
            known = f"they run from 1 to {len(sessions)}" if sessions else "none has been started"
            raise Refusal("not_found", f"There is no game session {number}: {known}")
        return sessions[number - 1]

    def log(self) -> Iterator[CommitText]:
        """Every commit, in the order in which they were stored."""
        index = self._index
        return map(Narrator(index.table, index.placed, index.stored_by).describe, self.commits())

    def story(self, at: int | None = None) -> Iterator[CommitText]:
        """The commits in the order of the story, struck ones too. With `at`, as the log stood then.

        If the log stops part of the way through a revision, as a fork's may, its versions are left out.
        """
        index = self._index if at is None else self._index_at(at)
        placed = [each for each in index.placed if each.seq in index.stored_by]
        narrator = Narrator(index.table, placed, index.stored_by)
        return map(narrator.describe, in_story_order(self.commits(at), placed))

    def story_of(self, session: int | None) -> Iterator[CommitText]:
        """That of one game session, or all."""
        wanted = None if session is None else self.session(session)
        return (commit for commit in self.story() if wanted in (None, commit.session))

    def public(self) -> Iterator[bytes]:
        """The export of someone with no seat: only what everyone saw."""
        sealer = Sealer(evolve(self.header, seat="", role="spectator", pictures=0))
        yield sealer.opening
        for commit in self.commits():
            yield sealer.line(exported(commit, A_BYSTANDER, self.table))
        yield sealer.closing
