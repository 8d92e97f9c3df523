"""Making characters and opponents, and writing a character out as a file."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import field, frozen

from rollbook_domain.sdk import (
    ADJUSTMENTS,
    WOUNDS,
    XP,
    Appraisal,
    Between,
    Character,
    Count,
    CounterSet,
    Event,
    Game,
    GenericFile,
    Name,
    NumberAdjusted,
    Refusal,
    Scene,
    limits,
    listed,
    loose_name,
    outfit,
)
from rollbook_domain.systems.custom.advancement import as_stored, highest_bought, points, unmet
from rollbook_domain.systems.custom.definition.model import Field
from rollbook_domain.systems.custom.definition.validation import as_meant, options_of
from rollbook_domain.systems.custom.numbers import Scope, bought, chosen, correction_key, feats_of, pool
from rollbook_domain.systems.custom.state import (
    FEATS,
    FIXED,
    GAINED,
    HELD,
    ITEMS,
    MARKED,
    POOLS,
    SHELVES,
    definition,
)
from rollbook_domain.systems.custom.upkeep import field_called, settle
from rollbook_events.custom.content import Gear, Opponent
from rollbook_events.custom.play import FeatGained, FieldMarked, PoolChanged, SheetMade

Number = Annotated[int, Between(-limits.AMOUNT, limits.AMOUNT)]


@frozen(kw_only=True)
class Progress:
    """What has happened to a character since they were made."""

    xp: Count = 0
    wounds: Count = 0
    gained: Mapping[Name, Number] = field(factory=dict)
    fixed: Mapping[Name, Number] = field(factory=dict)
    pools: Mapping[Name, Number] = field(factory=dict)
    corrections: Mapping[Name, Number] = field(factory=dict)
    feats: tuple[Name, ...] = ()
    marked: tuple[Name, ...] = ()


@frozen(kw_only=True)
class File(GenericFile):
    """Only a GM may bring in a character who has `progress`."""

    progress: Progress | None = None


def _numbers(game: Game, given: Mapping[str, int]) -> dict[Field, int]:
    return {field_called(game, name, "number", "number", "formula", "pool"): n for name, n in given.items()}


def _build(game: Game, who: Character, file: File) -> Iterator[Event]:
    """Each event must be applied before the next is asked for."""
    progress, values = file.progress or Progress(), {}
    for name, value in file.fields.items():
        of = field_called(game, name, "field to fill in", "number", "choice", "flag", "text")
        if of.name in values:
            raise Refusal("invalid", f"{of.name} is given twice")
        values[of.name] = as_stored(game, of, value)
    gained, fixed = (
        {of.name: n for of, n in _numbers(game, each).items()} for each in (progress.gained, progress.fixed)
    )
    yield SheetMade(*who.tag, values, gained, fixed)
    feats = [FEATS.named(game, name).name for name in (*file.feats, *progress.feats)]
    if len(set(feats)) < len(feats):
        raise Refusal("invalid", "A feat is given twice")
    for number, name in enumerate(feats):
        yield FeatGained(*who.tag, name, "points" if number < len(file.feats) else "gift")
    for of, amount in _numbers(game, progress.corrections).items():
        yield NumberAdjusted(*who.tag, correction_key(game, of), amount)
    for facet, count in ((XP, progress.xp), (WOUNDS, progress.wounds)):
        if count:
            yield CounterSet(*who.tag, facet.name, count)
    for name in progress.marked:
        yield FieldMarked(*who.tag, field_called(game, name, "number", "number").name, True)
    yield from _pools(game, who, _numbers(game, progress.pools))


def _pools(game: Game, who: Character, levels: Mapping[Field, int]) -> Iterator[Event]:
    """A pool that starts from another number is set now, so that it does not follow that number later."""
    for of in definition(game).of_kind("pool"):
        has = pool(game, who.id, of)
        if of is not definition(game).health and (of in levels or (of.begins and has.now)):
            now = max(has.least, min(levels.get(of, has.now), has.most))
            yield PoolChanged(*who.tag, of.name, now, now, has.most)


def appraise(game: Game, file: File) -> Appraisal:
    rules, who, trial = definition(game), Character("trial", file.name), game.draft()
    for shelf in SHELVES:  # the trial's reads are not recorded
        shelf.all(game)
    for event in _build(trial, who, file):
        trial.apply(event)
    faults, bounds = [], {}
    for of in rules.of_kind("number"):
        bounds[of.name] = lowest, highest = [of.lowest, max(of.lowest, highest_bought(trial, who.id, of))]
        if not lowest <= (has := bought(trial, who.id, of)) <= highest and of.name not in _fixed(file):
            faults.append(f"{of.name} must be from {lowest} to {highest}, not {has}")
    for of in rules.of_kind("choice"):
        if not chosen(trial, who.id, of) and (options := options_of(of, FEATS.all(game).values())):
            faults.append(f"{of.name} is not chosen: it may be {listed(options[:12], 'or')}")
    for name in file.feats:
        if loose_name(FEATS.named(game, name).budget or "") not in rules.budgets:
            faults.append(f"{name} cannot be taken at the start")
    given = {loose_name(name) for name in (file.progress.feats if file.progress else ())}
    taken = (feat for feat in feats_of(trial, who.id) if loose_name(feat.name) not in given)
    faults += filter(None, (unmet(trial, who.id, feat) for feat in taken))
    budgets = list(points(trial, who.id).values())
    faults += [
        f"{b['label']}: {b['of'] - b['left']} are spent, of {b['of']}" for b in budgets if b["left"] < 0
    ]
    return {"faults": faults, "points": budgets, "limits": bounds}


def _fixed(file: File) -> Mapping[str, int]:
    return file.progress.fixed if file.progress else {}


def create(scene: Scene, who: Character, file: File) -> None:
    if file.progress:
        scene.gm_only("bring in a character who has progress")
    for event in _build(scene.game, who, file):
        scene.emit(event, who.keepers)


def _equip(scene: Scene, who: Character, items: list[Gear]) -> None:
    """Of those that share a slot, the first is the one equipped."""
    slots = set()
    for item in items:
        wanted = bool(item.slot or item.effects or item.tags) and not item.stacks and item.slot not in slots
        outfit(scene, who, item, 1, equipped=wanted)
        slots |= {item.slot} - {None}


def outfitted(scene: Scene, who: Character, file: File) -> None:
    if not file.items and not file.progress:
        names = [name for feat in feats_of(scene.game, who.id) for name in feat.items]
        _equip(scene, who, [item for name in names if (item := ITEMS.alike(scene.game, name))])


def spawn(scene: Scene, who: Character, opponent: Opponent | None) -> None:
    """What a pack's opponent names that a later file has dropped is left out."""
    game, opponent = scene.game, opponent or Opponent(name=who.name)
    values, fixed, levels = {}, {}, {}
    for name, given in opponent.fields.items():
        of = definition(game).field_named(name)
        value = as_meant(of, given) if of else given
        if of and of.kind in ("choice", "flag", "text"):
            values[of.name] = value
        elif of and type(value) is int and of.begins:
            levels[of] = value
        elif of and type(value) is int:
            fixed[of.name] = value
    scene.emit(SheetMade(*who.tag, values, fixed=fixed, worth=opponent.xp), who.keepers)
    for name in {feat.name: None for each in opponent.feats if (feat := FEATS.alike(game, each))}:
        scene.emit(FeatGained(*who.tag, name, "gift"), who.keepers)
    for event in _pools(game, who, levels):
        scene.emit(event, who.keepers)
    _equip(scene, who, [item for name in opponent.items if (item := ITEMS.alike(game, name))])
    settle(scene, who)


