"""Every number of a character, to be explained or corrected."""

from collections.abc import Iterator
from functools import partial

from rollbook_domain.sdk import Character, Game, Scene, Sum, Value, counted_value, reckoned_value
from rollbook_domain.systems.higher_power import attributes, character_build
from rollbook_domain.systems.higher_power.content_types import PRIMARY
from rollbook_domain.systems.higher_power.skills import all_skills, skill_percent
from rollbook_events.higher_power.content import Skill
from rollbook_events.higher_power.growth import ScoreSet


def values(game: Game, who: Character) -> Iterator[Value]:
    def set_attribute(code: str, scene: Scene, to: int) -> None:
        score = character_build.bought(game, who.id, code)
        bonus = attributes.effects(game, who.id).apply(Sum.of("", score), code, PRIMARY[code]).total - score
        scene.emit(ScoreSet(*who.tag, "attribute", code, to - bonus), who.keepers)

    for code, name in PRIMARY.items():
        reckon = partial(attributes.attribute, game, who.id, code)
        yield Value(
            code, name, "Attributes", reckon, partial(set_attribute, code), lambda: (1, 1000), vital=True
        )
    for key, (name, secondary) in attributes.SECONDARY.items():
        yield reckoned_value(
            who, key, name, "Secondary", partial(secondary, game, who.id), lowest=key == "max_health"
        )
    for counter, name, group in (
        (character_build.SHOCK, "Shock", "Condition"),
        (character_build.MORALE, "Morale", "Condition"),
        (character_build.HEROISM, "Heroism", "Condition"),
        (character_build.SPARE_ATTRIBUTE_POINTS, "Spare attribute points", "Advancement"),
        (character_build.SPARE_SKILL_POINTS, "Spare skill points", "Advancement"),
    ):
        yield counted_value(game, who, counter, counter.name, name, group)
    for skill in all_skills(game, who.id).values():
        yield _skill_value(game, who, skill)


def _skill_value(game: Game, who: Character, skill: Skill) -> Value:
    """Correcting a skill's percent moves its rating, which cannot go under 0."""
    percent = partial(skill_percent, game, who.id, skill)

    def unskilled() -> int:
        return percent().total - character_build.rating(game, who.id, skill.name)

    def correct(scene: Scene, to: int) -> None:
        scene.emit(ScoreSet(*who.tag, "skill", skill.name, to - unskilled()), who.keepers)

    return Value(
        skill.name, skill.name, "Skills", percent, correct, lambda: (unskilled(), unskilled() + 1000)
    )
