"""Moving, stances, tripods and cover."""

from typing import Annotated, Literal

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    Between,
    CellArgument,
    Command,
    Condition,
    Effect,
    Game,
    Id,
    Pace,
    Refusal,
    Scene,
    check_able,
    command,
    controlled,
    counted,
    end_condition,
    end_conditions_with,
    find_route,
    gain_condition,
    listed,
    normalize_name,
    spend,
    spent,
    take_turn,
    this_round,
    walk,
    with_effects,
)
from rollbook_domain.systems.fallout.character.afflictions import (
    CROUCHED,
    IN_COVER,
    KNOCKED_DOWN,
    ON_A_TRIPOD,
    PRONE,
    USUAL_ENDINGS,
    afflict,
    relieve,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats, own_stats
from rollbook_domain.systems.fallout.combat.turns import (
    AP,
    FREE_HEXES,
    act,
    charge,
    free_hexes_left,
    points_left,
    whole_turn,
)
from rollbook_domain.systems.fallout.content.effect_vocabulary import LOCATIONS
from rollbook_events.fallout.combat import HexesMoved, Location

Stance = Literal["standing", "crouched", "prone"]
Posture = Literal["standing", "crouched", "prone", "knocked down"]
Terrain = Literal["open", "rough", "mud"]

TERRAIN: dict[Terrain, int] = {"open": 1, "rough": 2, "mud": 3}
STANCES: dict[Stance, str] = {"standing": "stands up", "crouched": "crouches", "prone": "lies prone"}
_LOW: tuple[Posture, ...] = ("knocked down", "prone", "crouched")
_HEXES, _NO_LIMIT = "hexes", 1_000_000


def posture(game: Game, character: str) -> Posture:
    names = {normalize_name(each.name) for each in with_effects(game, character)}
    return next((each for each in _LOW if each in names), "standing")


def stance_cost(game: Game, character: str, to: Stance) -> int:
    own, now = current_stats(game, character), posture(game, character)
    if now == "knocked down":
        return max(0, own.number("getting_up_cost", 4))
    return max(0, own.number("stance_cost", 4 if (now, to) == ("prone", "standing") else 2))


def hex_cost(game: Game, character: str, terrain: Terrain) -> int:
    return max(1, own_stats(game, character).number("move_cost", 1)) * TERRAIN[terrain]


def _steps_left(game: Game, character: str, round_key: str | None) -> int | None:
    most = own_stats(game, character).number("hexes_a_turn", _NO_LIMIT)
    return max(0, most - spent(game, character, round_key, _HEXES)) if most < _NO_LIMIT else None


def pace(game: Game, character: str) -> Pace:
    """A path does not depend on the points left, so they are kept out of the read set."""
    round_key, fallen = this_round(game) or "", posture(game, character) == "knocked down"
    return Pace(
        unit=AP,
        open=hex_cost(game, character, "open"),
        rough=hex_cost(game, character, "rough"),
        mud=hex_cost(game, character, "mud"),
        left=points_left(game.draft(), character, round_key),
        free=free_hexes_left(game, character, round_key),
        steps=0 if fallen else _steps_left(game, character, round_key),
    )


@command("move", PLAYERS)
@frozen
class MoveHexes(Command):
    """Move `to` a cell of the map by the cheapest path; or some `hexes` of one `terrain`, moving no token.

    Rough ground doubles the cost, and mud or water triples it.
    """

    character: Id
    hexes: Annotated[int, Between(1, 10_000)] | None = None
    terrain: Terrain = "open"
    to: CellArgument | None = None

    def decide(self, scene: Scene) -> None:
        who, game = controlled(scene, self.character), scene.game
        if (self.hexes is None) == (self.to is None):
            raise Refusal("invalid", "Give either hexes, or a cell to move to")
        if self.to and self.terrain != "open":
            raise Refusal("invalid", "The map gives the terrain of a move to a cell")
        round_key = take_turn(scene, who)
        scene.rule(posture(game, who.id) != "knocked down", f"{who.name} must get up first")
        route = find_route(scene, who, self.to) if self.to else None
        hexes = route.steps if route else self.hexes or 0
        scene.emit(HexesMoved(*who.tag, hexes), who.witnesses)
        if route:
            walk(scene, who, route)
        if round_key:
            if (left := _steps_left(game, who.id, round_key)) is not None:
                scene.rule(hexes <= left, f"{who.name} has {counted(left, 'step')} left this turn")
                spend(scene, who, round_key, _HEXES, hexes)
            free = min(hexes, free_hexes_left(game, who.id, round_key))
            spend(scene, who, round_key, FREE_HEXES, free)
            charge(
                scene,
                who,
                round_key,
                route.cost if route else (hexes - free) * hex_cost(game, who.id, self.terrain),
            )
        end_conditions_with(scene, who, "move")


@command("stance", PLAYERS)
@frozen
class ChangeStance(Command):
    """Stand, crouch or lie prone. This is also how someone who was knocked down gets up."""

    character: Id
    stance: Stance = "standing"

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        if posture(scene.game, who.id) == self.stance:
            raise Refusal("invalid", f"{who.name} is {self.stance} already")
        act(scene, who, stance_cost(scene.game, who.id, self.stance), STANCES[self.stance])
        relieve(scene, who, KNOCKED_DOWN, CROUCHED, PRONE)
        if self.stance != "standing":
            afflict(scene, who, self.stance)


@command("tripod", PLAYERS)
@frozen
class SetTripod(Command):
    """Spend the whole turn setting a tripod, which lengthens a machine gun's range until its gunner moves."""

    character: Id

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        act(scene, who, whole_turn(scene.game, who.id), "sets a tripod")
        afflict(scene, who, ON_A_TRIPOD)


def showing(game: Game, character: str) -> list[Location]:
    own = current_stats(game, character)
    if not own.effects.on("cover"):
        return list(LOCATIONS)
    return [each for each in LOCATIONS if own.number("cover", during=frozenset([each])) <= 0]


@command("cover", PLAYERS)
@frozen
class TakeCover(Command):
    """Say which parts of a character are `showing`; the head brings the eyes.

    Without it, cover ends, as it does with a move.
    """

    character: Id
    showing: tuple[Location, ...] | None = None

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        if scene.seat.role != "gm":  # the GM may say that someone fell behind a wall
            check_able(scene, who)
        named = LOCATIONS if self.showing is None else self.showing
        shown = [each for each in LOCATIONS if each in named or (each == "eyes" and "head" in named)]
        covered = tuple(Effect("cover", 1, when=each) for each in LOCATIONS if each not in shown)
        had = [each for each in with_effects(scene.game, who.id) if each.id == IN_COVER]
        if covered:
            name = f"In cover ({listed(shown) or 'nothing'} showing)"
            gain_condition(
                scene,
                who,
                Condition(id=IN_COVER, name=name, effects=covered, ends_with=USUAL_ENDINGS[IN_COVER]),
            )
        elif had:
            end_condition(scene, who, had[0])
        else:
            raise Refusal("invalid", f"{who.name} is not in cover")
