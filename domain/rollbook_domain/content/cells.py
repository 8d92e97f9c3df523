"""A field's value in one cell of a table."""

import json
import re
import types
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Union, get_args, get_origin

from attrs import has

from rollbook_events.bounds import Amount, Text
from rollbook_events.documents import read_document
from rollbook_events.documents.delimited import guarded, unguarded
from rollbook_events.names import normalize_name
from rollbook_events.refusal import Refusal

_NOTHING = re.compile("[-–—]*|:?-{3,}:?|n/a", re.IGNORECASE)
# A point before three digits could be either a decimal or a thousand, so it is not here.
_WHOLE = re.compile(
    r"[$€£]? ?([-+]?(?:[0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3}){1,2}))(?:[.,]00?)? ?[%$€£]?"
)
_YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}
_NAME_AND_NUMBER = re.compile(r"(.*[^\s:=×]) ?(?:[:=×]| x| ) ?([-+]?[0-9]{1,9})%?")


def bare(annotation: Any) -> Any:
    """The type, without its bounds or its None."""
    while get_origin(annotation) in (Annotated, Union, types.UnionType):
        annotation = get_args(annotation)[0]
    return annotation


def is_empty(cell: str, annotation: Any = None) -> bool:
    return not cell if annotation == Text else _NOTHING.fullmatch(cell) is not None


def _parts(cell: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split("[,;\n]", cell) if each.strip()]


def _numbered(cell: str, counts: bool) -> dict[str, int]:
    found: dict[str, int] = {}
    for part in _parts(cell):
        named = _NAME_AND_NUMBER.fullmatch(part[:200])
        if not (named or counts):
            raise Refusal("invalid", f"needs a number after {part[:40]}")
        name, number = (named[1], int(named[2])) if named else (part, 1)
        if name in found:
            raise Refusal("invalid", f"has {name[:40]} twice")
        found[name] = number
    return found


def read_cell(cell: str, annotation: Any) -> object:
    """Plain data for a field of this type. A refusal is the end of a sentence about the column."""
    cell, kind = unguarded(cell), bare(annotation)
    if kind is int:
        if not (number := _WHOLE.fullmatch(cell.replace("−", "-"))):
            raise Refusal("invalid", f"must be a whole number, not {cell[:40]}")
        return int(re.sub("[, '’]", "", number[1]))
    if kind is bool:
        if normalize_name(cell) not in _YES_OR_NO:
            raise Refusal("invalid", f"must be yes or no, not {cell[:40]}")
        return _YES_OR_NO[normalize_name(cell)]
    if get_origin(kind) not in (tuple, Mapping):
        return cell
    if cell.startswith(("[", "{")) or any(has(bare(each)) for each in get_args(kind) if each is not ...):
        try:
            return read_document(f'{{"cell": {cell}}}', "cell.json")["cell"]
        except Refusal:
            raise Refusal(
                "invalid", "must be written in JSON, as it is in a table that you download"
            ) from None
    return _parts(cell) if get_origin(kind) is tuple else _numbered(cell, get_args(kind)[1] == Amount)


def write_cell(value: object, annotation: Any) -> str:
    """A list or a map is in words, unless those would read back as something else."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, list | dict):
        return "" if value is None else guarded(str(value))
    parts = [f"{key}: {each}" for key, each in value.items()] if isinstance(value, dict) else value
    words = guarded(", ".join(map(str, parts)))
    with suppress(Refusal):
        if not value or read_cell(words, annotation) == value:
            return words
    return json.dumps(value, ensure_ascii=False)
