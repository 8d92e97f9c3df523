"""Interventions: whatever a person decided in place of the rules and the dice."""

from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rollbook_domain.audit.commit_text import CommitText
from rollbook_domain.engine.table import GameSession
from rollbook_events.dice import RollMade
from rollbook_events.encounters import TurnEnded
from rollbook_events.event import Event
from rollbook_events.history import (
    EntryDropped,
    HistoryChanged,
    ReasonGiven,
    RevisionFelt,
    StoryRevised,
    ValueCorrected,
)
from rollbook_events.journal import PageWithdrawn
from rollbook_events.names import counted
from rollbook_events.table import Labelled, RequestMade, RequestSettled, RuleOverridden, TextWithdrawn

COMMITS_QUOTED = 5
_EDITS = {
    "changed": "Changes",
    "inserted": "Inserts",
    "moved": "Moves",
    "restored": "Restores",
}


class Intervention(NamedTuple):
    seq: int
    time: datetime | None
    by: str
    kind: str
    what: list[str]
    why: str
    struck_by: int | None
    revised_sessions: frozenset[GameSession | None]  # for a revision, those whose story it changed


class _Quote(NamedTuple):
    entry: int
    summary: str
    session: GameSession | None


class Interventions:
    """Give it every commit, in the order of the log. It remembers those that are `toggled`, to quote."""

    def __init__(self, toggled: Container[int]) -> None:
        self._toggled = toggled
        self._quotes: dict[int, _Quote] = {}
        self._asked: dict[str, str] = {}  # by request
        self._overridden: set[int] = set()  # entries
        self._pending: dict[int, CommitText] = {}  # the versions of a revision whose own commit is to come

    def among(self, commit: CommitText) -> list[Intervention]:
        if commit.seq in self._toggled:
            self._quotes[commit.seq] = _Quote(commit.entry, commit.summary, commit.session)
        if commit.pending:
            self._pending[commit.seq] = commit
            return []
        changes = [line.event for line in commit.lines if isinstance(line.event, HistoryChanged)]
        versions = [
            self._pending.pop(seq) for seq in sorted(seq for each in changes for seq in each.versions)
        ]
        sessions = {each.session for each in (*versions, commit) if each.placed}
        if sessions or any(each.tool == "revise" for each in changes):
            toggled = (seq for each in changes for seq in (*each.struck, *each.restored))
            sessions.update(self._quotes[seq].session for seq in toggled)
        found = list(self._by_hand(commit))
        if changes:
            kind = "Revision" if changes[0].tool == "revise" else changes[0].tool.capitalize()
            found.insert(0, (kind, list(self._history_lines(commit, changes, versions))))
        why, struck_by = self._reason(commit), None if commit.decided_again else commit.struck_by
        return [
            Intervention(
                commit.seq, commit.time, commit.author, kind, what, why, struck_by, frozenset(sessions)
            )
            for kind, what in found
        ]

    def _reason(self, commit: CommitText) -> str:
        reasons = []
        for happened, _, by, text in commit.lines:
            if isinstance(happened, RequestMade):
                self._asked[happened.request] = f"{by} asked" + (
                    f": {happened.words}" if happened.words else ""
                )
            elif isinstance(happened, RequestSettled):
                reasons.append(self._asked.pop(happened.request, ""))
            elif isinstance(happened, ReasonGiven):
                reasons.append(text.removeprefix(ReasonGiven(corrected=happened.corrected).line(by)).strip())
        return ". ".join(filter(None, reasons))

    def _history_lines(
        self, commit: CommitText, changes: Sequence[HistoryChanged], versions: Sequence[CommitText]
    ) -> Iterator[str]:
        events = [line.event for line in commit.lines]
        revised = next((each for each in events if isinstance(each, StoryRevised)), None)
        if revised is None:
            yield from (each.changes for each in events if isinstance(each, RevisionFelt))
        elif revised.summary:
            yield revised.summary
        # A commit that is struck to make way for a new version of its entry is reported with that version.
        renewed = {each.entry for each in versions}
        struck = [self._quotes[seq] for each in changes for seq in each.struck]
        yield from _quoted("Strikes", (each for each in struck if each.entry not in renewed))
        yield from _quoted("Restores", (self._quotes[seq] for each in changes for seq in each.restored))
        if changes[0].tool == "amend" and not all(each.PERMANENT for each in events):
            yield f"Now: {commit.summary}"
        yield from self._version_lines(versions, {each.entry: each.summary for each in struck})
        if revised and revised.changed:
            yield f"Now different: {_numbers(revised.changed)}"
        yield from (line.text for line in commit.lines if isinstance(line.event, EntryDropped))

    def _version_lines(self, versions: Sequence[CommitText], was: dict[int, str]) -> Iterator[str]:
        replayed = 0
        for version in versions:
            assert version.placed is not None
            entry, how = version.entry, version.placed.how
            if how == "replayed" or (how == "passed" and entry in was):
                replayed += 1
            elif how == "passed":
                yield f"Passes a lost turn #{entry}: {_passer(version)}"
            else:
                before = f" (was: {was[entry]})" if was.get(entry, version.summary) != version.summary else ""
                yield f"{_EDITS[how]} #{entry}: {version.summary}{before}"
            if entry not in self._overridden:
                yield from (f"Override in #{entry}: {text}" for text in self._overrides(version))
            yield from (f"Typed-in roll in #{entry}: {text}" for text in _typed_rolls(version))
        if replayed:
            yield f"Decides {counted(replayed, 'later commit')} again"

    def _overrides(self, commit: CommitText) -> list[str]:
        """If it is labelled an override: what was done, and the rules that this broke."""
        if Labelled("override") not in (line.event for line in commit.lines):
            return []
        self._overridden.add(commit.entry)
        return [
            commit.summary,
            *(line.text for line in commit.lines if isinstance(line.event, RuleOverridden)),
        ]

    def _by_hand(self, commit: CommitText) -> Iterator[tuple[str, list[str]]]:
        """The kind and the lines of each intervention other than a change of history."""
        if overrides := self._overrides(commit):
            yield "Override", overrides
        for line in commit.lines:
            if isinstance(line.event, ValueCorrected):
                yield "Correction", [line.text]
            elif isinstance(line.event, TextWithdrawn | PageWithdrawn):
                yield "Text withdrawn", [line.text]
        if typed := _typed_rolls(commit):
            yield "Typed-in roll", typed


def _passer(version: CommitText) -> str:
    """A player's export may not say whose turn it was."""
    ended = next((line.event for line in version.lines if isinstance(line.event, TurnEnded)), None)
    return f"{ended.name} does nothing" if ended and not ended.skipped else version.summary


def _quoted(verb: str, quotes: Iterable[_Quote]) -> Iterator[str]:
    ordered = sorted(quotes, key=lambda each: each.entry)
    yield from (f"{verb} #{each.entry}: {each.summary}" for each in ordered[:COMMITS_QUOTED])
    if rest := ordered[COMMITS_QUOTED:]:
        yield f"{verb} {_numbers(each.entry for each in rest)}"


def _numbers(seqs: Iterable[int]) -> str:
    return ", ".join(f"#{seq}" for seq in seqs)


def _typed_rolls(commit: CommitText) -> list[str]:
    return [line.text for line in commit.lines if _is_typed_in(line.event)]


def _is_typed_in(happened: Event) -> bool:
    dice = happened.dice if isinstance(happened, RollMade) else ()
    return any(die.source == "typed" and die.kept_from is None for die in dice)
