"""Arithmetic over dice. Each part knows its bounds, so what could go wrong is refused before any roll."""

import operator
from collections.abc import Callable
from typing import Protocol

from attrs import field, frozen

from rollbook_domain.engine.notation.dice import Dice, Threshold, Tray
from rollbook_events.refusal import Refusal

MAX_TOTAL = 10**12  # either side of zero, at every step

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Term(Protocol):
    """A part of a formula. `str` gives its normal spelling."""

    @property
    def lowest(self) -> int: ...

    @property
    def highest(self) -> int: ...

    def total(self, tray: Tray) -> int: ...


@frozen
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    @property
    def lowest(self) -> int:
        return self.value

    highest = lowest

    def total(self, tray: Tray) -> int:
        return self.value


@frozen
class Operation:
    text: str
    left: Term
    apply: Callable[[int, int], int]
    right: Term
    lowest: int
    highest: int

    def __str__(self) -> str:
        return self.text

    def total(self, tray: Tray) -> int:
        return self.apply(self.left.total(tray), self.right.total(tray))


def combine(left: Term, sign: str, right: Term, text: str = "") -> Operation:
    if sign == "/" and right.lowest <= 0 <= right.highest:
        raise Refusal(
            "invalid", f"Dividing by {right} could divide by zero: divide by what is always above it, like 2"
        )
    apply = OPERATIONS[sign]
    # With zero ruled out as a divisor, all four operations are at their extremes in the corners.
    corners = [apply(a, b) for a in (left.lowest, left.highest) for b in (right.lowest, right.highest)]
    if max(map(abs, corners)) > MAX_TOTAL:
        raise Refusal("limit", f"This roll could pass {MAX_TOTAL:,}, the largest total: use smaller numbers")
    return Operation(text or f"{left}{sign}{right}", left, apply, right, min(corners), max(corners))


def negated(term: Term) -> Term:
    return combine(Number(0), "-", term, f"-{term}")


def bracketed(term: Term) -> Term:
    return combine(Number(0), "+", term, f"({term})")


@frozen
class Rolled:
    total: int
    dropped: frozenset[int]
    """Positions, from 0 in the order drawn, of the dice that were dropped or rerolled."""
    success: bool | None
    """None unless the formula compares its total."""


@frozen
class Notation:
    formula: str
    """The normal spelling, with none of the roller's words. It parses to the same dice."""
    words: str
    """Each `[label]`, then the reason, as typed."""
    lowest: int
    highest: int
    """No total falls outside these two. With explosions or division, a bound may be out of reach."""
    handfuls: tuple[Dice, ...] = field(eq=False, repr=False)
    """Its dice, from left to right."""
    _term: Term = field(eq=False, repr=False)
    _target: Threshold | None = field(eq=False, repr=False)

    def roll(self, draw: Callable[[int], int]) -> Rolled:
        """Roll from left to right; `draw(sides)` gives one face. Raises only what `draw` raises."""
        tray = Tray(draw)
        total = self._term.total(tray)
        return Rolled(total, frozenset(tray.dropped), self._target.met_by(total) if self._target else None)
