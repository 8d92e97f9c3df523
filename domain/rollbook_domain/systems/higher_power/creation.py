"""Making a character: the file, its limits, and NPCs from the bestiary."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import field, frozen

from rollbook_domain.sdk import (
    ADJUSTMENTS,
    WOUNDS,
    XP,
    Appraisal,
    Character,
    CharacterFile,
    Count,
    CounterSet,
    Effects,
    Game,
    Name,
    NumberAdjusted,
    Points,
    Refusal,
    Scene,
    Sum,
    counted,
    near,
    normalize_name,
    one_named,
    outfit,
)
from rollbook_domain.systems.higher_power import character_build, stat_blocks
from rollbook_domain.systems.higher_power.attributes import SECONDARY
from rollbook_domain.systems.higher_power.content_types import (
    ADVANTAGES,
    ITEMS,
    PRIMARY,
    RACES,
    SKILLS,
    attribute_code,
    attribute_scores,
    skill_attributes,
    skill_fault,
)
from rollbook_domain.systems.higher_power.skills import INVENTED_SKILLS, all_skills, invented, skill_named
from rollbook_events.higher_power.content import Advantage, Opponent, Score, Skill
from rollbook_events.higher_power.growth import AdvantageGranted, ScoresBought, ScoreSet, SkillInvented

ATTRIBUTE_POINTS = 30
ATTRIBUTE_CAP = 6
SKILL_POINTS_AN_IQ = 10
SKILL_CAP = 8
_AVERAGE_SCORE = 4

_COUNTERS = {
    each.name: each
    for each in (
        XP,
        WOUNDS,
        character_build.SHOCK,
        character_build.MORALE,
        character_build.HEROISM,
        character_build.SPARE_ATTRIBUTE_POINTS,
        character_build.SPARE_SKILL_POINTS,
    )
}


@frozen(kw_only=True)
class Progress:
    """What has changed in play. Only the GM may bring in a character who has any."""

    attributes: Mapping[Name, Score] = field(factory=dict)
    skills: Mapping[Name, Score] = field(factory=dict)
    counters: Mapping[Name, Count] = field(factory=dict)
    corrections: Mapping[Name, int] = field(factory=dict)


@frozen(kw_only=True)
class HigherPowerFile(CharacterFile):
    attributes: Mapping[Name, Score]  # before advantages
    skills: Mapping[Name, Score] = field(factory=dict)
    invented_skills: Mapping[Name, tuple[Name, ...]] = field(factory=dict)
    race: Name | None = None
    advantages: tuple[Name, ...] = ()
    progress: Progress | None = None


def _invented(game: Game, file: HigherPowerFile) -> list[Skill]:
    if len(file.invented_skills) > INVENTED_SKILLS:
        raise Refusal("limit", f"A character may invent {INVENTED_SKILLS} skills")
    own = [Skill(name=name, attributes=attributes) for name, attributes in file.invented_skills.items()]
    if len({normalize_name(each.name) for each in own}) < len(own):
        raise Refusal("invalid", "An invented skill is given twice")
    return [invented(game, each.name, each.attributes) for each in own if not _in_catalogue(game, each)]


def _in_catalogue(game: Game, skill: Skill) -> bool:
    """Whether the catalogue has this skill with the same attributes, so that it need not be invented."""
    known = SKILLS.find(game, skill.name)
    return known is not None and set(skill_attributes(known)) == set(skill_attributes(skill))


def _ratings(game: Game, given: Mapping[str, int], own: Iterable[Skill] = ()) -> dict[str, int]:
    own_names = [skill.name for skill in own]
    ratings: dict[str, int] = {}
    for typed, value in given.items():
        exact = SKILLS.find(game, typed)
        name = (
            exact.name if exact else one_named(typed, own_names) or SKILLS.named(game, typed, "invalid").name
        )
        if name in ratings:
            raise Refusal("invalid", f"{name} is given twice")
        ratings[name] = value
    return ratings


def _advantages(game: Game, file: HigherPowerFile) -> list[Advantage]:
    named = [RACES.match(game, file.race or ""), *(ADVANTAGES.match(game, each) for each in file.advantages)]
    return [each for each in dict.fromkeys(named) if each]


def _points(
    scores: Mapping[str, int], ratings: Mapping[str, int], advantages: Iterable[Advantage]
) -> list[Points]:
    """Skill points go by the Intellect that the character starts with, race and advantages included."""
    effects = Effects((each.name, each.effects) for each in advantages)
    intellect = effects.apply(Sum.of("", scores["IQ"]), "IQ", PRIMARY["IQ"]).at_least(1)
    for_skills = SKILL_POINTS_AN_IQ * intellect.total
    return [
        {
            "label": "Attribute points",
            "left": ATTRIBUTE_POINTS - sum(scores.values()),
            "of": ATTRIBUTE_POINTS,
        },
        {"label": "Skill points", "left": for_skills - sum(ratings.values()), "of": for_skills},
    ]


def _out_of_bounds(scores: Mapping[str, int], lowest: int, cap: int) -> Iterator[str]:
    for name, score in scores.items():
        if score > cap:
            yield f"{PRIMARY.get(name, name)} {score} is over the starting cap of {cap}"
        elif score < lowest:
            yield f"{PRIMARY.get(name, name)} {score} is under the minimum of {lowest}"


def appraise(game: Game, file: HigherPowerFile) -> Appraisal:
    scores, own = attribute_scores(dict(file.attributes)), _invented(game, file)
    ratings = _ratings(game, file.skills, own)
    points = _points(scores, ratings, _advantages(game, file))
    faults = [*_out_of_bounds(scores, 1, ATTRIBUTE_CAP), *_out_of_bounds(ratings, 0, SKILL_CAP)]
    faults += [fault for skill in own if (fault := skill_fault(skill))]
    faults += [
        f"{p['label']}: {p['of'] - p['left']} are spent of {p['of']}, {counted(-p['left'], 'point')} too many"
        for p in points
        if p["left"] < 0
    ]
    limits = {**dict.fromkeys(PRIMARY, (1, ATTRIBUTE_CAP)), "skills": (0, SKILL_CAP)}
    return {"faults": faults, "points": points, "limits": {name: list(each) for name, each in limits.items()}}


def _grant(scene: Scene, who: Character, advantages: Iterable[str]) -> None:
    for advantage in dict.fromkeys(ADVANTAGES.named(scene.game, name, "invalid") for name in advantages):
        scene.emit(AdvantageGranted(*who.tag, advantage), who.keepers)


def create(scene: Scene, who: Character, file: HigherPowerFile) -> None:
    scores, own = attribute_scores(dict(file.attributes)), _invented(scene.game, file)
    ratings = {name: value for name, value in _ratings(scene.game, file.skills, own).items() if value}
    spare = [max(0, each["left"]) for each in _points(scores, ratings, _advantages(scene.game, file))]
    scene.emit(ScoresBought(*who.tag, scores, ratings, *spare), who.keepers)
    for skill in own:
        scene.emit(SkillInvented(*who.tag, skill), who.keepers)
    if file.race:
        scene.emit(
            AdvantageGranted(*who.tag, RACES.named(scene.game, file.race, "invalid"), race=True), who.keepers
        )
    if file.advantages:
        scene.gm_only("grant advantages")
        _grant(scene, who, file.advantages)
    if file.progress:
        scene.gm_only("bring in a character who has progress")
        _restore(scene, who, file.progress)


def _one_of(name: str, known: Iterable[str], section: str) -> str:
    key = normalize_name(name).replace(" ", "_")
    if key not in known:
        raise Refusal("invalid", f"progress: {section}: there is no {name}.{near(key, known)}")
    return key


def _restore(scene: Scene, who: Character, progress: Progress) -> None:
    for name, score in progress.attributes.items():
        scene.emit(ScoreSet(*who.tag, "attribute", attribute_code(name, "invalid"), score), who.keepers)
    for name, score in progress.skills.items():
        skill = skill_named(scene.game, who.id, name, "invalid")
        scene.emit(ScoreSet(*who.tag, "skill", skill.name, score), who.keepers)
    for name, count in progress.counters.items():
        scene.emit(CounterSet(*who.tag, _one_of(name, _COUNTERS, "counters"), count), who.keepers)
    for name, amount in progress.corrections.items():
        if abs(amount) > 2_000_000:
            raise Refusal("invalid", f"progress: corrections: {name} is too large")
        scene.emit(NumberAdjusted(*who.tag, _one_of(name, SECONDARY, "corrections"), amount), who.keepers)


def spawn(scene: Scene, who: Character, opponent: Opponent | None) -> None:
    opponent = opponent or Opponent(name=who.name, attributes={})
    scores = attribute_scores(dict(opponent.attributes) or dict.fromkeys(PRIMARY, _AVERAGE_SCORE))
    ratings = _ratings(scene.game, opponent.skills)
    scene.emit(ScoresBought(*who.tag, scores, ratings), who.keepers)
    _grant(scene, who, opponent.advantages)
    stat_blocks.arm(scene, who, opponent)
    for name in opponent.items:
        outfit(scene, who, ITEMS.named(scene.game, name), 1, equipped=True)
    stat_blocks.bring_to_figures(scene, who, opponent)


def file_of(game: Game, who: Character) -> HigherPowerFile:
    began, granted = game.get(character_build.BEGINNINGS, who.id), game.get(character_build.GRANTED, who.id)
    points = _points(began.attributes, began.ratings, (each.advantage for each in granted))
    spare = (max(0, each["left"]) for each in points)
    at_first = {name: facet.default for name, facet in _COUNTERS.items()}
    at_first |= zip(
        (character_build.SPARE_ATTRIBUTE_POINTS.name, character_build.SPARE_SKILL_POINTS.name),
        spare,
        strict=True,
    )
    ratings = {
        each.name: character_build.rating(game, who.id, each.name)
        for each in all_skills(game, who.id).values()
    }

    def changed(now: Mapping[str, int], then: Mapping[str, int]) -> dict[str, int]:
        return {name: value for name, value in now.items() if value != then.get(name, 0)}

    progress = Progress(
        attributes=changed(game.get(character_build.SCORES, who.id), began.attributes),
        skills=changed(ratings, began.ratings),
        counters=changed({name: game.get(facet, who.id) for name, facet in _COUNTERS.items()}, at_first),
        corrections=dict(game.get(ADJUSTMENTS, who.id)),
    )
    return HigherPowerFile(
        name=who.name,
        attributes=began.attributes,
        skills=began.ratings,
        invented_skills={
            each.name: each.attributes for each in game.get(character_build.INVENTED, who.id).values()
        },
        race=next((each.advantage.name for each in granted if each.race), None),
        advantages=tuple(each.advantage.name for each in granted if not each.race),
        progress=progress if progress != Progress() else None,
    )
