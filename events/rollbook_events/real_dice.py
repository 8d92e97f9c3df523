"""Real dice that are typed in for a purpose, and what became of them."""

from itertools import groupby
from typing import Annotated

from attrs import frozen

from rollbook_events.bounds import Amount, Length, Seq
from rollbook_events.event import PermanentEvent, event
from rollbook_events.names import listed


@frozen
class TypedDie:
    """A real die, for a roll with this `purpose` alone. `dice.needed` lists the purposes of a command."""

    purpose: Annotated[str, Length(200)]
    face: Amount
    sides: Amount | None = None  # without it, the roll's next die, whatever its sides
    step: Seq | None = None  # in a revision: which of the entries that need new dice, from 1


@frozen
class DrawnInstead:
    about: str
    sides: int
    count: int


@event("RealDiceNoted")
@frozen
class RealDiceNoted(PermanentEvent):
    """For whoever typed in dice: those that no roll took, and those that the server had to draw."""

    unused: tuple[TypedDie, ...] = ()
    drawn: tuple[DrawnInstead, ...] = ()

    def line(self, by: str) -> str:
        unused = [
            f"{', '.join(str(each.face) for each in dice)} for {purpose}"
            for purpose, dice in groupby(self.unused, lambda each: each.purpose)
        ]
        drawn = [f"{each.count}d{each.sides} ({each.about})" for each in self.drawn]
        sentences = [f"Typed in and not used: {'; '.join(unused)}"] if unused else []
        sentences += [f"The server rolled {listed(drawn)}"] if drawn else []
        return ". ".join(sentences)
