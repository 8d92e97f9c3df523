"""Chat, whispers, and taking words back."""

from attrs import frozen

from rollbook_domain.engine.commands import ANYONE, GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.notation import inline_rolls, parse
from rollbook_domain.table.seats import seat_of
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Id, Seq, Text
from rollbook_events.refusal import Refusal
from rollbook_events.table import Said, TextWithdrawn

INLINE_ROLLS = 10


@command("say", ANYONE)
@frozen
class Say(Command):
    """Talk, or with `to`, whisper to those seats and the GMs. Each `[[1d6]]` in the text is rolled."""

    text: Text
    to: tuple[Id, ...] | None = None
    emote: bool = False

    def decide(self, scene: Scene) -> None:
        if not self.text.strip():
            raise Refusal("invalid", "There is nothing to say")
        audience, names = EVERYONE, []
        if self.to is not None:
            hearers = [seat_of(scene.table, seat) for seat in dict.fromkeys(self.to)]
            audience = tuple(sorted({scene.seat.id, *self.to}))
            names = [seat.name for seat in hearers] or ["the GM"]
        formulas = [] if scene.seat.role == "spectator" else inline_rolls(self.text)
        if len(formulas) > INLINE_ROLLS:
            raise Refusal("limit", f"One line may hold {INLINE_ROLLS} rolls")
        notations = [parse(formula) for formula in formulas]
        scene.emit(Said(tuple(names), self.emote, self.text), audience)
        for notation in notations:
            scene.roll(notation.formula, "roll", audience, words=notation.words)


@command("text.withdraw", GM)
@frozen
class WithdrawText(Command):
    """Stop serving a commit's chat text, labels and reasons. The chain still verifies. This is final."""

    seq: Seq

    def decide(self, scene: Scene) -> None:
        commit = scene.past.commit(self.seq)
        if self.seq in scene.table.withdrawn or not any("words" in each for each in commit.record["events"]):
            raise Refusal("invalid", f"#{self.seq} has no chat text, label or reason to withdraw")
        scene.emit(TextWithdrawn(self.seq), commit.audience)
