"""A game as the rules use it: its formulas parsed, and its names resolved. Maps are keyed by loose name."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from attrs import define, field, frozen

from rollbook_domain.sdk import Entry, FieldKind, JsonMap, expressions, loose_name, normalize_name
from rollbook_domain.systems.custom.definition.file_format import GameSpec

Expression = expressions.Expression
Path = tuple[str, ...]  # of keys in the file

# What a check's outcomes, and the steps after it, can read of the roll.
OF_THE_ROLL = ("total", "against", "margin", "natural", "highest", "lowest", "doubles")
RESERVED = frozenset(
    (
        *OF_THE_ROLL,
        *expressions.FUNCTIONS,
        *("score", "rank", "modifier", "success", "target", "item", "xp", "has", "count", "checks"),
        *("otherwise", "and", "or", "not", "maxhealth"),
    )
)

# The key in which each kind of step has its formula.
HOLDS_AMOUNT = {"lose": "by", "gain": "by", "set": "to", "condition": "turns", "roll": "dice"}


class Fault(Exception):
    """Something wrong in a file, and the keys that lead to it."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path, self.cause = path, cause


@lru_cache(maxsize=4096)
def path_of(name: str) -> Path:
    """`target.Hit Points.max` is `("target", "hitpoints", "max")`."""
    return tuple(map(loose_name, name.split(".")))


def reads_target(formula: Expression) -> bool:
    return any(
        isinstance(each, expressions.Name) and path_of(each.text)[0] == "target" for each in formula.walk()
    )


@frozen(eq=False, kw_only=True)
class Field:
    name: str
    kind: FieldKind
    group: str
    short: str | None = None
    text: str = ""
    formula: Expression | None = None  # a number's base, a formula, or a pool's maximum
    floor: Expression | None = None  # of a pool
    begins: Expression | None = None  # of a pool that does not begin full
    options: tuple[str, ...] = ()
    start: int = 0  # this and the rest are about a number's rank
    lowest: int = 0
    highest: Expression | None = None
    limit: Expression | None = None
    budget: str | None = None
    cost: Expression | None = None
    price: Expression | None = None
    improve: Expression | None = None
    gain: Expression | None = None

    @property
    def stored(self) -> str:
        """Its key in the state."""
        return normalize_name(self.name)


@frozen(eq=False)
class Table:
    name: str
    starts: Sequence[int]
    rows: Sequence[Expression]

    def at(self, number: int) -> Expression:
        return self.rows[max(0, bisect_right(self.starts, number) - 1)]


@frozen(eq=False)
class Budget:
    name: str
    points: Expression


@frozen(eq=False, kw_only=True)
class Step:
    verb: Literal["lose", "gain", "set", "condition", "end", "roll", "say", "mark"]
    subject: str = ""  # the pool, the condition, the roll's name, or what is said
    on_target: bool = False
    amount: Expression | None = None
    when: Expression | None = None
    path: Path = ()


@frozen(eq=False, kw_only=True)
class Input:
    name: str
    default: int | bool
    lowest: int
    highest: int
    options: Mapping[str, int]
    text: str = ""


@frozen(eq=False)
class Outcome:
    name: str
    when: Expression | None
    success: bool


@frozen(eq=False, kw_only=True)
class Rule:
    """What a check and an action have in common."""

    name: str
    text: str
    inputs: Mapping[str, Input]
    against: Expression | None
    on: Mapping[str, Sequence[Step]]
    steps: Sequence[Step]

    def after(self, outcome: Outcome | None) -> Iterator[Step]:
        yield from self.on.get(loose_name(outcome.name), ()) if outcome else ()
        yield from self.steps

    @property
    def every_step(self) -> list[Step]:
        return [*(step for steps in self.on.values() for step in steps), *self.steps]


@frozen(eq=False, kw_only=True)
class Check(Rule):
    tests: Sequence[Field]
    roll: Expression
    outcomes: Sequence[Outcome]

    @property
    def formulas(self) -> list[Expression]:
        of_steps = (each for step in self.every_step for each in (step.amount, step.when))
        return [
            each for each in (self.roll, self.against, *(o.when for o in self.outcomes), *of_steps) if each
        ]


@frozen(eq=False, kw_only=True)
class Action(Rule):
    check: Check | None
    score: Expression | None
    target: Literal["enemy", "ally", "anyone"] | None
    range: Expression | None
    item: str | None  # a tag
    uses_up: bool
    actions: int
    cost: Sequence[tuple[Field, Expression]]
    needs: Expression | None


@frozen(eq=False)
class Turns:
    order: Sequence[Expression]
    actions: Expression
    move: Expression
    unit: str
    cell: int
    steps: Sequence[Step]


@define(eq=False)
class Definition:
    """The reader fills it in, and then it never changes."""

    spec: GameSpec
    mark: str  # a digest of the file
    fields: dict[str, Field] = field(factory=dict)
    named: dict[str, Field] = field(factory=dict)  # by short names too
    tables: dict[str, Table] = field(factory=dict)
    budgets: dict[str, Budget] = field(factory=dict)
    checks: dict[str, Check] = field(factory=dict)
    actions: dict[str, Action] = field(factory=dict)
    content: dict[str, dict[str, Entry]] = field(factory=dict)  # by shelf and normalized name
    characters: list[JsonMap] = field(factory=list)
    rest: Sequence[Step] = ()
    with_dice: set[str] = field(factory=set)  # the fields and tables that hold dice
    health: Field = field(init=False)
    turns: Turns = field(init=False)

    def field_named(self, name: str) -> Field | None:
        return self.named.get(loose_name(name))

    def of_kind(self, *kinds: FieldKind) -> list[Field]:
        return [each for each in self.fields.values() if each.kind in kinds]

    def rolls(self, of: Field) -> bool:
        return loose_name(of.name) in self.with_dice

    def usual_check(self, of: Field) -> Check | None:
        return next((each for each in self.checks.values() if of in each.tests), None)

    def needs_target(self, check: Check) -> bool:
        return any(map(reads_target, check.formulas)) or any(step.on_target for step in check.every_step)
