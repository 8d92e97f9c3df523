"""A character's derived numbers: stats, secondary stats and skills, each with its working."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from rollbook_domain.sdk import (
    ADJUSTMENTS,
    CLOCK,
    EQUIPPED,
    MINUTES_A_DAY,
    WOUNDS,
    Condition,
    Effect,
    Effects,
    Game,
    Item,
    Sum,
    corrected,
    derived,
    normalize_name,
    with_effects,
)
from rollbook_domain.systems.fallout.character.character_build import BUILD, POISONS_BEATEN, Build
from rollbook_domain.systems.fallout.character.nearness import among_the_party, auras_on
from rollbook_domain.systems.fallout.content import effect_vocabulary as words
from rollbook_domain.systems.fallout.content.content_types import SPELLINGS, STAT_CODES, STATS
from rollbook_domain.systems.fallout.content.effect_vocabulary import (
    NO_FACTS,
    Facts,
    GrowthTarget,
    Target,
    clauses,
)
from rollbook_events.fallout.content import FalloutSkill, Feature
from rollbook_events.fallout.gear import Kit

LOWEST_STAT, HIGHEST_STAT = 1, 10
TAG_BONUS = 20
_DAWN, _DUSK = 6 * 60, 18 * 60
_HARDENED = 2  # poison resistance gained for each poison survived with no antidote
_CORRECTION = "GM's correction"

EffectSource = Feature | Item | Condition


def effects_of(sources: Iterable[EffectSource]) -> Effects:
    return Effects((each.name, each.effects) for each in sources)


def _raised_to(lowest: int, reckoned: Sum) -> Sum:
    """Raise the total so far to a minimum. Unlike `Sum.at_least`, later steps add to the raised total."""
    return reckoned.plus(f"raised to {lowest}", max(0, lowest - reckoned.total))


class DerivedStats:
    """Computes a character's numbers from its arguments alone, so it can be cached until they change."""

    def __init__(
        self,
        build: Build,
        temporary: Iterable[EffectSource],
        corrections: Mapping[str, int],
        facts: Facts = NO_FACTS,
    ) -> None:
        self.build, self.corrections, self.facts = build, corrections, facts
        self.temporary = tuple(temporary)
        self.sources = (*build.features, *self.temporary)
        self.effects = effects_of(self.sources)
        self._secondary: dict[str, Sum] = {}
        self._skills: dict[str, tuple[FalloutSkill, Sum]] = {}

    def apply(self, base: Sum, *targets: str, during: Facts = NO_FACTS) -> Sum:
        return self._apply(self.effects, base, targets, during)

    def _apply(self, effects: Effects, base: Sum, targets: Iterable[str], during: Facts = NO_FACTS) -> Sum:
        if not effects.on(*targets):
            return base
        return effects.apply(base, *targets, holds=lambda when: clauses(when) <= self.facts | during)

    def number(self, target: Target, base: int = 0, during: Facts = NO_FACTS) -> int:
        return self.apply(Sum((), base), target, during=during).total if self.effects.on(target) else base

    def on_this_roll(self, base: Sum, *targets: str, during: Facts) -> Sum:
        """Apply the effects that depend on the roll, which the number on the sheet leaves out."""
        return self._apply(self._roll_effects, base, targets, during)

    @cached_property
    def _roll_effects(self) -> Effects:
        def depends_on_roll(effect: Effect) -> bool:
            return not clauses(effect.when or "") <= self.facts

        return Effects((each.name, filter(depends_on_roll, each.effects)) for each in self.sources)

    @cached_property
    def _layers(self) -> tuple[Effects, Effects]:
        return effects_of(self.build.features), effects_of(self.temporary)

    @cached_property
    def switches(self) -> list[str]:
        named = {clause for when in self.effects.conditions() for clause in clauses(when)}
        return sorted(filter(words.is_switch, named))

    def unbounded_stat(self, code: str) -> Sum:
        base = Sum.of(STATS[code], self.build.origin.scores[code])
        return self.apply(base.plus(_CORRECTION, self.corrections.get(code, 0)), *SPELLINGS[code])

    @cached_property
    def stat_sums(self) -> Mapping[str, Sum]:
        return {c: self.unbounded_stat(c).at_least(LOWEST_STAT).at_most(HIGHEST_STAT) for c in STATS}

    @cached_property
    def stats(self) -> Mapping[str, int]:
        return {code: reckoned.total for code, reckoned in self.stat_sums.items()}

    def base(self, key: str, from_stats: Sum) -> Sum:
        critter = self.build.origin.critter
        return Sum.of("By nature", critter.figures[key]) if critter and key in critter.figures else from_stats

    def secondary(self, key: str) -> Sum:
        if key not in self._secondary:
            reckoned = self.apply(self.base(key, SECONDARY[key][1](self)), key)
            self._secondary[key] = reckoned.plus(_CORRECTION, self.corrections.get(key, 0)).at_least(0)
        return self._secondary[key]

    def skill(self, skill: FalloutSkill) -> Sum:
        """The base skill: formula, tag, traits and perks, specialization, spent points, temporary effects."""
        known = self._skills.get(skill.name)
        if known is None or known[0] is not skill:
            permanent, temporary = self._layers
            reckoned = Sum.of("Base", skill.base) if skill.base else Sum()
            for name, each in skill.stats.items():
                code = STAT_CODES[normalize_name(name)]
                reckoned = reckoned.plus(f"{each} x {STATS[code]}", each * self.stats[code])
            reckoned = reckoned.plus("Tagged", TAG_BONUS * self.build.tagged(skill.name))
            reckoned = self._apply(permanent, reckoned, (skill.name, "skills"))
            if special := self.build.origin.specializations.get(skill.name):
                reckoned = reckoned.plus(f"Specialized in {special.area}", -special.points)
            reckoned = _raised_to(1, reckoned).plus("Skill points", self.build.raised.get(skill.name, 0))
            reckoned = self._apply(temporary, reckoned, (skill.name, "skills"))
            reckoned = reckoned.plus(_CORRECTION, self.corrections.get(skill.name, 0)).at_least(1)
            known = self._skills[skill.name] = skill, reckoned
        return known[1]

    def percent(self, skill: FalloutSkill, area: str | None) -> Sum:
        """The skill as a single step. A specialized area gets three times the points taken off the base."""
        base, special = self.skill(skill).total, self.build.origin.specializations.get(skill.name)
        if special and area and normalize_name(area) == normalize_name(special.area):
            return Sum.of(f"{skill.name} ({special.area})", base + 3 * special.points)
        return Sum.of(skill.name, base)


