"""Weighing the ways to attack a foe. It goes by the attacker's own numbers, and by what shows of the foe."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_domain.sdk import EQUIPPED, INVENTORY, Action, Foe, Game, derived, enrolled, typical_roll
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, UPKEEP, kits
from rollbook_domain.systems.fallout.combat import weapons
from rollbook_domain.systems.fallout.combat.aiming import SPOTS, range_allowances, to_hit
from rollbook_domain.systems.fallout.combat.equipment import ready_cost
from rollbook_domain.systems.fallout.combat.movement import hex_cost, showing
from rollbook_domain.systems.fallout.combat.reloading import RELOAD_COST, rounds_for
from rollbook_domain.systems.fallout.combat.turns import whole_turn
from rollbook_domain.systems.fallout.combat.weapons import BARE_HANDS, ChosenWeapon
from rollbook_domain.systems.fallout.content.content_types import MOVES
from rollbook_domain.systems.fallout.content.options import RANGE_PENALTY
from rollbook_events.fallout.combat import Location, Mode
from rollbook_events.fallout.gear import Kit

_TURNS_AHEAD = 2  # after this one, so that readying a better weapon or a long walk can be worth it
_HABIT = 1.5  # how much better another weapon must be than the one in hand
_LIGHT_ARMOR = 2  # a guess at what any hit loses
_ROUND_A_WALL = 3  # a guess, in hexes
_PLENTY = 1_000


class Way(NamedTuple):
    """One weapon, fired or swung in one mode."""

    chosen: ChosenWeapon
    mode: Mode
    cost: int
    aimed_cost: int | None
    percent: int
    damage: float  # without the ammunition's
    reach: int
    sure_range: int  # the farthest that it has no penalty; for a close weapon, its reach
    in_hand: bool
    spare: int  # rounds in the pack, or things to throw
    spare_kind: Kit | None
    last_resort: bool


class Plan(NamedTuple):
    worth: float  # the damage hoped for over the next few turns
    way: Way
    walks: bool  # to within the way's sure range
    readying: Action | None
    aim: Location | None
    cost: int
    rounds: int


@derived
def ways_to_attack(game: Game, character: str) -> list[Way]:
    who, own, ways = enrolled(game, character), current_stats(game, character), []
    inventory, critter = game.get(INVENTORY, character), own.build.origin.critter
    natural = critter.attacks if critter else (MOVES.named(game, BARE_HANDS),)
    carried = [ChosenWeapon(kit.name, kit.weapon, held.id) for held, kit in kits(inventory) if kit.weapon]
    for chosen in (*carried, *map(ChosenWeapon.of, natural)):
        weapon, fitting = chosen.weapon, rounds_for(game, character, chosen.weapon)
        spare = sum(each.count for each in fitting) if weapon.calibers else _PLENTY
        if weapon.style == "thrown" and chosen.possession:
            spare = inventory[chosen.possession].count
        damage = (
            typical_roll(weapon.damage or "0") + weapon.melee_damage * own.secondary("melee_damage").total
        )
        for mode in weapons.modes(weapon):
            during = weapons.facts_of(weapon, mode)
            if weapon.hands > own.number("hands", 2) or own.number("can_attack", 1, during) <= 0:
                continue
            reach, aims = weapons.reach(own, weapon, mode, during), weapons.can_aim(own, weapon, mode, during)
            beyond = 0 if weapons.is_close(weapon) else min(range_allowances(own, chosen, during).values())
            way = Way(
                chosen,
                mode,
                cost=weapons.attack_cost(own, weapon, mode, during, aimed=False),
                aimed_cost=weapons.attack_cost(own, weapon, mode, during, aimed=True) if aims else None,
                percent=to_hit(game, who, own, chosen, UPKEEP.default, during).total,
                damage=damage,
                reach=reach,
                sure_range=max(1, reach + beyond),
                in_hand=not chosen.possession or chosen.possession in game.get(EQUIPPED, character),
                spare=spare,
                spare_kind=next((each.item for each in fitting if isinstance(each.item, Kit)), None),
                last_resort=not (chosen.possession or critter),
            )
            ways.append(way)
    return ways


class Weigher:
    """For one character, with so many action points `left`."""

    def __init__(self, game: Game, character: str, left: int) -> None:
        self._game, self._character = game, character
        self._turns = (left, *[whole_turn(game, character)] * _TURNS_AHEAD)

    def plans(self, foe: Foe, *, in_line: bool, may_move: bool) -> list[Plan]:
        """The best first. Bare hands are for those who can use nothing else."""
        shown, ways = showing(self._game, foe.who.id), ways_to_attack(self._game, self._character)
        plans: list[Plan] = []
        for way in ways:
            if not (way.last_resort and plans):
                plans += (p for p in self._plans(way, foe, shown, in_line) if may_move or not p.walks)
        if foe.distance is None:  # nothing says that a knife would reach, so a gun in hand stays there
            held = [
                each for each in plans if each.way.in_hand and not weapons.is_close(each.way.chosen.weapon)
            ]
            plans = held or plans
        return sorted(plans, key=lambda each: -each.worth)

    def _plans(self, way: Way, foe: Foe, shown: list[Location], in_line: bool) -> Iterator[Plan]:
        """From where they stand, and after a walk."""
        game, chosen, weapon = self._game, way.chosen, way.chosen.weapon
        now, close = game.get(UPKEEP, chosen.possession or chosen.name), weapons.is_close(weapon)
        stock, least = now.loaded + way.spare, 2 if way.mode == "double" else 1
        aim, cost, percent = None, way.cost, way.percent
        if "torso" not in shown and not weapon.blast:
            if not (shown and way.aimed_cost):
                return
            aim, cost = max(shown, key=lambda each: SPOTS[each].ranged), way.aimed_cost
            percent += SPOTS[aim].close if close else SPOTS[aim].ranged
        if now.wear >= BOXES or stock < least or 0 < now.loaded < least or cost > self._turns[-1]:
            return

        readying, delay = None, 0
        if now.jammed or (weapon.calibers and not now.loaded):
            words = f"{'unjam' if now.jammed else 'reload'} {chosen.name}"
            readying, delay = Action("reload", {"weapon": chosen.possession}, words), RELOAD_COST
        if not way.in_hand:
            readying = Action("item.equip", {"item": chosen.possession}, f"ready {chosen.name}")
            delay += ready_cost(game, self._character)
        loaded = now.loaded or min(weapon.magazine, stock)
        rounds = max(1, min(weapon.burst_rounds, loaded)) if way.mode == "burst" else least
        kind = now.ammunition if now.loaded else way.spare_kind
        damage = way.damage + (typical_roll(kind.ammunition.damage or "0") if kind and kind.ammunition else 0)
        a_hit = max(0.5, damage - _LIGHT_ARMOR) * rounds * (_HABIT if way.in_hand else 1)

        def plan(percent: int, hexes: int) -> Plan:
            walking = hexes * hex_cost(game, self._character, "open") if hexes else 0
            attacks = min(self._attacks(cost, delay + walking), stock // rounds) or 1 / (1 + walking)
            return Plan(
                attacks * max(1, min(percent, 95)) * a_hit, way, hexes > 0, readying, aim, cost, rounds
            )

        over = max(0, (foe.distance or 0) - way.sure_range)
        from_here = percent - over * RANGE_PENALTY.of(game)
        if in_line and (not over or (from_here > 0 and not close)):
            yield plan(from_here, 0)
        if over or not in_line:
            yield plan(percent, over if in_line else max(over, _ROUND_A_WALL))

    def _attacks(self, cost: int, delay: int) -> int:
        """How many the next few turns allow, once `delay` action points have gone on other things."""
        count = 0
        for points in self._turns:
            count += max(0, points - delay) // cost
            delay = max(0, delay - points)
        return count
