"""Free rolls, and revealing the seeds."""

from contextlib import suppress
from typing import Literal, NotRequired, TypedDict

from attrs import evolve, frozen

from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.notation import parse
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seed_rotation import turn_over_seeds
from rollbook_events.audience import EVERYONE, GMS, Audience
from rollbook_events.bounds import Text
from rollbook_events.commit import Commit, Deed
from rollbook_events.dice import RolledBlind, RollMade
from rollbook_events.refusal import Refusal

Visibility = Literal["everyone", "gm", "blind"]


def audience_of(scene: Scene, showing: Visibility) -> Audience:
    return {"everyone": EVERYONE, "gm": (scene.seat.id,), "blind": GMS}[showing]


class Total(TypedDict):
    total: NotRequired[int]


@command("roll", PLAYERS)
@frozen
class Roll(Command):
    """Roll dice. With `gm`, only the roller and the GMs see it; with `blind`, only the GMs."""

    dice: Text
    audience: Visibility = "everyone"

    def decide(self, scene: Scene) -> Total:
        notation, to = parse(self.dice, strict=True), audience_of(scene, self.audience)
        if self.audience == "blind":
            scene.emit(RolledBlind(notation.formula), (scene.seat.id,))
        roll = scene.roll(notation.formula, "roll", to, words=notation.words)
        return {"total": roll.total} if scene.author.viewer.sees(to) else {}


def deed_as_read(commit: Commit) -> Deed | None:
    """A commit's deed. A roll whose text is now refused, or read otherwise, is spelt as it was rolled."""
    deed = commit.deed
    if deed is None or deed.name != Roll.NAME or not (made := next(commit.events(RollMade), None)):
        return deed
    with suppress(Refusal):
        if parse(str(deed.args["dice"]), strict=True).formula == made.formula:
            return deed
    # With no dice, as in `3#1d20`, the words pass only as a label.
    words = f"# {made.words}" if made.dice else f"[{made.words.replace('[', '(').replace(']', ')')}]"
    return evolve(deed, args={**deed.args, "dice": f"{made.formula} {words}"})


@command("dice.reveal", PLAYERS)
@frozen
class RevealDice(Command):
    """Retire the dice seeds, so that every roll so far can be checked. New seeds take over."""

    def decide(self, scene: Scene) -> None:
        turn_over_seeds(scene)
