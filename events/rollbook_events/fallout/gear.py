"""Things to carry. An item has a section for each thing that it is: a rock is a weapon and ammunition."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from rollbook_events.bounds import Between, Count, Modifier, Name, Text
from rollbook_events.codec import kind
from rollbook_events.content import Effect, Item
from rollbook_events.names import normalize_name

Figure = Annotated[int, Between(0, 10_000)]
Cost = Annotated[int, Between(1, 100)]
DamageType = Literal["normal", "laser", "fire", "plasma", "explosion", "electricity", "gas"]
Style = Literal["gun", "thrown", "melee", "unarmed"]


@frozen(kw_only=True)
class Splash:
    """What those `within` some hexes of a blast take: its own `damage`, or one `share` in so many."""

    within: Cost
    damage: Name | None = None
    share: Cost | None = None


@frozen(kw_only=True)
class Arms:
    """How a thing attacks. `single`, `aimed` and `burst` are AP; one left out is a way it cannot be used."""

    style: Style = "gun"
    skill: Name = "Unarmed"
    area: Name | None = None
    to_hit: Figure | None = None  # a critter's, in place of a skill
    strength: Figure = 1
    hands: Annotated[int, Between(0, 2)] = 1
    damage: Name | None = None  # added to the ammunition's
    damage_type: DamageType = "normal"
    melee_damage: bool = False
    critical: Modifier = 0
    pierces: bool = False
    ignites: bool = False
    poison: Name | None = None
    range: Figure = 1
    range_a_strength: Figure = 0
    tripod_range: Figure = 0
    single: Cost | None = None
    aimed: Cost | None = None
    burst: Cost | None = None
    burst_rounds: Cost = 3
    double_barreled: bool = False
    calibers: tuple[Name, ...] = ()
    magazine: Figure = 0
    blast: bool = False
    splash: tuple[Splash, ...] = ()
    radius: Figure = 0  # of a blast's full damage, on a map


@frozen(kw_only=True)
class Ammunition:
    """`ac` and `dr` are added to the target's."""

    caliber: Name
    damage: Name | None = None
    ac: Modifier = 0
    dr: Modifier = 0
    pierces: bool = False
    ignites: bool = False


@frozen(kw_only=True)
class Armor:
    ac: Figure = 0
    dt: Mapping[DamageType, Figure] = field(factory=dict)
    dr: Mapping[DamageType, Figure] = field(factory=dict)
    frame: Name = "human"


@frozen(kw_only=True)
class Phase:
    """A stretch of a chem's working. `minutes` may be dice; `damage` and `rads` come as it ends."""

    minutes: Name
    after_effect: bool = False
    effects: tuple[Effect, ...] = ()
    damage: Name | None = None
    rads: Modifier = 0


@frozen(kw_only=True)
class Chem:
    heals: Name | None = None
    antidote: bool = False
    phases: tuple[Phase, ...] = ()
    addiction: Figure = 0


@frozen(kw_only=True)
class Bonus:
    """What a book or a tool adds to rolls of a skill, or of one area of it, while it is carried."""

    skill: Name
    area: Name | None = None
    when: Literal["mending"] | None = None
    bonus: Modifier


@kind("fallout.item")
@frozen(kw_only=True)
class Kit(Item):
    weapon: Arms | None = None
    ammunition: Ammunition | None = None
    armor: Armor | None = None
    chem: Chem | None = None
    book: Bonus | None = None
    tool: Bonus | None = None
    succeeds_at: Literal["First Aid", "Doctor"] | None = None  # used up in place of the roll
    gm_applies: Text = ""
    value: Count = 0

    @property
    def uses(self) -> tuple[str, ...]:
        helps = [f"using {normalize_name(each.skill)}" for each in (self.book, self.tool) if each]
        return (*helps, "ammunition") if self.ammunition else tuple(helps)
