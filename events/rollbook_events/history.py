"""Events of the history tools."""

from typing import Literal

from attrs import frozen

from rollbook_events.event import Event, PermanentEvent, event
from rollbook_events.names import listed

Tool = Literal["undo", "redo", "rewind", "amend", "revise"]
How = Literal["changed", "inserted", "moved", "restored", "replayed", "passed"]


def _numbers(seqs: tuple[int, ...]) -> str:
    if len(seqs) > 6:
        return f"{len(seqs)} commits from #{seqs[0]} to #{seqs[-1]}"
    return listed(f"#{seq}" for seq in seqs)


@event("HistoryChanged")
@frozen
class HistoryChanged(PermanentEvent):
    """A commit has one of these for each audience among the commits that it strikes or restores.

    `versions` are the commits just before this one, which decide entries again, and which stand from now on.
    """

    tool: Tool
    struck: tuple[int, ...] = ()
    restored: tuple[int, ...] = ()
    versions: tuple[int, ...] = ()

    def line(self, by: str) -> str:
        steps = [f"strikes {_numbers(self.struck)}"] if self.struck else []
        steps += [f"restores {_numbers(self.restored)}"] if self.restored else []
        steps += [f"puts {_numbers(self.versions)} into the past"] if self.versions else []
        return f"{self.tool.capitalize()}: {by} {listed(steps)}"


@event("Amended")
@frozen
class Amended(Event):
    """This commit may keep the dice of commit `seq`, of which it is usually a new version.

    Release 0.1 decided an amend at the end of the story, and set `late` if its turn had passed.
    """

    DETAIL = True
    seq: int
    late: bool = False

    def line(self, by: str) -> str:
        return f"This replaces #{self.seq}, with the same dice"


@event("EntryPlaced")
@frozen
class EntryPlaced(Event):
    """This commit is a version of the entry first numbered `entry`, which `seat` sent. It is the last event.

    The story runs in order of `place`, compared number by number; any other commit's place is `[seq]`.
    A `pending` version is struck until a `HistoryChanged` lists it among its `versions`.
    """

    DETAIL = True
    entry: int
    place: tuple[int, ...]
    seat: str
    how: How
    pending: bool = False

    def line(self, by: str) -> str:
        if self.how in ("inserted", "passed"):
            what = "added to the past" if self.how == "inserted" else "a turn that had been lost, passed"
            return f"This is {what}, after #{self.place[0]}"
        return f"This is #{self.entry}, {'decided again' if self.how == 'replayed' else self.how}"


@event("EntryDropped")
@frozen
class EntryDropped(PermanentEvent):
    DETAIL = True
    entry: int
    why: str

    def line(self, by: str) -> str:
        what = f"#{self.entry} can no longer happen" if self.entry else "What was inserted cannot happen"
        return f"{what}: {self.why}"


@event("StoryRevised")
@frozen
class StoryRevised(PermanentEvent):
    """What a change to the past came to, for the GMs. `edited` are the entries that were named in it."""

    summary: str
    edited: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()

    def line(self, by: str) -> str:
        return f"{by} revises the past. {self.summary}".rstrip()


@event("RevisionFelt")
@frozen
class RevisionFelt(PermanentEvent):
    """What a change to the past did to the characters that one seat plays."""

    seat: str
    changes: str

    def line(self, by: str) -> str:
        return f"The past has changed. {self.changes}"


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
    """With `corrected`, it names the NPC for players, who do not see the correction itself."""

    words: str = ""
    corrected: str = ""

    def line(self, by: str) -> str:
        about = f"{by} corrects {self.corrected}. " if self.corrected else ""
        return f"{about}Reason: {self.words}".rstrip()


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
