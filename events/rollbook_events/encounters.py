"""Encounters, turns and the game clock."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import Event, MadeId, event
from rollbook_events.game_time import clock_text
from rollbook_events.names import listed


@event("EncounterPrepared")
@frozen
class EncounterPrepared(Event):
    encounter: str
    name: str

    def made(self) -> MadeId:
        return MadeId(self.encounter, "encounter")

    def line(self, by: str) -> str:
        return f"{by} prepares an encounter: {self.name}"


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


@frozen
class Placing:
    character: str
    name: str
    position: int
    rank: tuple[int, ...] = ()


@event("HiddenPlaced")
@frozen
class HiddenPlaced(Event):
    """Every start has just one, since a player's export has a digest for each event that it withholds.

    With `lie_in_wait`, a hidden NPC has no turn until it is revealed.
    """

    DETAIL = True
    encounter: str
    placings: tuple[Placing, ...] = ()
    lie_in_wait: bool = False

    def line(self, by: str) -> str:
        places = listed(f"{each.name} is number {each.position + 1}" for each in self.placings)
        line = f"Unseen, {places} in the order" if places else "Nobody in the order is hidden"
        return line + ("; hidden NPCs lie in wait" if self.lie_in_wait else "")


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
