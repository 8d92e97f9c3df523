"""Commands and queries: a class of arguments, with its decision or its answer beside them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Generic, TypedDict, TypeVar

from rollbook_events.audience import Role
from rollbook_events.codec import from_plain
from rollbook_events.names import near
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal

if TYPE_CHECKING:
    from rollbook_domain.engine.scene import Scene
    from rollbook_domain.engine.system import RuleSystem

GM: tuple[Role, ...] = ("gm",)
PLAYERS: tuple[Role, ...] = ("gm", "player")
ANYONE: tuple[Role, ...] = ("gm", "player", "spectator")


class Nothing(TypedDict):
    pass


class Message:
    __slots__ = ()
    NAME: ClassVar[str]
    ROLES: ClassVar[tuple[Role, ...]]
    COSTLY: ClassVar[bool] = False  # counts against the lower rate limit


class Command(Message):
    __slots__ = ()
    ATTACK: ClassVar[bool] = False  # waits for the GM where the table approves attacks first

    def decide(self, scene: Scene) -> JsonMap | None:
        """Refuse, or emit events. Every refusal must come before the first die."""
        raise NotImplementedError


class Query(Message):
    __slots__ = ()

    def answer(self, scene: Scene) -> JsonMap:
        raise NotImplementedError


class LogQuery(Message):
    """A query that reads the stored log, and so is answered by the server."""

    __slots__ = ()
    RESULT: ClassVar[type]


M = TypeVar("M", bound=Message)


class Registry(Generic[M]):
    def __init__(self, noun: str) -> None:
        self.noun = noun
        self._classes: list[type[M]] = []
        self._system_packages: set[str] = set()
        self.of = cache(self._of)

    def __call__(self, name: str, roles: tuple[Role, ...]) -> Callable[[C], C]:
        def register(cls: C) -> C:
            cls.NAME, cls.ROLES = name, roles
            self._classes.append(cls)  # type: ignore[arg-type]
            self.of.cache_clear()
            return cls

        return register

    def reserve(self, system: RuleSystem) -> None:
        """What is defined in this system's package is for its tables alone."""
        self._system_packages.add(package_of(system))
        self.of.cache_clear()

    def _of(self, system: RuleSystem | None) -> dict[str, type[M]]:
        """By name: the shared ones, and the system's own."""
        foreign = tuple(f"{each}." for each in self._system_packages - {system and package_of(system)})
        return {cls.NAME: cls for cls in self._classes if not cls.__module__.startswith(foreign)}

    def read(self, system: RuleSystem, role: Role, name: str, args: JsonMap) -> M:
        known = self.of(system)
        if name not in known:
            raise Refusal("invalid", f"{system.title} has no {self.noun} called {name}.{near(name, known)}")
        if role not in known[name].ROLES:
            whose = "the GM's" if known[name].ROLES == GM else "not for spectators"
            raise Refusal("forbidden", f"The {self.noun} {name} is {whose}")
        return from_plain(args, known[name], name)


C = TypeVar("C", bound=type[Message])


def package_of(system: RuleSystem) -> str:
    return type(system).__module__.rpartition(".")[0]


command: Registry[Command] = Registry("command")
query: Registry[Query | LogQuery] = Registry("query")
