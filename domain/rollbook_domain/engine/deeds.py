"""Deciding one command inside another, as an amend or an approval does."""

from rollbook_domain.engine.commands import command
from rollbook_domain.engine.scene import Scene
from rollbook_events.commit import Deed
from rollbook_events.plain import JsonMap


def perform(scene: Scene, deed: Deed) -> JsonMap:
    """Decide it for the deed's seat, on the authority of this scene's author."""
    scene.deed, scene.seat, scene.anyway = deed, scene.table.seats[deed.seat], deed.anyway
    return command.read(scene.system, "gm", deed.name, deed.args).decide(scene) or {}
