"""Which values differ between two views, in words."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypedDict, cast

from rollbook_domain.engine.game import Game
from rollbook_domain.engine.state import State
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import RuleSystem
from rollbook_domain.views.cards import Card
from rollbook_domain.views.projection import ViewProjection
from rollbook_domain.views.shapes import View
from rollbook_events.audience import Viewer
from rollbook_events.maps import cell_text
from rollbook_events.patch import diff, keys_of
from rollbook_events.plain import JsonMap

_UNLISTED = {
    ("board",),
    ("aftermath",),
    ("prepared_loot",),
    ("requests",),
    ("clock", "minute"),
    ("encounter", "id"),
    ("encounter", "done"),
}
_OF_THE_ENCOUNTER = {"acting": "Whose turn", "round": "Round", "order": "Turn order", "in_wait": "In wait"}
_UNLABELLED = {"characters", "sheet", "actions", "text"}


class ValueChange(TypedDict):
    label: str
    was: str
    now: str


def _is_listed(system: RuleSystem, keys: Sequence[str]) -> bool:
    if keys[0] == "characters" and len(keys) > 2:
        # The sheet repeats the name.
        return keys[2] not in ("hurt", "health") and not (
            keys[2] == "sheet" and keys[3:4] and keys[3] in ("name", *system.unlisted)
        )
    return _UNLISTED.isdisjoint([tuple(keys[:1]), tuple(keys[:2])])


def _gauged(system: RuleSystem, view: View) -> Mapping[str, Any]:
    """Of `actions`, only the gauges: the rest is what a character could do, which follows from the sheet."""
    characters = {
        key: {**each, "actions": system.gauges(each["actions"])} if "actions" in each else each
        for key, each in view["characters"].items()
    }
    return {**view, "characters": characters, **_of_the_map(view)}


def _of_the_map(view: View) -> JsonMap:
    """Only its size and where everyone stands, since the rest has no short words."""
    shown = view.get("map")
    return {
        "map": shown and f"{shown['grid']}, {shown['columns']} by {shown['rows']}",
        "position": {key: cell_text(cell) for key, cell in shown["positions"].items()} if shown else {},
        "prepared_maps": None,
    }


def character_changes(
    system: RuleSystem, old: tuple[Game, Character], new: tuple[Game, Character]
) -> list[ValueChange]:
    """What differs on one character's sheet, as whoever plays them sees it. Health comes first."""

    def view(game: Game, who: Character) -> View:
        card = Card.of(game.draft(), who).to(Viewer(next(iter(who.keepers), ""), is_gm=False))
        fields = {
            key: each for key, each in cast("JsonMap", card).items() if key not in ("owner", "borrower")
        }
        return cast("View", {"seats": {}, "characters": {who.id: fields}})

    changes = list(value_changes(system, view(*old), view(*new)))
    for each in changes:
        each["label"] = each["label"].removeprefix(f"{new[1].name}: ")
    return sorted(changes, key=lambda each: each["label"] != "health")


def changes_between(
    system: RuleSystem, before: ViewProjection, state: State, viewer: Viewer
) -> Iterator[ValueChange]:
    """From a projection to a later state, looking only at the characters that differ."""
    after, patches = before.redrawn(state)
    old, new = (each.view(viewer, only=patches.characters) for each in (before, after))
    return value_changes(system, old, new, partial(after.name_of, viewer=viewer))


def value_changes(
    system: RuleSystem, old: View, new: View, name_of: Callable[[str], str | None] = lambda _: None
) -> Iterator[ValueChange]:
    """With names in place of ids."""
    before, after = _gauged(system, old), _gauged(system, new)
    named: list[Mapping[str, Any]] = [
        part
        for view in (before, after)
        for part in (view["seats"], view["characters"], view.get("prepared", {}))
    ]
    names = {key: each["name"] for part in named for key, each in part.items()}
    names |= {
        held["id"]: held["name"] for who in new["characters"].values() for held in who.get("inventory", ())
    }

    def words(value: Any) -> str:
        if isinstance(value, dict):
            count = f" x{value['count']}" if value.get("count", 1) > 1 else ""
            turns = f" ({value['turns']} left)" if value.get("turns") else ""
            worn = " (equipped)" if value.get("equipped") else ""
            return f"{value.get('name') or value.get('about') or 'yes'}{count}{turns}{worn}"
        if isinstance(value, list):
            return ", ".join(map(words, value)) or "none"
        if value is None or isinstance(value, bool):
            return {None: "none", True: "yes", False: "no"}[value]
        return str(names.get(value) or name_of(value) or value)[:200]

    def at(view: Any, keys: list[str]) -> Any:
        for key in keys:
            view = view.get(key) if isinstance(view, dict) else None
        return view

    for step in diff("", before, after):
        keys = keys_of(step["path"])
        values = at(before, keys), at(after, keys)
        if "actions" in keys and None in values:
            continue  # a gauge comes and goes with its fight or its item, which is said already
        was, now = map(words, values)
        if keys[-1] == "inventory" and all(values):
            was, now = _differing(*([words(each) for each in items] for items in values))
        if _is_listed(system, keys) and was != now:
            said = [names.get(k) or name_of(k) or k.replace("_", " ") for k in keys if k not in _UNLABELLED]
            if keys[0] == "encounter":
                said = [_OF_THE_ENCOUNTER.get(keys[-1], "Encounter")]
            if keys[0] == "position":
                said.reverse()
            if keys[0] == "homebrew":
                was, now = ("none" if each == "none" else "defined" for each in (was, now))
            yield {"label": ": ".join([said[0], " ".join(said[1:])]).rstrip(": "), "was": was, "now": now}


def _differing(old: Sequence[str], new: Sequence[str]) -> tuple[str, str]:
    """Two long lists, without what they have in common."""
    gone, come = (", ".join((Counter(a) - Counter(b)).elements()) for a, b in ((old, new), (new, old)))
    return gone or (come and f"without {come}"), come or (gone and f"without {gone}")
