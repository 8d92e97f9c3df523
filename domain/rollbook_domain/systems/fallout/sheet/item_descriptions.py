"""An item's numbers in a few words."""

from collections.abc import Iterable, Iterator

from rollbook_domain.sdk import Effect, Item, listed
from rollbook_domain.systems.fallout.combat.weapons import is_close
from rollbook_domain.systems.fallout.content.effect_vocabulary import DAMAGE_TYPES
from rollbook_events.fallout.gear import Ammunition, Armor, Arms, Bonus, Chem, Kit


def describe_weapon(weapon: Arms) -> str:
    damage = ["ammunition"] * bool(weapon.calibers and not weapon.damage) + [*filter(None, [weapon.damage])]
    if weapon.calibers and weapon.damage and weapon.damage.isdecimal():
        damage = ["ammunition", weapon.damage]
    kind = "" if weapon.damage_type == "normal" else f"{weapon.damage_type} "
    current_stats = [f"{kind}damage " + " + ".join(damage + ["Melee Damage"] * weapon.melee_damage)]
    ways = (("", weapon.single), ("aimed ", weapon.aimed), ("burst ", weapon.burst))
    current_stats += [f"{way}{cost} AP" for way, cost in ways if cost]
    if weapon.range_a_strength:
        current_stats.append(f"range {weapon.range_a_strength} x ST")
    elif not is_close(weapon) or weapon.range > 1:
        current_stats.append(f"range {weapon.range}")
    current_stats += [f"holds {weapon.magazine} x {listed(weapon.calibers, 'or')}"] if weapon.calibers else []
    current_stats += [f"needs ST {weapon.strength}"] if weapon.strength > 1 else []
    current_stats += (
        ["two-handed"] * (weapon.hands == 2) + ["skips DT"] * weapon.pierces + ["ignites"] * weapon.ignites
    )
    current_stats += [f"critical {weapon.critical:+}"] if weapon.critical else []
    return ", ".join(current_stats + ([weapon.poison] if weapon.poison else []))


def _ammunition(rounds: Ammunition) -> str:
    current_stats = [rounds.damage or rounds.caliber]
    current_stats += [f"{name} {value:+}" for name, value in (("AC", rounds.ac), ("DR", rounds.dr)) if value]
    return ", ".join(current_stats + ["skips DT"] * rounds.pierces + ["ignites"] * rounds.ignites)


def _armor(armor: Armor) -> str:
    types = [each for each in DAMAGE_TYPES if each in armor.dr or each in armor.dt]
    return ", ".join([f"AC {armor.ac}", *(f"{t} {armor.dt.get(t, 0)}/{armor.dr.get(t, 0)}" for t in types)])


def _effects(effects: Iterable[Effect]) -> str:
    return ", ".join(
        f"{each.target.replace('_', ' ')} {each.value:+}" + (f" ({each.when})" if each.when else "")
        for each in effects
        if each.op == "add"
    )


def _chem(chem: Chem) -> Iterator[str]:
    yield f"heals {chem.heals}" if chem.heals else "cures a level of poison" * chem.antidote
    for phase in chem.phases:
        if (
            does := _effects(phase.effects)
            or (phase.damage and f"{phase.damage} damage")
            or (phase.rads and f"rads {phase.rads:+}")
        ):
            yield f"{'then ' * phase.after_effect}{does}"
    yield f"addiction {chem.addiction}%" if chem.addiction else ""


def _bonus(bonus: Bonus) -> str:
    narrowed = bonus.area or bonus.when
    return f"{bonus.skill}{f' ({narrowed})' if narrowed else ''} {bonus.bonus:+}"


def describe_item(item: Item) -> str:
    current_stats = []
    if isinstance(item, Kit):
        current_stats += [describe_weapon(item.weapon)] if item.weapon else []
        current_stats += [_ammunition(item.ammunition)] if item.ammunition and not item.weapon else []
        current_stats += [_armor(item.armor)] if item.armor else []
        current_stats += _chem(item.chem) if item.chem else []
        current_stats += [_bonus(each) for each in (item.book, item.tool) if each]
        current_stats += [f"one sure {item.succeeds_at}"] if item.succeeds_at else []
        current_stats += [f"the GM applies: {item.gm_applies}"] if item.gm_applies else []
    return "; ".join(filter(None, (*current_stats, _effects(item.effects))))
