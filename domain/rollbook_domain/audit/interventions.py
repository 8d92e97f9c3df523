"""Every time that someone's hand, rather than the rules and the dice, decided something."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from rollbook_domain.audit.chronicle import Passage
from rollbook_events.dice import RollMade
from rollbook_events.event import Event
from rollbook_events.history import HistoryChanged, ReasonGiven, ValueCorrected
from rollbook_events.table import Labelled, RequestMade, RequestSettled, RuleOverridden, TextWithdrawn

COMMITS_QUOTED = 5


class Intervention(NamedTuple):
    seq: int
    time: datetime | None
    by: str
    kind: str
    what: list[str]
    why: str
    struck_by: int | None


class Interventions:
    """Give it every commit in order: it quotes earlier ones."""

    def __init__(self) -> None:
        self._gists: dict[int, str] = {}
        self._asked: dict[str, str] = {}

    def among(self, passage: Passage) -> list[Intervention]:
        self._gists[passage.seq] = passage.gist
        reasons = []
        for happened, _, text in passage.lines:
            if isinstance(happened, RequestMade):
                self._asked[happened.request] = f"{passage.by} asked" + (
                    f": {happened.words}" if happened.words else ""
                )
            elif isinstance(happened, RequestSettled):
                reasons.append(self._asked.pop(happened.request, ""))
            elif isinstance(happened, ReasonGiven):
                reasons.append(text.removeprefix(ReasonGiven().line(passage.by)).strip())
        why = ". ".join(filter(None, reasons))
        return [
            Intervention(passage.seq, passage.time, passage.by, kind, what, why, passage.struck_by)
            for kind, what in self._kinds(passage)
        ]

    def _kinds(self, passage: Passage) -> Iterator[tuple[str, list[str]]]:
        events = [line.event for line in passage.lines]
        if changes := [each for each in events if isinstance(each, HistoryChanged)]:
            what = self._quoted("Strikes", [seq for change in changes for seq in change.struck])
            what += self._quoted("Restores", [seq for change in changes for seq in change.restored])
            if changes[0].tool == "amend" and not all(each.PERMANENT for each in events):
                what.append(f"Now: {passage.gist}")
            yield changes[0].tool.capitalize(), what
        if Labelled("override") in events:
            broken = [line.text for line in passage.lines if isinstance(line.event, RuleOverridden)]
            yield "Override", [passage.gist, *broken]
        for happened, _, text in passage.lines:
            if isinstance(happened, ValueCorrected):
                yield "Correction", [text]
            elif isinstance(happened, TextWithdrawn):
                yield "Text withdrawn", [text]
        if typed := [line.text for line in passage.lines if _is_typed_in(line.event)]:
            yield "Typed-in roll", typed

    def _quoted(self, verb: str, seqs: list[int]) -> list[str]:
        quoted = [f"{verb} #{seq}: {self._gists.get(seq, '')}" for seq in sorted(seqs)[:COMMITS_QUOTED]]
        if rest := sorted(seqs)[COMMITS_QUOTED:]:
            quoted.append(f"{verb} {', '.join(f'#{seq}' for seq in rest)}")
        return quoted


def _is_typed_in(happened: Event) -> bool:
    dice = happened.dice if isinstance(happened, RollMade) else ()
    return any(die.source == "typed" and die.kept_from is None for die in dice)
