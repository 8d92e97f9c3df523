"""Checking one formula before it is used: every name is known, and dice stand only where they may."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast

from attrs import evolve

from rollbook_domain.sdk import Entry, Refusal, bind, expressions, loose_name, near, read_formula
from rollbook_domain.systems.custom.definition.model import (
    OF_THE_ROLL,
    Definition,
    Expression,
    Fault,
    Field,
    Path,
    path_of,
)
from rollbook_events.custom.content import Feat, Gear

Content = Mapping[str, Mapping[str, Entry]]  # by shelf and normalized name

_ELSEWHERE = {
    **dict.fromkeys((*OF_THE_ROLL, "count"), "in a check's outcomes, and in the steps after it"),
    "success": "in the steps after a check",
    "score": "in a check that has `tests` or is used by an action with a `score`, and in a number's settings",
    "rank": "in a check, and in a number's cost, price, improve and gain",
    "modifier": "in a check",
    "target": "in a check, or in an action that has a target",
    "item": "in an action that has an item",
}


class Context(NamedTuple):
    """What a formula may use, besides the character's own sheet."""

    words: frozenset[str] = frozenset()  # keys of `_ELSEWHERE`
    own: tuple[str, ...] = ()  # inputs, and the rolls of earlier steps
    tag: str = ""  # of the item
    dice: bool = False

    def plus(self, *words: str) -> "Context":
        return self._replace(words=self.words | set(words))

    @property
    def rolling(self) -> "Context":
        return self._replace(dice=True)


class _Ones:
    def meaning(self, of: object) -> int:
        return 1


