"""Encounters, rounds, turns and the conditions that count them."""

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.state import replay
from rollbook_domain.views.projection import ViewProjection
from support.party import make, npcs
from support.tables import MemoryTable, one_of_each


@pytest.fixture
def abc(gm):
    three = [make(gm, name, QU=quickness, IN=1) for name, quickness in zip("ABC", (6, 4, 2), strict=True)]
    gm("encounter.start", characters=three)
    return three


def turns(table, count):
    """Who acts in each of the next turns."""
    taken = []
    for _ in range(count):
        table.gm("turn.end")
        taken.append(table.acting)
    return taken


@pytest.mark.parametrize(("leaving", "round_then", "next_up"), [(0, 1, 1), (1, 1, 2), (2, 2, 0)])
@pytest.mark.parametrize("how", ["encounter.leave", "character.retire"])
def test_removing_whoever_is_acting_gives_the_turn_to_the_next(table, abc, how, leaving, round_then, next_up):
    turns(table, leaving)
    table.gm(how, character=abc[leaving])
    assert table.acting == (round_then, abc[next_up])


@pytest.mark.parametrize("leaving", [0, 2])
def test_removing_someone_else_leaves_the_turn_where_it_is(table, gm, abc, leaving):
    turns(table, 1)
    gm("encounter.leave", character=abc[leaving])
    assert table.acting == (1, abc[1])


def test_editing_the_order_in_mid_round_ticks_nothing_and_nobody_acts_twice(table, gm, abc):
    a, b, c = abc
    turns(table, 1)
    for who in abc:
        gm("condition.add", character=who, name="Dazed", turns=1)
    d = make(gm, "D", QU=1, IN=1)
    gm("encounter.join", characters=[d])
    gm("encounter.reorder", character=c, before=b)
    gm("encounter.reorder", character=a)
    assert table.acting == (1, b)
    assert [table.conditions(who) for who in abc] == [["Dazed"]] * 3
    assert turns(table, 4) == [(1, c), (1, d), (2, c), (2, b)]


def test_leaving_and_joining_again_gives_no_second_turn(table, gm, abc):
    a, _, c = abc
    turns(table, 1)
    gm("encounter.leave", character=a)
    gm("encounter.join", characters=[a])
    assert turns(table, 2) == [(1, c), (2, a)]


def test_six_tied_combatants_have_one_order_for_everyone_and_after_a_replay(table, gm, ann):
    six = npcs(gm, opponent="Thug", count=6)
    gm("encounter.start", characters=six)
    replayed = ViewProjection(replay(table.system, lambda: table.commits)).view(ann.viewer)
    assert [view["encounter"]["order"] for view in (gm.view, ann.view, replayed)] == [six] * 3


def test_a_late_joiner_leaves_a_tie_as_it_was_reordered(gm):
    one, two, three, late = npcs(gm, opponent="Thug", count=4)
    gm("encounter.start", characters=[one, two, three])
    gm("encounter.reorder", character=three, before=one)
    gm("encounter.join", characters=[late])
    assert gm.view["encounter"]["order"] == [three, one, two, late]


def test_in_an_empty_fight_it_is_nobodys_turn_until_someone_joins(table, gm, vera):
    gm("encounter.start")
    assert turns(table, 1) == [(2, None)]
    gm("encounter.join", characters=[vera])
    assert table.acting == (2, vera)


def test_with_all_unconscious_each_next_turn_is_one_round(table, gm, abc):
    gm("condition.add", character=abc[1], name="Out", turns=2, helpless=True)
    for who in (abc[0], abc[2]):
        gm("condition.add", character=who, name="Out", helpless=True)
    assert turns(table, 2) == [(2, None), (3, abc[1])]


def test_an_effect_does_not_tick_twice_across_an_undo_at_the_rounds_end(table, gm, abc):
    turns(table, 2)
    gm("condition.add", character=abc[0], name="Out", turns=2, helpless=True)
    turns(table, 1)
    once = gm.view
    gm("undo")
    assert table.acting == (1, abc[2])
    turns(table, 1)
    assert gm.view == once
    assert once["characters"][abc[0]]["conditions"][0]["turns"] == 1


def test_a_delay_moves_a_turn_later_and_gives_no_second_action(table, gm, ann, ben, vera, anton, thug, fight):
    gm("condition.add", character=vera, name="Dazed", turns=1)
    ann("attack", character=vera, target=thug, faces=[90])
    ann("turn.delay", after=anton)
    assert ben.refused("turn.delay", after=anton).code == "invalid"
    ben("turn.end")
    assert (table.acting, table.conditions(vera)) == ((1, vera), ["Dazed"])
    assert ann.refused("attack", character=vera, target=thug).code == "rule"
    assert turns(table, 2) == [(1, thug), (2, anton)]


def test_the_last_in_a_round_has_nobody_to_wait_for(table, gm, abc):
    turns(table, 2)
    assert gm.refused("turn.delay").message == "Nobody is left to wait for in this round"


def test_a_player_ends_only_their_own_turn(ben, fight):
    assert ben.refused("turn.end").code == "forbidden"


def test_whoever_dies_in_their_own_turn_is_passed_over_from_then_on(table, gm, abc):
    a, b, c = abc
    gm("damage", character=a, amount=99)
    assert turns(table, 3) == [(1, b), (1, c), (2, b)]


def test_a_prepared_encounter_is_secret_and_can_open_with_an_ambush(table, gm, ann, vera, thug):
    prepared = gm("encounter.prepare", name="Ambush at the mill", characters=[thug])["encounter"]
    assert "mill" not in ann.everything()
    gm("encounter.start", encounter=prepared, characters=[vera], first=thug)
    assert (ann.view["encounter"]["name"], table.acting) == ("Ambush at the mill", (1, thug))
    assert turns(table, 2) == [(1, vera), (2, vera)]
    assert "still running" in gm.refused("encounter.start").message


def test_a_hidden_combatant_is_in_no_players_order_until_revealed(table, gm, ann, vera, thug):
    (sniper,) = npcs(gm, opponent="Marksman", hidden=True)
    gm("encounter.start", characters=[vera, sniper, thug])
    ann("turn.end")
    assert (ann.view["encounter"]["order"], ann.view["encounter"]["acting"]) == ([vera, thug], None)
    gm("turn.end")
    assert sniper not in ann.everything() and "Marksman" not in ann.everything()
    gm("character.reveal", character=sniper)
    assert ann.view["encounter"]["order"] == [vera, sniper, thug]


def test_ending_a_fight_ends_the_conditions_that_count_turns(table, gm, abc):
    gm("condition.add", character=abc[0], name="Dazed", turns=3)
    gm("condition.add", character=abc[0], name="Cursed")
    gm("encounter.end")
    assert (gm.view["encounter"], table.conditions(abc[0])) == (None, ["Cursed"])


def test_nobody_rests_in_a_fight(gm, abc):
    assert gm.refused("rest", characters=abc).code == "rule"


@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
def test_the_end_of_a_turn_draws_everyone_again_only_when_the_round_ends(system):
    table = MemoryTable(system).run(SYSTEMS[system].demo())
    if not table.gm.view["encounter"]:
        table.gm("encounter.start", characters=list(table.gm.view["characters"]))
    order, within_a_round = table.gm.view["encounter"]["order"], 0
    for _ in order:
        round_before, ended = table.acting
        table.gm("turn.end")
        round_now, acting = table.acting
        if round_now == round_before:
            within_a_round += 1
            assert set(table.redrawn.characters) <= {ended, acting}
        else:
            assert set(table.redrawn.characters) >= set(order)
    assert within_a_round
