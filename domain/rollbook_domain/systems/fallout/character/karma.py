"""Karma: what a character has done for good or ill, and what people make of it."""

from attrs import frozen

from rollbook_domain.sdk import (
    GM,
    Command,
    Facet,
    Game,
    Id,
    Modifier,
    Refusal,
    Scene,
    command,
    distinct,
    evolves,
    limits,
)
from rollbook_domain.systems.fallout.character.derived_stats import growth
from rollbook_events.fallout.standing import KarmaChanged

KARMA: Facet[int] = Facet("karma", int, 0)


def reputation(game: Game, character: str) -> int:
    """Their Karma as it counts in how people react."""
    counts = growth(game, character, "reputation", game.get(KARMA, character))
    return abs(counts) if growth(game, character, "always_admired") > 0 else counts


@evolves(KarmaChanged)
def _changed(game: Game, event: KarmaChanged) -> None:
    game.add(KARMA, event.character, event.change)


@command("karma.award", GM)
@frozen
class AwardKarma(Command):
    """Add this much to each character's Karma. For an evil deed it is below zero."""

    characters: tuple[Id, ...]
    amount: Modifier

    def decide(self, scene: Scene) -> None:
        if not self.amount:
            raise Refusal("invalid", "Give an amount above or below zero")
        for who in distinct(scene, self.characters):
            if abs(scene.game.glance(KARMA).get(who.id, 0) + self.amount) > limits.AMOUNT:
                raise Refusal("limit", f"Karma stays within {limits.AMOUNT:,} of zero")
            scene.emit(KarmaChanged(*who.tag, self.amount), who.keepers)
