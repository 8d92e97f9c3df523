"""The three critical miss tables of the house rules."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rollbook_domain.sdk import (
    TURN,
    Scene,
    harm,
    possession,
)
from rollbook_domain.systems.fallout.character.afflictions import afflict, fall
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP, single_out, wear
from rollbook_domain.systems.fallout.combat.aiming import Shot
from rollbook_domain.systems.fallout.combat.damage import Hit, land, roll_damage
from rollbook_domain.systems.fallout.combat.ground import drop
from rollbook_domain.systems.fallout.combat.strays import go_astray
from rollbook_domain.systems.fallout.combat.turns import lose_rest_of_turn
from rollbook_events.fallout.combat import Blow, RoundsSpent, WeaponJammed
from rollbook_events.fallout.gear import Style


def _damage_weapon(boxes: int, scene: Scene, shot: Shot, blow: Blow) -> None:
    held = possession(scene.game, shot.who, shot.chosen.possession)
    if held.item.stacks:
        single_out(scene, shot.who, held, scene.game.get(UPKEEP, held.id).wear + boxes)
    else:
        wear(scene, shot.who, held.id, held.item.name, boxes)


def _lose_ammunition(scene: Scene, shot: Shot, blow: Blow) -> None:
    if scene.game.get(UPKEEP, shot.chosen.possession).loaded:
        scene.emit(RoundsSpent(shot.chosen.possession, 0), shot.who.keepers)


def _jam(scene: Scene, shot: Shot, blow: Blow) -> None:
    scene.emit(WeaponJammed(*shot.who.tag, shot.chosen.possession, shot.chosen.name), shot.who.keepers)


def _lose_points(scene: Scene, shot: Shot, blow: Blow) -> None:
    lose_rest_of_turn(scene, shot.who, shot.round_key)


def _hit_self(scene: Scene, shot: Shot, blow: Blow) -> None:
    land(scene, shot.who, blow, [Hit(roll_damage(scene, shot.who, blow), 50)])


def _drop(scene: Scene, shot: Shot, blow: Blow) -> None:
    drop(scene, shot.who, possession(scene.game, shot.who, shot.chosen.possession))


def _strain(dice: str, scene: Scene, shot: Shot, blow: Blow) -> None:
    who = shot.who
    harm(scene, who, scene.roll(dice, "strain", who.witnesses, by=who.tag, about="the strain").total)


def _fall(scene: Scene, shot: Shot, blow: Blow) -> None:
    fall(scene, shot.who)


def _lose_next_turn(scene: Scene, shot: Shot, blow: Blow) -> None:
    lose_rest_of_turn(scene, shot.who, shot.round_key)
    turn = scene.game.get(TURN)
    afflict(
        scene,
        shot.who,
        "Off balance",
        2 if turn and turn.acting == shot.who.id else 1,
    )


class Mishap(NamedTuple):
    words: str
    befalls: Callable[[Scene, Shot, Blow], None]
    lets_fly: bool = False  # whether a thrown weapon still leaves the hand
    goes_far: bool = False


_DAMAGED = Mishap("the weapon is damaged", partial(_damage_weapon, 1))
_DAMAGED_TWICE = Mishap("the weapon is damaged twice", partial(_damage_weapon, 2))
_NO_POINTS = Mishap("loses the round's action points", _lose_points)
_STRAYS = Mishap("hits something else", go_astray, lets_fly=True, goes_far=True)

GUNS = {
    **dict.fromkeys((1, 2, 3, 4, 5), _DAMAGED),
    6: Mishap("bad ammunition: what was loaded is lost", _lose_ammunition),
    7: Mishap("the weapon jams", _jam),
    8: _NO_POINTS,
    9: _STRAYS,
    10: _DAMAGED_TWICE,
}
MELEE_AND_THROWN = {
    **dict.fromkeys((1, 2, 3, 4, 5), _DAMAGED),
    6: Mishap("hits themselves for half damage", _hit_self, lets_fly=True),
    7: Mishap("drops the weapon", _drop),
    8: _NO_POINTS,
    9: _STRAYS,
    10: _DAMAGED_TWICE,
}
UNARMED = {
    **dict.fromkeys((1, 2, 3, 4, 5), Mishap("loses 1d4 health", partial(_strain, "1d4"))),
    **dict.fromkeys((6, 7), Mishap("falls over", _fall)),
    8: Mishap("off balance: loses the rest of the turn", _lose_points),
    9: Mishap("off balance: loses this turn and the next", _lose_next_turn),
    10: Mishap("loses 2d4+2 health", partial(_strain, "2d4+2")),
}
_TABLES: dict[Style, dict[int, Mishap]] = {
    "gun": GUNS,
    "thrown": MELEE_AND_THROWN,
    "melee": MELEE_AND_THROWN,
    "unarmed": UNARMED,
}


def roll_mishap(scene: Scene, shot: Shot) -> Mishap:
    who, table, purpose = shot.who, _TABLES[shot.chosen.weapon.style], "critical miss"
    made = scene.roll(
        "1d10", purpose, who.witnesses, by=who.tag, about=purpose, judge=lambda n: table[n].words
    )
    return table[made.total]
