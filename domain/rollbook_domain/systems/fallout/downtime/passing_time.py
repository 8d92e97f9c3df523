"""What happens as game time passes: timed effects, poison damage, fading rads and natural healing."""

from collections.abc import Sequence

from attrs import evolve

from rollbook_domain.sdk import MINUTES_A_DAY, WOUNDS, Character, CounterSet, Facet, Scene, harm, heal, health
from rollbook_domain.systems.fallout.character.afflictions import DEAD, suffers
from rollbook_domain.systems.fallout.character.character_build import POISONS_BEATEN
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.time_worked import catch_up
from rollbook_domain.systems.fallout.character.timed_effects import (
    COURSES,
    amount_of,
    running,
    set_course,
    stage_end,
    stop,
)
from rollbook_domain.systems.fallout.content.options import LOWEST_ALIVE
from rollbook_domain.systems.fallout.downtime.radiation import change_rads
from rollbook_domain.systems.fallout.downtime.withdrawal import is_withdrawing, survives_the_hour
from rollbook_events.fallout.downtime import Course

_RADS_FADING_A_DAY = 10
_REST = 4  # rest heals four times as fast as activity

# Minutes towards the next natural healing, so that short stretches add up.
RECOVERY: Facet[int] = Facet("recovery", int, 0)


def time_passing(scene: Scene, who: Character, start: int, end: int, resting: bool) -> None:
    game, now = scene.game, start
    catch_up(scene, who, end - start)
    while not suffers(game, who.id, DEAD):
        courses = running(game, who.id)
        due = min((ends for each in courses if (ends := stage_end(each)) is not None), default=end + 1)
        until = max(now, min(due, end))
        _pass_time(scene, who, courses, now, until, resting)
        if due > end:
            break
        now = until
        ending = next((each for each in running(game, who.id) if stage_end(each) == due), None)
        if ending and not suffers(game, who.id, DEAD):
            _end_stage(scene, who, ending, now)
    going = () if suffers(game, who.id, DEAD) else running(game, who.id)
    for course in [each for each in game.get(COURSES, who.id).values() if each not in going]:
        stop(scene, who, course)


def _to_kill(scene: Scene, who: Character) -> int:
    return max(0, health(scene.game, who.id) - LOWEST_ALIVE.of(scene.game) + 1)


def _pass_time(
    scene: Scene, who: Character, courses: Sequence[Course], start: int, end: int, resting: bool
) -> None:
    """Apply a period in which no stage ends. Poison and withdrawal stop healing; lethal rads do not fade."""

    def hours(course: Course) -> int:
        return max(0, end - course.began) // 60 - max(0, start - course.began) // 60

    if bites := sum(each.stages[0].hourly_damage * hours(each) for each in courses):
        harm(scene, who, min(bites, _to_kill(scene, who)), "poison", inward=True)
    elif end > start and not any(each.poison or is_withdrawing(each) for each in courses):
        _recover(scene, who, (end - start) * (_REST if resting else 1))
    midnights = end // MINUTES_A_DAY - start // MINUTES_A_DAY
    if midnights and not any(each.rads and each.stages[0].fatal for each in courses):
        change_rads(scene, who, -_RADS_FADING_A_DAY * midnights, end)


def _recover(scene: Scene, who: Character, minutes: int) -> None:
    game = scene.game
    if not game.get(WOUNDS, who.id):
        return
    periods, spare = divmod(game.get(RECOVERY, who.id) + minutes, MINUTES_A_DAY)
    if periods:
        heal(scene, who, periods * current_stats(game, who.id).secondary("healing_rate").total)
    spare = spare if game.get(WOUNDS, who.id) else 0
    if spare != game.get(RECOVERY, who.id):
        scene.emit(CounterSet(*who.tag, RECOVERY.name, spare), who.keepers)


def _end_stage(scene: Scene, who: Character, course: Course, now: int) -> None:
    stage, *rest = course.stages
    if stage.checks:
        if not survives_the_hour(scene, who, course, now):
            harm(scene, who, _to_kill(scene, who), course.source, inward=True)
        return
    set_course(scene, who, evolve(course, began=now, stages=tuple(rest)))
    if stage.rads:
        change_rads(scene, who, stage.rads, now)
    if stage.damage:
        amount = amount_of(scene, who, stage.damage, f"damage from {course.source}")
        harm(scene, who, amount, course.source, inward=True)
    if stage.fatal:
        harm(scene, who, _to_kill(scene, who), course.source, inward=True)
    elif course.poison and not rest and not course.aided:
        beaten = scene.game.get(POISONS_BEATEN, who.id) + 1
        scene.emit(CounterSet(*who.tag, POISONS_BEATEN.name, beaten), who.keepers)
