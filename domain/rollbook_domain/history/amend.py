"""Amending: deciding a commit again with other arguments and the dice already rolled."""

from collections.abc import Sequence

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.deciding import perform
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import TURN_SUBJECT
from rollbook_domain.history.striking import (
    change_history,
    confirm_dependents,
    give_reason,
    standing,
    standing_commit,
)
from rollbook_events.audience import narrowest, widest
from rollbook_events.bounds import Seq, Text
from rollbook_events.commit import Commit, Deed
from rollbook_events.history import Amended
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import Said


def deed_of(scene: Scene, commit: Commit) -> Deed:
    deed = commit.deed
    if deed is None or commit.seq in scene.table.withdrawn:
        raise Refusal("invalid", f"The text of #{commit.seq} was withdrawn, so it can only be undone")
    if any(commit.events(Said)):
        raise Refusal(
            "invalid", f"#{commit.seq} is talk, which is never struck: its rolls can only be undone"
        )
    return deed


def decide_again(
    scene: Scene,
    commit: Commit,
    changes: JsonMap,
    dependents: Sequence[Commit],
    expect: Sequence[int] | None = None,
) -> JsonMap:
    """Strike the commit and its dependents, and decide it at the head. A null removes an argument."""
    deed = deed_of(scene, commit)
    args = {name: value for name, value in {**deed.args, **changes}.items() if value is not None}
    versions = [commit]
    while earlier := next(versions[-1].events(Amended), None):
        versions.append(scene.past.commit(earlier.seq))
    going = {each.seq for each in dependents}
    staying = (each for each in standing(scene, scene.past.after(commit.seq)) if each.seq not in going)
    late = any(each.late for each in commit.events(Amended)) or any(
        TURN_SUBJECT in each.changed for each in staying
    )
    # To a player, a preview with the old dice would be a free look at the outcome.
    if scene.is_gm or not scene.dry_run:
        scene.cup.keep(reversed(versions))
    change_history(scene, "amend", [commit, *dependents], (), expect, dependents)
    first = len(scene.emitted)
    amended = sorted({*deed.amended, *(name for name in args if args[name] != deed.args.get(name))})
    result = perform(
        scene,
        Deed(deed.seat, deed.name, args, deed.anyway or scene.anyway, tuple(amended)),
        amending=True,
        late=late,
    )
    new_audience = widest(to for _, to in scene.emitted[first:])
    scene.emit(Amended(commit.seq, late), narrowest(commit.audience, new_audience))
    return result


@command("amend", GM)
@frozen
class Amend(Command):
    """Strike a commit and decide it again, with `args` merged over its own and the dice that it rolled.

    The result is that of the amended command. `with_dependents` and `expect` are as for `undo`.
    """

    COSTLY = True
    seq: Seq
    args: JsonMap
    with_dependents: bool = False
    expect: tuple[Seq, ...] | None = None
    reason: Text = ""
    share_reason: bool = False

    def decide(self, scene: Scene) -> JsonMap:
        commit = standing_commit(scene, self.seq)
        deed_of(scene, commit)
        dependents = confirm_dependents(scene, commit, confirmed=self.with_dependents)
        result = decide_again(scene, commit, self.args, dependents, self.expect)
        give_reason(scene, self.reason, shared=self.share_reason)
        return result
