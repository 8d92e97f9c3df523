"""What a report says of a game session or a campaign. It knows only the events that every game shares."""

from datetime import datetime

from attrs import define, field

from rollbook_domain.audit.account import Paragraph, paragraphs
from rollbook_domain.audit.commit_text import CommitText, Line, session_at
from rollbook_domain.audit.export import VerifiedExport
from rollbook_domain.audit.fights import Fight, Fights
from rollbook_domain.audit.interventions import Intervention, Interventions
from rollbook_domain.audit.ledger import Ledger, Ledgers
from rollbook_domain.audit.spreads import Spread
from rollbook_domain.audit.verdict import Verdict
from rollbook_domain.engine.table import GameSession
from rollbook_events import characters, encounters
from rollbook_events.dice import RollMade

_NOTABLE = (
    characters.CharacterCreated,
    characters.CharacterRevealed,
    characters.CharacterRetired,
    characters.XPAwarded,
    characters.Rested,
    encounters.EncounterStarted,
    encounters.EncounterEnded,
)


@define
class Recap:
    """A game session, or with no `session`, all that was done outside one."""

    session: GameSession | None
    began: datetime | None = None
    ended: datetime | None = None
    commits: int = 0
    rolls: int = 0
    seats: dict[str, None] = field(factory=dict)
    moments: list[tuple[int, str]] = field(factory=list)

    def add_activity(self, commit: CommitText) -> None:
        """For a commit that was stored during it."""
        self.began, self.ended = self.began or commit.time, commit.time or self.ended
        self.commits += 1
        if commit.author:
            self.seats[commit.author] = None

    def add_story(self, commit: CommitText) -> None:
        """For a commit whose place in the story is in it."""
        if not commit.struck_by:
            self.rolls += sum(isinstance(line.event, RollMade) for line in commit.lines)
            if notable := [line.text for line in commit.lines if _is_notable(line)]:
                self.moments.append((commit.entry, ". ".join(notable)))


def _is_notable(line: Line) -> bool:
    match line.event:
        case RollMade(outcome=outcome):
            return "critical" in outcome.casefold()
        case characters.ConditionGained(condition=condition):
            return condition.helpless
    return isinstance(line.event, _NOTABLE)


@define
class Report:
    name: str
    system: str
    reader: str  # the seat whose export it is made from, if any
    session: GameSession | None
    verdict: Verdict
    recaps: list[Recap]
    ledgers: list[Ledger]
    interventions: list[Intervention]
    fights: list[Fight]
    spreads: list[Spread]
    account: list[Paragraph]  # of a game session; a whole campaign's would be too long


def report_of(export: VerifiedExport, session: int | None = None) -> Report:
    wanted = None if session is None else export.session(session)
    recaps: dict[GameSession | None, Recap] = {}
    interventions, spreads = _read_log(export, wanted, recaps)
    ledgers, fights = _read_story(export, wanted, recaps)
    reader = export.table.seats.get(export.header.seat)
    return Report(
        name=export.table.name,
        system=export.system.title,
        reader=reader.name if reader else "",
        session=wanted,
        verdict=export.verdict,
        recaps=sorted(recaps.values(), key=lambda recap: recap.session is None),
        ledgers=sorted((each for each in ledgers if each.worth_showing), key=lambda each: not each.played),
        interventions=interventions,
        fights=fights,
        spreads=sorted(spreads, key=lambda spread: (spread.by, -spread.sides)),
        account=list(paragraphs(export.story_of(session))) if wanted else [],
    )


def _read_log(
    export: VerifiedExport, wanted: GameSession | None, recaps: dict[GameSession | None, Recap]
) -> tuple[list[Intervention], list[Spread]]:
    """What people did, in the order of the log. A session also lists later revisions of its play."""
    finder, interventions = Interventions(export.toggled), list[Intervention]()
    spreads: dict[tuple[str, int], Spread] = {}
    for commit in export.log():
        found, during = finder.among(commit), session_at(export.table.sessions, (commit.seq,))
        if wanted in (None, during):
            recaps.setdefault(during, Recap(during)).add_activity(commit)
            interventions += found
            _count_dice(commit, spreads)
        else:
            interventions += [each for each in found if wanted in each.revised_sessions]
    return interventions, list(spreads.values())


def _read_story(
    export: VerifiedExport, wanted: GameSession | None, recaps: dict[GameSession | None, Recap]
) -> tuple[list[Ledger], list[Fight]]:
    """What happened in the game, in the order of the story."""
    accounts, tracker = Ledgers(export.system, export.header.viewer), Fights()
    fights: dict[int, Fight] = {}
    reached = False
    for commit in export.story():
        included = wanted in (None, commit.session)
        if reached and not included:
            break
        entries = accounts.enter(commit)
        fight = tracker.follow(commit, entries, accounts.ledgers)
        if included:
            reached = True
            recaps.setdefault(commit.session, Recap(commit.session)).add_story(commit)
            if fight:
                fights[fight.seq] = fight
            for character, entry in entries.items():
                accounts.ledgers[character].entries.append(entry)
    return list(accounts.ledgers.values()), list(fights.values())


def _count_dice(commit: CommitText, spreads: dict[tuple[str, int], Spread]) -> None:
    """Struck rolls count, since those dice did fall. A kept die counts only where it was first drawn."""
    for line in commit.lines:
        for die in line.event.dice if isinstance(line.event, RollMade) else ():
            if die.source != "typed" and die.kept_from is None and die.sides > 1:
                spread = spreads.setdefault((commit.actor_seat, die.sides), Spread(commit.actor, die.sides))
                spread.faces[die.face] += 1
