"""Packs: files that add content or change it, in the format of the built-in content."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.content.columns import columns_for
from rollbook_domain.content.entries import check_room, define, read_entry
from rollbook_domain.content.table_reading import Table, load_table
from rollbook_domain.engine.commands import ANYONE, GM, Command, Query, command, query
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.screens import Screens
from rollbook_domain.interface.shelf import HOMEBREW, Shelf
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_domain.table.options import options_of
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.bounds import Length, Name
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


ColumnFields = tuple[Annotated[str, Length(2 * limits.NAME_LENGTH)], ...]


class PackSize(TypedDict):
    entries: int


@command("pack.load", GM)
@frozen
class LoadPack(Command):
    """Add or change content from now on. Give the `pack` as a map, or a TOML, YAML or JSON file's `text`.

    With a `section`, such as weapons, the `text` is a table in CSV or TSV, with a column for each field.
    `columns` names those fields where the headings do not, with "" for a column to leave out.
    """

    pack: JsonMap | None = None
    text: str | None = None
    filename: str = ""
    section: Name | None = None
    columns: ColumnFields | None = None

    def decide(self, scene: Scene) -> PackSize:
        if self.section or self.columns or self.filename.lower().endswith((".csv", ".tsv")):
            return self._load_table(scene)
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

    def _load_table(self, scene: Scene) -> PackSize:
        if self.section is None or self.text is None or self.pack is not None:
            raise Refusal("invalid", "A table needs its text, and a section, such as weapons")
        columns = columns_for(rules_of(scene.game), self.section)
        entries = load_table(scene, Table(self.text, columns, self.columns))
        scene.emit(PackLoaded(columns.layout.section.capitalize(), entries), GMS)
        return {"entries": entries}

    @staticmethod
    def _define(scene: Scene, shelf: Shelf[Any], section: list[dict[str, object]]) -> list[Entry]:
        check_room(scene.game, shelf, [each.get("name") for each in section])
        entries: dict[str, Entry] = {}
        for position, fields in enumerate(section, 1):
            name = fields.get("name")
            label = name[: limits.NAME_LENGTH] if isinstance(name, str) else f"entry {position}"
            entry = read_entry(scene.game, shelf, fields, f"{shelf.name}: {label}")
            if entries.setdefault(normalize_name(entry.name), entry) is not entry:
                raise Refusal("invalid", f"{shelf.name}: {entry.name} is given twice")
            define(scene, shelf, entry)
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
