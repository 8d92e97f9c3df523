"""What commands and queries have in common: a name, the roles that may send one, and typed arguments."""

from collections.abc import Callable
from typing import ClassVar, Literal, TypeVar

from rollbook_events.audience import Role


class Message:
    __slots__ = ()
    NOUN: ClassVar[Literal["command", "query"]]
    NAME: ClassVar[str]
    ROLES: ClassVar[tuple[Role, ...]]


M = TypeVar("M", bound=type[Message])


def named(name: str, roles: tuple[Role, ...]) -> Callable[[M], M]:
    """Give a command or a query the name that it is sent by, and say who may send it."""

    def label(cls: M) -> M:
        cls.NAME, cls.ROLES = name, roles
        return cls

    return label
