"""Retiring a character, which also takes them out of every encounter."""

from attrs import frozen

from rollbook_domain.characters.called_checks import CALLS, close_call
from rollbook_domain.characters.roster import character, check_room
from rollbook_domain.encounters.order import ENCOUNTERS
from rollbook_domain.encounters.turns import leave
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_events.bounds import Id
from rollbook_events.characters import (
    CharacterRetired,
)
from rollbook_events.refusal import Refusal


@command("character.retire", GM)
@frozen
class Retire(Command):
    """Take a character out of play and out of every encounter, or with `retired` false, bring them back."""

    character: Id
    retired: bool = True

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        if who.retired == self.retired:
            raise Refusal("invalid", f"{who.name} is {'already' if who.retired else 'not'} retired")
        if self.retired:
            for call in scene.game.get(CALLS, who.id):
                close_call(scene, who, call, answered=False)
            for encounter in scene.game.all(ENCOUNTERS).values():
                if encounter and who.id in encounter.characters:
                    leave(scene, encounter, who)
        else:
            check_room(scene, 1)
        scene.emit(CharacterRetired(*who.tag, self.retired), who.witnesses)
