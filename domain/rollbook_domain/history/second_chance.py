"""For rules that let a player improve a roll just after seeing it. A game needs no more of history."""

from collections.abc import Iterator
from typing import TypeVar

from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.history.amend import decide_again, deed_of
from rollbook_domain.history.striking import dependents_of, standing, standing_commit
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
        read, since = Subjects(commit.read), standing(scene, scene.past.after(commit.seq))
        # A secret roll does not count, or the refusal would tell of it.
        seen = (each for later in since for each, to in later.emitted if scene.author.viewer.sees(to))
        return (
            bool(dependents_of(scene, commit))
            or any(read.overlaps(later.changed) for later in since)
            or any(isinstance(each, RollMade) and each.character == character for each in seen)
        )

    def take(self, changes: JsonMap) -> JsonMap:
        """Decide it again with these arguments, on the same dice. What depended on it is struck."""
        return decide_again(self._scene, self._commit, changes, dependents_of(self._scene, self._commit))
