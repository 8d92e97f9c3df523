"""What every history tool comes down to: finding dependents, and striking or restoring commits."""

from collections.abc import Container, Iterable, Sequence
from typing import TypedDict

from rollbook_domain.engine.drafts import HistoryChange
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.story import Story, entry_of, following
from rollbook_domain.views.commits import summary
from rollbook_events.audience import GMS, Audience, widest
from rollbook_events.commit import Commit
from rollbook_events.history import HistoryChanged, ReasonGiven, Tool
from rollbook_events.names import counted
from rollbook_events.refusal import Refusal
from rollbook_events.table import RequestSettled

_NAMED_IN_A_REFUSAL = 5


class Seqs(TypedDict):
    seqs: Sequence[int]


def game_commit(scene: Scene, seq: int) -> Commit:
    commit = scene.past.commit(seq)
    if not scene.author.viewer.sees(commit.audience):
        raise Refusal("forbidden", f"#{seq} is not yours")
    if not commit.is_game:
        raise Refusal("invalid", f"#{seq} is not part of the game: seats, talk and history are never struck")
    return commit


def standing_commit(scene: Scene, seq: int, *, amended_too: bool = False) -> Commit:
    """That commit, or the version of it that a revision has made. With `amended_too`, or an amend."""
    current = Story(scene).current(game_commit(scene, seq))
    seen = current is not None and scene.author.viewer.sees(current.audience)
    if current is None or not (seen and (current.seq == seq or current.pending or amended_too)):
        raise Refusal("invalid", f"#{seq} is already struck")
    return current


def depending_on(going: Iterable[Commit], later: Iterable[Commit]) -> list[Commit]:
    """Those of `later` that read or changed what the first changed, and so on down the line."""
    tainted, dependents = Subjects(subject for each in going for subject in each.changed), []
    for commit in later:
        if tainted.overlaps(commit.changed) or tainted.overlaps(commit.read):
            dependents.append(commit)
            tainted.add(commit.changed)
    return dependents


def dependents_of(scene: Scene, commit: Commit) -> list[Commit]:
    return depending_on([commit], following(scene, commit))


def in_the_way(scene: Scene, opening: str, commits: Sequence[Commit]) -> tuple[str, tuple[int, ...]]:
    """A refusal's words and numbers for some commits, of which it names only what this seat saw."""
    viewer = scene.author.viewer
    seen = [commit for commit in commits if viewer.sees(commit.audience)]
    lines = [f"#{each.seq} {summary(each, viewer, scene.table)}" for each in seen[:_NAMED_IN_A_REFUSAL]]
    if len(seen) > len(lines):
        lines.append(f"and {len(seen) - len(lines)} more")
    return f"{opening}: {'; '.join(lines)}" if lines else opening, tuple(commit.seq for commit in seen)


def confirm_dependents(scene: Scene, seq: int, dependents: Sequence[Commit], *, confirmed: bool) -> None:
    if dependents and not scene.is_gm:
        opening = f"Later play depends on #{seq}, so ask the GM to undo it"
        raise Refusal("has_dependents", *in_the_way(scene, opening, dependents))
    if dependents and not confirmed and not scene.dry_run:
        opening = f"{counted(len(dependents), 'later commit')} would be struck with #{seq}"
        raise Refusal("has_dependents", *in_the_way(scene, opening, dependents))


def check_one_way(*, with_dependents: bool, keep_later: bool) -> None:
    if with_dependents and keep_later:
        raise Refusal("invalid", "Later play is either struck or kept: give with_dependents or keep_later")


def check_expected(expect: Sequence[int] | None, seqs: Sequence[int]) -> None:
    """`expect` is every commit that a preview said would be struck or restored."""
    if expect is not None and sorted(expect) != seqs:
        raise Refusal("stale", "The list of what this would change is not the one you confirmed", tuple(seqs))


def toggled_seqs(scene: Scene) -> Seqs:
    return {"seqs": sorted(each.seq for each in scene.history.toggled)}


def change_history(
    scene: Scene,
    tool: Tool,
    strike: Sequence[Commit],
    restore: Sequence[Commit] = (),
    expect: Sequence[int] | None = None,
    dependents: Sequence[Commit] = (),
) -> None:
    """Strike and restore just these commits, and decide nothing again."""
    seqs = sorted(commit.seq for commit in (*strike, *restore))
    check_expected(expect, seqs)
    struck = (scene.table.struck.keys() | {each.seq for each in strike}) - {each.seq for each in restore}
    change = HistoryChange([*strike, *restore], dependents)
    going_on = {entry_of(scene, each) for each in restore} if scene.table.requests else set()
    record_change(scene, tool, scene.past.game_without(struck, seqs), change, going_on)


def record_change(
    scene: Scene, tool: Tool, game: Game, change: HistoryChange, going_on: Container[int | None]
) -> None:
    """Go on from that game. `going_on` are the entries that stand in another version than a struck one."""
    scene.rebase(game, change)
    # Each seat hears only of the commits that it saw.
    groups: dict[Audience, tuple[list[int], list[int], list[int]]] = {}
    for commit in sorted(change.toggled, key=lambda each: each.seq):
        groups.setdefault(commit.audience, ([], [], []))[commit.seq in scene.table.struck].append(commit.seq)
    for seq, draft in enumerate(change.versions, scene.seq):
        groups.setdefault(widest(to for _, to in draft.emitted), ([], [], []))[2].append(seq)
    for audience, (gone, back, versions) in groups.items():
        scene.emit(HistoryChanged(tool, tuple(gone), tuple(back), tuple(versions)), audience)
    if scene.table.requests:
        struck = {entry_of(scene, each) for each in change.toggled if each.seq not in scene.table.struck}
        _lapse_requests(scene, [entry for entry in struck if entry not in going_on])


def _lapse_requests(scene: Scene, entries: Iterable[int]) -> None:
    story = Story(scene)
    seqs = {version.seq for entry in entries for version in story.versions(entry)}
    settled = {each.request for each, _ in scene.emitted if isinstance(each, RequestSettled)}
    for key, request in scene.table.requests.items():
        if request.command == "undo" and request.args["seq"] in seqs and key not in settled:
            scene.emit(RequestSettled(key, request.summary, approved=False, lapsed=True), (request.seat,))


def give_reason(scene: Scene, reason: str, *, shared: bool) -> None:
    if reason.strip():
        private = GMS if scene.is_gm else (scene.author.id,)
        scene.emit(ReasonGiven(reason), widest(to for _, to in scene.emitted) if shared else private)


def changes_of(scene: Scene, commit: Commit) -> tuple[list[Commit], list[Commit]]:
    """The commits that a history commit struck, and those that it made stand."""
    changes = list(commit.events(HistoryChanged))
    struck = sorted(seq for change in changes for seq in change.struck)
    raised = sorted(seq for change in changes for seq in (*change.restored, *change.versions))
    return [scene.past.commit(seq) for seq in struck], [scene.past.commit(seq) for seq in raised]


def tool_of(commit: Commit) -> Tool | None:
    return next((change.tool for change in commit.events(HistoryChanged)), None)
