"""Rewinding the table to an earlier point, and forking a new one from there."""

from typing import Literal, NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.encounters.order import TURN
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seed_rotation import turn_over_seeds
from rollbook_domain.engine.table import TURN_SUBJECT
from rollbook_domain.history.striking import Seqs, change_history, give_reason, standing
from rollbook_domain.table.sessions import bookmark_named
from rollbook_events import limits
from rollbook_events.audience import GMS
from rollbook_events.bounds import Name, Seq, Text
from rollbook_events.refusal import Refusal
from rollbook_events.table import TableForked


def _check_in_log(scene: Scene, seq: int) -> int:
    if not 1 <= seq < scene.seq:
        raise Refusal("not_found", f"There is no commit #{seq}: the log runs from #1 to #{scene.state.seq}")
    return seq


@command("rewind", GM)
@frozen
class Rewind(Command):
    """Leave standing exactly the game commits that stood at one point.

    Give one of `to` (a commit, which stays), `bookmark`, or `start_of` this turn, round or encounter.
    """

    COSTLY = True
    to: Seq | None = None
    bookmark: Name | None = None
    start_of: Literal["turn", "round", "encounter"] | None = None
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> Seqs:
        point = self._point(scene)
        then, now = scene.past.table_at(point).struck, scene.table.struck
        strike = [scene.past.commit(seq) for seq in sorted(then.keys() - now.keys())]
        strike += standing(scene, scene.past.after(point))
        restore = [scene.past.commit(seq) for seq in sorted(now.keys() - then.keys()) if seq <= point]
        if not strike and not restore:
            raise Refusal("invalid", f"The game already stands as it did at #{point}")
        result = change_history(scene, "rewind", strike, restore, self.expect)
        give_reason(scene, self.reason, shared=self.share_reason)
        return result

    def _point(self, scene: Scene) -> int:
        if [self.to, self.bookmark, self.start_of].count(None) != 2:
            raise Refusal("invalid", "Say where to rewind with one of to, bookmark and start_of")
        if self.bookmark is not None:
            return scene.table.bookmarks[bookmark_named(scene.table, self.bookmark)]
        if self.to is not None:
            return _check_in_log(scene, self.to)
        scene.watch(TURN_SUBJECT)  # "this turn" is the one that the sender saw
        turn = scene.game.get(TURN)
        if turn is None:
            raise Refusal("invalid", "No encounter is running")
        starts = {"turn": turn.turn_began, "round": turn.round_began, "encounter": turn.encounter_began}
        return starts[self.start_of or "turn"]


class Forked(TypedDict):
    table: str
    token: NotRequired[str]


@command("fork", GM)
@frozen
class Fork(Command):
    """Make a new table from the log up to `at`, with its own tokens and dice. This game is untouched."""

    COSTLY = True
    at: Seq | None = None
    name: Name | None = None

    def decide(self, scene: Scene) -> Forked:
        at = scene.state.seq if self.at is None else _check_in_log(scene, self.at)
        # The fork reveals the seeds that its past was rolled on, so they must not stay in use here.
        turn_over_seeds(scene)
        name = self.name or f"{scene.table.name[: limits.NAME_LENGTH - 7]} (fork)"
        table = scene.new_id() + scene.new_id()[:2]
        scene.emit(TableForked(at, name, table), GMS)
        return {"table": table}
