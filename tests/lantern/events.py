"""What Lantern stores: its kinds of content, and its events."""

from typing import Annotated

from attrs import frozen

from rollbook_domain.sdk import Between, CharacterEvent, Entry, Item, event, kind

Score = Annotated[int, Between(1, 20)]


@kind("lantern.tool")
@frozen(kw_only=True)
class Tool(Item):
    """With an `edge` it is a weapon, and adds that much to the damage."""

    edge: Annotated[int, Between(0, 10)] = 0


@kind("lantern.beast")
@frozen(kw_only=True)
class Beast(Entry):
    might: Score = 10
    wits: Score = 10


@event("LanternScoresChosen")
@frozen
class ScoresChosen(CharacterEvent):
    might: int
    wits: int

    def line(self, by: str) -> str:
        return f"{self.name} has Might {self.might} and Wits {self.wits}"


@event("LanternBlowStruck")
@frozen
class BlowStruck(CharacterEvent):
    victim: str
    victim_name: str

    def line(self, by: str) -> str:
        return f"{self.name} strikes at {self.victim_name}"
