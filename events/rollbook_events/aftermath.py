"""After a fight: its loot and its XP."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.content import Item
from rollbook_events.event import Event, MadeId, event
from rollbook_events.inventory import so_many
from rollbook_events.names import counted


@event("AftermathOpened")
@frozen
class AftermathOpened(Event):
    """It comes just before its encounter ends, and names nobody, so that it tells of no one hidden."""

    DETAIL = True
    encounter: str
    name: str
    rounds: int

    def line(self, by: str) -> str:
        return f"{self.name} lasted {counted(self.rounds, 'round')}"


@event("AftermathClosed")
@frozen
class AftermathClosed(Event):
    name: str

    def line(self, by: str) -> str:
        return f"{self.name}: what nobody took is left behind"


@event("VictoryRewarded")
@frozen
class VictoryRewarded(Event):
    """Other events of the commit give the XP."""

    name: str
    each: int

    def line(self, by: str) -> str:
        return f"{self.name} earns {self.each} XP each"


@event("LootPlaced")
@frozen
class LootPlaced(Event):
    """It is kept for the end of an `encounter`. With none, it is on the pile."""

    possession: str
    item: Item
    count: int = 1
    encounter: str | None = None

    def made(self) -> MadeId:
        return MadeId(self.possession, "item", self.item.name)

    def line(self, by: str) -> str:
        where = "kept for the end of the fight" if self.encounter else "on the pile"
        return f"Loot {where}: {so_many(self.count, self.item.name)}"


@event("LootRemoved")
@frozen
class LootRemoved(Event):
    DETAIL = True
    possession: str
    item_name: str
    count: int = 1
    encounter: str | None = None

    def line(self, by: str) -> str:
        return f"The loot is less by {so_many(self.count, self.item_name)}"


@event("LootClaimed")
@frozen
class LootClaimed(CharacterEvent):
    """Other events of the commit move the items. A `count` below zero was put back."""

    item_name: str
    count: int = 1

    def line(self, by: str) -> str:
        things = so_many(abs(self.count), self.item_name)
        return (
            f"{self.name} takes {things} from the pile"
            if self.count > 0
            else f"{self.name} puts back {things}"
        )