class FormulaChecker:
    def __init__(self, definition: Definition, content: Content) -> None:
        self.game, self.content = definition, content
        self.feats = cast("list[Feat]", list(content["feats"].values()))
        self.items = cast("list[Gear]", list(content["items"].values()))
        had = [each.name for shelf in ("feats", "conditions", "items") for each in content[shelf].values()]
        had += [option for each in definition.of_kind("choice") for option in each.options]
        self.can_be_had = {loose_name(name): name for name in had}

    def check(self, formula: Expression | None, context: Context, *path: str) -> None:
        try:
            if formula:
                self._visit(formula, context)
        except Refusal as refusal:
            raise Fault(path, refusal.message) from None

    def check_text(self, text: str, context: Context, path: Path) -> None:
        try:
            self._visit(read_formula(text), context)
        except Refusal as refusal:
            raise Fault(path, refusal.message) from None

    def _visit(self, node: Expression, context: Context) -> None:
        plain = context._replace(dice=False)
        match node:
            case expressions.Name():
                self._name(node, context)
            case expressions.Handful():
                _need_dice(str(node), context)
                self._each(node.parts, plain)
                _check_can_end(node)
            case expressions.Call(key="if"):
                self._visit(node.arguments[0], plain)
                self._each(node.arguments[1:], context)
            case expressions.Call() if node.key not in expressions.FUNCTIONS:
                self._call(node, context)
            case expressions.Chain(sign="and" | "or") | expressions.Prefixed(sign="not"):
                self._each(node.parts, plain)
            case _:
                if isinstance(node, expressions.Chain) and ("/", "0") in ((s, str(n)) for s, n in node.rest):
                    raise Refusal("invalid", "this divides by zero")
                self._each(node.parts, context)

    def _each(self, nodes: Iterable[Expression], context: Context) -> None:
        for node in nodes:
            self._visit(node, context)

    def _call(self, node: expressions.Call, context: Context) -> None:
        (argument,) = node.arguments
        if node.key == "has":
            if not isinstance(argument, expressions.Name):
                raise Refusal("invalid", "has takes a name, as in has(Prone) or has({Two-Handed})")
            path = self._without_target(path_of(argument.text), context)
            if "".join(path) not in self.can_be_had:
                raise _unknown("feat, choice, condition or item", argument.text, self.can_be_had.values())
            return
        if node.key == "count":
            _need_word("count", context)
        elif node.key not in self.game.tables:
            tables = (each.name for each in self.game.tables.values())
            raise _unknown("table", node.text, [*tables, *expressions.FUNCTIONS, "has", "count"])
        elif node.key in self.game.with_dice:
            _need_dice(node.text, context)
        self._visit(argument, context._replace(dice=False))

    @staticmethod
    def _without_target(path: Path, context: Context) -> Path:
        if path[0] != "target" or len(path) == 1:
            return path
        _need_word("target", context)
        return path[1:]

    def _name(self, node: expressions.Name, context: Context) -> None:
        whole = path_of(node.text)
        first, *rest = path = self._without_target(whole, context)
        if first == "item" and len(whole) == 2 == len(path):
            self._stat_of_item(node, context)
        elif first in _ELSEWHERE and first not in ("item", "target", "count") and not rest:
            _need_word(first, context)
            if path != whole and first not in ("score", "rank"):
                raise Refusal("invalid", f"the target has no {first} of its own")
        elif field := self.game.named.get(first):
            self._field(field, rest, node, context)
        elif first in self.game.tables:
            raise Refusal("invalid", f"{node} is a table: give it a number, as in {node}(3)")
        elif path != ("xp",) and whole not in map(path_of, context.own):
            names = [n for each in self.game.fields.values() for n in (each.name, each.short) if n]
            typed = node.text.split(".")[len(whole) - len(path)]
            raise _unknown("field", typed, [*names, *context.own, *context.words, "XP"])

    def _field(self, field: Field, rest: list[str], node: expressions.Name, context: Context) -> None:
        if field.kind == "text":
            raise Refusal("invalid", f"{field.name} is a text, and has no number")
        if field.kind == "choice":
            options = {loose_name(each) for each in field.options}
            feats = [
                feat
                for feat in self.feats
                if loose_name(feat.name) in options or loose_name(feat.choice or "") == loose_name(field.name)
            ]
            stats = {loose_name(stat): stat for feat in feats for stat in feat.stats}
            if not rest:
                raise Refusal(
                    "invalid", f"{field.name} is a choice: ask has(an option), or read a stat of it"
                )
            if len(rest) > 1 or rest[0] not in stats:
                raise _unknown(f"stat of any {field.name}", node.text.rpartition(".")[2], stats.values())
        elif rest and (field.kind, *rest) not in (("pool", "max"), ("number", "rank")):
            raise Refusal("invalid", f"{node} means nothing: a pool has a .max, and a number has a .rank")
        elif self.game.rolls(field):
            _need_dice(field.name, context)

    def _stat_of_item(self, node: expressions.Name, context: Context) -> None:
        _need_word("item", context)
        stat = node.text.partition(".")[2]
        fitting = [each for each in self.items if loose_name(context.tag) in map(loose_name, each.tags)]
        stats = [(name, value) for each in fitting for name, value in each.stats.items()]
        values = [value for name, value in stats if loose_name(name) == loose_name(stat)]
        if not values:
            raise _unknown(f"stat of any {context.tag}", stat, (name for name, _ in stats))
        if not context.dice and any(has_dice(self.game, read_formula(str(each))) for each in values):
            _need_dice(node.text, context)


def has_dice(game: Definition, formula: Expression) -> bool:
    """Those of an item's stats are not counted."""

    def rolls(node: Expression) -> bool:
        if isinstance(node, expressions.Name):
            field = game.named.get(path_of(node.text)[-1])
            return field is not None and game.rolls(field)
        if isinstance(node, expressions.Call):
            return node.key in game.with_dice
        return isinstance(node, expressions.Handful)

    return any(map(rolls, formula.walk()))


def _unknown(noun: str, name: str, known: Iterable[str]) -> Refusal:
    return Refusal("invalid", f"there is no {noun} called {name}.{near(name, known)}")


def _need_word(word: str, context: Context) -> None:
    if word not in context.words:
        raise Refusal("invalid", f"{word} has a value only {_ELSEWHERE[word]}")


def _need_dice(what: str, context: Context) -> None:
    if not context.dice:
        raise Refusal("invalid", f"{what} rolls dice, and only a plain number can stand here")


def _check_can_end(dice: expressions.Handful) -> None:
    """Try them, with some number in place of a computed count."""
    if not isinstance(dice.count, expressions.Literal):
        dice = evolve(dice, count=expressions.Literal(2), selections=())
    if all(isinstance(each, expressions.Literal) for each in dice.parts):
        bind(dice, _Ones())
