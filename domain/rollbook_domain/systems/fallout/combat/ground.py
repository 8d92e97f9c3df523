"""Weapons that were dropped or thrown. They lie until someone picks them up, or the fight ends."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    INVENTORY,
    PARTY,
    PLAYERS,
    Audience,
    Cell,
    Character,
    Command,
    Facet,
    Game,
    Id,
    Name,
    Possession,
    Query,
    Refusal,
    Scene,
    command,
    controlled,
    drop_thing,
    enrolled,
    evolves,
    is_fighting,
    leave_as_loot,
    limits,
    one_named,
    part_with,
    position_of,
    query,
    receive,
    seats_on_side,
    set_equipped,
    side_of,
    take_thing,
    thing_on_ground,
    without,
)
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP, single_out
from rollbook_domain.systems.fallout.combat.equipment import in_the_way
from rollbook_domain.systems.fallout.combat.lines_of_fire import line_to
from rollbook_domain.systems.fallout.combat.turns import HANDLING_COST, act
from rollbook_events.fallout.combat import WeaponFell, WeaponRecovered, in_hexes
from rollbook_events.fallout.gear import Kit


@frozen
class Fallen:
    """`walked` adds up the throw and its owner's moves since, and `longest` is the longest of those."""

    id: str
    owner: str
    possession: str
    item: Kit
    walked: int = 0
    longest: int = 0

    @property
    def nearest(self) -> int:
        """With no map, the fewest hexes that it can be from its owner: all else may have led back to it."""
        return max(0, self.longest - (self.walked - self.longest))


# By owner, and then by id. The part "things" is what lies there, whatever its owner has walked since.
GROUND: Facet[Mapping[str, Fallen]] = Facet("fallen", Mapping[str, Fallen], {})
_THINGS = "things"


def let_fall_by(game: Game, character: str) -> list[Fallen]:
    return list(game.get(GROUND, character, _THINGS).values())


def _let_go(scene: Scene, who: Character, held: Possession, how: str, hexes: int, at: Cell | None) -> None:
    """With no cell given, it lies at their feet."""
    if held.item.stacks and (boxes := scene.game.get(UPKEEP, held.id).wear):
        held = single_out(scene, who, held, boxes)
    assert isinstance(held.item, Kit)
    part_with(scene, who, held, 1, how)
    fell = WeaponFell(*who.tag, scene.new_id("fallen", held.item.name), held.id, held.item, hexes)
    scene.emit(fell, who.witnesses)
    if at := at or position_of(scene.game, who.id):
        drop_thing(scene, who, fell.id, held.item.name, at)


def drop(scene: Scene, who: Character, held: Possession) -> None:
    _let_go(scene, who, held, "drops", 0, None)


def throw(scene: Scene, who: Character, held: Possession, hexes: int, at: Cell | None) -> None:
    _let_go(scene, who, held, "throws", hexes, at)


def walk_away(game: Game, character: str, hexes: int) -> None:
    """Each move is a part of its own, so that it does not depend on the one before."""

    def further(things: Mapping[str, Fallen]) -> Mapping[str, Fallen]:
        return {
            k: evolve(t, walked=t.walked + hexes, longest=max(t.longest, hexes)) for k, t in things.items()
        }

    if character in game.glance(GROUND):
        game.update(GROUND, character, further, f"move {game.seq}")


@evolves(WeaponFell)
def _fell(game: Game, event: WeaponFell) -> None:
    thing = Fallen(event.id, event.character, event.possession, event.item, event.hexes, event.hexes)
    game.update(GROUND, event.character, lambda things: {**things, thing.id: thing}, _THINGS)


@evolves(WeaponRecovered)
def _recovered(game: Game, event: WeaponRecovered) -> None:
    owner = next(key for key, things in game.glance(GROUND).items() if event.id in things)
    game.update(GROUND, owner, lambda things: without(things, event.id), _THINGS)


def _lift(scene: Scene, who: Character, thing: Fallen) -> None:
    take_thing(scene, who, thing.id)
    scene.emit(WeaponRecovered(thing.id, thing.item.name), enrolled(scene.game, thing.owner).witnesses)


def _recover(scene: Scene, who: Character, thing: Fallen) -> Possession:
    _lift(scene, who, thing)
    return Possession(receive(scene, who, thing.item, 1, thing.possession)[0], thing.item)


