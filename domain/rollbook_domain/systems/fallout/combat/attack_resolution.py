"""The dice of an attack, in the order that they are rolled."""

from enum import Enum
from typing import NamedTuple

from rollbook_domain.sdk import EVERYONE, Character, RollMade, Scene, part_with, possession
from rollbook_domain.systems.fallout.character.afflictions import can_fall, knock_down
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP
from rollbook_domain.systems.fallout.character.skills import CheckRoll, passes, stat_target
from rollbook_domain.systems.fallout.combat.aiming import Odds, Shot
from rollbook_domain.systems.fallout.combat.blasts import spread
from rollbook_domain.systems.fallout.combat.critical_hits import NORMAL_HIT, injure, roll_critical
from rollbook_domain.systems.fallout.combat.critical_misses import roll_mishap
from rollbook_domain.systems.fallout.combat.damage import Hit, land, roll_damage
from rollbook_domain.systems.fallout.combat.ground import throw
from rollbook_domain.systems.fallout.combat.lines_of_fire import Area
from rollbook_domain.systems.fallout.combat.movement import showing
from rollbook_domain.systems.fallout.combat.strays import go_astray
from rollbook_domain.systems.fallout.combat.weapons import is_close
from rollbook_events.fallout.combat import Blow, RoundsSpent


class ToHit(Enum):
    CRITICAL_MISS = "critical miss"
    MISS = "miss"
    HIT = "hit"
    CRITICAL_HIT = "critical hit"


class AttackOutcome(NamedTuple):
    roll: int  # the first roll to hit
    hits: int = 0  # on the target
    critical: bool = False
    damage: int = 0  # to the target


