"""A connection's export or import in progress. The client drives each step; disconnecting cancels it."""

import asyncio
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
    def __init__(self) -> None:
        self._kind = ""
        self._steps: AsyncGenerator[Any, Any] | None = None

    async def begin(self, kind: str, steps: AsyncGenerator[Any, Any]) -> None:
        await self.close()
        self._kind, self._steps = kind, steps

    async def step(self, kind: str, given: object = None) -> Any:
        """Run one step. A failure ends the transfer, so that a retry cannot skip a piece."""
        if self._steps is None or kind != self._kind:
            raise Refusal("not_found", f"No {kind} is under way on this connection: start it again")
        try:
            return await self._steps.asend(given)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        steps, self._steps = self._steps, None
        if steps:
            await steps.aclose()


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
