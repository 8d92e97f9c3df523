"""A ping is seen by all, and is no part of the game."""

from support.party import npcs


def test_anyone_may_ping_and_everyone_sees_it(table, gm, ann, mapped):
    onlooker, before = table.invite("Sam", "spectator"), ann.view
    onlooker("map.ping", at=[3, 4])
    assert gm.lines() == ann.lines() == ["Sam points at 3,4"]
    assert ann.events("MapPinged")[0]["at"] == [3, 4] and ann.view["map"] == before["map"]


def test_a_ping_makes_no_move_stale_and_undo_passes_over_it(table, ann, ben, vera, mapped):
    seen = table.seq
    ben("map.ping", at=[2, 1])
    ann("move", character=vera, to=[2, 1], seen=seen)
    moved = table.seq
    ann("map.ping", at=[2, 1])
    assert ann("undo") == {"seqs": [moved]}


def test_a_ping_at_someone_hidden_is_like_any_other(gm, ann, mapped):
    gm("map.ping", at=[3, 1])
    at_nobody = ann.events()
    (lurker,) = npcs(gm, opponent="Thug", hidden=True)
    gm("map.place", character=lurker, at=[3, 1])
    gm("map.ping", at=[3, 1])
    assert ann.events() == at_nobody


def test_a_ping_needs_a_cell_of_the_running_map(gm, ann, mapped):
    assert ann.refused("map.ping", at=[12, 0]).message == "12,0 is off the map, which runs from 0,0 to 11,7"
    gm("map.remove")
    assert "has no map" in ann.refused("map.ping", at=[0, 0]).message
