"""The line at which a key stands in a document that has been read, for a refusal of what it holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import yaml

from rollbook_events.documents.formats import format_of
from rollbook_events.documents.text import clean_source
from rollbook_events.documents.tokens import plain_punctuation
from rollbook_events.names import loose_name

_Keys = tuple[str, ...]
_TOML_TOKEN = re.compile(
    r"""\#.*|\"\"\"(?s:\\.|.)*?\"{3,5}|'''(?s:.)*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[\w+-]+|[\[\]{}=,\n]"""
)


def line_in(source: str, filename: str, path: Sequence[str]) -> int | None:
    """The line of as much of `path` as is there. In a list, a key is `entry 2`, or that entry's text."""
    text = clean_source(source)
    places = _in_toml if format_of(text, filename) == "toml" else _in_yaml
    lines: dict[_Keys, int] = {}
    for keys, line in places(text):
        for length in range(1, len(keys) + 1):
            lines.setdefault(tuple(map(loose_name, keys[:length])), line)
    found: _Keys = ()
    for key in map(loose_name, path):
        found = (*found, key) if (*found, key) in lines else found
    return lines.get(found)


def _in_yaml(text: str) -> Iterator[tuple[_Keys, int]]:
    """JSON is YAML too, but for its tabs."""

    def within(node: yaml.Node, keys: _Keys) -> Iterator[tuple[_Keys, int]]:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                yield (*keys, key.value), key.start_mark.line + 1
                yield from within(value, (*keys, key.value))
        elif isinstance(node, yaml.SequenceNode):
            for number, item in enumerate(node.value, 1):
                yield (*keys, f"entry {number}"), item.start_mark.line + 1
                if isinstance(item, yaml.ScalarNode):
                    yield (*keys, item.value), item.start_mark.line + 1
                yield from within(item, (*keys, f"entry {number}"))

    try:
        for document in yaml.compose_all(text.replace("\t", " "), yaml.BaseLoader):
            yield from within(document, ())
    except yaml.YAMLError:
        return


def _in_toml(text: str) -> Iterator[tuple[_Keys, int]]:
    table: _Keys = ()
    holder: _Keys = ()  # whose value is being read
    opened: list[tuple[_Keys, str]] = []  # each list or inline table that is open, and its bracket
    entries: Counter[_Keys] = Counter()
    words: list[str] = []
    line, header, in_value = 1, 0, False
    for token in _TOML_TOKEN.findall(plain_punctuation(text)):
        in_list = bool(opened) and opened[-1][1] == "["
        if token == "[" and not (opened or in_value):
            header += 1
        elif token == "]" and header:
            table, words = tuple(words), []
            if header == 2:
                entries[table] += 1
                table = (*table, f"entry {entries[table]}")
            header = 0
            yield table, line
        elif token == "=":
            holder, words, in_value = (*(opened[-1][0] if opened else table), *words), [], True
            yield holder, line
        elif token in ("[", "{"):
            if in_list:
                entries[opened[-1][0]] += 1
                holder = (*opened[-1][0], f"entry {entries[opened[-1][0]]}")
                yield holder, line
            opened.append((holder, token))
        elif token in ("]", "}", ",", "\n"):
            words, in_value = [], False
            if token in ("]", "}"):
                del opened[-1:]
        elif not token.startswith("#"):
            words.append(token.strip("\"'"))
            if in_list:
                yield (*opened[-1][0], words[-1]), line
        line += token.count("\n")
