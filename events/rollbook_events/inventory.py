"""What characters carry."""

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.content import Item
from rollbook_events.event import MadeId, event


def so_many(count: int, name: str) -> str:
    return name if count == 1 else f"{count} x {name}"


@event("ItemGained")
@frozen
class ItemGained(CharacterEvent):
    """Adds to the possession of that id if the character has it already."""

    possession: str
    item: Item
    count: int = 1

    def made(self) -> MadeId:
        return MadeId(self.possession, "item", self.item.name)

    def line(self, by: str) -> str:
        return f"{self.name} gains {so_many(self.count, self.item.name)}"


@event("ItemLost")
@frozen
class ItemLost(CharacterEvent):
    possession: str
    item_name: str
    count: int = 1
    how: str = "loses"

    def line(self, by: str) -> str:
        return f"{self.name} {self.how} {so_many(self.count, self.item_name)}"


@event("ItemEquipped")
@frozen
class ItemEquipped(CharacterEvent):
    DETAIL = True

    possession: str
    item_name: str
    equipped: bool
    parting: bool = False  # it is about to leave them

    def line(self, by: str) -> str:
        if self.parting:
            return f"{self.name} no longer has {self.item_name} equipped"
        return f"{self.name} {'equips' if self.equipped else 'puts away'} {self.item_name}"


@event("ItemHanded")
@frozen
class ItemHanded(CharacterEvent):
    """Describes a handover for the log. Other events of the commit move the item."""

    to: str
    to_name: str
    item_name: str
    count: int = 1

    def line(self, by: str) -> str:
        return f"{self.name} gives {so_many(self.count, self.item_name)} to {self.to_name}"
