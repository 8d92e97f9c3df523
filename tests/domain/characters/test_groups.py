"""The GM's commands on several characters at once."""

import pytest


@pytest.fixture
def mob(gm):
    return gm("npc.add", opponent="Thug", count=7, hidden=True)["characters"]


def test_a_group_is_revealed_hidden_and_damaged_in_one_step_each(table, gm, ann, mob):
    gm("character.reveal", character=mob[0])
    gm("group.reveal", characters=mob)
    assert set(ann.view["characters"]) == set(mob)
    assert gm.refused("group.reveal", characters=mob).message == "None of them is hidden"
    gm("group.damage", characters=mob[:3], amount=2)
    assert [table.sheet(each)["health"] for each in mob] == [10] * 3 + [12] * 4
    gm("undo")
    assert {table.sheet(each)["health"] for each in mob} == {12}
    gm("group.hide", characters=mob[1:])
    assert set(ann.view["characters"]) == {mob[0]}


def test_a_group_gathers_on_its_side_of_a_wall_and_leaves_no_gap_for_the_hidden(gm, ann, mob):
    gm("group.reveal", characters=mob[1:4])
    gm("encounter.start", characters=mob)
    gm("map.set", grid="square", columns=8, rows=1)
    gm("map.paint", cells=[[4, 0]], terrain="wall")
    gm("group.move", characters=mob[:4], to=[3, 0])
    assert [ann.view["map"]["positions"][each] for each in mob[1:4]] == [[3, 0], [2, 0], [1, 0]]
    assert gm.view["map"]["positions"][mob[0]] == [0, 0]
    assert "no room for 5" in gm.refused("group.move", characters=mob[:5], to=[3, 0]).message
    assert "is a wall" in gm.refused("group.move", characters=mob[:1], to=[4, 0]).message
