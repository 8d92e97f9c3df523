"""Damage, bullet by bullet: the raw roll, a critical's multiplier, less DT, less DR."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    GM,
    Character,
    Command,
    Game,
    Id,
    Name,
    Scene,
    Sum,
    Text,
    command,
    corrected,
    derived,
    distinct,
    harm,
    widest,
)
from rollbook_domain.systems.fallout.character.afflictions import BURNING, DEAD, afflict, knock_out, suffers
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, DENTS, UPKEEP, wear
from rollbook_domain.systems.fallout.character.poison import dose
from rollbook_domain.systems.fallout.character.skills import dice_audience, passes
from rollbook_domain.systems.fallout.content.content_types import POISONS
from rollbook_domain.systems.fallout.content.effect_vocabulary import DAMAGE_TYPES
from rollbook_domain.systems.fallout.content.validation import check_dice
from rollbook_events.fallout.combat import ArmorDented, Blow
from rollbook_events.fallout.gear import DamageType, Kit

Guard = Literal["dt", "dr"]
GUARDS: Mapping[Guard, str] = {"dt": "Damage Threshold", "dr": "Damage Resistance"}
HIGHEST_DR = 100

_HITS_A_BOX = 5
_LOST_TO_WEAR = (0, 0, 0, 0, 5, 10, 20, 30, 40, 50, 60)  # percent of DT and DR, by boxes filled
_PAST_ARMOR = ("electricity", "gas")  # an effect on all DR does not cover these


class Protection(NamedTuple):
    dt: int
    dr: int


def _worn_armor(game: Game, character: str) -> list[tuple[str, Kit]]:
    worn = game.get(EQUIPPED, character).items()
    return [(key, item) for key, item in worn if isinstance(item, Kit) and item.armor]


def after_wear(figure: int, boxes: int) -> int:
    return figure * (100 - _LOST_TO_WEAR[boxes]) // 100


def protection_key(against: DamageType, guard: Guard) -> str:
    return f"{against}_{guard}"


PROTECTION_KEYS = tuple(protection_key(against, guard) for against in DAMAGE_TYPES for guard in GUARDS)


def protection_sum(game: Game, character: str, against: DamageType, guard: Guard) -> Sum:
    own = current_stats(game, character)
    layers = [(kit.name, kit.armor, game.get(UPKEEP, key).wear) for key, kit in _worn_armor(game, character)]
    layers += [("Hide", critter.hide, 0)] if (critter := own.build.origin.critter) else []
    reckoned = Sum()
    for name, armor, boxes in layers:
        if armor:
            whole = (armor.dt if guard == "dt" else armor.dr).get(against, 0)
            left = after_wear(whole, boxes)
            reckoned = reckoned.plus(name, whole).plus(f"{boxes} boxes of wear", left - whole)
    every_type = () if against in _PAST_ARMOR else (guard,)
    reckoned = own.apply(reckoned, f"{against} {guard}", *every_type)
    reckoned = corrected(game, character, protection_key(against, guard), reckoned).at_least(0)
    return reckoned.at_most(HIGHEST_DR) if guard == "dr" else reckoned


@derived
def protection(game: Game, character: str, against: DamageType) -> Protection:
    return Protection(*(protection_sum(game, character, against, guard).total for guard in GUARDS))


class Hit(NamedTuple):
    raw: int
    percent: int = 100  # a critical's multiplier
    bypasses: bool = False


def roll_damage(scene: Scene, who: Character, blow: Blow, purpose: str = "damage") -> int:
    rolled = scene.roll(blow.dice, purpose, dice_audience(who), by=who.tag, about=purpose).total
    return max(0, rolled + blow.bonus) * blow.percent // 100


def _through_armor(armor: Protection, blow: Blow, hit: Hit) -> tuple[int, str]:
    dt = 0 if hit.bypasses or blow.pierces else armor.dt
    dr = 0 if hit.bypasses else max(0, min(armor.dr + blow.dr * (blow.damage_type == "normal"), 100))
    amount = max(0, hit.raw * hit.percent // 100 - dt) * (100 - dr) // 100
    working = str(hit.raw) + (f" x {hit.percent}%" if hit.percent != 100 else "")
    working += " past armor" if hit.bypasses else f" less DT {dt}, DR {dr}%"
    if blow.percent_after_armor != 100:
        working += f", x {blow.percent_after_armor}%"
    return amount * blow.percent_after_armor // 100, working


def _dent(scene: Scene, victim: Character, hits: int) -> None:
    for key, item in _worn_armor(scene.game, victim.id):
        if scene.game.get(UPKEEP, key).wear >= BOXES:
            continue
        boxes, dents = divmod(scene.game.get(DENTS, key) + hits, _HITS_A_BOX)
        scene.emit(ArmorDented(key, dents), victim.keepers)
        if boxes:
            wear(scene, victim, key, item.name, boxes)


def land(scene: Scene, victim: Character, blow: Blow, hits: Sequence[Hit]) -> int:
    """Put hits through the victim's armor, with the fire, poison or shock that they carry."""
    armor = protection(scene.game, victim.id, blow.damage_type)
    amounts, workings = zip(*(_through_armor(armor, blow, hit) for hit in hits), strict=True)
    total: int = sum(amounts)
    harm(scene, victim, total, "; ".join(workings))
    if not total:
        return 0
    if blow.damage_type not in _PAST_ARMOR:
        _dent(scene, victim, sum(map(bool, amounts)))
    lingers = blow.ignites or blow.poison or blow.damage_type == "electricity"
    if lingers and not suffers(scene.game, victim.id, DEAD):
        if blow.ignites:
            afflict(scene, victim, BURNING)
        if blow.poison:
            dose(scene, victim, POISONS.named(scene.game, blow.poison))
        if blow.damage_type == "electricity" and not passes(scene, victim, "EN", "shock"):
            turns = scene.roll(
                "1d10", "turns out from shock", victim.witnesses, by=victim.tag, about="turns out"
            )
            knock_out(scene, victim, turns.total)
    return total


@command("hazard", GM)
@frozen
class Hazard(Command):
    """Roll damage once and put it through each character's armor: a mine, a live wire, a missed grenade."""

    characters: tuple[Id, ...]
    dice: Name
    damage_type: DamageType = "normal"
    label: Text = ""

    def decide(self, scene: Scene) -> None:
        victims = distinct(scene, self.characters)
        check_dice(self.dice)
        seen_by = widest(each.witnesses for each in victims)
        made = scene.roll(self.dice, "hazard", seen_by, about=f"{self.damage_type} damage", words=self.label)
        for victim in victims:
            land(scene, victim, Blow(dice=self.dice, damage_type=self.damage_type), [Hit(made.total)])
