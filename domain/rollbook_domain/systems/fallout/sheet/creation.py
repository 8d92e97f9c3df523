"""Making a character: the file, its limits, and NPCs from the bestiary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve, field, frozen

from rollbook_domain.sdk import (
    Appraisal,
    Character,
    CharacterFile,
    Game,
    Modifier,
    Name,
    Refusal,
    Scene,
    counted,
    outfit,
)
from rollbook_domain.systems.fallout.character.advancement import health_a_level
from rollbook_domain.systems.fallout.character.character_build import BUILD, STAT_POINTS, Build
from rollbook_domain.systems.fallout.character.derived_stats import (
    HIGHEST_STAT,
    LOWEST_STAT,
    DerivedStats,
    effects_of,
)
from rollbook_domain.systems.fallout.character.perks import unmet
from rollbook_domain.systems.fallout.content.content_types import (
    ITEMS,
    OPPONENTS,
    RACES,
    SPELLINGS,
    STATS,
    TRAITS,
    area_of,
    no_such_area,
    skill_named,
    stat_scores,
)
from rollbook_domain.systems.fallout.content.stat_blocks import critter_of
from rollbook_domain.systems.fallout.sheet import file_progress as progresses
from rollbook_domain.systems.fallout.sheet.file_progress import FalloutProgress, GearState
from rollbook_events.fallout.content import FalloutOpponent, Feature, Race
from rollbook_events.fallout.growth import Origin, OriginChosen, Specialization

TRAITS_AT_MOST = 2
TAGS = 3
SPECIALIZATION_CAP = 15
_AVERAGE = dict.fromkeys(STATS, 5)
_LONGEST_LIST = 100


@frozen(kw_only=True)
class FalloutFile(CharacterFile):
    race: Name = "Human"
    traits: tuple[Name, ...] = ()
    attributes: Mapping[Name, Modifier]  # after race and traits
    tags: tuple[Name, ...] = ()
    specializations: Mapping[Name, Specialization] = field(factory=dict)
    gear: tuple[GearState, ...] = ()  # with none, guns are loaded from the ammunition carried
    critter: Name | None = None  # an opponent, whose figures stand in for a race
    progress: FalloutProgress | None = None


def _modifiers(features: Iterable[Feature]) -> dict[str, int]:
    effects = effects_of(features)
    return {
        code: sum(each.value for _, each in effects.on(*spellings) if each.op == "add" and not each.when)
        for code, spellings in SPELLINGS.items()
    }


def _once_each(names: Sequence[str]) -> None:
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal("invalid", f"{twice} is given twice")


def _origin(game: Game, file: FalloutFile) -> Origin:
    if max(len(file.traits), len(file.tags), len(file.specializations)) > _LONGEST_LIST:
        raise Refusal("limit", f"A file may list {_LONGEST_LIST} traits, tags or specializations at most")
    race = RACES.named(game, file.race, "invalid")
    traits = tuple(TRAITS.named(game, name, "invalid") for name in file.traits)
    tags = tuple(skill_named(game, name, "invalid").name for name in file.tags)
    special = [(skill_named(game, name, "invalid"), each) for name, each in file.specializations.items()]
    for names in ([each.name for each in traits], tags, [skill.name for skill, _ in special]):
        _once_each(names)
    modifiers = _modifiers((race, *traits))
    return Origin(
        scores={code: score - modifiers[code] for code, score in stat_scores(file.attributes).items()},
        race=race,
        traits=traits,
        tags=tags,
        specializations={
            skill.name: Specialization(area_of(skill, each.area) or each.area, each.points)
            for skill, each in special
            if each.points
        },
    )


def _choice_faults(game: Game, origin: Origin) -> Iterator[str]:
    plain = DerivedStats(Build(evolve(origin, specializations={}), origin.traits), (), {})
    if len(origin.traits) > TRAITS_AT_MOST:
        yield f"A character may have {TRAITS_AT_MOST} traits, not {len(origin.traits)}"
    for trait in origin.traits:
        yield from unmet(game, plain, 1, trait)
        yield from (f"{trait.name} tags {tag} already" for tag in trait.tags if tag in origin.tags)
    if len(origin.tags) != TAGS:
        yield f"A character tags {TAGS} skills, not {len(origin.tags)}"
    for name, special in origin.specializations.items():
        skill = skill_named(game, name)
        spare = plain.skill(skill).total - 1
        if not area_of(skill, special.area):
            yield no_such_area(skill, special.area)
        elif special.points > SPECIALIZATION_CAP:
            yield f"{name}: specializing by {special.points} points is over the cap of {SPECIALIZATION_CAP}"
        elif special.points > spare:
            yield f"{name} must stay at 1% or more, so it can give up {counted(spare, 'point')} at most"


def appraise(game: Game, file: FalloutFile) -> Appraisal:
    origin = _origin(game, file)
    modifiers, faults = _modifiers((origin.race, *origin.traits)), []
    limits = {"traits": [0, TRAITS_AT_MOST], "tags": [TAGS, TAGS], "specialization": [0, SPECIALIZATION_CAP]}
    for code, modifier in modifiers.items():
        limits[code] = [
            min(max(n + modifier, LOWEST_STAT), HIGHEST_STAT) for n in (LOWEST_STAT, HIGHEST_STAT)
        ]
        (lowest, highest), score = limits[code], origin.scores[code] + modifier
        if score > highest:
            faults.append(f"{STATS[code]} {score} is over the starting cap of {highest}")
        elif score < lowest:
            faults.append(f"{STATS[code]} {score} is under the minimum of {lowest}")
    points, left = STAT_POINTS + sum(modifiers.values()), Build(origin).unspent_points
    if left < 0:
        faults.append(
            f"Attribute points: {points - left} are spent of {points}, {counted(-left, 'point')} too many"
        )
    return {
        "faults": [] if file.critter else [*faults, *_choice_faults(game, origin)],
        "points": [{"label": "Attribute points", "left": left, "of": points}],
        "limits": limits,
    }


def _as_opponent(origin: Origin, opponent: FalloutOpponent) -> Origin:
    race, critter = origin.race, critter_of(opponent)
    if critter:  # a stat block may be a person's, whose armor must still fit
        race = (
            Race(name=opponent.name, frame="critter")
            if opponent.critter
            else evolve(race, name=opponent.name)
        )
    return evolve(origin, race=race, critter=critter, xp_value=opponent.xp)


def create(scene: Scene, who: Character, file: FalloutFile) -> None:
    origin = _origin(scene.game, file)
    if file.critter:
        scene.gm_only("make a critter")
        origin = _as_opponent(origin, OPPONENTS.named(scene.game, file.critter, "invalid"))
    scene.emit(OriginChosen(*who.tag, origin), who.keepers)
    if file.progress:
        scene.gm_only("bring in a character who has progress")
        progresses.restore(scene, who, file.progress)


def outfitted(scene: Scene, who: Character, file: FalloutFile) -> None:
    progresses.restore_gear(scene, who, file.gear)


def spawn(scene: Scene, who: Character, opponent: FalloutOpponent | None) -> None:
    game, opponent = scene.game, opponent or FalloutOpponent(name=who.name)
    file = FalloutFile(
        name=who.name,
        race=opponent.race,
        traits=opponent.traits,
        attributes=opponent.attributes or _AVERAGE,
        tags=opponent.tags,
    )
    scene.emit(OriginChosen(*who.tag, _as_opponent(_origin(game, file), opponent)), who.keepers)
    gained = 0 if opponent.critter else (opponent.level - 1) * health_a_level(game, who.id)
    training = FalloutProgress(
        level=opponent.level,
        level_health=gained,
        skills=opponent.skills,
        perks=opponent.perks,
        as_written=True,
    )
    progresses.restore(scene, who, training)
    items = [(ITEMS.named(game, name), count) for name, count in sorted(opponent.items.items())]
    best = max((item for item, _ in items if item.weapon), key=lambda item: item.value, default=None)
    wielded = ITEMS.named(game, opponent.wields) if opponent.wields else best
    for item, count in items:
        worn = not item.weapon and bool(item.armor or item.effects)
        outfit(scene, who, item, count, equipped=worn or item == wielded)
    progresses.restore_gear(scene, who, ())


def file_of(game: Game, who: Character) -> FalloutFile:
    origin = game.get(BUILD, who.id).origin
    modifiers = _modifiers((origin.race, *origin.traits))
    return FalloutFile(
        name=who.name,
        race="Human" if origin.critter else origin.race.name,
        critter=origin.race.name if origin.critter else None,
        traits=tuple(each.name for each in origin.traits),
        attributes={code: origin.scores[code] + modifiers[code] for code in STATS},
        tags=origin.tags,
        specializations=origin.specializations,
        gear=progresses.gear_of(game, who),
        progress=progresses.progress_of(game, who),
    )
