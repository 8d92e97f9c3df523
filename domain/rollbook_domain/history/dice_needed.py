"""Which real dice a command can take, so that each can be typed in for its purpose."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from attrs import field, frozen

from rollbook_domain.engine.commands import PLAYERS, Query, query
from rollbook_domain.engine.cup import Cup, DiceNeeded
from rollbook_domain.engine.deciding import play
from rollbook_domain.engine.real_dice import DiceWanted, RealDice, typist
from rollbook_domain.engine.scene import Scene
from rollbook_events.bounds import Id
from rollbook_events.plain import JsonMap
from rollbook_events.real_dice import TypedDie


class DiceList(TypedDict):
    dice: Sequence[DiceWanted]


@query("dice.needed", PLAYERS)
@frozen
class ListDice(Query):
    """The dice that a command rolls, up to the first that is not among those `typed` so far.

    Where a secret decides what comes next, it lists what `perhaps` does, whatever was typed.
    """

    name: Id
    args: JsonMap = field(factory=dict)
    anyway: bool = False
    typed: tuple[TypedDie, ...] = ()

    def answer(self, scene: Scene) -> DiceList:
        real = RealDice(self.typed, typist(scene.author), listing=True)
        with suppress(DiceNeeded):
            play(scene.trial(anyway=self.anyway, cup=Cup(real=real)), self.name, self.args)
        return {"dice": real.listed()}
