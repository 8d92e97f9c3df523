"""How a character begins, and how they grow."""

from collections.abc import Mapping

from attrs import field, frozen

from rollbook_events.bounds import Name
from rollbook_events.characters import CharacterEvent
from rollbook_events.event import event
from rollbook_events.fallout.content import Critter, Perk, Race, Trait
from rollbook_events.fallout.gear import Figure
from rollbook_events.names import counted, listed


@frozen
class Specialization:
    area: Name
    points: Figure


@frozen(kw_only=True)
class Origin:
    """All that is chosen at creation."""

    scores: Mapping[str, int]  # before race and traits
    race: Race
    traits: tuple[Trait, ...] = ()
    tags: tuple[str, ...] = ()
    specializations: Mapping[str, Specialization] = field(factory=dict)
    critter: Critter | None = None
    xp_value: int = 0


@event("OriginChosen")
@frozen
class OriginChosen(CharacterEvent):
    DETAIL = True
    origin: Origin

    def line(self, by: str) -> str:
        traits = listed(each.name for each in self.origin.traits)
        return f"{self.name}: {self.origin.race.name}" + (f", with {traits}" if traits else "")


@event("LevelGained")
@frozen
class LevelGained(CharacterEvent):
    level: int
    health: int = 0
    skill_points: int = 0
    perks: int = 0

    def line(self, by: str) -> str:
        gains = [f"{self.health} health", counted(self.skill_points, "skill point")]
        gains += [counted(self.perks, "perk")] if self.perks else []
        return f"{self.name} reaches level {self.level}, and gains {listed(gains)}"


@event("SkillPointsSpent")
@frozen
class SkillPointsSpent(CharacterEvent):
    skill: str
    points: int
    gain: int
    to: int

    def line(self, by: str) -> str:
        return f"{self.name} spends {counted(self.points, 'skill point')} to raise {self.skill} to {self.to}%"


@event("SkillTrained")
@frozen
class SkillTrained(CharacterEvent):
    """Training that cost no skill points at this table."""

    DETAIL = True
    skill: str
    gain: int

    def line(self, by: str) -> str:
        return f"{self.name} has {self.gain}% of training in {self.skill}"


@event("SkillTagged")
@frozen
class SkillTagged(CharacterEvent):
    skill: str

    def line(self, by: str) -> str:
        return f"{self.name} tags {self.skill}"


@event("PerkTaken")
@frozen
class PerkTaken(CharacterEvent):
    perk: Perk
    picks: int = 0  # how many it used up

    def line(self, by: str) -> str:
        return f"{self.name} takes the perk {self.perk.name}"


@event("TraitsChanged")
@frozen
class TraitsChanged(CharacterEvent):
    traits: tuple[Trait, ...]

    def line(self, by: str) -> str:
        return f"{self.name} mutates, and now has {listed(each.name for each in self.traits)}"
