"""A character of any rule system, as plain text."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Any

WIDTH = 100
_SHOWN_APART = {"system", "name", "attributes", "skills", "health", "max_health"}


def _columns(cells: Sequence[str], count: int) -> list[str]:
    rows = -(-len(cells) // count)
    return ["   ".join(cells[row::rows]).rstrip() for row in range(rows)]


def _skills(skills: Mapping[str, Any], room: int) -> list[str]:
    percents = []
    for name, line in skills.items():
        percents.append((f"{name} ({line['rating']})" if line.get("rating") else name, line["percent"]))
        if line.get("area"):
            percents.append((f"  {line['area']}", line["area_percent"]))
    width = max(len(name) for name, _ in percents)
    return _columns(
        [f"{name:<{width}} {percent:>3}%" for name, percent in percents], max(1, room // (width + 8))
    )


def _fact(value: object) -> str | None:
    """Numbers, words and lists of words. What is nested deeper is for the page to lay out."""
    if isinstance(value, list):
        return ", ".join(value) if value and all(isinstance(each, str) for each in value) else None
    if isinstance(value, bool):
        return "yes" if value else None
    return str(value) if isinstance(value, int | str) and value != "" else None


def _wrapped(facts: Sequence[str], width: int) -> list[str]:
    unbroken = "   ".join(fact.replace(" ", "\0") for fact in facts)
    return [line.replace("\0", " ") for line in wrap(unbroken, width)]


def _scores(sheet: Mapping[str, Any], width: int) -> list[str]:
    facts = [f"Health {sheet['health']}/{sheet['max_health']}"]
    for key, value in sheet.items():
        if key not in _SHOWN_APART and (fact := _fact(value)):
            facts.append(f"{'XP' if key == 'xp' else key.replace('_', ' ').capitalize()} {fact}")
    return [
        "   ".join(f"{name} {score}" for name, score in sheet["attributes"].items()),
        *_wrapped(facts, width),
    ]


def _grouped(character: Mapping[str, Any], width: int) -> list[str]:
    """A sheet that describes its own layout."""
    sheet, groups = character["sheet"], []
    for group in sheet["groups"]:
        shown = ((line["name"], _fact(sheet["values"][line["name"]])) for line in group["lines"])
        most = {name: f"/{each}" for name, each in sheet["most"].items()}
        groups.append((group["name"], [f"{name} {fact}{most.get(name, '')}" for name, fact in shown if fact]))
    groups += [
        ("Feats", [each["name"] for each in sheet["feats"]]),
        ("Actions", [each["name"] for each in character.get("actions", {}).get("actions", ())]),
        (
            "To spend",
            [f"XP {sheet['xp']}", *(f"{p['label']} {p['left']}" for p in sheet["points"] if p["left"])],
        ),
    ]
    return [line for name, facts in groups if facts for line in _wrapped([f"{name}:", *facts], width)]


def sheet_text(character: Mapping[str, Any], width: int = WIDTH) -> str:
    """`character` is an entry of a view's `characters`."""
    conditions = ", ".join(each["name"] for each in character["conditions"])
    sheet = character.get("sheet")
    if sheet is None:
        return f"{character['name']} looks {character['hurt']}" + (f" ({conditions})" if conditions else "")
    generic = sheet.get("system") == "generic"
    lines = [character["name"], "", *(_grouped(character, width) if generic else _scores(sheet, width))]
    lines += [f"Conditions: {conditions}"] if conditions else []
    lines += [] if generic else ["", *_skills(sheet["skills"], width)]
    if character["inventory"]:
        lines.append("")
    for held in character["inventory"]:
        count, worn = f" x{held['count']}" * (held["count"] > 1), " (equipped)" * held["equipped"]
        lines.append(f"{held['name']}{count}{worn}  {held.get('summary', held['figures'])}".rstrip())
    return "\n".join([*lines, "", character["notes"]]).rstrip()
