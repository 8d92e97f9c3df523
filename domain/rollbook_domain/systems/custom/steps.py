"""The steps that follow a check, an action, the start of a turn or a rest.

They come after the first die, so nothing here refuses.
"""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    GMS,
    Audience,
    Character,
    Refusal,
    Scene,
    XPAwarded,
    bind,
    expressions,
    limits,
    loose_name,
    narrowest,
)
from rollbook_domain.systems.custom.definition.model import Expression, Field, Step, reads_target
from rollbook_domain.systems.custom.numbers import Scope, pool
from rollbook_domain.systems.custom.state import LISTED_CONDITIONS, MARKED, definition
from rollbook_domain.systems.custom.upkeep import change_pool, give_condition, settle, take_condition
from rollbook_events.custom.play import FieldMarked, Narrated

_ONE = expressions.Literal(1)


def has_dice(scope: Scope, formula: Expression) -> bool:
    return bool(bind(formula, scope).handfuls)


def apart(scope: Scope, formula: Expression) -> tuple[Expression, Expression | None]:
    """What is rolled, and the target's numbers that are added after, so that the roll does not show them."""
    terms = expressions.terms_of(formula)
    theirs = [each for each in terms if reads_target(each[1]) and not has_dice(scope, each[1])]
    own = [each for each in terms if each not in theirs]
    return expressions.sum_of(own), expressions.sum_of(theirs) if theirs else None


@frozen
class Stage:
    """Who acts, on whom, and before whose eyes."""

    scene: Scene
    who: Character
    scope: Scope
    seen_by: Audience
    target: Character | None = None
    tested: Field | None = None
    suffix: str = ""  # of each roll's purpose, where one command rolls for several characters

    @property
    def keepers(self) -> Audience:
        return narrowest(self.who.keepers, self.seen_by)

    @property
    def insiders(self) -> Audience:
        """Those who may know the numbers of both."""
        return narrowest(self.keepers, self.target.keepers) if self.target else self.keepers

    def audience_of(self, formula: Expression) -> Audience:
        """A roll shows the numbers in it, and an NPC's are as secret as its sheet."""
        if reads_target(formula):
            return self.insiders
        return self.seen_by if self.who.owner else self.keepers

    def amount(self, formula: Expression, purpose: str) -> tuple[int, str]:
        """Roll it if it has dice. With its value comes its working."""
        try:
            own, theirs = apart(self.scope, formula)
            notation = bind(own, self.scope)
        except Refusal as refusal:
            self.scene.emit(Narrated(*self.who.tag, f"{purpose} counts as 0. {refusal.message}"), GMS)
            return 0, "in full"
        total = notation.lowest
        if notation.handfuls:
            to = self.audience_of(own)
            total = self.scene.roll(
                notation.formula, purpose + self.suffix, to, by=self.who.tag, about=purpose
            ).total
        after = self.scope.explain(theirs).parts if theirs else ()
        working = [
            str(total),
            *(f"{'plus' if p.value > 0 else 'less'} {p.label} {abs(p.value)}" for p in after),
        ]
        return total + sum(part.value for part in after), " ".join(working) if after else "in full"

    def purpose_of(self, step: Step) -> str:
        if step.subject == definition(self.scene.game).health.name and step.verb in ("lose", "gain"):
            return "damage" if step.verb == "lose" else "healing"
        return step.subject

    def foretell(self, steps: Iterable[Step]) -> None:
        """Name the rolls that may follow, so that a player can type in their dice ahead."""
        named = set()
        for step in steps if self.scene.cup.real.listing else ():
            if step.amount and (purpose := self.purpose_of(step)) not in named:
                with suppress(Refusal):
                    own, _ = apart(self.scope, step.amount)
                    if not reads_target(own) and (notation := bind(own, self.scope)).handfuls:
                        named.add(purpose)
                        self.scene.may_roll(notation.formula, purpose, purpose[:1].upper() + purpose[1:])

    def run(self, steps: Iterable[Step]) -> None:
        stage = evolve(self, scope=evolve(self.scope, known=dict(self.scope.known)))
        for step in steps:
            if stage.scope.number(step.when, otherwise=1):
                stage._take(step)

    def _take(self, step: Step) -> None:
        scene, game = self.scene, self.scene.game
        who = self.target if step.on_target and self.target else self.who
        match step.verb:
            case "say":
                scene.emit(Narrated(*who.tag, step.subject), self.seen_by)
            case "roll":
                self.scope.known[loose_name(step.subject)] = self.amount(step.amount or _ONE, step.subject)[0]
            case "mark":
                of = self.tested
                if of and of.improve and who.owner and of.stored not in game.get(MARKED, who.id, of.stored):
                    scene.emit(FieldMarked(*who.tag, of.name, True), who.keepers)
            case "condition":
                turns = min(self.amount(step.amount, step.subject)[0], 1000) if step.amount else None
                if turns is None or turns > 0:
                    give_condition(scene, who, LISTED_CONDITIONS.spelt(game, step.subject), turns)
            case "end":
                take_condition(scene, who, step.subject)
            case _:
                self._change(who, step)

    def _change(self, who: Character, step: Step) -> None:
        scene, of = self.scene, definition(self.scene.game).field_named(step.subject)
        amount, working = self.amount(step.amount or _ONE, self.purpose_of(step))
        if of is None:
            if amount > 0:
                scene.emit(XPAwarded(*who.tag, min(amount, limits.AMOUNT)), who.keepers)
                settle(scene, who)
        elif step.verb == "set":
            change_pool(scene, who, of, amount - pool(scene.game, who.id, of).now)
        elif step.verb == "gain":
            change_pool(scene, who, of, max(0, amount))
        else:
            change_pool(scene, who, of, -max(0, amount), working, own=who is self.who)
