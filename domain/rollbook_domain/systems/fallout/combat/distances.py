"""Distances. There is no map: one stated between two characters holds until either states another.

Each character's statement is stored separately and the newer wins, so stating a distance does not depend on
what the other character stated.
"""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from rollbook_domain.sdk import Between, Character, Facet, Game, Scene, evolves, narrowest
from rollbook_events.fallout.combat import DistanceStated

Hexes = Annotated[int, Between(0, 10_000)]


@frozen(order=True)
class Stated:
    seq: int
    hexes: int


# By character. The key ">id" is the distance that they stated to another, and "<id" the other's to them.
DISTANCES: Facet[Mapping[str, Stated]] = Facet("distance", Mapping[str, Stated], {})


def _newest(known: Mapping[str, Stated], other: str) -> Stated | None:
    return max(filter(None, (known.get(f">{other}"), known.get(f"<{other}"))), default=None)


def remembered(game: Game, character: str, other: str) -> int | None:
    game.get(DISTANCES, character, f">{other}")
    stated = _newest(game.get(DISTANCES, character, f"<{other}"), other)
    return stated.hexes if stated else None


def all_remembered(game: Game, character: str) -> dict[str, int]:
    known = game.get(DISTANCES, character)
    return {key[1:]: stated.hexes for key in known if (stated := _newest(known, key[1:]))}


def state(scene: Scene, who: Character, other: Character, hexes: int) -> None:
    stated = _newest(scene.game.glance(DISTANCES).get(who.id, {}), other.id)
    if stated is None or stated.hexes != hexes:
        scene.emit(DistanceStated(*who.tag, *other.tag, hexes), narrowest(who.witnesses, other.witnesses))


@evolves(DistanceStated)
def _stated(game: Game, event: DistanceStated) -> None:
    def note(character: str, key: str) -> None:
        game.update(DISTANCES, character, lambda known: {**known, key: Stated(game.seq, event.hexes)}, key)

    note(event.character, f">{event.other}")
    note(event.other, f"<{event.character}")
