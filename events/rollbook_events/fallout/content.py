"""What a Fallout pack can define, besides items. `gm_applies` is whatever Rollbook leaves to the GM."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from rollbook_events.bounds import Amount, Between, Count, Modifier, Name, Text
from rollbook_events.codec import kind
from rollbook_events.content import Effect, Entry, Occasion
from rollbook_events.fallout.gear import Armor, Arms, Cost, Figure

Level = Annotated[int, Between(1, 1000)]


@kind("fallout.skill")
@frozen(kw_only=True)
class FalloutSkill(Entry):
    """It starts at `base`, plus so much for each point of its `stats`."""

    base: Modifier = 0
    stats: Mapping[Name, Modifier] = field(factory=dict)
    areas: tuple[Name, ...] = ()
    open_areas: bool = False  # any other area may be named


@frozen(kw_only=True)
class Needs:
    level: Level = 1
    stats: Mapping[Name, Figure] = field(factory=dict)
    stats_under: Mapping[Name, Figure] = field(factory=dict)
    skills: Mapping[Name, Figure] = field(factory=dict)
    any_skill: Mapping[Name, Figure] = field(factory=dict)
    races: tuple[Name, ...] = ()
    not_races: tuple[Name, ...] = ()
    karma: Modifier | None = None  # at least this; or, if it is below zero, at most


@frozen(kw_only=True)
class Feature(Entry):
    effects: tuple[Effect, ...] = ()
    gm_applies: Text = ""


@frozen(kw_only=True)
class Aura:
    """On a map, those `within` so many hexes get a `condition`'s effects; or the GM is `asked` to give it."""

    condition: Name
    within: Cost
    reaches: Literal["allies", "foes", "others"] = "others"
    asked: bool = False


@frozen(kw_only=True)
class Quality(Feature):
    """A part of a character's build."""

    aura: Aura | None = None


@kind("fallout.race")
@frozen(kw_only=True)
class Race(Quality):
    frame: Name = "human"  # of the armor that fits


@kind("fallout.trait")
@frozen(kw_only=True)
class Trait(Quality):
    needs: Needs = Needs()
    banned: bool = False
    tags: tuple[Name, ...] = ()


@kind("fallout.perk")
@frozen(kw_only=True)
class Perk(Quality):
    """Its effects apply once for each rank."""

    needs: Needs = Needs()
    banned: bool = False
    ranks: Cost = 1


@kind("fallout.condition")
@frozen(kw_only=True)
class Affliction(Feature):
    helpless: bool = False
    ends_with: tuple[Occasion, ...] = ()
    injury: Literal["limb", "eyes"] | None = None  # which a doctor can mend


@kind("fallout.move")
@frozen(kw_only=True)
class UnarmedMove(Entry):
    """An attack that needs no item: a punch, a kick, or a critter's bite."""

    weapon: Arms
    needs: Needs = Needs()


@kind("fallout.poison")
@frozen(kw_only=True)
class Poison(Feature):
    """A dose that takes hold lasts `minutes`, which may be dice. `endurance` is what passing a check does."""

    minutes: Name
    hourly_damage: Figure = 0
    endurance: Literal["negates", "halves"] | None = None
    helpless: bool = False
    fatal: bool = False


@kind("fallout.sickness")
@frozen(kw_only=True)
class Sickness(Feature):
    """It shows, or kills, `minutes` after a body comes to hold this many `rads`, unless they fall first."""

    rads: Amount
    minutes: Amount
    fatal: bool = False


@kind("fallout.plan")
@frozen(kw_only=True)
class Plan(Entry):
    """How to build the item of this name. Plans of one `sort` share their locks after a failure."""

    penalty: Annotated[int, Between(0, 1000)] = 0
    batch: Cost = 1
    materials: Mapping[Name, Amount] = field(factory=dict)
    sort: Name | None = None


@frozen(kw_only=True)
class Critter:
    """Figures that stand in for those that stats would give."""

    figures: Mapping[Name, Figure]
    hide: Armor = field(factory=Armor)
    attacks: tuple[UnarmedMove, ...] = ()


@kind("fallout.opponent")
@frozen(kw_only=True)
class FalloutOpponent(Entry):
    """A `critter`, or a person. `skills` are percents added by training. Armor is worn from the start.

    A stat block needs only `health`, `armor` (its Armor Class), and an attack's `chance` and `damage`.
    """

    health: Annotated[int, Between(1, 10_000)] | None = None
    armor: Figure | None = None
    attack: Name | None = None
    chance: Annotated[int, Between(1, 1000)] | None = None
    damage: Name | None = None
    reach: Annotated[int, Between(1, 10_000)] | None = None
    xp: Count = 0
    critter: Critter | None = None
    race: Name = "Human"
    level: Level = 1
    attributes: Mapping[Name, Figure] = field(factory=dict)
    traits: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    skills: Mapping[Name, Figure] = field(factory=dict)
    perks: tuple[Name, ...] = ()
    items: Mapping[Name, Amount] = field(factory=dict)
    wields: Name | None = None  # of the items; by default, the most valuable weapon
