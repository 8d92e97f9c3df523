"""What an import must hold to besides its hashes, so that no later view, log page or undo trips on it."""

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
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal


@frozen
class _Subjects:
    salt: str
    read: tuple[str, ...] | None = None
    changed: tuple[str, ...] | None = None
    disturbed: tuple[str, ...] | None = None


def admitted(commits: Iterable[Commit]) -> Iterator[Commit]:
    table = Table()
    for commit in commits:
        try:
            _check(commit)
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