class AttackResolution:
    """Resolves one attack. The `area` holds the others in a burst's lane or in a blast."""

    def __init__(self, scene: Scene, shot: Shot, blow: Blow, area: Area) -> None:
        self.scene, self.shot, self.blow, self.area = scene, shot, blow, area
        self.critically_hit: Character | None = None  # a burst has at most one critical hit
        self._critical_roll: RollMade | None = None

    def resolve(self, odds: Odds) -> AttackOutcome:
        scene, shot = self.scene, self.shot
        self._name_later_rolls()
        first = self._roll_to_hit(odds, shot.victim, "attack", can_fumble=True)
        if first >= odds.critical_miss_from:
            mishap = roll_mishap(scene, shot)
            self._use_up(1, thrown=mishap.lets_fly, far=mishap.goes_far)
            mishap.befalls(scene, shot, self.blow)
            return AttackOutcome(first, critical=True)
        self._use_up(shot.rounds, thrown=True)
        if shot.victim and shot.mode == "burst":
            return self._burst(shot.victim, odds, first)
        if first > odds.target.total:
            if shot.line and shot.chosen.weapon.blast:
                go_astray(scene, shot, self.blow, first - odds.target.total)
            return AttackOutcome(first)
        if shot.victim is None:
            spread(scene, shot.who, self.blow, shot.chosen.weapon, self.area)
            return AttackOutcome(first, 1)
        damage = self._wound(shot.victim, shot.rounds)
        if is_close(shot.chosen.weapon):
            self._roll_knockdown(shot.victim, first // 3)
        return AttackOutcome(first, 1, self.critically_hit is not None, damage)

    def _name_later_rolls(self) -> None:
        scene, shot = self.scene, self.shot
        if shot.mode == "burst":
            in_sight = sum(scene.author.viewer.sees(each.witnesses) for each in self.area.caught)
            scene.may_roll("1d100", "attack", "To hit", shot.rounds - 1)
            scene.may_roll("1d100", "lane", "Strays, to hit others in the lane", shot.rounds * in_sight)
        scene.may_roll(self.blow.dice, "damage", "Damage", shot.rounds)
        if is_close(shot.chosen.weapon):
            scene.may_roll("1d100", "knockdown", "Knockdown")
        if shot.victim and not shot.aim:
            scene.may_roll("1d10", "critical hit", "Critical hit")
        scene.may_roll("1d10", "critical miss", "Critical miss")

    def _roll_to_hit(
        self, odds: Odds, victim: Character | None, purpose: str, *, can_fumble: bool = False
    ) -> int:
        who = self.shot.who

        def judge(roll: int) -> ToHit:
            if can_fumble and roll >= odds.critical_miss_from:
                return ToHit.CRITICAL_MISS
            if roll > odds.target.total:
                return ToHit.MISS
            return ToHit.CRITICAL_HIT if roll <= odds.critical and not self.critically_hit else ToHit.HIT

        about = f"to hit {victim.name}" if victim and victim is not self.shot.victim else "to hit"
        made = self.scene.roll(
            "1d100", purpose, who.witnesses, by=who.tag, about=about, judge=lambda roll: judge(roll).value
        )
        outcome = judge(made.total)
        if outcome is ToHit.CRITICAL_HIT or (outcome is ToHit.HIT and victim and self._roll_lucky_critical()):
            self.critically_hit, self._critical_roll = victim, made
        return made.total

    def _roll_lucky_critical(self) -> bool:
        game, who = self.scene.game, self.shot.who
        if (
            self.critically_hit
            or current_stats(game, who.id).number("lucky_criticals", 0, self.shot.during) <= 0
        ):
            return False
        check = CheckRoll("Luck for a critical", stat_target(game, who.id, "LK"), 10)
        return check.attempt(self.scene, who, "lucky critical").success

    def _use_up(self, rounds: int, *, thrown: bool, far: bool = True) -> None:
        scene, who, chosen = self.scene, self.shot.who, self.shot.chosen
        if chosen.weapon.calibers:
            left = max(0, scene.game.get(UPKEEP, chosen.possession).loaded - rounds)
            scene.emit(RoundsSpent(chosen.possession, left), who.keepers)
        elif thrown and chosen.weapon.style == "thrown":
            held = possession(scene.game, who, chosen.possession)
            if chosen.weapon.blast:
                part_with(scene, who, held, 1, "throws")
            elif far and self.shot.onlookers is EVERYONE:
                throw(scene, who, held, self.shot.hexes, self.shot.line and self.shot.line.end)
            else:  # where it lies must not show where someone hidden is
                throw(scene, who, held, 0, None)

    def _burst(self, target: Character, odds: Odds, first: int) -> AttackOutcome:
        """Every bullet tries the target. Those that miss try the next body in the lane, and so on.

        A stray bullet is unaimed, so it passes anyone whose torso is in cover.
        """
        scene, shot = self.scene, self.shot
        rolls = [first, *(self._roll_to_hit(odds, target, "attack") for _ in range(shot.rounds - 1))]
        hits = {target: sum(roll <= odds.target.total for roll in rolls)}
        for victim in (each for each in self.area.caught if "torso" in showing(scene.game, each.id)):
            theirs, flying = shot.against(scene.game, victim), shot.rounds - sum(hits.values())
            with scene.rolling_before(victim.witnesses):
                tries = [self._roll_to_hit(theirs, victim, "lane") for _ in range(flying)]
            hits[victim] = sum(roll <= theirs.target.total for roll in tries)
        damage = {}
        for victim, count in hits.items():
            with scene.rolling_before(victim.witnesses):
                damage[victim] = self._wound(victim, count) if count else 0
                rocked = 2 * count >= shot.rounds and can_fall(scene.game, victim.id)
                if rocked and not passes(scene, victim, "EN", "knockdown"):
                    knock_down(scene, victim)
        return AttackOutcome(first, hits[target], self.critically_hit is target, damage[target])

    def _wound(self, victim: Character, count: int) -> int:
        scene, shot, critical = self.scene, self.shot, NORMAL_HIT
        if victim is self.critically_hit:
            critical = roll_critical(scene, shot, victim)
            if critical is NORMAL_HIT and self._critical_roll:
                scene.rejudge(self._critical_roll, ToHit.HIT.value)
                self.critically_hit = None
        first, *rest = (roll_damage(scene, shot.who, self.blow) for _ in range(count))
        hits = [Hit(first, critical.percent, critical.bypasses), *map(Hit, rest)]
        damage = land(scene, victim, self.blow, hits)
        injure(scene, victim, critical)
        if shot.chosen.weapon.blast:
            spread(scene, shot.who, self.blow, shot.chosen.weapon, self.area, first)
        return damage

    def _roll_knockdown(self, victim: Character, chance: int) -> None:
        scene, who = self.scene, self.shot.who
        if chance and can_fall(scene.game, victim.id):
            made = scene.roll(
                "1d100",
                "knockdown",
                who.witnesses,
                by=who.tag,
                about=f"a {chance}% chance of a knockdown",
                judge=lambda roll: "success" if roll <= chance else "failure",
            )
            if made.total <= chance:
                knock_down(scene, victim)
