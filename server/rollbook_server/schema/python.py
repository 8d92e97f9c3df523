"""The view's types for the Python client, which may not import the rules."""

import json

from rollbook_server.schema.definitions import Schema, name_of

_HEAD = '''\
"""The shape of a view. Made by `python -m rollbook_server.schema` from the server's classes. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict
'''
_PRIMITIVES = {"string": "str", "integer": "int", "boolean": "bool", "null": "None"}
_PER_SYSTEM = ("Sheet", "Actions", "Board")


def python_view(schema: Schema) -> str:
    classes: dict[str, str] = {}  # in dependency order

    def declare(name: str) -> str:
        body = schema["$defs"][name]
        fields = [
            f"    {key}: {hint(held) if key in body['required'] else f'NotRequired[{hint(held)}]'}\n"
            for key, held in body["properties"].items()
        ]
        classes[name] = f"class {name}(TypedDict):\n{''.join(fields)}"
        return name

    def hint(node: Schema) -> str:
        if "$ref" in node:
            return "Mapping[str, Any]" if name_of(node) in _PER_SYSTEM else declare(name_of(node))
        if "anyOf" in node:
            return " | ".join(map(hint, node["anyOf"]))
        if "const" in node or "enum" in node:
            return f"Literal{json.dumps(node.get('enum') or [node['const']])}"
        if node.get("type") == "array":
            return f"Sequence[{hint(node['items'])}]"
        if node.get("type") == "object":
            return f"Mapping[str, {hint(node['additionalProperties'])}]"
        return _PRIMITIVES.get(node.get("type", ""), "Any")

    declare("View")
    return "\n\n".join([_HEAD, *classes.values()])
