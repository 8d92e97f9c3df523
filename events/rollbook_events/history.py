"""Events of the history tools."""

from typing import Literal

from attrs import frozen

from rollbook_events.event import Event, PermanentEvent, event
from rollbook_events.names import listed

Tool = Literal["undo", "redo", "rewind", "amend"]


def _numbers(seqs: tuple[int, ...]) -> str:
    if len(seqs) > 6:
        return f"{len(seqs)} commits from #{seqs[0]} to #{seqs[-1]}"
    return listed(f"#{seq}" for seq in seqs)


@event("HistoryChanged")
@frozen
class HistoryChanged(PermanentEvent):
    """A commit has one of these for each audience among the commits that it strikes or restores."""

    tool: Tool
    struck: tuple[int, ...] = ()
    restored: tuple[int, ...] = ()

    def line(self, by: str) -> str:
        steps = [f"strikes {_numbers(self.struck)}"] if self.struck else []
        steps += [f"restores {_numbers(self.restored)}"] if self.restored else []
        return f"{self.tool.capitalize()}: {by} {listed(steps)}"


@event("Amended")
@frozen
class Amended(Event):
    """The rest of this commit is commit `seq`, decided again. `late` says that its turn had passed."""

    DETAIL = True
    seq: int
    late: bool = False

    def line(self, by: str) -> str:
        return f"This replaces #{self.seq}, with the same dice"


@event("Redone")
@frozen
class Redone(PermanentEvent):
    DETAIL = True
    seq: int

    def line(self, by: str) -> str:
        return f"This takes back #{self.seq}"


@event("ReasonGiven")
@frozen
class ReasonGiven(PermanentEvent):
    words: str = ""

    def line(self, by: str) -> str:
        return f"Reason: {self.words}".rstrip()


@event("ValueCorrected")
@frozen
class ValueCorrected(Event):
    """The account of a correction. The event beside it makes the change."""

    character: str
    name: str
    value: str
    was: int
    now: int
    corrects: int | None = None

    def line(self, by: str) -> str:
        about = f", for #{self.corrects}" if self.corrects else ""
        return f"{by} corrects {self.name}'s {self.value} from {self.was} to {self.now}{about}"
