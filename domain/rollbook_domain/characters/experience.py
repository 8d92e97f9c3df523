"""Awarding XP. Each system decides what it buys."""

from attrs import frozen

from rollbook_domain.characters.roster import distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_events.bounds import Amount, Id
from rollbook_events.characters import XPAwarded

XP: Facet[int] = Facet("xp", int, 0)
XP_VALUE: Facet[int] = Facet("xp_value", int, 0)  # what defeating them is worth


def award(scene: Scene, who: Character, amount: int) -> None:
    scene.emit(XPAwarded(*who.tag, rules_of(scene.game).xp_gained(scene, who, amount)), who.keepers)
    rules_of(scene.game).xp_changed(scene, who)


@evolves(XPAwarded)
def _awarded(game: Game, event: XPAwarded) -> None:
    game.add(XP, event.character, event.amount)


@command("xp.award", GM)
@frozen
class AwardXP(Command):
    """Give each of these characters this much XP."""

    characters: tuple[Id, ...]
    amount: Amount

    def decide(self, scene: Scene) -> None:
        for who in distinct(scene, self.characters):
            award(scene, who, self.amount)
