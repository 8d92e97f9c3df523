"""Grids, lines of fire, areas and paths, against plain slow versions of each."""

from heapq import heappop, heappush
from itertools import pairwise, product
from math import dist, sqrt
from random import Random

import pytest

from rollbook_domain.interface.pace import Pace
from rollbook_domain.maps.battle_map import BattleMap, Layout
from rollbook_domain.maps.paths import Search
from rollbook_events import limits
from rollbook_events.terrain import packed, painted, runs_of, unpacked

both_grids = pytest.mark.parametrize("grid", ["hex", "square"])


def drawn(grid, *rows):
    terrain = {str(n): packed(row) for n, row in enumerate(rows)}
    return BattleMap("e", Layout(grid, len(rows[0]), len(rows)), terrain)


def blank(grid, side=21):
    return drawn(grid, *["." * side] * side)


def scattered(grid, chance, side=9):
    return drawn(grid, *("".join(chance.choices(".:~#", [5, 1, 1, 2], k=side)) for _ in range(side)))


def cells_of(mat):
    return list(product(range(mat.columns), range(mat.rows)))


def on_paper(grid, cell):
    return cell if grid == "square" else (cell[0] + cell[1] % 2 / 2, cell[1] * sqrt(3) / 2)


def test_odd_rows_of_hexes_are_shifted_right():
    mat = blank("hex")
    assert mat.neighbours((2, 2)) == [(1, 1), (2, 1), (1, 2), (3, 2), (1, 3), (2, 3)]
    assert mat.neighbours((2, 1)) == [(2, 0), (3, 0), (1, 1), (3, 1), (2, 2), (3, 2)]
    assert mat.neighbours((0, 0)) == [(1, 0), (0, 1)]


@both_grids
def test_distance_is_the_fewest_steps(grid):
    mat = blank(grid, 9)
    for start in [(0, 0), (4, 3), (8, 4)]:
        seen, ring, steps = set(), {start}, 0
        while ring:
            assert {mat.distance(start, each) for each in ring} == {steps}
            seen |= ring
            ring, steps = {each for cell in ring for each in mat.neighbours(cell)} - seen, steps + 1


@both_grids
def test_a_line_steps_through_the_cells_nearest_to_it_and_is_the_same_both_ways(grid):
    mat = blank(grid, 8)
    for start, to in product([(0, 0), (0, 3), (7, 2), (4, 5)], cells_of(mat)):
        line, ends = mat.line(start, to), (on_paper(grid, start), on_paper(grid, to))
        assert line == mat.line(to, start)[::-1] and len(line) == mat.distance(start, to) + 1
        assert all(after in mat.neighbours(before) for before, after in pairwise(line))
        for step, cell in enumerate(line[1:], 1):
            point = [a + (b - a) * step / (len(line) - 1) for a, b in zip(*ends, strict=True)]
            nearest = min(dist(point, on_paper(grid, each)) for each in cells_of(mat))
            assert dist(point, on_paper(grid, cell)) == pytest.approx(nearest)


@both_grids
def test_whoever_can_be_shot_can_shoot_back(grid):
    mat, answers = scattered(grid, Random(1)), set()
    for start, to in product(cells_of(mat)[::3], cells_of(mat)):
        answers.add(mat.clear(start, to))
        assert mat.clear(start, to) == mat.clear(to, start)
    assert answers == {True, False}


def test_a_shot_along_the_edge_of_two_cells_needs_only_one_of_them_open():
    assert drawn("hex", "...", "#..", "...").clear((1, 0), (1, 2))
    assert drawn("hex", "...", ".#.", "...").clear((1, 0), (1, 2))
    assert not drawn("hex", "...", "##.", "...").clear((1, 0), (1, 2))
    assert not drawn("hex", "...", "#..", "...").clear((0, 0), (0, 2)), "nor does it go round the map's edge"


def test_a_diagonal_wall_of_squares_has_no_gaps():
    mat = drawn("square", "...#", "..#.", ".#..", "#...")
    near, far = ([c for c in cells_of(mat) if side * (sum(c) - 3) > 0] for side in (-1, 1))
    assert not any(mat.clear(*pair) for pair in product(near, far))
    assert Search(mat, Pace(), (0, 0)).cheapest((3, 3), ()) is None


