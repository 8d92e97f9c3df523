"""A quick pass over JSON or TOML, for what their parsers leave out: curly quotes, limits and line numbers."""

import json
import re

from rollbook_events.documents.allowed_values import (
    MAX_NESTING,
    TOO_DEEP,
    clean_key,
    clean_text,
    exact_number,
    whole_number,
)
from rollbook_events.documents.text import line_of, refusal_at
from rollbook_events.refusal import Refusal

_VALUE_ENDS = r"(?=[ \t]*(?:[,:=\]}#.\n]|\Z))"
_TOKEN = re.compile(
    rf"""
      \#.*
    | \"\"\"(?s:\\.|.)*?(?:\"{{3,5}}|\Z) | '''(?s:.)*?(?:'{{3,5}}|\Z)
    | (?P<string>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')
    | ["“”„](?P<double>(?:[^"\\\n]|\\.)*?)["“”]{_VALUE_ENDS}
    | ['‘’](?P<single>.*?)['‘’]{_VALUE_ENDS}
    | ["“”„'‘’].*  # never closed: the parser will say so
    | (?P<minus>[−–](?=[0-9]))
    | (?P<bare>[\w+.-]+)
    | [\[\]{{}}=,\n]
    """,
    re.VERBOSE,
)
_KEY_ENDS = re.compile(r"\s*[:=]")
_NUMBER = re.compile(r"[-+]?(?:[0-9][0-9_]*(?:\.[0-9_]+)?(?:[eE][-+]?[0-9]+)?|nan|NaN|inf|Infinity)")


def plain_punctuation(text: str) -> str:
    """Undo a word processor's quotes and minus signs, only where they would be syntax errors."""

    def plain(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "double":
                return f'"{token["double"]}"'
            case "single":
                return json.dumps(token["single"], ensure_ascii=False)
            case "minus":
                return "-"
        return token[0]

    return text if text.isascii() else _TOKEN.sub(plain, text)


def check_nesting(text: str) -> None:
    """Limit depth before parsing: both parsers recurse, and TOML's is quadratic in a long dotted key."""
    depth = dots = 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "bare":
            dots += token[0].count(".")
        elif token.lastgroup != "string":
            dots = 0
            depth += (token[0] in "[{") - (token[0] in "]}")
        if max(depth, dots) > MAX_NESTING:
            raise refusal_at(line_of(text, token.start()), TOO_DEEP, "limit")


def with_line(refusal: Refusal, text: str) -> Refusal:
    """Add a line number to a refusal: that of the first token that is refused for the same cause."""
    tables: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        try:
            _check_token(token, tables)
        except Refusal as found:
            if refusal.message.endswith(found.message):
                return refusal_at(line_of(text, token.start()), found.message, found.code)
    return refusal


def _check_token(token: re.Match[str], tables: list[set[str]]) -> None:
    if token[0] == "{":
        tables.append(set())
    elif token[0] == "}":
        del tables[-1:]
    elif token.lastgroup in ("string", "bare"):
        if _KEY_ENDS.match(token.string, token.end()):
            taken = tables[-1] if tables else set()
            taken.add(clean_key(_unquoted(token[0]), taken))
        elif _NUMBER.fullmatch(token[0]):
            whole_number(exact_number(token[0]))
        else:
            clean_text(_unquoted(token[0]))


def _unquoted(token: str) -> str:
    try:
        return str(json.loads(token, strict=False)) if token.startswith('"') else token.strip("'")
    except ValueError:  # an escape that only TOML has
        return token
