"""Handlers for the queries that need the stored log, a token or the server's addresses."""

import asyncio
from typing import NamedTuple

from rollbook_domain.assemble import REGISTRY
from rollbook_domain.engine.table import Seat
from rollbook_domain.table.seats import Addresses, Invitation, Reach, SeatLink, seat_of
from rollbook_domain.views.log_queries import LogPage, ReadLog, ReadView, viewer_for
from rollbook_domain.views.projection import ViewProjection
from rollbook_domain.views.shapes import View
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.log_pages import log_page
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import Transfer
from rollbook_server.tables.progress import ProgressReporter
from rollbook_server.tables.runner import Runner


class QueryContext(NamedTuple):
    services: Services
    runner: Runner
    seat: Seat
    transfer: Transfer
    progress: ProgressReporter
    stop: asyncio.Event  # set to cut the connection's simulations short


async def read_view(context: QueryContext, question: ReadView) -> View:
    runner, at = context.runner, question.at
    viewer = viewer_for(runner.state.table, context.seat, question.as_seat)
    if at is None or at == runner.state.seq:
        state, projection = runner.state, runner.projection
        return await runner.lane.run(lambda: projection.at(state).view(viewer))
    if at > runner.state.seq:
        raise Refusal("not_found", f"There is no commit #{at}: the log ends at #{runner.state.seq}")
    state = await runner.log.state_at(at)
    return await runner.lane.in_thread(lambda: ViewProjection(state).view(viewer))


async def read_log(context: QueryContext, question: ReadLog) -> LogPage:
    runner, question = context.runner, question.checked(REGISTRY.events.classes)
    return await log_page(runner, question, viewer_for(runner.state.table, context.seat, question.as_seat))


async def seat_link(context: QueryContext, question: SeatLink) -> Invitation:
    seat = seat_of(context.runner.state.table, question.seat)
    return {"seat": seat.id, "token": context.runner.token(seat.id)}


async def addresses(context: QueryContext, question: Addresses) -> Reach:
    return {"urls": list(context.services.addresses)}
