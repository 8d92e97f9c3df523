import pytest

from support.tables import MemoryTable


@pytest.fixture
def gm():
    return MemoryTable().gm


@pytest.fixture
def ogre(gm):
    return gm("npc.add", name="Ogre", health=30)["characters"][0]


@pytest.mark.parametrize(("gm_only", "field"), [(False, "notes"), (True, "gm_notes")])
def test_a_save_that_would_erase_another_is_stale(gm, ogre, gm_only, field):
    note = {"character": ogre, "gm_only": gm_only}
    gm("character.note", character=ogre, gm_only=not gm_only, notes="The other notes")
    gm("character.note", **note, notes="Likes goats", replacing="")
    assert gm.refused("character.note", **note, notes="Fears fire", replacing="").code == "stale"
    assert gm.view["characters"][ogre][field] == "Likes goats"
    gm("character.note", **note, notes="Likes goats", replacing="")
    gm("character.note", **note, notes="Likes goats. Fears fire", replacing="Likes goats")
    gm("character.note", **note, notes="Unchecked")
    assert gm.view["characters"][ogre][field] == "Unchecked"


def test_a_note_outlives_a_revision_of_the_one_that_it_replaced(gm, ogre):
    gm("character.note", character=ogre, notes="First")
    first = gm.table.seq
    gm("character.note", character=ogre, notes="Second", replacing="First")
    gm("revise", edits=[{"op": "change", "seq": first, "args": {"notes": "Changed"}}])
    assert gm.view["characters"][ogre]["notes"] == "Second"
