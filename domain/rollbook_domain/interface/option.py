"""A table option: a number or a switch that a group may set for itself."""

from types import ModuleType
from typing import Any, Generic, TypeVar

from attrs import frozen

from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game
from rollbook_events.declarations import instances_in

T = TypeVar("T", int, bool)


OPTIONS: Facet[int | None] = Facet("option", int | bool, None)


@frozen
class Option(Generic[T]):
    name: str
    default: T
    text: str
    lowest: int = 0
    highest: int = 1000

    def of(self, game: Game) -> T:
        value = game.get(OPTIONS, self.name)
        return self.default if value is None else value  # type: ignore[return-value]


def options_in(module: ModuleType) -> list[Option[Any]]:
    return instances_in([module], Option)
