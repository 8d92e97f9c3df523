"""Taking chems."""

from attrs import frozen

from rollbook_domain.sdk import (
    CLOCK,
    PLAYERS,
    Character,
    Command,
    Condition,
    Id,
    Name,
    Refusal,
    Scene,
    called,
    command,
    controlled,
    gain_condition,
    heal,
    limits,
    narrowest,
    normalize_name,
    part_with,
    possession,
    require_active,
    take_turn_if_fighting,
)
from rollbook_domain.systems.fallout.character.afflictions import DEAD, check_room, suffers
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.poison import take_antidote
from rollbook_domain.systems.fallout.character.skills import happens
from rollbook_domain.systems.fallout.character.timed_effects import COURSES, amount_of, set_course, stop
from rollbook_domain.systems.fallout.combat.lines_of_fire import check_neighbours
from rollbook_domain.systems.fallout.combat.turns import HANDLING_COST, charge
from rollbook_domain.systems.fallout.downtime.withdrawal import feed_habit
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.downtime import Course, Stage
from rollbook_events.fallout.gear import Chem, Kit, Phase


def _stage(scene: Scene, patient: Character, name: str, phase: Phase) -> Stage:
    """Roll a phase's length. The patient's duration effects apply only to a phase that has effects."""
    own = current_stats(scene.game, patient.id)
    if phase.after_effect:
        name = f"{name} after-effects"
    minutes = amount_of(scene, patient, phase.minutes, f"minutes of {name}")
    if phase.effects:
        minutes = own.number("after_effect_duration" if phase.after_effect else "chem_duration", minutes)
    return Stage(
        name=name, minutes=max(1, minutes), effects=phase.effects, damage=phase.damage, rads=phase.rads
    )


def _displace(scene: Scene, patient: Character, name: str) -> None:
    """A new dose takes the place of one whose good is still at work. After-effects and harm do add up."""
    for condition in called(scene.game, patient.id, name):
        course = scene.game.get(COURSES, patient.id, condition.id).get(condition.id)
        if course and condition.effects and not any(each.damage or each.rads for each in course.stages):
            stop(scene, patient, course)


def _take(scene: Scene, who: Character, patient: Character, name: str, chem: Chem) -> None:
    """Roll, in this order: the healing, each phase's length, then addiction."""
    game = scene.game
    chance = (
        current_stats(game, patient.id).number("addiction_chance", chem.addiction) if chem.addiction else 0
    )
    if chem.heals:
        heal(scene, patient, amount_of(scene, who, chem.heals, "healing"))
    if chem.antidote:
        take_antidote(scene, patient)
    if stages := tuple(_stage(scene, patient, name, phase) for phase in chem.phases):
        _displace(scene, patient, name)
        set_course(
            scene,
            patient,
            Course(id=scene.new_id("course", name), source=name, began=game.get(CLOCK), stages=stages),
        )
    habit = f"Addicted to {name}"
    if (
        chance
        and not suffers(game, patient.id, habit)
        and happens(scene, patient, chance, "addiction", "hooked", "not hooked")
    ):
        gain_condition(scene, patient, Condition(id=normalize_name(habit), name=habit, visible=False))
    if chem.addiction and suffers(game, patient.id, habit):
        feed_habit(scene, patient, name, habit)


@command("use", PLAYERS)
@frozen
class UseChem(Command):
    """Take a chem, or give it to a `patient`."""

    character: Id
    item: Name
    patient: Id | None = None

    def decide(self, scene: Scene) -> None:
        who, game = controlled(scene, self.character), scene.game
        patient, held = require_active(scene, self.patient or who.id), possession(game, who, self.item)
        if not isinstance(held.item, Kit) or not held.item.chem:
            raise Refusal("invalid", f"{held.item.name} is not a chem")
        round_key = take_turn_if_fighting(scene, who, patient)
        scene.rule(not suffers(game, patient.id, DEAD), f"{patient.name} is dead")
        check_neighbours(scene, who, patient)
        check_room(game, patient)
        if len(game.glance(COURSES).get(patient.id, ())) >= limits.CONDITIONS:
            raise Refusal("limit", f"A character may have {limits.CONDITIONS} conditions")
        action = f"uses {held.item.name}" + ("" if patient.id == who.id else f" on {patient.name}")
        scene.emit(ActionTaken(*who.tag, action), narrowest(who.witnesses, patient.witnesses))
        charge(scene, who, round_key, HANDLING_COST)
        part_with(scene, who, held, 1, "uses up")
        with scene.rolling_before(patient.witnesses):
            _take(scene, who, patient, held.item.name, held.item.chem)
