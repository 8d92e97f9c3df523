"""Reading a game file. A fault is refused with its line."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any, TypeVar, cast

from attrs import fields_dict

from rollbook_domain.sdk import (
    Entry,
    JsonMap,
    Name,
    Refusal,
    expressions,
    from_file,
    line_in,
    listed,
    loose_name,
    near,
    normalize_keys,
    normalize_name,
    read_document,
    read_formula,
)
from rollbook_domain.systems.custom.definition import file_format as written
from rollbook_domain.systems.custom.definition.model import (
    HOLDS_AMOUNT,
    RESERVED,
    Action,
    Budget,
    Check,
    Definition,
    Expression,
    Fault,
    Field,
    Input,
    Outcome,
    Path,
    Step,
    Table,
    Turns,
)
from rollbook_domain.systems.custom.definition.validation import validate
from rollbook_events.custom.content import Feat, Gear, ListedCondition, Opponent

T = TypeVar("T")

GAME_FIELDS = 300
GAME_RULES = 100  # of each: checks, actions, tables, budgets
GAME_ENTRIES = 500  # on each shelf, and rows in a table
GAME_STEPS = 20  # in one list; also outcomes, inputs, costs and ready-made characters

SHELVES: Mapping[str, type[Entry]] = {
    "items": Gear,
    "feats": Feat,
    "conditions": ListedCondition,
    "opponents": Opponent,
}
_VERBS = ("lose", "gain", "set", "condition", "end", "roll", "say", "mark")


@lru_cache(maxsize=64)
def read_game(source: str, filename: str) -> Definition:
    document = read_document(source, filename)
    try:
        definition = _Reader(_decoded(document, written.GameSpec, ()), source).definition
        validate(definition)
    except Fault as fault:
        raise located(fault, source, filename) from None
    return definition


def without_secrets(source: str, filename: str) -> str:
    """A sound file as players may have it: in JSON, with no opponents, demo or comments."""
    document = normalize_keys(read_document(source, filename))
    rules = {key: each for key, each in document.items() if key not in ("opponents", "demo")}
    text = json.dumps(rules, ensure_ascii=False, separators=(",", ":"))
    read_document(text, "game.json")  # written out, it must still be within the limits of a file
    return text


def located(fault: Fault, source: str, filename: str) -> Refusal:
    place, path = ": ".join(fault.path), fault.path
    # The decoder puts the rest of the path in front of its own message, and names the last key in it.
    *inner, cause = fault.cause.split(": ")
    key = re.match(
        r'(?i)there is no field (.*?)\.(?: |$)|(?:the )?(?:value of ")?(.*?)"? (?:must|may) ', cause
    )
    line = line_in(source, filename, [*path, *inner, *filter(None, key.groups() if key else ())])
    return Refusal("invalid", ": ".join(filter(None, (f"Line {line}" if line else "", place, fault.cause))))


def _decoded(value: object, cls: Any, path: Path) -> Any:
    try:
        return from_file(value, cls)
    except Refusal as refusal:
        raise Fault(path, refusal.message) from None


def _formula(text: str | int, *path: str) -> Expression:
    try:
        return read_formula(str(text))
    except Refusal as refusal:
        raise Fault(path, refusal.message) from None


def _optional(text: str | int | None, *path: str) -> Expression | None:
    return None if text is None else _formula(text, *path)


def _at_most(most: int, things: Any, *path: str) -> None:
    if len(things) > most:
        raise Fault(path, f"there may be {most} of these, not {len(things):,}")


def _keyed(things: Mapping[str, T], most: int, *path: str) -> Iterable[tuple[str, str, T]]:
    """Each with its loose name and its name."""
    _at_most(most, things, *path)
    seen: set[str] = set()
    for name, thing in things.items():
        if loose_name(name) in seen:
            raise Fault((*path, name), "this name is given twice")
        seen.add(loose_name(name))
        yield loose_name(name), name, thing


def _among(name: str, known: Mapping[str, T], noun: str, *path: str) -> T:
    if (found := known.get(loose_name(name))) is None:
        names = [getattr(each, "name", each) for each in known.values()]
        raise Fault(path, f"there is no {noun} called {name}.{near(name, map(str, names))}")
    return found


class _Reader:
    def __init__(self, spec: written.GameSpec, source: str) -> None:
        self.definition = game = Definition(spec, sha256(source.encode()).hexdigest()[:8])
        for key, name, points in _keyed(spec.budgets, GAME_RULES, "budgets"):
            game.budgets[key] = Budget(name, _formula(points, "budgets", name))
        for _, name, group in _keyed(spec.sheet, GAME_FIELDS, "sheet"):
            self.group(name, group)
        game.health = self.health(spec.health)
        for key, name, rows in _keyed(spec.tables, GAME_RULES, "tables"):
            self.claim(name, "tables", name)
            game.tables[key] = _table(name, rows)
        for shelf, holds in SHELVES.items():
            entries = _keyed(getattr(spec, shelf), GAME_ENTRIES, shelf)
            game.content[shelf] = {normalize_name(n): _entry(holds, each, shelf, n) for _, n, each in entries}
        for key, name, check in _keyed(spec.checks, GAME_RULES, "checks"):
            game.checks[key] = self.check(name, check)
        for key, name, action in _keyed(spec.actions, GAME_RULES, "actions"):
            game.actions[key] = self.action(name, action)
        game.turns, game.rest = self.turns(spec.turns), self.steps(spec.rest.steps, "rest", "steps")
        for _, name, sheet in _keyed(spec.characters, GAME_STEPS, "characters"):
            game.characters.append({**sheet, "name": name})

    def claim(self, name: str, *path: str, fields_only: bool = False) -> None:
        """Refuse a name that a formula could not tell from another."""
        key, game = loose_name(name), self.definition
        if key in RESERVED or re.fullmatch(r"d(?:[0-9]+|f)|[0-9]+", key):
            raise Fault(path, f"{name} already means something in a formula: choose another name")
        if re.search(r"[.{}]", name):
            raise Fault(path, "a name cannot hold a full stop or a brace")
        if key in game.named or (key in game.tables and not fields_only):
            raise Fault(path, f"{name} is the name of something else already")

    def add(self, section: str, field: Field) -> None:
        game = self.definition
        for name in filter(None, (field.name, field.short)):
            self.claim(name, "sheet", field.group, section, field.name)
            game.named[loose_name(name)] = field
        game.fields[loose_name(field.name)] = field
        _at_most(GAME_FIELDS, game.fields, "sheet", field.group, section, field.name)

    def group(self, group: str, spec: written.GroupSpec) -> None:
        path = ("sheet", group)
        for name, options in _by_name(spec.choices, (), *path, "choices"):
            _at_most(GAME_ENTRIES, options, *path, "choices", name)
            self.add("choices", Field(name=name, kind="choice", group=group, options=options))
        for name in spec.texts:
            self.add("texts", Field(name=name, kind="text", group=group))
        for name, number in _by_name(spec.numbers, written.NumberSpec(), *path, "numbers"):
            own = number if isinstance(number, written.NumberSpec) else written.NumberSpec(base=number)
            self.add("numbers", self.number(name, group, own, spec))
        for name, given in spec.formulas.items():
            each = given if isinstance(given, written.FormulaSpec) else written.FormulaSpec(formula=given)
            formula = _formula(each.formula, *path, "formulas", name)
            self.add(
                "formulas",
                Field(
                    name=name, kind="formula", group=group, short=each.short, text=each.text, formula=formula
                ),
            )
        for name, pool in spec.pools.items():
            self.pool(name, group, pool if isinstance(pool, written.PoolSpec) else written.PoolSpec(max=pool))
        for name in spec.flags:
            self.add("flags", Field(name=name, kind="flag", group=group))

    def number(self, name: str, group: str, own: written.NumberSpec, shared: written.GroupSpec) -> Field:
        def setting(key: str) -> tuple[Any, *Path]:
            if getattr(own, key) is None:
                return getattr(shared, key), "sheet", group, key
            return getattr(own, key), "sheet", group, "numbers", name, key

        (start, *_), (lowest, *where), (budget, *place) = setting("start"), setting("min"), setting("budget")
        start = max(0, lowest or 0) if start is None else start
        if lowest is not None and lowest > start:
            raise Fault(tuple(where), f"{name} would start at {start}, which is under this")
        return Field(
            name=name,
            kind="number",
            group=group,
            short=own.short,
            text=own.text,
            formula=_optional(*setting("base")),
            start=start,
            lowest=start if lowest is None else lowest,
            highest=_optional(*setting("max")),
            limit=_optional(*setting("limit")),
            budget=budget and _among(budget, self.definition.budgets, "budget", *place).name,
            cost=_optional(*setting("cost")),
            price=_optional(*setting("price")),
            improve=_optional(*setting("improve")),
            gain=_optional(*setting("gain")),
        )

    def pool(self, name: str, group: str, spec: written.PoolSpec) -> None:
        path = ("sheet", group, "pools", name)
        field = Field(
            name=name,
            kind="pool",
            group=group,
            short=spec.short,
            text=spec.text,
            formula=_formula(spec.max, *path, "max"),
            floor=_formula(spec.min, *path, "min"),
            begins=_optional(spec.start, *path, "start"),
        )
        self.add("pools", field)

    def pools(self) -> dict[str, Field]:
        return {key: each for key, each in self.definition.named.items() if each.kind == "pool"}

    def health(self, name: str) -> Field:
        """Everyone has some health, for the roster to show and the GM to take."""
        if name == "Health" and not self.definition.field_named(name):
            self.pool(name, name, written.PoolSpec(max=10))
        health = _among(name, self.pools(), "pool", "health")
        if health.begins:
            raise Fault(("sheet", health.group, "pools", health.name, "start"), "health always starts full")
        if (other := self.definition.field_named("Health")) and other is not health:
            raise Fault(
                ("health",), "a field is called Health already: rename it, or make it the health pool"
            )
        return health

    def steps(self, specs: tuple[written.StepSpec, ...], *path: str) -> list[Step]:
        _at_most(GAME_STEPS, specs, *path)
        return [self.step(spec, *path, f"entry {number}") for number, spec in enumerate(specs, 1)]

    def step(self, spec: written.StepSpec, *path: str) -> Step:
        given = [key for key in fields_dict(written.StepSpec) if getattr(spec, key) is not None]
        verbs = [key for key in given if key in _VERBS and getattr(spec, key)]
        if len(verbs) != 1:
            raise Fault(path, f"a step does one thing, which may be {listed(_VERBS, 'or')}")
        verb: Any = verbs[0]
        holder = HOLDS_AMOUNT.get(verb, "")
        if stray := next((key for key in given if key not in (*_VERBS, holder, "when")), None):
            raise Fault((*path, stray), f"this does not go with {verb}" + (holder and f": use {holder}"))
        if verb in ("set", "roll") and holder not in given:
            raise Fault(path, f"{verb} needs {holder}")
        subject, on_target = "" if verb == "mark" else getattr(spec, verb), False
        owner, dot, rest = subject.partition(".")
        if verb not in ("say", "roll") and dot and loose_name(owner) == "target":
            subject, on_target = rest.strip(), True
        if verb in ("lose", "gain", "set") and loose_name(subject) != "xp":
            subject = _among(subject, self.pools(), "pool", *path, verb).name
        elif verb in ("lose", "set"):
            raise Fault((*path, verb), "a step can only gain XP")
        elif verb in ("condition", "end"):
            conditions = {loose_name(c.name): c for c in self.definition.content["conditions"].values()}
            subject = _among(subject, conditions, "condition", *path, verb).name
        elif verb == "roll":
            self.claim(subject, *path, verb)
        amount = _optional(getattr(spec, holder, None), *path, holder)
        when = _optional(spec.when, *path, "when")
        return Step(verb=verb, subject=subject, on_target=on_target, amount=amount, when=when, path=path)

    def rule(
        self, name: str, spec: written.CheckSpec | written.ActionSpec, outcomes: Iterable[Outcome], *path: str
    ) -> dict[str, Any]:
        known, on, inputs = {loose_name(each.name): each for each in outcomes}, {}, {}
        for key, outcome, steps in _keyed(spec.on, GAME_STEPS, *path, "on"):
            _among(outcome, known, "outcome", *path, "on", outcome)
            on[key] = self.steps(steps, *path, "on", outcome)
        for key, asked, given in _keyed(spec.inputs, GAME_STEPS, *path, "inputs"):
            self.claim(asked, *path, "inputs", asked)
            inputs[key] = _input(asked, given, *path, "inputs", asked)
        return {
            "name": name,
            "text": spec.text,
            "inputs": inputs,
            "against": _optional(spec.against, *path, "against"),
            "on": on,
            "steps": self.steps(spec.steps, *path, "steps"),
        }

    def check(self, name: str, spec: written.CheckSpec) -> Check:
        path, game = ("checks", name), self.definition
        testable = [each for each in game.fields.values() if each.kind in ("number", "formula", "pool")]
        names = {loose_name(n): n for each in testable for n in (each.group, each.name)}
        wanted = [_among(each, names, "group or number", *path, "tests", each) for each in spec.tests]
        outcomes = _outcomes(spec, *path)
        return Check(
            **self.rule(name, spec, outcomes, *path),
            tests=[each for each in testable if each.group in wanted or each.name in wanted],
            roll=_formula(spec.roll, *path, "roll"),
            outcomes=outcomes,
        )

    def action(self, name: str, spec: written.ActionSpec) -> Action:
        path, game = ("actions", name), self.definition
        check = _among(spec.check, game.checks, "check", *path, "check") if spec.check else None
        for key, needed in (
            ("score", "check"),
            ("against", "check"),
            ("range", "target"),
            ("uses_up", "item"),
        ):
            if getattr(spec, key) not in (None, False) and getattr(spec, needed) is None:
                raise Fault((*path, key), f"this needs the action to have a {needed}")
        rule = self.rule(name, spec, check.outcomes if check else (), *path)
        rule["inputs"] = {**(check.inputs if check else {}), **rule["inputs"]}
        cost = [
            (_among(pool, self.pools(), "pool", *path, "cost", pool), _formula(amount, *path, "cost", pool))
            for _, pool, amount in _keyed(spec.cost, GAME_STEPS, *path, "cost")
        ]
        return Action(
            **rule,
            check=check,
            score=_optional(spec.score, *path, "score"),
            target=spec.target,
            range=_optional(spec.range, *path, "range"),
            item=spec.item,
            uses_up=spec.uses_up,
            actions=spec.actions,
            cost=cost,
            needs=_optional(spec.needs, *path, "needs"),
        )

    def turns(self, spec: written.TurnsSpec) -> Turns:
        _at_most(GAME_STEPS, spec.order, "turns", "order")
        return Turns(
            [_formula(each, "turns", "order") for each in spec.order],
            _formula(spec.actions, "turns", "actions"),
            _optional(spec.move, "turns", "move") or expressions.Literal(6 * spec.cell),
            spec.unit,
            spec.cell,
            self.steps(spec.steps, "turns", "steps"),
        )


def _by_name(given: Mapping[str, T] | list[object], plain: T, *path: str) -> list[tuple[str, T]]:
    """A list of names is short for a map in which each has nothing of its own."""
    if isinstance(given, list):
        return [(name, plain) for name in _decoded(given, tuple[Name, ...], path)]
    return list(given.items())


def _table(name: str, rows: Mapping[str, str | int]) -> Table:
    _at_most(GAME_ENTRIES, rows, "tables", name)
    by_start: dict[int, Expression] = {}
    for start, row in rows.items():
        if not re.fullmatch(r"[-+]?[0-9]{1,12}", start) or int(start) in by_start:
            raise Fault(("tables", name, start), "a row is named once, by the number at which it starts")
        by_start[int(start)] = _formula(row, "tables", name, start)
    if not by_start:
        raise Fault(("tables", name), "a table needs a row, such as 1 = 0")
    return Table(name, sorted(by_start), [by_start[start] for start in sorted(by_start)])


def _entry(holds: type[Entry], given: JsonMap, *path: str) -> Entry:
    try:
        fields = {**normalize_keys(given), "name": path[-1]}
    except Refusal as refusal:
        raise Fault(path, refusal.message) from None
    if isinstance(effects := fields.get("effects"), dict) and "target" not in normalize_keys(effects):
        fields["effects"] = [{"target": target, "value": value} for target, value in effects.items()]
    entry: Entry = _decoded(fields, holds, path)
    return entry


def _input(name: str, given: written.InputSpec | int | bool | str, *path: str) -> Input:
    if isinstance(given, str):
        given = cast("int", _decoded(given, bool if given.isalpha() else int, path))
    spec = given if isinstance(given, written.InputSpec) else written.InputSpec(default=given)
    _at_most(GAME_STEPS, spec.options, *path, "options")
    values = list(spec.options.values())
    default = next(iter(values), max(0, spec.min)) if spec.default is None else spec.default
    lowest, highest = (min(values), max(values)) if values else (spec.min, spec.max)
    if not lowest <= default <= highest or (values and default not in values):
        raise Fault((*path, "default"), f"{name} cannot be {default}, by its own options, min and max")
    return Input(
        name=name, default=default, lowest=lowest, highest=highest, options=spec.options, text=spec.text
    )


def _outcomes(spec: written.CheckSpec, *path: str) -> list[Outcome]:
    usual = {"Success": "total >= against", "Failure": "otherwise"} if spec.against is not None else {}
    given = list(_keyed(spec.outcomes or usual, GAME_STEPS, *path, "outcomes"))
    names = {key: name for key, name, _ in given}
    named = spec.failures if spec.failures is not None else list(names.values())[-1:]
    failures = [_among(each, names, "outcome", *path, "failures", each) for each in named]
    for number, (_, name, when) in enumerate(given, 1):
        if (loose_name(when) == "otherwise") != (number == len(given)):
            raise Fault((*path, "outcomes", name), 'the last outcome, and no other, must be "otherwise"')
    return [
        Outcome(
            name,
            None if loose_name(when) == "otherwise" else _formula(when, *path, "outcomes", name),
            name not in failures,
        )
        for _, name, when in given
    ]
