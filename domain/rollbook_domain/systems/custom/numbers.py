"""A character's numbers, each with its working, and what the names in a formula mean."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from attrs import define, evolve, field

from rollbook_domain.sdk import (
    EQUIPPED,
    WOUNDS,
    XP,
    Effects,
    Game,
    Item,
    Refusal,
    Sum,
    bind,
    called,
    carried,
    corrected,
    derived,
    expressions,
    limits,
    loose_name,
    read_formula,
    with_effects,
)
from rollbook_domain.systems.custom.definition.model import Expression, Field, Path, path_of
from rollbook_domain.systems.custom.state import (
    BOUGHT,
    CHOSEN,
    FEATS,
    FIXED,
    GAINED,
    HELD,
    ITEMS,
    LISTED_CONDITIONS,
    POOLS,
    definition,
)
from rollbook_events.custom.content import Feat, Gear

Holds = Callable[[str], bool]

_TESTS = {"": operator.eq, "=": operator.eq, "<>": operator.ne, "<": operator.lt, "<=": operator.le}
_TESTS |= {">": operator.gt, ">=": operator.ge}


def chosen(game: Game, character: str, of: Field) -> int | bool | str:
    """A value of another kind, left by an older file, counts for nothing."""
    usual: int | bool | str = {"number": of.start, "flag": False}.get(of.kind, "")
    value = game.get(CHOSEN, character, of.stored).get(of.stored, usual)
    return value if type(value) is type(usual) else usual


def bought(game: Game, character: str, of: Field) -> int:
    """The rank that points have paid for."""
    return int(chosen(game, character, of)) + game.get(BOUGHT, character, of.stored).get(of.stored, 0)


def rank(game: Game, character: str, of: Field) -> int:
    return bought(game, character, of) + game.get(GAINED, character, of.stored).get(of.stored, 0)


@derived
def feat_names(game: Game, character: str) -> list[str]:
    """Their choices count too, since a choice brings the feat of its name."""
    choices = (str(chosen(game, character, each)) for each in definition(game).of_kind("choice"))
    names = (*choices, *(each.name for each in game.get(HELD, character).values()))
    return list({loose_name(name): name for name in names if name}.values())


@derived
def feats_of(game: Game, character: str) -> list[Feat]:
    return [feat for name in feat_names(game, character) if (feat := FEATS.alike(game, name))]


def as_listed(game: Game, item: Item) -> Gear:
    """An item works as the file now has it, or if it is no longer there, as it did when it was gained."""
    return ITEMS.find(game, item.name) or (item if isinstance(item, Gear) else Gear(name=item.name))


@derived
def effects(game: Game, character: str, innate: bool = False) -> Effects:
    sources = [(feat.name, feat.effects) for feat in feats_of(game, character)]
    if not innate:
        sources += [
            (item.name, as_listed(game, item).effects) for item in game.get(EQUIPPED, character).values()
        ]
        sources += [(each.name, each.effects) for each in with_effects(game, character)]
    # A target may be spelt as loosely as any other name.
    return Effects((name, [evolve(e, target=loose_name(e.target)) for e in given]) for name, given in sources)


def correction_key(game: Game, of: Field) -> str:
    return (
        "max_health" if of is definition(game).health else f"max {of.name}" if of.kind == "pool" else of.name
    )


def reckoned(game: Game, character: str, of: Field, innate: bool = False, holds: Holds | None = None) -> Sum:
    """A number, a formula, or a pool's maximum. `innate` leaves out equipment and conditions."""
    fixed, is_health = game.get(FIXED, character, of.stored).get(of.stored), of is definition(game).health
    if fixed is not None:
        total = Sum.of(of.name, fixed).plus(
            "Gained", game.get(GAINED, character, of.stored).get(of.stored, 0)
        )
    elif of.formula:
        total = Scope(game, character, innate).explain(of.formula)
        total = total.plus("Rank", rank(game, character, of)) if of.kind == "number" else total
    else:
        total = Sum.of(of.name, rank(game, character, of))
    targets = {
        loose_name(each): None for each in (of.name, of.short, of.group, "max_health" * is_health) if each
    }
    total = effects(game, character, innate).apply(total, *targets, holds=holds)
    total = corrected(game, character, correction_key(game, of), total)
    return total.at_least(1 if is_health else 0 if of.kind == "pool" else -limits.AMOUNT).at_most(
        limits.AMOUNT
    )


reckon = derived(reckoned)


class Pool(NamedTuple):
    now: int
    least: int
    most: int


