"""All that a client needs in order to offer a character's actions, without knowing any rule."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from rollbook_domain.sdk import (
    EQUIPPED,
    INVENTORY,
    Game,
    JsonMap,
    derived,
    enrolled,
    is_on_map,
    pooled,
    round_shown,
)
from rollbook_domain.systems.fallout.character.afflictions import BURNING, suffers
from rollbook_domain.systems.fallout.character.derived_stats import DerivedStats, current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, UPKEEP, fits, kits
from rollbook_domain.systems.fallout.combat import movement, turns, weapons
from rollbook_domain.systems.fallout.combat.distances import all_remembered
from rollbook_domain.systems.fallout.combat.equipment import can_equip, ready_cost
from rollbook_domain.systems.fallout.combat.ground import let_fall_by
from rollbook_domain.systems.fallout.combat.movement import Posture
from rollbook_domain.systems.fallout.combat.reloading import RELOAD_COST
from rollbook_domain.systems.fallout.combat.weapons import ChosenWeapon
from rollbook_domain.systems.fallout.content.content_types import MOVES
from rollbook_domain.systems.fallout.content.effect_vocabulary import AWAY, LOCATIONS, TOGETHER
from rollbook_domain.systems.fallout.downtime import healing
from rollbook_domain.systems.fallout.downtime.crafting import LOCKS, waiting_for
from rollbook_domain.systems.fallout.sheet.item_descriptions import describe_item, describe_weapon
from rollbook_events.fallout.combat import Location, Mode
from rollbook_events.fallout.content import Affliction
from rollbook_events.fallout.gear import Arms, Kit, Style


class ModeChoice(TypedDict):
    mode: Mode
    action_points: int
    aimed_action_points: int | None  # null if it cannot be aimed
    fewest_rounds: int
    most_rounds: int
    catches_others: bool  # whether the attack takes `caught`


class CarriedChoice(TypedDict):
    item: str  # for a command's argument
    name: str
    figures: str
    count: int


class AttackChoice(TypedDict):
    weapon: str  # for the attack's argument, and the key in `upkeep`
    name: str
    figures: str
    style: Style
    ranged: bool  # whether distance matters
    range: int
    ready: bool  # if not, `item.equip` comes first in a fight
    modes: Sequence[ModeChoice]
    splash_hexes: int  # how far the attack's `splashed` reaches
    at_a_hex: bool  # whether the attack takes `at`
    tripod: bool
    magazine: int  # 0 if it takes no ammunition
    fits: Sequence[CarriedChoice]


class UpkeepLine(TypedDict):
    name: str
    ammunition: str | None
    loaded: int
    wear: int
    broken: bool
    jammed: bool


class ActionCosts(TypedDict):
    """In AP. `move` is a hex, by terrain; `stance` lists those that can be changed to."""

    move: Mapping[str, int]
    stance: Mapping[str, int]
    ready: int
    reload: int  # or unload
    use: int  # or pick up, or hand over
    revive: int


class HealingChoice(TypedDict):
    skill: str
    tries_left: int
    can_mend: bool
    kits: Sequence[CarriedChoice]  # for `using`


class _Choices(TypedDict):
    weapons: Sequence[AttackChoice]  # those in hand first
    moves: Sequence[AttackChoice]  # unarmed, or a critter's own
    aims: Sequence[Location]
    switches: Sequence[str]
    nearness: Sequence[str]  # the auras and switches that the map has turned on
    chems: Sequence[CarriedChoice]
    never_equipped: Sequence[str]  # the ids of things that work from the pack
    stance: Posture
    showing: Sequence[Location]  # all of `aims`, unless in cover
    burning: bool
    can_size_up: bool
    costs: ActionCosts


class _Waits(TypedDict):
    healing: Sequence[HealingChoice]
    build_locks: Mapping[str, str]  # by kind of item: until when


class _Upkeep(TypedDict):
    upkeep: Mapping[str, UpkeepLine]  # of each weapon and armor, by its id


class _Distances(TypedDict):
    distances: Mapping[str, int]  # in hexes, by character


class _Fallen(TypedDict):
    fallen: Mapping[str, str]  # the names of the weapons that they dropped or threw, by id


class _Left(TypedDict):
    action_points_left: int | None  # both null outside a fight
    free_hexes_left: int | None


class FalloutActions(_Choices, _Waits, _Upkeep, _Distances, _Fallen, _Left):
    pass


def _carried(game: Game, character: str) -> list[tuple[Kit, CarriedChoice]]:
    return [
        (kit, {"item": held.id, "name": kit.name, "figures": describe_item(kit), "count": held.count})
        for held, kit in kits(game.get(INVENTORY, character))
    ]


def _mode(own: DerivedStats, weapon: Arms, mode: Mode) -> ModeChoice:
    during = weapons.facts_of(weapon, mode)
    aimable = weapons.can_aim(own, weapon, mode, during)
    most = {"single": 1, "double": 2, "burst": weapon.burst_rounds}[mode]
    return {
        "mode": mode,
        "action_points": weapons.attack_cost(own, weapon, mode, during, aimed=False),
        "aimed_action_points": weapons.attack_cost(own, weapon, mode, during, aimed=True)
        if aimable
        else None,
        "fewest_rounds": min(most, weapons.SHORTEST_BURST),
        "most_rounds": most,
        "catches_others": mode == "burst" or weapon.blast,
    }


def _attack(
    own: DerivedStats, chosen: ChosenWeapon, rounds: Sequence[CarriedChoice] = (), *, ready: bool = True
) -> AttackChoice:
    weapon = chosen.weapon
    return {
        "weapon": chosen.possession or chosen.name,
        "name": chosen.name,
        "figures": describe_weapon(weapon),
        "style": weapon.style,
        "ranged": not weapons.is_close(weapon),
        "range": weapons.reach(own, weapon, "single", weapons.facts_of(weapon, "single")),
        "ready": ready,
        "modes": pooled([_mode(own, weapon, mode) for mode in weapons.modes(weapon)]),
        "splash_hexes": max((each.within for each in weapon.splash), default=0),
        "at_a_hex": weapon.blast,
        "tripod": weapon.tripod_range > 0,
        "magazine": weapon.magazine,
        "fits": list(rounds),
    }


@derived
def _moves(game: Game, character: str) -> list[AttackChoice]:
    own = current_stats(game, character)
    critter = own.build.origin.critter
    known = (move for move in MOVES.all(game).values() if not weapons.unmet_for_move(game, character, move))
    moves = critter.attacks if critter and critter.attacks else known
    return [pooled(_attack(own, ChosenWeapon.of(move))) for move in moves]


@derived
def _choices(game: Game, character: str) -> _Choices:
    own, carried, equipped = (
        current_stats(game, character),
        _carried(game, character),
        game.get(EQUIPPED, character),
    )
    order, stance = {key: n for n, key in enumerate(equipped)}, movement.posture(game, character)
    weapons = [
        _attack(
            own,
            ChosenWeapon(kit.name, kit.weapon, line["item"]),
            [rounds for other, rounds in carried if fits(other, kit.weapon)],
            ready=line["item"] in equipped,
        )
        for kit, line in carried
        if kit.weapon
    ]
    costs: ActionCosts = {
        "move": {each: movement.hex_cost(game, character, each) for each in movement.TERRAIN},
        "stance": {to: movement.stance_cost(game, character, to) for to in movement.STANCES if to != stance},
        "ready": ready_cost(game, character),
        "reload": RELOAD_COST,
        "use": turns.HANDLING_COST,
        "revive": healing.revive_cost(game, character),
    }
    return {
        "weapons": sorted(weapons, key=lambda each: order.get(each["weapon"], len(order))),
        "moves": _moves(game, character),
        "aims": list(LOCATIONS),
        "switches": [
            each for each in own.switches if each not in (AWAY, TOGETHER) or not is_on_map(game, character)
        ],
        "nearness": [
            *(each.name for each in own.temporary if isinstance(each, Affliction)),
            *(each for each in own.switches if each in own.facts),
        ],
        "chems": [line for kit, line in carried if kit.chem],
        "never_equipped": [line["item"] for kit, line in carried if not can_equip(kit)],
        "stance": stance,
        "showing": movement.showing(game, character),
        "burning": suffers(game, character, BURNING),
        "can_size_up": own.number("awareness") > 0,
        "costs": pooled(costs),
    }


def _waits(game: Game, character: str) -> _Waits:
    carried, locks = _carried(game, character), game.get(LOCKS, character).values()
    return {
        "healing": [
            {
                "skill": skill,
                "tries_left": healing.tries_left(game, character, skill),
                "can_mend": skill == "Doctor",
                "kits": [line for kit, line in carried if kit.succeeds_at == skill],
            }
            for skill in healing.TREATMENTS
        ],
        "build_locks": {lock.sort: wait for lock in locks if (wait := waiting_for(game, character, lock))},
    }


def _upkeep(game: Game, character: str) -> _Upkeep:
    lines: dict[str, UpkeepLine] = {}
    for held, kit in kits(game.get(INVENTORY, character)):
        if kit.weapon or kit.armor:
            now = game.get(UPKEEP, held.id)
            lines[held.id] = {
                "name": kit.name,
                "ammunition": now.ammunition.name if now.ammunition else None,
                "loaded": now.loaded,
                "wear": now.wear,
                "broken": bool(kit.weapon) and now.wear >= BOXES,
                "jammed": now.jammed,
            }
    return {"upkeep": lines}


def _distances(game: Game, character: str) -> _Distances:
    """The distances to other characters. A player's character is not shown those to hidden ones."""
    played = bool(enrolled(game, character).keepers)
    others = ((enrolled(game, other), hexes) for other, hexes in all_remembered(game, character).items())
    known = {who.id: hexes for who, hexes in others if not (played and who.hidden)}
    return {"distances": known}


def _fallen(game: Game, character: str) -> _Fallen:
    return {"fallen": {each.id: each.item.name for each in let_fall_by(game, character)}}


def _left(game: Game, character: str) -> _Left:
    round_key = round_shown(game)
    return {
        "action_points_left": turns.points_left(game, character, round_key) if round_key else None,
        "free_hexes_left": turns.free_hexes_left(game, character, round_key) if round_key else None,
    }


SECTIONS = (_choices, _waits, _upkeep, _distances, _fallen, _left)


def gauges(actions: FalloutActions) -> JsonMap:
    return {
        "action points left": actions["action_points_left"],
        "free hexes left": actions["free_hexes_left"],
        **{f"{each['skill']} tries left": each["tries_left"] for each in actions["healing"]},
        **actions["upkeep"],
    }
