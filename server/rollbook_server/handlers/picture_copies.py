"""The pictures that go with a copy of the log: those that its commits refer to, and that are still stored."""

from collections.abc import AsyncIterator
from functools import partial

from rollbook_domain.views.commits import exported
from rollbook_events.audience import Viewer
from rollbook_events.commit import inflated, unpack_commit
from rollbook_events.journal import PageTextSet
from rollbook_events.pictures import pictures_in
from rollbook_server.store import Store
from rollbook_server.tables.runner import Runner


async def stored_pictures(runner: Runner) -> set[str]:
    return {charge.picture for charge in await runner.store.picture_charges(runner.id)}


async def pictures_for(runner: Runner, viewer: Viewer, last: int) -> AsyncIterator[set[str]]:
    """Of each page of the log up to `last`, the stored pictures that this viewer's export of it names."""
    if not (stored := await stored_pictures(runner)):
        return

    def named_in(page: list[bytes]) -> set[str]:
        likely = (data for data in map(inflated, page) if b"picture" in data or b"portrait" in data)
        commits = (unpack_commit(data, runner.system.registry.events) for data in likely)
        table = runner.state.table
        standing = (
            each for each in commits if not (each.seq in table.withdrawn and any(each.events(PageTextSet)))
        )
        return pictures_in([exported(each, viewer, table) for each in standing])

    async for page in runner.log.stored(0, last):
        yield stored & await runner.lane.run(partial(named_in, page))


async def whole_picture(store: Store, table: str, picture: str) -> bytes | None:
    """None if it has been removed."""
    pieces: list[bytes] = []
    while found := await store.picture_piece(table, picture, len(pieces)):
        pieces.append(found.data)
        if len(pieces) == found.pieces:
            return b"".join(pieces)
    return None
