"""Each character's health and XP, commit by commit, as far as one export can tell."""

from typing import NamedTuple, cast

from attrs import define, field

from rollbook_domain.audit.commit_text import CommitText, Line
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_events import characters, encounters
from rollbook_events.audience import Viewer
from rollbook_events.event import Event
from rollbook_events.history import ValueCorrected
from rollbook_events.homebrew import ContentDefined, OptionSet

_ALWAYS_LISTED = (characters.DamageTaken, characters.WoundSeen, characters.Healed, characters.XPAwarded)
# Not applied for a player: they need the turn order, which is built from events that only the GMs see.
_TURN_ORDER_EVENTS = (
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
        return cls(*(cast("int", sheet[name]) for name in cls._fields))


class Entry(NamedTuple):
    """`after` is None if the commit is struck, or the export does not hold the character's sheet."""

    seq: int
    text: str
    before: Balance | None
    after: Balance | None
    struck_by: int | None
    revision_note: str


@define
class Ledger:
    name: str
    played: bool = False  # by a seat, and so not an NPC
    balance: Balance | None = None
    entries: list[Entry] = field(factory=list)

    @property
    def worth_showing(self) -> bool:
        """False for an NPC whose only entry is their creation."""
        return any(self.played or entry.before or not entry.after for entry in self.entries)


def _changes_rules(happened: Event) -> bool:
    return happened.CHANGES_RULES or isinstance(happened, OptionSet | ContentDefined)


def character_of(line: Line) -> str:
    return str(getattr(line.event, "character", ""))


class Ledgers:
    """Folds the standing commits, in the order of the story.

    A player's export has all the events of a character that was theirs from its creation, so that character's
    sheet can be rebuilt. Other characters get entries with no figures.
    """

    def __init__(self, system: RuleSystem, viewer: Viewer) -> None:
        self.ledgers: dict[str, Ledger] = {}
        self._game = Game(system).draft()
        self._viewer = viewer
        self._known_sheets: set[str] = set()

    def enter(self, commit: CommitText) -> dict[str, Entry]:
        """Apply a commit, and return its entries by character. The caller adds them to the ledgers."""
        if commit.decided_again or (commit.struck_by and commit.pending):
            return {}  # it would only repeat another version of its entry
        game, about = self._game, dict[str, list[Line]]()
        game.seq, game.read_set, game.write_set = commit.entry, {}, {}
        for line in commit.lines:
            if isinstance(line.event, characters.CharacterEvent | ValueCorrected):
                about.setdefault(line.event.character, []).append(line)
                self._name(line.event, standing=not commit.struck_by)
            if not commit.struck_by:
                self._apply(line)
        touched = dict.fromkeys([*about, *(key for _, key, _ in game.write_set if key in self._known_sheets)])
        if any(_changes_rules(line.event) for line in commit.lines):
            touched |= dict.fromkeys(self.ledgers)
        entries = {each: self._entry(each, commit, about.get(each, [])) for each in touched}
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
                self._known_sheets.add(happened.character)
        elif isinstance(happened, characters.CharacterAssigned) and not self._owns(happened.owner):
            self._known_sheets.discard(happened.character)
        if self._viewer.is_gm or self._affects_a_known_sheet(happened, character_of(line)):
            self._game.apply(happened)

    def _owns(self, owner: str | None) -> bool:
        return self._viewer.sees((owner,) if owner else ())

    def _affects_a_known_sheet(self, happened: Event, character: str) -> bool:
        if _changes_rules(happened) or isinstance(happened, encounters.ClockSet):
            return True
        return character in self._known_sheets and not isinstance(happened, _TURN_ORDER_EVENTS)

    def _balance(self, character: str) -> Balance | None:
        who = self._game.get(ROSTER, character)
        return Balance.of(self._game, who) if who and character in self._known_sheets else None

    def _entry(self, character: str, commit: CommitText, lines: list[Line]) -> Entry | None:
        ledger = self.ledgers[character]
        before, after = ledger.balance, None
        if not commit.struck_by:
            ledger.balance = after = self._balance(character)
        listed = [line for line in lines if _is_always_listed(line.event)]
        if not listed and (after is None or after == before):
            return None
        if any(isinstance(line.event, characters.DamageTaken) for line in listed):
            listed = [line for line in listed if not isinstance(line.event, characters.WoundSeen)]
        cause = next((line for line in commit.main_lines() if not line.event.PERMANENT), None)
        if listed and cause and _is_by_another(cause, character):
            listed.insert(0, cause)
        shown = listed or [line for line in lines if not line.event.DETAIL][:1]
        return Entry(
            commit.entry,
            ". ".join(line.text for line in shown) or commit.summary,
            before,
            after,
            commit.struck_by,
            commit.revision_note,
        )


def _is_always_listed(happened: Event) -> bool:
    if isinstance(happened, ValueCorrected):
        return happened.value in ("Health", "XP")
    return isinstance(happened, _ALWAYS_LISTED) or happened.TYPE == "XPSpent"


def _is_by_another(cause: Line, character: str) -> bool:
    """Whether the line is another character's action, such as the attack that did the damage."""
    return character_of(cause) not in ("", character) and not _is_always_listed(cause.event)
