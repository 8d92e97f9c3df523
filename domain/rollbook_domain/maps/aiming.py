"""Showing an attack on the map, in the same way for every game."""

from collections.abc import Iterable

from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.maps.tokens import position_of
from rollbook_events.audience import Audience, narrowest
from rollbook_events.maps import AttackTraced, Cell


def trace_attack(
    scene: Scene,
    who: Character,
    to: Cell,
    seen_by: Audience,
    cells: Iterable[Cell] = (),
    others: Iterable[Character] = (),
) -> None:
    """Call it before the first die, so that a preview shows it. The hidden are left out of `others`."""
    if start := position_of(scene.game, who.id):
        in_danger = tuple(each.id for each in others if not each.hidden)
        scene.emit(
            AttackTraced(*who.tag, start, to, tuple(cells), in_danger), narrowest(who.witnesses, seen_by)
        )
