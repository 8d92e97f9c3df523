"""Splitting a file into lines of JSON. Its encoding and line ends may vary; the JSON is parsed strictly."""

import codecs
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NoReturn

from rollbook_events import limits
from rollbook_events.event import Stored
from rollbook_events.plain import check_plain
from rollbook_events.refusal import Refusal

# A file that can be read again from its start, in pieces of any size.
Source = Callable[[], Iterable[bytes]]

LINE_BYTES = 16 * 1024 * 1024
NESTING = 48  # a commit holds a frame's arguments a few levels down


class Malformed(Exception):
    """What is wrong with a line, in words that follow its name: "is not JSON"."""


def lines_of(source: Source) -> Iterator[bytes]:
    """Every line that is not blank."""
    held = bytearray()
    for piece in _in_utf8(iter(source())):
        for part in piece.splitlines(keepends=True):
            held += part
            if len(held) > LINE_BYTES:
                raise Malformed(f"is longer than {LINE_BYTES // 2**20} MiB")
            if part.endswith((b"\n", b"\r")):
                if held.strip():
                    yield bytes(held)
                held.clear()
    if held.strip():
        yield bytes(held)


def _in_utf8(pieces: Iterator[bytes]) -> Iterator[bytes]:
    start = b""
    while len(start) < len(codecs.BOM_UTF8) and (piece := next(pieces, None)) is not None:
        start += piece
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            yield from (text.encode() for text in codecs.iterdecode(chain([start], pieces), "utf-16"))
        except UnicodeError:
            raise Malformed("is not UTF-16 text, as the file's start says it is") from None
    else:
        yield start.removeprefix(codecs.BOM_UTF8)
        yield from pieces


def _unique_keys(pairs: list[tuple[str, object]]) -> Stored:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise Malformed("gives a key twice")
    return fields


def _not_whole(number: str) -> NoReturn:
    raise Malformed("holds a number that is not written as a whole number")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_float=_not_whole, parse_constant=_not_whole)


def parse_line(line: bytes) -> Stored:
    """Refuses whatever two JSON readers could take differently."""
    try:
        value = _DECODER.decode(line.decode())
        check_plain(value, limits.NESTING - NESTING)
    except UnicodeDecodeError:
        raise Malformed("is not UTF-8 text") from None
    except ValueError:
        raise Malformed("is not whole JSON, so it is damaged or cut short") from None
    except (RecursionError, Refusal) as fault:
        if isinstance(fault, Refusal) and fault.code == "invalid":
            raise Malformed(f"holds what no export can. {fault.message}") from None
        raise Malformed(f"nests more than {NESTING} deep") from None
    if type(value) is not dict:
        raise Malformed("is not a JSON object")
    return value
