"""The `revise` command: any edits to the past, keeping what followed."""

from typing import Literal

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.history.revision.edits import Revision
from rollbook_domain.history.revision.shapes import Revised
from rollbook_domain.history.story import Place, entry_of
from rollbook_domain.history.striking import game_commit, give_reason
from rollbook_events import limits
from rollbook_events.bounds import Id, Seq, Text
from rollbook_events.commit import Commit
from rollbook_events.names import listed
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal

_FIELDS = {
    "strike": ("seq",),
    "restore": ("seq",),
    "change": ("seq", "args"),
    "insert": ("before", "name", "args"),
    "move": ("seq", "before"),
}


@frozen
class Edit:
    """`strike` and `restore` take `seq`; `change` takes `seq` and `args`, which are merged over its own;
    `insert` takes `before`, `name` and `args`; `move` takes `seq` and `before`.
    """

    op: Literal["strike", "restore", "change", "insert", "move"]
    seq: Seq | None = None
    before: Seq | None = None
    name: Id | None = None
    args: JsonMap | None = None

    def make(self, scene: Scene, revision: Revision) -> None:
        given = {name for name in ("seq", "before", "name", "args") if getattr(self, name) is not None}
        if given | ({"args"} if self.op == "insert" else set()) != set(_FIELDS[self.op]):
            raise Refusal("invalid", f"To {self.op}, give {listed(_FIELDS[self.op])}, and nothing else")
        if self.op == "insert":
            revision.insert(self._place(scene, revision), self.name or "", self.args or {})
            return
        commit = game_commit(scene, self.seq or 0)
        if revision.stands(commit) == (self.op == "restore"):
            state = "is not struck" if self.op == "restore" else "is struck: restore it first"
            raise Refusal("invalid", f"#{self.seq} {'is already struck' if self.op == 'strike' else state}")
        if self.op == "strike":
            revision.strike(commit)
        elif self.op == "restore":
            revision.restore(_last_to_stand(scene, revision, commit), named=True)
        elif self.op == "change":
            revision.change(commit, self.args or {})
        elif self.before == self.seq:
            raise Refusal("invalid", f"#{self.seq} cannot go before itself")
        else:
            revision.move(commit, self._place(scene, revision))

    def _place(self, scene: Scene, revision: Revision) -> Place:
        if self.before == 1:
            raise Refusal("invalid", "Nothing can happen before #1, which opens the table")
        return revision.place_of(scene.past.commit(self.before or 0))


def _last_to_stand(scene: Scene, revision: Revision, commit: Commit) -> Commit:
    struck = scene.table.struck
    return max(
        revision.story.versions(entry_of(scene, commit)), key=lambda each: struck.get(each.seq, scene.seq)
    )


@command("revise", GM)
@frozen
class Revise(Command):
    """Edit the past, and decide what followed again, each entry in its place and on its own dice.

    An entry that can no longer happen is dropped, unless it is in `force`. An edit that cannot be made is
    refused. `expect` is a preview's `seqs`. One `undo` takes all of it back.
    """

    edits: tuple[Edit, ...]
    force: tuple[Seq, ...] = ()
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> Revised:
        if not self.edits:
            raise Refusal("invalid", "Give at least one edit")
        if len(self.edits) > limits.EDITS:
            raise Refusal("limit", f"A revision may have {limits.EDITS} edits")
        revision = Revision(scene, "revise")
        for edit in self.edits:
            edit.make(scene, revision)
        report = revision.carry_out(self.expect, force=self.force)
        give_reason(scene, self.reason, shared=self.share_reason)
        return {
            "changed": report["changed"],
            "dropped": report["dropped"],
            "missed_turns": report["missed_turns"],
            "passed_turns": report["passed_turns"],
        }
