"""The content and events of Higher Power."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from rollbook_events.bounds import Between, Name
from rollbook_events.characters import CharacterEvent
from rollbook_events.codec import kind
from rollbook_events.content import Effect, Entry, Item
from rollbook_events.event import Event, event
from rollbook_events.names import counted, listed

Score = Annotated[int, Between(-1000, 1000)]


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
    """With a `skill` and `damage` it is a weapon; with `armor` it protects while worn."""

    skill: Name | None = None
    damage: Name | None = None
    melee: bool = False
    armor: Annotated[int, Between(0, 1000)] = 0


@kind("higher-power.opponent")
@frozen(kw_only=True)
class Opponent(Entry):
    attributes: Mapping[Name, Score]
    skills: Mapping[Name, Score] = field(factory=dict)
    advantages: tuple[Name, ...] = ()
    items: tuple[Name, ...] = ()


@event("ScoresBought")
@frozen
class ScoresBought(CharacterEvent):
    """A new character's scores, before advantages, and the points left over."""

    DETAIL = True
    attributes: Mapping[str, int]
    ratings: Mapping[str, int]
    attribute_points: int = 0
    skill_points: int = 0

    def line(self, by: str) -> str:
        return f"{self.name} has " + ", ".join(f"{name} {score}" for name, score in self.attributes.items())


@event("ScoreSet")
@frozen
class ScoreSet(CharacterEvent):
    DETAIL = True
    of: Literal["attribute", "skill"]
    score: str
    to: int

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.score} is {self.to}"


@event("XPSpent")
@frozen
class XPSpent(CharacterEvent):
    of: Literal["attribute", "skill"]
    score: str
    to: int
    cost: int

    def line(self, by: str) -> str:
        return f"{self.name} spends {self.cost} XP to raise {self.score} to {self.to}"


@event("CreationPointSpent")
@frozen
class CreationPointSpent(CharacterEvent):
    of: Literal["attribute", "skill"]
    score: str
    to: int
    cost: int

    def line(self, by: str) -> str:
        return f"{self.name} spends a point left from creation to raise {self.score} to {self.to}"


@event("SkillInvented")
@frozen
class SkillInvented(CharacterEvent):
    skill: Skill

    def line(self, by: str) -> str:
        return f"{self.name} takes up {self.skill.name} ({'/'.join(self.skill.attributes)})"


@event("AdvantageGranted")
@frozen
class AdvantageGranted(CharacterEvent):
    advantage: Advantage
    race: bool = False

    def line(self, by: str) -> str:
        return f"{self.name} {'is of the race' if self.race else 'has the advantage'} {self.advantage.name}"


@event("AdvantageRemoved")
@frozen
class AdvantageRemoved(CharacterEvent):
    advantage: str

    def line(self, by: str) -> str:
        return f"{self.name} loses {self.advantage}"


@event("ShockChanged")
@frozen
class ShockChanged(CharacterEvent):
    shock: int

    def line(self, by: str) -> str:
        return f"{self.name} has {self.shock} Shock" if self.shock else f"{self.name}'s Shock clears"


@event("MoraleChanged")
@frozen
class MoraleChanged(CharacterEvent):
    was: int
    morale: int
    words: str = ""

    def line(self, by: str) -> str:
        way = "falls" if self.morale < self.was else "rises"
        return f"{self.name}'s Morale {way} to {self.morale}" + (f": {self.words}" if self.words else "")


@event("HeroismAwarded")
@frozen
class HeroismAwarded(CharacterEvent):
    amount: int

    def line(self, by: str) -> str:
        return f"{self.name} earns {counted(self.amount, 'Heroism Point')}"


@event("HeroismSpent")
@frozen
class HeroismSpent(CharacterEvent):
    use: Literal["before", "after", "feat"]
    cost: int = 1
    words: str = ""

    def line(self, by: str) -> str:
        use = "on a feat" if self.use == "feat" else f"{self.use} the roll"
        return f"{self.name} spends a Heroism Point {use}" + (f": {self.words}" if self.words else "")


@event("AidOffered")
@frozen
class AidOffered(CharacterEvent):
    to: str
    to_name: str

    def line(self, by: str) -> str:
        return f"{self.name} offers to help {self.to_name}"


@event("AidEnded")
@frozen
class AidEnded(CharacterEvent):
    to: str
    to_name: str
    given: bool

    def line(self, by: str) -> str:
        return f"{self.name} {'helps' if self.given else 'is no longer helping'} {self.to_name}"


@event("AttackMade")
@frozen
class AttackMade(CharacterEvent):
    target: str
    target_name: str
    weapon: str

    def line(self, by: str) -> str:
        return f"{self.name} attacks {self.target_name} with {self.weapon}"


@event("Moved")
@frozen
class Moved(CharacterEvent):
    yards: int

    def line(self, by: str) -> str:
        return f"{self.name} moves {counted(self.yards, 'yard')}"


@frozen
class Contest:
    """An opposed check that has rounds still to roll. `rolled_in` is the round of its last roll."""

    id: str
    about: str
    sides: tuple[str, ...]
    target: int
    rolled_in: str = ""


@event("ContestKept")
@frozen
class ContestKept(Event):
    DETAIL = True
    contest: Contest

    def line(self, by: str) -> str:
        return f"The contest of {self.contest.about} stands at TN {self.contest.target}"


@event("ContestJudged")
@frozen
class ContestJudged(Event):
    contest: str
    about: str
    outcome: Literal["won", "stalemate", "undecided", "dropped"]
    names: tuple[str, ...] = ()

    def line(self, by: str) -> str:
        return {
            "won": f"{listed(self.names)} wins the contest of {self.about}",
            "stalemate": f"The contest of {self.about} is a stalemate, for the GM to settle",
            "undecided": f"The contest of {self.about} goes on next round",
            "dropped": f"The contest of {self.about} is called off",
        }[self.outcome]
