"""Going without a chem that one is addicted to: two bad days, and then a crisis that cures or kills."""

from attrs import evolve

from rollbook_domain.sdk import (
    ADJUSTMENTS,
    CLOCK,
    MINUTES_A_DAY,
    Character,
    NumberAdjusted,
    Scene,
    normalize_name,
    rules_of,
)
from rollbook_domain.systems.fallout.character.afflictions import relieve
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.skills import passes
from rollbook_domain.systems.fallout.character.timed_effects import COURSES, set_course, stop
from rollbook_domain.systems.fallout.content.content_types import AFFLICTIONS
from rollbook_domain.systems.fallout.content.options import WITHDRAWAL_AFTER
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.downtime import Course, Stage

_BAD_DAYS, _CRISIS = ("Withdrawal, day 1", "Withdrawal, day 2"), "Withdrawal, day 3"
_CHECKS_RUNNING = 5


def feed_habit(scene: Scene, who: Character, chem: str, habit: str) -> None:
    """A dose ends any withdrawal, and starts the wait for the next."""
    game, key = scene.game, f"withdrawal {normalize_name(chem)}"

    def stage(name: str, minutes: int, checks: int = 0) -> Stage:
        entry = AFFLICTIONS.named(game, name)
        return Stage(
            name=f"{entry.name} ({chem})",
            minutes=minutes,
            effects=entry.effects,
            helpless=entry.helpless,
            checks=checks,
        )

    if hours := WITHDRAWAL_AFTER.of(game):
        day = max(1, current_stats(game, who.id).number("withdrawal_duration", MINUTES_A_DAY))
        stages = (
            Stage(minutes=60 * hours),
            *(stage(each, day) for each in _BAD_DAYS),
            stage(_CRISIS, 60, _CHECKS_RUNNING),
        )
        set_course(
            scene,
            who,
            Course(id=key, source=f"Want of {chem}", began=game.get(CLOCK), stages=stages, habit=habit),
        )
    elif course := game.get(COURSES, who.id, key).get(key):
        stop(scene, who, course)


def is_withdrawing(course: Course) -> bool:
    return bool(course.habit and course.stages[0].name)


def survives_the_hour(scene: Scene, who: Character, course: Course, now: int) -> bool:
    """Check Endurance. So many passes running end the addiction, and as many failures kill."""
    with scene.purposes_ending(f" {who.id}"):
        passed = passes(scene, who, "EN", "withdrawal")
    run = max(course.run, 0) + 1 if passed else min(course.run, 0) - 1
    if abs(run) < course.stages[0].checks:
        set_course(scene, who, evolve(course, began=now, run=run))
        return True
    stop(scene, who, course)
    if passed:
        scene.emit(
            ActionTaken(*who.tag, "breaks the habit, at the cost of 1 Endurance for good"), who.keepers
        )
        relieve(scene, who, course.habit)
        lasting = scene.game.get(ADJUSTMENTS, who.id).get("EN", 0) - 1
        scene.emit(NumberAdjusted(*who.tag, "EN", lasting), who.keepers)
        rules_of(scene.game).settle(scene, who)
    return passed
