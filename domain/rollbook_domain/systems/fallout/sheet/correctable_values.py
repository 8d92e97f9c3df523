"""Every number of a character, to be explained or corrected."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from rollbook_domain.sdk import (
    ADJUSTMENTS,
    CLOCK,
    Character,
    Game,
    NumberAdjusted,
    Scene,
    Sum,
    Value,
    counted_value,
    limits,
    reckoned_value,
    spend,
    spent,
    this_round,
)
from rollbook_domain.systems.fallout.character import character_build
from rollbook_domain.systems.fallout.character.advancement import HIGHEST_LEVEL
from rollbook_domain.systems.fallout.character.derived_stats import (
    HIGHEST_STAT,
    LOWEST_STAT,
    RESISTANCES,
    SECONDARY,
    current_stats,
    max_health,
    secondary,
)
from rollbook_domain.systems.fallout.character.karma import KARMA
from rollbook_domain.systems.fallout.combat.damage import GUARDS, HIGHEST_DR, protection_key, protection_sum
from rollbook_domain.systems.fallout.combat.turns import AP, whole_turn
from rollbook_domain.systems.fallout.content.content_types import SKILLS, STATS
from rollbook_domain.systems.fallout.content.effect_vocabulary import DAMAGE_TYPES
from rollbook_domain.systems.fallout.downtime.radiation import change_rads
from rollbook_domain.systems.fallout.downtime.trading import caps_of, change_caps
from rollbook_events.fallout.content import FalloutSkill


def values(game: Game, who: Character) -> Iterator[Value]:
    def stat(code: str) -> Sum:
        return current_stats(game, who.id).stat_sums[code]

    def set_stat(code: str, scene: Scene, to: int) -> None:
        more = to - current_stats(game, who.id).unbounded_stat(code).total
        scene.emit(
            NumberAdjusted(*who.tag, code, game.get(ADJUSTMENTS, who.id).get(code, 0) + more), who.keepers
        )

    def percent(skill: FalloutSkill) -> Sum:
        return current_stats(game, who.id).skill(skill)

    def set_rads(scene: Scene, to: int) -> None:
        change_rads(scene, who, to - game.get(character_build.RADS, who.id), game.get(CLOCK))

    def set_caps(scene: Scene, to: int) -> None:
        change_caps(scene, who, to - caps_of(game, who.id), "loses")

    for code, name in STATS.items():
        yield Value(
            code,
            name,
            "Attributes",
            partial(stat, code),
            partial(set_stat, code),
            lambda: (LOWEST_STAT, HIGHEST_STAT),
            vital=True,
        )
    yield reckoned_value(
        who, "max_health", "Maximum Health", "Secondary", partial(max_health, game, who.id), lowest=1
    )
    for key, (name, _) in SECONDARY.items():
        value = reckoned_value(who, key, name, "Secondary", partial(secondary, game, who.id, key))
        yield evolve(value, bounds=lambda: (0, 100)) if key in RESISTANCES else value
    yield from _protection(game, who)
    yield evolve(
        counted_value(game, who, character_build.RADS, "rads", "Rads", "Condition"), correct=set_rads
    )
    yield _points_left(game, who)
    yield Value("caps", "Caps", "Standing", lambda: Sum.of("Caps", caps_of(game, who.id)), set_caps)
    karma = counted_value(game, who, KARMA, "karma", "Karma", "Standing")
    yield evolve(karma, bounds=lambda: (-limits.AMOUNT, limits.AMOUNT))
    level = counted_value(game, who, character_build.LEVEL, "level", "Level", "Advancement")
    yield evolve(level, bounds=lambda: (1, HIGHEST_LEVEL))
    yield counted_value(
        game, who, character_build.SKILL_POINTS, "skill_points", "Skill points", "Advancement"
    )
    yield counted_value(game, who, character_build.PERK_PICKS, "perk_picks", "Perk picks", "Advancement")
    for skill in SKILLS.all(game).values():
        yield reckoned_value(who, skill.name, skill.name, "Skills", partial(percent, skill), lowest=1)


def _protection(game: Game, who: Character) -> Iterator[Value]:
    for against in DAMAGE_TYPES:
        for guard, name in GUARDS.items():
            key, reckon = (
                protection_key(against, guard),
                partial(protection_sum, game, who.id, against, guard),
            )
            value = reckoned_value(who, key, f"{name} ({against})", "Protection", reckon)
            yield evolve(value, bounds=lambda: (0, HIGHEST_DR)) if guard == "dr" else value


def _points_left(game: Game, who: Character) -> Value:
    """Outside a fight nothing is spent, so there is nothing to correct."""

    def reckon() -> Sum:
        used = spent(game, who.id, this_round(game), AP)
        return Sum.of("Action Points", whole_turn(game, who.id)).plus("Spent", -used).at_least(0)

    def correct(scene: Scene, to: int) -> None:
        spend(scene, who, this_round(game), AP, reckon().unbounded - to)

    def bounds() -> tuple[int, int]:
        return 0 if this_round(game) else whole_turn(game, who.id), whole_turn(game, who.id)

    return Value("action_points_left", "Action Points left", "Condition", reckon, correct, bounds)
