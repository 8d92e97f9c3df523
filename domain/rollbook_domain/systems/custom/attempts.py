"""One try at a check: what is rolled, what it is against, and which outcome that makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, NotRequired, TypedDict

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    Character,
    Die,
    Game,
    Notation,
    Refusal,
    Sum,
    bind,
    expressions,
    listed,
    loose_name,
    narrowest,
    near,
    normalize_name,
    one_named,
)
from rollbook_domain.systems.custom.definition.model import (
    Action,
    Check,
    Expression,
    Field,
    Input,
    Outcome,
    Step,
    reads_target,
)
from rollbook_domain.systems.custom.numbers import Holds, Scope, effects, rank, reckoned, score
from rollbook_domain.systems.custom.steps import Stage, has_dice
from rollbook_events.custom.play import CheckJudged, CheckReckoned

_MODIFIER = expressions.Name("modifier", "", "modifier")


class Checked(TypedDict):
    """`total` goes only to a seat that sees the dice. An attack may be a `request` instead."""

    total: NotRequired[int]
    outcome: NotRequired[str]
    success: NotRequired[bool]
    request: NotRequired[str]


def switched_on(game: Game, who: Character, switches: Iterable[str]) -> Holds | None:
    """A test of whether an effect's `when` is among `switches`. Refuses a switch that no effect has."""
    named = set()
    for typed in switches:
        known = sorted(effects(game, who.id).conditions())
        if (when := one_named(typed, known)) is None:
            raise Refusal("not_found", f"Nothing of {who.name}'s depends on {typed}.{near(typed, known)}")
        named.add(normalize_name(when))
    return (lambda when: normalize_name(when) in named) if named else None


def read_inputs(asked: Mapping[str, Input], given: Mapping[str, int | bool | str]) -> dict[str, int]:
    """An input with options also takes the name of one."""
    values = {key: int(each.default) for key, each in asked.items()}
    for name, value in given.items():
        if (each := asked.get(loose_name(name))) is None:
            hint = near(name, (each.name for each in asked.values()))
            raise Refusal("not_found", f"This has no input called {name}.{hint}")
        number = (
            each.options.get(one_named(value, each.options) or "") if isinstance(value, str) else int(value)
        )
        if each.options and number not in each.options.values():
            raise Refusal("invalid", f"{each.name} may be {listed(each.options, 'or')}")
        lowest, highest = (0, 1) if isinstance(each.default, bool) else (each.lowest, each.highest)
        if number is None or not lowest <= number <= highest:
            raise Refusal("invalid", f"{each.name} must be from {lowest:,} to {highest:,}")
        values[loose_name(name)] = number
    return values


def unusual(asked: Mapping[str, Input], values: Mapping[str, int]) -> list[str]:
    """The inputs that are not at their default, in words, for all who see the dice."""
    said = []
    for key, each in asked.items():
        if (value := values[key]) != each.default:
            if isinstance(each.default, bool):
                said.append(each.name if value else f"no {each.name}")
            else:
                said.append(f"{each.name} {next((n for n, v in each.options.items() if v == value), value)}")
    return said


def with_score(scope: Scope, tested: Field, holds: Holds | None = None) -> Scope:
    """`score` and `rank` are now those of this field, for the target too."""

    def scored(of: Scope, working: Sum | None) -> dict[str, int]:
        game, who = of.game, of.character
        value = working.total if working else score(game, who, tested)
        return {
            **of.known,
            "score": value,
            "rank": rank(game, who, tested) if tested.kind == "number" else value,
        }

    working = (
        reckoned(scope.game, scope.character, tested, holds=holds)
        if holds and tested.kind != "pool"
        else None
    )
    return evolve(
        scope,
        known=scored(scope, working),
        labels={**scope.labels, "score": tested.name},
        workings={**scope.workings, "score": working} if working else scope.workings,
        target=scope.target and evolve(scope.target, known=scored(scope.target, None)),
    )


