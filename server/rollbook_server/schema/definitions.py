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

from rollbook_events.bounds import Between, Items, Length, OneLine
from rollbook_events.codec import Decoder, to_plain

Schema = dict[str, Any]

_PRIMITIVES: dict[object, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}
_OWN_PACKAGES = ("rollbook_events", "rollbook_domain", "rollbook_server")
_TYPESCRIPT_NAMES = ("Commands", "Queries", "HostCalls", "Systems", "Record")
# Definition names are public. After renaming a class, add: the name it would now get -> the released one.
_RELEASED_NAMES = {"Systems": "HostingSystems"}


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


@attrs.frozen
class _Naming:
    preferred: str
    fallback: str  # taken if the preferred name clashes
    built_in: bool = True


class Definitions:
    """Collects definitions under provisional keys, since a name is known to be free only at the end.

    A definition is named after its class, with its rule system's name in front if it has one. So moving a
    module renames nothing, and nor does installing a system: in a clash, Rollbook's own class keeps the name.
    """

    def __init__(
        self,
        systems: Iterable[str],
        narrowed: Mapping[tuple[type, str], Schema],
        modules: Mapping[str, str] | None = None,
        decoder: Decoder | None = None,
    ) -> None:
        """`modules` gives one module of each system, by id, which tells whose a third party's class is."""
        self._third_party = {each: path for each, path in (modules or {}).items() if not _is_built_in(path)}
        self._built_in = {each.replace("-", "_") for each in systems if each not in self._third_party}
        self._decoder = decoder or Decoder()  # which knows the kinds of content
        self._narrowed = narrowed  # fields that Python types as any map, though their shape is known
        self._bodies: dict[str, Schema] = {}
        self._namings: dict[str, _Naming] = {}

    def add(self, name: str, body: Schema) -> Schema:
        self._bodies[name], self._namings[name] = body, _Naming(name, name)
        return ref(name)

    def record(self, cls: type, name: str = "", envelope: Schema | None = None) -> Schema:
        """Define a class. `envelope` holds the properties that travel beside its own."""
        name = name or cls.__name__.lstrip("_")
        key = f"{cls.__module__}.{cls.__qualname__}.{name}"
        if key not in self._bodies:
            self._namings[key] = self._naming(cls, name)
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
            keys = {"propertyNames": self.of(args[0])} if get_origin(args[0]) is Annotated else {}
            return {"type": "object", "additionalProperties": self.of(args[1])} | keys
        if annotation in _PRIMITIVES:
            return {"type": _PRIMITIVES[annotation]}
        if kinds := self._decoder.kinds_of(annotation):
            members = any_of(self.tagged(cls, tag) for tag, cls in sorted(kinds.items()))
            key = f"{annotation.__module__}.{annotation.__qualname__}.*"
            self._bodies[key] = members
            self._namings[key] = self._naming(annotation, f"Any{annotation.__name__}")
            return ref(key)
        if attrs.has(annotation) or is_typeddict(annotation):
            return self.record(annotation)
        raise TypeError(f"The schema has no way to say {annotation!r}")

    def tagged(self, cls: type, tag: str) -> Schema:
        envelope = {"properties": {"kind": {"const": tag}}, "required": ["kind"]}
        return self.record(cls, f"Tagged{cls.__name__}", envelope)

    def finish(self, root: Schema) -> Schema:
        """The root with its definitions, each under its final name."""
        names = self._final_names()

        def renamed(node: Any) -> Any:
            if isinstance(node, list):
                return [renamed(each) for each in node]
            if not isinstance(node, dict):
                return node
            copy = {key: renamed(value) for key, value in node.items()}
            return copy | ref(names[name_of(node)]) if "$ref" in node else copy

        definitions = dict(sorted((names[key], body) for key, body in self._bodies.items()))
        return dict(renamed({**root, "$defs": definitions}))

    def _final_names(self) -> dict[str, str]:
        taken = Counter(_TYPESCRIPT_NAMES)
        for system in (*self._built_in, *self._third_party):
            taken.update([f"{pascal(system)}Commands", f"{pascal(system)}Queries"])
        names: dict[str, str] = {}
        for built_in in (True, False):  # Rollbook's own classes choose first
            group = {key: naming for key, naming in self._namings.items() if naming.built_in == built_in}
            wanted = taken + Counter(naming.preferred for naming in group.values())
            for key, naming in group.items():
                names[key] = naming.preferred if wanted[naming.preferred] == 1 else naming.fallback
            taken.update(names[key] for key in group)
        if clashes := [name for name in names.values() if taken[name] > 1]:
            raise TypeError(f"Two classes of one module are both called {clashes[0]}")
        return names

    def _naming(self, cls: type, name: str) -> _Naming:
        built_in = _is_built_in(cls.__module__)
        path = cls.__module__.split(".")
        system = pascal(self._built_in_system(path) if built_in else self._third_party_system(path))
        name = name if name.startswith(system) else system + name
        if built_in:
            return _Naming(_RELEASED_NAMES.get(name, name), pascal(".".join(path[1:])) + name)
        return _Naming(name, pascal(cls.__module__) + name, built_in=False)

    def _built_in_system(self, path: list[str]) -> str:
        """The system in PACKAGE.SYSTEM or PACKAGE.systems.SYSTEM; empty for shared code."""
        folder = next((part for part in path[1:] if part != "systems"), "")
        return folder if folder in self._built_in else ""

    def _third_party_system(self, path: list[str]) -> str:
        """The system whose module is nearest to this one, or else the package's own name."""
        for length in range(len(path), 0, -1):
            for system, module in sorted(self._third_party.items()):
                if module.split(".")[:length] == path[:length]:
                    return system
        return path[0]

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


def _is_built_in(module: str) -> bool:
    return module.partition(".")[0] in _OWN_PACKAGES


def _bounds(bound: object) -> Schema:
    if isinstance(bound, Between):
        return {"minimum": bound.lowest, "maximum": bound.highest}
    if isinstance(bound, Items):
        return {"minItems": bound.fewest, "maxItems": bound.most}
    if isinstance(bound, OneLine):
        return {"minLength": 1, "maxLength": bound.most}
    return {"maxLength": bound.most} if isinstance(bound, Length) else {}


def _default(field: "attrs.Attribute[Any]") -> Schema:
    """Stated only where it is not plain emptiness."""
    stated = field.default and isinstance(field.default, int | str)
    return {"default": to_plain(field.default)} if stated else {}
