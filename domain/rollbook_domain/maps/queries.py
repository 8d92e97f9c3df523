"""What a client asks of the map, since it runs no rules: reach, a path and the ruler."""

from collections.abc import Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.roster import require_readable
from rollbook_domain.engine.commands import ANYONE, PLAYERS, Query, query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.system import rules_of
from rollbook_domain.maps.layout import onlookers, require_map
from rollbook_domain.maps.moving import find_route, within_reach
from rollbook_events.bounds import Id
from rollbook_events.maps import Cell, CellArgument
from rollbook_events.refusal import Refusal


class CellsInReach(TypedDict):
    cells: Sequence[tuple[int, int, int]]  # column, row and cost
    left: int
    unit: str


@query("map.reach", PLAYERS)
@frozen
class FindReach(Query):
    """Where a character could stop with what is `left` of their turn: each cell's column, row and cost."""

    character: Id

    def answer(self, scene: Scene) -> CellsInReach:
        who = require_readable(scene, self.character)
        costs, pace = within_reach(scene.game, who), rules_of(scene.game).pace(scene.game, who.id)
        return {
            "cells": [(*cell, cost) for cell, cost in costs.items()],
            "left": pace.left,
            "unit": pace.unit,
        }


class PathFound(TypedDict):
    path: Sequence[Cell]
    cost: int
    left: int
    unit: str


@query("map.path", PLAYERS)
@frozen
class FindPath(Query):
    """The path that a `move` would take and its cost, even if that is more than is `left` of the turn."""

    character: Id
    to: CellArgument

    def answer(self, scene: Scene) -> PathFound:
        who = require_readable(scene, self.character)
        route, pace = find_route(scene, who, self.to), rules_of(scene.game).pace(scene.game, who.id)
        return {"path": route.path, "cost": route.cost, "left": pace.left, "unit": route.unit}


class Measured(TypedDict):
    distance: int
    unit: str
    clear: bool
    line: Sequence[Cell]


@query("map.measure", ANYONE)
@frozen
class Measure(Query):
    """The ruler: the distance and the line between two cells, and whether it is `clear` of walls."""

    start: CellArgument
    to: CellArgument
    encounter: Id | None = None

    def answer(self, scene: Scene) -> Measured:
        # To a player, a prepared encounter is like one that does not exist.
        if self.encounter is not None and not scene.author.viewer.sees(onlookers(scene.game, self.encounter)):
            raise Refusal("not_found", "There is no such encounter")
        battle_map = require_map(scene.game, self.encounter)
        battle_map.check(self.start)
        battle_map.check(self.to)
        return {
            "distance": battle_map.distance(self.start, self.to),
            "unit": rules_of(scene.game).cell_unit,
            "clear": battle_map.clear(self.start, self.to),
            "line": battle_map.line(self.start, self.to),
        }
