"""What a game is told, and what it answers, when a character's turn plays itself."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from rollbook_domain.engine.notation import parse
from rollbook_domain.interface.character import Character
from rollbook_events.plain import JsonMap


class Action(NamedTuple):
    """An ordinary command, without its `character`."""

    name: str
    args: JsonMap
    words: str  # for the GM, in lower case: "shoot Vera"
    ammunition: int = 0  # the rounds that it fires, which the odds count


class Foe(NamedTuple):
    who: Character
    distance: int | None  # None if nothing says


class Situation(Protocol):
    """The fight as one character knows it. It has nobody who is hidden from them, and no one's numbers."""

    @property
    def taken(self) -> Sequence[Action]:
        """What they have done so far in this turn."""

    @property
    def may_move(self) -> bool: ...

    def foes(self, off_the_map: Callable[[str], int | None] | None = None) -> Sequence[Foe]:
        """The few whom their tactic would attack, best first. `off_the_map` gives other distances, by id."""

    def is_friend(self, other: Character) -> bool: ...

    def in_line(self, foe: Foe) -> bool:
        """Whether no wall is between them."""

    def approach(self, foe: Foe, reach: int) -> Action | None:
        """A `move` on the map, as far as the turn allows, toward a clear line from within `reach`."""


@lru_cache(maxsize=1024)
def typical_roll(formula: str) -> float:
    """Its total with every die in the middle, which is the mean of any plain sum. For comparing weapons."""
    roll = parse(formula).roll
    return (roll(lambda sides: (sides + 1) // 2).total + roll(lambda sides: sides // 2 + 1).total) / 2
