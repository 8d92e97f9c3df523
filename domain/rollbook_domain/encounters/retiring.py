"""Retiring and archiving characters, which also takes them out of every encounter."""

from collections.abc import Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.called_checks import CALLS, close_call
from rollbook_domain.characters.roster import ROSTER, character, check_room
from rollbook_domain.encounters.order import ENCOUNTERS, TURN
from rollbook_domain.encounters.turns import leave
from rollbook_domain.engine.commands import GM, Command, Query, command, query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_events.bounds import Id
from rollbook_events.characters import CharacterArchived, CharacterRetired
from rollbook_events.refusal import Refusal


def _take_out_of_play(scene: Scene, who: Character) -> None:
    for call in scene.game.get(CALLS, who.id):
        close_call(scene, who, call, answered=False)
    for encounter in scene.game.all(ENCOUNTERS).values():
        if encounter and who.id in encounter.characters:
            leave(scene, encounter, who)


@command("character.retire", GM)
@frozen
class Retire(Command):
    """Take a character out of play and out of every encounter, or with `retired` false, bring them back."""

    character: Id
    retired: bool = True

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character, archived_too=True)
        if who.retired == self.retired:
            raise Refusal("invalid", f"{who.name} is {'already' if who.retired else 'not'} retired")
        if self.retired:
            _take_out_of_play(scene, who)
        else:
            check_room(scene, 1)
        scene.emit(CharacterRetired(*who.tag, self.retired), who.witnesses)


@command("character.archive", GM)
@frozen
class Archive(Command):
    """Retire characters and take them out of every view, or with `archived` false, bring them back."""

    characters: tuple[Id, ...]
    archived: bool = True

    def decide(self, scene: Scene) -> None:
        if not self.characters:
            raise Refusal("invalid", "Name at least one character")
        cast = [character(scene, each, archived_too=True) for each in dict.fromkeys(self.characters)]
        for who in cast:
            if who.archived == self.archived:
                raise Refusal(
                    "invalid", f"{who.name} is {'already' if who.archived else 'not'} in the archive"
                )
        if not self.archived:
            check_room(scene, len(cast))
            for who in cast:
                scene.emit(CharacterRetired(*who.tag, False), who.witnesses)
            return
        # Whoever is acting goes last, so that the turn does not pass through the others who are leaving.
        turn = scene.game.get(TURN) if any(not who.retired for who in cast) else None
        for who in sorted(cast, key=lambda who: turn is not None and who.id == turn.acting):
            if not who.retired:
                _take_out_of_play(scene, who)
            scene.emit(CharacterArchived(*who.tag), who.witnesses)


class ArchivedCharacter(TypedDict):
    id: str
    name: str
    owner: str | None
    hidden: bool


class ArchivedCharacters(TypedDict):
    characters: Sequence[ArchivedCharacter]


@query("archive", GM)
@frozen
class ReadArchive(Query):
    """The archived characters, the newest made first."""

    def answer(self, scene: Scene) -> ArchivedCharacters:
        everyone = list(scene.game.all(ROSTER).values())
        return {
            "characters": [
                {"id": who.id, "name": who.name, "owner": who.owner, "hidden": who.hidden}
                for who in reversed(everyone)
                if who and who.archived
            ]
        }
