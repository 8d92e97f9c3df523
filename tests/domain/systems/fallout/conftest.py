"""A Fallout table, at which Bob has a pistol at 80% and a dummy to shoot."""

import pytest

from support.tables import MemoryTable
from support.wasteland import PISTOL, make, npc


@pytest.fixture
def table():
    return MemoryTable("fallout")


@pytest.fixture
def bob(gm):
    return make(gm, holding=PISTOL, percents={"Small Guns": 80})


@pytest.fixture
def dummy(gm):
    return npc(gm)
