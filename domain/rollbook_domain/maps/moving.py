"""Walking on the map: who is in the way, and the route round them.

Nobody may stop on someone who is standing, or walk through one of another side. The hidden are in nobody's
way, whoever is moving, since a detour or a refusal would give them away.
"""

from collections.abc import Iterable, Sequence

from rollbook_domain.characters.conditions import helpless
from rollbook_domain.characters.roster import enrolled
from rollbook_domain.characters.sides import side_of
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_domain.maps.battle_map import BattleMap
from rollbook_domain.maps.layout import encounter_meant, require_map
from rollbook_domain.maps.paths import Route, Search
from rollbook_domain.maps.tokens import (
    Standing,
    ever_in,
    everyone_on_map,
    occupants_of,
    position_of,
    standing_in,
)
from rollbook_events import limits
from rollbook_events.maps import Cell, MoveReckoned, TokenMoved, cell_text
from rollbook_events.refusal import Refusal

_CROWDED_REACH = 3  # a crowd may fill every cell so near
_DETOURS = 8  # tried one at a time, before everyone's position is read


def _takes_room(game: Game, who: Character, other: Character) -> bool:
    return other.id != who.id and not other.hidden and not helpless(game, other.id)


def _opposes(game: Game, who: Character, other: Character) -> bool:
    return not other.hidden and side_of(game, other) != side_of(game, who)


def _barred(game: Game, who: Character, among: Iterable[Standing]) -> set[Cell]:
    return {cell for other, cell in among if _opposes(game, who, other) and _takes_room(game, who, other)}


def _contested(game: Game, who: Character, cells: Iterable[Cell]) -> list[Cell]:
    """All but those where only allies and the hidden have stood, whose moves cannot affect this one."""
    encounter = encounter_meant(game, None)
    visitors = ((cell, ever_in(game, encounter, cell)) for cell in cells)
    return [
        cell for cell, ids in visitors if not ids or any(_opposes(game, who, enrolled(game, e)) for e in ids)
    ]


def check_room(scene: Scene, battle_map: BattleMap, who: Character, at: Cell) -> None:
    """The rule for where a character may stop."""
    battle_map.check(at)
    scene.rule(battle_map.terrain(at) != "wall", f"There is a wall at {cell_text(at)}")
    for other, _ in occupants_of(scene.game, battle_map.encounter, [at]):
        scene.rule(not _takes_room(scene.game, who, other), f"{other.name} is standing at {cell_text(at)}")


def _setting_out(game: Game, who: Character) -> tuple[BattleMap, Cell, Search]:
    battle_map, start = require_map(game, None), position_of(game, who.id)
    if start is None:
        raise Refusal("invalid", f"{who.name} is not on the map: the GM must place them first")
    return battle_map, start, Search(battle_map, rules_of(game).pace(game, who.id), start)


def _round_the_others(game: Game, who: Character, search: Search, to: Cell) -> Route | None:
    """Only the cells of each path tried are read, so that a move depends on nobody who was not in its way."""
    blocked: set[Cell] = set()
    for _ in range(_DETOURS):
        route = search.cheapest(to, blocked)
        crossed = _contested(game, who, route.path[1:-1]) if route else []
        if not (barred := _barred(game, who, standing_in(game, crossed))):
            return route
        blocked |= barred
    return search.cheapest(to, _barred(game, who, everyone_on_map(game)) - {to})


def find_route(scene: Scene, who: Character, to: Cell) -> Route:
    """The cheapest way there, by the game's `pace`. If the GM overrides there being none, it is straight."""
    battle_map, start, search = _setting_out(scene.game, who)
    if to == start:
        raise Refusal("invalid", f"{who.name} is at {cell_text(to)} already")
    check_room(scene, battle_map, who, to)
    if battle_map.terrain(to) == "wall":
        return search.straight(to)
    route = _round_the_others(scene.game, who, search, to)
    if route and route.steps <= limits.PATH_STEPS:
        return route
    if route or search.gave_up:
        scene.rule(False, f"{who.name} finds no short way to {cell_text(to)}: try somewhere nearer")
    else:
        scene.rule(False, f"{who.name} has no way to {cell_text(to)}")
    return search.straight(to)


def walk(scene: Scene, who: Character, route: Route) -> None:
    """Move their token. Checking and charging the route's cost is the game's."""
    scene.emit(TokenMoved(*who.tag, encounter_meant(scene.game, None), route.path), who.witnesses)
    scene.emit(MoveReckoned(*who.tag, route.cost, route.unit), who.keepers)


def within_reach(game: Game, who: Character) -> dict[Cell, int]:
    """The cost of each cell where they could stop in this turn."""
    _, start, search = _setting_out(game, who)
    others = everyone_on_map(game)
    taken = {start, *(cell for other, cell in others if _takes_room(game, who, other))}
    costs = search.within_reach(_barred(game, who, others))
    return {cell: cost for cell, cost in costs.items() if cell not in taken}


class Approach:
    """One character's ways to close with others, from where all now stand."""

    def __init__(self, game: Game, who: Character) -> None:
        self._map, _, self._search = _setting_out(game, who)
        others = everyone_on_map(game)
        self._taken = {cell for other, cell in others if _takes_room(game, who, other)}
        self._barred = _barred(game, who, others)

    def toward(self, target: Cell, reach: int) -> Sequence[Cell]:
        """This turn's steps toward a free cell within `reach` of the target, with a clear line to it."""
        ground = self._map

        def will_do(cell: Cell) -> bool:
            return (
                cell not in self._taken
                and ground.distance(cell, target) <= reach
                and ground.clear(cell, target)
            )

        # Searching for room beside someone who is surrounded would cover the whole map.
        if reach <= _CROWDED_REACH and self._taken.issuperset(ground.blast(target, reach)):
            return ()
        route = self._search.first(target, self._barred, will_do)
        steps = self._search.affordable(route) if route else []
        while steps and steps[-1] in self._taken:
            steps.pop()
        return steps
