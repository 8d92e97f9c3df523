"""Every number of a character, to be explained or corrected."""

from collections.abc import Iterator
from functools import partial

from rollbook_domain.characters.modifiers import Sum
from rollbook_domain.characters.roster import Character
from rollbook_domain.characters.values import Value, counted_value, reckoned_value
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.higher_power import attributes, build
from rollbook_domain.higher_power.shelves import PRIMARY
from rollbook_domain.higher_power.skills import all_skills, skill_percent
from rollbook_events.higher_power import ScoreSet, Skill


def values(game: Game, who: Character) -> Iterator[Value]:
    def set_attribute(code: str, scene: Scene, to: int) -> None:
        score = build.bought(game, who.id, code)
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
        (build.SHOCK, "Shock", "Condition"),
        (build.MORALE, "Morale", "Condition"),
        (build.HEROISM, "Heroism", "Condition"),
        (build.SPARE_ATTRIBUTE_POINTS, "Spare attribute points", "Advancement"),
        (build.SPARE_SKILL_POINTS, "Spare skill points", "Advancement"),
    ):
        yield counted_value(game, who, counter, counter.name, name, group)
    for skill in all_skills(game, who.id).values():
        yield _skill_value(game, who, skill)


def _skill_value(game: Game, who: Character, skill: Skill) -> Value:
    """Correcting a skill's percent moves its rating, which cannot go under 0."""
    percent = partial(skill_percent, game, who.id, skill)

    def unskilled() -> int:
        return percent().total - build.rating(game, who.id, skill.name)

    def correct(scene: Scene, to: int) -> None:
        scene.emit(ScoreSet(*who.tag, "skill", skill.name, to - unskilled()), who.keepers)

    return Value(
        skill.name, skill.name, "Skills", percent, correct, lambda: (unskilled(), unskilled() + 1000)
    )
