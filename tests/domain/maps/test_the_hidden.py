"""Two tables play alike, but at one the hidden stand in the thick of it. No player can tell which."""

from random import Random

import pytest

from rollbook_events.refusal import Refusal
from support.party import npcs
from support.tables import MemoryTable, Sitter


def answer(ask, *name, **args):
    try:
        return ask(*name, **args)
    except Refusal as refusal:
        return refusal.code, refusal.message


def told(system, seed, *, in_the_thick):
    table, chance = MemoryTable(system, seed), Random(seed)
    gm = table.run(table.system.demo()).gm
    lurkers = npcs(gm, name="Lurker", health=5, count=6, hidden=True)
    who = gm.view["encounter"]["acting"]
    player, cast = Sitter(table, gm.view["characters"][who]["owner"]), list(gm.view["map"]["positions"])

    def near(character):
        return [max(0, each + chance.randint(-2, 2)) for each in gm.view["map"]["positions"][character]]

    for _ in range(4):
        for each in lurkers:
            at = near(chance.choice([who, chance.choice(cast)]))
            answer(gm, "map.place", character=each, at=at if in_the_thick else [0, 0], anyway=True)
        yield player.view, player.ask("map.reach", character=who)
        for to in (near(who) for _ in range(8)):
            yield answer(player.ask, "map.path", character=who, to=to)
            yield answer(player.ask, "map.measure", start=near(who), to=to)
            yield answer(player.preview, "move", character=who, to=to)
        for target in cast:
            yield answer(player.preview, "attack", character=who, target=target)
        yield answer(player, "move", character=who, to=near(who)), player.lines()


@pytest.mark.parametrize("system", ["higher-power", "fallout"])
@pytest.mark.parametrize("seed", range(3))
def test_where_the_hidden_stand_changes_nothing_that_a_player_is_told(system, seed):
    assert list(told(system, seed, in_the_thick=True)) == list(told(system, seed, in_the_thick=False))
