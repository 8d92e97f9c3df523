"""Attacks. The author's text stops before its combat chapter, so these are our rulings."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    PLAYERS,
    Character,
    Command,
    Game,
    Id,
    Modifier,
    Name,
    Refusal,
    Scene,
    Sum,
    TargetReckoned,
    battle_map,
    carried,
    command,
    controlled,
    counted,
    harm,
    narrowest,
    normalize_name,
    own_modifier,
    parse,
    part_with,
    position_of,
    possession,
    require_active,
    spend,
    spent,
    take_turn,
    trace_attack,
)
from rollbook_domain.systems.higher_power import attributes
from rollbook_domain.systems.higher_power.content_types import ITEMS
from rollbook_domain.systems.higher_power.options import ACTIONS_A_TURN, CRITICAL_DAMAGE, MUSCLE_DAMAGE
from rollbook_domain.systems.higher_power.skills import skill_named, skill_percent
from rollbook_domain.systems.higher_power.targets import (
    Heroism,
    Target,
    switched_on,
    under_strain,
    with_heroism,
)
from rollbook_events.higher_power.content import Gear
from rollbook_events.higher_power.play import AttackMade

BARE_HANDS = "Fists"  # the catalogue's entry for an attack with no weapon


def ranks(scene: Scene, joining: Sequence[Character]) -> Mapping[str, tuple[int, ...]]:
    """By Initiative, then by the lower of Quickness and Instinct."""
    game = scene.game
    return {
        who.id: (
            attributes.initiative(game, who.id).total,
            min(attributes.score(game, who.id, "QU"), attributes.score(game, who.id, "IN")),
        )
        for who in joining
    }


def _weapon(game: Game, who: Character, named: str | None) -> Gear:
    """The one named; else the first that is equipped; else bare hands."""
    if named is None:
        wielded = (
            each for each in game.get(EQUIPPED, who.id).values() if isinstance(each, Gear) and each.damage
        )
        return next(wielded, None) or ITEMS.named(game, BARE_HANDS)
    item = (
        ITEMS.named(game, named)
        if normalize_name(named) == normalize_name(BARE_HANDS)
        else possession(game, who, named).item
    )
    if not isinstance(item, Gear) or not item.damage:
        raise Refusal("invalid", f"{item.name} is not a weapon")
    return item


def damage_dice(game: Game, who: Character, weapon: Gear) -> str:
    by_muscle = weapon.melee and not weapon.natural
    muscle = attributes.score(game, who.id, "MS") * MUSCLE_DAMAGE.of(game) // 100 if by_muscle else 0
    return parse(weapon.damage or "0").formula + (f"+{muscle}" if muscle else "")


def reach_of(weapon: Gear) -> int | None:
    """In yards, or None if there is no limit."""
    return weapon.reach or (1 if weapon.melee else None)


def _yards_apart(scene: Scene, who: Character, victim: Character, weapon: Gear) -> int | None:
    """Where both are on the map, check the weapon's reach and the line of fire."""
    here, there = position_of(scene.game, who.id), position_of(scene.game, victim.id)
    if not (here and there and (ground := battle_map(scene.game))):
        return None
    yards, reach = ground.distance(here, there), reach_of(weapon)
    if reach:
        too_far = (
            f"{victim.name} is {yards} yards away, and the reach of {weapon.name} is {counted(reach, 'yard')}"
        )
        scene.rule(yards <= reach, too_far)
    scene.rule(ground.clear(here, there), f"There is a wall between {who.name} and {victim.name}")
    return yards


class Attacked(TypedDict):
    """`target` and `damage` go only to a seat that may read the victim's sheet. Or it is a `request`."""

    roll: NotRequired[int]
    success: NotRequired[bool]
    critical: NotRequired[bool]
    target: NotRequired[int]
    damage: NotRequired[int]
    request: NotRequired[str]


@command("attack", PLAYERS)
@frozen
class Attack(Command):
    """Check the weapon's skill, less the target's Defense, and deal its damage. This is a turn's action.

    Where both are on the map, the target must be within the weapon's reach, with no wall between.
    """

    ATTACK = True
    character: Id
    target: Id
    weapon: Name | None = None
    modifier: Modifier = 0
    heroism: Heroism | None = None
    switches: tuple[Name, ...] = ()

    def decide(self, scene: Scene) -> Attacked:
        who, victim, game = controlled(scene, self.character), require_active(scene, self.target), scene.game
        scene.rule(who.id != victim.id, f"{who.name} cannot attack themselves")
        weapon, holds = _weapon(game, who, self.weapon), switched_on(game, who, self.switches)
        skill = skill_named(game, who.id, weapon.skill or "")
        round_key = take_turn(scene, who)
        acted = spent(game, who.id, round_key, "action")
        scene.rule(not acted or acted < ACTIONS_A_TURN.of(game), f"{who.name} has used this turn's action")
        seen_by = narrowest(who.witnesses, victim.witnesses)
        yards = _yards_apart(scene, who, victim, weapon)
        scene.emit(AttackMade(*who.tag, *victim.tag, weapon.name, yards), seen_by)
        if there := position_of(game, victim.id):
            trace_attack(scene, who, there, seen_by)
        spend(scene, who, round_key, "action", 1)

        reckoned = under_strain(game, who.id, skill_percent(game, who.id, skill, holds), holds, "attacks")
        own = with_heroism(scene, who, own_modifier(scene, reckoned, self.modifier), self.heroism)
        defense = attributes.defense(game, victim.id).total
        target = Target(own.reckoned.plus(f"{victim.name}'s Defense", -defense), own.rescue)
        insiders = narrowest(who.keepers, victim.keepers)
        if insiders != who.keepers:
            subtotal = TargetReckoned(*who.tag, skill.name, own.reckoned.parts, own.reckoned.total)
            scene.emit(subtotal, narrowest(who.keepers, seen_by))
        target.announce(scene, who, skill.name, insiders)
        armor, dice = attributes.armor(game, victim.id).total, damage_dice(game, who, weapon)
        parse(dice)  # refuse a formula that is over a limit now, before the first die
        scene.may_roll(dice, "damage", "Damage")

        roll = scene.roll("1d100", "attack", seen_by, by=who.tag, about=skill.name, judge=target.judge).total
        result: Attacked = {
            "roll": roll,
            "success": target.succeeds(roll),
            "critical": target.is_critical(roll),
        }
        damage = 0
        if result["success"]:
            # An NPC's damage dice are as secret as its sheet.
            shown = seen_by if who.owner else narrowest(who.keepers, seen_by)
            rolled = scene.roll(dice, "damage", shown, by=who.tag, about="damage").total
            raw = max(
                0, attributes.effects(game, who.id).apply(Sum.of("", rolled), "damage", holds=holds).total
            )
            if result["critical"]:
                raw = raw * CRITICAL_DAMAGE.of(game) // 100
            damage = max(0, raw - armor)
            harm(scene, victim, damage, f"{raw} less Armor {armor}")
        if weapon.stacks and (stock := carried(game, who.id, weapon.name)):
            part_with(scene, who, stock[0], 1, "uses up")
        if scene.author.viewer.sees(insiders):
            result["target"], result["damage"] = target.reckoned.total, damage
        return result
