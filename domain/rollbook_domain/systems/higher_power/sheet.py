"""The character sheet, in sections that change at different times."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from rollbook_domain.sdk import (
    EQUIPPED,
    INVENTORY,
    XP,
    Effect,
    Game,
    Item,
    JsonMap,
    derived,
    enrolled,
    health,
    pooled,
    round_shown,
    spent,
)
from rollbook_domain.systems.higher_power import attributes, character_build
from rollbook_domain.systems.higher_power.advancement import attribute_price, skill_price
from rollbook_domain.systems.higher_power.aid import OFFERS, volunteers
from rollbook_domain.systems.higher_power.combat import BARE_HANDS
from rollbook_domain.systems.higher_power.content_types import ITEMS, PRIMARY, skill_attributes
from rollbook_domain.systems.higher_power.opposed import CONTESTS
from rollbook_domain.systems.higher_power.options import ACTIONS_A_TURN, BROKEN_AT, DEATH_AT, MUSCLE_DAMAGE
from rollbook_domain.systems.higher_power.skills import all_skills, skill_percent
from rollbook_events.higher_power.content import Gear


class SkillLine(TypedDict):
    rating: int
    percent: int


class SkillGroup(TypedDict):
    name: str
    skills: Sequence[str]


class Prices(TypedDict):
    """The XP for one more step of each."""

    attributes: Mapping[str, int]
    skills: Mapping[str, int]


class _Scores(TypedDict):
    attributes: Mapping[str, int]
    attribute_percents: Mapping[str, int]
    max_health: int
    initiative: int
    defense: int
    armor: int
    speed: int
    skills: Mapping[str, SkillLine]
    skill_groups: Sequence[SkillGroup]
    skill_attributes: Mapping[str, str]
    race: str | None
    advantages: Sequence[str]
    costs: Prices


class _Counts(TypedDict):
    system: Literal["higher-power"]
    name: str
    health: int
    past_death: int  # damage beyond the Health at which they died, which counts against healing
    shock: int
    morale: int
    broken: bool
    heroism: int
    xp: int
    spare_attribute_points: int
    spare_skill_points: int


class HigherPowerSheet(_Scores, _Counts):
    pass


@derived
def scores(game: Game, character: str) -> _Scores:
    skills, granted = all_skills(game, character).values(), game.get(character_build.GRANTED, character)
    ratings = {skill.name: character_build.rating(game, character, skill.name) for skill in skills}
    return {
        "attributes": {code: attributes.score(game, character, code) for code in PRIMARY},
        "attribute_percents": {c: attributes.attribute_percent(game, character, c).total for c in PRIMARY},
        "max_health": attributes.max_health(game, character).total,
        "initiative": attributes.initiative(game, character).total,
        "defense": attributes.defense(game, character).total,
        "armor": attributes.armor(game, character).total,
        "speed": attributes.speed(game, character).total,
        "skills": {
            skill.name: pooled(
                SkillLine(rating=ratings[skill.name], percent=skill_percent(game, character, skill).total)
            )
            for skill in skills
        },
        "skill_groups": [
            {"name": group, "skills": [skill.name for skill in skills if skill.group == group]}
            for group in dict.fromkeys(skill.group for skill in skills)
        ],
        "skill_attributes": {skill.name: "/".join(skill_attributes(skill)) for skill in skills},
        "race": next((each.advantage.name for each in granted if each.race), None),
        "advantages": [each.advantage.name for each in granted if not each.race],
        "costs": {
            "attributes": {
                code: attribute_price(character_build.bought(game, character, code)) for code in PRIMARY
            },
            "skills": {name: skill_price(game, current) for name, current in ratings.items()},
        },
    }


def counts(game: Game, character: str) -> _Counts:
    morale = game.get(character_build.MORALE, character)
    return {
        "system": "higher-power",
        "name": enrolled(game, character).name,
        "health": max(health(game, character), DEATH_AT.of(game)),
        "past_death": max(DEATH_AT.of(game) - health(game, character), 0),
        "shock": game.get(character_build.SHOCK, character),
        "morale": morale,
        "broken": morale <= BROKEN_AT.of(game),
        "heroism": game.get(character_build.HEROISM, character),
        "xp": game.get(XP, character),
        "spare_attribute_points": game.get(character_build.SPARE_ATTRIBUTE_POINTS, character),
        "spare_skill_points": game.get(character_build.SPARE_SKILL_POINTS, character),
    }


class Weapon(TypedDict):
    weapon: str  # for the attack's argument
    name: str
    figures: str
    summary: str
    equipped: bool


class HigherPowerActions(TypedDict):
    weapons: Sequence[Weapon]
    switches: Sequence[str]
    helpers: Sequence[str]  # characters who have offered aid, in order
    volunteers: Sequence[str]  # those of them who count in a check that nobody called
    actions_left: int | None  # both null outside a fight
    yards_left: int | None


def _muscle_share(game: Game) -> str:
    percent = MUSCLE_DAMAGE.of(game)
    return {0: "", 50: " + half Muscle", 100: " + Muscle"}.get(percent, f" + {percent}% of Muscle")


def _describe_effect(effect: Effect) -> str:
    target = PRIMARY.get(effect.target.upper(), effect.target.replace("_", " "))
    change = {
        "add": f"{effect.value:+}",
        "percent": f"{effect.value:+}%",
        "set": f"is {effect.value}",
        "at_least": f"at least {effect.value}",
        "at_most": f"at most {effect.value}",
    }[effect.op]
    return f"{target} {change}" + (f" ({effect.when})" if effect.when else "")


def describe_item(item: Item, muscle: str = " + Muscle") -> str:
    figures = [_describe_effect(effect) for effect in item.effects]
    if isinstance(item, Gear):
        if item.damage:
            reach = f", reach {item.reach}" if item.reach else ""
            figures.append(f"{item.skill}, {item.damage}{muscle if item.melee else ''}{reach}")
        if item.armor:
            figures.append(f"Armor {item.armor}")
    return "; ".join(reversed(figures))


def summarize_item(game: Game, item: Item) -> str:
    return describe_item(item, _muscle_share(game))


@derived
def _weapons(game: Game, character: str) -> list[Weapon]:
    equipped = game.get(EQUIPPED, character)
    carried = [(held.id, held.item) for held in game.get(INVENTORY, character).values()]
    return [
        {
            "weapon": key,
            "name": item.name,
            "figures": describe_item(item),
            "summary": summarize_item(game, item),
            "equipped": key in equipped,
        }
        for key, item in (*carried, (BARE_HANDS, ITEMS.named(game, BARE_HANDS)))
        if isinstance(item, Gear) and item.damage
    ]


def actions(game: Game, character: str) -> HigherPowerActions:
    round_key = round_shown(game)

    def left(allowance: int, unit: str) -> int | None:
        return max(0, allowance - spent(game, character, round_key, unit)) if round_key else None

    return {
        "weapons": _weapons(game, character),
        "switches": sorted(attributes.effects(game, character).conditions()),
        "helpers": [each for each in game.get(OFFERS, character) if not enrolled(game, each).hidden],
        "volunteers": [each.id for each in volunteers(game, enrolled(game, character)) if not each.hidden],
        "actions_left": left(ACTIONS_A_TURN.of(game), "action"),
        "yards_left": left(attributes.speed(game, character).total, "yards"),
    }


def gauges(actions: HigherPowerActions) -> JsonMap:
    return {"actions left": actions["actions_left"], "yards left": actions["yards_left"]}


class OpenContest(TypedDict):
    name: str
    target: int
    sides: Sequence[str]


class HigherPowerBoard(TypedDict):
    contests: Mapping[str, OpenContest]


def board(game: Game) -> HigherPowerBoard:
    going = (each for each in game.all(CONTESTS).values() if each)
    return {"contests": {c.id: {"name": c.about, "target": c.target, "sides": list(c.sides)} for c in going}}
