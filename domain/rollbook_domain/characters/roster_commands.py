"""Commands on a character's place in the roster: revealing, hiding, renaming, lending, notes."""

from attrs import frozen

from rollbook_domain.characters.roster import GM_NOTES, NOTES, character, require_readable
from rollbook_domain.engine.commands import GM, PLAYERS, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.table.seats import playing_seat
from rollbook_events.audience import EVERYONE, GMS, widest
from rollbook_events.bounds import Id, Name, Notes
from rollbook_events.characters import (
    CharacterAssigned,
    CharacterHidden,
    CharacterLent,
    CharacterRenamed,
    CharacterRevealed,
    NotesWritten,
)
from rollbook_events.refusal import Refusal


@command("character.reveal", GM)
@frozen
class Reveal(Command):
    """Let everyone see a hidden character, as they are now. Their past stays hidden."""

    character: Id

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        if not who.hidden:
            raise Refusal("invalid", f"{who.name} is not hidden")
        scene.emit(CharacterRevealed(*who.tag), EVERYONE)


@command("character.hide", GM)
@frozen
class Hide(Command):
    """Take a character out of the players' sight."""

    character: Id

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        if who.hidden:
            raise Refusal("invalid", f"{who.name} is hidden already")
        scene.emit(CharacterHidden(*who.tag), who.keepers)


@command("character.rename", PLAYERS)
@frozen
class Rename(Command):
    """Change a character's name."""

    character: Id
    name: Name

    def decide(self, scene: Scene) -> None:
        who = require_readable(scene, self.character)
        scene.emit(CharacterRenamed(who.id, self.name, who.name), who.witnesses)


@command("character.assign", GM)
@frozen
class Assign(Command):
    """Give a character to a seat for good. With no `owner` they become an NPC."""

    character: Id
    owner: Id | None = None

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        if self.owner is None:
            scene.emit(CharacterAssigned(*who.tag), who.witnesses)
        else:
            seat = playing_seat(scene, self.owner)
            scene.emit(CharacterAssigned(*who.tag, seat.id, seat.name), widest([who.witnesses, (seat.id,)]))


@command("character.lend", PLAYERS)
@frozen
class Lend(Command):
    """Let another seat see and play a character too. With no `to`, the loan ends."""

    character: Id
    to: Id | None = None

    def decide(self, scene: Scene) -> None:
        who = require_readable(scene, self.character)
        if self.to is None:
            if who.borrower is None:
                raise Refusal("invalid", f"{who.name} is not lent to anyone")
            scene.emit(CharacterLent(*who.tag), who.witnesses)
            return
        if who.hidden or who.owner != scene.seat.id:
            scene.gm_only(f"lend {who.name} out")
        seat = playing_seat(scene, self.to)
        if seat.id == who.owner:
            raise Refusal("invalid", f"{who.name} is {seat.name}'s own")
        scene.emit(CharacterLent(*who.tag, seat.id, seat.name), widest([who.witnesses, (seat.id,)]))


@command("character.note", PLAYERS)
@frozen
class Note(Command):
    """Replace a character's notes, or with `gm_only`, the GM's own notes on them.

    Give the text that you started from as `replacing`, and it is `stale` if the notes have changed since.
    """

    character: Id
    notes: Notes
    gm_only: bool = False
    replacing: Notes | None = None

    def decide(self, scene: Scene) -> None:
        who = require_readable(scene, self.character)
        if self.gm_only:
            scene.gm_only("write GM notes")
        # It guards the sender against a race, so it is no dependency, and a revision does not ask again.
        if self.replacing is not None and scene.authority.deed is None:
            now = scene.game.glance(GM_NOTES if self.gm_only else NOTES).get(who.id, "")
            if now not in (self.replacing, self.notes):
                raise Refusal(
                    "stale", f"The notes on {who.name} have changed since you began: read them first"
                )
        scene.emit(NotesWritten(*who.tag, self.notes, self.gm_only), GMS if self.gm_only else who.keepers)
