"""Forking: the command that asks for a new table from a point in this one's log. The server makes it."""

from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seed_rotation import turn_over_seeds
from rollbook_domain.history.rewind import check_in_log
from rollbook_events import limits
from rollbook_events.audience import GMS
from rollbook_events.bounds import Name, Seq
from rollbook_events.table import TableForked


class Forked(TypedDict):
    table: str
    token: NotRequired[str]


@command("fork", GM)
@frozen
class Fork(Command):
    """Make a new table from the log up to `at`, with its own tokens and dice. This game is untouched."""

    at: Seq | None = None
    name: Name | None = None

    def decide(self, scene: Scene) -> Forked:
        at = scene.state.seq if self.at is None else check_in_log(scene, self.at)
        # The fork reveals the seeds that its past was rolled on, so they must not stay in use here.
        turn_over_seeds(scene)
        name = self.name or f"{scene.table.name[: limits.NAME_LENGTH - 7]} (fork)"
        table = scene.new_id() + scene.new_id()[:2]
        scene.emit(TableForked(at, name, table), GMS)
        return {"table": table}
