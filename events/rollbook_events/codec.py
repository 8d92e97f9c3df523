"""Classes to plain data and back. Decoding is strict: nothing is coerced and no key is ignored."""

import types
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs
import orjson
from cattrs import Converter
from cattrs.errors import BaseValidationError
from cattrs.gen import make_dict_structure_fn

from rollbook_events import limits
from rollbook_events.declarations import by_name
from rollbook_events.misfit import Misfit
from rollbook_events.names import listed, near, normalize_name
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_WORDS: dict[object, str] = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a map",
    type(None): "nothing",
}
_INTERNED_ENTRIES = 512  # cached entries for each kind of content


def family(base: type[T]) -> type[T]:
    """Mark a base class whose subclasses, each labelled with `kind`, are stored with a "kind" tag."""
    base.FAMILY = True  # type: ignore[attr-defined]
    return base


def kind(tag: str) -> Callable[[type[T]], type[T]]:
    def label(cls: type[T]) -> type[T]:
        cls.KIND = tag  # type: ignore[attr-defined]
        return cls

    return label


def _is_family(annotation: object) -> bool:
    return isinstance(annotation, type) and "FAMILY" in vars(annotation)


def _wrong(expected: object, value: object) -> Refusal:
    return Refusal("invalid", f"must be {_WORDS[expected]}, not {_WORDS.get(type(value), 'that')}")


def _exactly(value: object, expected: type) -> object:
    if type(value) is not expected:
        raise _wrong(expected, value)
    return value


def _leniently(value: object, expected: type) -> object:
    """Lenient decoding, for files: "5" is read as 5, and yes as true."""
    if expected is int and type(value) is str and value.lstrip("+-").isdecimal() and len(value) < 12:
        return int(value) if len(value) - len(value.lstrip("+-")) < 2 else _exactly(value, int)
    if expected is bool and type(value) is str:
        value = {"true": True, "yes": True, "false": False, "no": False}.get(normalize_name(value), value)
    return str(value) if expected is str and type(value) is int else _exactly(value, expected)


def _key(key: str) -> str:
    return normalize_name(key).replace(" ", "_").replace("-", "_")


def normalize_keys(document: JsonMap) -> dict[str, object]:
    """Spell a file's keys as field names: `Max Health` becomes `max_health`."""
    normalized: dict[str, object] = {}
    for key, value in document.items():
        if _key(key) in normalized:
            raise Refusal("invalid", f"{key} is given twice")
        normalized[_key(key)] = value
    return normalized


def _converter(kinds: Mapping[str, type], *, explain: bool, lenient: bool) -> Converter:
    converter = Converter(detailed_validation=explain)
    hook_for = converter.get_structure_hook

    def bounded(annotated: Any) -> Hook:
        base, bound = get_args(annotated)
        inner = hook_for(base)
        return lambda value, _: bound(inner(value, base))

    def choice(literal: Any) -> Hook:
        choices = get_args(literal)
        spellings = {_key(each): each for each in choices if lenient and type(each) is str}

        def choose(value: object, _: object) -> object:
            if type(value) is type(choices[0]) and value in choices:
                return value
            if type(value) is str and _key(value) in spellings:
                return spellings[_key(value)]
            raise Refusal("invalid", f"must be {listed(map(str, choices), 'or')}, not {str(value)[:40]}")

        return choose

    def either(union: Any) -> Hook:
        members = [each for each in get_args(union) if each is not type(None)]
        optional, inner = type(None) in get_args(union), hook_for(members[0])

        def pick(value: object, _: object) -> object:
            if (value is None and optional) or (len(members) > 1 and type(value) in members):
                return value
            return inner(value, members[0])

        return pick

    def sequence(annotation: Any) -> Hook:
        item = get_args(annotation)[0]
        inner = hook_for(item)

        def read(value: Any, _: object) -> object:
            if lenient and type(value) is not list:
                value = [] if value is None else [value]
            if type(value) is not list:
                raise _wrong(list, value)
            if explain:
                return tuple(_within(_label(each, n), inner, each, item) for n, each in enumerate(value, 1))
            return tuple([inner(each, item) for each in value])

        return read

    def mapping(annotation: Any) -> Hook:
        keys, values = get_args(annotation)
        if values is object:
            return lambda value, _: _exactly(value, dict)
        key_hook, inner = hook_for(keys), hook_for(values)

        def read(value: Any, _: object) -> object:
            pairs = cast("dict[Any, Any]", _exactly({} if lenient and value is None else value, dict))
            return {_within(k, key_hook, k, keys): _within(k, inner, v, values) for k, v in pairs.items()}

        return read

    def record(cls: Any) -> Hook:
        if _is_family(cls):
            return lambda value, _: hook_for(kinds[value["kind"]])(_untagged(value), None)
        attrs.resolve_types(cls, include_extras=True)
        if not explain:
            quick = _builder(cls, hook_for)
            return _interned(quick) if "KIND" in vars(cls) else quick
        fields = {field.name: field for field in attrs.fields(cls)}
        build: Hook = make_dict_structure_fn(cls, converter)
        names = fields.keys()
        needed = {name for name, field in fields.items() if field.default is attrs.NOTHING}

        def read(value: Any, _: object) -> object:
            if type(value) is not dict:
                raise _wrong(dict, value)
            if lenient:
                value = normalize_keys(value)
            if not names >= value.keys():
                stray = next(key for key in value if key not in names)
                hint = near(stray, names) or (f" It may have {listed(names)}." if lenient else "")
                raise Refusal("invalid", f"there is no field {stray[:40]}.{hint}")
            if lenient:  # YAML reads a key with nothing after it as null
                value = {key: each for key, each in value.items() if each is not None or key in needed}
            if not needed <= value.keys():
                raise Refusal("invalid", f"{listed(sorted(needed - value.keys()))} is missing")
            return build(value, cls)

        return read

    for primitive in (str, int, bool):
        converter.register_structure_hook(primitive, _leniently if lenient else _exactly)
    converter.register_structure_hook_factory(attrs.has, record)
    for origins, factory in (
        ((Annotated,), bounded),
        ((Literal,), choice),
        ((Union, types.UnionType), either),
        ((tuple,), sequence),
        ((Mapping,), mapping),
    ):
        converter.register_structure_hook_factory(_has_origin(origins), factory)
    return converter


