"""A connection's export, import or upload. The client drives each step; disconnecting cancels it."""

import asyncio
import binascii
import tempfile
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, Any, TypeVar

from rollbook_events.refusal import Refusal

T = TypeVar("T")

PROGRESS_EVERY_S = 0.25

# A separate pool, so that a long report never delays an undo.
_THREADS = ThreadPoolExecutor(2, "transfer")


class Transfer:
    """One of each kind at most, so that uploading a picture does not end an export."""

    def __init__(self) -> None:
        self._steps: dict[str, AsyncGenerator[Any, Any]] = {}

    async def begin(self, kind: str, steps: AsyncGenerator[Any, Any]) -> None:
        await self.close(kind)
        self._steps[kind] = steps

    async def step(self, kind: str, given: object = None) -> Any:
        """Run one step. A failure ends the transfer, so that a retry cannot skip a piece."""
        if kind not in self._steps:
            raise Refusal("not_found", f"No {kind} is under way on this connection: start it again")
        try:
            return await self._steps[kind].asend(given)
        except BaseException:
            await self.close(kind)
            raise

    async def close(self, kind: str | None = None) -> None:
        """That one, or all."""
        for each in [kind] if kind else list(self._steps):
            if steps := self._steps.pop(each, None):
                await steps.aclose()


def piece_of(data: str, remaining: int) -> bytes:
    """The next bytes of a file that is being uploaded, of which `remaining` are still to come."""
    try:
        piece = binascii.a2b_base64(data, strict_mode=True)
    except ValueError:
        raise Refusal("invalid", "A piece of a file must be base64") from None
    if len(piece) > remaining:
        raise Refusal("invalid", "The file is longer than the size that was given")
    if remaining and not piece:
        raise Refusal("invalid", "The file is cut short: it is shorter than the size that was given")
    return piece


@contextmanager
def spool() -> Iterator[IO[bytes]]:
    """An anonymous temporary file, which the system removes even after a crash."""
    try:
        with tempfile.TemporaryFile() as file:
            yield file
    except OSError as fault:
        raise Refusal("limit", f"The server cannot write a temporary file: {fault.strerror}") from None


def in_transfer_thread(work: Callable[[], T]) -> "asyncio.Future[T]":
    return asyncio.get_running_loop().run_in_executor(_THREADS, work)


@contextmanager
def background_task(work: Awaitable[T]) -> Iterator["asyncio.Future[T]"]:
    task = asyncio.ensure_future(work)
    try:
        yield task
    finally:
        if not task.cancel() and not task.cancelled():
            task.exception()  # mark it as retrieved, so that asyncio does not log it


async def still_running(task: "asyncio.Future[Any]") -> bool:
    await asyncio.wait([task], timeout=PROGRESS_EVERY_S)
    return not task.done()
