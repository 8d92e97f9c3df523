"""A Fallout table, unless a test makes its own."""

import pytest

from support.tables import MemoryTable


@pytest.fixture
def table():
    return MemoryTable("fallout")
