"""What commands and queries have in common: a name, the roles that may send one, and typed arguments."""

from collections.abc import Callable
from typing import ClassVar, Literal, TypeVar

from rollbook_events.audience import Role


class Message:
    __slots__ = ()
    NOUN: ClassVar[Literal["command", "query"]]
    NAME: ClassVar[str]
    ROLES: ClassVar[tuple[Role, ...]]
    COSTLY: ClassVar[bool] = False  # counts against the lower rate limit, and runs in a thread
    COSTLY_WITH: ClassVar[tuple[str, ...]] = ()  # arguments that make it costly, such as a file to parse


M = TypeVar("M", bound=type[Message])


def named(name: str, roles: tuple[Role, ...]) -> Callable[[M], M]:
    """Give a command or a query the name that it is sent by, and say who may send it."""

    def label(cls: M) -> M:
        cls.NAME, cls.ROLES = name, roles
        return cls

    return label
