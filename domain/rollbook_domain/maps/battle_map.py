"""A map as the rules read it: its ground, lines of fire, and the areas that attacks cover."""

from collections.abc import Callable
from itertools import pairwise

from attrs import frozen

from rollbook_domain.maps.grids import GRIDS, Vector
from rollbook_events.maps import Cell, GridName, Terrain, cell_text
from rollbook_events.refusal import Refusal
from rollbook_events.terrain import TERRAINS, WALL, Rows, unpacked


@frozen
class Layout:
    grid: GridName
    columns: int
    rows: int

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def check(self, cell: Cell) -> None:
        if not self.contains(cell):
            last = cell_text((self.columns - 1, self.rows - 1))
            raise Refusal("invalid", f"{cell_text(cell)} is off the map, which runs from 0,0 to {last}")


class BattleMap:
    def __init__(self, encounter: str, layout: Layout, terrain: Rows) -> None:
        self.encounter, self.grid = encounter, GRIDS[layout.grid]
        self.columns, self.rows = layout.columns, layout.rows
        self.contains, self.check = layout.contains, layout.check
        self.marks = [unpacked(terrain.get(str(row), ""), self.columns) for row in range(self.rows)]
        self._has_walls = any(WALL in row for row in terrain.values())

    def terrain(self, cell: Cell) -> Terrain:
        """Past the edge, all is wall."""
        return TERRAINS[self.marks[cell[1]][cell[0]]] if self.contains(cell) else "wall"

    def distance(self, one: Cell, other: Cell) -> int:
        return self.grid.distance(one, other)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Those on the map, walls included, in reading order."""
        return [each for each in self.grid.neighbours(cell) if self.contains(each)]

    def sealed(self, one: Cell, other: Cell) -> bool:
        """Whether two walls that touch at a corner close the way between these neighbours."""
        corners = self.grid.corners(one, other)
        return bool(corners) and all(self.terrain(each) == "wall" for each in corners)

    def line(self, start: Cell, to: Cell) -> list[Cell]:
        """The straight line, with both ends. Along the edge of two cells, it takes one that is no wall."""
        return [
            min(cells, key=lambda cell: (not self.contains(cell), self.terrain(cell) == "wall"))
            for cells in self.grid.crossings(start, to)
        ]

    def clear(self, start: Cell, to: Cell) -> bool:
        """Whether no wall lies between them. It is the same both ways, and characters never block it."""
        if not self._has_walls:
            return True
        line = self.line(start, to)
        walled = any(self.terrain(cell) == "wall" for cell in line[1:-1])
        return not walled and not any(self.sealed(*step) for step in pairwise(line))

    def blast(self, centre: Cell, radius: int) -> list[Cell]:
        """The cells within `radius` that no wall shelters, nearest first."""
        return self._area(centre, radius, lambda _: True)

    def lane(self, start: Cell, toward: Cell, length: int, width: int = 3) -> list[Cell]:
        """The cells ahead, up to `length` away, whose centres are less than half of `width` from the line."""
        grid, aim = self.grid, self.grid.vector(start, toward)
        bound = width * width * grid.width_squared * grid.dot(aim, aim)

        def within(offset: Vector) -> bool:
            aside = offset[0] * aim[1] - offset[1] * aim[0]
            return 4 * grid.stretch * aside * aside < bound and grid.dot(offset, aim) > 0

        return self._area(start, length, within)

    def cone(self, start: Cell, toward: Cell, length: int) -> list[Cell]:
        """The cells up to `length` away in a wedge: of 60 degrees on hexes, and 90 on squares."""
        grid, aim = self.grid, self.grid.vector(start, toward)
        bound = grid.cone_quarters * grid.dot(aim, aim)

        def within(offset: Vector) -> bool:
            ahead = grid.dot(offset, aim)
            return ahead > 0 and 4 * ahead * ahead >= bound * grid.dot(offset, offset)

        return self._area(start, length, within)

    def _area(self, origin: Cell, reach: int, within: Callable[[Vector], bool]) -> list[Cell]:
        grid, (column, row) = self.grid, origin
        near = (
            (across, down)
            for down in range(max(0, row - reach), min(self.rows, row + reach + 1))
            for across in range(max(0, column - reach), min(self.columns, column + reach + 1))
            if self.marks[down][across] != WALL
        )
        covered = (c for c in near if within(grid.vector(origin, c)) and grid.distance(origin, c) <= reach)
        return sorted((c for c in covered if self.clear(origin, c)), key=lambda c: grid.distance(origin, c))
