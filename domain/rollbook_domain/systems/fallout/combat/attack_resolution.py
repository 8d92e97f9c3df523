"""The dice of an attack, in the order that they are rolled."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from attrs import evolve

from rollbook_domain.sdk import Character, Scene, part_with, possession, widest
from rollbook_domain.systems.fallout.character.afflictions import can_fall, knock_down
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP
from rollbook_domain.systems.fallout.character.skills import CheckRoll, passes, stat_target
from rollbook_domain.systems.fallout.combat.aiming import Odds, Shot
from rollbook_domain.systems.fallout.combat.critical_hits import NORMAL_HIT, injure, roll_critical
from rollbook_domain.systems.fallout.combat.critical_misses import roll_mishap
from rollbook_domain.systems.fallout.combat.damage import Hit, land, roll_damage
from rollbook_domain.systems.fallout.combat.ground import throw
from rollbook_domain.systems.fallout.combat.movement import showing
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
    """Resolves one attack. `caught` are the others in a burst's lane, nearest first, or in a blast."""

    def __init__(
        self,
        scene: Scene,
        shot: Shot,
        blow: Blow,
        caught: Sequence[Character],
        splashed: Mapping[Character, int],
    ) -> None:
        self.scene, self.shot, self.blow, self.caught, self.splashed = scene, shot, blow, caught, splashed
        self.critically_hit: Character | None = None  # a burst has at most one critical hit

    def resolve(self, odds: Odds) -> AttackOutcome:
        scene, shot = self.scene, self.shot
        self._name_later_rolls()
        first = self._roll_to_hit(odds, shot.victim, "attack", can_fumble=True)
        if first >= odds.critical_miss_from:
            mishap = roll_mishap(scene, shot)
            self._use_up(1, thrown=mishap.lets_fly)
            mishap.befalls(scene, shot, self.blow)
            return AttackOutcome(first, critical=True)
        self._use_up(shot.rounds, thrown=True)
        if shot.mode == "burst":
            return self._burst(odds, first)
        if first > odds.target.total:
            return AttackOutcome(first)
        damage = self._wound(shot.victim, shot.rounds)
        if is_close(shot.chosen.weapon):
            self._roll_knockdown(first // 3)
        return AttackOutcome(first, 1, self.critically_hit is not None, damage)

    def _name_later_rolls(self) -> None:
        scene, shot = self.scene, self.shot
        if shot.mode == "burst":
            in_sight = sum(scene.author.viewer.sees(each.witnesses) for each in self.caught)
            scene.may_roll("1d100", "attack", "To hit", shot.rounds - 1)
            scene.may_roll("1d100", "lane", "Strays, to hit others in the lane", shot.rounds * in_sight)
        scene.may_roll(self.blow.dice, "damage", "Damage", shot.rounds)
        if is_close(shot.chosen.weapon):
            scene.may_roll("1d100", "knockdown", "Knockdown")
        if not shot.aim:
            scene.may_roll("1d10", "critical hit", "Critical hit")
        scene.may_roll("1d10", "critical miss", "Critical miss")

    def _roll_to_hit(self, odds: Odds, victim: Character, purpose: str, *, can_fumble: bool = False) -> int:
        who = self.shot.who

        def judge(roll: int) -> ToHit:
            if can_fumble and roll >= odds.critical_miss_from:
                return ToHit.CRITICAL_MISS
            if roll > odds.target.total:
                return ToHit.MISS
            return ToHit.CRITICAL_HIT if roll <= odds.critical and not self.critically_hit else ToHit.HIT

        about = "to hit" if victim is self.shot.victim else f"to hit {victim.name}"
        made = self.scene.roll(
            "1d100", purpose, who.witnesses, by=who.tag, about=about, judge=lambda roll: judge(roll).value
        )
        outcome = judge(made.total)
        if outcome is ToHit.CRITICAL_HIT or (outcome is ToHit.HIT and self._roll_lucky_critical()):
            self.critically_hit = victim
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

    def _use_up(self, rounds: int, *, thrown: bool) -> None:
        scene, who, chosen = self.scene, self.shot.who, self.shot.chosen
        if chosen.weapon.calibers:
            left = max(0, scene.game.get(UPKEEP, chosen.possession).loaded - rounds)
            scene.emit(RoundsSpent(chosen.possession, left), who.keepers)
        elif thrown and chosen.weapon.style == "thrown":
            held = possession(scene.game, who, chosen.possession)
            if chosen.weapon.blast:
                part_with(scene, who, held, 1, "throws")
            else:
                throw(scene, who, held, 0 if self.shot.victim.hidden else self.shot.hexes)

    def _burst(self, odds: Odds, first: int) -> AttackOutcome:
        """Every bullet tries the target. Those that miss try the next body in the lane, and so on.

        A stray bullet is unaimed, so it passes anyone whose torso is in cover.
        """
        scene, shot = self.scene, self.shot
        rolls = [first, *(self._roll_to_hit(odds, shot.victim, "attack") for _ in range(shot.rounds - 1))]
        hits = {shot.victim: sum(roll <= odds.target.total for roll in rolls)}
        for victim in (each for each in self.caught if "torso" in showing(scene.game, each.id)):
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
        return AttackOutcome(
            first, hits[shot.victim], self.critically_hit is shot.victim, damage[shot.victim]
        )

    def _wound(self, victim: Character, count: int) -> int:
        scene, shot, critical = self.scene, self.shot, NORMAL_HIT
        if victim is self.critically_hit:
            critical = roll_critical(scene, shot, victim)
            if critical is NORMAL_HIT:
                self.critically_hit = None
        first, *rest = (roll_damage(scene, shot.who, self.blow) for _ in range(count))
        hits = [Hit(first, critical.percent, critical.bypasses), *map(Hit, rest)]
        damage = land(scene, victim, self.blow, hits)
        injure(scene, victim, critical)
        if shot.chosen.weapon.blast:
            self._spread(first)
        return damage

    def _spread(self, raw: int) -> None:
        """Damage everyone in a blast. The blast is rolled once, and so is each kind of splash."""
        scene, shot = self.scene, self.shot
        for victim in self.caught:
            self._hit_in_blast(victim, self.blow, raw)
        for splash in shot.chosen.weapon.splash:
            reached = [victim for victim, hexes in self.splashed.items() if hexes <= splash.within]
            if not reached:
                continue
            if splash.damage:
                blow = evolve(self.blow, dice=splash.damage, bonus=0, damage_type="explosion", ignites=False)
                with scene.rolling_before(widest(each.witnesses for each in reached)):
                    amount = roll_damage(scene, shot.who, blow, "splash")
            else:
                blow, amount = self.blow, raw // (splash.share or 1)
            for victim in reached:
                self._hit_in_blast(victim, blow, amount)

    def _hit_in_blast(self, victim: Character, blow: Blow, raw: int) -> None:
        with self.scene.rolling_before(victim.witnesses):
            land(self.scene, victim, blow, [Hit(raw)])

    def _roll_knockdown(self, chance: int) -> None:
        scene, who, victim = self.scene, self.shot.who, self.shot.victim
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
