"""Telling the three formats apart, and reading and writing each."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from typing import Literal

import tomli_w

from rollbook_events.documents.allowed_values import TOO_LARGE, clean_document, clean_key, exact_number
from rollbook_events.documents.plain_yaml import read_yaml, write_yaml
from rollbook_events.documents.text import clean_source, line_of, refusal_at
from rollbook_events.documents.tokens import check_nesting, plain_punctuation, with_line
from rollbook_events.plain import Json
from rollbook_events.refusal import Refusal

Format = Literal["json", "toml", "yaml"]

_EXTENSIONS: dict[str, Format] = {"json": "json", "toml": "toml", "yaml": "yaml", "yml": "yaml"}
_LAST_COMMA = "not valid JSON: remove the last comma"
_FIRST_LINE = re.compile(r"^[ \t]*+([^#\n].*)", re.MULTILINE)
_TOML_LINE = re.compile(r"""\[.*\]\s*(?:#|$)|(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^"':=])++=""")


def read_document(source: str | bytes, filename: str = "") -> dict[str, Json]:
    """Read a file as people save it, or refuse it as `invalid` or past a `limit`, with line and cause."""
    text = clean_source(source)
    match format_of(text, filename):
        case "json":
            return _read(text, _parse_json)
        case "toml":
            return _read(text, _parse_toml)
        case "yaml":
            return clean_document(read_yaml(text))


def write_document(data: Mapping[str, Json], format: Format) -> str:
    """Text that `read_document` reads back as `data`, with its strings cleaned. TOML refuses a None."""
    document = clean_document(data, nulls=format != "toml")
    match format:
        case "json":
            return json.dumps(document, ensure_ascii=False, indent=2) + "\n"
        case "toml":
            return tomli_w.dumps(document) or "# Nothing is set.\n"
        case "yaml":
            return write_yaml(document)


def format_of(text: str, filename: str) -> Format:
    return _EXTENSIONS.get(filename.strip().lower().rpartition(".")[2]) or _sniff(text)


def _sniff(text: str) -> Format:
    first = _FIRST_LINE.search(text)
    if first and first[1].startswith("{"):
        return "json"
    return "toml" if not first or _TOML_LINE.match(first[1]) else "yaml"


def _read(text: str, parse: Callable[[str], object]) -> dict[str, Json]:
    text = plain_punctuation(text)
    check_nesting(text)
    try:
        return clean_document(parse(text))
    except Refusal as refusal:
        raise with_line(refusal, text) from None


def _parse_json(text: str) -> object:
    try:
        return json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=exact_number,
            parse_float=exact_number,
            parse_constant=exact_number,
        )
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if text.startswith(("//", "/*", "#"), error.pos):
            cause = "it has no comments; remove this one, or use TOML or YAML"
        elif cause.startswith("Illegal trailing comma"):  # From 3.13, Python points at the comma itself.
            raise refusal_at(error.lineno, _LAST_COMMA) from None
        elif (before := text[: error.pos].rstrip()).endswith(",") and text.startswith(("]", "}"), error.pos):
            raise refusal_at(line_of(text, len(before)), _LAST_COMMA) from None
        raise refusal_at(error.lineno, f"not valid JSON at column {error.colno}: {cause}") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        table[clean_key(key, table)] = value
    return table


def _parse_toml(text: str) -> object:
    try:
        return tomllib.loads(text, parse_float=exact_number)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else line_of(text, len(text.rstrip()))
        raise refusal_at(number, f"not valid TOML: {_toml_advice(cause)}") from None
    except ValueError:  # more digits than Python will convert
        raise Refusal("invalid", TOO_LARGE) from None


def _toml_advice(cause: str) -> str:
    if cause.startswith(("Cannot overwrite", "Duplicate inline")):
        return "a key is given twice; keep one"
    if cause == "Invalid value":
        return 'a value must be a number, true, false, a list, a table or text in quotes, like "Vera"'
    if cause.startswith("Expected '=' after a key"):
        return 'write key = value, with quotes around a key of several words, like "Small Guns" = 5'
    return cause
