"""The GM's commands on encounters: preparing, starting, ending, and who is in them."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.roster import character, distinct, enrolled
from rollbook_domain.encounters.affected import depending_if_affected
from rollbook_domain.encounters.aftermath import open_aftermath
from rollbook_domain.encounters.order import ENCOUNTERS, TURN, Encounter
from rollbook_domain.encounters.turns import (
    finish_round,
    leave,
    offer_turn,
    place,
    running,
    stand_down,
    start_round,
)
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
    HiddenPlaced,
    Placing,
)
from rollbook_events.refusal import Refusal

Rank = tuple[int, ...]

_UNNAMED = "The fight"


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


def _enlist(scene: Scene, encounter_id: str, newcomers: Sequence[Character]) -> None:
    """Put them at the end of the list, with no rank yet."""
    for who in newcomers:
        encounter = _encounter(scene, encounter_id)
        if who.id in encounter.characters:
            raise Refusal("invalid", f"{who.name} is in {encounter.name} already")
        scene.emit(CombatantPlaced(*who.tag, encounter_id, len(encounter.order)), GMS)


def _line_up(scene: Scene, encounter_id: str, ranks: Mapping[str, Rank], placed: list[Rank]) -> None:
    """Each goes before the first of lower rank, so those already `placed` keep their order."""
    for character_id, rank in ranks.items():
        position = next((n for n, other in enumerate(placed) if other < rank), len(placed))
        placed.insert(position, rank)
        scene.emit(
            CombatantPlaced(*enrolled(scene.game, character_id).tag, encounter_id, position, rank), GMS
        )


def _ranks(scene: Scene, joining: Sequence[Character]) -> dict[str, Rank]:
    """In the order of joining."""
    ranks = rules_of(scene.game).ranks(scene, joining)
    return {who.id: ranks[who.id] for who in joining}


def _draw_up(scene: Scene, encounter_id: str, everyone: Sequence[Character], *, lie_in_wait: bool) -> None:
    """The first order, in as many events however many are hidden. So those roll no dice for a tie."""
    ranks = _ranks(scene, [who for who in everyone if not who.hidden])
    _line_up(scene, encounter_id, ranks, [])
    for who in everyone:
        if who.hidden:
            ranks |= _ranks(scene, [who])
    order = sorted(everyone, key=lambda who: ranks[who.id], reverse=True)
    placings = (Placing(*who.tag, n, ranks[who.id]) for n, who in enumerate(order) if who.hidden)
    scene.emit(HiddenPlaced(encounter_id, tuple(placings), lie_in_wait), GMS)


@command("encounter.prepare", GM)
@frozen
class Prepare(Command):
    """Set up an encounter for later. Players know nothing of it until it starts."""

    name: Name
    characters: tuple[Id, ...] = ()

    def decide(self, scene: Scene) -> EncounterId:
        encounter_id = _prepare(scene, self.name)
        _enlist(scene, encounter_id, distinct(scene, self.characters) if self.characters else [])
        return {"encounter": encounter_id}


@command("encounter.start", GM)
@frozen
class Start(Command):
    """Start a prepared `encounter`, or a new one, adding any `characters`. `first` opens the first round.

    With `lie_in_wait`, a hidden NPC has no turn until it is revealed, so no pause gives it away.
    """

    encounter: Id | None = None
    name: Name = _UNNAMED
    characters: tuple[Id, ...] = ()
    first: Id | None = None
    lie_in_wait: bool = False

    def decide(self, scene: Scene) -> EncounterId:
        if scene.game.get(TURN):
            raise Refusal("invalid", f"{running(scene)[1].name} is still running: end it first")
        encounter = _encounter(scene, self.encounter or _prepare(scene, self.name))
        if self.name not in (_UNNAMED, encounter.name):
            raise Refusal("invalid", f"That encounter is called {encounter.name} already: leave out the name")
        added = tuple(each for each in self.characters if each not in encounter.characters)
        newcomers = distinct(scene, added) if added else []
        _enlist(scene, encounter.id, [who for who in newcomers if not who.hidden])
        everyone = [*(enrolled(scene.game, each) for each in encounter.characters), *newcomers]
        first = self.first and character(scene, self.first)
        if first and first not in everyone:
            raise Refusal("not_found", f"{first.name} is not in {encounter.name}")
        scene.emit(EncounterStarted(encounter.id, encounter.name), EVERYONE)
        _draw_up(scene, encounter.id, everyone, lie_in_wait=self.lie_in_wait)
        start_round(scene)
        if not (first and offer_turn(scene, first.id)):
            finish_round(scene)
        return {"encounter": encounter.id}


@command("encounter.end", GM)
@frozen
class End(Command):
    """End the running encounter, and with it the conditions that last a fight; or discard a prepared one.

    The view's `aftermath` is then this fight's, in place of any earlier one's.
    """

    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        encounter = _encounter(scene, self.encounter)
        was_running = _is_running(scene, encounter)
        if was_running:
            open_aftermath(scene, encounter, running(scene)[0])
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
        newcomers = distinct(scene, self.characters)
        _enlist(scene, encounter.id, newcomers)
        if _is_running(scene, encounter):
            for who in newcomers:
                scene.emit(CombatantJoined(*who.tag), who.witnesses)
            _line_up(scene, encounter.id, _ranks(scene, newcomers), [each.rank for each in encounter.order])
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
