"""The roster: which characters exist, who plays them, and who may see them."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from attrs import evolve

from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_events import limits
from rollbook_events.characters import (
    CharacterArchived,
    CharacterAssigned,
    CharacterCreated,
    CharacterHidden,
    CharacterLent,
    CharacterRenamed,
    CharacterRetired,
    CharacterRevealed,
    NotesWritten,
)
from rollbook_events.refusal import Refusal

ROSTER: Facet[Character | None] = Facet("roster", Character, None)
# Kept apart from the roster too, so that a command can depend on who is retired and on nothing else.
RETIRED: Facet[bool] = Facet("retired", bool, False)
NOTES: Facet[str] = Facet("notes", str, "")
GM_NOTES: Facet[str] = Facet("gm_notes", str, "")


def enrolled(game: Game, character_id: str) -> Character:
    """Look up an id taken from the game's state, with no authorization. For arguments, use `character`."""
    who = game.get(ROSTER, character_id)
    if who is None:
        raise LookupError(f"the game refers to {character_id}, who is not in the roster")
    return who


def not_retired(game: Game, ids: Iterable[str]) -> Iterator[str]:
    """Quick over the thousands that a long campaign retires."""
    return filterfalse(game.all(RETIRED).__contains__, ids)


def character(scene: Scene, character_id: str, *, archived_too: bool = False) -> Character:
    """Look up an id that a command gave. A player gets the same refusal for a hidden one as for none."""
    who = scene.game.glance(ROSTER).get(character_id)
    if who is None or not scene.author.viewer.sees(who.witnesses):
        raise Refusal("not_found", "There is no such character")
    if who.archived and not archived_too:
        raise Refusal("invalid", f"{who.name} is in the archive: the GM can bring them back")
    return enrolled(scene.game, character_id)


def require_active(scene: Scene, character_id: str) -> Character:
    who = character(scene, character_id)
    scene.rule(not who.retired, f"{who.name} has been retired")
    return who


present = require_active  # its name in release 0.1, which the manual's example uses


def require_readable(scene: Scene, character_id: str) -> Character:
    """A character whose sheet this seat may read."""
    who = character(scene, character_id)
    if not scene.author.viewer.sees(who.keepers):
        raise Refusal("forbidden", f"{who.name} is not yours")
    return who


def controlled(scene: Scene, character_id: str) -> Character:
    """A character that this seat may act with. The GM may act with anyone; the commit is then labelled."""
    who = require_readable(scene, character_id)
    scene.rule(not who.retired, f"{who.name} has been retired")
    if who.keepers and scene.seat.id not in who.keepers:
        scene.label("acting_for", who.witnesses)
    return who


def distinct(scene: Scene, character_ids: tuple[str, ...]) -> list[Character]:
    if not character_ids:
        raise Refusal("invalid", "Name at least one character")
    if len(set(character_ids)) < len(character_ids):
        raise Refusal("invalid", "A character is named twice")
    return [require_active(scene, each) for each in character_ids]


def check_room(scene: Scene, newcomers: int) -> None:
    """No player can fill the table: each has a share, and the last places are the GM's."""
    in_play = [who for who in scene.game.glance(ROSTER).values() if who and not who.retired]
    if len(in_play) + newcomers > limits.CHARACTERS:
        raise Refusal("limit", f"A table may have {limits.CHARACTERS:,} characters: retire some first")
    if scene.trusted:
        return
    played = [who.owner for who in in_play if who.owner]
    if played.count(scene.seat.id) + newcomers > limits.CHARACTERS_PER_PLAYER:
        raise Refusal(
            "limit", f"A player may make {limits.CHARACTERS_PER_PLAYER} characters: ask the GM to retire some"
        )
    if len(played) + newcomers > limits.PLAYERS_CHARACTERS:
        raise Refusal(
            "limit",
            f"The players may make {limits.PLAYERS_CHARACTERS} characters in all: ask the GM to retire some",
        )


def enrol(scene: Scene, name: str, owner: str | None, *, hidden: bool) -> Character:
    who = Character(scene.new_id("character"), name, owner, hidden=hidden)
    scene.emit(CharacterCreated(*who.tag, owner, hidden), who.witnesses)
    return who


def _update_entry(game: Game, character_id: str, **changes: object) -> None:
    game.update(ROSTER, character_id, lambda who: who and evolve(who, **changes))  # type: ignore[arg-type]


@evolves(CharacterCreated)
def _created(game: Game, event: CharacterCreated) -> None:
    game.put(
        ROSTER, event.character, Character(event.character, event.name, event.owner, hidden=event.hidden)
    )


@evolves(CharacterRenamed)
def _renamed(game: Game, event: CharacterRenamed) -> None:
    _update_entry(game, event.character, name=event.name)


@evolves(CharacterRevealed)
def _revealed(game: Game, event: CharacterRevealed) -> None:
    _update_entry(game, event.character, hidden=False)


@evolves(CharacterHidden)
def _hidden(game: Game, event: CharacterHidden) -> None:
    _update_entry(game, event.character, hidden=True)


@evolves(CharacterAssigned)
def _assigned(game: Game, event: CharacterAssigned) -> None:
    _update_entry(game, event.character, owner=event.owner, borrower=None)


@evolves(CharacterLent)
def _lent(game: Game, event: CharacterLent) -> None:
    _update_entry(game, event.character, borrower=event.borrower)


@evolves(CharacterRetired)
def _retired(game: Game, event: CharacterRetired) -> None:
    _update_entry(game, event.character, retired=event.retired, archived=False)
    game.put(RETIRED, event.character, event.retired)


@evolves(CharacterArchived)
def _archived(game: Game, event: CharacterArchived) -> None:
    _update_entry(game, event.character, retired=True, archived=True)
    game.put(RETIRED, event.character, True)


@evolves(NotesWritten)
def _notes_written(game: Game, event: NotesWritten) -> None:
    game.put(GM_NOTES if event.gm_only else NOTES, event.character, event.notes)
