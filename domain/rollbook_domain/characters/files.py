"""Reading and writing character files, for any system."""

from attrs import evolve

from rollbook_domain.characters.extras import keep_extras
from rollbook_domain.characters.inventory import EQUIPPED, INVENTORY
from rollbook_domain.characters.roster import NOTES
from rollbook_domain.content.packs import check_system
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.character_file import CharacterFile, FileItem
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_events.codec import from_file, to_plain
from rollbook_events.content import Item
from rollbook_events.plain import JsonMap


def _items_of(document: dict[str, object]) -> list[object]:
    items = document.get("items") or []
    named = items if isinstance(items, list) else [items]
    return [{"name": each} if isinstance(each, str) else each for each in named]


def read_file(system: RuleSystem, document: dict[str, object]) -> CharacterFile:
    check_system(system, document.pop("system", None))
    return from_file({**document, "items": _items_of(document)}, system.file)


def read_with_extras(game: Game, document: dict[str, object]) -> tuple[CharacterFile, str]:
    """It may hold what the game has no rule for, and then comes with a warning."""
    items = _items_of(document)
    warning = keep_extras(game, document, items)
    return read_file(rules_of(game), {**document, "items": items}), warning


def _own_text(game: Game, item: Item) -> str | None:
    """Its description, unless the catalogue gives the same."""
    listed = rules_of(game).items.find(game, item.name)
    return None if listed and item.text in ("", listed.text) else item.text


def write_file(game: Game, who: Character) -> JsonMap:
    equipped = game.get(EQUIPPED, who.id)
    items = tuple(
        FileItem(
            held.item.name,
            held.count,
            held.id in equipped,
            _own_text(game, held.item),
        )
        for held in game.get(INVENTORY, who.id).values()
    )
    file = evolve(rules_of(game).file_of(game, who), notes=game.get(NOTES, who.id), items=items)
    return {"system": game.system.id, **to_plain(file)}
