"""The fight of the parent fixtures, on a map of 12 by 8 squares."""

import pytest


@pytest.fixture
def mapped(gm, fight, vera, anton, thug):
    """It is Vera's turn, then Anton's, then the thug's."""
    gm("map.set", grid="square", columns=12, rows=8)
    for character, at in ((vera, [1, 1]), (anton, [1, 6]), (thug, [9, 1])):
        gm("map.place", character=character, at=at)
    return fight
