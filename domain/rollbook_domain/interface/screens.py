"""What a system tells the page, so that the generic screens can play it while running no rule.

A system that uses them returns `Screens` from `RuleSystem.screens`, and has a `GenericSheet` and
`GenericActions`. Whatever can be done is an `Offer` of one of its own commands.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from attrs import field, frozen

from rollbook_domain.interface.character_file import CharacterFile, Points
from rollbook_events.bounds import Name
from rollbook_events.plain import JsonMap

FieldKind = Literal["number", "formula", "pool", "choice", "flag", "text"]
Extra = Literal[
    "target", "field", "inputs", "against", "modifier", "switches", "audience", "label", "by", "to"
]


class Offer(TypedDict):
    """Send `command` with `args`, the `character`, and whichever arguments in `takes` the user gives."""

    name: str
    command: str
    args: JsonMap
    takes: Sequence[Extra]
    text: NotRequired[str]
    group: NotRequired[str]
    summary: NotRequired[str]  # such as "1d20+3" or "1d8+2, range 30 feet"
    cost: NotRequired[str]  # such as "1 action, 2 Mana" or "14 XP"
    why_not: NotRequired[str]  # the rule that would refuse it just now
    aims_at: NotRequired[Literal["enemy", "ally", "anyone"]]  # with `target`. Only an enemy is never oneself.
    reach: NotRequired[int]  # in cells of the map
    fields: NotRequired[Sequence[str]]  # with `field`: those to choose from
    form: NotRequired[str]  # with `inputs`: a key of the actions' `forms`
    odds: NotRequired[str]  # a query that takes the same arguments, and answers with `Odds`


class InputOption(TypedDict):
    name: str
    value: int


class FormInput(TypedDict):
    """It is a flag if its default is true or false. Otherwise send a number."""

    name: str
    default: int | bool
    text: NotRequired[str]
    lowest: NotRequired[int]
    highest: NotRequired[int]
    options: NotRequired[Sequence[InputOption]]


class OutcomeChance(TypedDict):
    name: str
    success: bool
    per_mille: int


class Working(TypedDict):
    label: str
    value: int


class Odds(TypedDict):
    """`outcomes` is empty where they hang on numbers that this seat may not know."""

    roll: str
    parts: Sequence[Working]
    against: Sequence[Working]
    opposed: bool
    outcomes: Sequence[OutcomeChance]
    exact: bool  # or else estimated, from a fixed sample of rolls


class SheetLine(TypedDict):
    """Its value is under `name` in the sheet's `values`, and so is its working in `character.values`."""

    name: str
    kind: FieldKind
    short: NotRequired[str]
    text: NotRequired[str]
    options: NotRequired[Sequence[str]]
    change: NotRequired[Offer]  # by hand: a pool `by` an amount, or any other `to` a value


class SheetGroup(TypedDict):
    name: str
    lines: Sequence[SheetLine]


class SheetFeat(TypedDict):
    name: str
    text: str


class GenericLayout(TypedDict):
    system: Literal["generic"]
    groups: Sequence[SheetGroup]
    feats: Sequence[SheetFeat]


class GenericValues(TypedDict):
    name: str
    health: int
    max_health: int
    health_name: str  # the pool that is health
    xp: int
    values: Mapping[str, int | bool | str]  # a formula with dice is text, such as "1d4+1"
    most: Mapping[str, int]  # of each pool
    marked: Sequence[str]  # numbers that may be improved by a roll
    points: Sequence[Points]


class GenericSheet(GenericLayout, GenericValues):
    pass


class GenericChecks(TypedDict):
    checks: Sequence[Offer]  # one whose name is that of a line of the sheet rolls that line
    forms: Mapping[str, Sequence[FormInput]]
    switches: Sequence[str]


class GenericTurn(TypedDict):
    actions: Sequence[Offer]
    actions_left: int | None  # both null outside a fight
    move_left: int | None
    unit: str  # of `move_left`, and of `distance` in the command `move`


class GenericAdvances(TypedDict):
    advances: Sequence[Offer]


class GenericActions(GenericChecks, GenericTurn, GenericAdvances):
    pass


class BuilderOption(TypedDict):
    name: str
    text: str


class BuilderField(TypedDict):
    """`character.appraise` gives a number's `limits`, and the points left in each budget."""

    name: str
    kind: FieldKind  # a number, choice, flag or text
    start: int | bool | str
    text: NotRequired[str]
    budget: NotRequired[str]
    options: NotRequired[Sequence[BuilderOption]]


class BuilderGroup(TypedDict):
    name: str
    fields: Sequence[BuilderField]


class BuilderFeat(TypedDict):
    name: str
    text: str
    budget: str
    cost: int


class Grant(TypedDict):
    """For the GM: send `command` with `args`, the `character`, and one of `options` as `argument`."""

    name: str
    command: str
    args: JsonMap
    argument: str
    options: Sequence[BuilderOption]


class Screens(TypedDict):
    """The builder makes a `GenericFile` from `groups` and `feats`."""

    title: str
    text: str
    groups: Sequence[BuilderGroup]
    feats: Sequence[BuilderFeat]
    ready_made: Sequence[JsonMap]  # character files to start from
    callable: Sequence[str]  # what `check.call` takes as `skill`. It is answered by `check` with `call`.
    grants: Sequence[Grant]
    outcomes: Mapping[str, bool]  # by name, whether each is a success


@frozen(kw_only=True)
class GenericFile(CharacterFile):
    """A number among the `fields` is the rank that is bought, before its base and any effects."""

    fields: Mapping[Name, int | bool | str] = field(factory=dict)
    feats: tuple[Name, ...] = ()
