"""Timed effects on the game clock: chems, poisons and sickness. Each is a `Course` of stages."""

from collections.abc import Mapping

from attrs import evolve

from rollbook_domain.sdk import (
    Character,
    Condition,
    Facet,
    Game,
    Scene,
    called,
    end_condition,
    evolves,
    gain_condition,
    parse,
    rules_of,
    without,
)
from rollbook_domain.systems.fallout.character.skills import dice_audience
from rollbook_events.fallout.downtime import Course, CourseSet

COURSES: Facet[Mapping[str, Course]] = Facet("courses", Mapping[str, Course], {})


def stage_end(course: Course) -> int | None:
    minutes = course.stages[0].minutes
    return None if minutes is None else course.began + minutes


def _shown(game: Game, character: str, course: Course) -> Condition | None:
    named = called(game, character, course.stages[0].name) if course.stages[0].name else []
    return next((each for each in named if each.id == course.id), None)


def running(game: Game, character: str) -> list[Course]:
    """The character's active courses. One whose condition or habit has been removed counts as stopped."""
    every = (
        c for c in game.get(COURSES, character).values() if not c.habit or called(game, character, c.habit)
    )
    return [each for each in every if not each.stages[0].name or _shown(game, character, each)]


def set_course(scene: Scene, who: Character, course: Course) -> None:
    """Start or change a course, or end it if it has no stages, and update its condition to match."""
    was = scene.game.get(COURSES, who.id, course.id).get(course.id)
    old, new = was and _shown(scene.game, who.id, was), None
    scene.emit(CourseSet(*who.tag, course), who.keepers)
    if course.stages and (stage := course.stages[0]).name:
        new = Condition(
            id=course.id,
            name=stage.name,
            effects=stage.effects,
            until=None if stage.checks else stage_end(course),
            helpless=stage.helpless,
            visible=stage.helpless,
        )
    if old != new:
        if old:
            end_condition(scene, who, old)
        if new:
            gain_condition(scene, who, new)
        rules_of(scene.game).settle(scene, who)


def stop(scene: Scene, who: Character, course: Course) -> None:
    set_course(scene, who, evolve(course, stages=()))


def amount_of(scene: Scene, who: Character, formula: str, purpose: str) -> int:
    """Evaluate a formula from the content. A roll is logged only if it has dice."""
    notation = parse(formula)
    if notation.lowest == notation.highest:
        return notation.lowest
    return scene.roll(formula, purpose, dice_audience(who), by=who.tag, about=purpose).total


@evolves(CourseSet)
def _course_set(game: Game, event: CourseSet) -> None:
    course = event.course

    def change(every: Mapping[str, Course]) -> Mapping[str, Course]:
        return {**every, course.id: course} if course.stages else without(every, course.id)

    game.update(COURSES, event.character, change, course.id)
