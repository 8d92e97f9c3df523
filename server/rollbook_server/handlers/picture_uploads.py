"""Uploading a picture. The file is spooled, encoded afresh by `reencoding.py`, and stored within a quota."""

import asyncio
import logging
import sys
from collections.abc import AsyncGenerator
from contextlib import suppress
from hashlib import sha256
from typing import IO, cast
from weakref import WeakValueDictionary

import orjson

from rollbook_domain.engine.commands import Nothing
from rollbook_domain.pictures.queries import ContinueUpload, PictureUploaded, StartUpload, Uploading
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.handlers.picture_quotas import Allowance, allowance_of, cost_of, in_mib
from rollbook_server.handlers.queries import QueryContext
from rollbook_server.handlers.transfer import background_task, piece_of, spool, still_running

_KIND = "upload"
_REENCODING = (sys.executable, "-P", "-m", "rollbook_server.handlers.reencoding")

_turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

log = logging.getLogger(__name__)


async def start_upload(context: QueryContext, question: StartUpload) -> Nothing:
    allowance = allowance_of(context.seat)
    if not question.size:
        raise Refusal("invalid", "The file is empty")
    if question.size > allowance.upload_bytes:
        raise Refusal(
            "limit",
            f"A picture's file may hold {in_mib(allowance.upload_bytes)}, not {in_mib(question.size)}",
        )
    await context.transfer.begin(_KIND, _steps(context, question, allowance))
    await context.transfer.step(_KIND)
    return {}


async def continue_upload(context: QueryContext, question: ContinueUpload) -> Uploading:
    progress = cast("Uploading", await context.transfer.step(_KIND, question.data))
    if "done" in progress:
        await context.transfer.close(_KIND)
    return progress


async def _steps(
    context: QueryContext, question: StartUpload, allowance: Allowance
) -> AsyncGenerator[Uploading, str]:
    with spool() as file:
        while file.tell() < question.size:
            file.write(piece_of((yield {}), question.size - file.tell()))
        file.seek(0)
        with background_task(_stored(context, file, question, allowance)) as storing:
            while await still_running(storing):
                piece_of((yield {}), 0)
            done = storing.result()
    yield {"done": done}


async def _stored(
    context: QueryContext, file: IO[bytes], question: StartUpload, allowance: Allowance
) -> PictureUploaded:
    side = limits.PORTRAIT_SIDE if question.portrait else limits.PICTURE_SIDE
    # A seat queues once, however many connections it has, so that seats take turns.
    turn = _turns.setdefault((context.runner.id, context.seat.id), asyncio.Lock())
    async with turn, context.services.picture_encoders[context.seat.role]:
        line, _, data = (await _reencoded(file, side, allowance.pixels)).partition(b"\n")
    outcome, picture = orjson.loads(line), sha256(data).hexdigest()
    if not data:
        raise Refusal(outcome["code"], outcome["message"])
    if not await context.runner.store.store_picture(
        context.runner.id, picture, data, allowance.account, cost_of(data), allowance.quota_bytes
    ):
        raise Refusal(
            "limit",
            f"There is no room for this picture in your {in_mib(allowance.quota_bytes)}: remove some first",
        )
    return {"picture": picture, "width": outcome["width"], "height": outcome["height"]}


async def _reencoded(file: IO[bytes], side: int, pixels: int) -> bytes:
    arguments, pipe = map(str, (side, pixels, limits.PICTURE_BYTES)), asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        *_REENCODING, *arguments, stdin=file, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await asyncio.wait_for(child.communicate(), limits.PICTURE_ENCODING_S)
    except TimeoutError:
        raise Refusal("limit", "This picture takes too long to read: save it smaller") from None
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
    if child.returncode:
        log.error(
            "Encoding a picture ended with %d: %s", child.returncode, errors[-500:].decode(errors="replace")
        )
        raise Refusal("invalid", "The server could not read this picture: save it again, or smaller")
    return output
