"""Defining one entry of homebrew, from a pack or from a row of a table."""

from collections.abc import Sequence
from typing import Any

from attrs import has

from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.shelf import HOMEBREW, Shelf
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.codec import from_file, normalize_keys, to_plain
from rollbook_events.content import Entry
from rollbook_events.homebrew import ContentDefined
from rollbook_events.names import normalize_name
from rollbook_events.refusal import Refusal


def _merged(known: object, fields: dict[str, object]) -> dict[str, object]:
    """Lay a pack's fields over a known entry's. Nested records merge; lists and maps are replaced whole."""
    merged = {**to_plain(known), **fields}
    for key, value in fields.items():
        if isinstance(value, dict) and has(type(inner := getattr(known, key, None))):
            merged[key] = _merged(inner, normalize_keys(value))
    return merged


def read_entry(game: Game, shelf: Shelf[Any], fields: dict[str, object], place: str = "") -> Entry:
    """Decode one entry. If it exists already, it keeps its name's spelling and any fields left out."""
    name = fields.get("name")
    if known := isinstance(name, str) and shelf.find(game, name):
        fields = {**_merged(known, fields), "name": known.name}
    entry: Entry = from_file({**shelf.assumed, **fields}, shelf.holds, place)
    return entry


def check_room(game: Game, shelf: Shelf[Any], names: Sequence[object]) -> None:
    known = game.glance(HOMEBREW).get(shelf.name, {})
    added = [each for each in names if normalize_name(str(each)) not in known]
    if max(len(known) + len(added), len(names)) > limits.HOMEBREW_PER_KIND:
        raise Refusal("limit", f"A table may have {limits.HOMEBREW_PER_KIND:,} homebrew {shelf.name}")


def define(scene: Scene, shelf: Shelf[Any], entry: Entry) -> None:
    scene.emit(ContentDefined(shelf.name, entry), GMS if shelf.secret else EVERYONE)
