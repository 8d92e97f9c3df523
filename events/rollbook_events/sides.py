"""Whose side a character is on."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import event


@event("SideChosen")
@frozen
class SideChosen(CharacterEvent):
    side: str

    def line(self, by: str) -> str:
        return f"{self.name} is on the side {self.side}"
