"""Playing a fight to its end, by tactics on every side, with throwaway dice. Nothing is sealed or stored."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

from rollbook_domain.characters.conditions import CONDITIONS
from rollbook_domain.characters.roster import enrolled
from rollbook_domain.characters.sides import side_of
from rollbook_domain.encounters.commands import End, Start
from rollbook_domain.encounters.order import ENCOUNTERS, RUNNING, TURN, Turn
from rollbook_domain.encounters.turns import EndTurn
from rollbook_domain.engine.cup import ThrowawayCup
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.opening import first_gm
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import State
from rollbook_domain.interface.character import Character
from rollbook_domain.maps.layout import encounter_meant
from rollbook_domain.tactics.acting import act_by_tactic
from rollbook_domain.tactics.choice import TACTIC
from rollbook_domain.tactics.situation import is_out
from rollbook_events import limits
from rollbook_events.audience import GMS
from rollbook_events.characters import CharacterRevealed
from rollbook_events.encounters import CombatantPlaced, RoundStarted
from rollbook_events.refusal import Refusal

_DEAD = "dead"  # a condition's id
_IDLE_ROUNDS = 12  # in which nobody does anything: longer than anyone is usually stunned
_SAMPLE_LINES = 1_000


class SampleRound(TypedDict):
    round: int
    lines: list[str]


class Outcome(TypedDict):
    """How one fight went."""

    ended: bool
    winner: str | None  # None too if the last of two sides fall together
    rounds: int
    down: Sequence[str]
    dead: Sequence[str]
    ammunition: Mapping[str, int]  # by character
    story: list[SampleRound]  # empty unless it was asked for


class Matchup:
    """An encounter as it stands, which can be fought any number of times."""

    def __init__(self, state: State, encounter: str | None) -> None:
        game = state.game.draft()
        meant = game.get(ENCOUNTERS, encounter_meant(game, encounter))
        assert meant is not None
        self.state, self.encounter, self.gm = state, meant, first_gm(state)
        self.cast: Sequence[Character] = [enrolled(game, each) for each in meant.characters]
        self.side = {who.id: side_of(game, who) for who in self.cast}
        if len(sides := set(self.side.values())) < 2:
            who = (
                f"Everyone in {meant.name} is on the side {min(sides)}" if sides else f"{meant.name} is empty"
            )
            raise Refusal("invalid", f"{who}: odds need two sides")

    def fight(self, face: Callable[[int], int], *, told: bool = False) -> Outcome:
        """`face` rolls a die of so many sides."""
        return _Fight(self, face, told=told).play()


class _Fight:
    def __init__(self, matchup: Matchup, face: Callable[[int], int], *, told: bool) -> None:
        self._matchup, self._face, self._told = matchup, face, told
        self._cup, self._ids = ThrowawayCup(face), Ids(b"simulated")
        self._state = matchup.state._replace(game=matchup.state.game.draft())
        self._story: list[SampleRound] = []
        self._lines = 0
        self._standing: tuple[object, set[str]] = None, set()  # with the conditions that it follows from

    @property
    def _game(self) -> Game:
        return self._state.game

    @property
    def _turn(self) -> Turn:
        turn = self._game.get(TURN)
        assert turn is not None
        return turn

    def play(self) -> Outcome:
        self._begin()
        fired: Counter[str] = Counter()
        first = last = busy = self._turn.round
        while len(standing := self._sides_standing()) > 1:
            turn = self._turn
            if turn.round - first >= limits.SIMULATED_ROUNDS or turn.round - busy > _IDLE_ROUNDS:
                break
            scene, last = self._scene(), turn.round
            if turn.acting:
                who, tactic = enrolled(scene.game, turn.acting), scene.game.get(TACTIC, turn.acting)
                for action in act_by_tactic(scene, who, tactic):
                    fired[who.id], busy = fired[who.id] + action.ammunition, turn.round
            self._go_on_from(scene)
            if len(self._sides_standing()) > 1:
                scene = self._scene()
                EndTurn().decide(scene)
                self._go_on_from(scene)
        down = [each for each in self._matchup.side if is_out(self._game, each)]
        return {
            "ended": len(standing) < 2,
            "winner": min(standing) if len(standing) == 1 else None,
            "rounds": last - first + 1,
            "down": down,
            "dead": [each for each in down if any(c.id == _DEAD for c in self._game.get(CONDITIONS, each))],
            "ammunition": +fired,
            "story": self._story,
        }

    def _begin(self) -> None:
        """The hidden are revealed, since nobody could ever fight back at them."""
        scene, encounter = self._scene(), self._matchup.encounter
        running = scene.game.get(RUNNING)
        if running not in (None, encounter.id):
            End().decide(scene)
        for who in self._matchup.cast:
            if who.hidden:
                scene.emit(CharacterRevealed(*who.tag), GMS)
        scene.emitted.clear()
        if running == encounter.id:
            self._story += [SampleRound(round=self._turn.round, lines=[])] * self._told
        else:
            # A tie goes to whoever was listed first, which is no merit of theirs. So the list is shuffled.
            for count, who in enumerate(self._matchup.cast, 1):
                scene.emit(CombatantPlaced(*who.tag, encounter.id, self._face(count) - 1), GMS)
            Start(encounter.id).decide(scene)
        self._go_on_from(scene)

    def _scene(self) -> Scene:
        return Scene(self._state, self._matchup.gm, cup=self._cup, ids=self._ids)

    def _go_on_from(self, scene: Scene) -> None:
        self._state = self._state._replace(game=scene.game)
        for happened, _ in scene.emitted if self._told and self._lines < _SAMPLE_LINES else ():
            if isinstance(happened, RoundStarted):
                self._story.append({"round": happened.round, "lines": []})
            elif self._story and not (happened.DETAIL or happened.PERMANENT):
                self._story[-1]["lines"].append(happened.line(scene.author.name))
                self._lines += 1

    def _sides_standing(self) -> set[str]:
        game, sides = self._game, self._matchup.side
        if (conditions := game.glance(CONDITIONS)) is not self._standing[0]:
            self._standing = conditions, {side for each, side in sides.items() if not is_out(game, each)}
        return self._standing[1]
