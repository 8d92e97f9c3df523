"""Any command or query from a typed line. The protocol's schema says what each takes."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from attrs import frozen

from rollbook_clients.terminal.sitting import Sitting
from rollbook_clients.terminal.words import Mistake, Names, words_and_settings
from rollbook_events.names import listed, near
from rollbook_server.schema import protocol_schema
from rollbook_server.schema.definitions import Schema, name_of

_CHARACTER_FIELDS = {"character", "characters", "target", "to", "aid", "before", "after", "first"}
_CHARACTER_FIELDS |= {"caught", "splashed", "patient", "victim"}
_SEAT_FIELDS = {"seat", "as_seat", "owner", ("say", "to"), ("character.lend", "to")}
_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NUMBER = re.compile(r"#?([+-]?\d{1,15})")


class Call(NamedTuple):
    kind: Literal["commands", "queries"]
    name: str
    args: Mapping[str, object]
    faces: Sequence[int] = ()
    anyway: bool = False
    otherwise: "Call | None" = None  # to send if the server does not know what this one names


@frozen
class Form:
    """What one command or query takes."""

    kind: Literal["commands", "queries"]
    name: str
    roles: Sequence[str]
    description: str
    fields: Mapping[str, Schema]
    required: Sequence[str]

    @property
    def slots(self) -> Sequence[str]:
        """The fields that bare words fill, in order."""
        return self.required or list(self.fields)[:1]

    @property
    def usage(self) -> str:
        named = (f"[{field}=]" for field in self.fields if field not in self.required)
        return " ".join([f"/{self.name}", *map(str.upper, self.required), *named])

    def names(self, field: str, sitting: Sitting) -> Names | None:
        """Whose names stand for this field's ids, if it holds ids of seats or characters."""
        shape = _shapes(self.fields[field])[0]
        if shape.get("items", shape).get("type") not in ("string", "object"):
            return None
        if field in _SEAT_FIELDS or (self.name, field) in _SEAT_FIELDS:
            return sitting.every_seat if field == "seat" else sitting.seats
        return sitting.characters if field in _CHARACTER_FIELDS else None

    def choices(self, field: str) -> Sequence[str]:
        shape = _shapes(self.fields[field])[0]
        return ("yes", "no") if shape.get("type") == "boolean" else [str(c) for c in shape.get("enum", ())]

    def read(self, text: str, sitting: Sitting) -> Call:
        """`Vera 3`, `character=Vera amount=3`, or the args as JSON."""
        if text.startswith("{"):
            return Call(self.kind, self.name, _json(text))
        words, settings = words_and_settings(text)
        slots = [each for each in self.slots if each not in settings]
        if words and not slots:
            raise Mistake(f"{words[0]} is one word too many. Use {self.usage}")
        for slot in slots:
            names = self.names(slot, sitting)
            count = len(words) if slot == slots[-1] else names.span(words) if names else 1
            if not count and slot == "character" and sitting.playing and self._may_skip(words, slots):
                continue
            if words:
                settings[slot], words = " ".join(words[: count or 1]), words[count or 1 :]
        return self.filled(settings, sitting)

    def filled(self, settings: Mapping[str, str], sitting: Sitting) -> Call:
        typed = dict(settings)
        faces = [_number("faces", each) for each in typed.pop("faces", "").split(",") if each]
        anyway = "anyway" not in self.fields and _switch("anyway", typed.pop("anyway", "no"))
        args: dict[str, Any] = {}
        for field, text in typed.items():
            if field not in self.fields:
                raise Mistake(f"{self.name} takes no {field}.{near(field, self.fields)} Use {self.usage}")
            args[field] = _value(field, text, _shapes(self.fields[field]), self.names(field, sitting))
        if "character" in self.required and "character" not in args:
            args["character"] = sitting.character()
        if missing := [each for each in self.required if each not in args]:
            raise Mistake(f"{self.name} needs {listed(missing)}. Use {self.usage}")
        return Call(self.kind, self.name, args, faces, anyway)

    def _may_skip(self, words: Sequence[str], slots: Sequence[str]) -> bool:
        """A misspelt name must not be taken for the next argument, and so hit whoever is being played."""
        return len(words) < len(slots)


@cache
def forms_of(system: str) -> Mapping[str, Form]:
    schema = protocol_schema()
    forms = {}
    for kind in ("queries", "commands"):
        for call in schema["x-rollbook"][kind]:
            if call.get("system", system) == system:
                args = schema["$defs"][name_of(call["args"])]
                about = " ".join(args.get("description", "").split())
                forms[call["name"]] = Form(
                    kind, call["name"], call["roles"], about, args["properties"], args["required"]
                )
    return forms


def _shapes(field: Schema) -> list[Schema]:
    return [each for each in field.get("anyOf", [field]) if each.get("type") != "null"]


def _value(field: str, text: str, shapes: Sequence[Schema], names: Names | None) -> object:
    kinds = {each.get("type") for each in shapes}
    if names and "object" in kinds:
        return {names.one(name): value for name, value in _pairs(field, text).items()}
    if names:
        return names.several(text) if "array" in kinds else names.one(text)
    if "array" in kinds and not text.startswith("["):
        items = _shapes(shapes[0]["items"])
        return [_value(field, each.strip(), items, None) for each in text.split(",") if each.strip()]
    if "boolean" in kinds and (text.lower() in _SWITCHES or "integer" not in kinds):
        return _switch(field, text)
    if "integer" in kinds:
        return _number(field, text)
    if "enum" in shapes[0]:
        return text.lower()
    if "string" in kinds:
        return text
    return _json(text) if text.startswith(("{", "[")) else _pairs(field, text)


def _pairs(field: str, text: str) -> dict[str, object]:
    """A small map, such as `modifier:10,weapon:Knife`."""
    pairs = [each.partition(":") for each in text.split(",")]
    if not all(colon for _, colon, _ in pairs):
        raise Mistake(f"Write {field} as key:value,key:value, or give all the args as JSON")
    return {
        key.strip(): _number(key, value) if _NUMBER.fullmatch(value) else _SWITCHES.get(value, value)
        for key, _, value in pairs
    }


def _switch(field: str, text: str) -> bool:
    if text.lower() not in _SWITCHES:
        raise Mistake(f"{field} must be yes or no, not {text}")
    return _SWITCHES[text.lower()]


def _number(field: str, text: str) -> int:
    if not (number := _NUMBER.fullmatch(text.strip().replace("−", "-"))):
        raise Mistake(f"{field} must be a whole number, not {text}")
    return int(number[1])


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise Mistake(f"That is not JSON: {fault}") from None
