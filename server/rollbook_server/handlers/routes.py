"""The tables that route a query or a host call to its handler. Add a new one here."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from rollbook_domain.audit.queries import ContinueExport, StartExport
from rollbook_domain.engine.commands import LogQuery, Query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.history.preview import Preview
from rollbook_domain.pictures.queries import (
    ContinueUpload,
    ListPictures,
    ReadPicture,
    RemovePicture,
    StartUpload,
)
from rollbook_domain.table.alert_queries import ReadAlerts, SetAlerts, TryAlerts
from rollbook_domain.table.seats import Addresses, SeatLink
from rollbook_domain.tactics.odds import Simulate, StopSimulating
from rollbook_domain.views.log_queries import ReadLog, ReadView
from rollbook_events import frames
from rollbook_events.codec import from_sender
from rollbook_events.declarations import by_name
from rollbook_events.names import near
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_server.handlers import (
    alert_settings,
    exporting,
    host_calls,
    importing,
    odds,
    picture_access,
    picture_uploads,
    queries,
)
from rollbook_server.handlers.host_calls import HostCall
from rollbook_server.handlers.queries import QueryContext

Q = TypeVar("Q", bound=LogQuery)

QueryHandler = Callable[[QueryContext, Q], Awaitable[JsonMap]]


def _query(cls: type[Q], handler: QueryHandler[Q]) -> tuple[type[LogQuery], QueryHandler[Any]]:
    """Lets the type checker match the handler to its query."""
    return cls, handler


QUERY_HANDLERS = by_name(
    "query handlers",
    [
        _query(ReadView, queries.read_view),
        _query(ReadLog, queries.read_log),
        _query(SeatLink, queries.seat_link),
        _query(Addresses, queries.addresses),
        _query(ReadAlerts, alert_settings.read_alerts),
        _query(SetAlerts, alert_settings.set_alerts),
        _query(TryAlerts, alert_settings.try_alerts),
        _query(Simulate, odds.simulate),
        _query(StopSimulating, odds.stop_simulating),
        _query(StartExport, exporting.start_export),
        _query(ContinueExport, exporting.continue_export),
        _query(StartUpload, picture_uploads.start_upload),
        _query(ContinueUpload, picture_uploads.continue_upload),
        _query(ReadPicture, picture_access.read_picture),
        _query(ListPictures, picture_access.list_pictures),
        _query(RemovePicture, picture_access.remove_picture),
    ],
)

HOST_CALLS: Mapping[str, type[HostCall]] = by_name(
    "host calls",
    [
        ("systems.list", host_calls.ListSystems),
        ("tables.list", host_calls.ListTables),
        ("table.link", host_calls.LinkTable),
        ("table.gms", host_calls.ListGMs),
        ("table.rename", host_calls.RenameTable),
        ("table.delete", host_calls.DeleteTable),
        ("import.start", importing.StartImport),
        ("import.next", importing.ContinueImport),
    ],
)


async def answer_query(context: QueryContext, question: Query | LogQuery) -> JsonMap:
    """A `LogQuery` goes to its handler. Any other query is answered by the domain, from the state."""
    runner = context.runner
    if isinstance(question, LogQuery):
        await runner.refresh()
        return await QUERY_HANDLERS[type(question)](context, question)
    state, answer = runner.state, question.answer
    if isinstance(question, Preview):
        answer = partial(question.answer, projection=runner.projection)
    return await runner.with_past(
        state, context.seat.id, lambda past: answer(Scene(state, context.seat, past=past)), context.progress
    )


def read_host_call(frame: frames.Host) -> HostCall:
    if frame.name not in HOST_CALLS:
        raise Refusal("invalid", f"The host has no call named {frame.name}.{near(frame.name, HOST_CALLS)}")
    return from_sender(frame.args, HOST_CALLS[frame.name])
