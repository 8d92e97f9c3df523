"""Encounters, turns and the game clock."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import Event, MadeId, event

MINUTES_A_DAY = 24 * 60


def clock_text(minute: int) -> str:
    day, time = divmod(minute, MINUTES_A_DAY)
    return f"Day {day + 1}, {time // 60:02}:{time % 60:02}"


@event("EncounterPrepared")
@frozen
class EncounterPrepared(Event):
    encounter: str
    name: str

    def made(self) -> MadeId:
        return MadeId(self.encounter, "encounter")

    def line(self, by: str) -> str:
        return f"{by} prepares {self.name}"


@event("EncounterStarted")
@frozen
class EncounterStarted(Event):
    encounter: str
    name: str

    def line(self, by: str) -> str:
        return f"{self.name} begins"


@event("EncounterEnded")
@frozen
class EncounterEnded(Event):
    encounter: str
    name: str

    def line(self, by: str) -> str:
        return f"{self.name} is over"


@event("CombatantPlaced")
@frozen
class CombatantPlaced(CharacterEvent):
    """Seen by the GMs alone, since a position in the order counts the hidden combatants before it."""

    DETAIL = True
    encounter: str
    position: int
    rank: tuple[int, ...] = ()

    def line(self, by: str) -> str:
        return f"{self.name} is number {self.position + 1} in the order"


@event("CombatantJoined")
@frozen
class CombatantJoined(CharacterEvent):
    def line(self, by: str) -> str:
        return f"{self.name} joins the fight"


@event("CombatantMoved")
@frozen
class CombatantMoved(CharacterEvent):
    def line(self, by: str) -> str:
        return f"{by} moves {self.name} in the order"


@event("CombatantLeft")
@frozen
class CombatantLeft(CharacterEvent):
    encounter: str

    def line(self, by: str) -> str:
        return f"{self.name} leaves the fight"


@event("RoundStarted")
@frozen
class RoundStarted(Event):
    round: int

    def line(self, by: str) -> str:
        return f"Round {self.round}"


@event("TurnStarted")
@frozen
class TurnStarted(CharacterEvent):
    def line(self, by: str) -> str:
        return f"It is {self.name}'s turn"


@event("TurnEnded")
@frozen
class TurnEnded(CharacterEvent):
    DETAIL = True
    skipped: bool = False

    def line(self, by: str) -> str:
        return f"{self.name} cannot act" if self.skipped else f"{self.name}'s turn ends"


@event("TurnDelayed")
@frozen
class TurnDelayed(CharacterEvent):
    def line(self, by: str) -> str:
        return f"{self.name} waits to act later"


@event("EffortSpent")
@frozen
class EffortSpent(CharacterEvent):
    """A character spent some of a per-round allowance, such as action points."""

    DETAIL = True
    round: str
    unit: str
    amount: int

    def line(self, by: str) -> str:
        return f"{self.name} spends {self.amount} {self.unit}"


@event("ClockSet")
@frozen
class ClockSet(Event):
    minute: int

    def line(self, by: str) -> str:
        return f"It is now {clock_text(self.minute)}"
