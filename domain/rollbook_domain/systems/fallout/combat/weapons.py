"""What a character attacks with: a carried weapon, an unarmed move, or a critter's own teeth."""

from typing import NamedTuple

from rollbook_domain.sdk import (
    EQUIPPED,
    INVENTORY,
    Character,
    Game,
    Refusal,
    carried,
    near,
    one_named,
    possession,
    same_name,
)
from rollbook_domain.systems.fallout.character.character_build import BUILD, LEVEL
from rollbook_domain.systems.fallout.character.derived_stats import DerivedStats, current_stats
from rollbook_domain.systems.fallout.character.perks import unmet
from rollbook_domain.systems.fallout.content.content_types import MOVES
from rollbook_domain.systems.fallout.content.effect_vocabulary import Facts, using
from rollbook_events.fallout.combat import Mode
from rollbook_events.fallout.content import Needs, UnarmedMove
from rollbook_events.fallout.gear import Arms, Kit

BARE_HANDS = "Punch"
SHORTEST_BURST = 3
_BOTH_BARRELS = 3  # hexes of range lost by firing both barrels


class ChosenWeapon(NamedTuple):
    name: str
    weapon: Arms
    possession: str = ""
    move: UnarmedMove | None = None

    @staticmethod
    def of(move: UnarmedMove) -> "ChosenWeapon":
        return ChosenWeapon(move.name, move.weapon, move=move)


def choose_weapon(game: Game, who: Character, named: str | None) -> ChosenWeapon:
    """The weapon named; else the first in hand; else a critter's first attack; else bare hands."""
    for key, item in game.get(EQUIPPED, who.id).items():
        if (
            isinstance(item, Kit)
            and item.weapon
            and (named in (None, key) or same_name(named or "", item.name))
        ):
            return ChosenWeapon(item.name, item.weapon, key)
    critter = game.get(BUILD, who.id).origin.critter
    for attack in critter.attacks if critter else ():
        if named is None or same_name(named, attack.name):
            return ChosenWeapon.of(attack)
    if named is None:
        return ChosenWeapon.of(MOVES.named(game, BARE_HANDS))
    everything = game.glance(INVENTORY).get(who.id, {})
    spelt = one_named(named, (each.item.name for each in everything.values())) or named
    if named in everything or carried(game, who.id, spelt):
        held = possession(game, who, named)
        if not isinstance(held.item, Kit) or not held.item.weapon:
            raise Refusal("invalid", f"{held.item.name} is not a weapon")
        return ChosenWeapon(held.item.name, held.item.weapon, held.id)
    if move := MOVES.match(game, named):
        return ChosenWeapon.of(move)
    known = [*(each.item.name for each in everything.values()), *(e.name for e in MOVES.all(game).values())]
    raise Refusal("not_found", f"{who.name} has no such weapon or move.{near(named, known)}")


def unmet_for_move(game: Game, character: str, move: UnarmedMove) -> list[str]:
    """The requirements of an unarmed move that the character does not meet."""
    if move.needs == Needs():
        return []
    return list(unmet(game, current_stats(game, character), game.get(LEVEL, character), move))


def is_close(weapon: Arms) -> bool:
    return weapon.style in ("melee", "unarmed")


def is_flame(weapon: Arms) -> bool:
    """It burns all along its line, where any other blast goes off at the end."""
    return weapon.blast and weapon.style == "gun" and weapon.damage_type == "fire" and not weapon.radius


def modes(weapon: Arms) -> list[Mode]:
    offered: dict[Mode, object] = {
        "single": weapon.single,
        "burst": weapon.burst,
        "double": weapon.double_barreled,
    }
    return [mode for mode, has in offered.items() if has]


def facts_of(weapon: Arms, mode: Mode) -> Facts:
    facts = [weapon.style, weapon.damage_type, "close" if is_close(weapon) else "ranged", mode]
    if weapon.style != "unarmed" and weapon.hands:
        facts.append("one-handed" if weapon.hands == 1 else "two-handed")
    return using(weapon.skill, weapon.area).union(facts)


def can_aim(own: DerivedStats, weapon: Arms, mode: Mode, during: Facts) -> bool:
    return bool(weapon.aimed) and mode != "burst" and own.number("can_aim", 1, during) > 0


def attack_cost(own: DerivedStats, weapon: Arms, mode: Mode, during: Facts, *, aimed: bool) -> int:
    """Where the GM allows aiming that the weapon has no cost for, it adds 1 AP."""
    cost = (weapon.burst if mode == "burst" else None) or weapon.single or weapon.burst or 1
    if aimed:
        cost = (weapon.aimed if mode != "burst" else None) or cost + 1
    return max(1, own.number("attack_cost", cost, during))


def reach(own: DerivedStats, weapon: Arms, mode: Mode, during: Facts) -> int:
    """The weapon's range, with the wielder's effects."""
    hexes = weapon.range
    if weapon.range_a_strength:
        hexes = weapon.range_a_strength * own.number("throwing_strength", own.stats["ST"], during)
    if weapon.tripod_range and own.number("braced", 0, during) > 0:
        hexes = weapon.tripod_range
    return max(0, hexes - _BOTH_BARRELS) if mode == "double" else hexes
