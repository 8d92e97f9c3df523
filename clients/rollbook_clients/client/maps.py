"""Reading the ground of a view's map."""

from collections.abc import Sequence

from rollbook_clients.client.view import MapView
from rollbook_events.maps import Terrain
from rollbook_events.terrain import TERRAINS, unpacked


def terrain_at(battle_map: MapView, cell: Sequence[int]) -> Terrain:
    """Past the edge, all is wall."""
    column, row = cell
    if not (0 <= column < battle_map["columns"] and 0 <= row < battle_map["rows"]):
        return "wall"
    return TERRAINS[unpacked(battle_map["terrain"].get(str(row), ""), battle_map["columns"])[column]]
