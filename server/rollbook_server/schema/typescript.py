"""The schema as TypeScript types."""

import json
from collections.abc import Iterable, Iterator

from rollbook_server.schema.definitions import Schema, any_of, name_of, pascal

_HEAD = """\
// biome-ignore-all format: generated
// Made by `python -m rollbook_server.schema` from the server's classes. Do not edit.
"""
_PRIMITIVES = {"integer": "number"}
_MAPS = {"commands": "Commands", "queries": "Queries", "host": "HostCalls"}
# The unions over all systems were released with these two. A new member would break a program that reads one.
_IN_UNIONS = ("higher-power", "fallout")
_UNIONS = {"file": "CharacterFile", "sheet": "Sheet", "actions": "Actions", "board": "Board"}


def typescript(schema: Schema) -> str:
    systems = [schema["x-rollbook"]["systems"][each] for each in _IN_UNIONS]
    unions = {name: any_of(each[part] for each in systems) for part, name in _UNIONS.items()}
    declared = [_declaration(name, body) for name, body in (schema["$defs"] | unions).items()]
    return "\n".join([_HEAD, *_indexes(schema["x-rollbook"]), *declared])


def _indexes(index: Schema) -> Iterator[str]:
    for kind, name in _MAPS.items():
        first = [each for each in index[kind] if each.get("system") in (None, *_IN_UNIONS)]
        taken = {each["name"] for each in first}
        yield _calls(name, [*first, *(each for each in index[kind] if each["name"] not in taken)])
    systems = {}
    for system, parts in index["systems"].items():
        lines = [f"{part}: {_type(parts[part])}" for part in ("file", "sheet", "actions", "board")]
        shelves = (f"{json.dumps(shelf)}: {_type(holds)}" for shelf, holds in parts["content"].items())
        lines.append(f"content: {{ {'; '.join(shelves)} }}")
        for kind in ("commands", "queries"):
            name = pascal(system) + _MAPS[kind]
            yield _calls(name, [each for each in index[kind] if each.get("system", system) == system])
            lines.append(f"{kind}: {name}")
        systems[system] = "{\n" + "".join(f"    {line};\n" for line in lines) + "  }"
    yield _interface("Systems", (f"{json.dumps(system)}: {body};" for system, body in systems.items()))


def _calls(title: str, calls: list[Schema]) -> str:
    def entry(name: str) -> str:
        args, result = (_union(c[part] for c in calls if c["name"] == name) for part in ("args", "result"))
        return f"{json.dumps(name)}: {{ args: {args}; result: {result} }};"

    return _interface(title, map(entry, sorted({call["name"] for call in calls})))


def _interface(name: str, members: Iterable[str]) -> str:
    body = "".join(f"  {member}\n" for member in members)
    return (
        f"export interface {name} {{\n{body}}}\n"
        if body
        else f"export type {name} = Record<string, never>;\n"
    )


def _declaration(name: str, body: Schema) -> str:
    text = " ".join(body.get("description", "").replace("*/", "* /").split())
    comment = f"/** {text} */\n" if text else ""
    if "properties" not in body:
        members = "".join(f"\n  | {_type(each)}" for each in body.get("anyOf", [body]))
        return f"{comment}export type {name} ={members};\n"
    fields = (
        f"{_key(key)}{'' if key in body['required'] else '?'}: {_type(held)};"
        for key, held in body["properties"].items()
    )
    return comment + _interface(name, fields)


def _key(name: str) -> str:
    return name if name.isidentifier() else json.dumps(name)


def _union(members: Iterable[Schema]) -> str:
    flat = (inner for member in members for inner in member.get("anyOf", [member]))
    return " | ".join(dict.fromkeys(map(_type, flat)))


def _type(node: Schema) -> str:
    if "$ref" in node:
        return name_of(node)
    if "anyOf" in node:
        return _union(node["anyOf"])
    if "const" in node or "enum" in node:
        return " | ".join(map(json.dumps, node.get("enum") or [node["const"]]))
    if node.get("type") == "array":
        item = _type(node["items"])
        return f"({item})[]" if "|" in item else f"{item}[]"
    if node.get("type") == "object":
        return f"Record<string, {_type(node['additionalProperties'])}>"
    return _PRIMITIVES.get(node.get("type", ""), str(node.get("type", "unknown")))
