"""Undo: saying that an entry did not happen, or taking back an amend or a revision."""

from collections.abc import Sequence
from operator import attrgetter

from attrs import frozen

from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.revision.edits import Revision
from rollbook_domain.history.revision.report import tell_players
from rollbook_domain.history.story import Story, entry_of, standing
from rollbook_domain.history.striking import (
    Seqs,
    change_history,
    changes_of,
    check_one_way,
    confirm_dependents,
    dependents_of,
    depending_on,
    give_reason,
    standing_commit,
    toggled_seqs,
    tool_of,
)
from rollbook_domain.table.requests import Waiting, ask
from rollbook_domain.views.commits import summary
from rollbook_events.bounds import Seq, Text
from rollbook_events.commit import Commit
from rollbook_events.dice import RollMade
from rollbook_events.history import HistoryChanged, StoryRevised
from rollbook_events.refusal import Refusal


def _is_revision(commit: Commit) -> bool:
    """Whether it changed entries without being one."""
    return not commit.is_game and tool_of(commit) in ("revise", "amend")


def _is_in_force(scene: Scene, revision: Commit) -> bool:
    struck, changes = scene.table.struck, list(revision.events(HistoryChanged))
    if raised := [seq for each in changes for seq in (*each.restored, *each.versions)]:
        gone = (seq for each in changes for seq in each.struck)
        return struck.keys().isdisjoint(raised) and all(seq in struck for seq in gone)
    strikers = {struck.get(seq) for each in changes for seq in each.struck}
    return all(by and (by == revision.seq or tool_of(scene.past.commit(by)) == "redo") for by in strikers)


def _newest(scene: Scene, seat: str | None = None) -> Commit | None:
    """What was done last and is still in force. An entry that was only decided again keeps its age."""
    versions: dict[int, Commit] = {}
    for commit in scene.past.newest_first():
        if seat is None and _is_revision(commit) and _is_in_force(scene, commit):
            return commit
        if standing(scene, [commit]) and seat in (None, commit.actor):
            if not (commit.placed and commit.pending):
                return commit
            versions[commit.placed.entry] = commit
        if commit.seq in versions:
            return versions[commit.seq]
    return None


def _check_nothing_unseen(scene: Scene) -> None:
    seen = scene.authority.seen
    if seen is not None and (
        scene.state.newest_play > seen
        or any(each.seq > seen and each.seat != scene.author.id for each in scene.table.invalidations)
    ):
        raise Refusal("stale", "Something else has happened since you last looked: choose what to undo")


def _inverse(scene: Scene, change: Commit) -> tuple[list[Commit], list[Commit]]:
    """What to strike and what to restore, to take back an amend or a revision. Later edits are left alone."""
    story, (struck, raised) = Story(scene), changes_of(scene, change)
    going, edited_since = [], set()
    for made in [change, *raised] if change.is_game else raised:
        current = story.current(made)
        if current and (current.deed, current.place) == (made.deed, made.place):
            going.append(current)
        else:
            edited_since.add(entry_of(scene, made))
    return going, [each for each in struck if entry_of(scene, each) not in edited_since]


def _originals(scene: Scene, going: Sequence[Commit]) -> list[Commit]:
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


def _is_last_change(scene: Scene, change: Commit) -> bool:
    """Whether the story is just as that commit left it."""
    struck_now = {seq for seq in scene.table.struck if seq <= change.seq}
    return (
        not standing(scene, scene.past.after(change.seq))
        and struck_now == scene.past.table_at(change.seq).struck.keys()
    )