def _is_open_foe(game: Game, who: Character) -> bool:
    return not (who.owner or who.hidden) and side_of(game, who) != PARTY and bool(seats_on_side(game, PARTY))


def gather(scene: Scene, who: Character) -> None:
    """What a foe of the party let fall is loot. Anyone else's goes back in their pack, if there is room."""
    for thing in let_fall_by(scene.game, who.id):
        if _is_open_foe(scene.game, who):
            _lift(scene, who, thing)
            leave_as_loot(scene, Possession(thing.possession, thing.item))
        elif len(scene.game.glance(INVENTORY).get(who.id, ())) < limits.POSSESSIONS:
            _recover(scene, who, thing)


def _in_sight(scene: Scene) -> list[Fallen]:
    game = scene.game.draft()

    def witnesses(thing: Fallen) -> Audience:
        marker = thing_on_ground(game, thing.id)
        return marker.witnesses(game) if marker else enrolled(game, thing.owner).witnesses

    things = (thing for owner in game.glance(GROUND) for thing in let_fall_by(game, owner))
    return [thing for thing in things if scene.author.viewer.sees(witnesses(thing))]


def _named(things: Sequence[Fallen], id_or_name: str) -> list[Fallen]:
    name = one_named(id_or_name, {each.item.name for each in things})
    return [each for each in things if id_or_name in (each.id, each.possession) or each.item.name == name]


def _hexes_to(game: Game, who: Character, thing: Fallen) -> int:
    marker = thing_on_ground(game, thing.id)
    if line := line_to(game, who.id, marker.at if marker else None):
        return line.hexes
    return game.get(GROUND, who.id)[thing.id].nearest if thing.owner == who.id else 0


def _pick_up(scene: Scene, who: Character, choices: Sequence[Fallen], *, wield: bool) -> str:
    """Pick up the nearest of these; of equals, their own."""
    game = scene.game
    for owner in dict.fromkeys(each.owner for each in choices):
        let_fall_by(game, owner)  # the choice depends on what each of them has let fall
    far = {each.id: _hexes_to(game, who, each) if is_fighting(game, who.id) else 0 for each in choices}
    thing = min(choices, key=lambda each: (far[each.id], each.owner != who.id))
    name = thing.item.name
    act(scene, who, HANDLING_COST, f"picks up {name}")
    scene.rule(far[thing.id] <= 1, f"{name} lies {in_hexes(far[thing.id])} from {who.name}: move there first")
    held = _recover(scene, who, thing)
    others = in_the_way(game, who.id, held)
    if (wield or not others) and held.id not in game.get(EQUIPPED, who.id):
        for other in others:
            set_equipped(scene, who, other, False)
        set_equipped(scene, who, held, True)
    return held.id


def fetch(scene: Scene, who: Character, id_or_name: str) -> bool:
    """To ready a weapon that one has let fall is to pick it up."""
    if own := _named(let_fall_by(scene.game, who.id), id_or_name):
        _pick_up(scene, who, own, wield=True)
    return bool(own)


class PickedUp(TypedDict):
    item: str


@command("item.pick_up", PLAYERS)
@frozen
class PickUp(Command):
    """Pick up a dropped or thrown weapon, named by its id or its name. With a hand free, it is then ready."""

    character: Id
    item: Name

    def decide(self, scene: Scene) -> PickedUp:
        who = controlled(scene, self.character)
        if not (choices := _named(_in_sight(scene), self.item)):
            raise Refusal("not_found", "No such thing lies on the ground")
        return {"item": _pick_up(scene, who, choices, wield=False)}


class FallenLine(TypedDict):
    id: str
    name: str
    character: str | None  # who dropped or threw it, unless they have since gone out of sight
    at: Cell | None


class Ground(TypedDict):
    things: Sequence[FallenLine]


@query("ground", PLAYERS)
@frozen
class ReadGround(Query):
    """The dropped and thrown weapons that `item.pick_up` can name."""

    def answer(self, scene: Scene) -> Ground:
        def listed(thing: Fallen) -> FallenLine:
            seen = scene.author.viewer.sees(enrolled(scene.game, thing.owner).witnesses)
            marker = thing_on_ground(scene.game, thing.id)
            owner, at = thing.owner if seen else None, marker.at if marker else None
            return {"id": thing.id, "name": thing.item.name, "character": owner, "at": at}

        return {"things": [listed(each) for each in _in_sight(scene)]}
