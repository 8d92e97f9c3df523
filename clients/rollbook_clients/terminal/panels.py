"""The log, the turn order and the seats, as lines."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from rollbook_clients.client.view import CharacterView
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.styled_lines import Style, StyledLine, note
from rollbook_clients.terminal.words import InputError
from rollbook_events.frames import ShownCommit
from rollbook_events.plain import JsonMap

_TOLD_ANYWAY = ("EntryDropped", "TokenMoved")  # details that the page draws, and a terminal cannot


def log_lines(commit: ShownCommit, *, details: bool = False) -> Iterator[StyledLine]:
    struck = bool(commit.get("struck"))
    shown = commit["events"] if details else _headlines(commit["events"])
    for position, event in enumerate(shown):
        line: list[tuple[Style, str]] = [("faint", ("" if position else f"#{commit['seq']}").ljust(5) + " ")]
        if struck or "audience" in event:
            line.append(("faint", "(struck) " if struck else "(private) "))
        yield [*line, ("struck" if struck else _style(event), str(event["text"]))]


def is_part_of_revision(commit: ShownCommit) -> bool:
    """Whether it is an entry decided again. The revision's own commit follows, and sums them all up."""
    return any(each["type"] == "EntryPlaced" and each.get("pending") for each in commit["events"])


def _headlines(events: Sequence[JsonMap]) -> list[JsonMap]:
    """The events without the workings. Of a revision, a GM gets the summary and a player their line."""
    kinds = {each["type"] for each in events}
    changes = [each for each in events if each["type"] == "HistoryChanged"]
    revise = any(each["tool"] == "revise" for each in changes)
    if "StoryRevised" in kinds:
        repeats = [each for each in events if each["type"] == "RevisionFelt"] + (changes if revise else [])
    else:
        repeats = changes if "RevisionFelt" in kinds else changes[1:] if revise else []
    return [
        each
        for each in events
        if each not in repeats and (each["type"] in _TOLD_ANYWAY or not each.get("detail"))
    ]


def _style(event: JsonMap) -> Style:
    if "audience" in event:
        return "secret"
    if event.get("detail"):
        return "faint"
    outcome = str(event.get("outcome", "")).lower()
    if "critical" in outcome:
        return "bad" if "fail" in outcome or "miss" in outcome else "good"
    return "strong" if event["type"] in ("TurnStarted", "RoundStarted", "HistoryChanged") else ""


def state_of(character: CharacterView) -> str:
    sheet, ally = character.get("sheet"), character.get("health")
    health = f"{ally['now']}/{ally['most']} health" if ally else character["hurt"]
    if sheet:
        health = f"{sheet['health']}/{sheet['max_health']} health"
    conditions = (
        c["name"] + (f" ({c['turns']} left)" if c["turns"] else "") for c in character["conditions"]
    )
    return ", ".join([health, *conditions, *(["hidden"] if character.get("hidden") else [])])


def order_lines(context: Context) -> Iterator[StyledLine]:
    encounter = context.view["encounter"]
    if encounter is None:
        raise InputError("No encounter is running")
    yield note(f"{encounter['name']}, round {encounter['round']}", "strong")
    for key in encounter["order"]:
        character = context.view["characters"][key]
        acting = key == encounter["acting"]
        style: Style = "strong" if acting else "faint" if key in encounter["done"] else ""
        yield [
            (style, f"{'>' if acting else ' '} {character['name']}"),
            ("faint", f"  {state_of(character)}"),
        ]


def seat_lines(context: Context, online: Collection[str]) -> Iterator[StyledLine]:
    cast = [each for each in context.view["characters"].values() if not each["retired"]]
    for key, name in context.seats.names.items():
        plays = ", ".join(each["name"] for each in cast if key in (each["owner"], each["borrower"]))
        about = f" ({context.view['seats'][key]['role']}, {'here' if key in online else 'away'})"
        yield [("strong" if key in online else "", name), ("faint", about), ("", f": {plays}" * bool(plays))]
    if others := [each["name"] for each in cast if not each["owner"]]:
        yield note(f"NPCs: {', '.join(others)}")


def usage_line(names: Sequence[str], usage: str) -> StyledLine:
    """`usage` is the arguments, a colon, and what the command does."""
    arguments, _, meaning = usage.partition(": ")
    return [("strong", f"/{names[0]} {arguments}".ljust(33)), ("", f" {meaning}")]


def dice_lines(wanted: Sequence[Mapping[str, Any]]) -> list[StyledLine]:
    lines = [
        note(
            f"faces.{each['purpose'].replace(' ', '_')}= takes {each['count']}d{each['sides']}"
            + f" ({each['about']})"
            + (", if it comes to that" if each.get("perhaps") else "")
        )
        for each in wanted
    ]
    return lines or [note("That takes no real dice", "faint")]
