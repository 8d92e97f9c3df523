"""The game's types of content, and their validation."""

from rollbook_domain.sdk import Code, Effect, Entry, Game, Refusal, Shelf, listed, near, normalize_name, parse
from rollbook_domain.systems.higher_power.table_layouts import ITEM_TABLES, OPPONENT_TABLE, SKILL_TABLE
from rollbook_events.higher_power.content import ATTRIBUTE_NAMES, Advantage, Gear, Opponent, Skill

SKILLS = Shelf("skills", "skill", Skill, tables=(SKILL_TABLE,))
ADVANTAGES = Shelf("advantages", "advantage", Advantage)
RACES = Shelf("races", "race", Advantage)
ITEMS = Shelf("items", "item", Gear, tables=ITEM_TABLES)
OPPONENTS = Shelf(
    "opponents", "opponent", Opponent, secret=True, tables=(OPPONENT_TABLE,), assumed={"attributes": {}}
)

_LONGEST_MELEE_YARDS = 3

PRIMARY = ATTRIBUTE_NAMES
_CODES = {normalize_name(spelling): code for code, name in PRIMARY.items() for spelling in (code, name)}

_SECONDARY = {
    **{key: key for key in ("initiative", "defense", "armor", "speed", "shock", "morale", "heroism")},
    **dict.fromkeys(("health", "max health", "maximum health"), "max_health"),
    "heroism points": "heroism",
    "defense percentile": "defense",
    "d%": "defense",
}

# What an effect may target, besides an attribute or a skill. Only those of a roll may have a `when`.
SHEET_TARGETS = ("max_health", "initiative", "defense", "armor", "speed", "skills")
ROLL_TARGETS = ("checks", "attacks", "damage")


def attribute_code(name: str, code: Code = "not_found") -> str:
    if normalize_name(name) not in _CODES:
        hint = near(name, PRIMARY.values()) or f" They are {listed(PRIMARY)}."
        raise Refusal(code, f"There is no attribute called {name}.{hint}")
    return _CODES[normalize_name(name)]


def secondary_key(name: str) -> str | None:
    """The sheet's key for this name, if it is that of a secondary attribute."""
    return _SECONDARY.get(normalize_name(name).replace("_", " "))


def attribute_scores(given: dict[str, int]) -> dict[str, int]:
    scores: dict[str, int] = {}
    for name, score in given.items():
        code = attribute_code(name, "invalid")
        if code in scores:
            raise Refusal("invalid", f"{PRIMARY[code]} is given twice")
        scores[code] = score
    if missing := [name for code, name in PRIMARY.items() if code not in scores]:
        raise Refusal("invalid", f"There is no score for {listed(missing)}")
    return {code: scores[code] for code in PRIMARY}


def skill_attributes(skill: Skill) -> list[str]:
    return list(dict.fromkeys(attribute_code(each, "invalid") for each in skill.attributes))


def skill_fault(skill: Skill) -> str | None:
    if secondary_key(skill.name) or normalize_name(skill.name) in (
        *_CODES,
        *SHEET_TARGETS,
        *ROLL_TARGETS,
        "xp",
    ):
        raise Refusal("invalid", f"A skill cannot be called {skill.name}, which already means something")
    count = len(skill_attributes(skill))
    if count == 0:
        raise Refusal("invalid", f"{skill.name} needs an attribute")
    return f"{skill.name} has {count} attributes, and a skill may have one or two" if count > 2 else None


def check_effect(game: Game, effect: Effect) -> None:
    target = normalize_name(effect.target)
    if target in ROLL_TARGETS or SKILLS.find(game, target):
        return
    if target not in SHEET_TARGETS and target not in _CODES:
        known = [*PRIMARY, *SHEET_TARGETS, *ROLL_TARGETS, *(each.name for each in SKILLS.all(game).values())]
        raise Refusal("invalid", f"No rule reads an effect on {effect.target}.{near(effect.target, known)}")
    if effect.when:
        raise Refusal("invalid", f"Only an effect on a skill, {listed(ROLL_TARGETS, 'or')} may have a when")


def natural_weapon(opponent: Opponent) -> Gear | None:
    """The attack of a stat block."""
    if opponent.damage is None:
        return None
    return Gear(
        name=opponent.attack or "Attack",
        skill=opponent.skill or "Unarmed Fighting",
        damage=opponent.damage,
        melee=(opponent.reach or 1) <= _LONGEST_MELEE_YARDS,
        reach=opponent.reach,
        natural=True,
    )


def check_entry(game: Game, entry: Entry) -> None:
    if isinstance(entry, Skill) and (fault := skill_fault(entry)):
        raise Refusal("invalid", fault)
    if isinstance(entry, Advantage | Gear):
        for effect in entry.effects:
            check_effect(game, effect)
    if isinstance(entry, Gear):
        if (entry.skill is None) != (entry.damage is None):
            raise Refusal("invalid", "A weapon needs both a skill and damage")
        if entry.reach and not entry.damage:
            raise Refusal("invalid", "Only a weapon has a reach")
        if entry.skill and entry.damage:
            SKILLS.spelt(game, entry.skill)
            if parse(entry.damage).highest > 10_000:
                raise Refusal("invalid", "A weapon's damage may reach 10,000 at most")
    if isinstance(entry, Opponent):
        if not (entry.attributes or entry.health):
            raise Refusal("invalid", "An opponent needs attributes, or its health")
        if entry.attributes:
            attribute_scores(dict(entry.attributes))
        attacks = any((entry.attack, entry.chance, entry.damage, entry.skill, entry.reach))
        if attacks and not (entry.chance and entry.damage):
            raise Refusal("invalid", "An attack needs both a chance and damage")
        if weapon := natural_weapon(entry):
            check_entry(game, weapon)
        if len({normalize_name(name) for name in entry.skills}) < len(entry.skills):
            raise Refusal("invalid", "A skill is given twice")
        for shelf, names in ((SKILLS, entry.skills), (ADVANTAGES, entry.advantages), (ITEMS, entry.items)):
            for name in names:
                shelf.spelt(game, name)
