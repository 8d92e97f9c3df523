"""Turn order, moving, and what happens as a turn starts or in a rest."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    Between,
    CellArgument,
    Character,
    Command,
    Game,
    Id,
    Pace,
    Refusal,
    Scene,
    command,
    controlled,
    end_conditions_with,
    find_route,
    spend,
    spent,
    take_turn,
    this_round,
    walk,
)
from rollbook_domain.systems.custom.numbers import Scope
from rollbook_domain.systems.custom.state import definition
from rollbook_domain.systems.custom.steps import Stage
from rollbook_events.custom.play import Moved

MOVEMENT = "movement"  # the unit of effort


def _alone(scene: Scene, who: Character) -> Stage:
    return Stage(scene, who, Scope(scene.game, who.id), who.witnesses, suffix=f" {who.id}")


def ranks(scene: Scene, joining: Sequence[Character]) -> Mapping[str, tuple[int, ...]]:
    order = definition(scene.game).turns.order
    return {
        who.id: tuple(_alone(scene, who).amount(each, "initiative")[0] for each in order) for who in joining
    }


def turn_starting(scene: Scene, who: Character) -> None:
    _alone(scene, who).run(definition(scene.game).turns.steps)


def time_passing(scene: Scene, who: Character, start: int, end: int, resting: bool) -> None:
    if resting and end - start >= 60 * definition(scene.game).spec.rest.hours:
        _alone(scene, who).run(definition(scene.game).rest)


def move_left(game: Game, character: str, round_key: str | None) -> int:
    allowed = Scope(game, character).number(definition(game).turns.move)
    return max(0, allowed - spent(game, character, round_key, MOVEMENT))


def pace(game: Game, character: str) -> Pace:
    turns, left = definition(game).turns, move_left(game, character, this_round(game))
    return Pace(turns.unit, open=turns.cell, rough=2 * turns.cell, mud=3 * turns.cell, left=left)


@command("move", PLAYERS)
@frozen
class Move(Command):
    """Move some `distance` in the game's unit, or on a map, `to` a cell by the cheapest path.

    Rough ground counts double, and mud treble.
    """

    character: Id
    distance: Annotated[int, Between(1, 10_000)] | None = None
    to: CellArgument | None = None

    def decide(self, scene: Scene) -> None:
        if (self.distance is None) == (self.to is None):
            raise Refusal("invalid", "Give either the distance to move, or on a map, the cell to go to")
        who, turns = controlled(scene, self.character), definition(scene.game).turns
        round_key = take_turn(scene, who)
        route = find_route(scene, who, self.to) if self.to else None
        distance, cost = (route.steps * turns.cell, route.cost) if route else (self.distance or 0,) * 2
        if round_key:
            left = move_left(scene.game, who.id, round_key)
            scene.rule(cost <= left, f"{who.name} can move {left} more {turns.unit}, and that takes {cost}")
        scene.emit(Moved(*who.tag, distance, turns.unit), who.witnesses)
        if route:
            walk(scene, who, route)
        end_conditions_with(scene, who, "move")
        spend(scene, who, round_key, MOVEMENT, cost)
