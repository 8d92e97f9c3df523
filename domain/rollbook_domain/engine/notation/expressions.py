"""A formula as it was written, before its names have values. `value` works out one that has no dice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from attrs import frozen

from rollbook_domain.engine.notation.dice import COMPARISONS
from rollbook_domain.engine.notation.formula import MAX_TOTAL, OPERATIONS
from rollbook_events.refusal import Refusal

FUNCTIONS = {"min": (2, 20), "max": (2, 20), "if": (3, 3), "roundup": (1, 1)}  # fewest and most arguments
_SHOWN = {"*": "\u00d7", "<>": "\u2260"}


class Names(Protocol):
    def meaning(self, of: "Name | Call") -> "int | Expression":
        """A number, or a formula that stands in its place. Only a call outside `FUNCTIONS` is asked about."""


class Expression:
    __slots__ = ()

    @property
    def parts(self) -> Sequence["Expression"]:
        return ()

    def value(self, names: Names) -> int:
        raise NotImplementedError

    def walk(self) -> Iterator["Expression"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def _meant(of: "Name | Call", names: Names) -> int:
    meaning = names.meaning(of)
    return meaning if isinstance(meaning, int) else meaning.value(names)


def worked_out(left: int, sign: str, right: int) -> int:
    """Never fails, since it may come after a die: dividing by zero gives zero, and a result is capped."""
    if sign in COMPARISONS:
        return int(COMPARISONS[sign](left, right))
    if sign == "/" and not right:
        return 0
    return max(-MAX_TOTAL, min(OPERATIONS[sign](left, right), MAX_TOTAL))


@frozen(eq=False)
class Literal(Expression):
    number: int

    def __str__(self) -> str:
        return str(self.number)

    def value(self, names: Names) -> int:
        return self.number


@frozen(eq=False)
class Name(Expression):
    """`target.Defense` has the owner `target`. `owner` and `key` are loose names."""

    text: str
    owner: str
    key: str

    def __str__(self) -> str:
        return self.text

    def value(self, names: Names) -> int:
        return _meant(self, names)


@frozen(eq=False)
class Call(Expression):
    """`sign` is that of a test, as in `count(>=7)`."""

    text: str
    key: str
    arguments: tuple[Expression, ...]
    sign: str = ""

    def __str__(self) -> str:
        return f"{self.text}({self.sign}{', '.join(map(str, self.arguments))})"

    @property
    def parts(self) -> Sequence[Expression]:
        return self.arguments

    def chosen(self, names: Names) -> Expression:
        """The branch of an `if`."""
        return self.arguments[1 if self.arguments[0].value(names) else 2]

    def value(self, names: Names) -> int:
        match self.key:
            case "min":
                return min(each.value(names) for each in self.arguments)
            case "max":
                return max(each.value(names) for each in self.arguments)
            case "if":
                return self.chosen(names).value(names)
            case "roundup":
                return -self.upside_down().value(names)
        return _meant(self, names)

    def upside_down(self) -> Expression:
        """Rounding up is rounding the negative down. The parser has seen that this holds a division."""
        (division,) = self.arguments
        assert isinstance(division, Chain)
        *others, last = division.rest
        top = Brackets(Chain(division.first, tuple(others))) if others else division.first
        return Chain(Prefixed("-", Brackets(top) if isinstance(top, Prefixed) else top), (last,))


@frozen(eq=False)
class Prefixed(Expression):
    sign: str  # "-" or "not"
    inner: Expression

    def __str__(self) -> str:
        return f"-{self.inner}" if self.sign == "-" else f"not {self.inner}"

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.inner,)

    def value(self, names: Names) -> int:
        return -self.inner.value(names) if self.sign == "-" else int(not self.inner.value(names))


@frozen(eq=False)
class Brackets(Expression):
    inner: Expression

    def __str__(self) -> str:
        return f"({self.inner})"

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.inner,)

    def value(self, names: Names) -> int:
        return self.inner.value(names)


@frozen(eq=False)
class Chain(Expression):
    """Operations of one precedence, from left to right."""

    first: Expression
    rest: tuple[tuple[str, Expression], ...]

    def __str__(self) -> str:
        return " ".join([str(self.first), *(f"{_SHOWN.get(sign, sign)} {each}" for sign, each in self.rest)])

    @property
    def parts(self) -> Sequence[Expression]:
        return (self.first, *(each for _, each in self.rest))

    @property
    def sign(self) -> str:
        return self.rest[-1][0]

    def value(self, names: Names) -> int:
        if self.sign in ("and", "or"):
            return int((all if self.sign == "and" else any)(each.value(names) for each in self.parts))
        total = self.first.value(names)
        for sign, each in self.rest:
            total = worked_out(total, sign, each.value(names))
        return total


class Faces(NamedTuple):
    """Which faces a modifier acts on, such as `>=7`."""

    sign: str
    number: Expression


@frozen(eq=False, kw_only=True)
class Handful(Expression):
    """Like dice, any of whose numbers may be computed. Fudge dice have no `sides`."""

    count: Expression
    sides: Expression | None
    reroll: tuple[str, Faces] | None = None  # "ro" or "rr"
    explode: Faces | None = None
    selections: tuple[tuple[str, Expression], ...] = ()  # "kh", "kl", "dh" or "dl", and how many
    successes: Faces | None = None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides or 'F'}"

    @property
    def parts(self) -> Sequence[Expression]:
        tests = (self.reroll and self.reroll[1], self.explode, self.successes)
        numbers = (self.count, self.sides, *(each for _, each in self.selections))
        return (*(each for each in numbers if each), *(each.number for each in tests if each))

    def value(self, names: Names) -> int:
        raise Refusal("invalid", f"A number must come here, and {self} is dice")


def terms_of(expression: Expression) -> list[tuple[int, Expression]]:
    """What a formula adds up, each with 1 or -1. This is how a total is explained."""
    if isinstance(expression, Chain) and expression.sign in ("+", "-"):
        return [(1, expression.first), *((1 if sign == "+" else -1, each) for sign, each in expression.rest)]
    return [(1, expression)]


def sum_of(terms: Sequence[tuple[int, Expression]]) -> Expression:
    """The reverse of `terms_of`."""
    (_, first), *rest = terms if terms and terms[0][0] > 0 else [(1, Literal(0)), *terms]
    return Chain(first, tuple(("+" if by > 0 else "-", each) for by, each in rest)) if rest else first
