"""How a character fights when the GM lets the table play their turn."""

from typing import Literal

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import event

Tactic = Literal["nearest", "weakest", "hold", "wait"]

_INTENTS: dict[Tactic, str] = {
    "nearest": "go for the nearest foe",
    "weakest": "go for the foe who looks worst hurt",
    "hold": "hold position",
    "wait": "keep out of the fight",
}


@event("TacticChosen")
@frozen
class TacticChosen(CharacterEvent):
    tactic: Tactic

    def line(self, by: str) -> str:
        return f"{self.name} will {_INTENTS[self.tactic]}"


@event("ActionDropped")
@frozen
class ActionDropped(CharacterEvent):
    """An action of a played turn that the rules refuse, now that the story before it has changed."""

    action: str
    reason: str

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.action} does not happen. {self.reason}"
