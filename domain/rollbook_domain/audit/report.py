"""What a report says of a game session or a campaign. It knows only the events that every game shares."""

from datetime import datetime

from attrs import define, field

from rollbook_domain.audit.account import Paragraph, paragraphs
from rollbook_domain.audit.chronicle import Chronicle, Line, Passage
from rollbook_domain.audit.fights import Fight, Fights
from rollbook_domain.audit.interventions import Intervention, Interventions
from rollbook_domain.audit.ledger import Books, Ledger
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

    def add(self, passage: Passage) -> None:
        self.began, self.ended = self.began or passage.time, passage.time or self.ended
        self.commits += 1
        if passage.by:
            self.seats[passage.by] = None
        if not passage.struck_by:
            self.rolls += sum(isinstance(line.event, RollMade) for line in passage.lines)
            if notable := [line.text for line in passage.lines if _is_notable(line)]:
                self.moments.append((passage.seq, ". ".join(notable)))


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
    account: list[Paragraph]  # of a game session; a campaign's would be a book


def report_of(chronicle: Chronicle, session: int | None = None) -> Report:
    wanted = None if session is None else chronicle.session(session)
    books, hands, fighting = Books(chronicle.system, chronicle.header.viewer), Interventions(), Fights()
    recaps: dict[GameSession | None, Recap] = {}
    interventions: list[Intervention] = []
    fights: dict[int, Fight] = {}
    spreads: dict[tuple[str, int], Spread] = {}
    for passage in chronicle.passages():
        if wanted and wanted.end and passage.seq > wanted.end:
            break
        entries, found = books.enter(passage), hands.among(passage)
        fight = fighting.follow(passage, entries, books.ledgers)
        if wanted not in (None, passage.session):
            continue
        recaps.setdefault(passage.session, Recap(passage.session)).add(passage)
        interventions += found
        if fight:
            fights[fight.seq] = fight
        for character, entry in entries.items():
            books.ledgers[character].entries.append(entry)
        _count_dice(passage, spreads)
    reader = chronicle.table.seats.get(chronicle.header.seat)
    return Report(
        name=chronicle.table.name,
        system=chronicle.system.title,
        reader=reader.name if reader else "",
        session=wanted,
        verdict=chronicle.verdict,
        recaps=sorted(recaps.values(), key=lambda recap: recap.session is None),
        ledgers=sorted(
            (each for each in books.ledgers.values() if each.worth_showing), key=lambda each: not each.played
        ),
        interventions=interventions,
        fights=list(fights.values()),
        spreads=sorted(spreads.values(), key=lambda spread: (spread.by, -spread.sides)),
        account=list(paragraphs(chronicle.passages_of(session))) if wanted else [],
    )


def _count_dice(passage: Passage, spreads: dict[tuple[str, int], Spread]) -> None:
    """Struck rolls count, since those dice did fall. Typed-in and kept dice were not drawn here."""
    for happened, _, _ in passage.lines:
        for die in happened.dice if isinstance(happened, RollMade) else ():
            if die.source != "typed" and die.kept_from is None and die.sides > 1:
                spreads.setdefault((passage.seat, die.sides), Spread(passage.by, die.sides)).faces[
                    die.face
                ] += 1
