"""For rules that let a player improve a roll just after seeing it. A game needs no more of history."""

from collections.abc import Iterator
from typing import TypeVar

from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.revision.edits import Revision, deed_of
from rollbook_domain.history.story import following
from rollbook_domain.history.striking import dependents_of, standing_commit
from rollbook_events.dice import RollMade
from rollbook_events.event import Event
from rollbook_events.plain import JsonMap

E = TypeVar("E", bound=Event)


class SecondChance:
    """The standing commit `seq`. `deed` is its command, with the arguments that it was decided on."""

    def __init__(self, scene: Scene, seq: int) -> None:
        self._scene, self._commit = scene, standing_commit(scene, seq)
        self.deed = deed_of(scene, self._commit)

    def events(self, cls: type[E]) -> Iterator[E]:
        """Secret ones too: ask `was_seen` before a refusal depends on one."""
        return self._commit.events(cls)

    def was_seen(self, event: Event) -> bool:
        viewer = self._scene.author.viewer
        return any(each is event and viewer.sees(to) for each, to in self._commit.emitted)

    def has_passed(self, character: str) -> bool:
        """Whether play rests on it, the character has rolled again, or what it read has changed."""
        scene, commit = self._scene, self._commit
        read, since = Subjects(commit.read), following(scene, commit)
        # A secret roll does not count, or the refusal would tell of it.
        seen = (each for later in since for each, to in later.emitted if scene.author.viewer.sees(to))
        return (
            bool(dependents_of(scene, commit))
            or any(read.overlaps(later.changed) for later in since)
            or any(isinstance(each, RollMade) and each.character == character for each in seen)
        )

    def take(self, character: str, changes: JsonMap) -> JsonMap:
        """Decide it again with these arguments, on the same dice. What depended on it is struck."""
        scene, commit, revision = self._scene, self._commit, Revision(self._scene, "amend")
        revision.change(commit, changes)
        if following(scene, commit) and not self.has_passed(character):
            revision.move(commit, (scene.seq,))  # it is paid for now, perhaps with a point just awarded
        dependents = dependents_of(scene, commit)
        for each in dependents:
            revision.strike(each)
        revision.carry_out(dependents=dependents)
        return revision.amended_result
