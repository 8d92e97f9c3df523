"""Arithmetic over dice. Each part knows its bounds, so what could go wrong is refused before any roll."""

import operator
from collections.abc import Callable, Sequence
from typing import Protocol

from attrs import field, frozen

from rollbook_domain.engine.notation.dice import COMPARISONS, Dice, Threshold, Tray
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
    enclosed: bool = False  # it brings its own brackets, as a comparison or `max` does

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


def compared(left: Term, sign: str, right: Term) -> Term:
    """1 if it holds, and 0 if not. The spaces keep it apart from a test of faces, as in `3d6!>5`."""
    holds = COMPARISONS[sign]
    text = f"({left} {sign} {right})"
    if left.lowest == left.highest and right.lowest == right.highest:
        lowest = highest = int(holds(left.lowest, right.lowest))
    else:
        lowest, highest = 0, 1
    return Operation(text, left, lambda a, b: int(holds(a, b)), right, lowest, highest, enclosed=True)


def extreme(which: str, terms: Sequence[Term]) -> Term:
    """`min` or `max` of two or more."""
    pick, result = min if which == "min" else max, terms[0]
    for term in terms[1:]:
        bounds = pick(result.lowest, term.lowest), pick(result.highest, term.highest)
        result = Operation(
            f"{which}({','.join(map(str, terms))})", result, pick, term, *bounds, enclosed=True
        )
    return result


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
