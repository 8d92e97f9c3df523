"""What a Higher Power pack can define."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from rollbook_events.bounds import Between, Count, Name
from rollbook_events.codec import kind
from rollbook_events.content import Effect, Entry, Item

Score = Annotated[int, Between(-1000, 1000)]

ATTRIBUTE_NAMES = {
    "MS": "Muscle",
    "BD": "Build",
    "QU": "Quickness",
    "IQ": "Intellect",
    "IN": "Instinct",
    "RS": "Resolve",
    "PR": "Presence",
    "CH": "Charm",
}


@kind("higher-power.skill")
@frozen(kw_only=True)
class Skill(Entry):
    attributes: tuple[Name, ...]
    group: Name = "Invented"


@kind("higher-power.advantage")
@frozen(kw_only=True)
class Advantage(Entry):
    """An advantage or a race: its effects apply on top of the scores that were bought."""

    effects: tuple[Effect, ...] = ()


@kind("higher-power.item")
@frozen(kw_only=True)
class Gear(Item):
    """With a `skill` and `damage` it is a weapon; with `armor` it protects while worn.

    Only one thing at a time is `worn_on` any one place, such as the head. `reach` is in yards, and
    counts on a map. Without it, a melee weapon reaches 1 and any other has no limit. A `natural` one is a
    stat block's: Muscle adds nothing to its damage.
    """

    skill: Name | None = None
    damage: Name | None = None
    melee: bool = False
    armor: Annotated[int, Between(0, 1000)] = 0
    worn_on: Name | None = None
    reach: Annotated[int, Between(1, 10_000)] | None = None
    natural: bool = False


@kind("higher-power.opponent")
@frozen(kw_only=True)
class Opponent(Entry):
    """A stat block needs no attributes: only `health`, `armor`, and an attack's `chance` and `damage`."""

    health: Annotated[int, Between(1, 10_000)] | None = None
    armor: Annotated[int, Between(0, 1000)] | None = None
    attack: Name | None = None
    chance: Annotated[int, Between(1, 1000)] | None = None
    damage: Name | None = None
    reach: Annotated[int, Between(1, 10_000)] | None = None
    skill: Name | None = None
    attributes: Mapping[Name, Score]  # empty in a stat block
    skills: Mapping[Name, Score] = field(factory=dict)
    advantages: tuple[Name, ...] = ()
    items: tuple[Name, ...] = ()
    xp: Count = 0  # for defeating it
