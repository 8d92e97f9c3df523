"""Poison. Each dose that takes hold is a level, and the levels run one after another."""

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    CLOCK,
    GM,
    Character,
    Command,
    Id,
    Name,
    Scene,
    command,
    distinct,
    normalize_name,
)
from rollbook_domain.systems.fallout.character.derived_stats import secondary
from rollbook_domain.systems.fallout.character.skills import CheckRoll, passes
from rollbook_domain.systems.fallout.character.timed_effects import amount_of, running, set_course
from rollbook_domain.systems.fallout.content.content_types import POISONS
from rollbook_events.fallout.content import Poison
from rollbook_events.fallout.downtime import Course, Stage

_MOST_LEVELS = 20


def dose(scene: Scene, who: Character, poison: Poison) -> None:
    """The resistance roll, then any Endurance check, then any dice for how long it lasts."""
    game = scene.game
    resistance = CheckRoll("Poison Resistance", secondary(game, who.id, "poison_resistance"), of_skill=False)
    if resistance.attempt(scene, who, "poison resistance").success:
        return
    endured = poison.endurance is not None and passes(scene, who, "EN", "poison")
    if endured and poison.endurance == "negates":
        return
    level = Stage(
        name=poison.name,
        minutes=amount_of(scene, who, poison.minutes, "minutes of poison"),
        effects=poison.effects,
        helpless=poison.helpless,
        hourly_damage=poison.hourly_damage // 2 if endured else poison.hourly_damage,
        fatal=poison.fatal,
    )
    fresh = Course(
        id=f"poison {normalize_name(poison.name)}",
        source=poison.name,
        began=game.get(CLOCK),
        stages=(),
        poison=True,
    )
    course = next((each for each in running(game, who.id) if each.id == fresh.id), fresh)
    set_course(scene, who, evolve(course, stages=(*course.stages, level)[:_MOST_LEVELS]))


def take_antidote(scene: Scene, who: Character) -> None:
    """One level comes off the deadliest poison."""
    poisons = [each for each in running(scene.game, who.id) if each.poison]
    if poisons:
        worst = max(
            poisons, key=lambda c: (c.stages[0].fatal, c.stages[0].helpless, c.stages[0].hourly_damage)
        )
        set_course(scene, who, evolve(worst, stages=worst.stages[:-1], aided=True))


@command("poison", GM)
@frozen
class GivePoison(Command):
    """Give each of these characters a dose of a poison, which they roll to resist."""

    characters: tuple[Id, ...]
    poison: Name

    def decide(self, scene: Scene) -> None:
        poison = POISONS.find(scene.game, f"Poison {self.poison}") or POISONS.named(scene.game, self.poison)
        for who in distinct(scene, self.characters):
            dose(scene, who, poison)
