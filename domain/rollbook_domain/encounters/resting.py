"""Letting game time pass."""

from collections.abc import Container
from typing import Annotated

from attrs import frozen

from rollbook_domain.characters import conditions
from rollbook_domain.characters.roster import RETIRED, ROSTER, distinct
from rollbook_domain.encounters.affected import depending_if_affected
from rollbook_domain.encounters.order import TURN, is_fighting
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.system import rules_of
from rollbook_domain.table.clock import CLOCK
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Between, Count, Id
from rollbook_events.characters import Rested
from rollbook_events.encounters import ClockSet
from rollbook_events.game_time import MINUTES_A_DAY

_A_YEAR = 366 * MINUTES_A_DAY


def pass_time(scene: Scene, minutes: int, resting: Container[str] = ()) -> None:
    start = scene.game.get(CLOCK)
    end = start + minutes
    retired = scene.game.all(RETIRED)
    for character_id in [each for each in scene.game.glance(ROSTER) if each not in retired]:
        with depending_if_affected(scene, character_id) as who:
            rules_of(scene.game).time_passing(scene, who, start, end, who.id in resting)
            for condition in conditions.on_the_clock(scene.game, who.id):
                if condition.until is not None and condition.until <= end:
                    conditions.lapse(scene, who, condition)
            if conditions.ending_with(scene.game, who.id, "time") and not is_fighting(scene.game, who.id):
                conditions.end_with(scene, who, "time")
            if who.id in resting:
                conditions.end_with(scene, who, "rest")
    scene.emit(ClockSet(end), EVERYONE)


@command("clock.advance", GM)
@frozen
class AdvanceClock(Command):
    """Move the game clock on. Whatever runs on it runs."""

    minutes: Annotated[int, Between(1, _A_YEAR)]

    def decide(self, scene: Scene) -> None:
        pass_time(scene, self.minutes)


@command("clock.set", GM)
@frozen
class SetClock(Command):
    """Correct the clock to this many minutes after the first midnight. No time passes for anyone."""

    minute: Count

    def decide(self, scene: Scene) -> None:
        scene.emit(ClockSet(self.minute), EVERYONE)


@command("rest", GM)
@frozen
class Rest(Command):
    """These characters rest while the clock moves on."""

    characters: tuple[Id, ...]
    hours: Annotated[int, Between(1, _A_YEAR // 60)] = 8

    def decide(self, scene: Scene) -> None:
        party = distinct(scene, self.characters)
        scene.rule(scene.game.get(TURN) is None, "Nobody can rest while an encounter is running")
        for who in party:
            scene.emit(Rested(*who.tag, self.hours), who.witnesses)
        pass_time(scene, self.hours * 60, self.characters)
