"""What happens in a game that is defined in a file."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import field, frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.content import Part
from rollbook_events.event import Event, event

Payment = Literal["points", "xp", "roll", "gift"]


@event("GameLoaded")
@frozen
class GameLoaded(Event):
    """The file, whole. It is for the GMs, since it lists the opponents."""

    DETAIL = True
    source: str
    filename: str = ""

    def line(self, by: str) -> str:
        return f"{by} loads {self.filename or 'a game file'}"


@event("GameAnnounced")
@frozen
class GameAnnounced(Event):
    """`rules` is the file as JSON, without its secrets. A player's export works out sheets by it."""

    CHANGES_RULES = True
    title: str
    first: bool = False
    rules: str = ""

    def line(self, by: str) -> str:
        return f"The game is {self.title}" if self.first else f"New rules apply from here on: {self.title}"


@event("GameCompared")
@frozen
class GameCompared(Event):
    """How a new file differs from the last, and what is left without a rule."""

    changes: tuple[str, ...] = ()
    orphans: tuple[str, ...] = ()

    def line(self, by: str) -> str:
        return ". ".join((*self.changes, *self.orphans)) or "No rule is different"


@event("GameSheetMade")
@frozen
class SheetMade(CharacterEvent):
    """`chosen` has ranks, choices, flags and texts. `fixed` numbers stand in for what the sheet works out."""

    DETAIL = True
    chosen: Mapping[str, int | bool | str] = field(factory=dict)
    gained: Mapping[str, int] = field(factory=dict)
    fixed: Mapping[str, int] = field(factory=dict)
    worth: int = 0  # the XP of the opponent that they were made from

    def line(self, by: str) -> str:
        return f"{self.name}'s sheet is filled in"


@event("GameFieldSet")
@frozen
class FieldSet(CharacterEvent):
    field: str
    to: bool | str

    def line(self, by: str) -> str:
        to = self.to if isinstance(self.to, str) else "yes" if self.to else "no"
        return f"{self.name}'s {self.field}: {to[:80] or 'none'}"


@event("GameFieldRaised")
@frozen
class FieldRaised(CharacterEvent):
    field: str
    by: int
    paid: Payment
    cost: int = 0

    def line(self, by: str) -> str:
        return f"{self.name} raises {self.field} by {self.by}{_for(self.paid, self.cost)}"


@event("GameFieldMarked")
@frozen
class FieldMarked(CharacterEvent):
    field: str
    marked: bool

    def line(self, by: str) -> str:
        return f"{self.name} {'marks' if self.marked else 'tries to improve'} {self.field}"


@event("GameFeatGained")
@frozen
class FeatGained(CharacterEvent):
    feat: str
    paid: Payment
    cost: int = 0

    def line(self, by: str) -> str:
        return f"{self.name} gains {self.feat}{_for(self.paid, self.cost)}"


@event("GameFeatLost")
@frozen
class FeatLost(CharacterEvent):
    feat: str

    def line(self, by: str) -> str:
        return f"{self.name} loses {self.feat}"


@event("GamePoolChanged")
@frozen
class PoolChanged(CharacterEvent):
    pool: str
    was: int
    now: int
    most: int

    def line(self, by: str) -> str:
        change = f"goes from {self.was} to {self.now}" if self.was != self.now else f"is {self.now}"
        return f"{self.name}'s {self.pool} {change}"


@event("GameActionTaken")
@frozen
class ActionTaken(CharacterEvent):
    action: str
    target: str = ""
    target_name: str = ""
    item: str = ""

    def line(self, by: str) -> str:
        item, target = self.item and f" with {self.item}", self.target and f", on {self.target_name}"
        return f"{self.name}: {self.action}{item}{target}"


@event("GameCheckReckoned")
@frozen
class CheckReckoned(CharacterEvent):
    """The numbers that go into a roll, and those of what it is against, if this audience may know them."""

    DETAIL = True
    about: str
    formula: str
    parts: tuple[Part, ...] = ()
    against: tuple[Part, ...] = ()

    def line(self, by: str) -> str:
        roll = f"{self.formula} ({_working(self.parts)})" if self.parts else self.formula
        total = f" = {sum(part.value for part in self.against)}" if len(self.against) > 1 else ""
        against = f" against {_working(self.against)}{total}" if self.against else ""
        return f"{self.name}'s {self.about}: {roll}{against}"


@event("GameCheckJudged")
@frozen
class CheckJudged(CharacterEvent):
    """For those who did not see the dice, or after an opposed roll."""

    about: str
    outcome: str

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.about}: {self.outcome}"


@event("GameNarrated")
@frozen
class Narrated(CharacterEvent):
    saying: str

    def line(self, by: str) -> str:
        return f"{self.name}: {self.saying}"


@event("GameMoved")
@frozen
class Moved(CharacterEvent):
    distance: int
    unit: str

    def line(self, by: str) -> str:
        return f"{self.name} moves {self.distance} {self.unit}"


def _for(paid: Payment, cost: int) -> str:
    if not cost:
        return ""
    return f" for {cost} XP" if paid == "xp" else f" for {cost} point{'s' * (cost != 1)}"


def _working(parts: Sequence[Part]) -> str:
    return ", ".join(f"{part.label} {part.value:{'+' if n else ''}}" for n, part in enumerate(parts))
