"""Redo: taking back an undo or a rewind."""

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import toggled
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.revision.edits import Revision
from rollbook_domain.history.revision.report import tell_players
from rollbook_domain.history.story import Story, standing
from rollbook_domain.history.striking import (
    Seqs,
    change_history,
    changes_of,
    in_the_way,
    toggled_seqs,
    tool_of,
)
from rollbook_events.audience import widest
from rollbook_events.bounds import Seq
from rollbook_events.commit import Commit
from rollbook_events.history import HistoryChanged, Redone, RevisionFelt
from rollbook_events.refusal import Refusal


@command("redo", GM)
@frozen
class Redo(Command):
    """Take back an undo or a rewind, by default the newest still in force. The dice are as they were.

    It is refused if what they rested on has changed. With `keep_later`, that is decided again instead.
    """

    seq: Seq | None = None
    keep_later: bool = False
    force: tuple[Seq, ...] = ()
    expect: tuple[Seq, ...] | None = None

    def decide(self, scene: Scene) -> Seqs:
        recent = map(scene.past.commit, reversed(scene.table.redoable))
        in_force = (each for each in recent if _in_force(scene, each))
        undo = next(in_force, None) if self.seq is None else scene.past.commit(self.seq)
        if undo is None:
            raise Refusal("not_found", "There is nothing to redo")
        if tool_of(undo) not in ("undo", "rewind"):
            raise Refusal("invalid", f"#{undo.seq} is not an undo or a rewind")
        if not _in_force(scene, undo):
            raise Refusal("invalid", f"#{undo.seq} is no longer in force")
        restore, strike = changes_of(scene, undo)
        blocking = _blocking(scene, undo, restore, strike)
        if self.keep_later and (blocking or standing(scene, scene.past.after(undo.seq))):
            revision = Revision(scene, "redo")
            for each in strike:
                revision.strike(each)
            for each in restore:
                if not revision.stands(each):
                    revision.restore(each)
            revision.carry_out(self.expect, force=self.force)
        elif blocking:
            opening = f"#{undo.seq} cannot be redone, because the game is not as it left it"
            raise Refusal("has_dependents", *in_the_way(scene, opening, blocking))
        else:
            change_history(scene, "redo", strike, restore, self.expect)
            if any(undo.events(RevisionFelt)):
                tell_players(scene)
        scene.emit(Redone(undo.seq), widest(to for _, to in scene.emitted))
        return toggled_seqs(scene)


def _in_force(scene: Scene, undo: Commit) -> bool:
    """What it struck has stayed struck ever since, and what it restored stands."""
    struck = scene.table.struck
    return all(
        all(struck.get(seq) == undo.seq for seq in change.struck)
        and struck.keys().isdisjoint(change.restored)
        for change in undo.events(HistoryChanged)
    )


def _blocking(scene: Scene, undo: Commit, restore: list[Commit], strike: list[Commit]) -> list[Commit]:
    """Commits made, struck or restored since the undo, that touch what its commits read or changed."""
    then, now, later = scene.past.table_at(undo.seq).struck, scene.table.struck, scene.past.after(undo.seq)
    flipped = {
        seq for each in later for seq in toggled(each) if seq < undo.seq and (seq in then) != (seq in now)
    }
    found = Subjects(subject for each in (*restore, *strike) for subject in (*each.read, *each.changed))
    going = Subjects(subject for each in strike for subject in each.changed)
    since = [*map(scene.past.commit, sorted(flipped)), *standing(scene, later)]
    # Another version of an entry is in the way even if it has no subjects, as a free roll has none.
    story, ours = Story(scene), {each.seq for each in (*restore, *strike)}
    rivals = {rival.seq for each in (*restore, *strike) if (rival := story.current(each))} - ours
    rivals |= {each.seq for each in strike if each.seq in now}
    return [
        each
        for each in since
        if each.seq in rivals or found.overlaps(each.changed) or going.overlaps(each.read)
    ]
