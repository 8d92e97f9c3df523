"""Taking turns: acting in one, ending it, delaying it, and finding who is next."""

from collections.abc import Iterator

from attrs import frozen

from rollbook_domain.characters import conditions
from rollbook_domain.characters.roster import character, controlled, enrolled
from rollbook_domain.encounters.order import (
    EFFORT,
    ENCOUNTERS,
    TURN,
    Encounter,
    Turn,
    is_fighting,
    lies_in_wait,
)
from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.registry import FollowUp
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_domain.table.requests import lapse_attacks
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.bounds import Id
from rollbook_events.encounters import (
    CombatantLeft,
    CombatantPlaced,
    EffortSpent,
    RoundStarted,
    TurnDelayed,
    TurnEnded,
    TurnStarted,
)
from rollbook_events.refusal import Refusal


def running(scene: Scene) -> tuple[Turn, Encounter]:
    turn = scene.game.get(TURN)
    encounter = scene.game.get(ENCOUNTERS, turn.encounter) if turn else None
    if turn is None or encounter is None:
        raise Refusal("invalid", "No encounter is running")
    return turn, encounter


def take_turn(scene: Scene, who: Character) -> str | None:
    """Check that they may act now, and say which round to charge: none outside a fight."""
    if scene.authority.late:
        return None
    conditions.check_able(scene, who)
    turn = scene.game.get(TURN)
    if turn is None:
        return None
    if turn.acting != who.id:
        fighting = who.id in running(scene)[1].characters
        scene.rule(False, f"It is not {who.name}'s turn" if fighting else f"{who.name} is not in the fight")
    return turn.round_key


def take_turn_if_fighting(scene: Scene, who: Character, *others: Character) -> str | None:
    """Like `take_turn`, but those who are all outside the running fight are not held up by it."""
    if any(is_fighting(scene.game, each.id) for each in (who, *others)):
        return take_turn(scene, who)
    if not scene.authority.late:
        conditions.check_able(scene, who)
    return None


def spend(scene: Scene, who: Character, round_key: str | None, unit: str, amount: int) -> None:
    if round_key is not None and amount:
        scene.emit(EffortSpent(*who.tag, round_key, unit, amount), who.keepers)


def start_round(scene: Scene) -> None:
    scene.emit(RoundStarted(running(scene)[0].round + 1), EVERYONE)


def offer_turn(scene: Scene, character_id: str) -> bool:
    """Start their turn, or pass over them if they cannot act."""
    who = enrolled(scene.game, character_id)
    if who.id not in running(scene)[0].delayed:
        rules_of(scene.game).turn_starting(scene, who)
    # Left out of the read set, or undoing a killing blow would strike every later turn. A revision
    # decides this again, and lists the turn as missed.
    if any(each.helpless for each in scene.game.glance(conditions.CONDITIONS).get(who.id, ())):
        scene.emit(TurnEnded(*who.tag, skipped=True), who.witnesses)
        conditions.tick(scene, who)
        return False
    scene.emit(TurnStarted(*who.tag), who.witnesses)
    return True


def _yet_to_act(scene: Scene, turn: Turn, encounter: Encounter) -> Iterator[str]:
    for each in encounter.characters:
        if each not in (turn.acting, *turn.done) and not lies_in_wait(scene.game, encounter, each):
            yield each


def finish_round(scene: Scene) -> bool:
    """Give the turn to the first in the order who has not had one and can act, if there is anyone."""
    turn, encounter = running(scene)
    return any(offer_turn(scene, each) for each in _yet_to_act(scene, turn, encounter))


def next_turn(scene: Scene) -> None:
    """The round rises at most once. If nobody can act in the new one either, it is nobody's turn."""
    if not finish_round(scene):
        start_round(scene)
        finish_round(scene)


def place(scene: Scene, encounter: Encounter, who: Character, position: int) -> None:
    rank = next(each.rank for each in encounter.order if each.character == who.id)
    scene.emit(CombatantPlaced(*who.tag, encounter.id, position, rank), GMS)


def stand_down(scene: Scene, who: Character) -> None:
    """The fight is over for them, and so is whatever lasted only as long."""
    conditions.end_with(scene, who, "fight")
    rules_of(scene.game).leaving_fight(scene, who)


def leave(scene: Scene, encounter: Encounter, who: Character) -> None:
    turn = scene.game.get(TURN)
    if turn is None or turn.encounter != encounter.id:
        scene.emit(CombatantLeft(*who.tag, encounter.id), GMS)
        return
    scene.emit(CombatantLeft(*who.tag, encounter.id), who.witnesses)
    stand_down(scene, who)
    if turn.acting == who.id:
        scene.emit(TurnEnded(*who.tag), who.witnesses)
        if len(encounter.order) > 1:
            next_turn(scene)


def _which_turn(game: Game) -> tuple[str, str | None] | None:
    turn = game.glance(TURN).get(ONLY)
    return (turn.round_key, turn.acting) if turn else None


@FollowUp
def _waiting_attacks_lapse_with_their_turn(scene: Scene) -> None:
    """However it ended: by being passed on, with the fight, or by a change of history."""
    if scene.table.requests and _which_turn(scene.game) != _which_turn(scene.state.game):
        lapse_attacks(scene)


def _acting(scene: Scene) -> Character | None:
    """Whoever's turn it is, if it is this seat's to end."""
    turn, _ = running(scene)
    who = enrolled(scene.game, turn.acting) if turn.acting else None
    if not scene.author.viewer.sees(who.keepers if who else GMS):
        raise Refusal("forbidden", "It is not your turn")
    # Stale if an action in this turn was just undone: they have points to spend again.
    if who:
        scene.watch(f"{EFFORT.name}/{who.id}")
    return who


@command("turn.end", PLAYERS)
@frozen
class EndTurn(Command):
    """End the present turn. Those who cannot act are passed over, and their conditions count down."""

    ENDS_TURN = True

    def decide(self, scene: Scene) -> None:
        if who := _acting(scene):
            scene.emit(TurnEnded(*who.tag), who.witnesses)
            conditions.tick(scene, who)
            rules_of(scene.game).turn_ending(scene, who)
        next_turn(scene)


@command("turn.delay", PLAYERS)
@frozen
class DelayTurn(Command):
    """Move whoever is acting to just `after` someone yet to act this round, by default the last of them."""

    ENDS_TURN = True
    after: Id | None = None

    def decide(self, scene: Scene) -> None:
        acting = _acting(scene)
        if acting is None:
            raise Refusal("invalid", "It is nobody's turn")
        who = controlled(scene, acting.id)
        turn, encounter = running(scene)
        others = [each for each in encounter.characters if each != who.id]
        viewer = scene.author.viewer
        waiting = [
            each
            for each in _yet_to_act(scene, turn, encounter)
            if viewer.sees(enrolled(scene.game, each).witnesses)
        ]
        if self.after is not None and (named := character(scene, self.after)).id not in waiting:
            raise Refusal("invalid", f"{named.name} has no turn left in this round to wait for")
        if not waiting:
            raise Refusal("invalid", "Nobody is left to wait for in this round")
        scene.emit(TurnDelayed(*who.tag), who.witnesses)
        place(scene, encounter, who, others.index(self.after or waiting[-1]) + 1)
        next_turn(scene)
