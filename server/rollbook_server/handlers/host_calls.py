"""What the host key allows besides making a table: the calls of a `host` frame."""

import secrets
from collections.abc import Callable, Sequence
from typing import ClassVar, TypedDict, TypeVar

from attrs import frozen

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.commands import Nothing
from rollbook_domain.engine.opening import first_gm
from rollbook_events import frames
from rollbook_events.bounds import Id
from rollbook_events.codec import from_plain
from rollbook_events.names import near
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import Transfer


class HostCall:
    __slots__ = ()
    NAME: ClassVar[str]

    async def answer(self, services: Services, transfer: Transfer) -> JsonMap:
        raise NotImplementedError


H = TypeVar("H", bound=type[HostCall])
HOST_CALLS: dict[str, type[HostCall]] = {}


def host_call(name: str) -> Callable[[H], H]:
    def register(cls: H) -> H:
        cls.NAME, HOST_CALLS[name] = name, cls
        return cls

    return register


def read_call(frame: frames.Host) -> HostCall:
    if frame.name not in HOST_CALLS:
        raise Refusal("invalid", f"The host has no call named {frame.name}.{near(frame.name, HOST_CALLS)}")
    return from_plain(frame.args, HOST_CALLS[frame.name], frame.name)


class SystemListed(TypedDict):
    id: str
    title: str


class Systems(TypedDict):
    systems: Sequence[SystemListed]


@host_call("systems.list")
@frozen
class ListSystems(HostCall):
    """The games that this server plays."""

    async def answer(self, services: Services, transfer: Transfer) -> Systems:
        return {"systems": [{"id": system.id, "title": system.title} for system in SYSTEMS.values()]}


class TableListed(TypedDict):
    table: str
    name: str
    system: str
    created: int  # milliseconds since 1970
    seq: int


class Tables(TypedDict):
    tables: Sequence[TableListed]


@host_call("tables.list")
@frozen
class ListTables(HostCall):
    """Every table on this server's store, oldest first."""

    async def answer(self, services: Services, transfer: Transfer) -> Tables:
        return {
            "tables": [
                {
                    "table": record.id,
                    "name": record.name,
                    "system": record.system,
                    "created": record.created_ms,
                    "seq": (await services.store.probe(record.id))[0].seq,
                }
                for record in await services.store.tables()
            ]
        }


class GMLink(TypedDict):
    table: str
    token: str


@host_call("table.link")
@frozen
class LinkTable(HostCall):
    """The token of a table's first GM. With `reissue`, a new one, and the old one stops working."""

    table: Id
    reissue: bool = False

    async def answer(self, services: Services, transfer: Transfer) -> GMLink:
        runner = await services.tables.table(self.table)
        await runner.refresh()
        gm = first_gm(runner.state).id
        if self.reissue:
            await runner.submit(gm, frames.Command(secrets.token_hex(8), "seat.reissue", {"seat": gm}))
        return {"table": runner.id, "token": runner.token(gm)}


@host_call("table.delete")
@frozen
class DeleteTable(HostCall):
    """Delete a table and its log for good. Its backups in the data folder stay."""

    table: Id

    async def answer(self, services: Services, transfer: Transfer) -> Nothing:
        # Not through a runner: a table that cannot be loaded must still be deletable.
        if not any(record.id == self.table for record in await services.store.tables()):
            raise Refusal("not_found", "There is no such table")
        await services.tables.delete(self.table)
        return {}
