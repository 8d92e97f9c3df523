"""Plain data: what JSON, msgpack and JavaScript all carry without loss."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias, TypeVar, cast

import orjson

from rollbook_events import limits
from rollbook_events.refusal import Refusal

Json: TypeAlias = "bool | int | str | Sequence[Json] | Mapping[str, Json] | None"
JsonMap: TypeAlias = Mapping[str, object]

T = TypeVar("T")

LARGEST_INTEGER = 2**53 - 1

_parsed = lru_cache(maxsize=4096)(orjson.loads)


def pooled(value: T) -> T:
    """Intern a value, so that all who hold an equal one share one copy. It must never be mutated."""
    return cast("T", _parsed(orjson.dumps(value)))


def check_plain(value: object, depth: int = 0) -> None:
    """Refuse anything that could not be hashed, stored, or read by every client."""
    if type(value) is str:
        if not value.isascii():
            _check_unicode(value)
    elif type(value) is int:
        if abs(value) > LARGEST_INTEGER:
            raise Refusal("invalid", "A number is too large: whole numbers stop at 2^53 - 1")
    elif depth >= limits.NESTING:
        raise Refusal("limit", f"Maps and lists may nest {limits.NESTING} deep")
    elif type(value) is dict:
        for key, item in value.items():
            if type(key) is not str or key == "__proto__":
                raise Refusal("invalid", "The keys of a map must be text, and not __proto__")
            check_plain(key)
            check_plain(item, depth + 1)
    elif type(value) is list:
        for item in value:
            check_plain(item, depth + 1)
    elif type(value) is float:
        raise Refusal("invalid", f"Numbers must be whole, and {value} is written as a fraction")
    elif value is not None and type(value) is not bool:
        raise Refusal("invalid", "Only maps, lists, text, whole numbers, true, false and null may be sent")


def _check_unicode(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refusal("invalid", "Text holds half of a surrogate pair, which is not Unicode") from None
