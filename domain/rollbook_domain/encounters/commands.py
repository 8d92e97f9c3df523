"""The GM's commands on encounters: preparing, starting, ending, and who is in them."""

from collections.abc import Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.roster import character, distinct, enrolled
from rollbook_domain.encounters.affected import depending_if_affected
from rollbook_domain.encounters.order import ENCOUNTERS, TURN, Encounter
from rollbook_domain.encounters.turns import finish_round, leave, offer_turn, place, running, stand_down, start_round
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.bounds import Id, Name
from rollbook_events.encounters import (
    CombatantJoined,
    CombatantMoved,
    CombatantPlaced,
    EncounterEnded,
    EncounterPrepared,
    EncounterStarted,
)
from rollbook_events.refusal import Refusal


class EncounterId(TypedDict):
    encounter: str


def _encounter(scene: Scene, encounter_id: str | None) -> Encounter:
    encounter = running(scene)[1] if encounter_id is None else scene.game.get(ENCOUNTERS, encounter_id)
    if encounter is None:
        raise Refusal("not_found", "There is no such encounter")
    return encounter


def _is_running(scene: Scene, encounter: Encounter) -> bool:
    turn = scene.game.get(TURN)
    return turn is not None and turn.encounter == encounter.id


def _combatant(scene: Scene, encounter: Encounter, character_id: str) -> Character:
    who = character(scene, character_id)
    if who.id not in encounter.characters:
        raise Refusal("not_found", f"{who.name} is not in {encounter.name}")
    return who


def _prepare(scene: Scene, name: str) -> str:
    if len(scene.game.glance(ENCOUNTERS)) >= limits.ENCOUNTERS:
        raise Refusal("limit", f"A table may have {limits.ENCOUNTERS} encounters prepared")
    encounter_id = scene.new_id("encounter")
    scene.emit(EncounterPrepared(encounter_id, name), GMS)
    return encounter_id


def _enlist(scene: Scene, encounter_id: str, character_ids: tuple[str, ...]) -> list[Character]:
    """Put them at the end of the list, with no rank yet."""
    newcomers = distinct(scene, character_ids) if character_ids else []
    for who in newcomers:
        encounter = _encounter(scene, encounter_id)
        if who.id in encounter.characters:
            raise Refusal("invalid", f"{who.name} is in {encounter.name} already")
        scene.emit(CombatantPlaced(*who.tag, encounter_id, len(encounter.order)), GMS)
    return newcomers


def _line_up(scene: Scene, encounter_id: str, joining: Sequence[Character]) -> None:
    """Each goes before the first of lower rank, so those already placed keep their order."""
    ranks = rules_of(scene.game).ranks(scene, joining)
    placed = [each.rank for each in _encounter(scene, encounter_id).order if each.character not in ranks]
    for who in joining:
        rank = ranks[who.id]
        position = next((n for n, other in enumerate(placed) if other < rank), len(placed))
        placed.insert(position, rank)
        scene.emit(CombatantPlaced(*who.tag, encounter_id, position, rank), GMS)


@command("encounter.prepare", GM)
@frozen
class Prepare(Command):
    """Set up an encounter for later. Players know nothing of it until it starts."""

    name: Name
    characters: tuple[Id, ...] = ()

    def decide(self, scene: Scene) -> EncounterId:
        encounter_id = _prepare(scene, self.name)
        _enlist(scene, encounter_id, self.characters)
        return {"encounter": encounter_id}


@command("encounter.start", GM)
@frozen
class Start(Command):
    """Start a prepared `encounter`, or a new one, adding any `characters`. `first` opens the first round."""

    encounter: Id | None = None
    name: Name = "The fight"
    characters: tuple[Id, ...] = ()
    first: Id | None = None

    def decide(self, scene: Scene) -> EncounterId:
        if scene.game.get(TURN):
            raise Refusal("invalid", f"{running(scene)[1].name} is still running: end it first")
        encounter_id = self.encounter or _prepare(scene, self.name)
        there = _encounter(scene, encounter_id).characters
        _enlist(scene, encounter_id, tuple(each for each in self.characters if each not in there))
        encounter = _encounter(scene, encounter_id)
        first = self.first and _combatant(scene, encounter, self.first)
        scene.emit(EncounterStarted(encounter.id, encounter.name), EVERYONE)
        _line_up(scene, encounter.id, [enrolled(scene.game, each) for each in encounter.characters])
        start_round(scene)
        if not (first and offer_turn(scene, first.id)):
            finish_round(scene)
        return {"encounter": encounter.id}


@command("encounter.end", GM)
@frozen
class End(Command):
    """End the running encounter, and with it the conditions that last a fight; or discard a prepared one."""

    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        encounter = _encounter(scene, self.encounter)
        was_running = _is_running(scene, encounter)
        scene.emit(EncounterEnded(encounter.id, encounter.name), EVERYONE if was_running else GMS)
        for character_id in encounter.characters if was_running else ():
            with depending_if_affected(scene, character_id) as who:
                stand_down(scene, who)


@command("encounter.join", GM)
@frozen
class Join(Command):
    """Add characters to the running encounter, or a prepared one. They get a turn in this round."""

    characters: tuple[Id, ...]
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        encounter = _encounter(scene, self.encounter)
        distinct(scene, self.characters)
        newcomers = _enlist(scene, encounter.id, self.characters)
        if _is_running(scene, encounter):
            for who in newcomers:
                scene.emit(CombatantJoined(*who.tag), who.witnesses)
            _line_up(scene, encounter.id, newcomers)
            if running(scene)[0].acting is None:
                finish_round(scene)


@command("encounter.leave", GM)
@frozen
class Leave(Command):
    """Take a character out of the order. If it was their turn, the next one acts."""

    character: Id
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        encounter = _encounter(scene, self.encounter)
        leave(scene, encounter, _combatant(scene, encounter, self.character))


@command("encounter.reorder", GM)
@frozen
class Reorder(Command):
    """Move a combatant to just `before` another, or to the end. The turn stays where it is."""

    character: Id
    before: Id | None = None

    def decide(self, scene: Scene) -> None:
        _, encounter = running(scene)
        who = _combatant(scene, encounter, self.character)
        if self.before == who.id:
            raise Refusal("invalid", f"{who.name} cannot go before themselves")
        others = [each for each in encounter.characters if each != who.id]
        position = others.index(_combatant(scene, encounter, self.before).id) if self.before else len(others)
        scene.emit(CombatantMoved(*who.tag), who.witnesses)
        place(scene, encounter, who, position)
