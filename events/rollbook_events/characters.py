"""What happens to a character in any game. Each event carries the character's id and name at the time."""

from attrs import frozen

from rollbook_events.content import Condition
from rollbook_events.event import Event, MadeId, event
from rollbook_events.game_time import clock_text
from rollbook_events.names import counted


@frozen
class CharacterEvent(Event):
    character: str
    name: str


@event("CharacterCreated")
@frozen
class CharacterCreated(CharacterEvent):
    owner: str | None = None
    hidden: bool = False

    def made(self) -> MadeId:
        return MadeId(self.character, "character")

    def line(self, by: str) -> str:
        return f"{self.name} enters the story" + (", unseen" if self.hidden else "")


@event("CharacterRenamed")
@frozen
class CharacterRenamed(CharacterEvent):
    was: str

    def line(self, by: str) -> str:
        return f"{self.was} is now called {self.name}"


@event("CharacterRevealed")
@frozen
class CharacterRevealed(CharacterEvent):
    def line(self, by: str) -> str:
        return f"{self.name} appears"


@event("CharacterHidden")
@frozen
class CharacterHidden(CharacterEvent):
    def line(self, by: str) -> str:
        return f"{self.name} is out of sight"


@event("CharacterAssigned")
@frozen
class CharacterAssigned(CharacterEvent):
    owner: str | None = None
    owner_name: str = "the GM"

    def line(self, by: str) -> str:
        return f"{self.name} now belongs to {self.owner_name}"


@event("CharacterLent")
@frozen
class CharacterLent(CharacterEvent):
    borrower: str | None = None
    borrower_name: str = ""

    def line(self, by: str) -> str:
        return (
            f"{self.name} is lent to {self.borrower_name}" if self.borrower else f"{self.name} is given back"
        )


@event("CharacterRetired")
@frozen
class CharacterRetired(CharacterEvent):
    retired: bool

    def line(self, by: str) -> str:
        return f"{self.name} {'leaves' if self.retired else 'returns to'} the story"


@event("CharacterArchived")
@frozen
class CharacterArchived(CharacterEvent):
    """They are retired, and in no view, until a `CharacterRetired` brings them back."""

    def line(self, by: str) -> str:
        return f"{self.name} goes to the archive"


@event("NotesWritten")
@frozen
class NotesWritten(CharacterEvent):
    notes: str
    gm_only: bool = False

    def line(self, by: str) -> str:
        return f"{by} writes {'GM notes' if self.gm_only else 'notes'} on {self.name}"


@event("DamageTaken")
@frozen
class DamageTaken(CharacterEvent):
    amount: int
    working: str = ""  # how the amount came about, such as "9 less armor 2"

    def line(self, by: str) -> str:
        return f"{self.name} takes {self.amount} damage" + (f" ({self.working})" if self.working else "")


@event("WoundSeen")
@frozen
class WoundSeen(CharacterEvent):
    """What a bystander sees of a hit whose figures would give away the victim's armor."""

    hurt: str
    harmed: bool

    def line(self, by: str) -> str:
        return f"{self.name} is hit, and looks {self.hurt}" if self.harmed else f"{self.name} shrugs it off"


@event("Healed")
@frozen
class Healed(CharacterEvent):
    amount: int

    def line(self, by: str) -> str:
        return f"{self.name} regains {self.amount} health"


@event("XPAwarded")
@frozen
class XPAwarded(CharacterEvent):
    amount: int

    def line(self, by: str) -> str:
        return f"{self.name} gains {self.amount} XP"


@event("CounterSet")
@frozen
class CounterSet(CharacterEvent):
    DETAIL = True
    counter: str
    to: int

    def line(self, by: str) -> str:
        return f"{self.name}'s count of {self.counter.replace('_', ' ')} is {self.to}"


@event("NumberAdjusted")
@frozen
class NumberAdjusted(CharacterEvent):
    """A standing correction to a number that the rules work out."""

    DETAIL = True
    target: str
    amount: int

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.target.replace('_', ' ')} carries a correction of {self.amount:+}"


@event("ConditionGained")
@frozen
class ConditionGained(CharacterEvent):
    condition: Condition

    def made(self) -> MadeId:
        return MadeId(self.condition.id, "condition", self.condition.name)

    def line(self, by: str) -> str:
        line, turns, until = f"{self.name}: {self.condition.name}", self.condition.turns, self.condition.until
        if turns:
            return f"{line} for {counted(turns, 'turn')}"
        return line if until is None else f"{line} until {clock_text(until)}"


@event("ConditionTicked")
@frozen
class ConditionTicked(CharacterEvent):
    DETAIL = True
    condition: str
    condition_name: str
    turns: int

    def line(self, by: str) -> str:
        return f"{self.name}: {self.condition_name} for {counted(self.turns, 'more turn')}"


@event("ConditionEnded")
@frozen
class ConditionEnded(CharacterEvent):
    condition: str
    condition_name: str

    def line(self, by: str) -> str:
        return f"{self.name}: {self.condition_name} ends"


@event("Rested")
@frozen
class Rested(CharacterEvent):
    hours: int

    def line(self, by: str) -> str:
        return f"{self.name} rests for {counted(self.hours, 'hour')}"
