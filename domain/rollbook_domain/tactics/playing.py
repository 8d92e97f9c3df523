"""Playing a turn, or all the turns until a player's, by tactics.

The commit's deed lists what was done in each turn. A revision takes those actions again, as it would a
GM's own, and does not choose others.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import Annotated, TypedDict
from zlib import crc32

from attrs import evolve, field, frozen

from rollbook_domain.characters.roster import character, enrolled
from rollbook_domain.encounters.turns import EndTurn, running
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.tactics import Action
from rollbook_domain.tactics.acting import act_by_tactic, command_of, take
from rollbook_domain.tactics.choice import TACTIC
from rollbook_domain.tactics.situation import KnownSituation
from rollbook_events import limits
from rollbook_events.audience import GMS
from rollbook_events.bounds import Count, Id, Items
from rollbook_events.codec import from_sender, to_plain
from rollbook_events.commit import Deed
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.tactics import ActionDropped, Tactic

_EVENTS_AT_ONCE = 2_000  # past these, no further turn is begun


@frozen
class PlayedAction:
    """A command, without its `character`."""

    name: Id
    args: JsonMap = field(factory=dict)


@frozen
class PlayedTurn:
    """`mark` is in the purposes of its dice, to keep them from another turn's."""

    character: Id
    round: Count
    actions: Annotated[tuple[PlayedAction, ...], Items(0, limits.ACTIONS_A_TURN)] = ()
    mark: Count = 1


class TurnsPlayed(TypedDict):
    played: Sequence[str]  # the characters, in order


def whose_turn(scene: Scene) -> Character:
    if (acting := running(scene)[0].acting) is None:
        raise Refusal("invalid", "It is nobody's turn, since nobody can act")
    return enrolled(scene.game, acting)


@command("turn.play", GM)
@frozen
class PlayTurn(Command):
    """Play and end the turn of whoever is acting, by their own tactic or by this `tactic`.

    With `character`, it is refused if the turn has passed to someone else. With `all_npcs` it goes on until
    the turn is a player's, or no foe is left. Its deed lists what was done as `turns`, which a revision
    keeps to: change those, or give a `tactic` to have them chosen again.
    """

    ENDS_TURN = True
    tactic: Tactic | None = None
    character: Id | None = None
    all_npcs: bool = False
    turns: Annotated[tuple[PlayedTurn, ...], Items(0, limits.TURNS_AT_ONCE)] = ()

    def decide(self, scene: Scene) -> TurnsPlayed:
        deed = scene.authority.deed or Deed(scene.seat.id, self.NAME, {})
        # A tactic breaks no rule, or "anyway" would give it endless action points.
        scene.decide_for(evolve(deed, anyway=False), vouched=scene.authority.vouched)
        played = self._play_again(scene) if self.turns else self._play_afresh(scene)
        latest = {each.character: each for each in played}
        turns = [latest.get(each.character, each) for each in self.turns] or played
        deed = with_turns(evolve(deed, anyway=False), turns, self.character)
        scene.decide_for(deed, vouched=scene.authority.vouched)
        return {"played": list(latest)}

    def _play_afresh(self, scene: Scene) -> list[PlayedTurn]:
        who = whose_turn(scene)
        if self.character not in (None, who.id):
            meant = character(scene, self.character or "")
            raise Refusal("invalid", f"It is {who.name}'s turn, not {meant.name}'s")
        if self.all_npcs and who.keepers:
            raise Refusal("invalid", f"It is a player's turn already: {who.name}'s")
        played = [self._by_tactic(scene, who, _mark(who, []))]
        while self.all_npcs and (following := _next_npc(scene, played)):
            played.append(self._by_tactic(scene, following, _mark(following, played)))
        return played

    def _by_tactic(self, scene: Scene, who: Character, mark: int) -> PlayedTurn:
        tactic, turn = self.tactic or scene.game.draft().get(TACTIC, who.id), running(scene)[0]
        actions = tuple(
            PlayedAction(each.name, each.args) for each in act_by_tactic(scene, who, tactic, mark)
        )
        EndTurn().decide(scene)
        return PlayedTurn(who.id, turn.round, actions, mark)

    def _play_again(self, scene: Scene) -> list[PlayedTurn]:
        """It stops at the first turn that is not one of its own."""
        characters, marks = {each.character for each in self.turns}, {each.mark for each in self.turns}
        if min(len(characters), len(marks)) < len(self.turns):
            raise Refusal("invalid", "Each of the turns needs a character and a mark of its own")
        for each in self.turns:
            for action in each.actions:
                command_of(scene, each.character, Action(action.name, action.args, ""))
        waiting, played = {(each.round, each.character): each for each in self.turns}, []
        while (turn := running(scene)[0]).acting and (own := waiting.pop((turn.round, turn.acting), None)):
            who = whose_turn(scene)
            played.append(self._by_tactic(scene, who, own.mark) if self.tactic else _repeat(scene, who, own))
        if not played:
            raise Refusal("invalid", "The turn that it played does not come, or is over already")
        return played


def _repeat(scene: Scene, who: Character, turn: PlayedTurn) -> PlayedTurn:
    """What is refused stays on the list, in case another revision makes it possible again."""
    actions = [Action(each.name, each.args, "") for each in turn.actions]
    for number, action in enumerate(actions):
        if refusal := take(scene, who, action, actions[:number], turn.mark):
            scene.emit(ActionDropped(*who.tag, action.name, refusal.message), GMS)
    EndTurn().decide(scene)
    return turn


def _mark(who: Character, played: Sequence[PlayedTurn]) -> int:
    """1, 2, 3 for the turns that players see. A victim's roll shows it, so a hidden turn's counts nothing."""
    used = {each.mark for each in played}
    first = 1_000 + crc32(who.id.encode()) % 9_000 if who.hidden else 1
    return next(each for each in count(first) if each not in used)


def _next_npc(scene: Scene, played: Sequence[PlayedTurn]) -> Character | None:
    """Whoever is acting now, if the run goes on to them. It plays nobody twice."""
    game, acting = scene.game.draft(), running(scene)[0].acting
    if acting is None or len(played) >= limits.TURNS_AT_ONCE or len(scene.emitted) >= _EVENTS_AT_ONCE:
        return None
    who = enrolled(game, acting)
    if who.keepers or any(each.character == acting for each in played):
        return None
    return who if KnownSituation(game, who, "nearest").foes() else None


def turns_of(deed: Deed | None) -> tuple[PlayedTurn, ...]:
    """The turns that a deed of `turn.play` holds, and none for any other."""
    if deed is not None and deed.name == PlayTurn.NAME:
        with suppress(Refusal):  # deciding it will be refused too
            return from_sender(deed.args, PlayTurn).turns
    return ()


def with_turns(deed: Deed, turns: Iterable[PlayedTurn], first: str | None) -> Deed:
    args: dict[str, object] = {"turns": [to_plain(each) for each in turns]}
    return evolve(deed, args={**args, "character": first} if first else args)