def file_of(game: Game, who: Character) -> File:
    rules, held = (
        definition(game),
        [each for each in game.get(HELD, who.id).values() if FEATS.find(game, each.name)],
    )
    numbers = rules.of_kind("number", "formula", "pool")

    def stored(values: Mapping[str, int]) -> dict[str, int]:
        return {of.name: values[of.stored] for of in numbers if of.stored in values}

    def untouched(of: Field) -> bool:
        begins = Scope(game, who.id).number(of.begins, otherwise=pool(game, who.id, of).most)
        return of.stored not in game.get(POOLS, who.id) or pool(game, who.id, of).now == begins

    adjustments = game.get(ADJUSTMENTS, who.id)
    progress = Progress(
        xp=min(game.get(XP, who.id), limits.AMOUNT),
        wounds=min(game.get(WOUNDS, who.id), limits.AMOUNT),
        gained=stored(game.get(GAINED, who.id)),
        fixed=stored(game.get(FIXED, who.id)),
        pools={of.name: pool(game, who.id, of).now for of in rules.of_kind("pool") if not untouched(of)},
        corrections={of.name: n for of in numbers if (n := adjustments.get(correction_key(game, of)))},
        feats=tuple(each.name for each in held if each.paid != "points"),
        marked=tuple(of.name for of in rules.of_kind("number") if of.stored in game.get(MARKED, who.id)),
    )
    fields: dict[str, int | bool | str] = {
        of.name: value
        for of in rules.of_kind("choice", "flag", "text")
        if (value := chosen(game, who.id, of))
    }
    fields |= {of.name: n for of in rules.of_kind("number") if (n := bought(game, who.id, of)) != of.start}
    feats = tuple(each.name for each in held if each.paid == "points")
    return File(
        name=who.name, fields=fields, feats=feats, progress=None if progress == Progress() else progress
    )
