"""An item's numbers in a few words."""

from collections.abc import Iterable, Iterator

from rollbook_domain.sdk import Effect, Item, listed
from rollbook_domain.systems.fallout.combat.damage import after_wear
from rollbook_domain.systems.fallout.combat.weapons import is_close
from rollbook_domain.systems.fallout.content.effect_vocabulary import DAMAGE_TYPES
from rollbook_events.fallout.gear import Ammunition, Armor, Arms, Bonus, Chem, Kit


def describe_weapon(weapon: Arms) -> str:
    own = (weapon.damage or "").removeprefix("+")
    damage = ["ammunition"] * bool(weapon.calibers and (not own or own.isdecimal())) + [own] * bool(own)
    kind = "" if weapon.damage_type == "normal" else f"{weapon.damage_type} "
    figures = [f"{kind}damage " + " + ".join(damage + ["Melee Damage"] * weapon.melee_damage)]
    ways = (("", weapon.single), ("aimed ", weapon.aimed), ("burst ", weapon.burst))
    figures += [f"{way}{cost} AP" for way, cost in ways if cost]
    if weapon.range_a_strength:
        figures.append(f"range {weapon.range_a_strength} x ST")
    elif not is_close(weapon) or weapon.range > 1:
        figures.append(f"range {weapon.range}")
    figures += [f"blast {weapon.radius}"] if weapon.radius else []
    figures += [f"holds {weapon.magazine} x {listed(weapon.calibers, 'or')}"] if weapon.calibers else []
    figures += [f"needs ST {weapon.strength}"] if weapon.strength > 1 else []
    figures += (
        ["two-handed"] * (weapon.hands == 2) + ["skips DT"] * weapon.pierces + ["ignites"] * weapon.ignites
    )
    figures += [f"critical {weapon.critical:+}"] if weapon.critical else []
    return ", ".join(figures + ([weapon.poison] if weapon.poison else []))


def _ammunition(rounds: Ammunition) -> str:
    figures = [rounds.damage or rounds.caliber]
    figures += [f"{name} {value:+}" for name, value in (("AC", rounds.ac), ("DR", rounds.dr)) if value]
    return ", ".join(figures + ["skips DT"] * rounds.pierces + ["ignites"] * rounds.ignites)


def _armor(armor: Armor, boxes: int) -> str:
    pairs = (
        f"{each} {after_wear(armor.dt.get(each, 0), boxes)}/{after_wear(armor.dr.get(each, 0), boxes)}"
        for each in DAMAGE_TYPES
        if each in armor.dr or each in armor.dt
    )
    return ", ".join([f"AC {armor.ac}", *pairs])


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


def describe_item(item: Item, boxes: int = 0) -> str:
    """Armor is given as it is with these `boxes` of wear."""
    figures = []
    if isinstance(item, Kit):
        figures += [describe_weapon(item.weapon)] if item.weapon else []
        figures += [_ammunition(item.ammunition)] if item.ammunition and not item.weapon else []
        figures += [_armor(item.armor, boxes)] if item.armor else []
        figures += _chem(item.chem) if item.chem else []
        figures += [_bonus(each) for each in (item.book, item.tool) if each]
        figures += [f"one sure {item.succeeds_at}"] if item.succeeds_at else []
        figures += [f"the GM applies: {item.gm_applies}"] if item.gm_applies else []
    return "; ".join(filter(None, (*figures, _effects(item.effects))))
