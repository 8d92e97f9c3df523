"""First Aid and Doctor: treating wounds, mending limbs and eyes, and bringing someone round."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, NotRequired, TypedDict

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    CLOCK,
    MINUTES_A_DAY,
    PLAYERS,
    TURN,
    Character,
    Command,
    Condition,
    Facet,
    Game,
    Id,
    Modifier,
    Name,
    Possession,
    Refusal,
    Scene,
    called,
    command,
    controlled,
    counted,
    evolves,
    gain_condition,
    heal,
    health,
    is_fighting,
    narrowest,
    own_modifier,
    part_with,
    possession,
    require_active,
    take_turn_if_fighting,
)
from rollbook_domain.systems.fallout.character.afflictions import DEAD, UNCONSCIOUS, afflict, relieve, suffers
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.skills import CheckRoll, skill_target, switched_on
from rollbook_domain.systems.fallout.character.time_worked import work_for
from rollbook_domain.systems.fallout.character.timed_effects import amount_of
from rollbook_domain.systems.fallout.combat.lines_of_fire import check_neighbours
from rollbook_domain.systems.fallout.combat.turns import charge, check_not_fighting, points_left
from rollbook_domain.systems.fallout.content.content_types import AFFLICTIONS, SKILLS
from rollbook_domain.systems.fallout.content.effect_vocabulary import MENDING
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.downtime import InjuryMended, Revival, RevivalKept, TreatmentTried
from rollbook_events.fallout.gear import Kit

HealingSkill = Literal["First Aid", "Doctor"]


class Treatment(NamedTuple):
    dice: str
    minutes: str
    tries_a_day: int


TREATMENTS: dict[HealingSkill, Treatment] = {
    "First Aid": Treatment("1d10", "1d10", 3),
    "Doctor": Treatment("2d10", "60", 2),
}
_REVIVE_COST = 10
_MINUTES_TO_MEND = 48 * 60


@frozen
class Tries:
    day: int
    count: int


TRIES: Facet[Mapping[str, Tries]] = Facet("treatments", Mapping[str, Tries], {})
REVIVALS: Facet[Revival | None] = Facet("revival", Revival, None)


def _tried_today(game: Game, character: str, skill: HealingSkill) -> int:
    tries = game.get(TRIES, character, skill).get(skill)
    return tries.count if tries and tries.day == game.get(CLOCK) // MINUTES_A_DAY else 0


def tries_left(game: Game, character: str, skill: HealingSkill) -> int:
    return max(0, TREATMENTS[skill].tries_a_day - _tried_today(game, character, skill))


def revive_cost(game: Game, character: str) -> int:
    return max(1, current_stats(game, character).number("revive_cost", _REVIVE_COST))


@evolves(TreatmentTried)
def _tried(game: Game, event: TreatmentTried) -> None:
    tries = Tries(event.day, event.tries)
    game.update(TRIES, event.character, lambda every: {**every, event.skill: tries}, event.skill)


@evolves(RevivalKept)
def _revival_kept(game: Game, event: RevivalKept) -> None:
    game.put(REVIVALS, event.character, event.revival)


class Treated(TypedDict):
    """Empty for a revival that has another round to go. `healed` is as rolled, whatever the wounds were."""

    success: NotRequired[bool]
    target: NotRequired[int]
    roll: NotRequired[int]
    healed: NotRequired[int]


@frozen
class Tending:
    character: Id
    patient: Id | None = None
    skill: HealingSkill = "First Aid"
    using: Name | None = None
    modifier: Modifier = 0
    switches: tuple[Name, ...] = ()

    def _begin(self, scene: Scene, action: str) -> tuple[Character, Character, Possession | None]:
        who, game = controlled(scene, self.character), scene.game
        patient, kit = require_active(scene, self.patient or who.id), None
        if self.using:
            kit = possession(game, who, self.using)
            if not isinstance(kit.item, Kit) or kit.item.succeeds_at != self.skill:
                raise Refusal("invalid", f"{kit.item.name} does not stand in for a {self.skill} roll")
        scene.rule(not suffers(game, patient.id, DEAD), f"{patient.name} is dead")
        check_neighbours(scene, who, patient)
        most = counted(TREATMENTS[self.skill].tries_a_day, "time")
        scene.rule(tries_left(game, who.id, self.skill), f"{who.name} has used {self.skill} {most} today")
        whom = "themselves" if patient.id == who.id else patient.name
        seen_by = narrowest(who.witnesses, patient.witnesses)
        scene.emit(ActionTaken(*who.tag, f"{action} {whom} with {self.skill}"), seen_by)
        return who, patient, kit

    def _try(self, scene: Scene, who: Character, kit: Possession | None, *facts: str) -> Treated:
        game = scene.game
        during = switched_on(game, who, self.switches).union(facts)
        day, tries = game.get(CLOCK) // MINUTES_A_DAY, _tried_today(game, who.id, self.skill) + 1
        scene.emit(TreatmentTried(*who.tag, self.skill, day, tries), who.keepers)
        if kit:
            part_with(scene, who, kit, 1, "uses up")
            return {"success": True}
        target = skill_target(game, who.id, SKILLS.named(game, self.skill), None, during)
        target = own_modifier(scene, target, self.modifier)
        outcome = CheckRoll(self.skill, target).attempt(scene, who, "treatment")
        return {"success": outcome.success, "target": target.total, "roll": outcome.roll}


@command("treat", PLAYERS)
@frozen
class Treat(Tending, Command):
    """Use First Aid or Doctor on a `patient`, or oneself. A doctor can also `mend` a limb or the eyes.

    `mend` names the condition. `using` is an item that is used up in place of the roll.
    """

    mend: Name | None = None

    def decide(self, scene: Scene) -> Treated:
        who, patient, kit = self._begin(scene, "treats")
        check_not_fighting(scene, who, "more than reviving")
        with scene.rolling_before(patient.witnesses):
            return self._treat(scene, who, patient, kit)

    def _treat(self, scene: Scene, who: Character, patient: Character, kit: Possession | None) -> Treated:
        game, injury = scene.game, self._injury(scene, who, patient)
        result, treatment = self._try(scene, who, kit, *([MENDING] if injury else [])), TREATMENTS[self.skill]
        if result["success"]:
            own = current_stats(game, who.id)
            mastery = (own.skill(SKILLS.named(game, self.skill)).total - 100) // 4
            healed = amount_of(scene, who, treatment.dice + (f"+{mastery}" if mastery > 0 else ""), "healing")
            if (ranks := min(own.number("healing_bonus"), 100)) > 0:
                healed += amount_of(scene, who, f"{ranks}*(1d6+4)" if ranks > 1 else "1d6+4", "extra healing")
            heal(scene, patient, healed)
            result["healed"] = healed
            if injury:
                self._mend(scene, who, patient, injury)
        work_for(scene, who, amount_of(scene, who, treatment.minutes, "minutes taken"))
        return result

    @staticmethod
    def _mend(scene: Scene, who: Character, patient: Character, injury: Condition) -> None:
        """One that is mending already, or mends by itself, never takes longer for it."""
        until = scene.game.get(CLOCK) + _MINUTES_TO_MEND
        until = min(until, injury.until or until)
        mended = InjuryMended(*who.tag, patient.id, patient.name, injury.name, until)
        scene.emit(mended, narrowest(who.witnesses, patient.witnesses))
        gain_condition(scene, patient, evolve(injury, until=until))

    def _injury(self, scene: Scene, who: Character, patient: Character) -> Condition | None:
        if self.mend is None:
            return None
        entry = AFFLICTIONS.named(scene.game, self.mend)
        had = [each for each in called(scene.game, patient.id, entry.name) if each.visible]
        if not (entry.injury and had):
            raise Refusal("not_found", f"{patient.name} has no injury called {entry.name}")
        scene.rule(self.skill == "Doctor", "It takes Doctor to mend a limb or the eyes")
        scene.rule(entry.injury != "eyes" or who.id != patient.id, "Nobody can mend their own blindness")
        return had[0]


@command("revive", PLAYERS)
@frozen
class Revive(Tending, Command):
    """Wake an unconscious `patient`, with 1 health if they have less. It counts as a use of the skill.

    In a fight it takes 10 AP. With fewer left, those are spent, and sending it again next round finishes it.
    """

    def decide(self, scene: Scene) -> Treated:
        (who, patient, kit), game = self._begin(scene, "tries to revive"), scene.game
        if not suffers(game, patient.id, UNCONSCIOUS):
            raise Refusal("invalid", f"{patient.name} is not unconscious")
        if not self._paid_for(scene, who, patient):
            return {}
        with scene.rolling_before(patient.witnesses):
            result = self._try(scene, who, kit)
        if result["success"]:
            if (left := health(game, patient.id)) < 1:
                heal(scene, patient, 1 - left)
            relieve(scene, patient, UNCONSCIOUS)
            if is_fighting(game, patient.id) and (turn := game.get(TURN)) and patient.id not in turn.done:
                afflict(scene, patient, "Coming round", 1)
        return result

    def _paid_for(self, scene: Scene, who: Character, patient: Character) -> bool:
        game, round_key = scene.game, take_turn_if_fighting(scene, who, patient)
        if round_key is None or (turn := game.get(TURN)) is None:
            return True
        begun, left = game.get(REVIVALS, who.id), points_left(game, who.id, round_key)
        paid = begun.paid if begun and (begun.patient, begun.finish_in) == (patient.id, round_key) else 0
        owed = max(0, revive_cost(game, who.id) - paid)
        if owed > left > 0 and not paid:
            charge(scene, who, round_key, left)
            next_round = evolve(turn, round=turn.round + 1).round_key
            scene.emit(
                RevivalKept(*who.tag, Revival(patient.id, left, next_round)),
                narrowest(who.keepers, patient.witnesses),
            )
            return False
        charge(scene, who, round_key, owed)
        if begun:
            scene.emit(RevivalKept(*who.tag), who.keepers)
        return True
