"""Giving a formula's names their values. What is left is a roll of numbers and dice, as the log holds it."""

from rollbook_domain.engine.notation.dice import COMPARISONS, Dice, Reroll, Selection, Threshold
from rollbook_domain.engine.notation.expressions import (
    Brackets,
    Call,
    Chain,
    Expression,
    Faces,
    Handful,
    Literal,
    Name,
    Names,
    Prefixed,
    worked_out,
)
from rollbook_domain.engine.notation.formula import (
    Notation,
    Number,
    Operation,
    Term,
    bracketed,
    combine,
    compared,
    extreme,
    negated,
)
from rollbook_events.refusal import Refusal

MAX_FORMULA_CHARACTERS = 200
MAX_DICE = 200


class _Computed(Number):
    """A number that came from a name. Arithmetic on one is worked out, and not spelt out."""

    __slots__ = ()


def bind(expression: Expression, names: Names, words: str = "", *, judged: bool = False) -> Notation:
    """When `judged`, a closing comparison makes the roll a success or a failure, and is not its total."""
    binder, target = _Binder(names), None
    if judged and isinstance(expression, Chain) and expression.sign in ("<", "<=", ">", ">="):
        term, dice = binder.term(expression.first), len(binder.handfuls)
        target = Threshold(expression.sign, binder.term(expression.rest[0][1]).lowest)
        if any(each.count for each in binder.handfuls[dice:]):
            raise Refusal("invalid", "Compare the total with a number, not with dice, as in 1d20-1d6 >= 10")
    else:
        term = binder.term(expression)
    formula = f"{term} {target.sign} {target.number}" if target else str(term)
    if len(formula) > MAX_FORMULA_CHARACTERS:
        raise Refusal("limit", f"A formula may be at most {MAX_FORMULA_CHARACTERS} characters long")
    return Notation(formula, words, term.lowest, term.highest, tuple(binder.handfuls), term, target)


class _Binder:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.handfuls: list[Dice] = []

    def term(self, node: Expression) -> Term:
        before = len(self.handfuls)
        term = self._term(node)
        if len(self.handfuls) == before and any(isinstance(each, Name | Call) for each in node.walk()):
            return _Computed(term.lowest)
        return term

    def _term(self, node: Expression) -> Term:
        match node:
            case Literal():
                return Number(node.number)
            case Handful():
                return self._dice(node)
            case Brackets():
                return self._enclosed(self.term(node.inner))
            case Prefixed(sign="-"):
                return negated(self._operand(node.inner))
            case Chain() if node.sign not in ("and", "or"):
                return self._chain(node)
            case Call(key="min" | "max"):
                return extreme(node.key, [self.term(each) for each in node.arguments])
            case Call(key="if"):
                return self.term(node.chosen(self.names))
            case Call(key="roundup"):
                return negated(bracketed(self.term(node.upside_down())))
            case Name() | Call():
                meaning = self.names.meaning(node)
                return _Computed(meaning) if isinstance(meaning, int) else self.term(meaning)
        return _Computed(node.value(self.names))

    @staticmethod
    def _enclosed(term: Term) -> Term:
        return term if isinstance(term, Operation) and term.enclosed else bracketed(term)

    def _operand(self, node: Expression) -> Term:
        """What a name stands for keeps together: twice `1d8+2` is `2*(1d8+2)`."""
        term = self.term(node)
        stands_in = isinstance(node, Name | Call) and isinstance(term, Operation)
        return self._enclosed(term) if stands_in else term

    def _chain(self, node: Chain) -> Term:
        before, adding = len(self.handfuls), node.sign in ("+", "-")
        left = self.term(node.first) if adding else self._operand(node.first)
        for sign, each in node.rest:
            right = self.term(each) if sign == "+" else self._operand(each)
            computed = isinstance(left, _Computed) or isinstance(right, _Computed)
            if computed and len(self.handfuls) == before:
                left = _Computed(worked_out(left.lowest, sign, right.lowest))
            elif sign in COMPARISONS:
                left = compared(left, sign, right)
            elif not isinstance(right, _Computed):
                left = combine(left, sign, right)
            elif adding and right.value < 0:
                left = combine(left, "-" if sign == "+" else "+", Number(-right.value))
            elif right.value != (0 if adding else 1):
                left = combine(left, sign, right)
        return left

    def _threshold(self, faces: Faces | None) -> Threshold | None:
        return faces and Threshold(faces.sign, max(0, faces.number.value(self.names)))

    def _dice(self, node: Handful) -> Term:
        """Computed numbers are met halfway: fewer than no dice are none, and keeping too many keeps all."""
        count = max(0, node.count.value(self.names))
        if (dice := count + sum(each.count for each in self.handfuls)) > MAX_DICE:
            raise Refusal("limit", f"A roll may have at most {MAX_DICE} dice, not {dice:,}")
        if node.sides is None:
            self.handfuls.append(Dice(count, 3, fudge=True))
            return self.handfuls[-1]
        sides, successes = node.sides.value(self.names), self._threshold(node.successes)
        selections = [
            Selection(how[0] == "k", how[1] == "h", many.value(self.names)) for how, many in node.selections
        ]
        hopeless = False
        if not all(isinstance(each, Literal) for each in node.parts):
            left, asked, selections = count, selections, []
            for each in asked:
                if each.left_of(left) < left:
                    selections.append(each)
                    left = each.left_of(left)
            if left < 1 or sides < 1:
                return _Computed(0)
            hopeless = bool(successes and not successes.faces_met(sides))
        rerolled = self._threshold(node.reroll and node.reroll[1])
        reroll = Reroll(rerolled, node.reroll[0] == "ro") if rerolled and node.reroll else None
        explode, counted = self._threshold(node.explode), None if hopeless else successes
        self.handfuls.append(Dice(count, sides, reroll, explode, tuple(selections), counted))
        return bracketed(combine(self.handfuls[-1], "*", Number(0))) if hopeless else self.handfuls[-1]
