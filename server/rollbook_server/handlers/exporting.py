"""Exports. Every format is made from the JSON Lines export, filtered for the seat that asks."""

import codecs
import secrets
import time
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing, contextmanager
from functools import partial
from typing import IO, cast

from attrs import evolve

from rollbook_domain.audit.format import Header, Sealer
from rollbook_domain.audit.picture_lines import picture_line
from rollbook_domain.audit.queries import (
    SUFFIXES,
    ContinueExport,
    ExportBegun,
    ExportPiece,
    StartExport,
    awaits_reveal,
)
from rollbook_domain.engine.table import Seat, Table
from rollbook_domain.views.commits import exported
from rollbook_events import frames
from rollbook_events.audience import Viewer
from rollbook_events.chain import canonical
from rollbook_events.commit import Commit
from rollbook_events.refusal import Refusal
from rollbook_server.handlers.files import RereadableFile, slug
from rollbook_server.handlers.picture_copies import pictures_for, whole_picture
from rollbook_server.handlers.queries import QueryContext
from rollbook_server.handlers.transfer import (
    PROGRESS_EVERY_S,
    background_task,
    in_transfer_thread,
    spool,
    still_running,
)
from rollbook_server.reports.documents import Document, document, open_export
from rollbook_server.tables.runner import Runner

PIECE_BYTES = 256 * 1024  # fits in a frame even with worst-case JSON escaping
# Passes over the export to render a document: two to verify, one for the table, one for the text.
# The report reads it once more, for the interventions.
_PASSES = 4
_PICTURE_STEPS = 500  # for the progress bar, a picture takes about as long as this many commits

Pages = AsyncGenerator[tuple[bytes, int], None]

_rendering: set[tuple[str, str]] = set()


def header_for(runner: Runner, seat: Seat | None, seq: int, head: str) -> Header:
    name, system = runner.state.table.name, runner.system.id
    return Header(name, system, seat.id if seat else "", seat.role if seat else "spectator", seq, head)


async def export_pages(runner: Runner, header: Header, pictures: Sequence[str] = ()) -> Pages:
    """Yields chunks of lines, each with the percentage done."""
    sealer, steps = (
        Sealer(evolve(header, pictures=len(pictures))),
        header.commits + _PICTURE_STEPS * len(pictures),
    )
    yield sealer.opening, 0
    async for page in runner.log.commits(0, header.commits):
        # Use the current table, so that text withdrawn during the export is left out.
        lines = await runner.lane.run(partial(_lines, page, header.viewer, runner.state.table))
        if page[-1].seq == header.commits and page[-1].hash != header.head:
            raise Refusal("stale", "The log changed while it was being exported: export it again")
        yield sealer.copied(lines), 100 * page[-1].seq // steps
    for done, picture in enumerate(pictures, 1):
        if (data := await whole_picture(runner.store, runner.id, picture)) is None:
            raise Refusal("stale", "A picture was removed while it was being exported: export it again")
        line = await in_transfer_thread(partial(_sealed_picture, sealer, data))
        yield line, 100 * (header.commits + _PICTURE_STEPS * done) // steps
    yield sealer.closing, 100


def _lines(page: list[Commit], viewer: Viewer, table: Table) -> bytes:
    return b"".join(canonical(exported(commit, viewer, table)) + b"\n" for commit in page)


def _sealed_picture(sealer: Sealer, data: bytes) -> bytes:
    return sealer.line(picture_line(data))


async def _with_pictures(runner: Runner, header: Header) -> Pages:
    """The header counts the pictures, so the log is searched for them first."""
    pictures, reported_at = set[str](), time.monotonic()
    async for found in pictures_for(runner, header.viewer, header.commits):
        pictures |= found
        if time.monotonic() > reported_at + PROGRESS_EVERY_S:
            yield b"", 0
            reported_at = time.monotonic()
    async with aclosing(export_pages(runner, header, sorted(pictures))) as pages:
        async for page in pages:
            yield page


async def start_export(context: QueryContext, question: StartExport) -> ExportBegun:
    runner, seat, session = context.runner, context.seat, question.session
    if session is not None and question.format == "jsonl":
        raise Refusal(
            "invalid", "The chain verifies only from its start, so JSON Lines holds every game session"
        )
    if session is not None and not 1 <= session <= len(runner.state.table.sessions):
        raise Refusal("not_found", f"There is no game session {session}")
    seq, head = runner.state.seq, runner.state.hash
    if awaits_reveal(runner.state.table, seat):
        reveal = await runner.submit(seat.id, frames.Command(secrets.token_hex(8), "dice.reveal"))
        seq, head = reveal.seq, reveal.hash
    header = header_for(runner, None if question.player_safe else seat, seq, head)
    if question.format == "jsonl":
        pages = _with_pictures(runner, header) if question.pictures else export_pages(runner, header)
    else:
        pages = _render(question.format, session, context, header)
    await context.transfer.begin("export", _in_pieces(pages))
    scope = f"session-{session}" if session else str(seq)
    whose = "player-safe" if question.player_safe else slug(seat.name)
    name = f"{slug(header.name)}-{scope}-{whose}{SUFFIXES[question.format]}"
    return {"filename": name, "seq": seq, "hash": head}


async def continue_export(context: QueryContext, question: ContinueExport) -> ExportPiece:
    piece = cast("ExportPiece", await context.transfer.step("export"))
    if piece["last"]:
        await context.transfer.close("export")
    return piece


async def _in_pieces(pages: Pages) -> AsyncGenerator[ExportPiece, None]:
    """Split pages into pieces that fit a frame. An empty page is a progress report, and is sent at once."""
    decoder, held = codecs.getincrementaldecoder("utf-8")(), bytearray()
    try:
        async for page, percent in pages:
            held += page
            if not page:
                yield {"text": "", "percent": percent, "last": False}
            while len(held) > PIECE_BYTES:
                yield {"text": decoder.decode(held[:PIECE_BYTES]), "percent": percent, "last": False}
                del held[:PIECE_BYTES]
    finally:
        await pages.aclose()
    yield {"text": decoder.decode(held, final=True), "percent": 100, "last": True}


async def _render(kind: Document, session: int | None, context: QueryContext, header: Header) -> Pages:
    with _one_at_a_time(context), spool() as lines, spool() as rendered:
        reported_at = time.monotonic()
        async for page, percent in export_pages(context.runner, header):
            lines.write(page)
            if time.monotonic() > reported_at + PROGRESS_EVERY_S:
                yield b"", percent // 4
                reported_at = time.monotonic()
        source = RereadableFile(lines)
        with background_task(
            in_transfer_thread(lambda: _write(source, kind, session, rendered))
        ) as rendering:
            while await still_running(rendering):
                yield b"", 25 + source.percent_of(_PASSES + (kind == "html")) * 70 // 100
            rendering.result()
        result = RereadableFile(rendered)
        for page in result():
            yield page, 95 + result.percent_of(1) // 20


def _write(source: RereadableFile, kind: Document, session: int | None, into: IO[bytes]) -> None:
    for text in document(open_export(source), kind, session):
        into.write(text.encode())


@contextmanager
def _one_at_a_time(context: QueryContext) -> Iterator[None]:
    """Allow a seat one document at a time: each uses disk space, and a seat may have many connections."""
    key = context.runner.id, context.seat.id
    if key in _rendering:
        raise Refusal("limit", "This seat is already having a document made: wait for that one")
    _rendering.add(key)
    try:
        yield
    finally:
        _rendering.discard(key)