def test_a_blast_is_a_disc_that_walls_shelter_from():
    assert [len(blank("hex").blast((10, 10), radius)) for radius in (0, 1, 2)] == [1, 7, 19]
    assert len(blank("square").blast((10, 10), 2)) == 25
    assert drawn("hex", "...#.").blast((2, 0), 9) == [(2, 0), (1, 0), (0, 0)]


def test_a_lane_is_three_cells_wide_goes_on_past_its_target_and_stops_at_walls():
    lane = blank("square").lane((2, 5), (4, 5), 6)
    assert set(lane) == set(product(range(3, 9), (4, 5, 6)))
    lane = blank("hex").lane((2, 4), (4, 4), 3)
    assert set(lane) == {*product((3, 4, 5), [4]), *product((2, 3, 4), (3, 5))}
    walled = drawn("square", "..#..", "..#..", "..#..")
    assert walled.lane((0, 1), (4, 1), 9) == [(1, 0), (1, 1), (1, 2)]
    assert blank("hex").lane((2, 2), (2, 2), 5) == []


def test_a_cone_widens_by_sixty_degrees_on_hexes_and_ninety_on_squares():
    assert blank("hex").cone((2, 4), (9, 4), 2) == [(3, 4), (3, 3), (4, 4), (3, 5)]
    assert len(blank("square").cone((2, 9), (9, 9), 3)) == 3 + 5 + 7


def least_cost(mat, pace, start, to):
    costs, frontier, seen = {"open": pace.open, "rough": pace.rough, "mud": pace.mud}, [(0, 0, start)], set()
    while frontier:
        cost, steps, cell = heappop(frontier)
        if cell == to:
            return cost, steps
        if (cell, min(steps, pace.free)) not in seen:
            seen.add((cell, min(steps, pace.free)))
            for each in mat.neighbours(cell):
                if mat.terrain(each) != "wall" and not mat.sealed(cell, each):
                    heappush(
                        frontier, (cost + costs[mat.terrain(each)] * (steps >= pace.free), steps + 1, each)
                    )
    return None


@both_grids
@pytest.mark.parametrize("pace", [Pace(left=5), Pace(open=2, rough=4, mud=6, free=2, left=6)])
def test_a_path_is_the_cheapest_and_then_the_shortest_and_reach_agrees(grid, pace):
    chance = Random(2)
    for _ in range(12):
        mat = scattered(grid, chance)
        start = chance.choice(cells_of(mat))
        reach = Search(mat, pace, start).within_reach(())
        for to in chance.sample(cells_of(mat), 10):
            route = Search(mat, pace, start).cheapest(to, ())
            assert (route and (route.cost, route.steps)) == least_cost(mat, pace, start, to)
            assert reach.get(to) == (route.cost if route and route.cost <= pace.left else None)
            assert all(b in mat.neighbours(a) for a, b in pairwise(route.path if route else ()))


def test_on_open_ground_a_path_is_straight_and_ties_go_to_the_upper_cell():
    assert Search(blank("square"), Pace(), (1, 5)).cheapest((5, 5), ()).path == tuple(
        (n, 5) for n in range(1, 6)
    )
    assert Search(blank("square"), Pace(), (1, 5)).cheapest((3, 5), {(2, 5)}).path == ((1, 5), (2, 4), (3, 5))


@both_grids
def test_a_search_is_bounded_but_crosses_the_largest_open_map(grid):
    search = Search(blank(grid, limits.MAP_SIDE), Pace(), (0, 0))
    assert search.cheapest((199, 199), ()).steps == {"hex": 299, "square": 199}[grid]
    search = Search(blank(grid, limits.MAP_SIDE), Pace(), (0, 0))
    assert search.cheapest((199, 199), {(199, 199)}) is None and search.gave_up


def test_terrain_is_kept_as_run_lengths():
    cells = [(12, 3), (14, 3), (13, 3), (13, 3), (0, 7)]
    rows = painted({}, 200, runs_of(cells), "wall")
    assert rows == {"3": "12.3#", "7": "#"} and len(runs_of(cells)) == 2
    assert painted(rows, 200, runs_of([(0, 7), (13, 3)]), "open") == {"3": "12.#.#"}
    assert unpacked("2.~", 5) == "..~.."
