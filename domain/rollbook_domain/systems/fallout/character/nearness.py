"""What hangs on how near others are on the map: their auras, and being with the party or away from it."""

from rollbook_domain.sdk import (
    ENCOUNTERS,
    Character,
    Game,
    battle_map,
    can_act,
    distance_between,
    enrolled,
    is_on_map,
    position_of,
    side_of,
)
from rollbook_domain.systems.fallout.character.character_build import AURAS
from rollbook_domain.systems.fallout.content.content_types import AFFLICTIONS
from rollbook_domain.systems.fallout.content.effect_vocabulary import AWAY, NO_FACTS, TOGETHER, Facts
from rollbook_domain.systems.fallout.content.options import PARTY_HEXES
from rollbook_events.fallout.content import Affliction, Aura


def _counts_for(game: Game, other: Character, who: Character) -> bool:
    """Someone hidden changes no number that a player can read."""
    unseen = other.hidden and not set(who.keepers) <= set(other.keepers)
    return other.id != who.id and not unseen and can_act(game, other)


def reaches(game: Game, bearer: Character, aura: Aura, who: Character) -> bool:
    if aura.reaches != "others" and (side_of(game, bearer) == side_of(game, who)) != (
        aura.reaches == "allies"
    ):
        return False
    if not _counts_for(game, bearer, who):
        return False
    hexes = distance_between(game, bearer.id, who.id)
    return hexes is not None and hexes <= aura.within


def auras_on(game: Game, character: str) -> list[Affliction]:
    """Each counts once, however many give it."""
    if game.glance(AURAS) and not is_on_map(game, character):
        return []
    felt = (
        AFFLICTIONS.find(game, aura.condition)
        for bearer, auras in game.all(AURAS).items()
        for aura in auras
        if position_of(game, bearer)
        and reaches(game, enrolled(game, bearer), aura, enrolled(game, character))
    )
    return list({each.name: each for each in felt if each}.values())


def among_the_party(game: Game, character: str) -> Facts:
    """The party is the rest of their side in the fight who are on the map and can act."""
    field = battle_map(game) if is_on_map(game, character) else None
    fight = field and game.get(ENCOUNTERS, field.encounter)
    if not fight:
        return NO_FACTS
    who, bound = enrolled(game, character), PARTY_HEXES.of(game)
    others = (enrolled(game, each) for each in fight.characters)
    party = (
        each for each in others if side_of(game, each) == side_of(game, who) and _counts_for(game, each, who)
    )
    apart = [hexes for each in party if (hexes := distance_between(game, who.id, each.id)) is not None]
    facts = {AWAY: min(apart, default=bound) >= bound, TOGETHER: apart and max(apart) <= bound}
    return frozenset(fact for fact, holds in facts.items() if holds)
