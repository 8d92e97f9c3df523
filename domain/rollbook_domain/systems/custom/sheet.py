"""The sheet and the builder, for the generic screens, and every number for explaining and correcting."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypedDict

from rollbook_domain.sdk import (
    WOUNDS,
    XP,
    BuilderField,
    BuilderOption,
    Character,
    CounterSet,
    Effect,
    Entry,
    Game,
    GenericLayout,
    GenericValues,
    Grant,
    Refusal,
    Scene,
    Screens,
    SheetGroup,
    SheetLine,
    Sum,
    Value,
    bind,
    derived,
    enrolled,
    loose_name,
    reckoned_value,
)
from rollbook_domain.systems.custom.advancement import points
from rollbook_domain.systems.custom.checks import callable_names
from rollbook_domain.systems.custom.definition.model import Expression, Field
from rollbook_domain.systems.custom.definition.validation import options_of
from rollbook_domain.systems.custom.numbers import (
    Scope,
    chosen,
    correction_key,
    feats_of,
    pool,
    reckon,
    score,
)
from rollbook_domain.systems.custom.state import FEATS, LISTED_CONDITIONS, MARKED, definition
from rollbook_events.custom.content import Gear
from rollbook_events.custom.play import PoolChanged


class Board(TypedDict):
    pass


def _describe_effect(effect: Effect) -> str:
    change = {
        "add": f"{effect.value:+}",
        "percent": f"{effect.value:+}%",
        "set": f"is {effect.value}",
        "at_least": f"at least {effect.value}",
        "at_most": f"at most {effect.value}",
    }[effect.op]
    return f"{effect.target.replace('_', ' ')} {change}" + (f" ({effect.when})" if effect.when else "")


def figures(entry: Entry) -> str:
    """Stats are sorted, since an export does not keep their order."""
    stats = (
        [f"{name.replace('_', ' ')} {value}" for name, value in sorted(entry.stats.items())]
        if isinstance(entry, Gear)
        else []
    )
    return ", ".join([*stats, *map(_describe_effect, getattr(entry, "effects", ()))])


def described(entry: Entry) -> BuilderOption:
    return {
        "name": entry.name,
        "text": " ".join(filter(None, (entry.text, figures(entry) and f"({figures(entry)})"))),
    }


def spelt(scope: Scope, formula: Expression) -> str:
    try:
        return bind(formula, scope).formula
    except Refusal:
        return "past the limits of a roll"


def _grouped(fields: Iterable[Field]) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {}
    for each in fields:
        groups.setdefault(each.group, []).append(each)
    return groups


def _line(game: Game, of: Field) -> SheetLine:
    line: SheetLine = {"name": of.name, "kind": of.kind}
    if of.short:
        line["short"] = of.short
    if of.text:
        line["text"] = of.text
    if of.kind == "choice":
        line["options"] = options_of(of, FEATS.all(game).values())
    if of.kind in ("choice", "flag", "text"):
        line["change"] = {
            "name": of.name,
            "command": "field.set",
            "args": {"field": of.name},
            "takes": ["to"],
        }
    elif of.kind == "pool" and of is not definition(game).health:
        line["change"] = {
            "name": of.name,
            "command": "pool.change",
            "args": {"pool": of.name},
            "takes": ["by"],
        }
    return line


@derived
def _groups(game: Game) -> list[SheetGroup]:
    groups = _grouped(definition(game).fields.values())
    return [
        {"name": name, "lines": [_line(game, each) for each in fields]} for name, fields in groups.items()
    ]


def layout(game: Game, character: str) -> GenericLayout:
    return {
        "system": "generic",
        "groups": _groups(game),
        "feats": list(map(described, feats_of(game, character))),
    }


def _value(game: Game, character: str, of: Field) -> int | bool | str:
    if of.formula and definition(game).rolls(of):
        return spelt(Scope(game, character), of.formula)
    return (
        chosen(game, character, of) if of.kind in ("choice", "flag", "text") else score(game, character, of)
    )


def numbers(game: Game, character: str) -> GenericValues:
    rules, who, marked = definition(game), enrolled(game, character), game.get(MARKED, character)
    health = pool(game, character, rules.health)
    return {
        "name": who.name,
        "health": health.now,
        "max_health": health.most,
        "health_name": rules.health.name,
        "xp": game.get(XP, character),
        "values": {each.name: _value(game, character, each) for each in rules.fields.values()},
        "most": {each.name: pool(game, character, each).most for each in rules.of_kind("pool")},
        "marked": [each.name for each in rules.fields.values() if each.stored in marked],
        "points": list(points(game, character).values()) if who.owner else [],
    }


def _builder_field(game: Game, of: Field) -> BuilderField:
    start: int | bool | str = {"number": of.start, "flag": False}.get(of.kind, "")
    field: BuilderField = {"name": of.name, "kind": of.kind, "start": start}
    if of.text:
        field["text"] = of.text
    if of.budget:
        field["budget"] = of.budget
    if of.kind == "choice":
        options = ((name, FEATS.alike(game, name)) for name in options_of(of, FEATS.all(game).values()))
        field["options"] = [
            {"name": n, "text": described(feat)["text"] if feat else ""} for n, feat in options
        ]
    return field


def screens(game: Game) -> Screens:
    rules, feats = definition(game), list(FEATS.all(game).values())
    groups = _grouped(rules.of_kind("number", "choice", "flag", "text"))
    of_choices = {loose_name(name) for each in rules.of_kind("choice") for name in options_of(each, feats)}
    gifts = [described(each) for each in feats if loose_name(each.name) not in of_choices]
    conditions = [described(each) for each in LISTED_CONDITIONS.all(game).values() if each.when is None]
    grants = [
        Grant(
            name="Give a condition",
            command="condition.apply",
            args={},
            argument="condition",
            options=conditions,
        ),
        Grant(name="Give a feat", command="feat.grant", args={}, argument="feat", options=gifts),
        Grant(
            name="Take a feat away",
            command="feat.grant",
            args={"remove": True},
            argument="feat",
            options=gifts,
        ),
    ]
    return {
        "title": rules.spec.name,
        "text": rules.spec.text,
        "groups": [
            {"name": name, "fields": [_builder_field(game, f) for f in each]} for name, each in groups.items()
        ],
        "feats": [
            {**described(each), "budget": budget.name, "cost": each.cost}
            for each in feats
            if (budget := rules.budgets.get(loose_name(each.budget or "")))
        ],
        "ready_made": rules.characters,
        "outcomes": {each.name: each.success for check in rules.checks.values() for each in check.outcomes},
        "callable": callable_names(rules),
        "grants": [each for each in grants if each["options"]],
    }


def values(game: Game, who: Character) -> Iterator[Value]:
    rules = definition(game)
    for of in rules.of_kind("number", "formula", "pool"):
        working, key = partial(reckon, game, who.id, of, False), correction_key(game, of)
        if of.kind == "pool":
            if of.name != "Health":  # which the shared code lists
                yield _level(game, who, of)
            yield reckoned_value(who, key, f"Maximum {of.name}", of.group, working, lowest=of is rules.health)
        elif not rules.rolls(of):
            yield reckoned_value(who, of.short or of.name, of.name, of.group, working, key, -1_000_000)


def _level(game: Game, who: Character, of: Field) -> Value:
    def working() -> Sum:
        has = pool(game, who.id, of)
        return (
            Sum.of(of.name, has.now)
            if of.begins
            else Sum.of("Maximum", has.most).plus("Lost", has.now - has.most)
        )

    def correct(scene: Scene, to: int) -> None:
        has = pool(game, who.id, of)
        if of is definition(game).health:
            scene.emit(CounterSet(*who.tag, WOUNDS.name, has.most - to), who.keepers)
        else:
            scene.emit(PoolChanged(*who.tag, of.name, has.now, to, has.most), who.keepers)

    return Value(
        of.short or of.name, of.name, of.group, working, correct, lambda: pool(game, who.id, of)[1:], True
    )
