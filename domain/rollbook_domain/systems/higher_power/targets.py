"""Target numbers, and judging a roll against one."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from rollbook_domain.sdk import (
    Audience,
    Character,
    Game,
    Refusal,
    Scene,
    Sum,
    TargetReckoned,
    narrowest,
    near,
    normalize_name,
    one_named,
)
from rollbook_domain.systems.higher_power.attributes import attribute_percent, effects
from rollbook_domain.systems.higher_power.character_build import HEROISM, SHOCK
from rollbook_domain.systems.higher_power.content_types import PRIMARY, attribute_code
from rollbook_domain.systems.higher_power.options import HEROISM_BONUS, SHOCK_PENALTY
from rollbook_domain.systems.higher_power.skills import skill_named, skill_percent
from rollbook_events.higher_power.content import Skill
from rollbook_events.higher_power.play import HeroismSpent

Heroism = Literal["before", "after"]
Holds = Callable[[str], bool]

DOUBLES = (11, 22, 33, 44, 55, 66, 77, 88, 99, 100)  # two noughts are 100


class Tested(NamedTuple):
    """What a check tests: a skill, or else an attribute's code."""

    skill: Skill | None
    code: str = ""

    @property
    def name(self) -> str:
        return self.skill.name if self.skill else PRIMARY[self.code]

    def percent(self, game: Game, character: str, holds: Holds | None = None) -> Sum:
        if self.skill:
            return skill_percent(game, character, self.skill, holds)
        return attribute_percent(game, character, self.code)


def tested(game: Game, character: str, skill: str | None, attribute: str | None) -> Tested:
    if skill is not None and attribute is None:
        return Tested(skill_named(game, character, skill))
    if skill is None and attribute is not None:
        return Tested(None, attribute_code(attribute))
    raise Refusal("invalid", "Name either a skill or an attribute")


def switched_on(game: Game, who: Character, switches: Iterable[str]) -> Holds:
    """A test of whether an effect's `when` is among `switches`. Refuses a switch that no effect has."""
    known = effects(game, who.id).conditions()
    named = set()
    for typed in switches:
        if (when := one_named(typed, sorted(known))) is None:
            raise Refusal("not_found", f"Nothing of {who.name}'s depends on {typed}.{near(typed, known)}")
        named.add(normalize_name(when))
    return lambda when: normalize_name(when) in named


def under_strain(game: Game, character: str, base: Sum, holds: Holds | None = None, *targets: str) -> Sum:
    """Add Shock and the effects on checks, which the percent on the sheet leaves out."""
    base = effects(game, character).apply(base, "checks", *targets, holds=holds)
    shock = game.get(SHOCK, character)
    return base.plus(f"Shock {shock}", -shock * SHOCK_PENALTY.of(game)) if shock else base


def spend_heroism(
    scene: Scene, who: Character, use: Literal["before", "after", "feat"], words: str = ""
) -> None:
    points = scene.game.get(HEROISM, who.id)
    scene.rule(points, f"{who.name} has no Heroism Points")
    scene.emit(HeroismSpent(*who.tag, use, min(points, 1), words), narrowest(who.witnesses, scene.onlookers))


class Target(NamedTuple):
    reckoned: Sum
    rescue: int = 0  # the part of the target that came from a Heroism Point spent after the roll

    def succeeds(self, roll: int) -> bool:
        return roll <= self.reckoned.total

    def is_critical(self, roll: int) -> bool:
        rescued = self.reckoned.total - self.rescue < roll <= self.reckoned.total
        return roll in DOUBLES and not rescued

    def judge(self, roll: int) -> str:
        return ("critical " if self.is_critical(roll) else "") + (
            "success" if self.succeeds(roll) else "failure"
        )

    def announce(self, scene: Scene, who: Character, about: str, to: Audience) -> None:
        total = self.reckoned.total
        critical = sum(roll <= total - self.rescue for roll in DOUBLES)
        scene.emit(
            TargetReckoned(*who.tag, about, self.reckoned.parts, total, max(0, min(total, 100)), critical), to
        )


def with_heroism(scene: Scene, who: Character, reckoned: Sum, heroism: Heroism | None) -> Target:
    if heroism is None:
        return Target(reckoned)
    if heroism == "after" and not scene.was_amended("heroism"):
        raise Refusal("invalid", "To spend a Heroism Point after a roll, send heroism.spend")
    spend_heroism(scene, who, heroism)
    bonus = HEROISM_BONUS.of(scene.game)
    return Target(reckoned.plus("Heroism Point", bonus), bonus if heroism == "after" else 0)
