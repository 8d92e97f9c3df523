"""A game file as it is written. Logs hold such files for ever, so no key ever goes or changes its meaning.

Where a type allows a bare `list` or `dict`, that is a short way to write the other.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from rollbook_domain.sdk import Between, Count, JsonMap, Name, Text

Formula = str | int
Small = Annotated[int, Between(-1_000_000, 1_000_000)]


@frozen(kw_only=True)
class NumberSettings:
    """What is left out of a number is taken from its group."""

    base: Formula | None = None
    start: Small | None = None
    min: Small | None = None
    max: Formula | None = None
    limit: Formula | None = None
    budget: Name | None = None
    cost: Formula | None = None
    price: Formula | None = None
    improve: Formula | None = None
    gain: Formula | None = None


@frozen(kw_only=True)
class NumberSpec(NumberSettings):
    short: Name | None = None
    text: Text = ""


@frozen(kw_only=True)
class FormulaSpec:
    formula: Formula
    short: Name | None = None
    text: Text = ""


@frozen(kw_only=True)
class PoolSpec:
    max: Formula
    min: Formula = 0
    start: Formula | None = None
    short: Name | None = None
    text: Text = ""


@frozen(kw_only=True)
class GroupSpec(NumberSettings):
    choices: Mapping[Name, tuple[Name, ...]] | list = field(factory=dict)  # type: ignore[type-arg]
    texts: tuple[Name, ...] = ()
    numbers: Mapping[Name, NumberSpec | str | int] | list = field(factory=dict)  # type: ignore[type-arg]
    formulas: Mapping[Name, FormulaSpec | str | int] = field(factory=dict)
    pools: Mapping[Name, PoolSpec | str | int] = field(factory=dict)
    flags: tuple[Name, ...] = ()


@frozen(kw_only=True)
class StepSpec:
    lose: Name | None = None
    gain: Name | None = None
    set: Name | None = None
    condition: Name | None = None
    end: Name | None = None
    roll: Name | None = None
    say: Text | None = None
    mark: bool = False
    by: Formula | None = None
    to: Formula | None = None
    dice: Formula | None = None
    turns: Formula | None = None
    when: Formula | None = None


@frozen(kw_only=True)
class InputSpec:
    default: int | bool | None = None
    min: Small = -1000
    max: Small = 1000
    options: Mapping[Name, Small] = field(factory=dict)
    text: Text = ""


@frozen(kw_only=True)
class Consequences:
    text: Text = ""
    inputs: Mapping[Name, InputSpec | int | bool | str] = field(factory=dict)
    on: Mapping[Name, tuple[StepSpec, ...]] = field(factory=dict)
    steps: tuple[StepSpec, ...] = ()


@frozen(kw_only=True)
class CheckSpec(Consequences):
    tests: tuple[Name, ...] = ()
    roll: Formula
    against: Formula | None = None
    outcomes: Mapping[Name, str] = field(factory=dict)
    failures: tuple[Name, ...] | None = None


@frozen(kw_only=True)
class ActionSpec(Consequences):
    check: Name | None = None
    score: Formula | None = None
    against: Formula | None = None
    target: Literal["enemy", "ally", "anyone"] | None = None
    range: Formula | None = None
    item: Name | None = None
    uses_up: bool = False
    actions: Annotated[int, Between(0, 100)] = 1
    cost: Mapping[Name, Formula] = field(factory=dict)
    needs: Formula | None = None


@frozen(kw_only=True)
class TurnsSpec:
    order: tuple[Formula, ...] = ()
    actions: Formula = 1
    move: Formula | None = None
    unit: Name = "steps"
    cell: Annotated[int, Between(1, 100)] = 1
    steps: tuple[StepSpec, ...] = ()


@frozen(kw_only=True)
class RestSpec:
    hours: Count = 0
    steps: tuple[StepSpec, ...] = ()


@frozen(kw_only=True)
class DemoSpec:
    title: Name
    text: Text = ""
    opponents: tuple[Name, ...] = ()
    hidden: tuple[Name, ...] = ()
    grid: Literal["square", "hex"] = "square"
    map: Text = ""


@frozen(kw_only=True)
class GameSpec:
    name: Name
    text: Text = ""
    format: Annotated[int, Between(1, 1)] = 1
    health: Name = "Health"
    budgets: Mapping[Name, Formula] = field(factory=dict)
    tables: Mapping[Name, Mapping[Name, Formula]] = field(factory=dict)
    sheet: Mapping[Name, GroupSpec] = field(factory=dict)
    checks: Mapping[Name, CheckSpec] = field(factory=dict)
    actions: Mapping[Name, ActionSpec] = field(factory=dict)
    turns: TurnsSpec = field(factory=TurnsSpec)
    rest: RestSpec = field(factory=RestSpec)
    items: Mapping[Name, JsonMap] = field(factory=dict)
    feats: Mapping[Name, JsonMap] = field(factory=dict)
    conditions: Mapping[Name, JsonMap] = field(factory=dict)
    opponents: Mapping[Name, JsonMap] = field(factory=dict)
    characters: Mapping[Name, JsonMap] = field(factory=dict)
    demo: DemoSpec | None = None