def with_modifier(scope: Scope, modifier: Sum) -> Scope:
    known, workings = {**scope.known, "modifier": modifier.total}, {**scope.workings, "modifier": modifier}
    return evolve(scope, known=known, workings=workings)


def _reads_modifier(formula: Expression | None) -> bool:
    return any(
        isinstance(n, expressions.Name) and n.key == "modifier" for n in (formula.walk() if formula else ())
    )


@lru_cache(maxsize=1024)
def formulas_of(check: Check, action: Action | None) -> tuple[Expression, Expression | None]:
    """The roll, and what it is against. If neither says where the modifier goes, it is added to the roll."""
    against = action.against if action and action.against else check.against
    if any(map(_reads_modifier, (check.roll, against, *(each.when for each in check.outcomes)))):
        return check.roll, against
    terms = [*expressions.terms_of(check.roll), (1, _MODIFIER)]
    if isinstance(check.roll, expressions.Chain) and check.roll.sign not in ("+", "-", "*", "/"):
        terms[0] = (1, expressions.Brackets(check.roll))
    return expressions.sum_of(terms), against


def _numbers_in(scope: Scope, roll: Expression) -> Iterator[tuple[int, Expression]]:
    """What is added to the dice, and the names that say how many dice there are."""
    for sign, term in expressions.terms_of(roll):
        if has_dice(scope, term):
            names = {each.text: each for each in term.walk() if isinstance(each, expressions.Name)}
            yield from ((1, each) for each in names.values())
        else:
            yield sign, term


class Thrown(NamedTuple):
    """`faces` are those of the dice that count, with Fudge dice as -1, 0 and 1."""

    total: int
    faces: tuple[int, ...]
    percentile: bool

    @staticmethod
    def of(notation: Notation, total: int, dice: Sequence[tuple[int, int]]) -> "Thrown":
        fudge = any(each.fudge for each in notation.handfuls)
        faces = tuple(sorted(face - 2 * (fudge and sides == 3) for sides, face in dice))
        return Thrown(total, faces, len(dice) == 1 and dice[0][0] == 100)

    @property
    def doubles(self) -> bool:
        if self.percentile:
            return self.faces[0] % 11 == 0 or self.faces[0] == 100
        return len(set(self.faces)) < len(self.faces)


