"""Typed words as a call's arguments: names become ids, and text becomes numbers, lists and maps."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from rollbook_clients.terminal.cells import cell_in, cells_in
from rollbook_clients.terminal.context import Context
from rollbook_clients.terminal.forms import Call, Form, Schema, shapes_of
from rollbook_clients.terminal.words import InputError, Names, words_and_settings
from rollbook_events import limits
from rollbook_events.names import listed, near

# What the fields of the commands that all games share refer to.
_CHARACTER_FIELDS = {"character", "characters", "target", "to", "before", "after", "first"}
_SEAT_FIELDS = {"seat", "as_seat", "owner", ("say", "to"), ("character.lend", "to")}
_OTHER_ID_FIELDS = {"call", "encounter", "request"}

_SWITCHES = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NUMBER = re.compile(r"#?([+-]?\d{1,15})")


def field_names(form: Form, field: str, context: Context) -> Names | None:
    """The names that may be typed for this field's ids, if it holds ids of seats or characters."""
    shape = shapes_of(form.fields[field])[0]
    if shape.get("items", shape).get("type") not in ("string", "object"):
        return None
    if field in _SEAT_FIELDS or (form.name, field) in _SEAT_FIELDS:
        return context.every_seat if field == "seat" else context.seats
    if field in _CHARACTER_FIELDS:
        return context.characters
    # The schema does not say what an id refers to. Among a game's own optional fields it is usually a
    # character, such as a bystander, so accept characters' names there and let any other id through.
    if form.system and field not in (*form.required, *_OTHER_ID_FIELDS) and _holds_ids(shape):
        return Names("character", context.characters.names, other_ids=True)
    return None


def _holds_ids(shape: Schema) -> bool:
    """Whether it is an id, a list of ids or a map by id. A name, unlike an id, has a minimum length."""
    text = shape.get("items") or shape.get("propertyNames") or shape
    return text.get("maxLength") == limits.ID_LENGTH and "minLength" not in text


def parse_call(form: Form, text: str, context: Context) -> Call:
    """From `Vera 3`, `character=Vera amount=3`, or the args as JSON."""
    if text.startswith("{"):
        return Call(form.kind, form.name, _json(text))
    words, settings = words_and_settings(text)
    slots = [each for each in form.slots if each not in settings]
    if words and not slots:
        raise InputError(f"{words[0]} is one word too many. Use {form.usage}")
    for slot in slots:
        names = field_names(form, slot, context)
        count = len(words) if slot == slots[-1] else names.span(words) if names else 1
        # Default to the character being played only if a word is missing. Otherwise a misspelt name
        # would be taken for the next argument, and the command would hit the wrong character.
        if not count and slot == "character" and context.playing and len(words) < len(slots):
            continue
        if words:
            settings[slot], words = " ".join(words[: count or 1]), words[count or 1 :]
    return build_call(form, settings, context)


def build_call(form: Form, settings: Mapping[str, str], context: Context) -> Call:
    """From the text typed for each field."""
    typed = dict(settings)
    faces = [_number("faces", each) for each in typed.pop("faces", "").split(",") if each]
    tied = [
        {"purpose": key.removeprefix("faces.").replace("_", " "), "face": _number(key, each)}
        for key in settings
        if key.startswith("faces.")
        for each in typed.pop(key).split(",")
    ]
    anyway = "anyway" not in form.fields and _switch("anyway", typed.pop("anyway", "no"))
    args = {field: _argument(form, field, text, context) for field, text in typed.items()}
    if "character" in form.required and "character" not in args:
        args["character"] = context.character()
    if missing := [each for each in form.required if each not in args]:
        raise InputError(f"{form.name} needs {listed(missing)}. Use {form.usage}")
    return Call(form.kind, form.name, args, faces, anyway, typed=tied)


def parse_changes(form: Form, text: str, context: Context) -> dict[str, object]:
    """Some of a command's arguments, from `key=value` or JSON. A key with no value is null, to remove it."""
    if text.startswith("{"):
        return dict(_json(text))
    words, settings = words_and_settings(text)
    if words:
        raise InputError(f"Write each change as key=value, not {words[0]}. The entry is {form.usage}")
    return {
        field: None if not text and field in form.fields else _argument(form, field, text, context)
        for field, text in settings.items()
    }


def _argument(form: Form, field: str, text: str, context: Context) -> object:
    if field not in form.fields:
        raise InputError(f"{form.name} takes no {field}.{near(field, form.fields)} Use {form.usage}")
    return _value(field, text, shapes_of(form.fields[field]), field_names(form, field, context))


def _value(field: str, text: str, shapes: Sequence[Schema], names: Names | None) -> object:
    kinds = {each.get("type") for each in shapes}
    if names and "object" in kinds:
        return {names.one(name): value for name, value in _pairs(field, text).items()}
    if names:
        return names.several(text) if "array" in kinds else names.one(text)
    if "array" in kinds and not text.startswith("["):
        items = shapes_of(shapes[0]["items"])
        if _is_cell(shapes[0]) or _is_cell(items[0]):
            return cell_in(text) if _is_cell(shapes[0]) else cells_in(text)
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


def _is_cell(shape: Schema) -> bool:
    return shape.get("minItems") == shape.get("maxItems") == 2


def _pairs(field: str, text: str) -> dict[str, object]:
    """A small map, such as `modifier:10,weapon:Knife`."""
    pairs = [each.partition(":") for each in text.split(",")]
    if not all(colon for _, colon, _ in pairs):
        raise InputError(f"Write {field} as key:value,key:value, or give all the args as JSON")
    return {
        key.strip(): _number(key, value) if _NUMBER.fullmatch(value) else _SWITCHES.get(value, value)
        for key, _, value in pairs
    }


def _switch(field: str, text: str) -> bool:
    if text.lower() not in _SWITCHES:
        raise InputError(f"{field} must be yes or no, not {text}")
    return _SWITCHES[text.lower()]


def _number(field: str, text: str) -> int:
    if not (number := _NUMBER.fullmatch(text.strip().replace("−", "-"))):
        raise InputError(f"{field} must be a whole number, not {text}")
    return int(number[1])


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise InputError(f"That is not JSON: {fault}") from None
