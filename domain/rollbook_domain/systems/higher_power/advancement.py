"""Getting better: XP, points left from creation, and advantages."""

from typing import Literal, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    GM,
    PLAYERS,
    XP,
    Character,
    Command,
    Game,
    Id,
    Name,
    Refusal,
    Scene,
    ValueCorrected,
    character,
    command,
    controlled,
    one_named,
    rules_of,
)
from rollbook_domain.systems.higher_power.character_build import (
    GRANTED,
    SPARE_ATTRIBUTE_POINTS,
    SPARE_SKILL_POINTS,
    bought,
    rating,
)
from rollbook_domain.systems.higher_power.content_types import (
    ADVANTAGES,
    PRIMARY,
    RACES,
    attribute_code,
    secondary_key,
)
from rollbook_domain.systems.higher_power.correctable_values import values
from rollbook_domain.systems.higher_power.creation import ATTRIBUTE_CAP, SKILL_CAP
from rollbook_domain.systems.higher_power.options import MINIMUM_SKILL_COST
from rollbook_domain.systems.higher_power.skills import skill_named
from rollbook_events.higher_power.growth import (
    AdvantageGranted,
    AdvantageRemoved,
    CreationPointSpent,
    XPSpent,
)

_RAISED_BY = {
    "max_health": "raise Build or Muscle",
    "initiative": "raise Quickness or Instinct",
    "defense": "raise Quickness or Instinct",
    "speed": "raise Quickness",
    "armor": "wear more of it",
    "heroism": "the GM awards it",
    "morale": "the GM restores it",
    "shock": "rest clears it",
}


def attribute_price(score: int) -> int:
    return score + 10


def skill_price(game: Game, current: int) -> int:
    return max(current, MINIMUM_SKILL_COST.of(game))


def _raise_secondary(scene: Scene, who: Character, skill: str | None, attribute: str | None) -> bool:
    """Raising a secondary attribute breaks a rule. If the GM does it anyway, correct it by 1, for free."""
    if (skill is None) == (attribute is None):
        raise Refusal("invalid", "Name either a skill or an attribute")
    key = secondary_key(skill or attribute or "")
    if key is None:
        return False
    value = next(each for each in values(scene.game, who) if each.key == key)
    name = value.name.removeprefix("Maximum ")
    scene.rule(False, f"{name} is a secondary attribute and cannot be bought: {_RAISED_BY[key]}")
    was = value.reckon().total
    scene.emit(ValueCorrected(*who.tag, value.name, was, was + 1), who.keepers)
    value.correct(scene, was + 1)
    return True


def _step(
    game: Game, who: Character, skill: str | None, attribute: str | None
) -> tuple[Literal["attribute", "skill"], str, int]:
    """The skill or attribute to raise, and its current score."""
    name = skill or attribute or ""
    if skill is None:
        return "attribute", attribute_code(name), bought(game, who.id, attribute_code(name))
    name = skill_named(game, who.id, skill).name
    return "skill", name, rating(game, who.id, name)


class Cost(TypedDict):
    cost: int


@command("xp.spend", PLAYERS)
@frozen
class SpendXP(Command):
    """Raise a skill or an attribute by one. Done anyway, it costs what XP there is."""

    character: Id
    skill: Name | None = None
    attribute: Name | None = None

    def decide(self, scene: Scene) -> Cost:
        who = controlled(scene, self.character)
        if _raise_secondary(scene, who, self.skill, self.attribute):
            return {"cost": 0}
        of, name, current = _step(scene.game, who, self.skill, self.attribute)
        price = attribute_price(current) if of == "attribute" else skill_price(scene.game, current)
        xp = scene.game.get(XP, who.id) if price else 0
        what = PRIMARY.get(name, name)
        scene.rule(xp >= price, f"Raising {what} to {current + 1} costs {price} XP, and {who.name} has {xp}")
        scene.emit(XPSpent(*who.tag, of, name, current + 1, min(price, xp)), who.keepers)
        return {"cost": min(price, xp)}


@command("points.spend", PLAYERS)
@frozen
class SpendPoint(Command):
    """Raise a skill or an attribute by one with a point left from creation, within creation's caps."""

    character: Id
    skill: Name | None = None
    attribute: Name | None = None

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        if _raise_secondary(scene, who, self.skill, self.attribute):
            return
        of, name, current = _step(scene.game, who, self.skill, self.attribute)
        spare, cap = (
            (SPARE_SKILL_POINTS, SKILL_CAP) if of == "skill" else (SPARE_ATTRIBUTE_POINTS, ATTRIBUTE_CAP)
        )
        points = scene.game.get(spare, who.id)
        scene.rule(points, f"{who.name} has no {of} points left from creation")
        scene.rule(current < cap, f"Points from creation cannot raise {PRIMARY.get(name, name)} past {cap}")
        scene.emit(CreationPointSpent(*who.tag, of, name, current + 1, min(points, 1)), who.keepers)


@command("advantage.grant", GM)
@frozen
class Grant(Command):
    """Give a character an advantage, or a race in place of the one they have."""

    character: Id
    advantage: Name

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        race = (
            None if ADVANTAGES.match(scene.game, self.advantage) else RACES.match(scene.game, self.advantage)
        )
        advantage = race or ADVANTAGES.named(scene.game, self.advantage)
        for had in scene.game.get(GRANTED, who.id):
            if had.advantage.name == advantage.name:
                raise Refusal("invalid", f"{who.name} has {advantage.name} already")
            if race and had.race:
                scene.emit(AdvantageRemoved(*who.tag, had.advantage.name), who.keepers)
        scene.emit(AdvantageGranted(*who.tag, advantage, race is not None), who.keepers)
        rules_of(scene.game).settle(scene, who)


@command("advantage.remove", GM)
@frozen
class Remove(Command):
    """Take an advantage or a race away."""

    character: Id
    advantage: Name

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        names = [each.advantage.name for each in scene.game.get(GRANTED, who.id)]
        name = one_named(self.advantage, names)
        if name is None:
            raise Refusal("not_found", f"{who.name} does not have {self.advantage}")
        scene.emit(AdvantageRemoved(*who.tag, name), who.keepers)
        rules_of(scene.game).settle(scene, who)
