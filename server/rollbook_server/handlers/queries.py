"""Handlers for the queries that need the stored log, a token or the server's addresses."""

import asyncio
from functools import partial
from typing import NamedTuple

from rollbook_domain.assemble import REGISTRY
from rollbook_domain.engine.table import Seat
from rollbook_domain.table.seats import Addresses, Invitation, Reach, SeatLink, seat_of
from rollbook_domain.views.log_queries import LogPage, ReadLog, ReadView, viewer_for
from rollbook_domain.views.projection import ViewProjection
from rollbook_domain.views.shapes import View
from rollbook_events.commit import inflated, unpack_commit
from rollbook_events.frames import LoggedCommit
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import Transfer
from rollbook_server.tables.progress import ProgressReporter
from rollbook_server.tables.runner import Runner
from rollbook_server.tables.table_log import PAGE

SEARCHED_A_PAGE = 5_000  # the most commits scanned for one page of a filtered log
PAGE_BYTES = 512 * 1024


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
    viewer = viewer_for(runner.state.table, context.seat, question.as_seat)
    after, last = question.span(runner.state.table, runner.state.seq)
    backward = question.before is not None
    found: list[LoggedCommit] = []
    looked = size = 0

    def full() -> bool:
        return len(found) >= question.page_size or looked >= SEARCHED_A_PAGE or size >= PAGE_BYTES

    def entries(stored: list[bytes]) -> list[tuple[LoggedCommit | None, int]]:
        """Each commit's entry if it matches, and its size. It stops once they would fill a page."""
        table, room, matches = runner.state.table, PAGE_BYTES, list[tuple[LoggedCommit | None, int]]()
        for data in map(inflated, reversed(stored) if backward else stored):
            entry = None
            if question.might_match(data):
                entry = question.entry(unpack_commit(data, REGISTRY.events), viewer, table)
            matches.append((entry, len(data)))
            if entry and (room := room - len(data)) <= 0:
                break
        return matches

    while after < last and not full():
        count = min(last - after, PAGE if question.narrowed else min(PAGE, question.page_size - len(found)))
        start = last - count if backward else after
        stored = [data async for page in runner.log.stored(start, start + count) for data in page]
        for entry, length in await runner.lane.run(partial(entries, stored)):
            if full():
                break
            after, last, looked = after + (not backward), last - backward, looked + 1
            if entry:
                found.append(entry)
                size += length
    page: LogPage = {"commits": found[::-1] if backward else found}
    if after < last:
        page["next"] = last + 1 if backward else after
    return page


async def seat_link(context: QueryContext, question: SeatLink) -> Invitation:
    seat = seat_of(context.runner.state.table, question.seat)
    return {"seat": seat.id, "token": context.runner.token(seat.id)}


async def addresses(context: QueryContext, question: Addresses) -> Reach:
    return {"urls": list(context.services.addresses)}
