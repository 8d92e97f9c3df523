"""The geometry of hex and square grids, in whole numbers, so that every machine gets the same answer.

Wherever cells are equally good, the one that comes first in reading order wins: the upper, then the left.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from rollbook_events.maps import Cell, GridName

Vector = tuple[int, int]


class Grid(ABC):
    """An endless grid. Its vectors are scaled to keep centres whole; `dot` allows for that."""

    stretch: int  # the square of how much longer a unit down is than a unit across
    width_squared: int  # of the distance between two cells of a row
    cone_quarters: int  # four times the squared cosine of half a cone's angle

    @abstractmethod
    def centre(self, cell: Cell) -> Vector: ...

    @abstractmethod
    def steps(self, row: int) -> tuple[Vector, ...]:
        """What to add to a cell of this row to get each of its neighbours, in reading order."""

    @abstractmethod
    def distance(self, one: Cell, other: Cell) -> int:
        """The fewest steps between them."""

    @abstractmethod
    def extent(self, columns: int, rows: int) -> Vector:
        """The width and height of a map, in thousandths of a cell's width."""

    def corners(self, one: Cell, other: Cell) -> tuple[Cell, ...]:
        """The cells that a step between two neighbours squeezes between, if it is a diagonal one."""
        return ()

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [(cell[0] + across, cell[1] + down) for across, down in self.steps(cell[1])]

    def vector(self, start: Cell, to: Cell) -> Vector:
        (x1, y1), (x2, y2) = self.centre(start), self.centre(to)
        return x2 - x1, y2 - y1

    def dot(self, one: Vector, other: Vector) -> int:
        return one[0] * other[0] + self.stretch * one[1] * other[1]

    def crossings(self, start: Cell, to: Cell) -> list[tuple[Cell, ...]]:
        """The cell at each step of the straight line; or both, where it runs along the edge of two.

        They are the cells nearest to evenly spaced points, so the line back is the same line.
        """
        count, (x, y), (across, down) = self.distance(start, to), self.centre(start), self.vector(start, to)
        crossed: list[tuple[Cell, ...]] = [(start,)]
        for step in range(1, count + 1):
            misses = {}
            for cell in self.neighbours(crossed[-1][0]):
                cell_x, cell_y = self.centre(cell)
                miss = (cell_x - x) * count - across * step, (cell_y - y) * count - down * step
                misses[cell] = self.dot(miss, miss)
            least = min(misses.values())
            crossed.append(tuple(cell for cell, miss in misses.items() if miss == least))
        return crossed


class HexGrid(Grid):
    """Hexes with a point at the top. Odd rows are shifted right."""

    stretch, width_squared, cone_quarters = 3, 4, 3  # a cone is 60 degrees wide
    _STEPS = (
        ((-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)),
        ((0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (1, 1)),
    )

    def centre(self, cell: Cell) -> Vector:
        return 2 * cell[0] + cell[1] % 2, cell[1]

    def steps(self, row: int) -> tuple[Vector, ...]:
        return self._STEPS[row % 2]

    def distance(self, one: Cell, other: Cell) -> int:
        down = abs(one[1] - other[1])
        across = abs(2 * (one[0] - other[0]) + one[1] % 2 - other[1] % 2)
        return (across + down) // 2 if across > down else down

    def extent(self, columns: int, rows: int) -> Vector:
        return 1000 * columns + (500 if rows > 1 else 0), 866 * (rows - 1) + 1155


class SquareGrid(Grid):
    """Squares, on which a diagonal step counts as one."""

    stretch, width_squared, cone_quarters = 1, 1, 2  # a cone is 90 degrees wide
    _STEPS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))

    def centre(self, cell: Cell) -> Vector:
        return cell

    def steps(self, row: int) -> tuple[Vector, ...]:
        return self._STEPS

    def distance(self, one: Cell, other: Cell) -> int:
        return max(abs(one[0] - other[0]), abs(one[1] - other[1]))

    def extent(self, columns: int, rows: int) -> Vector:
        return 1000 * columns, 1000 * rows

    def corners(self, one: Cell, other: Cell) -> tuple[Cell, ...]:
        if one[0] == other[0] or one[1] == other[1]:
            return ()
        return (one[0], other[1]), (other[0], one[1])


GRIDS: Mapping[GridName, Grid] = {"hex": HexGrid(), "square": SquareGrid()}
