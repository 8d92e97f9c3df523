"""Host calls: the requests of a `host` frame, which need the host key. Imports are in `importing.py`."""

import secrets
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.commands import Nothing
from rollbook_domain.engine.opening import first_gm
from rollbook_domain.engine.table import Seat
from rollbook_events import frames
from rollbook_events.bounds import Id, Name
from rollbook_events.names import listed
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.post_commit import ack_result
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import Transfer
from rollbook_server.store import TableRecord
from rollbook_server.tables.runner import Runner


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
    copied: NotRequired[str]  # "fork" or "import", if it began as one


async def _listing(services: Services, record: TableRecord) -> TableListed:
    head, _ = await services.store.probe(record.id)
    listing = TableListed(
        table=record.id, name=record.name, system=record.system, created=record.created_ms, seq=head.seq
    )
    if record.copied:
        listing["copied"] = record.copied
    return listing


class Tables(TypedDict):
    tables: Sequence[TableListed]


@frozen
class ListTables(HostCall):
    """Every table on this server's store, oldest first."""

    async def answer(self, services: Services, transfer: Transfer) -> Tables:
        return {"tables": [await _listing(services, record) for record in await services.store.tables()]}


async def _current(services: Services, table: str) -> Runner:
    runner = await services.tables.table(table)
    await runner.refresh()
    return runner


def _gms(runner: Runner) -> list[Seat]:
    return [seat for seat in runner.state.table.seats.values() if seat.role == "gm"]


async def _submit(services: Services, runner: Runner, seat: Seat, name: str, args: JsonMap) -> None:
    """The host has no seat, so the log gives the command to this GM, or if they are revoked to another."""
    author = first_gm(runner.state) if seat.revoked else seat
    commit = await runner.submit(author.id, frames.Command(secrets.token_hex(8), name, args))
    await ack_result(services, runner, commit)


class GMListed(TypedDict):
    seat: str
    name: str
    revoked: bool


class GMs(TypedDict):
    gms: Sequence[GMListed]


@frozen
class ListGMs(HostCall):
    """A table's GMs, the first one first."""

    table: Id

    async def answer(self, services: Services, transfer: Transfer) -> GMs:
        gms = _gms(await _current(services, self.table))
        return {"gms": [{"seat": gm.id, "name": gm.name, "revoked": gm.revoked} for gm in gms]}


class GMLink(TypedDict):
    table: str
    token: str


@frozen
class LinkTable(HostCall):
    """The token of a table's first GM, or of the GM in `seat`. With `reissue`, a new one ends the old."""

    table: Id
    reissue: bool = False
    seat: Id | None = None

    async def answer(self, services: Services, transfer: Transfer) -> GMLink:
        runner = await _current(services, self.table)
        gm = next((each for each in _gms(runner) if self.seat in (None, each.id)), None)
        if gm is None:
            raise Refusal("not_found", "This table has no GM in that seat")
        if self.reissue:
            await _submit(services, runner, gm, "seat.reissue", {"seat": gm.id})
        elif gm.revoked:
            others = listed((each.name for each in _gms(runner) if not each.revoked), "or")
            raise Refusal(
                "forbidden",
                f"{gm.name}'s seat has been revoked. Reissue its link, or ask for the seat of {others}",
            )
        return {"table": runner.id, "token": runner.token(gm.id)}


@frozen
class RenameTable(HostCall):
    """Give a table a new name, as its GM can."""

    table: Id
    name: Name

    async def answer(self, services: Services, transfer: Transfer) -> Nothing:
        runner = await _current(services, self.table)
        await _submit(services, runner, first_gm(runner.state), "table.rename", {"name": self.name})
        return {}


@frozen
class DeleteTable(HostCall):
    """Delete a table and its log for good. Its backups in the data folder stay."""

    table: Id

    async def answer(self, services: Services, transfer: Transfer) -> Nothing:
        # Not through a runner: a table that cannot be loaded must still be deletable.
        record = next((each for each in await services.store.tables() if each.id == self.table), None)
        if record is None:
            raise Refusal("not_found", "There is no such table")
        await services.tables.delete(record)
        return {}
