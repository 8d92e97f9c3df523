"""Every way that a formula can fall, weighed exactly against icepool."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import d

from rollbook_domain.engine.notation import parse


class OutOfFacesError(Exception):
    pass


def odds(notation):
    chances = Counter()
    branches = [((), Fraction(1))]
    while branches:
        faces, chance = branches.pop()
        left = list(faces)

        def draw(sides, left=left):
            if not left:
                raise OutOfFacesError(sides)
            return left.pop(0)

        try:
            rolled = notation.roll(draw)
        except OutOfFacesError as wanted:
            [sides] = wanted.args
            branches += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            chances[rolled.total if rolled.success is None else rolled.success] += chance
    return dict(chances)


ORACLE = {
    "d%": d(100),
    "3d6+2": 3 @ d(6) + 2,
    "(1d8-1d6)*3/2": (d(8) - d(6)) * 3 // 2,
    "-1d20/1d4": -d(20) // d(4),
    "(1d6-3)*(1d6-4)": (d(6) - 3) * (d(6) - 4),
    "1d12/-1d3": d(12) // -d(3),
    "4d6kh3": d(6).highest(4, 3),
    "2d20kl": d(20).lowest(2, 1),
    "4d4dl": d(4).highest(4, 3),
    "4d4dh2": d(4).lowest(4, 2),
    "3d6dl1dh1": d(6).middle(3, 1),
    "2d6ro<3": 2 @ d(6).reroll([1, 2], depth=1),
    "3d4ro1kh2": d(4).reroll([1], depth=1).highest(3, 2),
    "1d6rr1": d(6).reroll([1], depth=20),
    "1d6!": d(6).explode(depth=20),
    "2d2x": 2 @ d(2).explode(depth=20),
    "2d6+1 >= 9": 2 @ d(6) + 1 >= 9,
}


@pytest.mark.parametrize("text", ORACLE)
def test_the_odds_and_bounds_are_exactly_those_of_an_independent_library(text):
    notation, expected = parse(text), ORACLE[text]
    assert odds(notation) == {
        outcome: Fraction(ways, expected.denominator()) for outcome, ways in expected.items()
    }
    if ">=" not in text:
        assert (notation.lowest, notation.highest) == (expected.min_outcome(), expected.max_outcome())
