"""Corrections: setting any value by hand. Nothing is struck."""

from attrs import frozen

from rollbook_domain.characters.roster import character
from rollbook_domain.characters.sheet_values import values_of
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.history.striking import give_reason
from rollbook_domain.interface.system import rules_of
from rollbook_events.audience import GMS
from rollbook_events.bounds import Id, Name, Seq, Text
from rollbook_events.history import ReasonGiven, ValueCorrected
from rollbook_events.names import near, one_named
from rollbook_events.refusal import Refusal


@command("correct", GM)
@frozen
class Correct(Command):
    """Set any number of a character, as `character.values` names it. `seq` is the commit it corrects."""

    character: Id
    value: Name
    to: int
    reason: Text
    seq: Seq | None = None
    share_reason: bool = False

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        values = values_of(scene.game, who)
        value = next((each for each in values if each.key == self.value), None)
        value = value or one_named(self.value, values, lambda each: each.name)
        value = value or one_named(self.value, values, lambda each: each.key)
        if value is None:
            hint = near(self.value, (each.name for each in values))
            raise Refusal("not_found", f"{who.name} has no value called {self.value}.{hint}")
        lowest, highest = value.bounds()
        if not lowest <= self.to <= highest:
            raise Refusal("invalid", f"{value.name} must be from {lowest:,} to {highest:,}")
        if not self.reason.strip():
            raise Refusal("invalid", "A correction needs a reason")
        if self.seq is not None and not 1 <= self.seq < scene.seq:
            raise Refusal("not_found", f"There is no commit #{self.seq}")
        scene.emit(ValueCorrected(*who.tag, value.name, value.reckon().total, self.to, self.seq), who.keepers)
        value.correct(scene, self.to)
        if (lands := value.reckon().total) != self.to:
            raise Refusal(
                "invalid", f"An effect on {value.name} would make it {lands}: remove that effect first"
            )
        if value.vital:
            rules_of(scene.game).settle(scene, who)
        if self.share_reason and who.keepers == GMS and who.witnesses != GMS:
            scene.emit(ReasonGiven(self.reason, corrected=who.name), who.witnesses)
        else:
            give_reason(scene, self.reason, shared=self.share_reason)
