"""Pointing at the map."""

from attrs import frozen

from rollbook_domain.engine.commands import ANYONE, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.maps.layout import encounter_meant, layout_of
from rollbook_events.audience import EVERYONE
from rollbook_events.maps import CellArgument, MapPinged


@command("map.ping", ANYONE)
@frozen
class Ping(Command):
    """Point at a cell of the running encounter's map, for all to see. It says nothing of who is there."""

    at: CellArgument

    def decide(self, scene: Scene) -> None:
        encounter = encounter_meant(scene.game, None)
        layout_of(scene.game, encounter).check(self.at)
        scene.emit(MapPinged(encounter, self.at), EVERYONE)
