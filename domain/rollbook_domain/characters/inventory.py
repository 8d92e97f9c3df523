"""Inventory: what is carried, and what is equipped.

The facet has one part for each item name, so spending arrows does not depend on finding a rope.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

from attrs import evolve, frozen

from rollbook_domain.characters.conditions import check_able
from rollbook_domain.characters.roster import controlled, require_readable
from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import without
from rollbook_domain.interface.character import Character, Possession
from rollbook_domain.interface.system import rules_of
from rollbook_events import limits
from rollbook_events.bounds import Amount, Id, Name, Text
from rollbook_events.content import Item
from rollbook_events.inventory import ItemEquipped, ItemGained, ItemLost
from rollbook_events.names import near, normalize_name, one_named, same_name
from rollbook_events.refusal import Refusal

Held = Mapping[str, Possession]  # by id

INVENTORY: Facet[Mapping[str, Possession]] = Facet("inventory", Mapping[str, Possession], {})
EQUIPPED: Facet[Mapping[str, Item]] = Facet("equipped", Mapping[str, Item], {})


def carried(game: Game, character: str, name: str) -> list[Possession]:
    key = normalize_name(name)
    return [
        each for each in game.get(INVENTORY, character, key).values() if normalize_name(each.item.name) == key
    ]


def possession(game: Game, who: Character, id_or_name: str) -> Possession:
    everything = game.glance(INVENTORY).get(who.id, {})
    by_id = everything.get(id_or_name)
    names = [each.item.name for each in everything.values()]
    named = carried(game, who.id, by_id.item.name if by_id else one_named(id_or_name, names) or id_or_name)
    if not named:
        hint = near(id_or_name, names)
        raise Refusal("not_found", f"{who.name} is not carrying that.{hint}")
    return by_id or named[0]


def carried_for(game: Game, character: str, use: str) -> list[Possession]:
    """What they have for one of an item's `uses`. The commit depends on those alone."""
    return [each for each in game.get(INVENTORY, character, f"for {use}").values() if use in each.item.uses]


def new_item_id(scene: Scene, item: Item) -> str:
    inventories = scene.game.glance(INVENTORY).values()
    return scene.new_id("item", item.name, in_use=lambda key: any(key in each for each in inventories))


def _check_text(scene: Scene, who: Character, more: int) -> None:
    """It is all in the GM's view, which no player may swell."""
    if more and not scene.trusted and not scene.cup.drew:
        held = scene.game.glance(INVENTORY).get(who.id, {}).values()
        if sum(len(each.item.text) for each in held) + more > limits.CARRIED_TEXT:
            raise Refusal(
                "limit", f"All that a character carries may hold {limits.CARRIED_TEXT:,} characters of text"
            )


def receive(scene: Scene, who: Character, item: Item, count: int = 1, keep_id: str = "") -> list[str]:
    """Add to a stack, or add `count` possessions; return their ids. A handed-over item passes `keep_id`."""
    held = len(scene.game.glance(INVENTORY).get(who.id, ()))
    stack = next((each for each in carried(scene.game, who.id, item.name) if each.item == item), None)
    if item.stacks and stack:
        ids = [stack.id]
    elif held + (1 if item.stacks else count) > limits.POSSESSIONS and not scene.cup.drew:
        raise Refusal("limit", f"A character may carry {limits.POSSESSIONS} separate things")
    else:
        _check_text(scene, who, len(item.text) * (1 if item.stacks else count))
        ids = (
            [new_item_id(scene, item)]
            if item.stacks
            else [keep_id or new_item_id(scene, item) for _ in range(count)]
        )
    for each in ids:
        scene.emit(ItemGained(*who.tag, each, item, count if item.stacks else 1), who.keepers)
    return ids


def set_equipped(
    scene: Scene, who: Character, held: Possession, equipped: bool, *, parting: bool = False
) -> None:
    scene.emit(ItemEquipped(*who.tag, held.id, held.item.name, equipped, parting), who.keepers)
    if held.item.effects:
        rules_of(scene.game).settle(scene, who)


def part_with(scene: Scene, who: Character, held: Possession, count: int, how: str) -> None:
    if count > held.count:
        raise Refusal("invalid", f"{who.name} has only {held.count} of {held.item.name}")
    if count == held.count and held.id in scene.game.get(EQUIPPED, who.id):
        set_equipped(scene, who, held, False, parting=True)
    scene.emit(ItemLost(*who.tag, held.id, held.item.name, count, how), who.keepers)


def outfit(scene: Scene, who: Character, item: Item, count: int, *, equipped: bool) -> list[str]:
    """Like `receive`, but with the system's hooks. `equipped` equips the first item, if it can be."""
    rules_of(scene.game).receiving(scene, who, item, count)
    ids = receive(scene, who, item, count)
    if equipped and rules_of(scene.game).can_equip(item):
        held = Possession(ids[0], item, count if item.stacks else 1)
        rules_of(scene.game).equipping(scene, who, held, True)
        set_equipped(scene, who, held, True)
    return ids


