"""Loading a game file at a table, and saying what it changes and what it leaves without a rule."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, cast, get_args

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    CONDITIONS,
    EVERYONE,
    GM,
    GMS,
    INVENTORY,
    ROSTER,
    Character,
    Command,
    Effect,
    Entry,
    Facet,
    Game,
    GenericActions,
    GenericSheet,
    JsonMap,
    Name,
    Query,
    Refusal,
    Scene,
    Screens,
    command,
    derived,
    end_condition,
    enrol,
    gain_condition,
    listed,
    loose_name,
    outfit,
    query,
    read_character_file,
    rules_of,
)
from rollbook_domain.systems.custom import creation, sheet
from rollbook_domain.systems.custom.definition.model import Definition, Fault
from rollbook_domain.systems.custom.definition.reader import located, read_game, without_secrets
from rollbook_domain.systems.custom.definition.validation import Checker, options_of
from rollbook_domain.systems.custom.numbers import chosen
from rollbook_domain.systems.custom.state import (
    BOUGHT,
    CHOSEN,
    FEATS,
    FILE,
    FIXED,
    GAINED,
    HELD,
    ITEMS,
    LISTED_CONDITIONS,
    POOLS,
    SHELVES,
    definition,
    file_in_force,
    packaged,
)
from rollbook_domain.systems.custom.upkeep import as_condition, is_automatic, settle
from rollbook_events.custom.play import GameAnnounced, GameCompared, GameLoaded

Starter = Literal["d20", "percentile", "two-d6", "dice-pool", "tutorial"]

_NAMED = 12  # in one sentence of a comparison


@derived
def _checker(game: Game) -> Checker:
    return Checker(definition(game), {shelf.name: shelf.all(game) for shelf in SHELVES})


def check_entry(game: Game, entry: Entry) -> None:
    try:
        _checker(game).entry(entry)
    except Fault as fault:
        raise Refusal("invalid", ": ".join([*fault.path[:1], fault.cause])) from None


def check_effect(game: Game, effect: Effect) -> None:
    try:
        _checker(game).effect(effect)
    except Fault as fault:
        raise Refusal("invalid", fault.cause[:1].upper() + fault.cause[1:]) from None


def _ready_made(game: Game, given: JsonMap) -> creation.File:
    return cast("creation.File", read_character_file(rules_of(game), dict(given)))


def _check_characters(game: Game, loaded: GameLoaded) -> None:
    """The file's own characters must follow its own rules, whatever the table's homebrew."""
    blank = Game(game.system).draft()
    blank.apply(loaded)
    for given in definition(blank).characters:
        try:
            file = _ready_made(blank, given)
            for item in file.items:
                if item.text is None:
                    ITEMS.named(blank, item.name)
            if faults := creation.appraise(blank, file)["faults"]:
                raise Refusal("invalid", "; ".join(faults))
        except Refusal as refusal:
            fault = Fault(("characters", str(given["name"])), refusal.message)
            raise located(fault, loaded.source, loaded.filename) from None


def _some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= _NAMED else [*names[:_NAMED], f"{len(names) - _NAMED} more"])


def _as_written(game: Definition) -> dict[str, Mapping[str, object]]:
    """Each thing in a form that can be compared, by what it is and its name."""
    spec, fields = game.spec, {}
    for each in game.fields.values():
        group = spec.sheet.get(each.group)
        own = group and getattr(group, f"{each.kind}s")
        shared = group and each.kind == "number" and evolve(group, **_NO_FIELDS)
        fields[each.name] = (
            each.kind,
            each.group,
            shared,
            own.get(each.name) if isinstance(own, dict) else None,
        )
    sections = ("budgets", "tables", "checks", "actions", "items", "feats", "conditions", "opponents")
    others = {"turns": spec.turns, "rest": spec.rest, "health": spec.health}
    return {"fields": fields, **{name: getattr(spec, name) for name in sections}, "rules": others}


_NO_FIELDS: dict[str, Any] = dict.fromkeys(("choices", "texts", "numbers", "formulas", "pools", "flags"), ())


def _changes(old: Definition, new: Definition) -> Iterator[str]:
    before, after = _as_written(old), _as_written(new)
    for section, now in after.items():
        was = before[section]
        for verb, names in (
            ("New", [name for name in now if name not in was]),
            ("Changed", [name for name in now if name in was and was[name] != now[name]]),
            ("Removed", [name for name in was if name not in now]),
        ):
            if names:
                yield f"{verb} {section}: {_some(names)}"


def _unruled(game: Game, who: Character, old: Definition) -> Iterator[str]:
    """What this character has that the new file has no rule for. It is kept, in case the rule comes back."""
    new = definition(game)
    facets: tuple[Facet[Any], ...] = (CHOSEN, BOUGHT, GAINED, FIXED, POOLS)
    had = {key for facet in facets for key in game.get(facet, who.id)}
    kinds = {each.stored: each.kind for each in new.fields.values()}
    yield from (f.name for f in old.fields.values() if f.stored in had and kinds.get(f.stored) != f.kind)
    for each in new.of_kind("choice"):
        value, options = str(chosen(game, who.id, each)), options_of(each, FEATS.all(game).values())
        if value and loose_name(value) not in map(loose_name, options):
            yield value
    yield from (each.name for each in game.get(HELD, who.id).values() if not FEATS.find(game, each.name))
    listed_before = {each.name for each in old.content["items"].values()}
    carried = (each.item.name for each in game.get(INVENTORY, who.id).values())
    yield from (name for name in carried if name in listed_before and not ITEMS.find(game, name))


def _orphans(game: Game, everyone: Sequence[Character], old: Definition) -> Iterator[str]:
    holders: dict[str, list[str]] = {}
    for who in everyone:
        for name in dict.fromkeys(_unruled(game, who, old)):
            holders.setdefault(name, []).append(who.name)
    for name, who_has in holders.items():
        yield f"{name} has no rule now, and is left on {_some(who_has)}"
    for shelf in SHELVES:
        for key, entry in shelf.all(game).items():
            try:
                if entry is not shelf.built_in(game).get(key):
                    check_entry(game, entry)
            except Refusal as refusal:
                yield f"The homebrew {shelf.noun} {entry.name} no longer fits: {refusal.message.rstrip('.')}"


def _renew_conditions(scene: Scene, who: Character, old: Definition) -> None:
    """A condition carries a copy of its rule, so those that came from the old file are given the new."""
    for had in scene.game.get(CONDITIONS, who.id):
        now, automatic = LISTED_CONDITIONS.find(scene.game, had.name), is_automatic(had.id)
        was: Any = next((each for each in old.content["conditions"].values() if each.name == had.name), None)
        if automatic and (now is None or now.when is None):
            end_condition(scene, who, had)
        elif (
            now
            and was
            and had == as_condition(was, had.id, had.turns) != as_condition(now, had.id, had.turns)
        ):
            gain_condition(scene, who, as_condition(now, had.id, had.turns))


class Loaded(TypedDict):
    """`orphans` are what characters or homebrew have that the file has no rule for."""

    title: str
    changes: Sequence[str]
    orphans: Sequence[str]


def _load(scene: Scene, loaded: GameLoaded) -> Loaded:
    game, new = scene.game, read_game(loaded.source, loaded.filename)
    _check_characters(game, loaded)
    old, roster = definition(game), [who for who in game.all(ROSTER).values() if who]
    first = game.get(FILE) is None and not roster
    scene.emit(GameAnnounced(new.spec.name, first, without_secrets(loaded.source, loaded.filename)), EVERYONE)
    scene.emit(loaded, GMS)
    in_play = [who for who in roster if not who.retired]
    compared = GameCompared(tuple(_changes(old, new)), tuple(_orphans(game, in_play, old))[:100])
    if compared.orphans or not first:
        scene.emit(compared, GMS)
    for who in in_play:
        _renew_conditions(scene, who, old)
        settle(scene, who)
    return {"title": new.spec.name, "changes": list(compared.changes), "orphans": list(compared.orphans)}


@command("game.load", GM)
@frozen
class LoadGame(Command):
    """Play by this game file from now on, existing characters too. Its `preview` says what would change."""

    text: str
    filename: Name | None = None

    def decide(self, scene: Scene) -> Loaded:
        return _load(scene, GameLoaded(self.text, self.filename or ""))


class FileText(TypedDict):
    text: str
    filename: str
    starters: Mapping[str, str]  # their titles


@query("game.file", GM)
@frozen
class ReadGameFile(Query):
    """The game file that is in force, as it was written, or that of a `starter`."""

    starter: Starter | None = None

    def answer(self, scene: Scene) -> FileText:
        file = packaged(self.starter) if self.starter else file_in_force(scene.game)
        files = {name: packaged(name) for name in get_args(Starter)}
        titles = {name: read_game(each.source, each.filename).spec.name for name, each in files.items()}
        return {"text": file.source, "filename": file.filename, "starters": titles}


class Sample(Loaded):
    """The sheet is that of the file's first character, or else of one with nothing spent."""

    screens: Screens
    sheet: GenericSheet
    actions: GenericActions


