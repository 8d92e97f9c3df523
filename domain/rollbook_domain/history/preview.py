"""Previews: any command, run up to its first fresh die. Nothing is written and no die is drawn."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, cast

from attrs import field, frozen

from rollbook_domain.engine.commands import PLAYERS, Query, query
from rollbook_domain.engine.cup import DiceNeeded
from rollbook_domain.engine.deciding import DecideInputs, conclude, play
from rollbook_domain.engine.scene import Scene
from rollbook_domain.history.revision.report import LISTED
from rollbook_domain.history.revision.shapes import MissedTurn, RevisionReport
from rollbook_domain.interface.system import rules_of
from rollbook_domain.views.changes import ValueChange, changes_between
from rollbook_domain.views.commits import CommitProjection, summary
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import frames
from rollbook_events.bounds import Id
from rollbook_events.commit import Commit
from rollbook_events.plain import JsonMap


class Affected(TypedDict):
    seq: int
    text: str
    dependent: bool


class Previewed(TypedDict):
    """`seqs` is what to send as `expect`. `struck` and `restored` put the first 200 of each into words."""

    events: Sequence[JsonMap]
    rolls: bool  # it stopped at a die, so there would be more
    seqs: Sequence[int]
    struck: Sequence[Affected]
    restored: Sequence[Affected]
    changes: Sequence[ValueChange]
    # For a GM, if entries are decided again. The first three are as in the result of `revise`.
    changed: NotRequired[Sequence[int]]
    dropped: NotRequired[Sequence[int]]
    missed_turns: NotRequired[Sequence[MissedTurn]]
    revision: NotRequired[RevisionReport]


@query("preview", PLAYERS)
@frozen
class Preview(Query):
    """What a command would do: its events up to the first die, what it would strike, and which values change.

    A check's or an attack's odds are in its `TargetReckoned`. It is refused as the command would be,
    except that dependents are listed rather than refused.
    """

    name: Id
    args: JsonMap = field(factory=dict)
    anyway: bool = False

    def answer(self, scene: Scene, projection: ViewProjection | None = None) -> Previewed:
        """Given a `projection` of the table, it draws only what the command changes."""
        scene, rolls = scene.trial(anyway=self.anyway), False
        try:
            play(scene, self.name, self.args)
        except DiceNeeded:
            rolls = True
        viewer, table = scene.author.viewer, scene.table
        toggled = sorted(
            (each for each in scene.history.toggled if viewer.sees(each.audience)), key=lambda each: each.seq
        )
        dependents = {each.seq for each in scene.history.dependents}
        decision = conclude(
            scene, frames.Command("preview", self.name), {}, DecideInputs(0, b"", scene.keyring)
        )

        def listed(commits: list[Commit]) -> list[Affected]:
            return [
                {"seq": each.seq, "text": summary(each, viewer, table), "dependent": each.seq in dependents}
                for each in commits[:LISTED]
            ]

        changes: list[ValueChange] = []
        if not rolls:
            before = projection.at(scene.state) if projection else ViewProjection(scene.state)
            changes = list(changes_between(rules_of(scene.game), before, decision.state, viewer))
        previewed: Previewed = {
            "events": CommitProjection(decision.commit, decision.state.table).to(viewer)["events"],
            "rolls": rolls,
            "seqs": [each.seq for each in toggled],
            "struck": listed([each for each in toggled if each.seq not in table.struck]),
            "restored": listed([each for each in toggled if each.seq in table.struck]),
            "changes": changes[:LISTED],
        }

        if scene.is_gm and (report := cast("RevisionReport | None", scene.history.report)):
            previewed["changed"], previewed["dropped"] = report["changed"], report["dropped"]
            previewed["missed_turns"], previewed["revision"] = report["missed_turns"], report
        return previewed
