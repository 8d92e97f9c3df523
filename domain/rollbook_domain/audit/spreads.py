"""How a seat's dice fell, against how fair dice fall."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from attrs import define, field

MOST_BARS = 20
BARS_OF_A_BIG_DIE = 10


class Bar(NamedTuple):
    """Fair dice put `fell` within `margin` of `expected` about 19 times in 20."""

    lowest: int
    highest: int
    fell: int
    expected: float
    margin: float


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
            count = sum(count for face, count in self.faces.items() if lowest <= face <= highest)
            bars.append(
                Bar(lowest, highest, count, self.dice * share, 1.96 * sqrt(self.dice * share * (1 - share)))
            )
        return bars
