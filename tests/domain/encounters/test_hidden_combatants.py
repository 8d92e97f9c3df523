"""What a player can tell of a fight is the same whether or not anyone is hidden in it."""

import pytest

from rollbook_domain.views.commits import exported
from support.party import make, npcs
from support.tables import MemoryTable


def as_a_player_has_it(system, hidden, prepared):
    """For the start of a fight and two rounds: the lines, the number of events exported, and who acts."""
    table = MemoryTable(system)
    gm, ann = table.gm, table.invite("Ann")
    seen = [npcs(gm, name=name, health=5)[0] for name in ("Cook", "Porter")]
    everyone = [*(npcs(gm, name="Lurker", health=5, count=hidden, hidden=True) if hidden else ()), *seen]
    args = (
        gm("encounter.prepare", name="The fight", characters=everyone)
        if prepared
        else {"characters": everyone}
    )
    gm("encounter.start", lie_in_wait=True, faces=[9, 2] if system == "fallout" else [], **args)
    told = []
    for _ in range(4):
        events = exported(table.commits[-1], ann.viewer, table.state.table)["events"]
        told.append((ann.lines(), len(events), seen.index(ann.view["encounter"]["acting"])))
        gm("turn.end")
    return told


@pytest.mark.parametrize("prepared", [False, True])
@pytest.mark.parametrize("system", ["higher-power", "fallout"])
def test_neither_the_turns_nor_the_digests_count_those_who_lie_in_wait(system, prepared):
    alone = as_a_player_has_it(system, 0, prepared)
    for hidden in (1, 3, 7):
        assert as_a_player_has_it(system, hidden, prepared) == alone


def test_the_hidden_take_their_places_by_rank_and_then_by_order_of_joining(gm):
    scores = {"A": 2, "B": 4, "C": 4, "D": 6, "E": 4, "F": 1}
    made = {name: make(gm, name, QU=quickness, IN=1) for name, quickness in scores.items()}
    for name in "ACD":
        gm("character.hide", character=made[name])
    prepared = gm("encounter.prepare", name="Ambush", characters=[made[name] for name in "ABC"])
    gm("encounter.start", characters=[made[name] for name in "DEF"], **prepared)
    assert gm.view["encounter"]["order"] == [made[name] for name in "DBCEAF"]
    assert gm.view["encounter"]["acting"] == made["D"]


def test_one_who_lay_in_wait_acts_in_the_round_in_which_it_is_revealed(table, gm, ann, vera, anton):
    (dog,) = npcs(gm, opponent="Guard Dog", hidden=True)
    gm("encounter.start", characters=[vera, anton, dog], lie_in_wait=True)
    assert (table.acting, gm.view["encounter"]["in_wait"]) == ((1, vera), [dog])
    assert "in_wait" not in ann.view["encounter"]
    assert gm.refused("turn.delay", after=dog).code == "invalid"
    gm("character.reveal", character=dog)
    gm("turn.end")
    assert (table.acting, gm.view["encounter"]["in_wait"]) == ((1, dog), [])
    changes = gm.preview("rewind", to=table.seq - 2)["changes"]
    assert {"label": "In wait", "was": "none", "now": "Guard Dog"} in changes