@derived
def pool(game: Game, character: str, of: Field, innate: bool = False) -> Pool:
    """One that begins full keeps what was spent when its maximum changes. Any other keeps its level."""
    scope, most = Scope(game, character, innate), reckon(game, character, of, innate).total
    least = max(-limits.AMOUNT, min(scope.number(of.floor), most))
    if of is definition(game).health:
        return Pool(most - game.get(WOUNDS, character), least, most)
    if level := game.get(POOLS, character, of.stored).get(of.stored):
        now = level.now if of.begins else level.now + most - level.most
    else:
        now = scope.number(of.begins) if of.begins else most
    return Pool(max(least, min(now, most)), least, most)


def score(game: Game, character: str, of: Field, innate: bool = False) -> int:
    if of.kind == "pool":
        return pool(game, character, of, innate).now
    if of.kind in ("number", "formula"):
        return reckon(game, character, of, innate).total
    return int(chosen(game, character, of) is True)


@derived
def own_dice(game: Game, character: str, formula: Expression) -> Expression:
    """A formula with this character's numbers in it, so that it means the same in anybody's roll."""
    return read_formula(bind(formula, Scope(game, character)).formula)


def stat_of(item: Gear | None, key: str) -> Expression | None:
    value = (
        next((each for name, each in item.stats.items() if loose_name(name) == key), None) if item else None
    )
    return None if value is None else read_formula(str(value))


@define
class Scope:
    """The names of one formula. One that is unknown, as in homebrew that a new file has orphaned, is 0."""

    game: Game
    character: str
    innate: bool = False
    known: dict[str, int] = field(factory=dict)  # inputs, the roll, and the like
    labels: Mapping[str, str] = field(factory=dict)  # what to call those in a working
    workings: Mapping[str, Sum] = field(factory=dict)  # for those that are sums themselves
    target: "Scope | None" = None
    item: Gear | None = None
    faces: Sequence[int] = ()

    def number(self, formula: Expression | None, otherwise: int = 0) -> int:
        try:
            return formula.value(self) if formula else otherwise
        except Refusal:  # dice, in a pack's item, where the file expects a number
            return 0

    def meaning(self, of: expressions.Name | expressions.Call) -> int | Expression:
        if isinstance(of, expressions.Name):
            return self._named(path_of(of.text))
        (argument,) = of.arguments
        if of.key == "has":
            return int(self._has(path_of(str(argument))))
        number = argument.value(self)
        if of.key == "count":
            return sum(_TESTS[of.sign](face, number) for face in self.faces)
        table = definition(self.game).tables.get(of.key)
        return table.at(number) if table else 0

    def _named(self, path: Path) -> int | Expression:
        first, game, who = path[0], self.game, self.character
        if first in self.known:
            return self.known[first]
        if first == "target":
            return self.target._named(path[1:]) if self.target and path[1:] else 0
        if first == "item":
            stat = stat_of(self.item, path[-1])
            return own_dice(game, who, stat) if stat else 0
        if (of := definition(game).named.get(first)) is None:
            return game.get(XP, who) if first == "xp" else 0
        if len(path) == 1:
            rolled = of.formula if definition(game).rolls(of) else None
            return own_dice(game, who, rolled) if rolled else score(game, who, of, self.innate)
        if of.kind == "choice":
            feat = FEATS.alike(game, name) if (name := str(chosen(game, who, of))) else None
            return (
                next((v for stat, v in feat.stats.items() if loose_name(stat) == path[1]), 0) if feat else 0
            )
        if of.kind == "pool":
            return reckon(game, who, of, self.innate).total
        return rank(game, who, of) if of.kind == "number" else 0

    def _has(self, path: Path) -> bool:
        if path[0] == "target" and path[1:]:
            return self.target is not None and self.target._has(path[1:])
        return _has(self.game, self.character, "".join(path))

    def label(self, term: Expression) -> str:
        if isinstance(term, expressions.Literal):
            return "Base"
        text = str(term.inner if isinstance(term, expressions.Brackets) else term)
        for word, label in self.labels.items():
            text = text.replace(word, label)
        return text[:120]

    def explain(self, formula: Expression) -> Sum:
        """Each thing that it adds up is a step."""
        total = Sum()
        for sign, term in expressions.terms_of(formula):
            inner = (
                self.workings.get(term.key) if isinstance(term, expressions.Name) and not term.owner else None
            )
            for part in inner.parts if inner else Sum.of(self.label(term), self.number(term)).parts:
                total = total.plus(part.label, sign * part.value)
        return total


@derived
def _has(game: Game, character: str, key: str) -> bool:
    """A feat, a choice, a condition, or an item that is equipped."""
    if key in map(loose_name, feat_names(game, character)):
        return True
    if condition := LISTED_CONDITIONS.alike(game, key):
        return bool(called(game, character, condition.name))
    item = ITEMS.alike(game, key)
    return bool(
        item and any(e.id in game.get(EQUIPPED, character) for e in carried(game, character, item.name))
    )
