"""The parts of a character file that play has changed."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import evolve, field, frozen

from rollbook_domain.sdk import (
    ADJUSTMENTS,
    INVENTORY,
    WOUNDS,
    XP,
    Between,
    Character,
    Count,
    CounterSet,
    Game,
    Name,
    NumberAdjusted,
    Possession,
    Refusal,
    Scene,
    limits,
    near,
    normalize_name,
    possession,
    same_name,
)
from rollbook_domain.systems.fallout.character import character_build
from rollbook_domain.systems.fallout.character.advancement import level_gains, steps, xp_for
from rollbook_domain.systems.fallout.character.derived_stats import SECONDARY, permanent_stats
from rollbook_domain.systems.fallout.character.item_upkeep import (
    BOXES,
    UPKEEP,
    Upkeep,
    fits,
    kits,
    single_out,
)
from rollbook_domain.systems.fallout.character.karma import KARMA
from rollbook_domain.systems.fallout.combat import reloading
from rollbook_domain.systems.fallout.combat.damage import PROTECTION_KEYS
from rollbook_domain.systems.fallout.content.content_types import (
    ITEMS,
    PERKS,
    STAT_CODES,
    TRAITS,
    skill_named,
)
from rollbook_events.fallout.combat import WeaponJammed, WeaponLoaded, WearChanged
from rollbook_events.fallout.content import Level
from rollbook_events.fallout.gear import Figure, Kit
from rollbook_events.fallout.growth import LevelGained, PerkTaken, SkillTagged, SkillTrained, TraitsChanged

_LONGEST_LIST = 500
_COUNTERS = {
    each.name: each
    for each in (
        XP,
        WOUNDS,
        character_build.SKILL_POINTS,
        character_build.PERK_PICKS,
        character_build.MUTATIONS,
        character_build.RADS,
        character_build.POISONS_BEATEN,
    )
}


@frozen(kw_only=True)
class FalloutProgress:
    """What has changed since creation. Only the GM may bring in a character who has any.

    A `level` with no `level_health` brings what its levels would have, unless it is `as_written`.
    """

    level: Level = 1
    level_health: Count = 0
    skills: Mapping[Name, Figure] = field(factory=dict)  # the percents that skill points bought
    perks: tuple[Name, ...] = ()  # once for each rank
    tags: tuple[Name, ...] = ()
    traits: tuple[Name, ...] = ()  # if they have changed
    counters: Mapping[Name, Count] = field(factory=dict)
    corrections: Mapping[Name, Annotated[int, Between(-2_000_000, 2_000_000)]] = field(factory=dict)
    karma: Annotated[int, Between(-limits.AMOUNT, limits.AMOUNT)] = 0
    as_written: bool = False

    @property
    def leaves_out_its_levels(self) -> bool:
        return self.level > 1 and not self.level_health and not self.as_written


@frozen(kw_only=True)
class GearState:
    """The state of the file's next item of this name, or one of a stack.

    `loaded` rounds are not counted among the items.
    """

    name: Name
    ammunition: Name | None = None
    loaded: Figure = 0
    wear: Annotated[int, Between(0, BOXES)] = 0
    jammed: bool = False


def _corrected(game: Game, name: str) -> str:
    key = normalize_name(name).replace(" ", "_")
    if key in (*SECONDARY, "max_health", *PROTECTION_KEYS):
        return key
    return STAT_CODES.get(key) or skill_named(game, name, "invalid").name


def _cost_of_training(game: Game, who: Character, name: str, gain: int) -> int:
    skill = skill_named(game, name, "invalid")
    wanted = permanent_stats(game, who.id).skill(skill).total + gain
    return (
        next((each.points for each in steps(game, who.id, skill) if each.percent >= wanted), 0) if gain else 0
    )


def _reach_level(scene: Scene, who: Character, progress: FalloutProgress) -> None:
    """The XP, health, points and picks of its levels, less what the file's skills and perks have taken."""
    game = scene.game
    levels = [level_gains(game, who, level) for level in range(2, progress.level + 1)]
    spent = sum(_cost_of_training(game, who, name, gain) for name, gain in progress.skills.items())
    points = max(0, sum(each.skill_points for each in levels) - spent)
    picks = max(0, sum(each.perks for each in levels) - len(progress.perks))
    scene.emit(CounterSet(*who.tag, XP.name, min(xp_for(progress.level), limits.AMOUNT)), who.keepers)
    gained = LevelGained(*who.tag, progress.level, sum(each.health for each in levels), points, picks)
    scene.emit(gained, who.keepers)


