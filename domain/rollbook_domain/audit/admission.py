"""Checks on an import beyond its hashes, so that no later view, log page, undo or revision fails on it."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from rollbook_domain.audit.format import is_withheld
from rollbook_domain.audit.verdict import BadCommit
from rollbook_domain.engine.state import toggled
from rollbook_domain.engine.table import Table
from rollbook_domain.views.commits import CommitProjection
from rollbook_events.audience import A_GM
from rollbook_events.codec import from_plain
from rollbook_events.commit import Commit
from rollbook_events.history import EntryPlaced, HistoryChanged
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal

_TWO_VERSIONS = "it leaves two versions of an entry standing"


@frozen
class _Subjects:
    salt: str
    read: tuple[str, ...] | None = None
    changed: tuple[str, ...] | None = None
    disturbed: tuple[str, ...] | None = None


def admitted(commits: Iterable[Commit]) -> Iterator[Commit]:
    table, story = Table(), _StoryCheck()
    for commit in commits:
        try:
            _check(commit)
            story.check(commit, table)
        except Refusal as fault:
            raise BadCommit(commit.seq, f"is not one that Rollbook writes ({fault.message})") from None
        table = table.after(commit)
        CommitProjection(commit, table).to(A_GM)
        yield commit


def _check(commit: Commit) -> None:
    record = commit.record
    subjects = from_plain(record.get("subjects", {"salt": ""}), _Subjects, "subjects")
    playing = not all(happened.PERMANENT for happened, _ in commit.emitted)
    if (subjects.read is not None, subjects.changed is not None) != (playing, playing):
        raise Refusal("invalid", "its subjects do not fit its events")
    seqs = toggled(commit)
    if bool(seqs) != (subjects.disturbed is not None) or not all(1 <= seq < commit.seq for seq in seqs):
        raise Refusal("invalid", "it strikes or restores what does not come before it")
    if not is_withheld(record["command"]):
        from_plain(record["command"].get("result", {}), JsonMap, "result")  # type: ignore[type-abstract]
    _ = commit.deed  # reading it checks it


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal("invalid", otherwise)


class _StoryCheck:
    """Checks that strikes and versions add up to a story, in which at most one version of an entry stands."""

    def __init__(self) -> None:
        self._is_game = bytearray(1)  # by seq
        self._entry_of: dict[int, int] = {}  # for each commit that has a place of its own
        self._standing: dict[int, int] = {}  # by entry: which of those commits stands
        self._pending: list[int] = []  # the unbroken run of pending versions before this commit

    def check(self, commit: Commit, table: Table) -> None:
        """`table` is as it was before the commit."""
        self._is_game.append(commit.is_game)
        places = list(commit.events(EntryPlaced))
        _expect(places == ([commit.placed] if commit.placed else []), "its place is not its last event")
        if commit.placed:
            self._check_place(commit, commit.placed, table)
        changes = list(commit.events(HistoryChanged))
        if commit.pending:
            _expect(not changes, "a pending version changes history")
            self._pending.append(commit.seq)
            return
        versions = sorted(seq for each in changes for seq in each.versions)
        # A fork may cut a revision short, and then no commit lists its versions.
        _expect(versions in ([], self._pending), "its versions are not the pending commits just before it")
        self._pending = []
        if changes or commit.placed:
            self._check_change(commit, changes, table)

    def _check_place(self, commit: Commit, placed: EntryPlaced, table: Table) -> None:
        entry, first_stored = placed.entry, self._pending[0] if self._pending else commit.seq
        is_entry = (
            1 <= entry < first_stored and self._is_game[entry] and self._entry_of.get(entry, entry) == entry
        )
        _expect(is_entry or entry == commit.seq, "it is a version of something that is not an entry")
        _expect(placed.place and 1 <= placed.place[0] < first_stored, "its place is not in the past")
        deed = commit.deed
        known = placed.seat in table.seats and (deed is None or deed.seat == placed.seat)
        _expect(known and "deed" in commit.record, "it does not say whose act it is")
        self._entry_of[commit.seq] = entry

    def _check_change(self, commit: Commit, changes: list[HistoryChanged], table: Table) -> None:
        seqs = toggled(commit)
        _expect(len(set(seqs)) == len(seqs), "it strikes or restores a commit twice")
        _expect(
            all(self._is_game[seq] for seq in seqs), "it strikes or restores what is not part of the game"
        )
        struck = {seq for each in changes for seq in each.struck}
        raised = {*seqs, *([commit.seq] if commit.placed else [])} - struck
        _expect(table.struck.keys().isdisjoint(struck), "it strikes what is struck already")
        for seq in struck & self._entry_of.keys():
            del self._standing[self._entry_of[seq]]
        for seq in raised & self._entry_of.keys():
            _expect(self._standing.setdefault(self._entry_of[seq], seq) == seq, _TWO_VERSIONS)
        for entry in {self._entry_of.get(seq, seq) for seq in raised}:
            first_stands = entry in raised or not (entry in table.struck or entry in struck)
            _expect(not first_stands or self._standing.get(entry, entry) == entry, _TWO_VERSIONS)