@command("undo", PLAYERS)
@frozen
class Undo(Command):
    """Strike a commit, by default the newest that stands. Undoing an amend or a revision takes it back.

    What depends on it is struck too `with_dependents`, or decided again with `keep_later`; `force` is then as
    for `revise`. With `whole_entry`, an amended entry goes altogether. A player may undo only a commit of
    their own that rolled no dice and has no dependents. `expect` is a preview's `seqs`: if the list has
    changed since, the undo is refused as stale.
    """

    seq: Seq | None = None
    with_dependents: bool = False
    keep_later: bool = False
    force: tuple[Seq, ...] = ()
    whole_entry: bool = False
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> Seqs:
        check_one_way(with_dependents=self.with_dependents, keep_later=self.keep_later)
        if self.keep_later or self.whole_entry:
            scene.gm_only("decide later play again, or undo an amended entry")
        commit = self._target(scene)
        if not scene.is_gm:
            if commit.seat != scene.author.id or commit.placed or not commit.is_game:
                raise Refusal("forbidden", "You may undo only what you did yourself: ask the GM")
            if any(commit.events(RollMade)):
                raise Refusal("forbidden", "Dice were rolled, so only the GM may undo it: ask them")
        if tool_of(commit) and not (self.whole_entry and commit.is_game):
            self._take_back(scene, commit)
        else:
            self._strike(scene, commit.seq, [commit], [], dependents_of(scene, commit))
        give_reason(scene, self.reason, shared=self.share_reason)
        return toggled_seqs(scene)

    def _target(self, scene: Scene) -> Commit:
        if self.seq is None:
            _check_nothing_unseen(scene)
            if newest := _newest(scene):
                return newest
            raise Refusal("not_found", "There is nothing to undo")
        if scene.is_gm and _is_revision(commit := scene.past.commit(self.seq)):
            return commit
        return standing_commit(scene, self.seq, amended_too=self.whole_entry)

    def _take_back(self, scene: Scene, change: Commit) -> None:
        going, back = _inverse(scene, change)
        if _is_last_change(scene, change):
            change_history(scene, "undo", going, back, self.expect)
            if any(change.events(StoryRevised)):
                tell_players(scene)
            return
        story = Story(scene)
        if not going and all(map(story.current, back)):
            raise Refusal("invalid", f"#{change.seq} has been taken back already")
        since = [
            each
            for each in standing(scene, scene.past.after(change.seq))
            if entry_of(scene, each) > change.seq
        ]
        dependents = depending_on([*going, *back], sorted(since, key=attrgetter("place")))
        self._strike(scene, change.seq, going, back, dependents)

    def _strike(
        self, scene: Scene, seq: int, going: list[Commit], back: list[Commit], dependents: list[Commit]
    ) -> None:
        replays = bool(back) or len(going) > 1 or self.keep_later
        dependents = [] if self.keep_later else dependents
        confirm_dependents(scene, seq, dependents, confirmed=self.with_dependents)
        gone = {each.seq for each in (*going, *dependents)}
        originals = _originals(scene, [*going, *dependents]) if any(map(tool_of, dependents)) else []
        amended = {entry_of(scene, each) for each in going} if originals else set()
        back = [*back, *(each for each in originals if entry_of(scene, each) not in amended)]
        if not (replays or back):
            change_history(scene, "undo", [*going, *dependents], (), self.expect, dependents)
            return
        # What comes back has been away while play went on, so it and all after it are checked.
        revision = Revision(scene, "undo")
        for each in (*going, *dependents):
            revision.strike(each)
        for each in back:
            if each.seq not in gone and not revision.stands(each):
                revision.restore(each)
        revision.carry_out(self.expect, force=self.force, dependents=None if self.keep_later else dependents)


@command("undo.request", PLAYERS)
@frozen
class RequestUndo(Command):
    """Ask the GM to undo an entry, by default the newest of one's own. It lapses if the entry is struck."""

    seq: Seq | None = None
    reason: Text = ""

    def decide(self, scene: Scene) -> Waiting:
        seq = self.seq
        if seq is None:
            newest = _newest(scene, scene.author.id)
            if newest is None:
                raise Refusal("not_found", "You have done nothing that could be undone")
            seq = newest.seq
        commit = standing_commit(scene, seq, amended_too=True)
        versions = {each.seq for each in Story(scene).versions(entry_of(scene, commit))}
        for request in scene.table.requests.values():
            if (request.seat, request.command) == (scene.author.id, "undo") and request.args[
                "seq"
            ] in versions:
                raise Refusal("invalid", f"You have asked for #{seq} to be undone already")
        what = summary(commit, scene.author.viewer, scene.table, words=False)
        return ask(scene, f"undo #{seq}, {what}", "undo", {"seq": seq}, self.reason)
