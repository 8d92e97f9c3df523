"""The vocabulary of effects: what they can change, and when.

A `when` is one clause, or several separated by commas, all of which must hold. A clause that is not listed
below is a switch: it depends on the story, and holds if the roll names it in `switches`.
"""

from functools import lru_cache
from typing import Literal, get_args

from rollbook_domain.sdk import normalize_name
from rollbook_events.fallout.combat import Location, Mode
from rollbook_events.fallout.gear import DamageType, Style

Facts = frozenset[str]
NO_FACTS: Facts = frozenset()

DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
LOCATIONS: tuple[Location, ...] = get_args(Location)

Secondary = Literal[
    "action_points",
    "armor_class",
    "melee_damage",
    "sequence",
    "critical_chance",
    "healing_rate",
    "poison_resistance",
    "radiation_resistance",
]
# Read from the race, traits and perks alone, and with no `when`.
GrowthTarget = Literal[
    "health_a_level",
    "skill_points_a_level",
    "perk_interval",
    "xp_percent",
    "levels_at_once",
    "perk_waiver",
    "tags",
    "trait_swaps",
    "evasion",
    "reputation",
    "always_admired",
    "caps_found",
    "ammunition_found",
    "spared_by_critters",
]
# These may depend on the time of day, on wounds and on conditions.
StandingTarget = Literal[
    "action_points",
    "armor_class",
    "agility_armor",
    "melee_damage",
    "sequence",
    "healing_rate",
    "natural_resistance",
    "poison_resistance",
    "radiation_resistance",
    "radiation_harm",
    "knockdown_chance",
    "knockout_chance",
    "limbs_mend_in_hours",
    "hands",
    "move_cost",
    "free_hexes",
    "hexes_a_turn",
    "stance_cost",
    "getting_up_cost",
    "ready_cost",
    "revive_cost",
    "healing_bonus",
    "book_bonus",
    "chem_duration",
    "after_effect_duration",
    "addiction_chance",
    "withdrawal_duration",
    "awareness",
    "feels_others",
]
# These may also depend on the roll and its switches.
RollTarget = Literal[
    "skills",
    "stat_checks",
    "attacks",
    "attack_cost",
    "can_attack",
    "can_aim",
    "weapon_strength",
    "range_perception",
    "throwing_strength",
    "braced",
    "critical_chance",
    "lucky_criticals",
    "critical_miss_from",
    "critical_damage",
    "injury_holds_from",
    "damage",
    "damage_percent",
    "damage_after_armor",
]
# The defender's. These may depend on the body part that is aimed at.
LocationTarget = Literal["cover", "criticals_against"]
Target = GrowthTarget | StandingTarget | RollTarget | LocationTarget
PROTECTION_TARGETS = ("dt", "dr", *(f"{each} {what}" for each in DAMAGE_TYPES for what in ("dt", "dr")))

BY_DAY, AT_NIGHT = "by day", "at night"
HEALTH_UNDER = {"under half health": 2, "under a fifth of health": 5}
WHILE = "while "  # followed by the name of a condition that has effects
USING = "using "  # followed by the name of a skill or an area
# Switches that a map answers.
AWAY, TOGETHER = "away from the party", "with the whole party"
DAMAGE_BONUS, MENDING = "damage bonus", "mending"
_OF_A_ROLL = frozenset(
    (
        *(*get_args(Style), *get_args(Mode), *DAMAGE_TYPES, *LOCATIONS),
        *("ranged", "close", "one-handed", "two-handed", DAMAGE_BONUS, MENDING),
    )
)


@lru_cache(maxsize=1024)
def clauses(when: str) -> Facts:
    return frozenset(normalize_name(each) for each in when.split(",") if each.strip())


def is_standing(clause: str) -> bool:
    return clause in (BY_DAY, AT_NIGHT, *HEALTH_UNDER) or clause.startswith(WHILE)


def is_switch(clause: str) -> bool:
    return not (is_standing(clause) or clause in _OF_A_ROLL or clause.startswith(USING))


@lru_cache(maxsize=1024)
def using(*names: str | None) -> Facts:
    return frozenset(USING + normalize_name(name) for name in names if name)
