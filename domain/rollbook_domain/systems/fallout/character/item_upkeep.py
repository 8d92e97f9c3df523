"""The state of one weapon or suit of armor. It is kept by the possession's id, so it follows the item."""

from collections.abc import Mapping

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    Character,
    Facet,
    Game,
    Item,
    Possession,
    Scene,
    evolves,
    normalize_name,
    part_with,
    receive,
    set_equipped,
)
from rollbook_domain.systems.fallout.content.content_types import ITEMS
from rollbook_events.fallout.combat import ArmorDented, RoundsSpent, WeaponJammed, WeaponLoaded, WearChanged
from rollbook_events.fallout.gear import Arms, Kit

BOXES = 10


@frozen
class Upkeep:
    ammunition: Kit | None = None
    loaded: int = 0
    wear: int = 0
    jammed: bool = False


UPKEEP: Facet[Upkeep] = Facet("upkeep", Upkeep, Upkeep())
DENTS: Facet[int] = Facet("dents", int, 0)


def kits(inventory: Mapping[str, Possession]) -> list[tuple[Possession, Kit]]:
    return [(held, held.item) for held in inventory.values() if isinstance(held.item, Kit)]


def fits(item: Kit, weapon: Arms) -> bool:
    return item.ammunition is not None and normalize_name(item.ammunition.caliber) in map(
        normalize_name, weapon.calibers
    )


def wear(scene: Scene, who: Character, possession: str, name: str, boxes: int) -> None:
    """Fill some boxes of wear, or clear them with a negative number."""
    now = max(0, min(scene.game.get(UPKEEP, possession).wear + boxes, BOXES))
    scene.emit(WearChanged(*who.tag, possession, name, now), who.keepers)


def _exchange(scene: Scene, who: Character, held: Possession, item: Item, how: str) -> Possession:
    """Swap one of `held` for `item`, which takes its place in the hand if it was the last."""
    was_in_hand = held.count == 1 and held.id in scene.game.get(EQUIPPED, who.id)
    part_with(scene, who, held, 1, how)
    new = Possession(receive(scene, who, item)[0], item)
    if was_in_hand and new.id not in scene.game.get(EQUIPPED, who.id):
        set_equipped(scene, who, new, True)
    return new


def single_out(scene: Scene, who: Character, stack: Possession, boxes: int) -> Possession:
    """Take one from a stack, to be a thing of its own with this much wear."""
    one = _exchange(scene, who, stack, evolve(stack.item, stacks=False), "sets apart")
    if boxes:
        wear(scene, who, one.id, one.item.name, boxes)
    return one


def restack(scene: Scene, who: Character, held: Possession) -> None:
    """Put one that was singled out, and is now as good as new, back with the rest."""
    like_the_rest = evolve(held.item, stacks=True)
    listed = ITEMS.find(scene.game, held.item.name)
    if listed and listed.stacks and not held.item.stacks:
        _exchange(scene, who, held, like_the_rest, "puts back")


@evolves(WeaponLoaded)
def _loaded(game: Game, event: WeaponLoaded) -> None:
    game.update(UPKEEP, event.possession, lambda was: Upkeep(event.ammunition, event.rounds, was.wear))


@evolves(RoundsSpent)
def _rounds_spent(game: Game, event: RoundsSpent) -> None:
    game.update(
        UPKEEP, event.possession, lambda was: Upkeep(was.ammunition, event.left, was.wear, was.jammed)
    )


@evolves(WeaponJammed)
def _jammed(game: Game, event: WeaponJammed) -> None:
    game.update(UPKEEP, event.possession, lambda was: evolve(was, jammed=True))


@evolves(WearChanged)
def _wear_changed(game: Game, event: WearChanged) -> None:
    game.update(UPKEEP, event.possession, lambda was: evolve(was, wear=event.wear))


@evolves(ArmorDented)
def _dented(game: Game, event: ArmorDented) -> None:
    game.put(DENTS, event.possession, event.dents)
