"""The game's kinds of content, and its stats, skills and areas by name."""

from collections.abc import Mapping
from typing import Any

from rollbook_domain.sdk import Code, Game, Refusal, Shelf, listed, near, normalize_name, one_named
from rollbook_domain.systems.fallout.content.table_layouts import ITEM_TABLES, opponent_table, skill_table
from rollbook_events.fallout import content
from rollbook_events.fallout.content import FalloutSkill
from rollbook_events.fallout.gear import Kit

STATS = {
    "ST": "Strength",
    "PE": "Perception",
    "EN": "Endurance",
    "CH": "Charisma",
    "IN": "Intelligence",
    "AG": "Agility",
    "LK": "Luck",
}
_SHORT = {
    "ST": ["STR"],
    "PE": ["PER"],
    "EN": ["END"],
    "CH": ["CHA"],
    "IN": ["INT"],
    "AG": ["AGI", "AGL"],
    "LK": ["LCK", "LUK"],
}
SPELLINGS = {code: (code, name, *_SHORT[code]) for code, name in STATS.items()}
STAT_CODES = {normalize_name(each): code for code, spellings in SPELLINGS.items() for each in spellings}

SKILLS = Shelf("skills", "skill", FalloutSkill, tables=(skill_table(SPELLINGS),))
RACES = Shelf("races", "race", content.Race)
TRAITS = Shelf("traits", "trait", content.Trait)
PERKS = Shelf("perks", "perk", content.Perk)
AFFLICTIONS = Shelf("conditions", "condition", content.Affliction)
POISONS = Shelf("poisons", "poison", content.Poison)
SICKNESSES = Shelf("sicknesses", "sickness", content.Sickness)
MOVES = Shelf("moves", "unarmed move", content.UnarmedMove)
ITEMS = Shelf("items", "item", Kit, tables=ITEM_TABLES)
PLANS = Shelf("plans", "plan", content.Plan)
OPPONENTS = Shelf(
    "opponents", "opponent", content.FalloutOpponent, secret=True, tables=(opponent_table(SPELLINGS),)
)
EVERY: tuple[Shelf[Any], ...] = (
    *(SKILLS, RACES, TRAITS, PERKS, AFFLICTIONS, POISONS, SICKNESSES),
    *(MOVES, ITEMS, PLANS, OPPONENTS),
)

CAPS = "Caps"
REPAIR = "Repair and Building"
_IN_THE_MANUAL = {"repair": REPAIR, "repair & building": REPAIR, "pilot": "Driving"}


def stat_code(name: str, code: Code = "not_found") -> str:
    if normalize_name(name) not in STAT_CODES:
        hint = near(name, STATS.values()) or f" They are {listed(STATS)}."
        raise Refusal(code, f"There is no attribute called {name}.{hint}")
    return STAT_CODES[normalize_name(name)]


def stat_scores(given: Mapping[str, int]) -> dict[str, int]:
    scores: dict[str, int] = {}
    for name, score in given.items():
        code = stat_code(name, "invalid")
        if code in scores:
            raise Refusal("invalid", f"{STATS[code]} is given twice")
        scores[code] = score
    if missing := [name for code, name in STATS.items() if code not in scores]:
        raise Refusal("invalid", f"There is no score for {listed(missing)}")
    return {code: scores[code] for code in STATS}


def skill_named(game: Game, name: str, code: Code = "not_found") -> FalloutSkill:
    return SKILLS.match(game, name) or SKILLS.named(
        game, _IN_THE_MANUAL.get(normalize_name(name), name), code
    )


def area_of(skill: FalloutSkill, name: str) -> str | None:
    """In the book's spelling; None if the skill has no such area."""
    known = one_named(name, skill.areas)
    return known or (name if skill.open_areas else None)


def no_such_area(skill: FalloutSkill, name: str) -> str:
    if not skill.areas:
        return f"{skill.name} has no areas"
    return f"{skill.name} has no area called {name}: choose {listed(skill.areas, 'or')}"


def area_named(skill: FalloutSkill, name: str | None) -> str | None:
    if name is not None and not area_of(skill, name):
        raise Refusal("not_found", no_such_area(skill, name))
    return name and area_of(skill, name)
