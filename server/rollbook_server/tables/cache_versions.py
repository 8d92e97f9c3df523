"""When what is cached in the store has been outdated by an upgrade."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, get_args, get_origin

import attrs

import rollbook_domain
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.registry import System
from rollbook_domain.engine.table import Table
from rollbook_events.declarations import classes_in, instances_in

# Raise it when a log folds to another state of the same form, or a snapshot is packed differently.
# tests/server/tables/test_snapshot_versions.py fails until you do.
FOLD_VERSION = 1


@cache
def state_version(system: System) -> bytes:
    """A digest of the form of this system's state. Our tests cannot pin how another package folds its
    events, so any change to its code counts too."""
    facets = {each.name: each for each in instances_in(system.modules, Facet)}
    form = [f"{name} {each.default!r}" for name, each in sorted(facets.items())]
    held = [Table, *(each.holds for _, each in sorted(facets.items()))]
    kinds = sorted(classes_in(system.modules, "KIND"), key=lambda cls: vars(cls)["KIND"])
    described = set[type]()
    form += [line for each in (*held, *kinds) for line in _form(each, described)]
    outside = _packages([type(system).__module__, *(each.__name__ for each in system.adds.modules)])
    outside -= {rollbook_domain.__name__, "rollbook_events"}
    return sha256(repr([FOLD_VERSION, form]).encode() + _code_digest(outside)).digest()


@cache
def events_known(system: System) -> int:
    """A count of events, versions and fields, which only grows from one release to the next."""
    events: list[Any] = classes_in(system.modules, "TYPE")
    return sum(cls.VERSION * 100 + len(attrs.fields(cls)) for cls in set(events))


@cache
def wording_version(system: System) -> bytes:
    """A digest of the code that puts this system's events into words."""
    return _code_digest(_packages(cls.__module__ for cls in classes_in(system.modules, "TYPE")))


def _form(annotation: Any, described: set[type]) -> Iterator[str]:
    """All that decides how a type is packed. A field at its default is left out, so defaults count."""
    origin = get_origin(annotation)
    if origin is Annotated:
        yield from _form(get_args(annotation)[0], described)
    elif origin:
        yield origin.__name__ if origin in (tuple, frozenset, Mapping) else "either"
        for each in get_args(annotation):
            yield from _form(each, described)
    elif not isinstance(annotation, type):
        yield repr(annotation)
    else:
        yield vars(annotation).get("KIND", annotation.__name__)
        if attrs.has(annotation) and annotation not in described:
            described.add(annotation)
            for field in attrs.fields(attrs.resolve_types(annotation, include_extras=True)):
                default: Any = field.default
                yield f"{field.name} {default.factory() if hasattr(default, 'factory') else default!r}"
                yield from _form(field.type, described)


def _packages(modules: Iterable[str]) -> set[str]:
    return {each.partition(".")[0] for each in modules}


def _code_digest(packages: set[str]) -> bytes:
    code = sha256()
    for name in sorted(packages):
        for source in _sources(sys.modules[name]):
            code.update(source.read_bytes())
    return code.digest()


def _sources(top: ModuleType) -> list[Path]:
    folders = getattr(top, "__path__", None)
    if folders is None:
        return [Path(str(top.__file__))]
    return sorted(source for folder in folders for source in Path(folder).rglob("*.py"))
