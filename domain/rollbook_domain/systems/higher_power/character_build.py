"""A character's stored scores. Each is a separate part, so a Pistols check never depends on Run."""

from collections.abc import Mapping

from attrs import frozen

from rollbook_domain.sdk import XP, Facet, Game, evolves, normalize_name
from rollbook_events.higher_power.content import Advantage, Skill
from rollbook_events.higher_power.growth import (
    AdvantageGranted,
    AdvantageRemoved,
    CreationPointSpent,
    ScoresBought,
    ScoreSet,
    SkillInvented,
    XPSpent,
)
from rollbook_events.higher_power.play import HeroismAwarded, HeroismSpent, MoraleChanged, ShockChanged

STARTING_HEROISM = 1
STARTING_MORALE = 10


@frozen
class Granted:
    advantage: Advantage
    race: bool


@frozen
class Beginnings:
    """The scores as they were at creation, which a character file keeps apart from later progress."""

    attributes: Mapping[str, int]
    ratings: Mapping[str, int]


BEGINNINGS: Facet[Beginnings] = Facet("beginnings", Beginnings, Beginnings({}, {}))
SCORES: Facet[Mapping[str, int]] = Facet("scores", Mapping[str, int], {})
RATINGS: Facet[Mapping[str, int]] = Facet("ratings", Mapping[str, int], {})
INVENTED: Facet[Mapping[str, Skill]] = Facet("invented", Mapping[str, Skill], {})
GRANTED: Facet[tuple[Granted, ...]] = Facet("advantages", tuple[Granted, ...], ())
SPARE_ATTRIBUTE_POINTS: Facet[int] = Facet("spare_attribute_points", int, 0)
SPARE_SKILL_POINTS: Facet[int] = Facet("spare_skill_points", int, 0)
SHOCK: Facet[int] = Facet("shock", int, 0)
MORALE: Facet[int] = Facet("morale", int, STARTING_MORALE)
HEROISM: Facet[int] = Facet("heroism", int, STARTING_HEROISM)


def bought(game: Game, character: str, code: str) -> int:
    return game.get(SCORES, character, code)[code]


def rating(game: Game, character: str, skill: str) -> int:
    return game.get(RATINGS, character, normalize_name(skill)).get(normalize_name(skill), 0)


@evolves(ScoresBought)
def _bought(game: Game, event: ScoresBought) -> None:
    game.put(BEGINNINGS, event.character, Beginnings(event.attributes, event.ratings))
    game.put(SCORES, event.character, event.attributes)
    game.put(RATINGS, event.character, {normalize_name(name): value for name, value in event.ratings.items()})
    game.put(SPARE_ATTRIBUTE_POINTS, event.character, event.attribute_points)
    game.put(SPARE_SKILL_POINTS, event.character, event.skill_points)


def _set_score(game: Game, event: ScoreSet | XPSpent | CreationPointSpent) -> None:
    facet, key = (SCORES, event.score) if event.of == "attribute" else (RATINGS, normalize_name(event.score))
    game.update(facet, event.character, lambda scores: {**scores, key: event.to}, key)


@evolves(ScoreSet)
def _score_set(game: Game, event: ScoreSet) -> None:
    _set_score(game, event)


@evolves(XPSpent)
def _xp_spent(game: Game, event: XPSpent) -> None:
    _set_score(game, event)
    if event.cost:
        game.add(XP, event.character, -event.cost)


@evolves(CreationPointSpent)
def _point_spent(game: Game, event: CreationPointSpent) -> None:
    _set_score(game, event)
    game.add(
        SPARE_ATTRIBUTE_POINTS if event.of == "attribute" else SPARE_SKILL_POINTS,
        event.character,
        -event.cost,
    )


@evolves(SkillInvented)
def _invented(game: Game, event: SkillInvented) -> None:
    key = normalize_name(event.skill.name)
    game.update(INVENTED, event.character, lambda skills: {**skills, key: event.skill}, key)


@evolves(AdvantageGranted)
def _granted(game: Game, event: AdvantageGranted) -> None:
    game.update(GRANTED, event.character, lambda had: (*had, Granted(event.advantage, event.race)))


@evolves(AdvantageRemoved)
def _removed(game: Game, event: AdvantageRemoved) -> None:
    game.update(
        GRANTED, event.character, lambda had: tuple(g for g in had if g.advantage.name != event.advantage)
    )


@evolves(ShockChanged)
def _shock_changed(game: Game, event: ShockChanged) -> None:
    game.put(SHOCK, event.character, event.shock)


@evolves(MoraleChanged)
def _morale_changed(game: Game, event: MoraleChanged) -> None:
    game.put(MORALE, event.character, event.morale)


@evolves(HeroismAwarded)
def _heroism_awarded(game: Game, event: HeroismAwarded) -> None:
    game.add(HEROISM, event.character, event.amount)


@evolves(HeroismSpent)
def _heroism_spent(game: Game, event: HeroismSpent) -> None:
    game.add(HEROISM, event.character, -event.cost)