def restore(scene: Scene, who: Character, progress: FalloutProgress) -> None:
    game, to = scene.game, who.keepers
    if max(len(progress.perks), len(progress.tags), len(progress.traits)) > _LONGEST_LIST:
        raise Refusal("limit", f"progress may list {_LONGEST_LIST} perks, tags or traits at most")
    if progress.leaves_out_its_levels:
        _reach_level(scene, who, progress)
    elif progress.level > 1 or progress.level_health:
        scene.emit(LevelGained(*who.tag, progress.level, progress.level_health), to)
    if progress.traits:
        traits = tuple(TRAITS.named(game, name, "invalid") for name in progress.traits)
        scene.emit(TraitsChanged(*who.tag, traits), to)
    for name in progress.perks:
        scene.emit(PerkTaken(*who.tag, PERKS.named(game, name, "invalid")), to)
    for name in progress.tags:
        scene.emit(SkillTagged(*who.tag, skill_named(game, name, "invalid").name), to)
    for name, gain in progress.skills.items():
        scene.emit(SkillTrained(*who.tag, skill_named(game, name, "invalid").name, gain), to)
    for name, count in progress.counters.items():
        key = normalize_name(name).replace(" ", "_")
        if key not in _COUNTERS:
            raise Refusal("invalid", f"progress: counters: there is no {name}.{near(key, _COUNTERS)}")
        scene.emit(CounterSet(*who.tag, key, count), to)
    if progress.karma:
        scene.emit(CounterSet(*who.tag, KARMA.name, progress.karma), to)
    for name, amount in progress.corrections.items():
        scene.emit(NumberAdjusted(*who.tag, _corrected(game, name), amount), to)


def progress_of(game: Game, who: Character) -> FalloutProgress | None:
    own = game.get(character_build.BUILD, who.id)
    progress = FalloutProgress(
        level=game.get(character_build.LEVEL, who.id),
        level_health=own.level_health,
        skills=own.raised,
        perks=tuple(each.name for each in own.perks),
        tags=own.later_tags,
        traits=() if own.traits == own.origin.traits else tuple(each.name for each in own.traits),
        counters={name: count for name, facet in _COUNTERS.items() if (count := game.get(facet, who.id))},
        corrections=game.get(ADJUSTMENTS, who.id),
        karma=game.get(KARMA, who.id),
    )
    progress = evolve(progress, as_written=progress.leaves_out_its_levels)
    return None if progress == FalloutProgress() else progress


def _restore_one(scene: Scene, who: Character, held: Possession, kit: Kit, state: GearState) -> None:
    named = (*who.tag, held.id, kit.name)
    if state.loaded:
        ammunition = state.ammunition and ITEMS.named(scene.game, state.ammunition, "invalid")
        if not (ammunition and kit.weapon and fits(ammunition, kit.weapon)):
            raise Refusal("invalid", f"gear: {kit.name} does not take {state.ammunition or 'unnamed rounds'}")
        if state.loaded > kit.weapon.magazine:
            raise Refusal("invalid", f"gear: {kit.name} holds {kit.weapon.magazine}, not {state.loaded}")
        scene.emit(WeaponLoaded(*named, ammunition, state.loaded), who.keepers)
    if state.wear:
        scene.emit(WearChanged(*named, state.wear), who.keepers)
    if state.jammed:
        if not (kit.weapon and kit.weapon.style == "gun"):
            raise Refusal("invalid", f"gear: {kit.name} is not a gun, and cannot jam")
        scene.emit(WeaponJammed(*named), who.keepers)


def restore_gear(scene: Scene, who: Character, states: Sequence[GearState]) -> None:
    waiting = kits(scene.game.get(INVENTORY, who.id))
    for held, kit in () if states else waiting:
        if kit.weapon and (rounds := reloading.rounds_for(scene.game, who.id, kit.weapon)):
            reloading.load(scene, who, held.id, kit.name, kit.weapon, rounds[0])
    for state in states:
        found = next((each for each in waiting if same_name(each[1].name, state.name)), None)
        if found is None:
            raise Refusal("invalid", f"gear: {state.name} is not among the items")
        held, kit = found
        if not kit.stacks:
            waiting.remove(found)
            _restore_one(scene, who, held, kit, state)
        elif state.wear and held.id in scene.game.get(INVENTORY, who.id):
            _restore_one(
                scene, who, single_out(scene, who, possession(scene.game, who, held.id), 0), kit, state
            )
        else:
            _restore_one(scene, who, held, kit, state)


def gear_of(game: Game, who: Character) -> tuple[GearState, ...]:
    def state(kit: Kit, now: Upkeep) -> GearState:
        ammunition = now.ammunition.name if now.ammunition and now.loaded else None
        return GearState(
            name=kit.name, ammunition=ammunition, loaded=now.loaded, wear=now.wear, jammed=now.jammed
        )

    carried = kits(game.get(INVENTORY, who.id))
    states = [
        (kit, state(kit, game.get(UPKEEP, held.id)))
        for held, kit in carried
        for _ in range(held.count if game.get(UPKEEP, held.id).wear else 1)
    ]
    # An empty gun is listed too, or it would be loaded when the file is read.
    told = {
        kit.name for kit, s in states if s != GearState(name=kit.name) or (kit.weapon and kit.weapon.calibers)
    }
    return tuple(each for _, each in states if each.name in told)
