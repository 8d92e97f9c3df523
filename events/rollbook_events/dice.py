"""Events of the dice. Every die of every rule is logged in a `RollMade`."""

import re
from typing import Literal

from attrs import frozen

from rollbook_events.content import Part
from rollbook_events.event import Event, MadeId, PermanentEvent, event

Seed = Literal["open", "secret"]
Source = Literal["open", "secret", "typed"]

_COMPARED = re.compile(r"(?:[0-9]+d([0-9]+)!?|.*) ([<>]=?) (-?[0-9]+)")


@frozen
class Die:
    """One die. A drawn die's index in its seed is its position among the commit's freshly drawn dice."""

    sides: int
    face: int
    source: Source = "open"
    kept_from: int | None = None  # the commit that first rolled it, if an amend kept it
    dropped: bool = False


@event("RollMade")
@frozen
class RollMade(Event):
    """A roll. An amend matches rolls by `purpose` to reuse their dice; `about` describes it to a reader."""

    purpose: str
    formula: str
    dice: tuple[Die, ...]
    total: int
    about: str = ""
    outcome: str = ""
    character: str = ""
    name: str = ""
    words: str = ""
    own_modifier: int = 0  # what a player chose to add to the number to beat

    def line(self, by: str) -> str:
        what = f"{self.about} ({self.formula})" if self.about else self.formula
        line = f"{self.name or by} rolls {what}: {self.total}"
        if len(self.dice) > 1 or (self.dice and self.dice[0].face != self.total):
            faces = [self._face(die) + " dropped" * die.dropped for die in self.dice[:20]]
            line += f" [{', '.join(faces)}{', ...' if len(self.dice) > 20 else ''}]"
        if self.outcome:
            line += f", {self.outcome}{self._what_was_compared()}"
        if self.own_modifier:
            line += f" (player's own modifier {self.own_modifier:+})"
        for die in self.dice:
            if die.source == "typed":
                line += " (typed in)"
                break
        return f"{line} - {self.words}" if self.words else line

    def _face(self, die: Die) -> str:
        """A Fudge die is stored as a d3. Beside a real d3 it cannot be told apart, and shows its number."""
        if die.sides == 3 and "dF" in self.formula and not re.search(r"d3(?![0-9])", self.formula):
            return "-0+"[die.face - 1]
        return str(die.face)

    def _what_was_compared(self) -> str:
        """Elsewhere, `5d10>=8` counts the dice that show 8 or more."""
        if len(self.dice) < 2 or not (found := _COMPARED.fullmatch(self.formula)):
            return ""
        if not (found[1] and 1 < int(found[3]) <= int(found[1])):
            return " (the total was compared)"
        counting = f"{self.formula.partition(' ')[0]}cs{found[2]}{found[3]}"
        return f" (the total was compared; {counting} counts successes)"


@event("RolledBlind")
@frozen
class RolledBlind(Event):
    about: str
    name: str = ""  # the character's, for a check

    def line(self, by: str) -> str:
        return f"{self.name or by} rolls {self.about} blind: only the GM sees the dice"


@event("TargetReckoned")
@frozen
class TargetReckoned(Event):
    """The number to roll at or under. With no `chance`, it is a subtotal that leaves out secret parts."""

    DETAIL = True
    character: str
    name: str
    about: str
    parts: tuple[Part, ...]
    total: int
    chance: int | None = None
    critical_chance: int | None = None

    def line(self, by: str) -> str:
        steps = [f"{part.label} {part.value:{'+' if n else ''}}" for n, part in enumerate(self.parts)]
        working = ", ".join(steps) + (f" = {self.total}" if len(steps) > 1 else "")
        odds = "before the opponent's numbers" if self.chance is None else f"{self.chance}% chance"
        return f"{self.name}'s target: {working} ({odds})"


@event("SeedsCommitted")
@frozen
class SeedsCommitted(PermanentEvent):
    """The hashes of the seeds that dice are drawn from, until the next `SeedsCommitted`."""

    DETAIL = True
    generation: int
    open: str
    secret: str

    def line(self, by: str) -> str:
        return f"New dice seeds are sealed ({self.open[:8]})"


@event("SeedRevealed")
@frozen
class SeedRevealed(PermanentEvent):
    generation: int
    which: Seed
    seed: str

    def line(self, by: str) -> str:
        return f"The {self.which} dice seed is revealed, so its rolls can be checked"


@frozen(kw_only=True)
class Call:
    """A check that the GM has asked one character for."""

    id: str
    character: str
    about: str
    skill: str | None = None
    attribute: str | None = None
    area: str | None = None
    modifier: int = 0
    target: int | None = None
    aid_limit: int = 0
    blind: bool = False


@event("CheckCalled")
@frozen
class CheckCalled(Event):
    call: Call
    name: str

    def made(self) -> MadeId:
        return MadeId(self.call.id, "call", self.call.character)

    def line(self, by: str) -> str:
        terms = f" against {self.call.target}" if self.call.target is not None else ""
        terms += f" at {self.call.modifier:+}" if self.call.modifier else ""
        terms += ", blind" if self.call.blind else ""
        terms += f"; up to {self.call.aid_limit} may help" if self.call.aid_limit else ""
        return f"{by} calls on {self.name} for {self.call.about}{terms}"


@event("CallClosed")
@frozen
class CallClosed(Event):
    DETAIL = True
    character: str
    name: str
    call: str
    answered: bool

    def line(self, by: str) -> str:
        return f"{self.name} answers the call" if self.answered else f"{by} drops the call on {self.name}"
