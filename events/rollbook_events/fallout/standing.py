"""Caps and Karma."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import event
from rollbook_events.inventory import so_many
from rollbook_events.names import counted


@event("KarmaChanged")
@frozen
class KarmaChanged(CharacterEvent):
    change: int

    def line(self, by: str) -> str:
        return f"{self.name} {'gains' if self.change > 0 else 'loses'} {abs(self.change)} Karma"


@event("ItemTraded")
@frozen
class ItemTraded(CharacterEvent):
    """Other events of the commit move the item and the `caps`, which are the price of them all."""

    item_name: str
    count: int
    caps: int
    sold: bool = False

    def line(self, by: str) -> str:
        verb = "sells" if self.sold else "buys"
        return f"{self.name} {verb} {so_many(self.count, self.item_name)} for {counted(self.caps, 'cap')}"