def _builder(cls: Any, hook_for: Callable[[Any], Hook]) -> Hook:
    """A fast decoder for a class. Checking a primitive field inline is twice as quick as calling a hook."""
    kinds = {field.name: field.type for field in attrs.fields(cls)}
    hooks = {name: hook_for(each) for name, each in kinds.items()}

    def build(value: Any, _: object) -> object:
        if type(value) is not dict:
            raise _wrong(dict, value)
        fields = value
        for name, each in value.items():
            if type(each) is not kinds[name]:
                fields = fields.copy() if fields is value else fields
                fields[name] = hooks[name](each, kinds[name])
        return cls(**fields)

    return build


def _interned(read: Hook) -> Hook:
    """Cache decoded content. It is immutable, so every table that holds a Stimpak can share one object."""

    @lru_cache(maxsize=_INTERNED_ENTRIES)
    def of(written: bytes) -> object:
        return read(orjson.loads(written), None)

    return lambda value, _: of(orjson.dumps(value))


def _has_origin(origins: tuple[object, ...]) -> Callable[[Any], bool]:
    return lambda annotation: get_origin(annotation) in origins


def _untagged(value: JsonMap) -> JsonMap:
    return {key: item for key, item in value.items() if key != "kind"}


def _label(entry: object, position: int) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return name if isinstance(name, str) else f"entry {position}"


def _within(place: object, hook: Hook, value: object, annotation: object) -> object:
    try:
        return hook(value, annotation)
    except (Refusal, BaseValidationError) as error:
        raise Misfit(_cause(error), str(place)[: limits.NAME_LENGTH]) from None


def _cause(error: BaseException) -> Refusal:
    """The first fault in cattrs's tree of them, with the fields that lead to it."""
    if isinstance(error, BaseValidationError):
        inner = error.exceptions[0]
        fields = [note.name for note in getattr(inner, "__notes__", ()) if hasattr(note, "name")]
        return Misfit(_cause(inner), *fields)
    return error if isinstance(error, Refusal) else Refusal("invalid", "is not in the expected form")


_WRITER = Converter(omit_if_default=True)


def _writer(annotation: Any) -> Callable[[Any], Any]:
    inner = _WRITER.get_unstructure_hook(get_args(annotation)[0])
    return lambda items: [inner(each) for each in items]


def _tagged(value: object) -> object:
    return {"kind": vars(type(value))["KIND"], **to_plain(value)}


_WRITER.register_unstructure_hook_factory(_has_origin((tuple,)), _writer)
_WRITER.register_unstructure_hook_func(lambda annotation: annotation == JsonMap, lambda value: value)
_WRITER.register_unstructure_hook_func(_is_family, _tagged)


writer_of: Callable[[Any], Callable[[Any], Any]] = cache(_WRITER.get_unstructure_hook)


def to_plain(value: object, annotation: object = None) -> Any:
    """Fields that hold their default are left out."""
    return writer_of(annotation or type(value))(value)


def _explained(converter: Converter, value: object, cls: type[T], place: str) -> T:
    try:
        return converter.structure(value, cls)
    except (Refusal, BaseValidationError, KeyError, TypeError) as error:
        raise Misfit(_cause(error), *([place] if place else [])) from None


class Decoder:
    """Strict decoding. `kinds` are the `kind` classes that a field of a `family` type may hold."""

    def __init__(self, kinds: Iterable[type] = ()) -> None:
        self._kinds = by_name("kinds of content", ((vars(cls)["KIND"], cls) for cls in kinds))
        # For each class, a function that decodes quickly and explains no fault.
        self.reader: Callable[[Any], Hook] = cache(
            _converter(self._kinds, explain=False, lenient=False).get_structure_hook
        )
        self._explaining = _converter(self._kinds, explain=True, lenient=False)

    def kinds_of(self, base: type) -> dict[str, type]:
        """The subclasses of a `family` base, by tag. Empty for any other type."""
        return {tag: cls for tag, cls in self._kinds.items() if _is_family(base) and issubclass(cls, base)}

    def from_plain(self, value: object, cls: type[T], place: str = "") -> T:
        """Decode exactly, or refuse with the path to the fault, starting at `place`."""
        try:
            return self.reader(cls)(value, cls)  # type: ignore[no-any-return]
        except (Refusal, KeyError, TypeError):
            # Keeping track of the path is slow, so it is done only once there is a fault to explain.
            return _explained(self._explaining, value, cls, place)


from_plain = Decoder().from_plain  # for frames, arguments and all else that holds no content
_LENIENT = _converter({}, explain=True, lenient=True)


def from_sender(value: object, cls: type[T]) -> T:
    """Decode a frame or a call's arguments exactly. A refusal is a sentence, for whoever sent them."""
    try:
        return from_plain(value, cls)
    except Misfit as misfit:
        raise misfit.in_words() from None


def from_file(value: object, cls: type[T], place: str = "") -> T:
    """Decode what a person typed: keys and choices in any letter case, one item for a list of one."""
    try:
        return _explained(_LENIENT, value, cls, place)
    except Misfit as misfit:
        raise misfit.in_words() from None
