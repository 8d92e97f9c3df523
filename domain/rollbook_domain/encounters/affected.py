"""For a command that looks at many characters and affects few."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollbook_domain.characters.roster import ROSTER, enrolled
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character


@contextmanager
def depending_if_affected(scene: Scene, character_id: str) -> Iterator[Character]:
    """The commit depends on their place in the roster only if something happens to them."""
    quiet, who = len(scene.emitted), scene.game.glance(ROSTER)[character_id]
    assert who is not None
    yield who
    if len(scene.emitted) > quiet:
        enrolled(scene.game, character_id)
