"""The state of one weapon or suit of armor. It is kept by the possession's id, so it follows the item."""

from collections.abc import Mapping

from attrs import evolve, frozen

from rollbook_domain.sdk import Character, Facet, Game, Possession, Scene, evolves, normalize_name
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


@evolves(WeaponLoaded)
def _loaded(game: Game, event: WeaponLoaded) -> None:
    game.update(UPKEEP, event.possession, lambda was: Upkeep(event.ammunition, event.rounds, was.wear))


@evolves(RoundsSpent)
def _rounds_spent(game: Game, event: RoundsSpent) -> None:
    game.update(UPKEEP, event.possession, lambda was: evolve(was, loaded=event.left))


@evolves(WeaponJammed)
def _jammed(game: Game, event: WeaponJammed) -> None:
    game.update(UPKEEP, event.possession, lambda was: evolve(was, jammed=True))


@evolves(WearChanged)
def _wear_changed(game: Game, event: WearChanged) -> None:
    game.update(UPKEEP, event.possession, lambda was: evolve(was, wear=event.wear))


@evolves(ArmorDented)
def _dented(game: Game, event: ArmorDented) -> None:
    game.put(DENTS, event.possession, event.dents)
