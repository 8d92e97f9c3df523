"""How a character fights when their turn plays itself."""

from collections.abc import Iterator
from functools import partial

from rollbook_domain.sdk import (
    EQUIPPED,
    WOUNDS,
    Action,
    Character,
    Foe,
    Game,
    Situation,
    distance_between,
    health,
    helpless,
    position_of,
    this_round,
)
from rollbook_domain.systems.fallout.character.afflictions import BURNING, suffers
from rollbook_domain.systems.fallout.character.character_build import BUILD
from rollbook_domain.systems.fallout.character.derived_stats import growth
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, UPKEEP
from rollbook_domain.systems.fallout.combat import distances
from rollbook_domain.systems.fallout.combat.attack_plans import Plan, Weigher, ways_to_attack
from rollbook_domain.systems.fallout.combat.ground import let_fall_by
from rollbook_domain.systems.fallout.combat.lines_of_fire import blast, lane, line_to
from rollbook_domain.systems.fallout.combat.movement import pace, posture
from rollbook_domain.systems.fallout.combat.turns import points_left
from rollbook_events.fallout.gear import Kit

COMMANDS = ("attack", "move", "item.equip", "reload", "stance", "extinguish")

_TWO_BURNS = 12  # the most that fire takes in two turns
_STAND_UP = Action("stance", {}, "stand up")


def actions_for(game: Game, who: Character, situation: Situation) -> Iterator[Action]:
    if not situation.taken and suffers(game, who.id, BURNING) and health(game, who.id) <= _TWO_BURNS:
        yield Action("extinguish", {}, "roll to put out the fire")
    stance = posture(game, who.id)
    if stance == "knocked down":
        yield _STAND_UP
        return
    if (fallen := let_fall_by(game, who.id)) and not _is_armed(game, who):
        yield Action("item.equip", {"item": fallen[0].id}, f"pick up {fallen[0].item.name}")
    left = points_left(game, who.id, this_round(game) or "")
    if not left or _is_done(game, who, situation, left):
        return
    foes, weigher = situation.foes(partial(distances.apart, game, who.id)), Weigher(game, who.id, left)
    foes = [each for each in foes if not _spares(game, who, each)]
    for foe in foes:
        plans = weigher.plans(foe, in_line=situation.in_line(foe), may_move=situation.may_move)
        safe = (
            each for each in plans if each.walks or not _endangers_friends(game, who, situation, foe, each)
        )
        moved, best = any(each.name == "move" for each in situation.taken), None
        for plan in safe:
            if best is None and plan.walks:
                step = _walk(game, who, situation, foe, plan.way.sure_range)
                if step:
                    yield step if stance == "standing" else _STAND_UP
                # With no way there, try something else. Short of points on the way, keep to the plan.
                best = plan if step or moved else None
            elif best is None:
                best = plan
                if plan.readying or plan.cost <= left:
                    yield plan.readying or _attack(game, who, foe, plan)
            elif not (plan.walks or plan.readying) and plan.cost <= left:
                yield _attack(game, who, foe, plan)  # what is left of the turn may pay for a lesser attack
        if best:
            return
    if foes and stance != "standing" and situation.may_move:
        yield _STAND_UP
    elif foes and (step := situation.approach(foes[0], 2)):  # to be near when there is room
        yield step


def _spares(game: Game, who: Character, foe: Foe) -> bool:
    """A critter leaves an Animal Friend alone until it is hurt."""
    if not game.get(BUILD, who.id).origin.critter or growth(game, foe.who.id, "spared_by_critters") <= 0:
        return False
    return not game.get(WOUNDS, who.id)


def _is_done(game: Game, who: Character, situation: Situation, left: int) -> bool:
    """Most turns end so: they cannot pay to attack the same foe again, and their weapon needs nothing."""
    if not situation.taken or (last := situation.taken[-1]).name != "attack":
        return False
    weapon, now = last.args["weapon"], game.get(UPKEEP, str(last.args["weapon"]))
    ways = [each for each in ways_to_attack(game, who.id) if each.in_hand and not each.last_resort]
    used = next((each.chosen for each in ways if weapon in (each.chosen.possession, each.chosen.name)), None)
    if used is None or now.jammed or now.wear >= BOXES or (used.weapon.calibers and not now.loaded):
        return False
    return left < min(each.cost for each in ways) and not helpless(game, str(last.args["target"]))


def _is_armed(game: Game, who: Character) -> bool:
    return any(isinstance(item, Kit) and item.weapon for item in game.get(EQUIPPED, who.id).values())


def _endangers_friends(game: Game, who: Character, situation: Situation, foe: Foe, plan: Plan) -> bool:
    weapon = plan.way.chosen.weapon
    if not (weapon.blast or plan.way.mode == "burst"):
        return False
    if (line := line_to(game, who.id, position_of(game, foe.who.id))) is None:
        return False
    area = lane(game, line, plan.way.reach) if plan.way.mode == "burst" else blast(game, line, weapon)
    return any(map(situation.is_friend, (*area.caught, *area.splashed)))


def _walk(game: Game, who: Character, situation: Situation, foe: Foe, reach: int) -> Action | None:
    if distance_between(game, who.id, foe.who.id) is not None:
        return situation.approach(foe, reach)
    own = pace(game, who.id)
    hexes = min((foe.distance or 0) - reach, own.free + own.left // own.open)
    hexes = hexes if own.steps is None else min(hexes, own.steps)
    return Action("move", {"hexes": hexes}, f"move {hexes}") if hexes > 0 else None


def _attack(game: Game, who: Character, foe: Foe, plan: Plan) -> Action:
    chosen, mode, name = plan.way.chosen, plan.way.mode, foe.who.name
    args: dict[str, object] = {"target": foe.who.id, "weapon": chosen.possession or chosen.name, "mode": mode}
    if plan.aim:
        args["aim"], name = plan.aim, f"{name} in the {plan.aim}"
    stated = distances.remembered(game, who.id, foe.who.id)
    if foe.distance not in (None, stated) and distance_between(game, who.id, foe.who.id) is None:
        args["distance"] = foe.distance
    if chosen.weapon.style == "gun":
        words = {"single": "shoot", "burst": "fire a burst at", "double": "fire both barrels at"}[mode]
        return Action("attack", args, f"{words} {name}", plan.rounds)
    if chosen.weapon.style == "thrown":
        return Action("attack", args, f"throw {chosen.name} at {name}")
    return Action("attack", args, f"attack {name} with {chosen.name}")
