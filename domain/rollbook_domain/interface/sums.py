"""Numbers that keep their working, so that any of them can be explained or corrected."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import frozen

from rollbook_domain.engine.scene import Scene
from rollbook_events import limits
from rollbook_events.content import Part


class Sum(NamedTuple):
    parts: tuple[Part, ...] = ()
    total: int = 0
    clamped_by: int = 0  # the last step, if it only held the total to a bound

    @staticmethod
    def of(label: str, value: int) -> "Sum":
        return Sum((Part(label, value),), value)

    def plus(self, label: str, value: int) -> "Sum":
        """A step of nothing is left out of the working."""
        return Sum((*self.parts, Part(label, value)), self.total + value) if value else self

    @property
    def unbounded(self) -> int:
        """The total before a last step that only held it to a bound."""
        return self.total - self.clamped_by

    def at_least(self, lowest: int) -> "Sum":
        return self if self.total >= lowest else self._clamped(f"never under {lowest}", lowest)

    def at_most(self, highest: int) -> "Sum":
        return self if self.total <= highest else self._clamped(f"never over {highest}", highest)

    def _clamped(self, label: str, bound: int) -> "Sum":
        return Sum((*self.parts, Part(label, bound - self.total)), bound, bound - self.total)


@frozen
class Value:
    """Its functions are called only when needed, so that a correction depends on that value alone."""

    key: str  # as the sheet has it: "max_health", "MS", "Run"
    name: str
    group: str
    reckon: Callable[[], Sum]
    correct: Callable[[Scene, int], None]
    bounds: Callable[[], tuple[int, int]] = lambda: (0, limits.AMOUNT)
    vital: bool = False  # a change may kill, revive or break the character
