"""The table's name."""

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Name
from rollbook_events.table import TableRenamed


@command("table.rename", GM)
@frozen
class Rename(Command):
    """Give the table a new name. Every link keeps working."""

    name: Name

    def decide(self, scene: Scene) -> None:
        scene.emit(TableRenamed(self.name), EVERYONE)
