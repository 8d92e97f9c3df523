"""Cheapest paths, by A*.

Of paths that cost the same, the one with the fewest steps wins. From there on the search prefers the cell
nearer the goal, then the one nearer the straight line, then the first in reading order.
"""

from collections.abc import Callable, Container, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from rollbook_domain.interface.pace import Pace
from rollbook_domain.maps.battle_map import BattleMap
from rollbook_events import limits
from rollbook_events.maps import Cell
from rollbook_events.terrain import MUD, OPEN, ROUGH


class Route(NamedTuple):
    path: tuple[Cell, ...]  # from where they stand
    cost: int
    unit: str

    @property
    def steps(self) -> int:
        return len(self.path) - 1


class _Visit(NamedTuple):
    cell: Cell
    cost: int
    steps: int
    before: "_Visit | None"


class Search:
    """Searches for one character's move. Together they look at no more than `limits.CELLS_SEARCHED` cells."""

    def __init__(self, battle_map: BattleMap, pace: Pace, start: Cell) -> None:
        self._map, self._pace, self._start = battle_map, pace, start
        self._costs = {OPEN: pace.open, ROUGH: pace.rough, MUD: pace.mud}
        self._allowance = limits.CELLS_SEARCHED

    @property
    def gave_up(self) -> bool:
        return self._allowance <= 0

    def cheapest(self, to: Cell, blocked: Container[Cell]) -> Route | None:
        return self.first(to, blocked, to.__eq__)

    def first(self, toward: Cell, blocked: Container[Cell], will_do: Callable[[Cell], bool]) -> Route | None:
        """The way to the first cell that will do, on the way `toward` another."""
        found = next((each for each in self._visits(toward, blocked) if will_do(each.cell)), None)
        if found is None:
            return None
        cost, path = found.cost, []
        while found:
            path.append(found.cell)
            found = found.before
        return Route(tuple(reversed(path)), cost, self._pace.unit)

    def affordable(self, route: Route) -> list[Cell]:
        """As many of its steps as what is left of the turn would pay for."""
        pace, marks, steps, left = self._pace, self._map.marks, list[Cell](), max(0, self._pace.left)
        for column, row in route.path[1:][: pace.steps]:
            left -= self._costs[marks[row][column]] if len(steps) >= pace.free else 0
            if left < 0:
                break
            steps.append((column, row))
        return steps

    def straight(self, to: Cell) -> Route:
        """Through whatever is in the way, with a wall costing as open ground does."""
        path, marks = self._map.line(self._start, to), self._map.marks
        paid = path[1 + self._pace.free :]
        cost = sum(self._costs.get(marks[row][column], self._pace.open) for column, row in paid)
        return Route(tuple(path), cost, self._pace.unit)

    def within_reach(self, blocked: Container[Cell]) -> dict[Cell, int]:
        """The cost of each cell that what is left of the turn would pay for."""
        cheapest: dict[Cell, _Visit] = {}
        for visit in self._visits(None, blocked):
            if visit.cost > max(0, self._pace.left):
                break
            cheapest.setdefault(visit.cell, visit)
        most = self._pace.steps
        return {cell: each.cost for cell, each in cheapest.items() if most is None or each.steps <= most}

    def _visits(self, goal: Cell | None, blocked: Container[Cell]) -> Iterator[_Visit]:
        """Cells with the best way to each: toward the goal, or with none, cheapest first.

        A cell comes once for each count of free steps that it can be reached with.
        """
        battle_map, grid, costs, start = self._map, self._map.grid, self._costs, self._start
        marks, columns, rows = battle_map.marks, battle_map.columns, battle_map.rows
        free, least, aim = self._pace.free, min(costs.values()), grid.vector(start, goal or start)
        best: dict[tuple[Cell, int], tuple[int, int]] = {(start, 0): (0, 0)}
        frontier = [((0, 0, 0, 0, 0, 0), _Visit(start, 0, 0, None))]
        while frontier and self._allowance > 0:
            visit = heappop(frontier)[1]
            here, steps = visit.cell, visit.steps + 1
            if best[here, min(visit.steps, free)] != (visit.cost, visit.steps):
                continue
            self._allowance -= 1
            yield visit
            free_used = min(steps, free)
            for across, down in grid.steps(here[1]):
                cell = column, row = here[0] + across, here[1] + down
                if not (0 <= column < columns and 0 <= row < rows) or marks[row][column] not in costs:
                    continue
                cost = visit.cost + (costs[marks[row][column]] if steps > free else 0)
                known = best.get((cell, free_used))
                if (known and known <= (cost, steps)) or cell in blocked or battle_map.sealed(here, cell):
                    continue
                best[cell, free_used] = cost, steps
                to_go, offset = grid.distance(cell, goal) if goal else 0, grid.vector(start, cell)
                at_best = cost + least * max(0, to_go - (free - free_used))
                aside = abs(offset[0] * aim[1] - offset[1] * aim[0])
                rank = at_best, steps + to_go, to_go, aside, row, column
                heappush(frontier, (rank, _Visit(cell, cost, steps, visit)))
