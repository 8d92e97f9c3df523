"""What a game file or a pack lists. A formula is kept as it was written."""

from collections.abc import Mapping

from attrs import field, frozen

from rollbook_events.bounds import Amount, Count, Name
from rollbook_events.codec import kind
from rollbook_events.content import Effect, Entry, Item, Occasion


@kind("custom.item")
@frozen(kw_only=True)
class Gear(Item):
    """An action that names one of its `tags` is done with it, and reads its `stats`."""

    tags: tuple[Name, ...] = ()
    stats: Mapping[Name, int | str] = field(factory=dict)
    slot: Name | None = None  # equipping it puts away whatever else is in this slot
    loot: bool = True  # false for what is part of its bearer, such as claws


@kind("custom.feat")
@frozen(kw_only=True)
class Feat(Entry):
    """An option of a `choice`, bought from a `budget` or for a `price` in XP, or the GM's to give."""

    effects: tuple[Effect, ...] = ()
    stats: Mapping[Name, int] = field(factory=dict)
    choice: Name | None = None
    budget: Name | None = None
    cost: int = 1
    price: Count | None = None
    needs: str | None = None
    items: tuple[Name, ...] = ()  # for a new character whose file lists none


@kind("custom.condition")
@frozen(kw_only=True)
class ListedCondition(Entry):
    """With `when`, a character has it for just as long as that formula holds."""

    effects: tuple[Effect, ...] = ()
    when: str | None = None
    helpless: bool = False
    visible: bool = True
    turns: Amount | None = None
    ends_with: tuple[Occasion, ...] = ()


@kind("custom.opponent")
@frozen(kw_only=True)
class Opponent(Entry):
    """A number among its `fields` takes the place of whatever the sheet would work out."""

    fields: Mapping[Name, int | bool | str] = field(factory=dict)
    feats: tuple[Name, ...] = ()
    items: tuple[Name, ...] = ()
    xp: Count = 0
