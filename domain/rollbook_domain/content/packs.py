"""Packs: files that add content or change it, in the format of the built-in content."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from attrs import frozen, has

from rollbook_domain.engine.commands import ANYONE, GM, Command, Query, command, query
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.screens import Screens
from rollbook_domain.interface.shelf import HOMEBREW, Shelf
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_domain.table.options import options_of
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.bounds import Name
from rollbook_events.codec import from_file, normalize_keys, to_plain
from rollbook_events.content import Entry
from rollbook_events.documents import read_document
from rollbook_events.homebrew import ContentDefined, PackLoaded
from rollbook_events.names import listed, near, normalize_name, system_id
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal


def document_from(given: JsonMap | None, text: str | None, filename: str, what: str) -> dict[str, object]:
    """A pack or a character file, sent either as a map or as the text of a file."""
    if given is not None and text is None:
        return normalize_keys(given)
    if given is None and text is not None:
        return normalize_keys(read_document(text, filename))
    raise Refusal("invalid", f"Give either {what}, or a file's text")


def check_system(system: RuleSystem, named: object) -> None:
    if named is not None and system_id(str(named)) != system.id:
        raise Refusal("invalid", f"This is for {str(named)[:40]}, and the table plays {system.id}")


def _entries(shelf: Shelf[Any], section: object) -> list[dict[str, object]]:
    """The entries in one section of a pack, which is either a list or a map by name."""
    if isinstance(section, dict) and all(isinstance(each, dict) for each in section.values()):
        return [{"name": name, **normalize_keys(fields)} for name, fields in section.items()]
    entries = [section] if isinstance(section, dict) else section or []
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise Refusal("invalid", f"{shelf.name} must be a list of entries, each a map with a name")
    return [normalize_keys(each) for each in entries]


def _merged(known: object, fields: dict[str, object]) -> dict[str, object]:
    """Lay a pack's fields over a known entry's. Nested records merge; lists and maps are replaced whole."""
    merged = {**to_plain(known), **fields}
    for key, value in fields.items():
        if isinstance(value, dict) and has(type(inner := getattr(known, key, None))):
            merged[key] = _merged(inner, normalize_keys(value))
    return merged


def _read_entry(game: Game, shelf: Shelf[Any], fields: dict[str, object], position: int) -> Entry:
    """Decode one entry. If it exists already, it keeps its name's spelling and any fields left out."""
    name = fields.get("name")
    if known := isinstance(name, str) and shelf.find(game, name):
        fields = {**_merged(known, fields), "name": known.name}
    place = f"{shelf.name}: {name[: limits.NAME_LENGTH] if isinstance(name, str) else f'entry {position}'}"
    entry: Entry = from_file(fields, shelf.holds, place)
    return entry


class PackSize(TypedDict):
    entries: int


@command("pack.load", GM)
@frozen
class LoadPack(Command):
    """Add or change content from now on. Give the `pack` as a map, or a TOML, YAML or JSON file's `text`."""

    pack: JsonMap | None = None
    text: str | None = None
    filename: str = ""

    def decide(self, scene: Scene) -> PackSize:
        document = document_from(self.pack, self.text, self.filename, "a pack")
        check_system(rules_of(scene.game), document.pop("system", None))
        name: str = from_file(document.pop("name", "Homebrew"), Name, "name")
        shelves = {shelf.name: shelf for shelf in rules_of(scene.game).shelves}
        if stray := next((section for section in document if section not in shelves), None):
            hint = near(stray, shelves) or f" It may hold {listed(shelves)}."
            raise Refusal("invalid", f"A pack has no section called {stray[:40]}.{hint}")
        defined = [
            (shelf, entry)
            for shelf in shelves.values()
            for entry in self._define(scene, shelf, _entries(shelf, document.get(shelf.name)))
        ]
        if not defined:
            raise Refusal("invalid", f"The pack holds nothing: it may hold {listed(shelves)}")
        # Checked last, so that entries may name each other in any order.
        for shelf, entry in defined:
            try:
                rules_of(scene.game).check_entry(scene.game, entry)
            except Refusal as fault:
                raise Refusal("invalid", f"{shelf.name}: {entry.name}: {fault.message}") from None
        scene.emit(PackLoaded(name, len(defined)), GMS)
        return {"entries": len(defined)}

    @staticmethod
    def _define(scene: Scene, shelf: Shelf[Any], section: list[dict[str, object]]) -> list[Entry]:
        known = scene.game.glance(HOMEBREW).get(shelf.name, {})
        added = [each for each in section if normalize_name(str(each.get("name"))) not in known]
        if max(len(known) + len(added), len(section)) > limits.HOMEBREW_PER_KIND:
            raise Refusal("limit", f"A table may have {limits.HOMEBREW_PER_KIND:,} homebrew {shelf.name}")
        entries: dict[str, Entry] = {}
        for position, fields in enumerate(section, 1):
            entry = _read_entry(scene.game, shelf, fields, position)
            if entries.setdefault(normalize_name(entry.name), entry) is not entry:
                raise Refusal("invalid", f"{shelf.name}: {entry.name} is given twice")
            scene.emit(ContentDefined(shelf.name, entry), GMS if shelf.secret else EVERYONE)
        return list(entries.values())


class OptionFacts(TypedDict):
    name: str
    text: str
    default: int | bool
    lowest: int
    highest: int


class Rules(TypedDict):
    title: str
    options: Sequence[OptionFacts]
    content: Mapping[str, Sequence[JsonMap]]
    screens: NotRequired[Screens]
    kinds: Mapping[str, str]  # the `kind` of each shelf's entries, whose fields are in the schema


@query("rules", ANYONE)
@frozen
class ReadRules(Query):
    """The table's options and all its content, by shelf. Ask again when the view's `homebrew` changes."""

    def answer(self, scene: Scene) -> Rules:
        rules: Rules = {
            "title": rules_of(scene.game).title,
            "options": [
                OptionFacts(name=o.name, text=o.text, default=o.default, lowest=o.lowest, highest=o.highest)
                for o in options_of(rules_of(scene.game)).values()
            ],
            "content": {
                shelf.name: [to_plain(entry, Entry) for entry in shelf.all(scene.game).values()]
                for shelf in rules_of(scene.game).shelves
                if scene.author.viewer.sees(GMS if shelf.secret else EVERYONE)
            },
            "kinds": {shelf.name: vars(shelf.holds)["KIND"] for shelf in rules_of(scene.game).shelves},
        }
        if screens := rules_of(scene.game).screens(scene.game):
            rules["title"], rules["screens"] = screens["title"], screens
        return rules


@evolves(ContentDefined)
def _content_defined(game: Game, event: ContentDefined) -> None:
    key = normalize_name(event.entry.name)
    game.update(HOMEBREW, event.shelf, lambda entries: {**entries, key: event.entry}, key)
