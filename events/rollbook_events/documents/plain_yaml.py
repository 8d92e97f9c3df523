"""A restricted YAML: `no`, `010`, `1:30` and dates stay text, and tags are refused."""

import re
from collections.abc import Iterator

import yaml

from rollbook_events.documents.allowed_values import (
    MAX_NESTING,
    TOO_DEEP,
    clean_key,
    exact_number,
    whole_number,
)
from rollbook_events.documents.text import MAX_DOCUMENT_BYTES, line_of, refusal_at
from rollbook_events.plain import Json
from rollbook_events.refusal import Refusal

MAX_EXPANDED_SIZE = 2 * MAX_DOCUMENT_BYTES  # characters and values, with every alias written out

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS: dict[str, Json] = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", "")),
}
_NUMBER = re.compile(r"[-+−–]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+|\.(?i:nan|inf))")
_CURLY_QUOTED = re.compile(r"[“„”]([^“”]*)[”“]|‘([^‘]*)’")
_CURLY_UNCLOSED = re.compile(r"[“„][^“”]*|‘[^’]*")


def read_yaml(text: str) -> Json:
    try:
        return _Reader(text).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and meets its own limit first
            raise refusal_at(line, TOO_DEEP, "limit") from None
        cause = f"not valid YAML: {error.problem}"
        if error.context and error.context_mark:
            cause += f" ({error.context} from line {error.context_mark.line + 1})"
        if re.match(r" *\t", "".join(text.split("\n")[line - 1 : line])):
            cause = "YAML is indented with spaces, and this line has a tab"
        raise refusal_at(line, cause) from None
    except yaml.reader.ReaderError as error:
        character = chr(error.character)
        raise refusal_at(line_of(text, text.find(character)), f"YAML cannot hold {character!r}") from None


class _Reader:
    """Builds values from the parser's events, so that a limit stops it before the rest is read."""

    def __init__(self, text: str) -> None:
        self.events: Iterator[yaml.Event] = yaml.parse(text, _PARSER)
        self.anchors: dict[str, tuple[Json, int]] = {}
        self.size = 0
        self.line = 1

    def document(self) -> Json:
        documents: list[Json] = []
        try:
            for event in self.until(yaml.StreamEndEvent):
                if isinstance(event, yaml.NodeEvent) and (document := self.value(event, 1)) is not None:
                    if documents:
                        raise Refusal("invalid", "a file holds one document; remove the --- above this")
                    documents.append(document)
        except Refusal as refusal:
            raise refusal_at(self.line, refusal.message, refusal.code) from None
        return next(iter(documents), None)

    def until(self, end: type[yaml.Event]) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), end):
            yield event

    def note(self, event: yaml.Event) -> None:
        if event.start_mark:
            self.line = event.start_mark.line + 1
        if getattr(event, "tag", None):
            raise Refusal("invalid", "YAML tags are not read; put text that starts with ! in quotes")
        self.grow(1 + len(getattr(event, "value", "")))

    def grow(self, size: int) -> None:
        self.size += size
        if self.size > MAX_EXPANDED_SIZE:
            raise Refusal("limit", f"aliases may expand a file to at most {MAX_EXPANDED_SIZE // 1024} KiB")

    def value(self, event: yaml.Event, depth: int) -> Json:
        before = self.size
        self.note(event)
        value: Json
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Refusal(
                    "invalid", f"*{event.anchor} names no finished &anchor; if it is text, quote it"
                )
            value, size = self.anchors[event.anchor]
            self.grow(size)
            return value
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else _unquoted_value(event.value)
        elif depth > MAX_NESTING:
            raise Refusal("limit", TOO_DEEP)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self.until(yaml.SequenceEndEvent)]
        else:
            value = self.table(depth)
        if anchor := getattr(event, "anchor", None):
            self.anchors[anchor] = (value, self.size - before)
        return value

    def table(self, depth: int) -> dict[str, Json]:
        own: dict[str, Json] = {}
        merged: dict[str, Json] | None = None
        for event in self.until(yaml.MappingEndEvent):
            self.note(event)
            if not isinstance(event, yaml.ScalarEvent):
                raise Refusal("invalid", "a key must be text; put it in quotes")
            if event.value == "<<" and not event.style:
                if merged is not None:
                    raise Refusal("invalid", "the key '<<' is given twice; write <<: [*first, *second]")
                merged = _merged(self.value(next(self.events), depth + 1))
            else:
                key = clean_key(event.value if event.style else _without_curly_quotes(event.value), own)
                own[key] = self.value(next(self.events), depth + 1)
        return (merged or {}) | own


def _merged(sources: Json) -> dict[str, Json]:
    merged: dict[str, Json] = {}
    for source in reversed(sources) if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise Refusal("invalid", "<< merges tables only, as in <<: *pistol")
        merged |= source
    return merged


def _unquoted_value(written: str) -> Json:
    if written in _WORDS:
        return _WORDS[written]
    if _NUMBER.fullmatch(written):
        return whole_number(exact_number(re.sub(r"\.(?=[nNiI])", "", re.sub("[−–]", "-", written))))
    return _without_curly_quotes(written)


def _without_curly_quotes(written: str) -> str:
    if _CURLY_QUOTED.fullmatch(written):
        return written[1:-1]
    if _CURLY_UNCLOSED.fullmatch(written):  # YAML has cut the text at a comma, a colon or a #
        raise Refusal("invalid", 'YAML does not see where these curly quotes end; use straight ones (")')
    return written


class _Writer(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # PyYAML quotes what it would misread itself; this adds what the reader above would.
        quoted = _NUMBER.fullmatch(text) or re.search("^[“„”‘]|[\n\x85\u2028\u2029]", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, '"' if quoted else None)


_Writer.add_representer(str, _Writer.represent_text)


def write_yaml(document: dict[str, Json]) -> str:
    return yaml.dump(document, Dumper=_Writer, allow_unicode=True, sort_keys=False, width=MAX_DOCUMENT_BYTES)
