"""A map in one command: blank, with the sides lined up some way apart."""

from collections import defaultdict
from typing import Annotated

from attrs import frozen

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.characters.sides import PARTY, side_of
from rollbook_domain.encounters.order import ENCOUNTERS
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_domain.maps.layout import LAYOUTS, encounter_meant, onlookers
from rollbook_domain.maps.tokens import place_token
from rollbook_events import limits
from rollbook_events.bounds import Between, Id
from rollbook_events.maps import Cell, GridName, MapSet
from rollbook_events.refusal import Refusal

_ABREAST = 10  # in one rank
_MARGIN = 4  # cells behind and beside the ranks
_FEWEST_ROWS = 15


def _ranks(sides: list[list[Character]]) -> list[list[Character]]:
    """Those in sight, with a new rank for each side."""
    seen = ([who for who in side if not who.hidden] for side in sides)
    return [side[start : start + _ABREAST] for side in seen for start in range(0, len(side), _ABREAST)]


def _drawn_up(ranks: list[list[Character]], front: int, back: int, rows: int) -> list[tuple[Character, Cell]]:
    """The first rank is in the column `front`, and each later one a step of `back` behind it."""
    return [
        (who, (front + depth * back, (rows - len(rank)) // 2 + n))
        for depth, rank in enumerate(ranks)
        for n, who in enumerate(rank)
    ]


@command("map.quick", GM)
@frozen
class QuickMap(Command):
    """Give an encounter a blank map, with the party on the left and the other sides `distance` cells away.

    The hidden wait at their side's edge, so that neither the map's size nor a gap in a rank tells of them.
    """

    distance: Annotated[int, Between(1, 150)] = 10
    grid: GridName | None = None
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        game, encounter = scene.game, encounter_meant(scene.game, self.encounter)
        if game.get(LAYOUTS, encounter):
            raise Refusal("invalid", "This encounter has a map already: remove it first")
        fight = game.get(ENCOUNTERS, encounter)
        everyone = [enrolled(game, each) for each in fight.characters] if fight else []
        sides = defaultdict(list)
        for who in everyone:
            sides[side_of(game, who)].append(who)
        # With no party in sight, the first side stands in for it.
        names = sorted(
            {side_of(game, who) for who in everyone if not who.hidden}, key=lambda s: (s != PARTY, s)
        )
        left, right = _ranks([sides[s] for s in names[:1]]), _ranks([sides[s] for s in names[1:]])
        front = _MARGIN + max(0, len(left) - 1)
        columns = front + self.distance + max(1, len(right)) + _MARGIN
        rows = max([_FEWEST_ROWS, *(len(rank) + 2 * _MARGIN for rank in (*left, *right))])
        if columns > limits.MAP_SIDE:
            raise Refusal("limit", f"So many, so far apart, would not fit a map {limits.MAP_SIDE} cells wide")
        places = _drawn_up(left, front, -1, rows) + _drawn_up(right, front + self.distance, 1, rows)
        for n, who in enumerate(who for who in everyone if who.hidden):
            depth = n // rows % _MARGIN
            places.append(
                (who, (depth if side_of(game, who) in names[:1] else columns - 1 - depth, n % rows))
            )
        scene.emit(
            MapSet(encounter, self.grid or rules_of(game).grid, columns, rows), onlookers(game, encounter)
        )
        for who, cell in places:
            place_token(scene, who, cell, encounter)
