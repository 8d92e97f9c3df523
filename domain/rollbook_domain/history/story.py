"""The story: the entries that stand, in the order in which they happened in the fiction.

An entry is named by the number of its first commit. Each time that it is decided again it gets a new
version, which is another commit. At most one version stands.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter

from rollbook_domain.engine.scene import Scene
from rollbook_events.commit import Commit
from rollbook_events.dice import RollMade
from rollbook_events.history import Amended

Place = tuple[int, ...]


def standing(scene: Scene, commits: Iterable[Commit]) -> list[Commit]:
    return [commit for commit in commits if commit.is_game and commit.seq not in scene.table.struck]


def following(scene: Scene, commit: Commit) -> list[Commit]:
    """The standing commits that come after this one in the story."""
    later = standing(scene, scene.past.after(commit.place[0]))
    return sorted((each for each in later if each.place > commit.place), key=attrgetter("place"))


def dice_trail(scene: Scene, commit: Commit | None) -> Iterator[Commit]:
    """This commit, and then each whose dice it could keep."""
    while commit:
        yield commit
        earlier = next(commit.events(Amended), None)
        commit = scene.past.commit(earlier.seq) if earlier else None


def entry_of(scene: Scene, commit: Commit) -> int:
    for version in dice_trail(scene, commit):  # an amend of release 0.1 names only what it replaced
        if placed := version.placed:
            return placed.entry
    return version.seq


def _rolled_fresh(commit: Commit) -> bool:
    return any(die.kept_from is None for roll in commit.events(RollMade) for die in roll.dice)


class Story:
    """Finds an entry's versions, and room between two entries."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def _later_versions(self) -> dict[int, list[Commit]]:
        found: dict[int, list[Commit]] = {}
        for commit in self._scene.past.commits:
            if commit.is_game and (entry := entry_of(self._scene, commit)) != commit.seq:
                found.setdefault(entry, []).append(commit)
        return found

    def versions(self, entry: int) -> list[Commit]:
        """Oldest first."""
        return [self._scene.past.commit(entry), *self._later_versions.get(entry, ())]

    def current(self, commit: Commit) -> Commit | None:
        """The version of its entry that stands."""
        if commit.seq not in self._scene.table.struck:
            return commit
        return next(iter(standing(self._scene, self.versions(entry_of(self._scene, commit)))), None)

    def dice_holder(self, entry: int, version: Commit) -> Commit:
        """The version whose trail has all the entry's dice, so that taking a revision back rerolls none."""
        newer = [each for each in self.versions(entry) if each.seq > version.seq]
        return newer[-1] if any(map(_rolled_fresh, newer)) else version

    def taken_back(self, place: Place) -> list[Commit]:
        """The entries that were once inserted near this place, and do not stand."""
        inserted = self._inserted.get(place[0], ())
        return [each for each in inserted if self.current(each) is None]

    @cached_property
    def _inserted(self) -> dict[int, list[Commit]]:
        found: dict[int, list[Commit]] = {}
        for commit in self._scene.past.commits:
            if commit.placed and commit.placed.entry == commit.seq:
                found.setdefault(commit.place[0], []).append(commit)
        return found

    @cached_property
    def _places(self) -> list[Place]:
        return sorted({each.place for each in self._scene.past.commits if each.placed})

    def place_before(self, later: Place) -> Place:
        """A new place just before this one, and after every other, struck or not."""
        earlier = later[:1] if len(later) > 1 else (later[0] - 1,)
        if position := bisect_left(self._places, later):
            earlier = max(earlier, self._places[position - 1])
        shared = next((n for n, number in enumerate(earlier) if number != later[n]), len(earlier))
        if shared == len(earlier):
            place = (*earlier, later[shared] - 1)
        elif shared == len(earlier) - 1:
            place = (*earlier, 0)
        else:
            place = (*earlier[: shared + 1], earlier[shared + 1] + 1)
        insort(self._places, place)
        return place