class Draft(TypedDict):
    """Either a `fault`, with its `line` if it has one, or a `sample`."""

    fault: NotRequired[str]
    line: NotRequired[int]
    sample: NotRequired[Sample]


@query("game.check", GM)
@frozen
class CheckGameFile(Query):
    """Try a game file without loading it: its first fault, or what it would change and a sample sheet."""

    text: str
    filename: Name | None = None

    def answer(self, scene: Scene) -> Draft:
        scene, loaded = scene.trial(anyway=True), GameLoaded(self.text, self.filename or "")
        try:
            compared = _load(scene, loaded)
        except Refusal as refusal:
            line = re.match(r"Line (\d+)", refusal.message)
            return {"fault": refusal.message, "line": int(line[1])} if line else {"fault": refusal.message}
        game, system = scene.game, rules_of(scene.game)
        file = _ready_made(game, next(iter(definition(game).characters), {"name": "A new character"}))
        who = enrol(scene, file.name, scene.seat.id, hidden=False)
        creation.create(scene, who, file)
        for each in file.items:
            if item := ITEMS.alike(game, each.name):
                outfit(scene, who, item, each.count if item.stacks else 1, equipped=each.equipped)
        creation.outfitted(scene, who, file)
        actions = {
            key: each for section in system.action_sections for key, each in section(game, who.id).items()
        }
        shown = {"screens": sheet.screens(game), "sheet": system.sheet(game, who), "actions": actions}
        return {"sample": cast("Sample", {**compared, **shown})}
