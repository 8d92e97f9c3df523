"""What a stretch of the log holds, in little room: enough to tell that a search would find nothing there."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rollbook_domain.engine.table import Table
from rollbook_domain.views.commits import CommitProjection
from rollbook_events.audience import A_GM, Audience
from rollbook_events.commit import Commit
from rollbook_events.names import letters_of

_NO_DIGITS = dict.fromkeys(b"0123456789")


class Heard(NamedTuple):
    """What one audience was told. Audiences are kept apart, so that no seat's paging hangs on a secret."""

    audience: Audience
    kinds: tuple[str, ...]
    letters: str  # each different line, as `letters_of` gives it


def summarize(commits: Iterable[Commit], table: Table) -> list[Heard]:
    kinds, lines = defaultdict[Audience, set[str]](set), defaultdict[Audience, set[str]](set)
    for commit in commits:
        shown = CommitProjection(commit, table).to(A_GM)["events"]
        for event, (happened, audience) in zip(shown, commit.emitted, strict=True):
            kinds[audience].add(happened.TYPE)
            lines[audience].add(str(event["text"]).translate(_NO_DIGITS))  # most differ only in these
    return [
        Heard(audience, tuple(kinds[audience]), "\n".join(sorted(map(letters_of, lines[audience]))))
        for audience in kinds
    ]
