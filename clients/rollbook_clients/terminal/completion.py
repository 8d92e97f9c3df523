"""What Tab offers: commands, names, skills, weapons and settings."""

import re
from collections.abc import Iterable, Iterator

from rollbook_clients.terminal.arguments import field_names
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.printable import printable
from rollbook_clients.terminal.revising import EXAMPLES
from rollbook_clients.terminal.session import command_names
from rollbook_events.names import same_name

_FORM_OF = {"end": "turn.end"}


def completions(typed: str, context: Context) -> Iterator[tuple[str, int]]:
    """Each completion, with the number of typed characters that it replaces."""
    if not typed.startswith("/"):
        return
    name, space, rest = typed[1:].partition(" ")
    if not space:
        yield from _matches(name, command_names(context))
    elif name.lower() in ("help", "do") and " " not in rest:
        yield from _matches(rest, command_names(context))
    elif name.lower() == "do":
        yield from completions(f"/{rest}", context)
    elif name.lower() == "revise":
        clause = rest.rpartition(";")[2].lstrip()
        if inserted := re.fullmatch(r"insert before \S+ /?(.*)", clause):
            yield from completions(f"/{inserted[1]}", context)
        elif " " not in clause:
            yield from _matches(clause, (example.split()[0] for example, _ in EXAMPLES))
    else:
        yield from _arguments(name.lower(), rest, context)


def _arguments(name: str, rest: str, context: Context) -> Iterator[tuple[str, int]]:
    cast = list(context.characters.names.values())
    form = context.forms.get(_FORM_OF.get(name, name))
    playing = context.view["characters"][context.playing] if context.playing else None
    if name in ("w", "whisper"):
        recipients = {each.casefold(): each for each in ("gm", *context.seats.names.values())}.values()
        yield from ((each, len(rest)) for each in recipients if _begins(each, rest))
    elif name in ("sheet", "as", "map", "go"):
        yield from _matches(rest, cast)
    elif form is None or name in ("say", "roll"):
        return
    elif (setting := re.search(r'(\w+)=("[^"]*|\S*)$', rest)) and setting[1] in form.fields:
        names = field_names(form, setting[1], context)
        values = names.names.values() if names else form.choices(setting[1])
        for each in values:
            if _begins(each, setting[2].lstrip('"')):
                yield printable(f'"{each}"' if " " in each else each), len(setting[2])
    else:
        words = [
            each
            for slot in form.slots
            if (of := field_names(form, slot, context))
            for each in of.names.values()
        ]
        words += [each for slot in form.slots for each in form.choices(slot)]
        if playing and name == "check":
            words += [
                key for part in ("skills", "attributes") for key in playing.get("sheet", {}).get(part, ())
            ]
        if playing and " with " in rest:
            words = [each["name"] for each in playing.get("inventory", ())]
        yield from _matches(
            rest, [*words, *(f"{field}=" for field in form.fields if field not in form.required)]
        )


def _begins(name: str, typed: str) -> bool:
    """A space that was typed ends a word, so "Ann " is not the beginning of "Anna" or of "Ann"."""
    beginnings = [name[:end] for end in range(len(name) + 1)]
    return any(same_name(each, typed) and each.endswith(" ") == typed.endswith(" ") for each in beginnings)


def _matches(typed: str, candidates: Iterable[str]) -> Iterator[tuple[str, int]]:
    """The candidates that start with the last words typed, matching as many of those words as possible."""
    candidates = list(dict.fromkeys(candidates))
    for start in (0, *(found.end() for found in re.finditer("[ ,]", typed))):
        tail = typed[start:]
        if found := [each for each in candidates if _begins(each, tail)]:
            yield from ((printable(each), len(tail)) for each in found)
            return