def item_named(game: Game, name: str, text: str | None) -> Item:
    """The catalogue's item, with `text` as its description if given. Any other name makes a keepsake."""
    shelf = rules_of(game).items
    if text is not None and not shelf.find(game, name):
        return rules_of(game).keepsake(name, text)
    item: Item = shelf.named(game, name)
    return evolve(item, text=text) if text else item


def _item_for(game: Game, who: Character, name: str, text: str | None) -> Item:
    """With no text, a name that the catalogue lacks may mean more of what they carry already."""
    listed = rules_of(game).items.match(game, name)
    if listed or text:
        return item_named(game, listed.name if listed else name, text)
    names = (each.item.name for each in game.glance(INVENTORY).get(who.id, {}).values())
    had = carried(game, who.id, one_named(name, names) or name)
    return had[0].item if had else item_named(game, name, text)


def _check_can_equip(game: Game, item: Item) -> None:
    if not rules_of(game).can_equip(item):
        raise Refusal("invalid", f"{item.name} is not something to wear or wield")


def _check_able_to_handle(scene: Scene, who: Character) -> None:
    """The GM may take things from the dead and the unconscious, whose own players may not."""
    if scene.seat.role != "gm":
        check_able(scene, who)


def _update(game: Game, character: str, item: Item, change: Callable[[Held], Held]) -> None:
    held = change(game.glance(INVENTORY).get(character, {}))
    for part in (normalize_name(item.name), *(f"for {use}" for use in item.uses)):
        game.put(INVENTORY, character, held, part)


@evolves(ItemGained)
def _gained(game: Game, event: ItemGained) -> None:
    def change(held: Held) -> Held:
        had = held[event.possession].count if event.possession in held else 0
        return {**held, event.possession: Possession(event.possession, event.item, had + event.count)}

    _update(game, event.character, event.item, change)


@evolves(ItemLost)
def _lost(game: Game, event: ItemLost) -> None:
    def change(held: Held) -> Held:
        left = evolve(held[event.possession], count=held[event.possession].count - event.count)
        return {**held, left.id: left} if left.count else without(held, left.id)

    _update(game, event.character, game.glance(INVENTORY)[event.character][event.possession].item, change)


@evolves(ItemEquipped)
def _equipped(game: Game, event: ItemEquipped) -> None:
    item = game.glance(INVENTORY)[event.character][event.possession].item

    def change(worn: Mapping[str, Item]) -> Mapping[str, Item]:
        return {**worn, event.possession: item} if event.equipped else without(worn, event.possession)

    # Checks read only the "effects" part, so they do not depend on drawing a weapon that has none.
    game.update(EQUIPPED, event.character, change, "effects" if item.effects else "plain")


class Possessions(TypedDict):
    items: Sequence[str]


@command("item.add", PLAYERS)
@frozen
class AddItem(Command):
    """Give a character an item from the catalogue or more of one they carry; with `text`, anything."""

    character: Id
    item: Name
    count: Amount = 1
    text: Text | None = None
    equipped: bool = False

    def decide(self, scene: Scene) -> Possessions:
        who = require_readable(scene, self.character)
        item = _item_for(scene.game, who, self.item, self.text)
        if self.equipped:
            _check_can_equip(scene.game, item)
            _check_able_to_handle(scene, who)
        return {"items": outfit(scene, who, item, self.count, equipped=self.equipped)}


@command("item.remove", PLAYERS)
@frozen
class RemoveItem(Command):
    """Drop, sell or use up an item, named by its id or its name. By default, all of a stack."""

    character: Id
    item: Name
    count: Amount | None = None

    def decide(self, scene: Scene) -> None:
        who = require_readable(scene, self.character)
        held = possession(scene.game, who, self.item)
        _check_able_to_handle(scene, who)
        part_with(scene, who, held, self.count or held.count, "parts with")


@command("item.equip", PLAYERS)
@frozen
class Equip(Command):
    """Wear or wield an item, or with `equipped` false, put it away."""

    character: Id
    item: Name
    equipped: bool = True

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        things = scene.game.glance(INVENTORY).get(who.id, {}).values()
        has_it = any(each.id == self.item or same_name(each.item.name, self.item) for each in things)
        if self.equipped and not has_it and rules_of(scene.game).fetch(scene, who, self.item):
            return
        held = possession(scene.game, who, self.item)
        if (held.id in scene.game.get(EQUIPPED, who.id)) == self.equipped:
            raise Refusal("invalid", f"{held.item.name} is {'already' if self.equipped else 'not'} equipped")
        if self.equipped:
            _check_can_equip(scene.game, held.item)
        _check_able_to_handle(scene, who)
        rules_of(scene.game).equipping(scene, who, held, self.equipped)
        set_equipped(scene, who, held, self.equipped)
