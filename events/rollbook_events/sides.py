"""Whose side a character is on."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import Event, event


@event("SideChosen")
@frozen
class SideChosen(CharacterEvent):
    side: str

    def line(self, by: str) -> str:
        return f"{self.name} is on the side {self.side}"


@event("PartyHealthShown")
@frozen
class PartyHealthShown(Event):
    seat: str
    name: str
    shown: bool

    def line(self, by: str) -> str:
        return f"{self.name} {'now sees' if self.shown else 'no longer sees'} the party's health"
