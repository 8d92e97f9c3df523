"""Validating a document in any format: it may hold only values that the log and every client can hold."""

import unicodedata
from collections.abc import Container, Mapping
from datetime import date, time
from decimal import Decimal, InvalidOperation
from itertools import groupby

from rollbook_events.documents.text import HALF_A_CHARACTER, SURROGATE, plain_spaces, refusal_at
from rollbook_events.plain import LARGEST_INTEGER, Json
from rollbook_events.refusal import Refusal

MAX_NESTING = 16  # leaves room for the frame and the commit that carry a document
MAX_ACCENTS = 30  # on one letter; normalising a longer pile takes quadratic time

TOO_DEEP = f"lists and tables may nest at most {MAX_NESTING} deep"
TOO_LARGE = f"a number may be at most {LARGEST_INTEGER:,}; put it in quotes if it is text"


def clean_text(text: str) -> str:
    if SURROGATE.search(text):
        raise Refusal("invalid", HALF_A_CHARACTER)
    text = plain_spaces(text)
    if not text.isascii():
        for is_accent, run in groupby(text, lambda character: unicodedata.category(character)[0] == "M"):
            if is_accent and len(list(run)) > MAX_ACCENTS:
                raise Refusal("limit", f"a letter may carry at most {MAX_ACCENTS} accents")
    return unicodedata.normalize("NFC", text).strip()


def clean_key(key: str, taken: Container[str]) -> str:
    key = clean_text(key)
    if key == "__proto__":
        raise Refusal("invalid", "__proto__ cannot be a key, because it breaks browsers; rename it")
    if key in taken:
        raise Refusal("invalid", f"the key {key[:60]!r} is given twice; keep one")
    return key


def exact_number(written: str) -> Decimal:
    """Parse as a Decimal. A float would round 3.0000000000000001 to a whole number."""
    try:
        return Decimal(written)
    except InvalidOperation:  # an exponent too long even for Decimal
        return Decimal("Infinity")


def whole_number(number: Decimal | int) -> int:
    if isinstance(number, Decimal) and number.is_nan():
        raise Refusal("invalid", "NaN is not a whole number; put it in quotes if it is text")
    if not -LARGEST_INTEGER <= number <= LARGEST_INTEGER:
        raise Refusal("invalid", TOO_LARGE)
    if number != int(number):
        raise Refusal("invalid", f"{number!s:.30} is not a whole number; put it in quotes if it is text")
    return int(number)


def clean_document(document: object, *, nulls: bool = True) -> dict[str, Json]:
    """A validated deep copy. A refusal names the path of keys to the fault."""
    if not isinstance(document, Mapping):
        raise Refusal("invalid", 'The file must hold keys with values, such as name = "Vera" in TOML')
    path: list[str] = []  # not unwound by a refusal, so it then locates the fault

    def table(entries: Mapping[str, object]) -> dict[str, Json]:
        cleaned: dict[str, Json] = {}
        for written, value in entries.items():
            key = clean_key(written, cleaned)
            cleaned[key] = under(f".{key[:40]}", value)
        return cleaned

    def under(step: str, value: object) -> Json:
        path.append(step)
        cleaned = clean(value)
        path.pop()
        return cleaned

    def clean(value: object) -> Json:
        match value:
            case str():
                return clean_text(value)
            case None if not nulls:
                raise Refusal("invalid", "TOML has no null; leave the key out, or use JSON or YAML")
            case None | bool():
                return value
            case int() | Decimal():
                return whole_number(value)
            case date() | time():
                return value.isoformat()
            case Mapping() | list() | tuple() if len(path) >= MAX_NESTING:
                raise Refusal("limit", TOO_DEEP)
            case Mapping():
                return table(value)
            case list() | tuple():
                return [under(f"[{number}]", item) for number, item in enumerate(value, 1)]
        raise Refusal("invalid", f"a document cannot hold a {type(value).__name__}")

    try:
        return table(document)
    except Refusal as refusal:
        place = repr("".join(path)[1:]) if path else "the top level"
        raise refusal_at(place, refusal.message, refusal.code) from None
