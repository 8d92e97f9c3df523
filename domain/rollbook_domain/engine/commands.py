"""Commands and queries: a class of arguments, with its decision or its answer beside them."""

from collections.abc import Mapping
from typing import ClassVar, TypedDict, cast

from rollbook_domain.engine.messages import Message, named
from rollbook_domain.engine.registry import System
from rollbook_domain.engine.scene import Scene
from rollbook_events.audience import Role
from rollbook_events.codec import from_sender
from rollbook_events.names import near
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal

GM: tuple[Role, ...] = ("gm",)
PLAYERS: tuple[Role, ...] = ("gm", "player")
ANYONE: tuple[Role, ...] = ("gm", "player", "spectator")

command = query = named


class Nothing(TypedDict):
    pass


class Command(Message):
    __slots__ = ()
    NOUN = "command"
    ATTACK: ClassVar[bool] = False  # waits for the GM where the table approves attacks first
    ENDS_TURN: ClassVar[bool] = False  # a revision keeps it with the turn that it ended

    def decide(self, scene: Scene) -> JsonMap | None:
        """Refuse, or emit events. Every refusal must come before the first die."""
        raise NotImplementedError


class Query(Message):
    __slots__ = ()
    NOUN = "query"

    def answer(self, scene: Scene) -> JsonMap:
        raise NotImplementedError


class LogQuery(Message):
    """A query that reads the stored log, and so is answered by the server."""

    __slots__ = ()
    NOUN = "query"
    RESULT: ClassVar[type]


def read_command(system: System, role: Role, name: str, args: JsonMap) -> Command:
    return cast("Command", _read(system, system.commands, "command", role, name, args))


def read_query(system: System, role: Role, name: str, args: JsonMap) -> Query | LogQuery:
    return cast("Query | LogQuery", _read(system, system.queries, "query", role, name, args))


def _read(
    system: System, known: Mapping[str, type[Message]], noun: str, role: Role, name: str, args: JsonMap
) -> Message:
    if name not in known:
        raise Refusal("invalid", f"{system.title} has no {noun} called {name}.{near(name, known)}")
    if role not in known[name].ROLES:
        whose = "the GM's" if known[name].ROLES == GM else "not for spectators"
        raise Refusal("forbidden", f"The {noun} {name} is {whose}")
    return from_sender(args, known[name])
