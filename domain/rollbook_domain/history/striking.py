"""What every history tool comes down to: finding dependents, and striking or restoring commits."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from rollbook_domain.engine.scene import HistoryChange, Scene
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.views.commits import summary
from rollbook_events.audience import GMS, Audience, widest
from rollbook_events.commit import Commit
from rollbook_events.history import HistoryChanged, ReasonGiven, Tool
from rollbook_events.names import counted
from rollbook_events.refusal import Refusal

_NAMED_IN_A_REFUSAL = 5


class Seqs(TypedDict):
    seqs: Sequence[int]


def standing(scene: Scene, commits: Iterable[Commit]) -> list[Commit]:
    return [commit for commit in commits if commit.is_game and commit.seq not in scene.table.struck]


def standing_commit(scene: Scene, seq: int) -> Commit:
    commit = scene.past.commit(seq)
    if not scene.author.viewer.sees(commit.audience):
        raise Refusal("forbidden", f"#{seq} is not yours")
    if not commit.is_game:
        raise Refusal("invalid", f"#{seq} is not part of the game: seats, talk and history are never struck")
    if seq in scene.table.struck:
        raise Refusal("invalid", f"#{seq} is already struck")
    return commit


def dependents_of(scene: Scene, commit: Commit) -> list[Commit]:
    """The later standing commits that read or changed what it changed, and so on down the line."""
    tainted, dependents = Subjects(commit.changed), []
    for later in standing(scene, scene.past.after(commit.seq)):
        if tainted.overlaps(later.changed) or tainted.overlaps(later.read):
            dependents.append(later)
            tainted.add(later.changed)
    return dependents


def in_the_way(scene: Scene, opening: str, commits: Sequence[Commit]) -> tuple[str, tuple[int, ...]]:
    """A refusal's words and numbers for some commits, of which it names only what this seat saw."""
    viewer = scene.author.viewer
    seen = [commit for commit in commits if viewer.sees(commit.audience)]
    lines = [f"#{each.seq} {summary(each, viewer, scene.table)}" for each in seen[:_NAMED_IN_A_REFUSAL]]
    if len(seen) > len(lines):
        lines.append(f"and {len(seen) - len(lines)} more")
    return f"{opening}: {'; '.join(lines)}" if lines else opening, tuple(commit.seq for commit in seen)


def confirm_dependents(scene: Scene, commit: Commit, *, confirmed: bool) -> list[Commit]:
    dependents = dependents_of(scene, commit)
    if dependents and not scene.is_gm:
        opening = f"Later play depends on #{commit.seq}, so ask the GM to undo it"
        raise Refusal("has_dependents", *in_the_way(scene, opening, dependents))
    if dependents and not confirmed and not scene.dry_run:
        opening = f"{counted(len(dependents), 'later commit')} would be struck with #{commit.seq}"
        raise Refusal("has_dependents", *in_the_way(scene, opening, dependents))
    return dependents


def change_history(
    scene: Scene,
    tool: Tool,
    strike: Sequence[Commit],
    restore: Sequence[Commit] = (),
    expect: Sequence[int] | None = None,
    dependents: Sequence[Commit] = (),
) -> Seqs:
    """`expect` is every commit that a preview said would be struck or restored."""
    seqs = sorted(commit.seq for commit in (*strike, *restore))
    if expect is not None and sorted(expect) != seqs:
        raise Refusal("stale", "The list of what this would change is not the one you confirmed", tuple(seqs))
    struck = (scene.table.struck.keys() | {each.seq for each in strike}) - {each.seq for each in restore}
    scene.rebase(scene.past.game_without(struck, seqs), HistoryChange([*strike, *restore], dependents))

    # Each seat hears only of the commits that it saw.
    groups: dict[Audience, tuple[list[int], list[int]]] = {}
    for side, commits in enumerate((strike, restore)):
        for commit in sorted(commits, key=lambda each: each.seq):
            groups.setdefault(commit.audience, ([], []))[side].append(commit.seq)
    for audience, (gone, back) in groups.items():
        scene.emit(HistoryChanged(tool, tuple(gone), tuple(back)), audience)
    return {"seqs": seqs}


def give_reason(scene: Scene, reason: str, *, shared: bool) -> None:
    if reason.strip():
        private = GMS if scene.is_gm else (scene.author.id,)
        scene.emit(ReasonGiven(reason), widest(to for _, to in scene.emitted) if shared else private)


def changes_of(scene: Scene, commit: Commit) -> tuple[list[Commit], list[Commit]]:
    """The commits that a history commit struck, and those that it restored."""
    changes = list(commit.events(HistoryChanged))
    struck = sorted(seq for change in changes for seq in change.struck)
    restored = sorted(seq for change in changes for seq in change.restored)
    return [scene.past.commit(seq) for seq in struck], [scene.past.commit(seq) for seq in restored]
