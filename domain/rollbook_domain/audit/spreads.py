"""How a seat's dice fell, against how fair dice fall."""

from collections import Counter
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

from attrs import define, field

MOST_BARS = 20
BARS_OF_A_BIG_DIE = 10
TAIL = 0.025


class Bar(NamedTuple):
    """`fell` dice showed `lowest` to `highest`. For fair dice, 95% of the time that is `fewest` to `most`."""

    lowest: int
    highest: int
    fell: int
    expected: float
    fewest: int
    most: int


@define
class Spread:
    by: str
    sides: int
    faces: Counter[int] = field(factory=Counter)

    @property
    def dice(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.faces.items()) / self.dice

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def mean_margin(self) -> float:
        return 1.96 * sqrt((self.sides**2 - 1) / 12 / self.dice)

    @property
    def bars(self) -> list[Bar]:
        many = self.sides if self.sides <= MOST_BARS else BARS_OF_A_BIG_DIE
        bars = []
        for n in range(many):
            lowest, highest = self.sides * n // many + 1, self.sides * (n + 1) // many
            share = (highest - lowest + 1) / self.sides
            fell = sum(count for face, count in self.faces.items() if lowest <= face <= highest)
            bars.append(Bar(lowest, highest, fell, self.dice * share, *_usual(self.dice, share)))
        return bars


def _usual(dice: int, share: float) -> tuple[int, int]:
    """The central 95% of the binomial distribution. A normal approximation is too narrow for a few dice."""
    fewest, so_far = 0, 0.0
    for count in range(dice):
        ways = lgamma(dice + 1) - lgamma(count + 1) - lgamma(dice - count + 1)
        so_far += exp(ways + count * log(share) + (dice - count) * log(1 - share))
        fewest += so_far <= TAIL
        if so_far >= 1 - TAIL:
            return fewest, count
    return fewest, dice
