"""The schema as the reference page of the docs."""

import json
from collections.abc import Iterable, Iterator, Sequence

from rollbook_events import limits
from rollbook_events.plain import LARGEST_INTEGER
from rollbook_server.schema.definitions import Schema, name_of

_HEAD = """\
# Reference

<!-- Made by `python -m rollbook_server.schema` from the server's classes. Do not edit. -->

Every frame, command, query and event. [The protocol](protocol.md) says how they fit together, and a server
gives the same as a JSON Schema at `/schema.json`. A field marked `?` may be absent.
"""
_ENVELOPE = ("type", "text", "words", "withdrawn", "audience", "detail")
_WORDS = {"string": "text", "integer": "int", "boolean": "bool"}
_ROLES = {1: "GM", 2: "players", 3: "anyone"}


def reference(schema: Schema) -> str:
    page = _Page(schema["$defs"])
    return "\n".join([_HEAD, *page.sections(schema["x-rollbook"])])


class _Page:
    def __init__(self, definitions: Schema) -> None:
        self._definitions = definitions
        self._mentioned: list[str] = []

    def sections(self, index: Schema) -> Iterator[str]:
        for side in ("Client", "Server"):
            yield _table(
                f"{side} frames", ("Type", "Fields", "Notes"), self._tagged(f"{side}Frame", ("type",))
            )
        homes = {None: "", **{key: f" of {each['title']}" for key, each in index["systems"].items()}}
        for kind in ("commands", "queries"):
            for system, home in homes.items():
                if rows := [self._call(each) for each in index[kind] if each.get("system") == system]:
                    yield _table(kind.title() + home, ("Name", "For", "Args", "Result", "What it does"), rows)
        rows = [self._call(each) for each in index["host"]]
        yield _table("Host calls", ("Name", "For", "Args", "Result", "What it does"), rows)
        yield _table("Events", ("Type", "Own fields", "Notes"), self._tagged("GameEvent", _ENVELOPE))
        yield _table("Rule systems", ("Id", "Character file", "Shelves of a pack"), self._systems(index))
        yield _table("Shapes", ("Name", "Fields", "Notes"), self._shapes())

    def _tagged(self, union: str, left_out: Sequence[str]) -> Iterator[Sequence[str]]:
        for member in self._definitions[union]["anyOf"]:
            body = self._definitions[name_of(member)]
            yield f"`{body['properties']['type']['const']}`", self._fields(body, left_out), _notes(body)

    def _call(self, call: Schema) -> Sequence[str]:
        args = self._definitions[name_of(call["args"])]
        results = (
            self._fields(self._definitions[name_of(each)])
            if "$ref" in each and name_of(each) != "View"
            else self._type(each)
            for each in call["result"].get("anyOf", [call["result"]])
        )
        roles = _ROLES[len(call["roles"])] if "roles" in call else "the host"
        return (
            f"`{call['name']}`",
            roles,
            self._fields(args),
            "; or ".join(filter(None, results)),
            _notes(args),
        )

    def _systems(self, index: Schema) -> Iterator[Sequence[str]]:
        for key, system in index["systems"].items():
            shelves = (f"`{shelf}` {self._type(holds)}" for shelf, holds in system["content"].items())
            yield f"`{key}`", self._type(system["file"]), ", ".join(shelves)

    def _shapes(self) -> list[Sequence[str]]:
        """Rows for every type mentioned so far, and for the types that those refer to."""
        rows: list[Sequence[str]] = []
        for name in self._mentioned:  # The list grows during the loop.
            body = self._definitions[name]
            rows.append(
                (name, self._fields(body) if "properties" in body else self._type(body), _notes(body))
            )
        return sorted(rows, key=lambda row: row[0])

    def _fields(self, body: Schema, left_out: Sequence[str] = ()) -> str:
        return ", ".join(
            f"`{key}{'' if key in body['required'] else '?'}` {self._type(held)}"
            + (f" = {json.dumps(held['default'])}" if "default" in held else "")
            for key, held in body["properties"].items()
            if key not in left_out
        )

    def _type(self, node: Schema) -> str:
        if "$ref" in node:
            name = name_of(node)
            if name == "GameEvent":
                return "[event](#events)"
            if name not in self._mentioned:
                self._mentioned.append(name)
            return name
        if "anyOf" in node:
            return " or ".join(map(self._type, node["anyOf"]))
        if "const" in node or "enum" in node:
            return "/".join(map(json.dumps, node.get("enum") or [node["const"]]))
        if node.get("type") == "array":
            return f"list of {self._type(node['items'])}"
        if node.get("type") == "object":
            held = node["additionalProperties"]
            return f"map of {self._type(held)}" if held else "map"
        return _WORDS.get(node.get("type", ""), str(node.get("type", "anything"))) + _bounds(node)


def _bounds(node: Schema) -> str:
    if node.get("maximum", LARGEST_INTEGER) < LARGEST_INTEGER:
        return f" {node['minimum']}..{node['maximum']}"
    return (
        f" ≤{node['maxLength']}"
        if node.get("maxLength", 0) > max(limits.ID_LENGTH, limits.NAME_LENGTH)
        else ""
    )


def _notes(body: Schema) -> str:
    return " ".join(body.get("description", "").split())


def _table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (
        " | ".join(cell.replace("|", r"\|") for cell in row)
        for row in (columns, ["---"] * len(columns), *rows)
    )
    return f"## {title}\n\n" + "".join(f"| {line} |\n" for line in lines)
