"""Perks, what they need, and the choices that a new level opens."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    XP,
    Command,
    Game,
    Id,
    Name,
    Query,
    Refusal,
    Scene,
    Sum,
    XPAwarded,
    command,
    controlled,
    counted,
    listed,
    normalize_name,
    one_named,
    query,
    require_readable,
    rules_of,
)
from rollbook_domain.systems.fallout.character.advancement import gain_levels, steps, tags_left, xp_for
from rollbook_domain.systems.fallout.character.character_build import (
    LEVEL,
    MUTATIONS,
    PERK_PICKS,
    SKILL_POINTS,
)
from rollbook_domain.systems.fallout.character.derived_stats import (
    DerivedStats,
    effects_of,
    growth,
    permanent_stats,
)
from rollbook_domain.systems.fallout.character.karma import KARMA
from rollbook_domain.systems.fallout.content.content_types import (
    PERKS,
    SKILLS,
    STATS,
    TRAITS,
    skill_named,
    stat_code,
)
from rollbook_domain.systems.fallout.content.effect_vocabulary import GrowthTarget
from rollbook_events.fallout.content import Perk, Trait, UnarmedMove
from rollbook_events.fallout.growth import PerkTaken, TraitsChanged

_WAIVES_ALL_BUT_RACE, _WAIVES_ALL = 1, 2


def unmet(
    game: Game,
    who: DerivedStats,
    level: int,
    wanted: Trait | Perk | UnarmedMove,
    waiver: int = 0,
    karma: int = 0,
) -> Iterator[str]:
    """Each requirement that is not met. A perk tests the base skill, and an unarmed move its area."""
    name, needs, race = wanted.name, wanted.needs, who.build.origin.race.name
    area = wanted.weapon.area if isinstance(wanted, UnarmedMove) else None

    def percent(skill: str) -> int:
        return who.percent(skill_named(game, skill), area).total

    if not isinstance(wanted, UnarmedMove) and wanted.banned:
        yield f"{name} is banned by the house rules"
        return
    barred = normalize_name(race) in map(normalize_name, needs.not_races)
    if waiver < _WAIVES_ALL and (
        barred or (needs.races and normalize_name(race) not in map(normalize_name, needs.races))
    ):
        yield f"{name} is not open to a {race}"
    if waiver >= _WAIVES_ALL_BUT_RACE:
        return
    if level < needs.level:
        yield f"{name} needs level {needs.level}"
    if needs.karma is not None and (karma > needs.karma if needs.karma < 0 else karma < needs.karma):
        yield f"{name} needs Karma {needs.karma}, not {karma}"
    for stat, least in needs.stats.items():
        if (score := who.stats[stat_code(stat)]) < least:
            yield f"{name} needs {STATS[stat_code(stat)]} {least}, not {score}"
    for stat, bound in needs.stats_under.items():
        if who.stats[stat_code(stat)] >= bound:
            yield f"{name} needs {STATS[stat_code(stat)]} under {bound}"
    for skill, least in needs.skills.items():
        if percent(skill) < least:
            yield f"{name} needs {skill} {least}%, not {percent(skill)}%"
    if needs.any_skill and all(percent(skill) < least for skill, least in needs.any_skill.items()):
        yield f"{name} needs " + listed((f"{skill} {n}%" for skill, n in needs.any_skill.items()), "or")


def _given_by(perks: Sequence[Perk], target: GrowthTarget) -> int:
    return effects_of(perks).apply(Sum(), target).total


def _obstacles(game: Game, character: str, perk: Perk) -> list[str]:
    own = permanent_stats(game, character)
    if own.build.rank(perk) >= perk.ranks:
        return [f"{perk.name} has only {counted(perk.ranks, 'rank')}"]
    waiver = _given_by(own.build.perks[-1:], "perk_waiver")
    karma = 0 if perk.needs.karma is None else game.get(KARMA, character)
    return list(unmet(game, own, game.get(LEVEL, character), perk, waiver, karma))


@command("perk.take", PLAYERS)
@frozen
class TakePerk(Command):
    """Take a perk, or its next rank."""

    character: Id
    perk: Name

    def decide(self, scene: Scene) -> None:
        who, game = controlled(scene, self.character), scene.game
        perk, picks = PERKS.named(game, self.perk), game.get(PERK_PICKS, who.id)
        faults = [*_obstacles(game, who.id, perk), *([] if picks else [f"{who.name} has no perk to pick"])]
        scene.rule(not faults, "; ".join(faults))
        scene.emit(PerkTaken(*who.tag, perk, min(picks, 1)), who.keepers)
        if (levels := _given_by([perk], "levels_at_once")) > 0:
            wanting = xp_for(game.get(LEVEL, who.id) + levels) - game.get(XP, who.id)
            scene.emit(XPAwarded(*who.tag, max(0, wanting)), who.keepers)
            gain_levels(scene, who)
        rules_of(scene.game).settle(scene, who)


def swaps_left(game: Game, character: str) -> int:
    return max(0, growth(game, character, "trait_swaps") - game.get(MUTATIONS, character))


@command("trait.swap", PLAYERS)
@frozen
class SwapTrait(Command):
    """Give up the trait `old` for `new`, as a perk allows."""

    character: Id
    old: Name
    new: Name

    def decide(self, scene: Scene) -> None:
        who, game = controlled(scene, self.character), scene.game
        own, new = permanent_stats(game, who.id), TRAITS.named(game, self.new)
        old = one_named(self.old, own.build.traits, lambda each: each.name)
        staying = tuple(each for each in own.build.traits if each is not old)
        if staying == own.build.traits:
            raise Refusal("not_found", f"{who.name} has no trait called {self.old}")
        if any(each.name == new.name for each in own.build.traits):
            raise Refusal("invalid", f"{who.name} has {new.name} already")
        scene.rule(swaps_left(game, who.id), f"Nothing lets {who.name} swap a trait")
        for fault in unmet(game, own, game.get(LEVEL, who.id), new):
            scene.rule(False, fault)
        scene.emit(TraitsChanged(*who.tag, (*staying, new)), who.keepers)
        rules_of(scene.game).settle(scene, who)


class SkillStep(TypedDict):
    points: int
    percent: int


class SkillPrices(TypedDict):
    """`steps` is every spend that the points in hand allow, and the base percent that it would give."""

    name: str
    percent: int
    tagged: bool
    area: NotRequired[str]
    area_percent: NotRequired[int]
    steps: Sequence[SkillStep]


class PerkChoice(TypedDict):
    """`allowed` is whether its needs are met, with or without a pick in hand."""

    name: str
    text: str
    gm_applies: str
    level: int
    rank: int
    ranks: int
    allowed: bool
    reasons: Sequence[str]


class LevelChoices(TypedDict):
    skill_points: int
    perk_picks: int
    tags_left: int
    trait_swaps_left: int
    skills: Sequence[SkillPrices]
    perks: Sequence[PerkChoice]


@query("level.choices", PLAYERS)
@frozen
class ReadLevelChoices(Query):
    """What a character's skill points would buy, and each perk with whether it can be taken and why not."""

    character: Id

    def answer(self, scene: Scene) -> LevelChoices:
        who, game = require_readable(scene, self.character), scene.game
        own, points = permanent_stats(game, who.id), game.get(SKILL_POINTS, who.id)
        skills: list[SkillPrices] = []
        for skill in SKILLS.all(game).values():
            affordable = takewhile(lambda step: step.points <= points, steps(game, who.id, skill))
            prices: SkillPrices = {
                "name": skill.name,
                "percent": own.skill(skill).total,
                "tagged": own.build.tagged(skill.name),
                "steps": [{"points": step.points, "percent": step.percent} for step in affordable],
            }
            if special := own.build.origin.specializations.get(skill.name):
                prices["area"], prices["area_percent"] = special.area, own.percent(skill, special.area).total
            skills.append(prices)
        perks = [(perk, _obstacles(game, who.id, perk)) for perk in PERKS.all(game).values()]
        return {
            "skill_points": points,
            "perk_picks": game.get(PERK_PICKS, who.id),
            "tags_left": tags_left(game, who.id),
            "trait_swaps_left": swaps_left(game, who.id),
            "skills": skills,
            "perks": [
                {
                    "name": perk.name,
                    "text": perk.text,
                    "gm_applies": perk.gm_applies,
                    "level": perk.needs.level,
                    "rank": own.build.rank(perk),
                    "ranks": perk.ranks,
                    "allowed": not reasons,
                    "reasons": reasons,
                }
                for perk, reasons in sorted(perks, key=lambda each: normalize_name(each[0].name))
            ],
        }
