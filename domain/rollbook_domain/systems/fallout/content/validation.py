"""Validating content: it may name only what exists, and may have no field that the rules would ignore."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from rollbook_domain.sdk import Effect, Entry, Game, Refusal, Shelf, listed, near, normalize_name, parse
from rollbook_domain.systems.fallout.content import content_types
from rollbook_domain.systems.fallout.content import effect_vocabulary as words
from rollbook_domain.systems.fallout.content.content_types import (
    SKILLS,
    STAT_CODES,
    STATS,
    area_named,
    stat_code,
)
from rollbook_domain.systems.fallout.content.stat_blocks import critter_of
from rollbook_events.fallout import content
from rollbook_events.fallout.gear import Arms, Kit

_MELEE_DAMAGE = re.compile(r"\+ ?(md|melee( damage)?)$", re.IGNORECASE)  # as a sheet shows it
_GROWTH = get_args(words.GrowthTarget)
_STANDING = (*get_args(words.StandingTarget), *words.PROTECTION_TARGETS)
_BY_LOCATION = get_args(words.LocationTarget)
TARGETS = ("max_health", *_GROWTH, *_STANDING, *_BY_LOCATION, *get_args(words.RollTarget))
_WIDEST_BLAST = 100
_MOST_DAMAGE, _MOST_MINUTES, _MOST_DICE = 10_000, 1_000_000, 40


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal("invalid", otherwise)


def check_effect(game: Game, effect: Effect, *, permanent: bool = False) -> None:
    target = normalize_name(effect.target)
    if target not in TARGETS and target not in STAT_CODES and not SKILLS.find(game, target):
        known = [*STATS, *TARGETS, *(each.name for each in SKILLS.all(game).values())]
        raise Refusal("invalid", f"No rule reads an effect on {effect.target}.{near(effect.target, known)}")
    _require(permanent or target not in _GROWTH, f"Only a race, a trait or a perk can change {target}")
    for clause in words.clauses(effect.when or ""):
        _require(target not in (*_GROWTH, "max_health"), f"An effect on {target} cannot have a when")
        unknowable = f"An effect on {target} cannot hang on {clause}"
        if target in _STANDING:
            _require(words.is_standing(clause), unknowable)
        elif target in _BY_LOCATION:
            _require(words.is_standing(clause) or clause in words.LOCATIONS, unknowable)
        elif target in STAT_CODES or target == "stat_checks":
            _require(words.is_standing(clause) or words.is_switch(clause), unknowable)


def check_dice(formula: str | None, most: int = _MOST_DAMAGE) -> None:
    """Refuse a bad formula now, since damage is rolled after the roll to hit, when nothing may be refused."""
    if formula is None:
        return
    notation, dice = parse(formula), []

    def lowest_face(sides: int) -> int:
        dice.append(sides)
        return 1

    plain = (
        notation.roll(lowest_face).success is None
        and not notation.words
        and formula[0] != "-"
        and formula[:2] not in ("++", "+-")
    )
    _require(plain, f"{formula} must be dice and numbers alone, as in 1d6+2")
    _require(notation.lowest >= 0 and notation.highest <= most, f"{formula} must stay from 0 to {most:,}")
    _require(len(dice) <= _MOST_DICE, f"{formula} may roll {_MOST_DICE} dice at most")


def _check_names(game: Game, shelf: Shelf[Any], names: Iterable[str | None]) -> None:
    for name in filter(None, names):
        shelf.spelt(game, name)


def _check_area(game: Game, skill: str, area: str | None) -> None:
    """It is stored as given, so it must be spelt as the skill has it."""
    spelt = area_named(SKILLS.spelt(game, skill), area)
    _require(normalize_name(spelt or "") == normalize_name(area or ""), f"{area} is spelt {spelt}")


def _check_needs(game: Game, needs: content.Needs) -> None:
    for name in (*needs.stats, *needs.stats_under):
        stat_code(name)
    _check_names(game, SKILLS, (*needs.skills, *needs.any_skill))
    _check_names(game, content_types.RACES, (*needs.races, *needs.not_races))


def _check_weapon(game: Game, weapon: Arms, *, carried: bool) -> None:
    _check_area(game, weapon.skill, weapon.area)
    _check_names(game, content_types.POISONS, [weapon.poison])
    _require(
        not _MELEE_DAMAGE.search(weapon.damage or ""),
        "Write only the dice as its damage, and say yes to melee_damage",
    )
    check_dice(weapon.damage)
    _require(weapon.single or weapon.burst, "A weapon needs the AP of a single attack or of a burst")
    _require(weapon.damage or weapon.calibers, "A weapon needs damage, or ammunition")
    _require(bool(weapon.calibers) == bool(weapon.magazine), "Calibers and a magazine go together")
    _require(weapon.single or not (weapon.aimed or weapon.double_barreled), "It needs a single attack too")
    _require(not weapon.burst or (weapon.style == "gun" and not weapon.blast), "Only bullets come in bursts")
    _require(not weapon.double_barreled or weapon.style == "gun", "Only a gun has barrels")
    _require(carried == (weapon.style != "unarmed"), "The style is unarmed for a move, and not for an item")
    _require(carried or not weapon.calibers, "A move takes no ammunition")
    _require(weapon.blast or not weapon.radius, "Only a blast has a radius")
    _require(weapon.radius <= _WIDEST_BLAST, f"A blast's radius is {_WIDEST_BLAST} at most")
    for splash in weapon.splash:
        _require(weapon.blast, "Only a blast can splash")
        _require((splash.damage is None) != (splash.share is None), "A splash has damage or a share")
        check_dice(splash.damage)


def _check_item(game: Game, item: Kit) -> None:
    if item.weapon:
        _check_weapon(game, item.weapon, carried=True)
        _require(not (item.stacks and item.weapon.calibers), "A weapon that is loaded cannot stack")
    if item.ammunition:
        _require(item.stacks, "Ammunition must stack")
        check_dice(item.ammunition.damage)
    if item.chem:
        check_dice(item.chem.heals)
        for phase in item.chem.phases:
            check_dice(phase.minutes, _MOST_MINUTES)
            check_dice(phase.damage)
            for effect in phase.effects:
                check_effect(game, effect)
    for bonus in filter(None, (item.book, item.tool)):
        _check_area(game, bonus.skill, bonus.area)


def _check_opponent(game: Game, opponent: content.FalloutOpponent) -> None:
    if opponent.attributes:
        content_types.stat_scores(opponent.attributes)
    _check_names(game, content_types.RACES, [opponent.race])
    _check_names(game, SKILLS, (*opponent.tags, *opponent.skills))
    _check_names(game, content_types.TRAITS, opponent.traits)
    _check_names(game, content_types.PERKS, opponent.perks)
    _check_names(game, content_types.ITEMS, opponent.items)
    carries = normalize_name(opponent.wields or "") in ("", *map(normalize_name, opponent.items))
    _require(carries, f"{opponent.wields} is not among its items")
    if any((opponent.attack, opponent.chance, opponent.damage, opponent.reach)):
        _require(opponent.chance and opponent.damage, "An attack needs both a chance and damage")
    if critter := critter_of(opponent):
        known = ["max_health", *(key for key in get_args(words.Secondary) if key != "armor_class")]
        for key in critter.figures:
            _require(key in known, f"A critter has no figure called {key}: choose {listed(known, 'or')}")
        for attack in critter.attacks:
            _check_weapon(game, attack.weapon, carried=False)


def check_entry(game: Game, entry: Entry) -> None:
    if isinstance(entry, content.Feature | Kit):
        for effect in entry.effects:
            check_effect(game, effect, permanent=isinstance(entry, content.Quality))
    if isinstance(entry, content.Quality) and entry.aura:
        _check_names(game, content_types.AFFLICTIONS, [entry.aura.condition])
    if isinstance(entry, content.Trait | content.Perk | content.UnarmedMove):
        _check_needs(game, entry.needs)
        _require(entry.needs.karma is None or isinstance(entry, content.Perk), "Only a perk can need Karma")
    match entry:
        case content.FalloutSkill():
            taken = normalize_name(entry.name) in (*TARGETS, *STAT_CODES)
            _require(not taken, f"A skill cannot be called {entry.name}, which already means something")
            for name in entry.stats:
                stat_code(name)
        case content.Trait():
            _check_names(game, SKILLS, entry.tags)
        case content.Poison():
            check_dice(entry.minutes, _MOST_MINUTES)
        case content.UnarmedMove():
            _check_weapon(game, entry.weapon, carried=False)
        case Kit():
            _check_item(game, entry)
        case content.FalloutOpponent():
            _check_opponent(game, entry)