def _armor_class(who: DerivedStats) -> Sum:
    if critter := who.build.origin.critter:
        reckoned = Sum.of("Hide", critter.hide.ac)
    else:
        reckoned = who.apply(Sum.of("Agility", who.stats["AG"]), "agility_armor")
    for source in who.temporary:
        if isinstance(source, Kit) and source.armor:
            reckoned = reckoned.plus(source.name, source.armor.ac)
    return reckoned


def _resistance(a_point: int) -> Callable[[DerivedStats], Sum]:
    label = f"{a_point} x Endurance"
    return lambda who: who.apply(Sum.of(label, a_point * who.stats["EN"]), "natural_resistance")


SECONDARY: dict[str, tuple[str, Callable[[DerivedStats], Sum]]] = {
    "action_points": ("Action Points", lambda who: Sum.of("5 and half of Agility", 5 + who.stats["AG"] // 2)),
    "armor_class": ("Armor Class", _armor_class),
    "melee_damage": (
        "Melee Damage",
        lambda who: _raised_to(1, Sum.of("Strength less 5", who.stats["ST"] - 5)),
    ),
    "sequence": ("Sequence", lambda who: Sum.of("2 x Perception", 2 * who.stats["PE"])),
    "critical_chance": ("Critical Chance", lambda who: Sum.of("Luck", who.stats["LK"])),
    "healing_rate": (
        "Healing Rate",
        lambda who: _raised_to(1, Sum.of("Endurance / 3", who.stats["EN"] // 3)),
    ),
    "poison_resistance": ("Poison Resistance", _resistance(5)),
    "radiation_resistance": ("Radiation Resistance", _resistance(2)),
}


RESISTANCES = ("poison_resistance", "radiation_resistance")


def secondary(game: Game, character: str, key: str) -> Sum:
    reckoned = current_stats(game, character).secondary(key)
    if key == "poison_resistance":
        reckoned = reckoned.plus("Poisons beaten", _HARDENED * game.get(POISONS_BEATEN, character))
    return reckoned.at_most(100) if key in RESISTANCES else reckoned


@derived
def _permanent_effects(game: Game, character: str) -> Effects:
    return effects_of(game.get(BUILD, character).features)


def growth(game: Game, character: str, target: GrowthTarget, base: int = 0) -> int:
    """A number set by race, traits and perks. It reads only the build, so it depends on no fight."""
    return _permanent_effects(game, character).apply(Sum((), base), target).total


@derived
def permanent_stats(game: Game, character: str) -> DerivedStats:
    """The numbers without gear, conditions or time of day. Perks, prices and maximum health use these."""
    return DerivedStats(game.get(BUILD, character), (), game.get(ADJUSTMENTS, character))


def _temporary_sources(game: Game, character: str) -> list[EffectSource]:
    return [*game.get(EQUIPPED, character).values(), *with_effects(game, character)]


@derived
def max_health(game: Game, character: str) -> Sum:
    own = permanent_stats(game, character)
    base = Sum.of("Base", 15).plus("Strength", own.stats["ST"]).plus("2 x Endurance", 2 * own.stats["EN"])
    base = own.base("max_health", base).plus("Levels", own.build.level_health)
    base = effects_of((*own.sources, *_temporary_sources(game, character))).apply(base, "max_health")
    return corrected(game, character, "max_health", base).at_least(1)


def _holds_now(game: Game, character: str, clause: str) -> bool:
    if clause in words.HEALTH_UNDER:
        most = max_health(game, character).total
        return (most - game.get(WOUNDS, character)) * words.HEALTH_UNDER[clause] < most
    if clause in (words.BY_DAY, words.AT_NIGHT):
        return (_DAWN < game.get(CLOCK) % MINUTES_A_DAY <= _DUSK) == (clause == words.BY_DAY)
    return any(clause == words.WHILE + normalize_name(each.name) for each in with_effects(game, character))


def _with_sources(
    game: Game, character: str, temporary: Sequence[EffectSource], known: Facts = NO_FACTS
) -> DerivedStats:
    """Wounds and the clock are read only if some effect depends on them."""
    build = game.get(BUILD, character)
    whens = effects_of((*build.features, *temporary)).conditions()
    asked = sorted({clause for when in whens for clause in clauses(when) if words.is_standing(clause)})
    facts = known.union(clause for clause in asked if _holds_now(game, character, clause))
    return DerivedStats(build, temporary, game.get(ADJUSTMENTS, character), facts)


@derived
def own_stats(game: Game, character: str) -> DerivedStats:
    """With every effect but that of others being near. A move goes by these, so it depends on no other."""
    return _with_sources(game, character, _temporary_sources(game, character))


@derived
def current_stats(game: Game, character: str) -> DerivedStats:
    """The numbers with every effect."""
    own = own_stats(game, character)
    if own.number("feels_others", 1) <= 0:
        return own
    given = {each.name for each in own.temporary if isinstance(each, Condition)}
    auras = [each for each in auras_on(game, character) if each.name not in given]
    asks = words.AWAY in own.switches or words.TOGETHER in own.switches
    facts = among_the_party(game, character) if asks else NO_FACTS
    return _with_sources(game, character, [*own.temporary, *auras], facts) if auras or facts else own
