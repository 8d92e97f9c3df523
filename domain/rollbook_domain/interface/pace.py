"""What walking on a map costs a character, by their game's rules."""

from attrs import frozen


@frozen
class Pace:
    """`open`, `rough` and `mud` are the costs, in `unit`, of stepping into a cell of each."""

    unit: str = "steps"
    open: int = 1
    rough: int = 2
    mud: int = 3
    left: int = 0  # what they can still spend in this turn
    free: int = 0  # steps that cost nothing, which are taken first
    steps: int | None = None  # the most steps that they may still take, whatever those cost
