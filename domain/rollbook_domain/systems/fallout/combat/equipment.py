"""Carrying, wielding, wearing and handing over."""

from rollbook_domain.sdk import (
    EQUIPPED,
    INVENTORY,
    Character,
    Game,
    Item,
    Possession,
    Scene,
    carried,
    counted,
    is_fighting,
    set_equipped,
)
from rollbook_domain.systems.fallout.character.character_build import BUILD
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import UPKEEP, kits, single_out
from rollbook_domain.systems.fallout.combat.lines_of_fire import check_neighbours
from rollbook_domain.systems.fallout.combat.turns import HANDLING_COST, act, charge
from rollbook_domain.systems.fallout.content.content_types import CAPS
from rollbook_domain.systems.fallout.content.options import BOOKS_CARRIED
from rollbook_events.fallout.gear import Kit


def receiving(scene: Scene, who: Character, item: Item, count: int) -> None:
    """An NPC takes any number of books from a player, whom a refusal would tell what the NPC carries."""
    if isinstance(item, Kit) and item.book and (who.keepers or scene.seat.role == "gm"):
        books = sum(held.count for held, kit in kits(scene.game.get(INVENTORY, who.id)) if kit.book)
        most = BOOKS_CARRIED.of(scene.game)
        scene.rule(books + count <= most, f"A character can carry {counted(most, 'book')}")


def handing_over(scene: Scene, who: Character, other: Character, round_key: str) -> None:
    check_neighbours(scene, who, other)
    charge(scene, who, round_key, HANDLING_COST)


def handed_over(scene: Scene, taker: Character, held: Possession, count: int) -> None:
    """Those from a worn stack keep their wear, and so stay out of the taker's own stack."""
    if held.item.stacks and (boxes := scene.game.get(UPKEEP, held.id).wear):
        for _ in range(count):
            stack = next(
                each for each in carried(scene.game, taker.id, held.item.name) if each.item == held.item
            )
            single_out(scene, taker, stack, boxes)


def can_equip(item: Item) -> bool:
    """A thing with no rules may be a hat. What works from the pack, or by being used up, is not worn."""
    if not isinstance(item, Kit) or item.weapon or item.armor or item.effects:
        return True
    return not (
        item.name == CAPS or item.chem or item.ammunition or item.book or item.tool or item.succeeds_at
    )


def ready_cost(game: Game, character: str) -> int:
    return max(0, current_stats(game, character).number("ready_cost", HANDLING_COST))


def in_the_way(game: Game, character: str, held: Possession) -> list[Possession]:
    """What must be put away, from the hands or the body, before this can be equipped."""
    item, found = held.item, []
    assert isinstance(item, Kit)
    hands = item.weapon.hands if item.weapon else 0
    for key, other in reversed(list(game.get(EQUIPPED, character).items())):
        if isinstance(other, Kit) and key != held.id:
            hands += other.weapon.hands if other.weapon else 0
            if (item.armor and other.armor) or (item.weapon and other.weapon and hands > 2):
                found.append(Possession(key, other))
    return found


def equipping(scene: Scene, who: Character, possession: Possession, equipped: bool) -> None:
    """Putting away is free. What is in the way is put away first."""
    game, item = scene.game, possession.item
    if not equipped or not isinstance(item, Kit):
        return
    if item.armor:
        race = game.get(BUILD, who.id).origin.race
        scene.rule(item.armor.frame == race.frame, f"{item.name} does not fit a {race.name}")
    if is_fighting(game, who.id):
        act(scene, who, ready_cost(game, who.id), f"readies {item.name}")
    for other in in_the_way(game, who.id, possession):
        set_equipped(scene, who, other, False)
