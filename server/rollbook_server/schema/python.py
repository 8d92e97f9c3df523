"""The view's types and the typed commands for the Python client, which may not import the rules."""

import json
import keyword
import subprocess
import sys
import textwrap
from collections import defaultdict

from rollbook_server.schema.definitions import Schema, name_of, pascal

_MADE = "Made by `python -m rollbook_server.schema` from the server's classes. Do not edit."
_VIEW_HEAD = f'''\
"""The shape of a view. {_MADE}"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict
'''
_COMMANDS_HEAD = f'''\
"""Commands as typed methods, and the names of events.

{_MADE}
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, Unpack

from rollbook_clients.client.sender import Sender
'''
_PRIMITIVES = {"string": "str", "integer": "int", "boolean": "bool", "null": "None"}
_PER_SYSTEM = ("Sheet", "Actions", "Board")


class _Types:
    def __init__(self, schema: Schema) -> None:
        self._defs = schema["$defs"]
        self.classes: dict[str, str] = {}  # in dependency order

    def declare(self, name: str) -> str:
        body = self._defs[name]
        if "properties" not in body:
            return self.hint(body)
        fields = {
            key: self.hint(held) if key in body["required"] else f"NotRequired[{self.hint(held)}]"
            for key, held in body["properties"].items()
        }
        if any(map(keyword.iskeyword, fields)):
            listed = ", ".join(f"{key!r}: {hint}" for key, hint in fields.items())
            self.classes[name] = f"{name} = TypedDict({name!r}, {{{listed}}})\n"
        else:
            lines = "".join(f"    {key}: {hint}\n" for key, hint in fields.items())
            self.classes[name] = f"class {name}(TypedDict):\n" + (lines or "    pass\n")
        return name

    def hint(self, node: Schema) -> str:
        if "$ref" in node:
            return "Mapping[str, Any]" if name_of(node) in _PER_SYSTEM else self.declare(name_of(node))
        if "anyOf" in node:
            return " | ".join(map(self.hint, node["anyOf"]))
        if "const" in node or "enum" in node:
            return f"Literal{node.get('enum') or [node['const']]}"
        if node.get("type") == "array":
            return f"Sequence[{self.hint(node['items'])}]"
        if node.get("type") == "object":
            return f"Mapping[str, {self.hint(node['additionalProperties'])}]"
        return _PRIMITIVES.get(node.get("type", ""), "Any")


def _formatted(*parts: str) -> str:
    command = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length", "110", "-"]
    return subprocess.run(
        command, input="\n\n".join(parts), capture_output=True, check=True, encoding="utf-8"
    ).stdout


def python_view(schema: Schema) -> str:
    types = _Types(schema)
    types.declare("View")
    return _formatted(_VIEW_HEAD, *types.classes.values())


def python_commands(schema: Schema) -> str:
    types, methods = _Types(schema), defaultdict[str, str](str)
    for call in schema["x-rollbook"]["commands"]:
        about = schema["$defs"][name_of(call["args"])].get("description", "").partition("\n\n")[0]
        words = textwrap.fill(about, 104, initial_indent=" " * 8, subsequent_indent=" " * 8).strip()
        name, args = call["name"], types.hint(call["args"])
        methods[call.get("system", "")] += (
            f"    async def {name.replace('.', '_')}(self, **args: Unpack[{args}]) -> Any:\n"
            f'        """{words}"""\n'
            f"        return await self._send({name!r}, args)\n"
        )
    classes = [f"class Commands(Sender):\n{methods.pop('')}"]
    first_with: dict[str, str] = {}  # the games that a file defines all have the same
    for system, body in methods.items():
        name = f"{pascal(system)}Commands"
        first = first_with.setdefault(body, name)
        classes.append(f"class {name}(Commands):\n{body}" if first == name else f"{name} = {first}\n")
    events = [name_of(each).removesuffix("Event") for each in schema["$defs"]["GameEvent"]["anyOf"]]
    names = (
        f"SYSTEMS = {json.dumps(list(schema['x-rollbook']['systems']))}\nEVENT_TYPES = {json.dumps(events)}\n"
    )
    return _formatted(_COMMANDS_HEAD, *types.classes.values(), *classes, names)
