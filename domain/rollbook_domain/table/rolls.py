"""Free rolls, and revealing the seeds."""

from contextlib import suppress
from typing import Literal, NamedTuple, NotRequired, TypedDict

from attrs import evolve, frozen

from rollbook_domain.engine.commands import PLAYERS, Command, command
from rollbook_domain.engine.notation import Notation, parse
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seed_rotation import turn_over_seeds
from rollbook_events.audience import EVERYONE, GMS, Audience, narrowest
from rollbook_events.bounds import Id, Text
from rollbook_events.commit import Commit, Deed
from rollbook_events.dice import RolledBlind, RollMade
from rollbook_events.refusal import Refusal

Visibility = Literal["everyone", "gm", "blind"]


def audience_of(scene: Scene, showing: Visibility) -> Audience:
    return {"everyone": EVERYONE, "gm": (scene.seat.id,), "blind": GMS}[showing]


class TypedRoll(NamedTuple):
    """A roll as someone typed it. If it names a character's numbers, it is `by` them and `about` those."""

    notation: Notation
    by: tuple[str, str] | None = None
    about: str = ""
    at_most: Audience = EVERYONE  # who may know those numbers

    def roll(self, scene: Scene, to: Audience) -> RollMade:
        formula, words = self.notation.formula, self.notation.words
        return scene.roll(
            formula, "roll", narrowest(to, self.at_most), by=self.by, about=self.about, words=words
        )


def read_roll(scene: Scene, text: str, character: str | None) -> TypedRoll:
    if "@" in text and (read := scene.game.system.registry.shared.name_reader):
        typed: TypedRoll = read(scene, text, character)
        return typed
    return TypedRoll(parse(text, strict=True))


class Total(TypedDict):
    total: NotRequired[int]


@command("roll", PLAYERS)
@frozen
class Roll(Command):
    """Roll dice. With `gm`, only the roller and the GMs see it; with `blind`, only the GMs.

    `@Agility` in the dice is a number of `character`, by default the roller's only one.
    """

    dice: Text
    audience: Visibility = "everyone"
    character: Id | None = None

    def decide(self, scene: Scene) -> Total:
        typed, to = read_roll(scene, self.dice, self.character), audience_of(scene, self.audience)
        if self.audience == "blind":
            scene.emit(RolledBlind(typed.notation.formula), (scene.seat.id,))
        roll = typed.roll(scene, to)
        return {"total": roll.total} if scene.author.viewer.sees(to) else {}


def deed_as_read(commit: Commit) -> Deed | None:
    """A commit's deed. A roll whose text is now refused, or read otherwise, is spelt as it was rolled."""
    deed = commit.deed
    if deed is None or deed.name != Roll.NAME or not (made := next(commit.events(RollMade), None)):
        return deed
    if made.character:  # its numbers are read from the sheet again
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
