"""Distances with no map: one stated between two characters holds until either states another."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import frozen

from rollbook_domain.sdk import (
    CLOCK,
    ONLY,
    TURN,
    Between,
    Character,
    Facet,
    Game,
    Scene,
    evolves,
    narrowest,
    not_retired,
)
from rollbook_domain.systems.fallout.combat.ground import walk_away
from rollbook_events.fallout.combat import DistanceStated, HexesMoved

Hexes = Annotated[int, Between(0, 10_000)]

# By character, and then by the other. The part ">id" is what they stated and "<id" what the other did, so
# that stating a distance does not depend on what the other character stated.
DISTANCES: Facet[Mapping[str, int]] = Facet("distance", Mapping[str, int], {})


@frozen
class Gap:
    """When a distance was stated, and how far the two had walked in all by then."""

    encounter: str | None
    minute: int
    walked: int


GAPS: Facet[Mapping[str, Gap]] = Facet("gap", Mapping[str, Gap], {})  # keyed as the distances are
WALKED: Facet[int] = Facet("walked", int, 0)


def remembered(game: Game, character: str, other: str) -> int | None:
    game.get(DISTANCES, character, f">{other}")
    return game.get(DISTANCES, character, f"<{other}").get(other)


def beyond_reach(game: Game, character: str, other: str, reach: int) -> int | None:
    """How far apart they must still be, if that is out of reach: the stated hexes, less all moves since.

    It says nothing once that fight is over or, if it was stated outside one, once time has passed.
    """
    hexes = remembered(game, character, other)
    if hexes is None or hexes <= reach:
        return None
    hexes = apart(game, character, other)
    return hexes if hexes is not None and hexes > reach else None


def apart(game: Game, character: str, other: str) -> int | None:
    """How far apart they are, if every move since it was stated brought them closer."""
    if (hexes := remembered(game, character, other)) is None:
        return None
    gap, turn = game.glance(GAPS)[character][other], game.get(TURN)
    if gap.encounter != (turn and turn.encounter) if gap.encounter else gap.minute != game.get(CLOCK):
        return None
    walked = game.get(WALKED, character) + game.get(WALKED, other) - gap.walked
    return max(min(hexes, 1), hexes - walked)


def all_remembered(game: Game, character: str) -> dict[str, int]:
    """To those in play."""
    known = game.get(DISTANCES, character)
    return {other: known[other] for other in not_retired(game, known)} if known else {}


def state(scene: Scene, who: Character, other: Character, hexes: int) -> None:
    """Even if it is known already, or it would be lost when the earlier statement is undone."""
    scene.emit(DistanceStated(*who.tag, *other.tag, hexes), narrowest(who.witnesses, other.witnesses))


@evolves(DistanceStated)
def _stated(game: Game, event: DistanceStated) -> None:
    turn, walked = game.glance(TURN).get(ONLY), game.glance(WALKED)
    gap = Gap(
        turn.encounter if turn else None,
        game.glance(CLOCK).get(ONLY, CLOCK.default),
        walked.get(event.character, 0) + walked.get(event.other, 0),
    )

    for character, other, direction in (
        (event.character, event.other, ">"),
        (event.other, event.character, "<"),
    ):
        _note(game, GAPS, character, other, direction, gap)
        _note(game, DISTANCES, character, other, direction, event.hexes)


def _note(game: Game, facet: Facet[Any], character: str, other: str, direction: str, value: object) -> None:
    """What is stated again stays the same object, so that no view is drawn again."""
    known = game.glance(facet).get(character, facet.default)
    game.put(
        facet, character, known if known.get(other) == value else {**known, other: value}, direction + other
    )


@evolves(HexesMoved)
def _moved(game: Game, event: HexesMoved) -> None:
    """Each move is a part of its own, so that it does not depend on the one before."""
    game.update(WALKED, event.character, lambda hexes: hexes + event.hexes, f"move {game.seq}")
    walk_away(game, event.character, event.hexes)
