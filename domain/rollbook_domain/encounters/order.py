"""The turn order, and whose turn it is.

A round records who has had their turn, not a position in the list. So the list can change in
mid-round and still nobody acts twice or is passed over.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.engine.facets import ONLY, Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.interface.system import rules_of
from rollbook_events.encounters import (
    CombatantLeft,
    CombatantPlaced,
    EffortSpent,
    EncounterEnded,
    EncounterPrepared,
    EncounterStarted,
    HiddenPlaced,
    Placing,
    RoundStarted,
    TurnDelayed,
    TurnEnded,
    TurnStarted,
)

T = TypeVar("T")


@frozen
class Combatant:
    character: str
    rank: tuple[int, ...] = ()


@frozen
class Encounter:
    id: str
    name: str
    order: tuple[Combatant, ...] = ()
    lie_in_wait: bool = False  # hidden NPCs have no turns
    left: tuple[str, ...] = ()  # those taken out of it while it ran, who still count in its aftermath

    @property
    def characters(self) -> list[str]:
        return [each.character for each in self.order]


@frozen
class Turn:
    """The `began` fields are the commits to rewind to."""

    encounter: str
    encounter_began: int
    round: int = 0
    round_began: int = 0
    acting: str | None = None
    turn_began: int = 0
    done: tuple[str, ...] = ()
    delayed: tuple[str, ...] = ()

    @property
    def round_key(self) -> str:
        return f"{self.encounter}.{self.round}"


@frozen
class Effort:
    """What a character spent in the last round in which they spent anything."""

    round: str = ""
    spent: Mapping[str, int] = field(factory=dict)


@frozen(eq=False)
class EncounterFacet(Facet[T]):
    """A facet whose facts go when their encounter ends. A key is its id, and perhaps a dot and more."""


def facts_of(game: Game, encounter: str) -> list[tuple[EncounterFacet[Any], str]]:
    facets = (game.system.registry.facets[name] for name in game.facets)
    owned = [each for each in facets if isinstance(each, EncounterFacet)]
    return [(each, key) for each in owned for key in game.glance(each) if key.partition(".")[0] == encounter]


ENCOUNTERS: Facet[Encounter | None] = Facet("encounter", Encounter, None)
TURN: Facet[Turn | None] = Facet("turn", Turn, None)
RUNNING: Facet[str | None] = Facet("running", str, None)  # for rules that need no more of the turn
ROUND: Facet[str | None] = Facet("round", str, None)  # the turn's `round_key`, for views alone
EFFORT: Facet[Effort] = Facet("effort", Effort, Effort())


def _effort_part(game: Game, round_key: str, unit: str) -> str:
    return f"{round_key} {unit}" if unit in rules_of(game).separate_efforts else round_key


def spent(game: Game, character: str, round_key: str | None, unit: str) -> int:
    """Each round is a part of its own, so that one turn's actions do not depend on the last one's."""
    if round_key is None:
        return 0
    effort = game.get(EFFORT, character, _effort_part(game, round_key, unit))
    return effort.spent.get(unit, 0) if effort.round == round_key else 0


def this_round(game: Game) -> str | None:
    turn = game.get(TURN)
    return turn.round_key if turn else None


def round_shown(game: Game) -> str | None:
    """`this_round` for a view, which is then not drawn again at every turn.

    It is not for rules: release 0.1's commits leave it out of their write sets.
    """
    return game.get(ROUND)


def is_fighting(game: Game, character: str) -> bool:
    running = game.get(RUNNING)
    encounter = game.get(ENCOUNTERS, running) if running else None
    return encounter is not None and character in encounter.characters


def lies_in_wait(game: Game, encounter: Encounter, character: str) -> bool:
    """Whether they are passed over without a word, so that no gap in the round gives them away."""
    return encounter.lie_in_wait and (who := enrolled(game, character)).hidden and not who.keepers


@evolves(EffortSpent)
def _effort_spent(game: Game, event: EffortSpent) -> None:
    def change(effort: Effort) -> Effort:
        before = effort.spent if effort.round == event.round else {}
        return Effort(event.round, {**before, event.unit: before.get(event.unit, 0) + event.amount})

    game.update(EFFORT, event.character, change, _effort_part(game, event.round, event.unit))


@evolves(EncounterPrepared)
def _prepared(game: Game, event: EncounterPrepared) -> None:
    game.put(ENCOUNTERS, event.encounter, Encounter(event.encounter, event.name))


def _begin_round(game: Game, turn: Turn) -> None:
    game.put(TURN, ONLY, turn)
    game.put(ROUND, ONLY, turn.round_key)


@evolves(EncounterStarted)
def _started(game: Game, event: EncounterStarted) -> None:
    _begin_round(game, Turn(event.encounter, game.seq))
    game.put(RUNNING, ONLY, event.encounter)


@evolves(EncounterEnded)
def _ended(game: Game, event: EncounterEnded) -> None:
    game.put(ENCOUNTERS, event.encounter, None)
    for facet, key in facts_of(game, event.encounter):
        game.discard(facet, key)
    if (turn := game.glance(TURN).get(ONLY)) and turn.encounter == event.encounter:
        game.put(TURN, ONLY, None)
        game.put(RUNNING, ONLY, None)
        game.put(ROUND, ONLY, None)


def _reorder(game: Game, encounter_id: str, character: str, placed: CombatantPlaced | Placing | None) -> None:
    def change(encounter: Encounter | None) -> Encounter | None:
        assert encounter is not None
        order = [each for each in encounter.order if each.character != character]
        if placed:
            order.insert(placed.position, Combatant(character, placed.rank))
        return evolve(encounter, order=tuple(order))

    game.update(ENCOUNTERS, encounter_id, change)


@evolves(CombatantPlaced)
def _placed(game: Game, event: CombatantPlaced) -> None:
    _reorder(game, event.encounter, event.character, event)


@evolves(HiddenPlaced)
def _hidden_placed(game: Game, event: HiddenPlaced) -> None:
    for placing in event.placings:
        _reorder(game, event.encounter, placing.character, placing)
    if event.lie_in_wait:
        game.update(ENCOUNTERS, event.encounter, lambda was: was and evolve(was, lie_in_wait=True))


@evolves(CombatantLeft)
def _left(game: Game, event: CombatantLeft) -> None:
    _reorder(game, event.encounter, event.character, None)
    if game.glance(RUNNING).get(ONLY) == event.encounter:
        game.update(
            ENCOUNTERS, event.encounter, lambda was: was and evolve(was, left=(*was.left, event.character))
        )


def _turn(game: Game) -> Turn:
    turn = game.glance(TURN)[ONLY]
    assert turn is not None
    return turn


@evolves(RoundStarted)
def _round_started(game: Game, event: RoundStarted) -> None:
    turn = _turn(game)
    _begin_round(game, Turn(turn.encounter, turn.encounter_began, event.round, game.seq, None, game.seq))


@evolves(TurnStarted)
def _turn_started(game: Game, event: TurnStarted) -> None:
    game.put(TURN, ONLY, evolve(_turn(game), acting=event.character, turn_began=game.seq))


@evolves(TurnEnded)
def _turn_ended(game: Game, event: TurnEnded) -> None:
    turn = _turn(game)
    game.put(TURN, ONLY, evolve(turn, acting=None, done=(*turn.done, event.character)))


@evolves(TurnDelayed)
def _turn_delayed(game: Game, event: TurnDelayed) -> None:
    turn = _turn(game)
    game.put(TURN, ONLY, evolve(turn, acting=None, delayed=(*turn.delayed, event.character)))
