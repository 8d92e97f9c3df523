"""Subjects: the names, such as `wounds/k3v9`, of what a commit read or changed."""

from collections.abc import Iterable

from rollbook_domain.engine.facets import Place


def subjects_of(places: Iterable[Place]) -> list[str]:
    return [
        f"{name}/{key}/{part}" if part else f"{name}/{key}" if key else name for name, key, part in places
    ]


def _wider(subject: str) -> list[str]:
    steps = subject.split("/", 2)
    return ["/".join(steps[:length]) for length in range(1, len(steps))]


class Subjects:
    """A set in which a whole overlaps each of its parts."""

    def __init__(self, subjects: Iterable[str] = ()) -> None:
        self._exact: set[str] = set()
        self._wholes: set[str] = set()
        self.add(subjects)

    def add(self, subjects: Iterable[str]) -> None:
        for subject in subjects:
            if subject not in self._exact:
                self._exact.add(subject)
                self._wholes.update(_wider(subject))

    def overlaps(self, subjects: Iterable[str]) -> bool:
        return any(
            subject in self._exact or subject in self._wholes or not self._exact.isdisjoint(_wider(subject))
            for subject in subjects
        )


def coarsened(subjects: Iterable[str], most: int = 200) -> list[str]:
    """At most `most` subjects that cover the given ones, so that a vast rewind stays a small commit."""
    named = set(subjects)
    for length in (2, 1):
        if len(named) > most:
            named = {"/".join(subject.split("/", 2)[:length]) for subject in named}
    return sorted(named)
