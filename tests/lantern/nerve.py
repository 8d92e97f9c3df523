"""Nerve. All below the imports is the example in docs/adding-a-system.md, to the letter."""

from attrs import frozen

from rollbook_domain.sdk import (
    PLAYERS,
    CharacterEvent,
    Command,
    Facet,
    Game,
    Id,
    Scene,
    command,
    controlled,
    event,
    evolves,
    heal,
)


@event("NerveSpent")
@frozen
class NerveSpent(CharacterEvent):
    def line(self, by: str) -> str:
        return f"{self.name} steels themselves"


NERVE: Facet[int] = Facet("nerve", int, 3)


@evolves(NerveSpent)
def _spent(game: Game, event: NerveSpent) -> None:
    game.put(NERVE, event.character, max(0, game.glance(NERVE).get(event.character, 3) - 1))


@command("steel", PLAYERS)
@frozen
class Steel(Command):
    """Spend a point of Nerve to shake off 1d6 wounds."""

    character: Id

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        scene.rule(scene.game.get(NERVE, who.id), f"{who.name} has no Nerve left")
        scene.emit(NerveSpent(*who.tag), who.witnesses)
        heal(scene, who, scene.roll("1d6", "nerve", who.witnesses, by=who.tag).total)
