"""Totals that keep their labelled steps (their "working"), so that they can be explained or corrected."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import frozen

from rollbook_domain.engine.scene import Scene
from rollbook_events import limits
from rollbook_events.content import Part


class Sum(NamedTuple):
    parts: tuple[Part, ...] = ()
    total: int = 0
    clamped_by: int = 0  # what a final `at_least` or `at_most` added to the total

    @staticmethod
    def of(label: str, value: int) -> "Sum":
        return Sum((Part(label, value),), value)

    def plus(self, label: str, value: int) -> "Sum":
        """Add a labelled step. A step of 0 is left out."""
        return Sum((*self.parts, Part(label, value)), self.total + value) if value else self

    @property
    def unbounded(self) -> int:
        """The total before a final `at_least` or `at_most`."""
        return self.total - self.clamped_by

    def at_least(self, lowest: int) -> "Sum":
        return self if self.total >= lowest else self._clamped(f"never under {lowest}", lowest)

    def at_most(self, highest: int) -> "Sum":
        return self if self.total <= highest else self._clamped(f"never over {highest}", highest)

    def _clamped(self, label: str, bound: int) -> "Sum":
        return Sum((*self.parts, Part(label, bound - self.total)), bound, bound - self.total)


@frozen
class Value:
    """A number on the sheet that can be explained and corrected.

    Its functions are called only when needed, so that correcting it reads no other value.
    """

    key: str  # as the sheet has it: "max_health", "MS", "Run"
    name: str
    group: str
    reckon: Callable[[], Sum]
    correct: Callable[[Scene, int], None]
    bounds: Callable[[], tuple[int, int]] = lambda: (0, limits.AMOUNT)
    vital: bool = False  # whether `settle` must run after a correction, which may kill or revive
