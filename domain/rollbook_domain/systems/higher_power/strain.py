"""Shock, Morale and death."""

from attrs import frozen

from rollbook_domain.sdk import (
    GM,
    WOUNDS,
    Character,
    Command,
    Condition,
    Healed,
    Id,
    Modifier,
    Refusal,
    Scene,
    Text,
    ValueCorrected,
    called,
    command,
    distinct,
    health,
    keep_while,
)
from rollbook_domain.systems.higher_power.character_build import MORALE, SHOCK, STARTING_MORALE
from rollbook_domain.systems.higher_power.options import DEATH_AT, SHOCK_A_WOUND
from rollbook_events.higher_power.play import MoraleChanged, ShockChanged

DEAD = Condition(id="dead", name="Dead", helpless=True)
_RAISING = (Healed, ValueCorrected)


def take_shock(scene: Scene, who: Character) -> None:
    if shock := SHOCK_A_WOUND.of(scene.game):
        scene.emit(ShockChanged(*who.tag, scene.game.get(SHOCK, who.id) + shock), who.keepers)


def clear_shock(scene: Scene, who: Character) -> None:
    if scene.game.get(SHOCK, who.id):
        scene.emit(ShockChanged(*who.tag, 0), who.keepers)


def settle(scene: Scene, who: Character) -> None:
    """Only the GM's healing or correction raises the dead: a poison that wears off does not."""
    game = scene.game
    if game.get(WOUNDS, who.id) and health(game, who.id) <= DEATH_AT.of(game):
        keep_while(scene, who, DEAD, True)
    elif called(game, who.id, DEAD.name) and any(type(each) in _RAISING for each, _ in scene.emitted):
        keep_while(scene, who, DEAD, False)


@command("shock.clear", GM)
@frozen
class ClearShock(Command):
    """Clear all of these characters' Shock, as a rest does."""

    characters: tuple[Id, ...]

    def decide(self, scene: Scene) -> None:
        for who in distinct(scene, self.characters):
            scene.emit(ShockChanged(*who.tag, 0), who.keepers)


@command("morale.change", GM)
@frozen
class ChangeMorale(Command):
    """Lower Morale, with a negative `by`, or restore it. It stays between 0 and 10."""

    characters: tuple[Id, ...]
    by: Modifier
    reason: Text

    def decide(self, scene: Scene) -> None:
        if not self.by or not self.reason.strip():
            raise Refusal("invalid", "A change of Morale needs an amount and a reason")
        for who in distinct(scene, self.characters):
            was = scene.game.get(MORALE, who.id)
            now = max(0, min(was + self.by, max(was, STARTING_MORALE)))
            scene.emit(MoraleChanged(*who.tag, was, now, self.reason), who.keepers)
