"""Saying what a turn would be, before it is played."""

from collections.abc import Sequence
from itertools import groupby
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.characters.conditions import CONDITIONS
from rollbook_domain.characters.health import WOUNDS
from rollbook_domain.engine.commands import GM, Query, query
from rollbook_domain.engine.cup import ThrowawayCup
from rollbook_domain.engine.scene import Scene
from rollbook_domain.tactics.acting import act_by_tactic
from rollbook_domain.tactics.choice import TACTIC
from rollbook_domain.tactics.playing import whose_turn
from rollbook_domain.tactics.situation import KnownSituation
from rollbook_events.dice import TargetReckoned
from rollbook_events.plain import JsonMap
from rollbook_events.tactics import Tactic


class ProposedAction(TypedDict):
    name: str
    args: JsonMap
    words: str
    chance: NotRequired[int]  # to hit, in percent


class ProposedTurn(TypedDict):
    character: str
    tactic: Tactic
    words: str  # "Move 3, shoot Vera, 45%"
    actions: Sequence[ProposedAction]


def _in_words(actions: Sequence[ProposedAction]) -> str:
    phrases = []
    for (words, chance), alike in groupby(actions, lambda each: (each["words"], each.get("chance"))):
        count = len(list(alike))
        times = {1: "", 2: " twice"}.get(count, f" {count} times")
        phrases.append(words + times + ("" if chance is None else f", {chance}%"))
    return ", ".join(phrases)


@query("turn.propose", GM)
@frozen
class ProposeTurn(Query):
    """What `turn.play` would do, if nobody falls and no die brings a mishap. It draws no die."""

    tactic: Tactic | None = None

    def answer(self, scene: Scene) -> ProposedTurn:
        who = whose_turn(scene)
        tactic = self.tactic or scene.game.get(TACTIC, who.id)
        trial = scene.trial(cup=ThrowawayCup(lambda sides: (sides + 1) // 2))
        actions: list[ProposedAction] = []
        for action in act_by_tactic(trial, who, tactic):
            actions.append({"name": action.name, "args": action.args, "words": action.words})
            targets = (each for each, _ in trial.emitted if isinstance(each, TargetReckoned))
            if chances := [each.chance for each in targets if each.chance is not None]:
                actions[-1]["chance"] = chances[0]
            trial.emitted.clear()
            _spare_the_others(trial, scene, who.id)
        idle = "wait" if KnownSituation(scene.game, who, tactic).foes() else "wait: no foe is in sight"
        words = _in_words(actions) or idle
        return {
            "character": who.id,
            "tactic": tactic,
            "words": words[0].upper() + words[1:],
            "actions": actions,
        }


def _spare_the_others(trial: Scene, real: Scene, actor: str) -> None:
    """Take back what the made-up dice did to them."""
    for name, key, _ in list(trial.game.write_set):
        if key != actor and name == WOUNDS.name:
            trial.game.put(WOUNDS, key, real.game.get(WOUNDS, key))
        elif key != actor and name == CONDITIONS.name:
            trial.game.put(CONDITIONS, key, real.game.get(CONDITIONS, key))
