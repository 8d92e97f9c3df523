"""Spending points and XP, improving by a roll, and changing a sheet by hand."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import frozen

from rollbook_domain.sdk import (
    GM,
    PLAYERS,
    XP,
    Command,
    Game,
    Id,
    Name,
    Points,
    Refusal,
    Scene,
    bind,
    command,
    controlled,
    derived,
    limits,
    loose_name,
    one_named,
    read_formula,
    require_active,
)
from rollbook_domain.systems.custom.attempts import with_score
from rollbook_domain.systems.custom.definition.model import Field
from rollbook_domain.systems.custom.definition.validation import as_meant, options_of, wrong_value
from rollbook_domain.systems.custom.numbers import Scope, bought, chosen, feat_names, rank, reckon
from rollbook_domain.systems.custom.state import FEATS, HELD, MARKED, definition
from rollbook_domain.systems.custom.steps import Stage
from rollbook_domain.systems.custom.upkeep import field_called, settle
from rollbook_events.custom.content import Feat
from rollbook_events.custom.play import FeatGained, FeatLost, FieldMarked, FieldRaised, FieldSet

Way = Literal["points", "xp", "roll"]

HIGHEST_RANK = 1000  # where the file sets none


def cost_of(game: Game, character: str, of: Field, at_rank: int) -> int:
    """The points that it takes to have this rank, in all."""
    return Scope(game, character, True, {"rank": at_rank}).number(of.cost, otherwise=at_rank)


def highest_bought(game: Game, character: str, of: Field) -> int:
    scope = Scope(game, character, True)
    return min(
        scope.number(of.highest, otherwise=HIGHEST_RANK), scope.number(of.limit, otherwise=limits.AMOUNT)
    )


@derived
def points(game: Game, character: str) -> dict[str, Points]:
    """Budgets go by the character as they are without equipment or conditions, and grow as they do."""
    rules, held = definition(game), game.get(HELD, character).values()
    feats = [feat for each in held if each.paid == "points" and (feat := FEATS.find(game, each.name))]
    budgets: dict[str, Points] = {}
    for key, budget in rules.budgets.items():
        fields = (each for each in rules.of_kind("number") if each.budget == budget.name)
        spent = sum(cost_of(game, character, each, bought(game, character, each)) for each in fields)
        spent += sum(each.cost for each in feats if loose_name(each.budget or "") == key)
        allowed = Scope(game, character, True).number(budget.points)
        budgets[key] = {"label": budget.name, "left": allowed - spent, "of": allowed}
    return budgets


class Price(NamedTuple):
    way: Way
    cost: int
    budget: str = ""
    barred: str | None = None  # whatever they have to spend

    def why_not(self, game: Game, character: str) -> str | None:
        if self.barred or self.way == "roll":
            return self.barred
        has = (
            game.get(XP, character)
            if self.way == "xp"
            else points(game, character)[loose_name(self.budget)]["left"]
        )
        return (
            f"It costs {self}, and there {'is' if has == 1 else 'are'} {has}"
            if self.cost > max(0, has)
            else None
        )

    def __str__(self) -> str:
        return "a roll" if self.way == "roll" else f"{self.cost} {self.budget or 'XP'}"


def _room(game: Game, character: str, of: Field) -> int:
    return Scope(game, character, True).number(of.limit, otherwise=limits.AMOUNT) - rank(game, character, of)


def field_prices(game: Game, character: str, of: Field) -> Iterator[Price]:
    full = None if _room(game, character, of) > 0 else f"{of.name} is at its limit"
    if of.budget:
        now, most = bought(game, character, of), highest_bought(game, character, of)
        cost = cost_of(game, character, of, now + 1) - cost_of(game, character, of, now)
        yield Price(
            "points", cost, of.budget, full or (f"Points take {of.name} to {most}" if now >= most else None)
        )
    if of.price:
        known = {"rank": rank(game, character, of), "score": reckon(game, character, of, True).total}
        yield Price("xp", max(0, Scope(game, character, True, known).number(of.price)), "", full)
    if of.improve:
        marked = of.stored in game.get(MARKED, character, of.stored)
        yield Price("roll", 0, "", full or (None if marked else f"{of.name} has not been marked"))


def unmet(game: Game, character: str, feat: Feat) -> str | None:
    met = feat.needs is None or Scope(game, character, True).number(read_formula(feat.needs))
    return None if met else f"{feat.name} needs {feat.needs}"


def feat_prices(game: Game, character: str, feat: Feat) -> Iterator[Price]:
    if budget := definition(game).budgets.get(loose_name(feat.budget or "")):
        yield Price("points", feat.cost, budget.name, unmet(game, character, feat))
    if feat.price is not None:
        yield Price("xp", feat.price, "", unmet(game, character, feat))


def has_feat(game: Game, character: str, feat: Feat) -> bool:
    return loose_name(feat.name) in map(loose_name, feat_names(game, character))


@command("advance", PLAYERS)
@frozen
class Advance(Command):
    """Raise a `field` by one rank, try to improve it by a roll, or take a `feat`.

    Without `pay`, it is the first of points, XP and a roll that will do.
    """

    character: Id
    field: Name | None = None
    feat: Name | None = None
    pay: Way | None = None

    def decide(self, scene: Scene) -> None:
        who, game = controlled(scene, self.character), scene.game
        if self.feat and not self.field:
            feat = FEATS.named(game, self.feat)
            if has_feat(game, who.id, feat):
                raise Refusal("invalid", f"{who.name} has {feat.name} already")
            price = self._agreed(scene, feat.name, list(feat_prices(game, who.id, feat)))
            scene.emit(FeatGained(*who.tag, feat.name, price.way, price.cost), who.keepers)
        elif self.field and not self.feat:
            of = field_called(game, self.field, "number", "number")
            price = self._agreed(scene, of.name, list(field_prices(game, who.id, of)))
            if price.way == "roll":
                _improve(Stage(scene, who, with_score(Scope(game, who.id), of), who.witnesses), of)
            else:
                scene.emit(FieldRaised(*who.tag, of.name, 1, price.way, price.cost), who.keepers)
        else:
            raise Refusal("invalid", "Name either a field or a feat")
        settle(scene, who)

    def _agreed(self, scene: Scene, name: str, prices: list[Price]) -> Price:
        game, prices = scene.game, [each for each in prices if self.pay in (None, each.way)]
        if not prices:
            raise Refusal("invalid", f"{name} cannot be had {'that way' if self.pay else 'by advancing'}")
        price = next((each for each in prices if not each.why_not(game, self.character)), prices[-1])
        why_not = price.why_not(game, self.character)
        scene.rule(not why_not, why_not or "")
        return (
            price._replace(cost=min(price.cost, game.get(XP, self.character))) if price.way == "xp" else price
        )


def _improve(stage: Stage, of: Field) -> None:
    scene, who = stage.scene, stage.who
    assert of.improve
    test, to = bind(of.improve, stage.scope, judged=True), stage.audience_of(of.improve)
    scene.emit(FieldMarked(*who.tag, of.name, False), who.keepers)
    roll = scene.roll(test.formula, "improve", to, by=who.tag, about=f"to improve {of.name}")
    if roll.outcome == "success" or (not roll.outcome and roll.total):
        gain = stage.amount(of.gain, "improvement")[0] if of.gain else 1
        if (gain := min(gain, _room(scene.game, who.id, of))) > 0:
            scene.emit(FieldRaised(*who.tag, of.name, gain, "roll"), who.keepers)


@command("feat.grant", GM)
@frozen
class GrantFeat(Command):
    """Give a character a feat for nothing, or with `remove`, take one away."""

    character: Id
    feat: Name
    remove: bool = False

    def decide(self, scene: Scene) -> None:
        who, game = require_active(scene, self.character), scene.game
        if self.remove:
            name = one_named(self.feat, (each.name for each in game.get(HELD, who.id).values()))
            if name is None:
                raise Refusal("not_found", f"{who.name} has no such feat to lose")
            scene.emit(FeatLost(*who.tag, name), who.keepers)
        else:
            feat = FEATS.named(game, self.feat)
            if has_feat(game, who.id, feat):
                raise Refusal("invalid", f"{who.name} has {feat.name} already")
            scene.emit(FeatGained(*who.tag, feat.name, "gift"), who.keepers)
        settle(scene, who)


def as_stored(game: Game, of: Field, value: int | bool | str) -> int | bool | str:
    """A choice in its own spelling. Refuses what the field cannot hold."""
    options = options_of(of, FEATS.all(game).values()) if of.kind == "choice" else []
    value = as_meant(of, value)
    if cause := wrong_value(of, value, options):
        raise Refusal("invalid", cause)
    return one_named(str(value), options) or value


@command("field.set", PLAYERS)
@frozen
class SetField(Command):
    """Set a text, a flag or a choice. Only the GM changes a choice that has been made."""

    character: Id
    field: Name
    to: bool | str

    def decide(self, scene: Scene) -> None:
        who, game = controlled(scene, self.character), scene.game
        of = field_called(game, self.field, "text, flag or choice", "text", "flag", "choice")
        to = as_stored(game, of, self.to)
        assert isinstance(to, bool | str)
        if of.kind == "choice":
            if chosen(game, who.id, of):
                scene.gm_only(f"change {of.name} once it is chosen")
            if to and (feat := FEATS.alike(game, str(to))) and (why_not := unmet(game, who.id, feat)):
                scene.rule(False, why_not)
        scene.emit(FieldSet(*who.tag, of.name, to), who.keepers)
        if of.kind != "text":
            settle(scene, who)
