"""Typed-in faces, each tied to the purpose of a roll, so that none can land on another.

Nothing here refuses once rolling has begun: a refusal would tell a player which rolls had come up.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NotRequired, TypedDict

from rollbook_domain.engine.table import Seat
from rollbook_events.audience import GMS, Audience
from rollbook_events.commit import AddressedEvent
from rollbook_events.dice import RolledBlind
from rollbook_events.names import same_name
from rollbook_events.real_dice import DrawnInstead, RealDiceNoted, TypedDie
from rollbook_events.refusal import Refusal

TYPED_DICE_AT_ONCE = 1000


class DiceWanted(TypedDict):
    """So many like dice, to be typed in with this `purpose`, `sides` and `step`."""

    purpose: str
    about: str
    sides: int
    count: int
    step: NotRequired[int]
    more: NotRequired[bool]  # they may explode or be rerolled
    fudge: NotRequired[bool]  # they are Fudge dice: type 1 for minus, 2 for blank and 3 for plus
    perhaps: NotRequired[bool]  # whether they are rolled hangs on something that this seat may not know


class Occasion(NamedTuple):
    """A roll that is about to be made."""

    purpose: str
    about: str
    to: Audience
    before: Sequence[AddressedEvent]  # what the command has emitted so far

    def is_open_to(self, typist: Audience) -> bool:
        """A player's dice are for rolls that they see, or make blind: never for a hidden character's."""
        return _sees(typist, self.to) or any(type(each) is RolledBlind for each, _ in self.before)

    def follows_a_secret(self, typist: Audience) -> bool:
        return not all(_sees(typist, to) for _, to in self.before)


def typist(seat: Seat) -> Audience:
    return GMS if seat.role == "gm" else (seat.id,)


def _sees(typist: Audience, audience: Audience) -> bool:
    return audience is None or all(seat in audience for seat in typist or ())


class RealDice:
    """Those of one command, shared by all the entries that it decides. `typist` is who is told about them."""

    def __init__(
        self, typed: Sequence[TypedDie] = (), typist: Audience = GMS, *, listing: bool = False
    ) -> None:
        """When `listing`, it gathers what is `wanted`, and takes faces only up to the first secret."""
        if len(typed) > TYPED_DICE_AT_ONCE:
            raise Refusal("limit", f"A command may have {TYPED_DICE_AT_ONCE:,} dice typed in")
        for die in typed:
            if die.sides and die.face > die.sides:
                raise Refusal("invalid", f"A d{die.sides} cannot show {die.face}")
        self.waiting, self.typist, self.listing = list(typed), typist, listing
        self.wanted: list[DiceWanted] = []
        self.step: int | None = None
        self._noting, self._taken = bool(typed), False
        self._passed_over: list[TypedDie] = []
        self._drawn: Counter[tuple[str, int]] = Counter()

    def take(self, occasion: Occasion, sides: int) -> int | None:
        if not (self.waiting and occasion.is_open_to(self.typist)):
            return None
        if self.listing and (occasion.follows_a_secret(self.typist) or not _sees(self.typist, occasion.to)):
            return None
        for die in self.waiting:
            if (
                die.sides in (None, sides)
                and die.step in (None, self.step)
                and same_name(die.purpose, occasion.purpose)
            ):
                self.waiting.remove(die)
                self._taken = True
                if die.face <= sides:
                    return die.face
                self._passed_over.append(die)
                break
        return None

    def pass_over(self, occasion: Occasion, face: int) -> None:
        """Note a face that was given in order, and that its die cannot show."""
        if face > 0 and occasion.is_open_to(self.typist):
            self._noting = True
            self._passed_over.append(TypedDie(occasion.purpose, min(face, 1_000_000)))

    def drawn_instead(self, occasion: Occasion, sides: int) -> None:
        if self._noting and occasion.is_open_to(self.typist):
            self._drawn[occasion.about, sides] += 1

    def hand_over(self) -> tuple[TypedDie, ...]:
        """Give them all up, to a request that waits for the GM."""
        waiting, self.waiting = tuple(self.waiting), []
        return waiting

    def note(self) -> RealDiceNoted | None:
        drawn = tuple(DrawnInstead(*kind, count) for kind, count in self._drawn.items())
        unused = (*self._passed_over, *self.waiting)
        return RealDiceNoted(unused, drawn) if unused or drawn else None

    def want(
        self,
        occasion: Occasion,
        dice: Iterable[tuple[int, int, bool]],
        *,
        perhaps: bool = False,
        fudge: bool = False,
    ) -> None:
        """`dice` are sides, count, and whether there may be more. Which roll comes next can be a secret."""
        secret = occasion.follows_a_secret(self.typist)
        if not occasion.is_open_to(self.typist) or (secret and self._taken) or (perhaps and not secret):
            return
        for sides, count, more in dice:
            wanted = DiceWanted(purpose=occasion.purpose, about=occasion.about, sides=sides, count=count)
            if self.step:
                wanted["step"] = self.step
            if more:
                wanted["more"] = True
            if fudge and sides == 3:
                wanted["fudge"] = True
            if perhaps:
                wanted["perhaps"] = True
            self.wanted.append(wanted)

    def listed(self) -> list[DiceWanted]:
        """What is sure to be rolled comes first. Like dice that follow each other are one row."""
        rows: list[DiceWanted] = []
        for each in sorted(self.wanted, key=lambda each: "perhaps" in each):
            same = ("purpose", "sides", "step", *(() if "perhaps" in each else ("about",)))
            if rows and all(rows[-1].get(key) == each.get(key) for key in same):
                rows[-1]["count"] += each["count"]
            else:
                rows.append(each.copy())
        return rows
