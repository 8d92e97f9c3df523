"""Host calls: the requests of a `host` frame, which need the host key. Imports are in `importing.py`."""

import secrets
from collections.abc import Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.commands import Nothing
from rollbook_domain.engine.opening import first_gm
from rollbook_events import frames
from rollbook_events.bounds import Id
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import Transfer


class HostCall:
    """A call's arguments, and how to answer it. `routes.py` gives each its name."""

    __slots__ = ()

    async def answer(self, services: Services, transfer: Transfer) -> JsonMap:
        raise NotImplementedError


class SystemListed(TypedDict):
    id: str
    title: str


class Systems(TypedDict):
    systems: Sequence[SystemListed]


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
