"""The map as text: two characters to a cell, with a letter for each token."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_letters

from rollbook_clients.client import View, terrain_at
from rollbook_clients.client.view import MapView
from rollbook_clients.terminal.cells import cell_in, last_cell
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.styled_lines import Style, StyledLine, note
from rollbook_clients.terminal.words import InputError, unquoted
from rollbook_events.maps import cell_text
from rollbook_events.names import listed
from rollbook_events.terrain import MARKS

_GUTTER = 4  # for the rows' numbers
_MOST_ROWS = 30
_LABEL, _THING, _CROWD = "*!&"

Mark = tuple[Style, str]


def _window(centre: int, size: int, room: int) -> range:
    start = max(0, min(centre - room // 2, size - room))
    return range(start, min(size, start + room))


def _centre(battle_map: MapView, around: str, context: Context) -> Sequence[int]:
    positions = battle_map["positions"]
    if last_cell(around)[1]:
        return cell_in(around)
    if around:
        who = context.characters.one(unquoted(around))
        if who not in positions:
            raise InputError(f"{context.view['characters'][who]['name']} is not on the map")
        return positions[who]
    return positions.get(context.playing or "") or next(iter(positions.values()), (0, 0))


def _letters(names: Mapping[str, str]) -> dict[str, str]:
    """An initial where it is free, or else the first free letter."""
    free, letters = list(ascii_letters.swapcase()), {}
    for key, name in names.items():
        if (initial := name[:1].upper()) in free:
            letters[key] = free.pop(free.index(initial))
    return {key: letters.get(key) or (free.pop(0) if free else "?") for key in names}


def _style(context: Context, key: str) -> Style:
    character = context.view["characters"][key]
    if character.get("hidden"):
        return "secret"
    return "good" if character["side"] == "party" else "bad"


def _ruler(columns: range) -> Iterator[StyledLine]:
    tens = "".join(f"{each // 10 if each % 10 == 0 or each == columns[0] else '':<2}" for each in columns)
    yield note(" " * _GUTTER + tens.rstrip(), "faint")
    yield note(" " * _GUTTER + " ".join(str(each % 10) for each in columns), "faint")


def meeting_lines(view: View) -> list[StyledLine]:
    """For a GM, who was hidden in the way of the last move."""
    battle_map, cast = view.get("map"), view["characters"]
    if not (battle_map and (met := battle_map.get("met"))):
        return []
    hidden = listed([cast[each]["name"] for each in met["hidden"]])
    return [note(f"{cast[met['character']]['name']} walked into {hidden}, unseen", "secret")]


def map_lines(context: Context, around: str, width: int) -> Iterator[StyledLine]:
    battle_map, cast = context.view.get("map"), context.view["characters"]
    if battle_map is None:
        raise InputError("There is no map" + (": /map.quick lays one out" if context.role == "gm" else ""))
    column, row = _centre(battle_map, around, context)
    columns = _window(column, battle_map["columns"], max(1, (width - _GUTTER - 1) // 2))
    rows = _window(row, battle_map["rows"], _MOST_ROWS)

    def in_window(cell: Sequence[int]) -> bool:
        return cell[0] in columns and cell[1] in rows

    tokens = {key: cell for key, cell in battle_map["positions"].items() if in_window(cell)}
    letters = _letters({key: cast[key]["name"] for key in tokens})
    legend: list[tuple[Mark, Sequence[int], str]] = [
        (
            (_style(context, key), letters[key]),
            cell,
            cast[key]["name"] + " (hidden)" * cast[key].get("hidden", 0),
        )
        for key, cell in tokens.items()
    ]
    marks: dict[str, Mark] = {}
    for mark, cell, _ in legend:
        marks[cell_text(cell)] = ("strong", _CROWD) if cell_text(cell) in marks else mark
    legend += [(("", _THING), each["at"], each["name"]) for each in battle_map["things"].values()]
    legend += [
        (
            ("secret" if each["secret"] else "", _LABEL),
            each["at"],
            each["text"] + " (secret)" * each["secret"],
        )
        for each in battle_map["labels"].values()
    ]
    for mark, cell, _ in legend:
        marks.setdefault(cell_text(cell), mark)

    yield from _ruler(columns)
    for row in rows:
        line: list[Mark] = [
            ("faint", f"{row:>{_GUTTER - 1}} " + " " * (battle_map["grid"] == "hex" and row % 2))
        ]
        for column in columns:
            terrain = terrain_at(battle_map, (column, row))
            ground: Mark = ("faint" if terrain == "open" else "", MARKS[terrain])
            style, text = marks.get(cell_text((column, row)), ground)
            line.append((style, text if column == columns[-1] else f"{text} "))
        yield line
    yield note(f"# wall  : rough  ~ mud  {_CROWD} several", "faint")
    for mark, cell, text in legend:
        if in_window(cell):
            yield [mark, ("", f" {text}"), ("faint", f" at {cell_text(cell)}")]
    if beyond := len(battle_map["positions"]) - len(tokens):
        yield note(f"{beyond} more out of view: /map takes a name or a cell", "faint")
    yield from meeting_lines(context.view)
