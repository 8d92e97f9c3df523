"""Each character's tactic."""

from attrs import frozen

from rollbook_domain.characters.roster import distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_events.audience import GMS
from rollbook_events.bounds import Id
from rollbook_events.tactics import Tactic, TacticChosen

TACTIC: Facet[Tactic] = Facet("tactic", Tactic, "nearest")


@evolves(TacticChosen)
def _chosen(game: Game, event: TacticChosen) -> None:
    game.put(TACTIC, event.character, event.tactic)


@command("character.tactic", GM)
@frozen
class ChooseTactic(Command):
    """Say how characters fight in `turn.play` and in the odds.

    They attack the `nearest` foe, or the `weakest` to look at; `hold` their position; or only `wait`.
    """

    characters: tuple[Id, ...]
    tactic: Tactic

    def decide(self, scene: Scene) -> None:
        for who in distinct(scene, self.characters):
            scene.emit(TacticChosen(*who.tag, self.tactic), GMS)
