"""The character sheet, in sections that change at different times."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from rollbook_domain.sdk import XP, Game, derived, enrolled, health, pooled
from rollbook_domain.systems.fallout.character import character_build
from rollbook_domain.systems.fallout.character.advancement import xp_for
from rollbook_domain.systems.fallout.character.derived_stats import (
    DerivedStats,
    current_stats,
    max_health,
    secondary,
)
from rollbook_domain.systems.fallout.character.karma import KARMA, reputation
from rollbook_domain.systems.fallout.combat.damage import GUARDS, protection_sum
from rollbook_domain.systems.fallout.content.content_types import SKILLS
from rollbook_domain.systems.fallout.content.effect_vocabulary import DAMAGE_TYPES
from rollbook_domain.systems.fallout.downtime.trading import caps_of
from rollbook_events.fallout.content import FalloutSkill, Feature
from rollbook_events.fallout.gear import DamageType


class SkillPercent(TypedDict):
    percent: int
    area: NotRequired[str]
    area_percent: NotRequired[int]


class FeatureLine(TypedDict):
    """`gm_applies` is the part of it that Rollbook leaves to the GM, if any."""

    name: str
    kind: Literal["race", "trait", "perk"]
    rank: int
    text: str
    gm_applies: str


class ProtectionLine(TypedDict):
    dt: int
    dr: int


class _Figures(TypedDict):
    system: Literal["fallout"]
    name: str
    race: str
    traits: Sequence[str]
    perks: Mapping[str, int]  # the rank of each
    features: Sequence[FeatureLine]
    attributes: Mapping[str, int]
    unspent_attribute_points: int
    max_health: int
    action_points: int  # the full allowance
    armor_class: int
    melee_damage: int
    sequence: int
    critical_chance: int
    healing_rate: int
    poison_resistance: int
    radiation_resistance: int
    tags: Sequence[str]
    skills: Mapping[str, SkillPercent]
    xp_value: int  # of an opponent


class _Counts(TypedDict):
    level: int
    xp: int
    next_level_xp: int
    skill_points: int
    perk_picks: int
    rads: int
    caps: int
    karma: int
    reputation: int  # their Karma, as it counts in how people react


class _Protection(TypedDict):
    protection: Mapping[str, ProtectionLine]  # by type of damage


class _Health(TypedDict):
    health: int


class FalloutSheet(_Figures, _Protection, _Counts, _Health):
    pass


def _skill_line(own: DerivedStats, skill: FalloutSkill) -> SkillPercent:
    line: SkillPercent = {"percent": own.skill(skill).total}
    if special := own.build.origin.specializations.get(skill.name):
        line["area"], line["area_percent"] = special.area, own.percent(skill, special.area).total
    return pooled(line)


def _feature_line(feature: Feature, kind: Literal["race", "trait", "perk"], rank: int = 1) -> FeatureLine:
    return pooled(
        FeatureLine(name=feature.name, kind=kind, rank=rank, text=feature.text, gm_applies=feature.gm_applies)
    )


@derived
def _stats(game: Game, character: str) -> _Figures:
    own, skills = current_stats(game, character), SKILLS.all(game).values()
    origin, perks = own.build.origin, {each.name: each for each in own.build.perks}

    def total(key: str) -> int:
        return secondary(game, character, key).total

    return {
        "system": "fallout",
        "name": enrolled(game, character).name,
        "race": origin.race.name,
        "traits": [each.name for each in own.build.traits],
        "perks": {name: own.build.rank(perk) for name, perk in perks.items()},
        "features": [
            _feature_line(origin.race, "race"),
            *(_feature_line(each, "trait") for each in own.build.traits),
            *(_feature_line(each, "perk", own.build.rank(each)) for each in perks.values()),
        ],
        "attributes": own.stats,
        "unspent_attribute_points": max(0, own.build.unspent_points) if not origin.critter else 0,
        "max_health": max_health(game, character).total,
        "action_points": total("action_points"),
        "armor_class": total("armor_class"),
        "melee_damage": total("melee_damage"),
        "sequence": total("sequence"),
        "critical_chance": total("critical_chance"),
        "healing_rate": total("healing_rate"),
        "poison_resistance": total("poison_resistance"),
        "radiation_resistance": total("radiation_resistance"),
        "tags": [each.name for each in skills if own.build.tagged(each.name)],
        "skills": {each.name: _skill_line(own, each) for each in skills},
        "xp_value": origin.xp_value,
    }


@derived
def _protection(game: Game, character: str) -> _Protection:
    def line(against: DamageType) -> ProtectionLine:
        dt, dr = (protection_sum(game, character, against, guard).total for guard in GUARDS)
        return {"dt": dt, "dr": dr}

    return pooled(_Protection(protection={against: line(against) for against in DAMAGE_TYPES}))


def _counts(game: Game, character: str) -> _Counts:
    level = game.get(character_build.LEVEL, character)
    return {
        "level": level,
        "xp": game.get(XP, character),
        "next_level_xp": xp_for(level + 1),
        "skill_points": game.get(character_build.SKILL_POINTS, character),
        "perk_picks": game.get(character_build.PERK_PICKS, character),
        "rads": game.get(character_build.RADS, character),
        "caps": caps_of(game, character),
        "karma": game.get(KARMA, character),
        "reputation": reputation(game, character),
    }


def _health(game: Game, character: str) -> _Health:
    return {"health": health(game, character)}


SECTIONS = (_stats, _protection, _counts, _health)
