"""Rewinding the table to an earlier point."""

from typing import Literal

from attrs import frozen

from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.characters.roster_commands import Note
from rollbook_domain.encounters.order import TURN
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import TURN_SUBJECT
from rollbook_domain.history.story import Story, entry_of, following, standing
from rollbook_domain.history.striking import Seqs, change_history, give_reason, toggled_seqs, tool_of
from rollbook_domain.table.sessions import bookmark_named
from rollbook_events.bounds import Name, Seq, Text
from rollbook_events.characters import NotesWritten
from rollbook_events.commit import Commit
from rollbook_events.refusal import Refusal


def check_in_log(scene: Scene, seq: int) -> int:
    if not 1 <= seq < scene.seq:
        raise Refusal("not_found", f"There is no commit #{seq}: the log runs from #1 to #{scene.state.seq}")
    return seq


def _as_it_stood(scene: Scene, point: int) -> tuple[list[Commit], list[Commit]]:
    """What to strike, and what to restore."""
    then, now = scene.past.table_at(point).struck, scene.table.struck
    strike = [scene.past.commit(seq) for seq in sorted(then.keys() - now.keys())]
    restore = [scene.past.commit(seq) for seq in sorted(now.keys() - then.keys()) if seq <= point]
    return strike + standing(scene, scene.past.after(point)), restore


def _without_writing(scene: Scene, point: int, strike: list[Commit], restore: list[Commit]) -> list[Commit]:
    """Notes written since stay, as talk does, if their character is still there."""
    notes = {
        each.seq: note.character
        for each in strike
        for note in each.events(NotesWritten)
        if each.deed and each.deed.name == Note.NAME and entry_of(scene, each) > point
    }
    if not notes:
        return strike
    struck = (scene.table.struck.keys() | {each.seq for each in strike}) - {each.seq for each in restore}
    roster = scene.past.game_without(struck, [each.seq for each in (*strike, *restore)]).glance(ROSTER)
    return [each for each in strike if notes.get(each.seq) not in roster]


@command("rewind", GM)
@frozen
class Rewind(Command):
    """Leave standing exactly the game commits that stood at one point, and the notes written since.

    Give one of `to` (a commit, which stays), `bookmark`, or `start_of` this turn, round or encounter.
    """

    to: Seq | None = None
    bookmark: Name | None = None
    start_of: Literal["turn", "round", "encounter"] | None = None
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> Seqs:
        point = self._point(scene)
        strike, restore = self._tail(scene, point) or _as_it_stood(scene, point)
        strike = _without_writing(scene, point, strike, restore)
        if not strike and not restore:
            raise Refusal("invalid", f"The game already stands as it did at #{point}")
        change_history(scene, "rewind", strike, restore, self.expect)
        give_reason(scene, self.reason, shared=self.share_reason)
        return toggled_seqs(scene)

    def _tail(self, scene: Scene, point: int) -> tuple[list[Commit], list[Commit]] | None:
        """The start of a turn is a point in the story, so a revision of what came before it stays."""
        since = scene.past.after(point - 1)
        if self.start_of is None or not any(each.pending or tool_of(each) == "revise" for each in since):
            return None
        began = Story(scene).current(scene.past.commit(point))
        return (following(scene, began), []) if began else None

    def _point(self, scene: Scene) -> int:
        if [self.to, self.bookmark, self.start_of].count(None) != 2:
            raise Refusal("invalid", "Say where to rewind with one of to, bookmark and start_of")
        if self.bookmark is not None:
            return scene.table.bookmarks[bookmark_named(scene.table, self.bookmark)]
        if self.to is not None:
            return check_in_log(scene, self.to)
        scene.watch(TURN_SUBJECT)  # "this turn" is the one that the sender saw
        turn = scene.game.get(TURN)
        if turn is None:
            raise Refusal("invalid", "No encounter is running")
        starts = {"turn": turn.turn_began, "round": turn.round_began, "encounter": turn.encounter_began}
        return starts[self.start_of or "turn"]
