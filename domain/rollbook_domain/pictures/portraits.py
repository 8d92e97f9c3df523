"""A character's portrait, which is seen by whoever sees the character."""

from attrs import frozen

from rollbook_domain.characters.roster import require_readable
from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_events.bounds import Id
from rollbook_events.pictures import PictureId, PortraitSet

PORTRAITS: Facet[str] = Facet("portrait", str, "")


@command("character.portrait", PLAYERS)
@frozen
class SetPortrait(Command):
    """Give a character an uploaded picture as their portrait. With no `picture`, take it away."""

    character: Id
    picture: PictureId | None = None

    def decide(self, scene: Scene) -> None:
        who = require_readable(scene, self.character)
        scene.emit(PortraitSet(*who.tag, self.picture), who.witnesses)


@evolves(PortraitSet)
def _portrait_set(game: Game, event: PortraitSet) -> None:
    game.put(PORTRAITS, event.character, event.picture or "")
