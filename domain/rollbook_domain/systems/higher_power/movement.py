"""Moving. The author gives Speed in yards a round; what ground costs on a map is our ruling."""

from typing import Annotated

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    Between,
    CellArgument,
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
from rollbook_domain.systems.higher_power import attributes
from rollbook_events.higher_power.play import Moved

_YARDS = "yards"


def _yards_left(game: Game, character: str, round_key: str | None) -> int:
    return max(0, attributes.speed(game, character).total - spent(game, character, round_key, _YARDS))


def pace(game: Game, character: str) -> Pace:
    return Pace(_YARDS, open=1, rough=2, mud=3, left=_yards_left(game, character, this_round(game)))


@command("move", PLAYERS)
@frozen
class Move(Command):
    """Move some `yards`, or on a map, `to` a cell by the cheapest path. A turn allows the character's Speed.

    A yard of rough ground counts as two, and a yard of mud as three.
    """

    character: Id
    yards: Annotated[int, Between(1, 10_000)] | None = None
    to: CellArgument | None = None

    def decide(self, scene: Scene) -> None:
        if (self.yards is None) == (self.to is None):
            raise Refusal("invalid", "Give either the yards to move, or on a map, the cell to go to")
        who = controlled(scene, self.character)
        round_key = take_turn(scene, who)
        route = find_route(scene, who, self.to) if self.to else None
        yards, cost = (route.steps, route.cost) if route else (self.yards or 0,) * 2
        if round_key:
            left, needed = (
                _yards_left(scene.game, who.id, round_key),
                f", and that takes {cost}" if route else "",
            )
            scene.rule(cost <= left, f"{who.name} can move {left} more yards this turn{needed}")
        scene.emit(Moved(*who.tag, yards), who.witnesses)
        if route:
            walk(scene, who, route)
        end_conditions_with(scene, who, "move")
        spend(scene, who, round_key, _YARDS, cost)
