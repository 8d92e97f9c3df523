"""Undo says that something did not happen. Redo says that it did after all."""

from attrs import frozen

from rollbook_domain.engine.commands import GM, PLAYERS, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import toggled
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.striking import (
    Seqs,
    change_history,
    changes_of,
    confirm_dependents,
    give_reason,
    in_the_way,
    standing,
    standing_commit,
)
from rollbook_domain.table.requests import Waiting, ask
from rollbook_domain.views.commits import summary
from rollbook_events.audience import widest
from rollbook_events.bounds import Seq, Text
from rollbook_events.commit import Commit
from rollbook_events.dice import RollMade
from rollbook_events.history import HistoryChanged, Redone
from rollbook_events.refusal import Refusal


def _newest_standing(scene: Scene) -> Commit:
    seen = scene.authority.seen
    if seen is not None and (
        scene.state.newest_play > seen
        or any(each.seq > seen and each.seat != scene.author.id for each in scene.table.invalidations)
    ):
        raise Refusal("stale", "Something else has happened since you last looked: choose what to undo")
    for commit in scene.past.newest_first():
        if standing(scene, [commit]):
            return commit
    raise Refusal("not_found", "There is nothing to undo")


def _originals(scene: Scene, going: list[Commit]) -> list[Commit]:
    """What the amends among these commits replaced, unless that too depends on something that is going."""
    lost = {each.seq: each for each in going}
    while True:
        replaced = {old.seq: old for each in lost.values() for old in changes_of(scene, each)[0]}
        tainted, known = Subjects(), len(lost)
        for seq, each in sorted((replaced | lost).items()):
            if seq in lost or tainted.overlaps(each.read) or tainted.overlaps(each.changed):
                lost[seq] = each
                tainted.add(each.changed)
        if len(lost) == known:
            return [each for seq, each in replaced.items() if seq not in lost]


@command("undo", PLAYERS)
@frozen
class Undo(Command):
    """Strike a commit, by default the newest that stands. Undoing an amend restores what it replaced.

    A player may undo only a commit of their own that rolled no dice and has no dependents.
    `expect` is a preview's `seqs`: if the list has changed since, the undo is refused as stale.
    """

    COSTLY = True
    seq: Seq | None = None
    with_dependents: bool = False
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> Seqs:
        commit = _newest_standing(scene) if self.seq is None else standing_commit(scene, self.seq)
        if not scene.is_gm:
            if commit.seat != scene.author.id:
                raise Refusal("forbidden", "You may undo only what you did yourself: ask the GM")
            if any(commit.events(RollMade)):
                raise Refusal("forbidden", "Dice were rolled, so only the GM may undo it: ask them")
        dependents = confirm_dependents(scene, commit, confirmed=self.with_dependents)
        going = [commit, *dependents]
        result = change_history(scene, "undo", going, _originals(scene, going), self.expect, dependents)
        give_reason(scene, self.reason, shared=self.share_reason)
        return result


@command("undo.request", PLAYERS)
@frozen
class RequestUndo(Command):
    """Ask the GM to undo a commit, by default the newest of one's own."""

    COSTLY = True
    seq: Seq | None = None
    reason: Text = ""

    def decide(self, scene: Scene) -> Waiting:
        own = (each for each in scene.past.newest_first() if each.seat == scene.author.id)
        seq = (
            self.seq
            if self.seq is not None
            else next((each.seq for each in own if standing(scene, [each])), None)
        )
        if seq is None:
            raise Refusal("not_found", "You have done nothing that could be undone")
        what = summary(standing_commit(scene, seq), scene.author.viewer, scene.table, words=False)
        return ask(scene, f"undo #{seq}, {what}", "undo", {"seq": seq}, self.reason)


@command("redo", GM)
@frozen
class Redo(Command):
    """Take back an undo or a rewind, by default the newest still in force. The dice are as they were."""

    COSTLY = True
    seq: Seq | None = None
    expect: tuple[Seq, ...] | None = None

    def decide(self, scene: Scene) -> Seqs:
        recent = map(scene.past.commit, reversed(scene.table.redoable))
        in_force = (each for each in recent if _in_force(scene, each))
        undo = next(in_force, None) if self.seq is None else scene.past.commit(self.seq)
        if undo is None:
            raise Refusal("not_found", "There is nothing to redo")
        if not any(change.tool in ("undo", "rewind") for change in undo.events(HistoryChanged)):
            raise Refusal("invalid", f"#{undo.seq} is not an undo or a rewind")
        if not _in_force(scene, undo):
            raise Refusal("invalid", f"#{undo.seq} is no longer in force")
        restore, strike = changes_of(scene, undo)
        if blocking := _blocking(scene, undo, restore, strike):
            opening = f"#{undo.seq} cannot be redone, because the game is not as it left it"
            raise Refusal("has_dependents", *in_the_way(scene, opening, blocking))
        result = change_history(scene, "redo", strike, restore, self.expect)
        scene.emit(Redone(undo.seq), widest(to for _, to in scene.emitted))
        return result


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
    return [each for each in since if found.overlaps(each.changed) or going.overlaps(each.read)]
