"""Decoding a file to clean text, keeping its line numbers."""

import codecs
import re

from rollbook_events.refusal import Code, Refusal

MAX_DOCUMENT_BYTES = 256 * 1024

_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
# The two joiners are not here: emoji and Persian need them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FENCED = re.compile(r"(\s*+)```\w*+ *+(\n.*)```", re.DOTALL)  # as copied from a chat or a wiki
SURROGATE = re.compile("[\ud800-\udfff]")
HALF_A_CHARACTER = "half of a character (a lone surrogate) is not text; type it again"


def refusal_at(place: int | str, cause: str, code: Code = "invalid") -> Refusal:
    """A refusal that starts with a line number, or with a path of keys."""
    return Refusal(code, f"Line {place}: {cause}" if isinstance(place, int) else f"At {place}: {cause}")


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def plain_spaces(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))


def clean_source(source: str | bytes) -> str:
    if len(source) > MAX_DOCUMENT_BYTES or (
        isinstance(source, str) and len(source.encode(errors="replace")) > MAX_DOCUMENT_BYTES
    ):
        raise Refusal("limit", f"A file may be at most {MAX_DOCUMENT_BYTES // 1024} KiB: split it in two")
    text = _plain_line_ends(plain_spaces(source if isinstance(source, str) else _decode(source)))
    if "\0" in text:
        raise Refusal("invalid", "This is not a plain text file: save it as text, in UTF-8")
    if half := SURROGATE.search(text):
        raise refusal_at(line_of(text, half.start()), HALF_A_CHARACTER)
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise Refusal("invalid", "The file is empty")
    return "\n".join(line.rstrip(" \t") for line in text.split("\n"))


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(source: bytes) -> str:
    if source.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):  # first, as it begins with UTF-16's
        return "utf-32"
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Some valid UTF-8 means a damaged UTF-8 file. Reading that as Windows-1252 would garble its accents.
    return "windows-1252" if source.decode(errors="ignore").isascii() else "utf-8"


def _decode(source: bytes) -> str:
    encoding = _encoding_of(source)
    try:
        return source.decode(encoding)
    except UnicodeDecodeError as error:
        before = _plain_line_ends(source[: error.start].decode(encoding))
        raise refusal_at(
            line_of(before, len(before)), f"this is not {encoding.upper()} text; save the file as UTF-8"
        ) from None
