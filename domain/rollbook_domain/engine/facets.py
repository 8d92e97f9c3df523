"""Facets: the kinds of fact that a game holds, such as wounds or the turn."""

from typing import Generic, TypeVar

from attrs import frozen

T = TypeVar("T")

ONLY = "table"  # the key in a facet that holds one value

# Facet, key, part. No key means the whole facet, and no part the whole value.
Place = tuple[str, str, str]
Fact = tuple[str, str]  # facet and key


@frozen(eq=False)
class Facet(Generic[T]):
    """A map from a key to an immutable value. `holds` is the type of the values, which snapshots encode."""

    name: str
    holds: object
    default: T
