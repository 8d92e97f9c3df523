"""Distances. There is no map: one stated between two characters holds until either states another."""

from collections.abc import Mapping
from typing import Annotated

from rollbook_domain.sdk import Between, Character, Facet, Game, Scene, evolves, narrowest
from rollbook_events.fallout.combat import DistanceStated

Hexes = Annotated[int, Between(0, 10_000)]

# By character, and then by the other. The part ">id" is what they stated and "<id" what the other did, so
# that stating a distance does not depend on what the other character stated.
DISTANCES: Facet[Mapping[str, int]] = Facet("distance", Mapping[str, int], {})


def remembered(game: Game, character: str, other: str) -> int | None:
    game.get(DISTANCES, character, f">{other}")
    return game.get(DISTANCES, character, f"<{other}").get(other)


def all_remembered(game: Game, character: str) -> dict[str, int]:
    return dict(game.get(DISTANCES, character))


def state(scene: Scene, who: Character, other: Character, hexes: int) -> None:
    """Even if it is known already, or it would be lost when the earlier statement is undone."""
    scene.emit(DistanceStated(*who.tag, *other.tag, hexes), narrowest(who.witnesses, other.witnesses))


@evolves(DistanceStated)
def _stated(game: Game, event: DistanceStated) -> None:
    def note(character: str, other: str, direction: str) -> None:
        game.update(DISTANCES, character, lambda known: {**known, other: event.hexes}, direction + other)

    note(event.character, event.other, ">")
    note(event.other, event.character, "<")
