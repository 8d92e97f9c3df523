"""Events of play: Shock, Morale, Heroism, aid, attacks and contests."""

from typing import Literal

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import Event, MadeId, event
from rollbook_events.names import counted, listed


@event("ShockChanged")
@frozen
class ShockChanged(CharacterEvent):
    shock: int

    def line(self, by: str) -> str:
        return f"{self.name} has {self.shock} Shock" if self.shock else f"{self.name}'s Shock clears"


@event("MoraleChanged")
@frozen
class MoraleChanged(CharacterEvent):
    was: int
    morale: int
    words: str = ""

    def line(self, by: str) -> str:
        way = "falls" if self.morale < self.was else "rises"
        return f"{self.name}'s Morale {way} to {self.morale}" + (f": {self.words}" if self.words else "")


@event("HeroismAwarded")
@frozen
class HeroismAwarded(CharacterEvent):
    amount: int

    def line(self, by: str) -> str:
        return f"{self.name} earns {counted(self.amount, 'Heroism Point')}"


@event("HeroismSpent")
@frozen
class HeroismSpent(CharacterEvent):
    use: Literal["before", "after", "feat"]
    cost: int = 1
    words: str = ""

    def line(self, by: str) -> str:
        use = "on a feat" if self.use == "feat" else f"{self.use} the roll"
        return f"{self.name} spends a Heroism Point {use}" + (f": {self.words}" if self.words else "")


@event("AidOffered")
@frozen
class AidOffered(CharacterEvent):
    to: str
    to_name: str

    def line(self, by: str) -> str:
        return f"{self.name} offers to help {self.to_name}"


@event("AidEnded")
@frozen
class AidEnded(CharacterEvent):
    to: str
    to_name: str
    given: bool

    def line(self, by: str) -> str:
        return f"{self.name} {'helps' if self.given else 'is no longer helping'} {self.to_name}"


@event("AttackMade")
@frozen
class AttackMade(CharacterEvent):
    target: str
    target_name: str
    weapon: str
    yards: int | None = None  # between them, if both were on the map

    def line(self, by: str) -> str:
        away = f" from {self.yards} yards" if self.yards and self.yards > 1 else ""
        return f"{self.name} attacks {self.target_name} with {self.weapon}{away}"


@event("Moved")
@frozen
class Moved(CharacterEvent):
    yards: int

    def line(self, by: str) -> str:
        return f"{self.name} moves {counted(self.yards, 'yard')}"


@frozen
class Edge:
    """What one side of an opposed check adds to its own TN: a helper's aid, or with none, a Heroism Point."""

    side: str
    label: str
    value: int
    helper: str | None = None


@frozen
class Contest:
    """An opposed check that has rounds still to roll. `rolled_in` is the round of its last roll.

    With `open`, its players may know the TN.
    """

    id: str
    about: str
    sides: tuple[str, ...]
    target: int
    rolled_in: str = ""
    edges: tuple[Edge, ...] = ()
    open: bool = False


@event("ContestKept")
@frozen
class ContestKept(Event):
    DETAIL = True
    contest: Contest

    def made(self) -> MadeId:
        return MadeId(self.contest.id, "contest")

    def line(self, by: str) -> str:
        return f"The contest of {self.contest.about} stands at TN {self.contest.target}"


@event("ContestWentOn")
@frozen
class ContestWentOn(Event):
    """A step that does not decide an opposed check: all fail, all hold, or `names` are out of it."""

    contest: str
    step: Literal["draw", "level", "failed", "unable"]
    names: tuple[str, ...] = ()

    def line(self, by: str) -> str:
        are = "is" if len(self.names) == 1 else "are"
        return {
            "draw": "A draw: every side fails",
            "level": "Still level: every side succeeds",
            "failed": f"{listed(self.names)} {are} out of the contest",
            "unable": f"{listed(self.names)} cannot act, and {are} out of the contest",
        }[self.step]


@event("ContestJudged")
@frozen
class ContestJudged(Event):
    contest: str
    about: str
    outcome: Literal["won", "stalemate", "undecided", "dropped"]
    names: tuple[str, ...] = ()

    def line(self, by: str) -> str:
        return {
            "won": f"{listed(self.names)} wins the contest of {self.about}",
            "stalemate": f"The contest of {self.about} is a stalemate, for the GM to settle",
            "undecided": f"The contest of {self.about} goes on next round",
            "dropped": f"The contest of {self.about} is called off",
        }[self.outcome]
