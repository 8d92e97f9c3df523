"""Checking a whole game: its formulas in their places, its entries, and that no number depends on itself."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rollbook_domain.sdk import Effect, Entry, Refusal, expressions, from_file, limits, loose_name, near
from rollbook_domain.systems.custom.definition.formula_checks import (
    Content,
    Context,
    FormulaChecker,
    has_dice,
)
from rollbook_domain.systems.custom.definition.model import (
    HOLDS_AMOUNT,
    OF_THE_ROLL,
    Action,
    Check,
    Definition,
    Expression,
    Fault,
    Field,
    Path,
    Rule,
    Step,
    path_of,
)
from rollbook_events.custom.content import Feat, Gear, ListedCondition, Opponent

FORMULA_DEPTH = 120  # of operations inside each other, counting through the fields that a formula names
FORMULA_PARTS = 10_000  # in all that is worked out to draw one sheet
_A_NAMED_FIELD = 4  # what going through one counts as

_SHEET = Context()
_SECTIONS = {"number": "numbers", "formula": "formulas", "pool": "pools"}


def validate(game: Definition) -> None:
    _check_size(game)
    for key, table in game.tables.items():
        for start, row in zip(table.starts, table.rows, strict=True):
            if any(isinstance(each, expressions.Name | expressions.Call) for each in row.walk()):
                raise Fault(("tables", table.name, str(start)), "a row holds a number or dice, and no names")
        if any(has_dice(game, row) for row in table.rows):
            game.with_dice.add(key)
    depths: dict[Field, int] = {}
    for field in game.of_kind("number", "formula", "pool"):
        _depth(game, field, (), depths)
    checker = Checker(game, game.content)
    for shelf, entries in game.content.items():
        for entry in entries.values():
            checker.entry(entry, shelf, entry.name)
    checker.rules()


def _check_size(game: Definition) -> None:
    """A group's settings count once for each of its numbers, and a check once for each that it tests."""
    uses: Counter[Expression | None] = Counter()
    for f in game.fields.values():
        uses.update((f.formula, f.floor, f.begins, f.highest, f.limit, f.cost, f.price))
    for check in game.checks.values():
        uses.update((check.roll, check.against) * max(1, len(check.tests)))
    for action in game.actions.values():
        rolled = (action.check.roll, action.check.against) if action.check else ()
        uses.update((*rolled, action.score, action.against, action.range, action.needs))
        uses.update(amount for _, amount in action.cost)
    uses.update(each.points for each in game.budgets.values())
    parts = sum(times * len(list(each.walk())) for each, times in uses.items() if each)
    texts = (
        getattr(e, "needs", None) or getattr(e, "when", None)
        for s in game.content.values()
        for e in s.values()
    )
    parts += sum(len(text) // 2 for text in texts if text)
    if parts > FORMULA_PARTS:
        raise Fault(
            (), f"A sheet's formulas may have {FORMULA_PARTS:,} parts in all, and these have {parts:,}"
        )


def _place(field: Field) -> Path:
    return "sheet", field.group, _SECTIONS[field.kind], field.name


def _height(node: Expression) -> int:
    return 1 + max(map(_height, node.parts), default=0)


def _depth(game: Definition, field: Field, above: tuple[Field, ...], depths: dict[Field, int]) -> int:
    """Refuse a cycle, and note on the way which formulas hold dice."""
    if field in above:
        cycle = " needs ".join(each.name for each in (*above[above.index(field) :], field))
        raise Fault(_place(field), f"this goes round in a circle: {cycle}")
    if field not in depths and len(above) * _A_NAMED_FIELD <= FORMULA_DEPTH:
        formulas = [each for each in (field.formula, field.floor, field.begins) if each]
        names = (node for each in formulas for node in each.walk() if isinstance(node, expressions.Name))
        paths = (path_of(name.text) for name in names)
        needed = [game.named[path[0]] for path in paths if path[0] in game.named and path[1:] != ("rank",)]
        below = max((_depth(game, each, (*above, field), depths) for each in needed), default=0)
        depths[field] = below + _A_NAMED_FIELD + max(map(_height, formulas), default=0)
        if field.kind == "formula" and has_dice(game, formulas[0]):
            game.with_dice.add(loose_name(field.name))
    if depths.get(field, FORMULA_DEPTH + 1) > FORMULA_DEPTH:
        raise Fault(_place(field), "this is at the end of too long a chain of formulas: shorten it")
    return depths[field]


class Checker(FormulaChecker):
    """`content` may hold a table's homebrew too."""

    def __init__(self, definition: Definition, content: Content) -> None:
        super().__init__(definition, content)
        self.names = {
            shelf: {loose_name(e.name): e.name for e in content[shelf].values()} for shelf in content
        }
        numbers = [
            each for each in definition.of_kind("number", "formula", "pool") if not definition.rolls(each)
        ]
        targets = [name for each in numbers for name in (each.name, each.short, each.group) if name]
        targets += [each.name for each in (*definition.checks.values(), *definition.actions.values())]
        self.targets = {loose_name(name): name for name in (*targets, "max_health", "checks")}

    def rules(self) -> None:
        game = self.game
        for table in game.tables.values():
            for start, row in zip(table.starts, table.rows, strict=True):
                self.check(row, _SHEET.rolling, "tables", table.name, str(start))
        for budget in game.budgets.values():
            self.check(budget.points, _SHEET, "budgets", budget.name)
        for field in game.of_kind("number", "formula", "pool"):
            self._settings(field)
        for check in game.checks.values():
            self._check(check)
        for action in game.actions.values():
            self._action(action)
        for formula in game.turns.order:
            self.check(formula, _SHEET.rolling, "turns", "order")
        self.check(game.turns.actions, _SHEET, "turns", "actions")
        self.check(game.turns.move, _SHEET, "turns", "move")
        self._steps(game.turns.steps, _SHEET)
        self._steps(game.rest, _SHEET)
        if demo := game.spec.demo:
            self._listed("opponents", demo.opponents, "demo", "opponents")
            self._listed("opponents", demo.hidden, "demo", "hidden")

    def _settings(self, field: Field) -> None:
        if field.kind != "number":
            first = _SHEET.rolling if field.kind == "formula" else _SHEET
            self.check(field.formula, first, *_place(field), *(["max"] if field.kind == "pool" else []))
            self.check(field.floor, _SHEET, *_place(field), "min")
            self.check(field.begins, _SHEET, *_place(field), "start")
            return
        scored, group = _SHEET.plus("rank", "score"), self.game.spec.sheet[field.group]
        own = group.numbers.get(field.name) if not isinstance(group.numbers, list) else None
        for key, formula, context in (
            ("base", field.formula, _SHEET),
            ("max", field.highest, _SHEET),
            ("limit", field.limit, _SHEET),
            ("cost", field.cost, _SHEET.plus("rank")),
            ("price", field.price, scored),
            ("improve", field.improve, scored.rolling),
            ("gain", field.gain, scored.rolling),
        ):
            is_own = getattr(own, key, None) is not None or (key == "base" and isinstance(own, str | int))
            self.check(formula, context, *(_place(field) if is_own else ("sheet", field.group)), key)

    def _check(self, check: Check) -> None:
        path, users = ("checks", check.name), [a for a in self.game.actions.values() if a.check is check]
        if dice := next((each for each in check.tests if self.game.rolls(each)), None):
            raise Fault((*path, "tests"), f"{dice.name} holds dice, so it has no score to test")
        context = Context(own=_inputs(check)).plus("modifier", "target")
        if check.tests or any(each.score for each in users):
            context = context.plus("score", "rank")
        self.check(check.roll, context.rolling, *path, "roll")
        self.check(check.against, context.rolling, *path, "against")
        judging = context.plus(*OF_THE_ROLL, "count")
        for outcome in check.outcomes:
            self.check(outcome.when, judging, *path, "outcomes", outcome.name)
        self._consequences(check, judging.plus("success"))

    def _action(self, action: Action) -> None:
        path, check = ("actions", action.name), action.check
        context = Context(own=_inputs(action), tag=action.item or "")
        if action.item:
            tags = {loose_name(tag): tag for item in self.items for tag in item.tags}
            if loose_name(action.item) not in tags:
                hint = near(action.item, tags.values())
                raise Fault((*path, "item"), f"no item has the tag {action.item}.{hint}")
            context = context.plus("item")
        for key, formula in (("score", action.score), ("range", action.range), ("needs", action.needs)):
            self.check(formula, context, *path, key)
        for pool, amount in action.cost:
            self.check(amount, context, *path, "cost", pool.name)
        context = context.plus("target") if action.target else context
        if check:
            if not action.score and any(_reads(each, "score", "rank") for each in check.formulas):
                raise Fault(
                    (*path, "check"), f"{check.name} tests a score: give the action one, as a formula"
                )
            if self.game.needs_target(check) and not action.target:
                raise Fault(
                    (*path, "check"), f'{check.name} needs a target: add target = "enemy" to the action'
                )
            context = context.plus("modifier", *(("score", "rank") if action.score else ()))
            self.check(action.against, context.rolling, *path, "against")
            context = context.plus(*OF_THE_ROLL, "count", "success")
        self._consequences(action, context)

    def _consequences(self, rule: Rule, context: Context) -> None:
        for steps in rule.on.values():
            self._steps(steps, context)
        self._steps(rule.steps, context)

    def _steps(self, steps: Sequence[Step], context: Context) -> None:
        for step in steps:
            if step.on_target and "target" not in context.words:
                raise Fault(step.path, "there is no target here")
            if step.verb == "mark" and "score" not in context.words:
                raise Fault(step.path, "there is nothing to mark, since no score is tested here")
            self.check(step.when, context, *step.path, "when")
            self.check(step.amount, context.rolling, *step.path, HOLDS_AMOUNT.get(step.verb, ""))
            if step.verb == "roll":
                context = context._replace(own=(*context.own, step.subject))

    def _listed(self, shelf: str, names: Iterable[str], *path: str) -> None:
        for name in names:
            if loose_name(name) not in self.names[shelf]:
                hint = near(name, self.names[shelf].values())
                raise Fault((*path, name), f"there is no {shelf[:-1]} called {name}.{hint}")

    def effect(self, effect: Effect, *path: str) -> None:
        if loose_name(effect.target) not in self.targets:
            hint = near(effect.target, self.targets.values())
            raise Fault((*path, effect.target), f"no rule reads an effect on {effect.target}.{hint}")

    def entry(self, entry: Entry, *path: str) -> None:
        for effect in getattr(entry, "effects", ()):
            self.effect(effect, *path, "effects")
        match entry:
            case Gear():
                for stat, value in entry.stats.items():
                    self.check_text(str(value), _SHEET.rolling, (*path, "stats", stat))
            case ListedCondition(when=str(when)):
                self.check_text(when, _SHEET, (*path, "when"))
            case Feat():
                self._feat(entry, *path)
            case Opponent():
                self._listed("feats", entry.feats, *path, "feats")
                self._listed("items", entry.items, *path, "items")
                for name, given in entry.fields.items():
                    if cause := self.wrong_value(name, given):
                        raise Fault((*path, "fields", name), cause)

    def _feat(self, feat: Feat, *path: str) -> None:
        game = self.game
        if feat.needs is not None:
            self.check_text(feat.needs, _SHEET, (*path, "needs"))
        if feat.budget and loose_name(feat.budget) not in game.budgets:
            hint = near(feat.budget, (each.name for each in game.budgets.values()))
            raise Fault((*path, "budget"), f"there is no budget called {feat.budget}.{hint}")
        if feat.choice and game.field_named(feat.choice) not in game.of_kind("choice"):
            hint = near(feat.choice, (each.name for each in game.of_kind("choice")))
            raise Fault((*path, "choice"), f"there is no choice called {feat.choice}.{hint}")
        if max(map(abs, (feat.cost, *feat.stats.values()))) > limits.AMOUNT:
            raise Fault(path, f"a cost or a stat may be at most {limits.AMOUNT:,}")
        self._listed("items", feat.items, *path, "items")

    def wrong_value(self, name: str, value: int | bool | str) -> str | None:
        field = self.game.field_named(name)
        if field is None or self.game.rolls(field):
            names = (each.name for each in self.game.fields.values() if not self.game.rolls(each))
            return f"there is no field to set called {name}.{near(name, names)}"
        return wrong_value(field, as_meant(field, value), options_of(field, self.feats))


def options_of(field: Field, feats: Iterable[Feat]) -> list[str]:
    """Those that a choice lists, and the feats that name it."""
    joining = (
        each.name for each in feats if each.choice and loose_name(each.choice) == loose_name(field.name)
    )
    return list({loose_name(name): name for name in (*field.options, *joining)}.values())


def as_meant(field: Field, value: int | bool | str) -> int | bool | str:
    """As a person types it: "3" for a number, yes for a flag, or 3 for a text."""
    kind: type = {"flag": bool, "text": str, "choice": str}.get(field.kind, int)
    try:
        meant: int | bool | str = from_file(value, kind)
    except Refusal:
        return value
    return meant


def wrong_value(field: Field, value: int | bool | str, options: Sequence[str]) -> str | None:
    match field.kind:
        case "flag":
            return None if isinstance(value, bool) else f"{field.name} is true or false"
        case "text":
            fits = isinstance(value, str) and len(value) <= limits.TEXT_LENGTH // 10
            return None if fits else f"{field.name} is a text of up to {limits.TEXT_LENGTH // 10} characters"
        case "choice":
            if value == "" or loose_name(str(value)[:200]) in map(loose_name, options):
                return None
            return f"{str(value)[:80]} is not a choice of {field.name}.{near(str(value), options)}"
    fits = type(value) is int and abs(value) <= limits.AMOUNT
    return None if fits else f"{field.name} is a whole number, of at most {limits.AMOUNT:,}"


def _inputs(rule: Rule) -> tuple[str, ...]:
    return tuple(each.name for each in rule.inputs.values())


def _reads(formula: Expression, *words: str) -> bool:
    return any(isinstance(each, expressions.Name) and each.key in words for each in formula.walk())
