"""Skills: the table's, and those that a character has invented."""

from collections.abc import Callable, Mapping

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    Code,
    Command,
    Game,
    Id,
    Name,
    Refusal,
    Scene,
    Sum,
    command,
    near,
    normalize_name,
    one_named,
    require_readable,
)
from rollbook_domain.systems.higher_power.attributes import attribute_percent, effects
from rollbook_domain.systems.higher_power.character_build import INVENTED, rating
from rollbook_domain.systems.higher_power.content_types import SKILLS, skill_attributes, skill_fault
from rollbook_events.higher_power.content import Skill
from rollbook_events.higher_power.growth import SkillInvented

INVENTED_SKILLS = 100


def all_skills(game: Game, character: str) -> Mapping[str, Skill]:
    return {**SKILLS.all(game), **game.get(INVENTED, character)}


def _find(game: Game, character: str, name: str) -> Skill | None:
    key = normalize_name(name)
    return game.get(INVENTED, character, key).get(key) or SKILLS.find(game, name)


def skill_named(game: Game, character: str, name: str, code: Code = "not_found") -> Skill:
    if skill := _find(game, character, name):
        return skill
    own = one_named(name, (each.name for each in game.glance(INVENTED).get(character, {}).values()))
    if skill := _find(game, character, own) if own else SKILLS.match(game, name):
        return skill
    hint = near(name, (each.name for each in all_skills(game, character).values()))
    raise Refusal(code, f"There is no skill called {name}.{hint}")


def skill_percent(
    game: Game, character: str, skill: Skill, holds: Callable[[str], bool] | None = None
) -> Sum:
    """S%: the better attribute's A%, plus the rating."""
    better = max((attribute_percent(game, character, each) for each in skill_attributes(skill)), key=_total)
    base = better.plus(skill.name, rating(game, character, skill.name))
    return effects(game, character).apply(base, skill.name, "skills", holds=holds)


def _total(reckoned: Sum) -> int:
    return reckoned.total


def invented(game: Game, name: str, attributes: tuple[str, ...]) -> Skill:
    if known := SKILLS.find(game, name):
        raise Refusal("invalid", f"{known.name} is a skill already")
    return Skill(name=name, attributes=tuple(skill_attributes(Skill(name=name, attributes=attributes))))


@command("skill.invent", PLAYERS)
@frozen
class InventSkill(Command):
    """Give a character a skill of their own, at rating 0. A pack adds one for the whole table."""

    character: Id
    name: Name
    attributes: tuple[Name, ...]

    def decide(self, scene: Scene) -> None:
        who = require_readable(scene, self.character)
        if normalize_name(self.name) in scene.game.get(INVENTED, who.id, normalize_name(self.name)):
            raise Refusal("invalid", f"{who.name} has {self.name} already")
        if len(scene.game.glance(INVENTED).get(who.id, ())) >= INVENTED_SKILLS:
            raise Refusal("limit", f"A character may invent {INVENTED_SKILLS} skills")
        skill = invented(scene.game, self.name, self.attributes)
        fault = skill_fault(skill)
        scene.rule(not fault, fault or "")
        scene.emit(SkillInvented(*who.tag, skill), who.keepers)
