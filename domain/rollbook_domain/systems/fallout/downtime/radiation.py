"""Rads, and the sicknesses that come of holding too many."""

from attrs import frozen

from rollbook_domain.sdk import (
    CLOCK,
    GM,
    Amount,
    Character,
    Command,
    Game,
    Id,
    Scene,
    command,
    distinct,
    evolves,
    limits,
    normalize_name,
)
from rollbook_domain.systems.fallout.character.character_build import RADS
from rollbook_domain.systems.fallout.character.derived_stats import current_stats, secondary
from rollbook_domain.systems.fallout.character.timed_effects import running, set_course, stop
from rollbook_domain.systems.fallout.content.content_types import SICKNESSES
from rollbook_events.fallout.downtime import Course, RadsChanged, Stage


def change_rads(scene: Scene, who: Character, change: int, now: int) -> None:
    game = scene.game
    was = game.get(RADS, who.id)
    rads = max(0, min(was + change, limits.AMOUNT))
    if rads == was:
        return
    scene.emit(RadsChanged(*who.tag, rads, rads - was), who.keepers)
    going = {each.id: each for each in running(game, who.id) if each.rads}
    for course in going.values():
        if rads < course.rads:
            stop(scene, who, course)
    if rads < was or current_stats(game, who.id).number("radiation_harm", 1) <= 0:
        return
    for sickness in SICKNESSES.all(game).values():
        key = f"sickness {normalize_name(sickness.name)}"
        if rads >= sickness.rads and key not in going:
            stages: tuple[Stage, ...]
            if sickness.fatal:
                stages = (
                    Stage(name=sickness.name, minutes=sickness.minutes, effects=sickness.effects, fatal=True),
                )
            else:
                stages = (
                    Stage(minutes=sickness.minutes),
                    Stage(name=sickness.name, effects=sickness.effects),
                )
            set_course(
                scene, who, Course(id=key, source=sickness.name, began=now, stages=stages, rads=sickness.rads)
            )


@evolves(RadsChanged)
def _rads_changed(game: Game, event: RadsChanged) -> None:
    game.put(RADS, event.character, event.rads)


@command("irradiate", GM)
@frozen
class Irradiate(Command):
    """Expose characters to some rads, of which each blocks their Radiation Resistance's share."""

    characters: tuple[Id, ...]
    rads: Amount

    def decide(self, scene: Scene) -> None:
        game = scene.game
        for who in distinct(scene, self.characters):
            blocked = secondary(game, who.id, "radiation_resistance").total
            if absorbed := self.rads * (100 - blocked) // 100:
                change_rads(scene, who, absorbed, game.get(CLOCK))
            else:
                scene.emit(RadsChanged(*who.tag, game.get(RADS, who.id), 0), who.keepers)
