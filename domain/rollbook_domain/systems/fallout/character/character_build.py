"""A character's build: origin, training, traits and perks. No fight changes it, so it is read whole."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from rollbook_domain.sdk import XP_VALUE, Facet, Game, evolves, normalize_name
from rollbook_events.fallout.content import Aura, Perk, Quality, Race, Trait
from rollbook_events.fallout.growth import (
    LevelGained,
    Origin,
    OriginChosen,
    PerkTaken,
    SkillPointsSpent,
    SkillTagged,
    SkillTrained,
    TraitsChanged,
)

STAT_POINTS = 40


@frozen
class Build:
    origin: Origin
    traits: tuple[Trait, ...] = ()
    later_tags: tuple[str, ...] = ()
    perks: tuple[Perk, ...] = ()  # once for each rank, in the order taken
    raised: Mapping[str, int] = field(factory=dict)
    level_health: int = 0

    @property
    def features(self) -> tuple[Quality, ...]:
        return (self.origin.race, *self.traits, *self.perks)

    @property
    def unspent_points(self) -> int:
        return STAT_POINTS - sum(self.origin.scores.values())

    def tagged(self, skill: str) -> bool:
        free = (tag for trait in self.traits for tag in trait.tags)
        return normalize_name(skill) in map(normalize_name, (*self.origin.tags, *self.later_tags, *free))

    def rank(self, perk: Perk) -> int:
        return sum(each.name == perk.name for each in self.perks)


BUILD: Facet[Build] = Facet("build", Build, Build(Origin(scores={}, race=Race(name="Nobody"))))
LEVEL: Facet[int] = Facet("level", int, 1)
SKILL_POINTS: Facet[int] = Facet("skill_points", int, 0)
PERK_PICKS: Facet[int] = Facet("perk_picks", int, 0)
MUTATIONS: Facet[int] = Facet("mutations", int, 0)
RADS: Facet[int] = Facet("rads", int, 0)
POISONS_BEATEN: Facet[int] = Facet("poisons_beaten", int, 0)
# Kept apart from the builds, so that a roll can ask whether anyone has an aura and depend on nothing else.
AURAS: Facet[tuple[Aura, ...]] = Facet("auras", tuple[Aura, ...], ())
ASKED_AURAS: Facet[tuple[Aura, ...]] = Facet("asked_auras", tuple[Aura, ...], ())


def _list_auras(game: Game, character: str) -> None:
    every = dict.fromkeys(each.aura for each in game.glance(BUILD)[character].features if each.aura)
    for facet, asked in ((AURAS, False), (ASKED_AURAS, True)):
        auras = tuple(each for each in every if each.asked == asked)
        if auras != game.glance(facet).get(character, ()):
            game.put(facet, character, auras)


@evolves(OriginChosen)
def _origin_chosen(game: Game, event: OriginChosen) -> None:
    game.put(BUILD, event.character, Build(event.origin, event.origin.traits))
    if event.origin.xp_value:
        game.put(XP_VALUE, event.character, event.origin.xp_value)
    _list_auras(game, event.character)


@evolves(LevelGained)
def _level_gained(game: Game, event: LevelGained) -> None:
    game.update(BUILD, event.character, lambda b: evolve(b, level_health=b.level_health + event.health))
    game.put(LEVEL, event.character, event.level)
    game.add(SKILL_POINTS, event.character, event.skill_points)
    game.add(PERK_PICKS, event.character, event.perks)


def _trained(game: Game, event: SkillTrained | SkillPointsSpent) -> None:
    def change(build: Build) -> Build:
        gained = build.raised.get(event.skill, 0) + event.gain
        return evolve(build, raised={**build.raised, event.skill: gained})

    game.update(BUILD, event.character, change)


@evolves(SkillTrained)
def _skill_trained(game: Game, event: SkillTrained) -> None:
    _trained(game, event)


@evolves(SkillPointsSpent)
def _points_spent(game: Game, event: SkillPointsSpent) -> None:
    _trained(game, event)
    game.add(SKILL_POINTS, event.character, -event.points)


@evolves(SkillTagged)
def _tagged(game: Game, event: SkillTagged) -> None:
    game.update(BUILD, event.character, lambda b: evolve(b, later_tags=(*b.later_tags, event.skill)))


@evolves(PerkTaken)
def _perk_taken(game: Game, event: PerkTaken) -> None:
    game.update(BUILD, event.character, lambda b: evolve(b, perks=(*b.perks, event.perk)))
    _list_auras(game, event.character)
    if event.picks:
        game.add(PERK_PICKS, event.character, -event.picks)


@evolves(TraitsChanged)
def _traits_changed(game: Game, event: TraitsChanged) -> None:
    game.update(BUILD, event.character, lambda b: evolve(b, traits=event.traits))
    _list_auras(game, event.character)
    game.add(MUTATIONS, event.character, 1)
