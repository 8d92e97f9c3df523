"""Python annotations as JSON Schema. Each class becomes one named definition."""

import inspect
import re
import types
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import attrs

from rollbook_events.bounds import Between, Length, OneLine
from rollbook_events.codec import kinds_of, to_plain

Schema = dict[str, Any]

_PRIMITIVES: dict[object, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}
_TAKEN = ("Commands", "Queries", "HostCalls", "Systems", "Record")  # in the TypeScript


def pascal(words: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", words))


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def name_of(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def any_of(members: Iterable[Schema]) -> Schema:
    distinct: list[Schema] = []
    for member in members:
        if member not in distinct:
            distinct.append(member)
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def described(cls: type) -> Schema:
    """A class's own docstring, never its parent's."""
    text = vars(cls).get("__doc__")
    return {"description": inspect.cleandoc(text)} if text else {}


class Definitions:
    """Collects definitions under provisional keys, since a name is known to be free only at the end.

    What a rule system defines always bears that system's name, so that a new system renames nothing.
    """

    def __init__(self, systems: Iterable[str], narrowed: Mapping[tuple[type, str], Schema]) -> None:
        self._systems = {each.replace("-", "_"): pascal(each) for each in systems}
        self._narrowed = narrowed  # fields that Python types as any map, though their shape is known
        self._bodies: dict[str, Schema] = {}
        self._wishes: dict[str, tuple[str, str]] = {}  # the name wanted, and the one to take in a clash

    def add(self, name: str, body: Schema) -> Schema:
        self._bodies[name], self._wishes[name] = body, (name, name)
        return ref(name)

    def record(self, cls: type, name: str = "", envelope: Schema | None = None) -> Schema:
        """Define a class. `envelope` holds the properties that travel beside its own."""
        name = name or cls.__name__.lstrip("_")
        key = f"{cls.__module__}.{cls.__qualname__}.{name}"
        if key not in self._bodies:
            name = self._prefixed(cls, name)
            self._wishes[key] = (name, pascal(cls.__module__.partition(".")[2]) + name)
            self._bodies[key] = {}  # a class may hold itself
            self._bodies[key] = self._object(cls, envelope or {"properties": {}, "required": []})
        return ref(key)

    def of(self, annotation: Any) -> Schema:
        origin, args = get_origin(annotation), get_args(annotation)
        if annotation in (object, Any):
            return {}
        if origin is Annotated:
            return self.of(args[0]) | _bounds(args[1])
        if origin in (NotRequired, Required):
            return self.of(args[0])
        if origin is Literal:
            return {"const": args[0]} if len(args) == 1 else {"enum": list(args)}
        if origin in (Union, types.UnionType):
            return any_of(map(self.of, args))
        if origin in (tuple, list, Sequence):
            items = [each for each in args if each is not ...]
            return {"type": "array", "items": any_of(map(self.of, items))}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(args[1])}
        if annotation in _PRIMITIVES:
            return {"type": _PRIMITIVES[annotation]}
        if kinds := kinds_of(annotation):
            members = any_of(self.tagged(cls, tag) for tag, cls in sorted(kinds.items()))
            return self.add(self._prefixed(annotation, f"Any{annotation.__name__}"), members)
        if attrs.has(annotation) or is_typeddict(annotation):
            return self.record(annotation)
        raise TypeError(f"The schema has no way to say {annotation!r}")

    def tagged(self, cls: type, tag: str) -> Schema:
        envelope = {"properties": {"kind": {"const": tag}}, "required": ["kind"]}
        return self.record(cls, f"Tagged{cls.__name__}", envelope)

    def finish(self, root: Schema) -> Schema:
        """The root with its definitions, each under its final name."""
        wanted = Counter([*_TAKEN, *(wish for wish, _ in self._wishes.values())])
        names = {key: wish if wanted[wish] == 1 else other for key, (wish, other) in self._wishes.items()}
        if clashes := [name for name, count in Counter(names.values()).items() if count > 1]:
            raise TypeError(f"Two classes of one module are both called {clashes[0]}")

        def renamed(node: Any) -> Any:
            if isinstance(node, list):
                return [renamed(each) for each in node]
            if not isinstance(node, dict):
                return node
            copy = {key: renamed(value) for key, value in node.items()}
            return copy | ref(names[name_of(node)]) if "$ref" in node else copy

        definitions = dict(sorted((names[key], body) for key, body in self._bodies.items()))
        return dict(renamed({**root, "$defs": definitions}))

    def _prefixed(self, cls: type, name: str) -> str:
        module = cls.__module__.partition(".")[2]
        system = next((title for package, title in self._systems.items() if module.startswith(package)), "")
        return name if name.startswith(system) else system + name

    def _object(self, cls: type, envelope: Schema) -> Schema:
        hints = get_type_hints(cls, include_extras=True)
        defaults: dict[str, Schema] = {}
        if attrs.has(cls):
            hints = {field.name: hints[field.name] for field in attrs.fields(cls)}
            defaults = {f.name: _default(f) for f in attrs.fields(cls) if f.default is not attrs.NOTHING}
            optional = set(defaults)
        else:
            optional = {name for name, hint in hints.items() if get_origin(hint) is NotRequired}
            optional |= vars(cls)["__optional_keys__"]
        own = {
            name: (self._narrowed.get((cls, name)) or self.of(hint)) | defaults.get(name, {})
            for name, hint in hints.items()
            if name not in envelope["properties"]
        }
        needed = envelope["required"]
        return {
            **described(cls),
            "type": "object",
            "properties": {name: envelope["properties"][name] for name in needed}
            | own
            | envelope["properties"],
            "required": [*needed, *(name for name in own if name not in optional)],
            "additionalProperties": False,
        }


def _bounds(bound: object) -> Schema:
    if isinstance(bound, Between):
        return {"minimum": bound.lowest, "maximum": bound.highest}
    if isinstance(bound, OneLine):
        return {"minLength": 1, "maxLength": bound.most}
    return {"maxLength": bound.most} if isinstance(bound, Length) else {}


def _default(field: "attrs.Attribute[Any]") -> Schema:
    """Stated only where it is not plain emptiness."""
    stated = field.default and isinstance(field.default, int | str)
    return {"default": to_plain(field.default)} if stated else {}
