"""Events of making a character and getting better."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.event import event
from rollbook_events.higher_power.content import ATTRIBUTE_NAMES, Advantage, Skill


def _in_full(score: str) -> str:
    """No skill may be named as an attribute's code is."""
    return ATTRIBUTE_NAMES.get(score, score)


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
        return f"{self.name} has " + ", ".join(
            f"{_in_full(name)} {score}" for name, score in self.attributes.items()
        )


@event("ScoreSet")
@frozen
class ScoreSet(CharacterEvent):
    DETAIL = True
    of: Literal["attribute", "skill"]
    score: str
    to: int

    def line(self, by: str) -> str:
        return f"{self.name}'s {_in_full(self.score)} is {self.to}"


@event("XPSpent")
@frozen
class XPSpent(CharacterEvent):
    of: Literal["attribute", "skill"]
    score: str
    to: int
    cost: int

    def line(self, by: str) -> str:
        return f"{self.name} spends {self.cost} XP to raise {_in_full(self.score)} to {self.to}"


@event("CreationPointSpent")
@frozen
class CreationPointSpent(CharacterEvent):
    of: Literal["attribute", "skill"]
    score: str
    to: int
    cost: int

    def line(self, by: str) -> str:
        return f"{self.name} spends a point left from creation to raise {_in_full(self.score)} to {self.to}"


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
