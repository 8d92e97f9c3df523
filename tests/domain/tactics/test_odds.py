"""Simulated odds, held against odds that are known."""

from collections import Counter
from functools import cache
from math import sqrt

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.tactics.odds import Tally, likely_range, margin
from rollbook_domain.tactics.simulation import Matchup
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.simulator import outcomes
from support import party
from support.tables import MemoryTable
from support.wasteland import fight, make, npc


def odds_of(table, encounter=None, fights=20, seed=0):
    matchup = Matchup(table.state, encounter)
    tally = Tally(matchup, seed)
    for each in outcomes(matchup, fights, seed):
        tally.add(each)
    return tally.odds()


def duel(gm, one, other):
    gm("character.side", characters=[one], side="red")
    gm("character.side", characters=[other], side="blue")
    return gm("encounter.prepare", name="Duel", characters=[one, other])["encounter"]


def assert_about(count, fights, chance):
    """Within three standard errors."""
    assert abs(count / fights - chance) <= 3 * sqrt(chance * (1 - chance) / fights)


@pytest.mark.parametrize(("system", "opponent"), [("fallout", "Grey Wolf"), ("higher-power", "Marksman")])
def test_twins_come_out_even(system, opponent):
    """With 1 health, the first to act would win most fights, if that were always the same one."""
    table = MemoryTable(system)
    twins = party.npcs(table.gm, opponent=opponent, count=2, health=1)
    odds = odds_of(table, duel(table.gm, *twins), 1000)
    assert_about(odds["wins"]["red"], odds["wins"]["red"] + odds["wins"]["blue"], 0.5)


def exact_chance_of_the_first(first, second):
    """By Higher Power's rules. Each duellist is health, target number and armor, and has a 2d4 revolver.

    Doubles that hit do twice the damage. Each wound gives a point of Shock, which takes 2 off the target.
    """

    def losses(target, armor):
        chances = Counter()
        for roll in range(1, target + 1):
            for damage in (a + b for a in range(1, 5) for b in range(1, 5)):
                chances[max(0, damage * (2 if roll % 11 == 0 else 1) - armor)] += 1 / 1600
        return {loss: chance for loss, chance in chances.items() if loss}

    @cache
    def wins(health, shock, theirs, their_shock):
        """The first's chance, at the start of their turn and at the start of the second's."""
        if health <= 0 or theirs <= 0:
            return (float(theirs <= 0),) * 2
        dealt, taken = losses(first[1] - 2 * shock, second[2]), losses(second[1] - 2 * their_shock, first[2])
        by_hitting = sum(p * wins(health, shock, theirs - n, their_shock + 1)[1] for n, p in dealt.items())
        when_hit = sum(p * wins(health - n, shock + 1, theirs, their_shock)[0] for n, p in taken.items())
        misses, missed = 1 - sum(dealt.values()), 1 - sum(taken.values())
        own_turn = (by_hitting + misses * when_hit) / (1 - misses * missed)
        return own_turn, when_hit + missed * own_turn

    return wins(first[0], 0, second[0], 0)[0]


def test_a_small_duel_agrees_with_its_exact_odds():
    gm = (table := MemoryTable()).gm
    vera = party.make(gm, "Vera", items=["Revolver"])  # Health 11, Initiative 5, Defense 5
    slow = party.make(gm, "Slow", QU=1, IN=1, items=["Revolver", "Silk Ballistic Vest"])  # Defense 1, Armor 2
    gm("correct", character=vera, value="Pistols", to=71, reason="set up")
    gm("correct", character=slow, value="Pistols", to=55, reason="set up")
    gm("damage", character=vera, amount=3)  # present wounds count
    gm("shock.clear", characters=[vera])
    exact = exact_chance_of_the_first((8, 71 - 1, 0), (table.sheet(slow)["health"], 55 - 5, 2))
    odds = odds_of(table, duel(gm, vera, slow), 2000)
    assert 0.3 < exact < 0.7
    assert_about(odds["wins"]["red"], 2000, exact)
    assert odds["down"] == odds["dead"] == {vera: odds["wins"]["blue"], slow: odds["wins"]["red"]}


def test_the_same_seed_gives_the_same_answer_and_the_table_is_untouched(table, gm, ann):
    raiders = party.npcs(gm, opponent="Raider", count=2, hidden=True)
    fight(gm, make(gm, owner=ann, holding={"Colt 6520": 1, "10mm JHP": 12}), *raiders)
    before = repr(table.state.game.facets)
    odds = odds_of(table)
    assert odds == odds_of(table) != odds_of(table, seed=1) | {"seed": 0}
    assert repr(table.state.game.facets) == before
    assert sum(odds["wins"].values()) + odds["draws"] == sum(each["fights"] for each in odds["rounds"]) == 20
    assert odds["ammunition"]["party"][-1]["value"] > 0  # so the hidden can be fought
    assert "Bob attacks Raider" in " ".join(odds["sample"]["rounds"][0]["lines"])


def test_a_prepared_encounter_is_played_on_its_own_map_while_another_runs(table, gm):
    fight(gm, npc(gm))
    encounter = duel(gm, *(rats := party.npcs(gm, opponent="Giant Rat", count=2)))
    assert odds_of(table, encounter)["endless"] == 0
    gm("map.set", grid="square", columns=3, rows=1, encounter=encounter)
    gm("map.paint", cells=[[1, 0]], terrain="wall", encounter=encounter)
    for rat, at in zip(rats, ([0, 0], [2, 0]), strict=True):
        gm("map.place", character=rat, at=at, encounter=encounter)
    odds = odds_of(table, encounter)
    assert (odds["endless"], odds["wins"], odds["rounds"]) == (20, {"red": 0, "blue": 0}, [])


def test_those_who_cannot_hurt_each_other_enough_fight_for_ever():
    table = MemoryTable()
    giants = party.npcs(table.gm, opponent="Thug", count=2, health=100_000)
    assert odds_of(table, duel(table.gm, *giants), 2)["endless"] == 2


@pytest.mark.parametrize("system", [each for each in SYSTEMS if each != "custom"])
def test_every_demo_is_fought_to_its_end(system):
    table = MemoryTable(system).run(SYSTEMS[system].demo())
    odds = odds_of(table)
    assert sum(odds["wins"].values()) >= 19 and max(odds["down"].values()) > 0


def test_odds_need_two_sides(table, gm):
    fight(gm, npc(gm))
    with pytest.raises(Refusal, match="Everyone in The fight is on the side foes: odds need two sides"):
        odds_of(table)


@pytest.mark.parametrize(
    ("wins", "fights", "points"), [(50, 100, 10), (0, 100, 4), (500, 1000, 4), (1, 1, 80)]
)
def test_the_margin_is_wilsons_interval_rounded_up(wins, fights, points):
    assert margin(wins, fights) == points


@pytest.mark.parametrize(
    ("wins", "fights", "ends"),
    [(20, 20, [83, 100]), (0, 20, [0, 17]), (100, 200, [43, 57]), (0, 0, [0, 100])],
)
def test_the_range_of_a_chance_stays_between_0_and_100(wins, fights, ends):
    assert likely_range(wins, fights) == ends
