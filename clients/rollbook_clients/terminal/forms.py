"""A form for each command and query, made from the protocol's schema: which arguments it takes."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from attrs import frozen

Schema = Mapping[str, Any]


class Call(NamedTuple):
    kind: Literal["commands", "queries"]
    name: str
    args: Mapping[str, object]
    faces: Sequence[int] = ()
    anyway: bool = False
    fallback: "Call | None" = None  # sent instead if this one is refused as invalid or not found
    typed: Sequence[Mapping[str, object]] = ()  # real dice, each with its purpose


@frozen
class Form:
    """What one command or query takes."""

    kind: Literal["commands", "queries"]
    name: str
    system: str | None  # None if all games share it
    roles: Sequence[str]
    description: str
    fields: Mapping[str, Schema]
    required: Sequence[str]

    @property
    def slots(self) -> Sequence[str]:
        """The fields that bare words fill, in order."""
        return self.required or list(self.fields)[:1]

    @property
    def usage(self) -> str:
        named = (f"[{field}=]" for field in self.fields if field not in self.required)
        return " ".join([f"/{self.name}", *map(str.upper, self.required), *named])

    def choices(self, field: str) -> Sequence[str]:
        shape = shapes_of(self.fields[field])[0]
        return ("yes", "no") if shape.get("type") == "boolean" else [str(c) for c in shape.get("enum", ())]


def forms_in(schema: Schema, system: str) -> Mapping[str, Form]:
    """The forms of a table that plays `system`, by name."""
    forms = {}
    for kind in ("queries", "commands"):
        for call in schema["x-rollbook"][kind]:
            if call.get("system", system) == system:
                args = schema["$defs"][call["args"]["$ref"].rpartition("/")[2]]
                forms[call["name"]] = Form(
                    kind=kind,
                    name=call["name"],
                    system=call.get("system"),
                    roles=call["roles"],
                    description=" ".join(args.get("description", "").split()),
                    fields=args["properties"],
                    required=args["required"],
                )
    return forms


def shapes_of(field: Schema) -> list[Schema]:
    """The types that a field may have, other than null."""
    return [each for each in field.get("anyOf", [field]) if each.get("type") != "null"]
