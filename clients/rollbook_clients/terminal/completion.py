"""What Tab offers: commands, names, skills, weapons and settings."""

import re
from collections.abc import Iterable, Iterator

from rollbook_clients.printable import printable
from rollbook_clients.terminal.calls import forms_of
from rollbook_clients.terminal.session import command_names
from rollbook_clients.terminal.sitting import Sitting

_FORM_OF = {"end": "turn.end"}


def completions(typed: str, sitting: Sitting) -> Iterator[tuple[str, int]]:
    """Each with the number of typed characters that it replaces."""
    if not typed.startswith("/"):
        return
    name, space, rest = typed[1:].partition(" ")
    if not space:
        yield from _ending(name, command_names(sitting))
    elif name.lower() in ("help", "do") and " " not in rest:
        yield from _ending(rest, command_names(sitting))
    elif name.lower() == "do":
        yield from completions(f"/{rest}", sitting)
    else:
        yield from _arguments(name.lower(), rest, sitting)


def _arguments(name: str, rest: str, sitting: Sitting) -> Iterator[tuple[str, int]]:
    cast = list(sitting.characters.names.values())
    form = forms_of(sitting.view["table"]["system"]).get(_FORM_OF.get(name, name))
    playing = sitting.view["characters"][sitting.playing] if sitting.playing else None
    if name in ("w", "whisper"):
        hearers = {each.casefold(): each for each in ("gm", *sitting.seats.names.values())}.values()
        yield from ((each, len(rest)) for each in hearers if each.casefold().startswith(rest.casefold()))
    elif name in ("sheet", "as"):
        yield from _ending(rest, cast)
    elif form is None or name in ("say", "roll"):
        return
    elif (setting := re.search(r'(\w+)=("[^"]*|\S*)$', rest)) and setting[1] in form.fields:
        names = form.names(setting[1], sitting)
        values = names.names.values() if names else form.choices(setting[1])
        for each in values:
            if each.casefold().startswith(setting[2].lstrip('"').casefold()):
                yield printable(f'"{each}"' if " " in each else each), len(setting[2])
    else:
        words = [
            each for slot in form.slots if (of := form.names(slot, sitting)) for each in of.names.values()
        ]
        words += [each for slot in form.slots for each in form.choices(slot)]
        if playing and name == "check":
            words += [
                key for part in ("skills", "attributes") for key in playing.get("sheet", {}).get(part, ())
            ]
        if playing and " with " in rest:
            words = [each["name"] for each in playing.get("inventory", ())]
        yield from _ending(
            rest, [*words, *(f"{field}=" for field in form.fields if field not in form.required)]
        )


def _ending(typed: str, candidates: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Candidates that go on from the last words typed. Those that go on from the most words win."""
    candidates = list(dict.fromkeys(candidates))
    for start in (0, *(found.end() for found in re.finditer("[ ,]", typed))):
        tail = typed[start:]
        if found := [each for each in candidates if each.casefold().startswith(tail.casefold())]:
            yield from ((printable(each), len(tail)) for each in found)
            return
