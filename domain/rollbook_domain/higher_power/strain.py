"""Shock, Morale and death."""

from attrs import frozen

from rollbook_domain.characters.conditions import called, keep_while
from rollbook_domain.characters.health import WOUNDS, health
from rollbook_domain.characters.roster import Character, distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.higher_power.build import MORALE, SHOCK, STARTING_MORALE
from rollbook_domain.higher_power.options import DEATH_AT, SHOCK_A_WOUND
from rollbook_events.bounds import Id, Modifier, Text
from rollbook_events.characters import Healed
from rollbook_events.content import Condition
from rollbook_events.higher_power import MoraleChanged, ShockChanged
from rollbook_events.history import ValueCorrected
from rollbook_events.refusal import Refusal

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
    elif called(game, who.id, DEAD.name) and any(type(each) in _RAISING for each, _ in scene.told):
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
