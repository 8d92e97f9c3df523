"""Levels, and what their skill points buy."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    XP,
    Between,
    Character,
    Command,
    Game,
    Id,
    Name,
    Refusal,
    Scene,
    command,
    controlled,
    counted,
    rules_of,
)
from rollbook_domain.systems.fallout.character.character_build import BUILD, LEVEL, SKILL_POINTS
from rollbook_domain.systems.fallout.character.derived_stats import growth, permanent_stats
from rollbook_domain.systems.fallout.content.content_types import skill_named
from rollbook_events.fallout.content import FalloutSkill
from rollbook_events.fallout.growth import LevelGained, SkillPointsSpent, SkillTagged, SkillTrained

SKILL_CEILING = 300
HIGHEST_LEVEL = 1000
_PERK_INTERVAL = 3


def xp_for(level: int) -> int:
    return 500 * level * (level - 1) if level <= 21 else xp_for(21) + 40_000 * (level - 21)


def health_a_level(game: Game, character: str) -> int:
    return max(
        0, growth(game, character, "health_a_level", 3 + permanent_stats(game, character).stats["EN"] // 2)
    )


def xp_gained(scene: Scene, who: Character, amount: int) -> int:
    """An award with the character's XP bonus, rounded up as the manual says."""
    return -(-amount * max(0, growth(scene.game, who.id, "xp_percent", 100)) // 100)


def level_gains(game: Game, who: Character, level: int) -> LevelGained:
    points = growth(game, who.id, "skill_points_a_level", 5 + 2 * permanent_stats(game, who.id).stats["IN"])
    perk = level % max(1, growth(game, who.id, "perk_interval", _PERK_INTERVAL)) == 0
    return LevelGained(*who.tag, level, health_a_level(game, who.id), max(0, points), int(perk))


def gain_levels(scene: Scene, who: Character) -> None:
    """Levels are not lost with XP: the GM corrects the level itself, or undoes the award."""
    game = scene.game
    while (level := game.get(LEVEL, who.id) + 1) <= HIGHEST_LEVEL and game.get(XP, who.id) >= xp_for(level):
        scene.emit(level_gains(game, who, level), who.keepers)
        rules_of(scene.game).settle(scene, who)


class Step(NamedTuple):
    points: int  # the total cost
    percent: int


def steps(game: Game, character: str, skill: FalloutSkill) -> Iterator[Step]:
    """Each percent to which the base skill can be raised, with its total cost in skill points."""
    own = permanent_stats(game, character)
    points, percent, tagged = 0, own.skill(skill).total, own.build.tagged(skill.name)
    while percent < SKILL_CEILING:
        if percent < 100:
            points, percent = points + 1, min(100, percent + (2 if tagged else 1))
        else:
            points, percent = points + (1 if tagged else 2), percent + 1
        yield Step(points, percent)


class SkillRaised(TypedDict):
    percent: int
    points_left: int


@command("skill.raise", PLAYERS)
@frozen
class RaiseSkill(Command):
    """Spend skill points on a skill. Its specialized area rises with it."""

    character: Id
    skill: Name
    points: Annotated[int, Between(1, 1000)] = 1

    def decide(self, scene: Scene) -> SkillRaised:
        who, game = controlled(scene, self.character), scene.game
        skill, have = skill_named(game, self.skill), game.get(SKILL_POINTS, who.id)
        scene.rule(self.points <= have, f"{who.name} has {counted(have, 'skill point')} to spend")
        was = permanent_stats(game, who.id).skill(skill).total
        bought = max((s for s in steps(game, who.id, skill) if s.points <= self.points), default=Step(0, was))
        if bought.percent >= SKILL_CEILING:
            stranded = f"stops at {SKILL_CEILING}%, which takes {counted(bought.points, 'point')}"
        else:
            fewer = f"{bought.points} or " if bought.points else ""
            stranded = f"costs 2 points a percent over 100: spend {fewer}{self.points + 1}"
        scene.rule(bought.points == self.points, f"{skill.name} {stranded}")
        paid = min(bought.points, have)
        scene.emit(
            SkillPointsSpent(*who.tag, skill.name, paid, bought.percent - was, bought.percent), who.keepers
        )
        return {"percent": bought.percent, "points_left": have - paid}


def tags_left(game: Game, character: str) -> int:
    return max(0, growth(game, character, "tags") - len(game.get(BUILD, character).later_tags))


@command("skill.tag", PLAYERS)
@frozen
class TagSkill(Command):
    """Tag one more skill, as a perk allows."""

    character: Id
    skill: Name

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        skill = skill_named(scene.game, self.skill)
        if scene.game.get(BUILD, who.id).tagged(skill.name):
            raise Refusal("invalid", f"{skill.name} is tagged already")
        scene.rule(tags_left(scene.game, who.id), f"{who.name} has no tag to place")
        scene.emit(SkillTagged(*who.tag, skill.name), who.keepers)


class SpentNothing(TypedDict):
    cost: int


@command("xp.spend", PLAYERS)
@frozen
class SpendXP(Command):
    """Refused in this game: levels give skill points, which `skill.raise` spends.

    If the GM does it anyway, the skill gains a percent and no XP is taken.
    """

    character: Id
    skill: Name | None = None
    attribute: Name | None = None

    def decide(self, scene: Scene) -> SpentNothing:
        who = controlled(scene, self.character)
        scene.rule(False, "XP is not spent in Fallout: levels give skill points, for skill.raise")
        if self.skill is None or self.attribute is not None:
            raise Refusal("invalid", "Name a skill. To change an attribute, correct it")
        scene.emit(SkillTrained(*who.tag, skill_named(scene.game, self.skill).name, 1), who.keepers)
        return {"cost": 0}
