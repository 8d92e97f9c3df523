"""A Higher Power table: Ann plays Vera, Ben plays Anton."""

import pytest

from support.party import ANTON, VERA, npcs
from support.tables import MemoryTable


@pytest.fixture
def table():
    return MemoryTable()


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def ann(table):
    return table.invite("Ann")


@pytest.fixture
def ben(table):
    return table.invite("Ben")


@pytest.fixture
def vera(ann):
    return ann("character.create", sheet=VERA)["character"]


@pytest.fixture
def anton(ben):
    return ben("character.create", sheet=ANTON)["character"]


@pytest.fixture
def thug(gm):
    """Health 12, Initiative 3, Defense 3, Bludgeons 21; the wrench does 1d6 + 2."""
    return npcs(gm, opponent="Thug")[0]


@pytest.fixture
def fight(gm, vera, anton, thug):
    """In the order Vera, Anton, Thug, with real dice allowed so that players can force theirs."""
    gm("option.set", option="typed_dice", value=True)
    return gm("encounter.start", characters=[thug, anton, vera])["encounter"]
