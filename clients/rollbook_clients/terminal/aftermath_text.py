"""The aftermath of the last fight, as lines."""

from collections.abc import Iterator

from rollbook_clients.client.view import View
from rollbook_clients.terminal.panels import state_of
from rollbook_clients.terminal.styled_lines import StyledLine, note
from rollbook_clients.terminal.words import InputError
from rollbook_events.inventory import so_many
from rollbook_events.names import counted


def aftermath_lines(view: View) -> Iterator[StyledLine]:
    aftermath, cast = view.get("aftermath"), view["characters"]
    if aftermath is None:
        raise InputError("There is no fight to clear up after")
    yield note(f"{aftermath['name']} is over, after {counted(aftermath['rounds'], 'round')}", "strong")
    for foe in aftermath["defeated"]:
        state = [
            "dead" if foe["dead"] else "down",
            *["cleared"] * foe["cleared"],
            *["hidden"] * foe.get("hidden", False),
        ]
        yield [("", f"  {foe['name']}"), ("faint", f"  {', '.join(state)}")]
    for key in aftermath["characters"]:
        yield [("", f"  {cast[key]['name']}"), ("faint", f"  {state_of(cast[key])}")]
    if aftermath["awarded"]:
        yield note(f"{aftermath['awarded']} XP each has been awarded")
    elif (xp := aftermath.get("xp")) and xp["total"]:
        yield note(f"{xp['total']} XP in all: /aftermath.award gives {xp['each']} each")
    yield note("Loot, which /loot.claim takes" if aftermath["items"] else "The pile is empty", "strong")
    for line in aftermath["items"]:
        yield [("", f"  {so_many(line['count'], line['name'])}"), ("faint", f"  {line['summary']}".rstrip())]
    for claim in aftermath["claims"]:
        name = cast[claim["character"]]["name"] if claim["character"] in cast else "Someone"
        yield note(f"{name} took {so_many(claim['count'], claim['name'])}", "faint")
