"""Amending: deciding one entry again as things then stood, with other arguments and the same dice."""

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.history.revision.edits import Revision
from rollbook_domain.history.striking import (
    check_one_way,
    confirm_dependents,
    dependents_of,
    give_reason,
    standing_commit,
)
from rollbook_events.bounds import Seq, Text
from rollbook_events.plain import JsonMap


@command("amend", GM)
@frozen
class Amend(Command):
    """Strike a commit and decide it again in its place, with `args` merged over its own and the same dice.

    The result is that of the amended command. The other arguments are as for `undo`.
    """

    seq: Seq
    args: JsonMap
    with_dependents: bool = False
    keep_later: bool = False
    force: tuple[Seq, ...] = ()
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> JsonMap:
        check_one_way(with_dependents=self.with_dependents, keep_later=self.keep_later)
        commit, revision = standing_commit(scene, self.seq), Revision(scene, "amend")
        revision.change(commit, self.args)
        dependents = [] if self.keep_later else dependents_of(scene, commit)
        confirm_dependents(scene, commit.seq, dependents, confirmed=self.with_dependents)
        for each in dependents:
            revision.strike(each)
        revision.carry_out(self.expect, force=self.force, dependents=None if self.keep_later else dependents)
        give_reason(scene, self.reason, shared=self.share_reason)
        return revision.amended_result
