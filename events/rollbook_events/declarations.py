"""Collecting what modules declare. A decorator only labels; nothing is registered by importing it."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType, ModuleType
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


class NameUsedTwice(TypeError):
    """Two different things were declared under one name."""


def instances_in(modules: Iterable[ModuleType], cls: type[T]) -> list[T]:
    """The modules' top-level values of this type."""
    return [each for module in modules for each in vars(module).values() if isinstance(each, cls)]


def classes_in(modules: Iterable[ModuleType], label: str) -> list[type]:
    """The classes that the modules define, and on which a decorator has set the attribute `label`."""
    return [
        cls
        for module in modules
        for cls in instances_in([module], type)
        if cls.__module__ == module.__name__ and label in vars(cls)
    ]


def by_name(noun: str, named: Iterable[tuple[K, T]]) -> Mapping[K, T]:
    """A read-only map that refuses a name used twice. The same thing may be listed more than once."""
    found: dict[K, T] = {}
    for name, each in named:
        if (first := found.setdefault(name, each)) is not each:
            raise NameUsedTwice(f"There are two {noun} called {name}: {first!r} and {each!r}")
    return MappingProxyType(found)
