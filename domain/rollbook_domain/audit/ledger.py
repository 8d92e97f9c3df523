"""Each character's health and XP, commit by commit, as far as one export can tell."""

from typing import NamedTuple, cast

from attrs import define, field

from rollbook_domain.audit.chronicle import Line, Passage
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_events import characters, encounters
from rollbook_events.audience import Viewer
from rollbook_events.event import Event
from rollbook_events.history import ValueCorrected
from rollbook_events.homebrew import OptionSet

_ENTERED = (characters.DamageTaken, characters.WoundSeen, characters.Healed, characters.XPAwarded)
# The turn order is built from events that only the GMs see.
_OF_THE_ORDER = (
    encounters.CombatantLeft,
    encounters.TurnStarted,
    encounters.TurnEnded,
    encounters.TurnDelayed,
)


class Balance(NamedTuple):
    health: int
    max_health: int
    xp: int

    @classmethod
    def of(cls, game: Game, who: Character) -> "Balance":
        """As the sheet has them: every system's does, under these names."""
        sheet = rules_of(game).sheet(game, who)
        return cls(*(cast(int, sheet[name]) for name in cls._fields))


class Entry(NamedTuple):
    """`after` is None if the commit is struck, or the export does not hold the character's sheet."""

    seq: int
    text: str
    before: Balance | None
    after: Balance | None
    struck_by: int | None


@define
class Ledger:
    name: str
    played: bool = False  # by a seat, and so not an NPC
    balance: Balance | None = None
    entries: list[Entry] = field(factory=list)

    @property
    def worth_showing(self) -> bool:
        """An NPC who only ever entered the story is not."""
        return any(self.played or entry.before or not entry.after for entry in self.entries)


def character_of(line: Line) -> str:
    return str(getattr(line.event, "character", ""))


class Books:
    """Folds the standing commits. A player's export holds the sheets of those always theirs."""

    def __init__(self, system: RuleSystem, viewer: Viewer) -> None:
        self.ledgers: dict[str, Ledger] = {}
        self._game = Game(system).draft()
        self._viewer = viewer
        self._followed: set[str] = set()

    def enter(self, passage: Passage) -> dict[str, Entry]:
        """The entries that this commit makes, by character. The caller files those that it wants."""
        game, about = self._game, dict[str, list[Line]]()
        game.seq, game.read_set, game.write_set = passage.seq, {}, {}
        for line in passage.lines:
            if isinstance(line.event, characters.CharacterEvent | ValueCorrected):
                about.setdefault(line.event.character, []).append(line)
                self._name(line.event, standing=not passage.struck_by)
            if not passage.struck_by:
                self._apply(line)
        touched = dict.fromkeys([*about, *(key for _, key, _ in game.write_set if key in self._followed)])
        if any(isinstance(line.event, OptionSet) for line in passage.lines):
            touched |= dict.fromkeys(self.ledgers)
        entries = {each: self._entry(each, passage, about.get(each, [])) for each in touched}
        return {character: entry for character, entry in entries.items() if entry}

    def _name(self, happened: characters.CharacterEvent | ValueCorrected, *, standing: bool) -> None:
        ledger = self.ledgers.setdefault(happened.character, Ledger(happened.name))
        if standing:
            ledger.name = happened.name
            if isinstance(happened, characters.CharacterCreated | characters.CharacterAssigned):
                ledger.played = happened.owner is not None

    def _apply(self, line: Line) -> None:
        happened = line.event
        if isinstance(happened, characters.CharacterCreated):
            if self._owns(happened.owner):
                self._followed.add(happened.character)
        elif isinstance(happened, characters.CharacterAssigned) and not self._owns(happened.owner):
            self._followed.discard(happened.character)
        if self._viewer.is_gm or self._shapes_a_sheet(happened, character_of(line)):
            self._game.apply(happened)

    def _owns(self, owner: str | None) -> bool:
        return self._viewer.sees((owner,) if owner else ())

    def _shapes_a_sheet(self, happened: Event, character: str) -> bool:
        if isinstance(happened, OptionSet | encounters.ClockSet):
            return True
        return character in self._followed and not isinstance(happened, _OF_THE_ORDER)

    def _balance(self, character: str) -> Balance | None:
        who = self._game.get(ROSTER, character)
        return Balance.of(self._game, who) if who and character in self._followed else None

    def _entry(self, character: str, passage: Passage, lines: list[Line]) -> Entry | None:
        ledger = self.ledgers[character]
        before, after = ledger.balance, None
        if not passage.struck_by:
            ledger.balance = after = self._balance(character)
        entered = [line for line in lines if _is_entered(line.event)]
        if not entered and (after is None or after == before):
            return None
        if any(isinstance(line.event, characters.DamageTaken) for line in entered):
            entered = [line for line in entered if not isinstance(line.event, characters.WoundSeen)]
        cause = next((line for line in passage.told if not line.event.PERMANENT), None)
        if entered and cause and _is_anothers_deed(cause, character):
            entered.insert(0, cause)
        told = entered or [line for line in lines if not line.event.DETAIL][:1]
        return Entry(
            passage.seq,
            ". ".join(line.text for line in told) or passage.gist,
            before,
            after,
            passage.struck_by,
        )


def _is_entered(happened: Event) -> bool:
    if isinstance(happened, ValueCorrected):
        return happened.value in ("Health", "XP")
    return isinstance(happened, _ENTERED) or happened.TYPE == "XPSpent"


def _is_anothers_deed(cause: Line, character: str) -> bool:
    """Such as the attack that did the damage."""
    return character_of(cause) not in ("", character) and not _is_entered(cause.event)