@frozen
class Attempt:
    stage: Stage
    check: Check
    action: Action | None
    about: str
    roll: Notation
    parts: Sum
    against: Sum
    opposing: Notation | None

    @staticmethod
    def at(
        stage: Stage, check: Check, action: Action | None, about: str, replaced: int | None = None
    ) -> "Attempt":
        """`replaced` is the GM's number to be against. Refuses a roll that is past a limit."""
        scope, (roll, against) = stage.scope, formulas_of(check, action)
        number, opposing = Sum(), None
        if replaced is not None:
            # What the modifier would have done to the usual number, it does to this one.
            moved = scope.number(against) - with_modifier(scope, Sum()).number(against)
            number = Sum.of("The GM's number", replaced).plus("Modifier", moved)
        elif against and has_dice(scope, against):
            opposing = bind(against, scope)
        elif against:
            number = scope.explain(against)
            number = number if number.parts else Sum.of(scope.label(against), 0)
        parts = scope.explain(expressions.sum_of(list(_numbers_in(scope, roll))))
        return Attempt(stage, check, action, about, bind(roll, scope), parts, number, opposing)

    @property
    def reads_target(self) -> bool:
        formulas = (*formulas_of(self.check, self.action), *(each.when for each in self.check.outcomes))
        return any(reads_target(each) for each in formulas if each)

    def after_rolling(self, thrown: Thrown, against: int) -> Scope:
        faces, scope = thrown.faces, self.stage.scope
        known = {
            **scope.known,
            "total": thrown.total,
            "against": against,
            "margin": thrown.total - against,
            "natural": sum(faces),
            "highest": max(faces, default=0),
            "lowest": min(faces, default=0),
            "doubles": int(thrown.doubles),
        }
        return evolve(scope, known=known, faces=faces)

    def outcome(self, thrown: Thrown, against: int) -> Outcome | None:
        scope = self.after_rolling(thrown, against)
        return next((each for each in self.check.outcomes if scope.number(each.when, otherwise=1)), None)

    def steps_after(self, outcome: Outcome | None) -> list[list[Step]]:
        return [list(each.after(outcome)) for each in (self.check, self.action) if each]

    def _announce(self, informed: tuple[str, ...] | None) -> None:
        stage, (roll, against) = self.stage, formulas_of(self.check, self.action)
        own = CheckReckoned(*stage.who.tag, self.about, self.roll.formula, self.parts.parts)
        to = narrowest(stage.insiders if reads_target(roll) else stage.who.keepers, informed)
        insiders = (
            narrowest(to, stage.target.keepers) if stage.target and against and reads_target(against) else to
        )
        insiders = to if self.opposing else insiders
        if insiders != to:
            stage.scene.emit(own, to)
        stage.scene.emit(evolve(own, against=self.against.parts), insiders)

    def make(self, informed: tuple[str, ...] | None, words: str = "", *, then: bool = True) -> Checked:
        """Roll it, and `then` take the steps of its outcome. The `informed` are shown its working."""
        stage, scene, who = self.stage, self.stage.scene, self.stage.who
        self._announce(informed)
        if then:
            likeliest = [
                o for success in (True, False) for o in self.check.outcomes[::-1] if o.success == success
            ]
            stage.foretell(
                step for each in (*likeliest, None) for steps in self.steps_after(each) for step in steps
            )
        written = formulas_of(self.check, self.action)[0]
        bare = not self.parts.parts and not any(
            isinstance(n, expressions.Name) for n in self.check.roll.walk()
        )
        to = stage.seen_by if bare else stage.audience_of(written)
        rolled: list[Thrown] = []

        def judge(total: int, dice: Sequence[Die]) -> str:
            rolled.append(Thrown.of(self.roll, total, [(d.sides, d.face) for d in dice if not d.dropped]))
            found = None if self.opposing else self.outcome(rolled[0], self.against.total)
            return found.name if found else ""

        purpose = "check" + stage.suffix
        scene.roll(
            self.roll.formula, purpose, to, by=who.tag, about=self.about, words=words, judge_dice=judge
        )
        against = self._opposed_roll(self.opposing) if self.opposing else self.against.total
        outcome, result = self.outcome(rolled[0], against), Checked()
        if outcome and (self.opposing or to != stage.seen_by):
            scene.emit(CheckJudged(*who.tag, self.about, outcome.name), stage.seen_by)
        if scene.author.viewer.sees(to):
            result["total"] = rolled[0].total
        if outcome and scene.author.viewer.sees(stage.seen_by):
            result["outcome"], result["success"] = outcome.name, outcome.success
        scope = self.after_rolling(rolled[0], against)
        scope.known["success"] = int(outcome is None or outcome.success)
        for steps in self.steps_after(outcome) if then else ():
            evolve(stage, scope=scope).run(steps)
        return result

    def _opposed_roll(self, notation: Notation) -> int:
        stage, against = self.stage, formulas_of(self.check, self.action)[1]
        assert against
        other = stage.target if stage.target and reads_target(against) else None
        if other is None:
            to = stage.audience_of(against)
        elif stage.who.owner or not any(_is_own(each) for each in against.walk()):
            to = stage.seen_by if other.owner else narrowest(other.keepers, stage.seen_by)
        else:
            to = stage.insiders
        by, about = (other or stage.who).tag, f"against {self.about}"
        return stage.scene.roll(notation.formula, "opposed" + stage.suffix, to, by=by, about=about).total


def _is_own(node: Expression) -> bool:
    return isinstance(node, expressions.Name) and not reads_target(node)
