"""Imports. The file is uploaded, verified, staged and replayed before its table is published."""

from collections.abc import AsyncGenerator, Iterator
from functools import partial
from itertools import islice
from typing import NotRequired, TypedDict, cast

from attrs import frozen

from rollbook_domain.audit.admission import admitted
from rollbook_domain.audit.export import VerifiedExport, refusing_malformed, require_gm_export
from rollbook_domain.audit.verify import header_of
from rollbook_domain.engine.state import State
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.audience import A_GM
from rollbook_events.bounds import Name, Seq
from rollbook_events.chain import canonical
from rollbook_events.commit import Commit
from rollbook_events.pictures import pictures_in
from rollbook_events.refusal import Refusal
from rollbook_events.table import TableCopied
from rollbook_server import limits
from rollbook_server.handlers.files import RereadableFile
from rollbook_server.handlers.host_calls import HostCall
from rollbook_server.handlers.log_pages import PAGE_BYTES
from rollbook_server.handlers.picture_quotas import allowance_of
from rollbook_server.handlers.provisioning import StagedTable
from rollbook_server.handlers.services import Services
from rollbook_server.handlers.transfer import (
    Transfer,
    background_task,
    in_transfer_thread,
    piece_of,
    spool,
    still_running,
)
from rollbook_server.reports.documents import open_export
from rollbook_server.store import Store, StoreUnavailable
from rollbook_server.tables.table_log import PAGE, Diverged
from rollbook_server.tables.tokens import Claim, claim_of

IMPORT_BYTES = 512 * 1024 * 1024


class Importing(TypedDict):
    """With `table` and `token`, the GM's, the import is done."""

    percent: int
    table: NotRequired[str]
    token: NotRequired[str]


@frozen
class StartImport(HostCall):
    """Begin to import a GM's export of `size` bytes, as a new table, under a new `name` if wanted."""

    size: Seq
    name: Name | None = None

    async def answer(self, services: Services, transfer: Transfer) -> Importing:
        if self.size > IMPORT_BYTES:
            raise Refusal("limit", f"An import may hold {IMPORT_BYTES // 2**20} MiB, not {self.size:,} bytes")
        await transfer.begin("import", _steps(services.store, self.size, self.name))
        return cast("Importing", await transfer.step("import"))


@frozen
class ContinueImport(HostCall):
    """Send the file's next bytes as base64 `data`. After the last, send none until a `token` comes."""

    data: str = ""

    async def answer(self, services: Services, transfer: Transfer) -> Importing:
        progress = cast("Importing", await transfer.step("import", self.data))
        if "token" in progress:
            await transfer.close("import")
        return progress


async def _steps(store: Store, size: int, name: str | None) -> AsyncGenerator[Importing, str]:
    with spool() as file:
        while True:
            file.write(piece_of((yield {"percent": 20 * file.tell() // max(1, size)}), size - file.tell()))
            if file.tell() == size:
                break
        source = RereadableFile(file)
        require_gm_export(await in_transfer_thread(lambda: header_of(source)), "An import")
        with background_task(in_transfer_thread(lambda: open_export(source))) as verifying:
            while await still_running(verifying):
                _no_more((yield {"percent": 20 + source.percent_of(2) * 30 // 100}))
            export = verifying.result()
        copy = StagedTable(store, export.system)
        try:
            with refusing_malformed(StoreUnavailable, Diverged):
                with background_task(_stage(copy, export)) as staging:
                    while await still_running(staging):
                        _no_more((yield {"percent": source.percent_of(3) * 75 // 100}))
                    state = staging.result()
                await copy.lane.run(lambda: _check_playable(state, copy))
                copied = TableCopied(name or state.table.name, "import")
                token = await copy.finish(state, copied, None, export.header.seat)
        except BaseException:
            await copy.abandon()
            raise
    yield {"percent": 100, "table": copy.id, "token": token}


def _no_more(data: str) -> None:
    piece_of(data, 0)


def _first_named_by(page: list[Commit]) -> dict[str, str]:
    return {picture: commit.seat for commit in reversed(page) for picture in pictures_in(commit.record)}


async def _stage(copy: StagedTable, export: VerifiedExport) -> State:
    commits, named_by = admitted(export.commits()), dict[str, str]()
    while page := await in_transfer_thread(lambda: _next_page(commits)):
        await copy.extend(page)
        if export.header.pictures:
            named_by = await copy.lane.run(partial(_first_named_by, page)) | named_by
    state, pictures = await copy.load(), export.pictures()
    while found := await in_transfer_thread(lambda: next(pictures, None)):
        picture, data = found
        if len(data) > limits.PICTURE_BYTES or (data[:4], data[8:12]) != (b"RIFF", b"WEBP"):
            raise Refusal("invalid", "The export is damaged: it has a picture that Rollbook did not encode")
        # Whoever first used it pays, so that the players' pictures do not fill the GM's quota.
        await copy.add_picture(picture, data, allowance_of(state.table.seats[named_by[picture]]).account)
    return state


def _next_page(commits: Iterator[Commit]) -> list[Commit]:
    page, size = list[Commit](), 0
    for commit in islice(commits, PAGE):
        page.append(commit)
        if (size := size + len(canonical(commit.record))) > PAGE_BYTES:
            break
    return page


def _check_playable(state: State, copy: StagedTable) -> None:
    canonical(ViewProjection(state).view(A_GM))
    if all(seat.revoked or seat.role != "gm" for seat in state.table.seats.values()):
        raise Refusal("invalid", "The export is damaged: its table has no GM")
    for seat in state.table.seats.values():
        try:
            claim_of(Claim(copy.id, seat.id, seat.issued).token(copy.keyring))
        except Refusal:
            raise Refusal(
                "invalid", "The export is damaged: it has a seat that no token could name"
            ) from None
