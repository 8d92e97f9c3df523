"""Wearing armor. Different pieces add up, but nobody wears two helmets."""

from rollbook_domain.sdk import (
    EQUIPPED,
    Character,
    Game,
    Item,
    Possession,
    Scene,
    normalize_name,
    set_equipped,
)
from rollbook_domain.systems.higher_power.content_types import ITEMS
from rollbook_events.higher_power.content import Gear


def _place(game: Game, item: Item) -> str | None:
    """Where it is worn. Armor that names no place is in the way only of more of the same."""
    if not isinstance(item, Gear) or not (item.armor or item.worn_on):
        return None
    # One that was granted before its entry had a place is worn where the entry now says.
    place = item.worn_on or (ITEMS.find(game, item.name) or item).worn_on
    return normalize_name(place or item.name)


def equipping(scene: Scene, who: Character, possession: Possession, equipped: bool) -> None:
    """What is worn in the same place is taken off first."""
    if equipped and (place := _place(scene.game, possession.item)):
        for key, worn in scene.game.get(EQUIPPED, who.id).items():
            if key != possession.id and _place(scene.game, worn) == place:
                set_equipped(scene, who, Possession(key, worn), False)
