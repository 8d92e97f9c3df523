"""Character files: what every system's has in common."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from attrs import evolve, frozen

from rollbook_domain.characters.inventory import EQUIPPED, INVENTORY
from rollbook_domain.characters.roster import NOTES, Character
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.homebrew.packs import check_system
from rollbook_events.bounds import Amount, Name, Notes, Text
from rollbook_events.codec import from_file, to_plain
from rollbook_events.plain import JsonMap


@frozen
class FileItem:
    """In a file, a bare name will do. With `text`, it need not be in the catalogue."""

    name: Name
    count: Amount = 1
    equipped: bool = False
    text: Text | None = None


@frozen(kw_only=True)
class CharacterFile:
    name: Name
    notes: Notes = ""
    items: tuple[FileItem, ...] = ()


class Points(TypedDict):
    label: str
    left: int
    of: int


class Appraisal(TypedDict):
    faults: Sequence[str]
    points: Sequence[Points]
    limits: Mapping[str, Sequence[int]]  # the lowest and highest that each score may start at


def read_file(system: RuleSystem, document: dict[str, object]) -> CharacterFile:
    check_system(system, document.pop("system", None))
    items = document.get("items") or []
    named = items if isinstance(items, list) else [items]
    document["items"] = [{"name": each} if isinstance(each, str) else each for each in named]
    return from_file(document, system.file)


def write_file(game: Game, who: Character) -> JsonMap:
    equipped = game.get(EQUIPPED, who.id)
    items = tuple(
        FileItem(
            held.item.name,
            held.count,
            held.id in equipped,
            None if game.system.items.find(game, held.item.name) else held.item.text,
        )
        for held in game.get(INVENTORY, who.id).values()
    )
    file = evolve(game.system.file_of(game, who), notes=game.get(NOTES, who.id), items=items)
    return {"system": game.system.id, **to_plain(file)}
