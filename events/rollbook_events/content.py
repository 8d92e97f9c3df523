"""The content types that all systems share. An event that grants content carries a full copy."""

from typing import Annotated, Literal

from attrs import frozen

from rollbook_events.bounds import Between, Name, Text
from rollbook_events.codec import family

Operation = Literal["add", "percent", "set", "at_least", "at_most"]

# What may end a condition: its bearer's fight is over, time passes outside one, they rest, or they move.
Occasion = Literal["fight", "time", "rest", "move"]


@frozen
class Effect:
    """A change to a number. `percent` adds that share of the number; `when` names a condition for it."""

    target: Name
    value: Annotated[int, Between(-10_000, 10_000)]
    op: Operation = "add"
    when: Name | None = None


@family
@frozen(kw_only=True)
class Entry:
    """Anything that a pack can define."""

    name: Name
    text: Text = ""


@family
@frozen(kw_only=True)
class Item(Entry):
    """Its effects apply while it is equipped. Items that stack are counted rather than listed."""

    effects: tuple[Effect, ...] = ()
    stacks: bool = False

    @property
    def uses(self) -> tuple[str, ...]:
        """What rules look for it by, besides its name, such as the skill that a book helps."""
        return ()


@frozen(kw_only=True)
class Condition:
    """A temporary state.

    It ends after `turns` of its bearer's turns, at the minute `until`, on any occasion in `ends_with`, or
    if removed.
    """

    id: str
    name: str
    effects: tuple[Effect, ...] = ()
    turns: int | None = None
    until: int | None = None
    helpless: bool = False  # the bearer cannot act, and their turns are skipped
    visible: bool = True  # to a bystander
    ends_with: tuple[Occasion, ...] = ()


@frozen
class Part:
    """One labelled step of a sum."""

    label: str
    value: int
