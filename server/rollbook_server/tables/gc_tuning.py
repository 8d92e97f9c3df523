"""Keeps one table's memory from pausing every table, when it is collected or freed."""

import asyncio
import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# A collection holds the GIL while it walks its objects, so it starts at this many new ones. With fewer, the
# commands that are waiting for the store would set one off again and again.
_NEW_OBJECTS = 30_000
_WHOLE_EVERY_S = 900.0
_QUIET_S, _QUIET_CPU_S = 2.0, 0.004
_PATIENCE_S = 2700.0
_YOUNG_EVERY_S, _YOUNG_IN_LONG_WORK_S = 0.5, 0.05
_FREEING_S = 0.001


def collect_only_new_objects() -> None:
    """What survives a collection is frozen, and not walked again. Reference counts still free it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS)
    gc.callbacks.append(_after_collection)


def _after_collection(phase: str, _: dict[str, int]) -> None:
    if phase == "stop":
        gc.freeze()


async def collect_forever() -> None:
    await asyncio.gather(_collect_new_objects_every(_YOUNG_EVERY_S), _collect_whole_heap_forever())


async def _collect_whole_heap_forever() -> None:
    """Cycles that were frozen and have since died need a walk of everything. It waits for a quiet moment."""
    while True:
        await asyncio.sleep(_WHOLE_EVERY_S)
        for _ in range(int(_PATIENCE_S / _QUIET_S)):
            before = time.process_time()
            await asyncio.sleep(_QUIET_S)
            if time.process_time() - before < _QUIET_CPU_S:
                break
        gc.unfreeze()
        gc.collect()


async def _collect_new_objects_every(seconds: float) -> None:
    """Python counts objects made less objects freed. So play, which replaces old objects with new ones,
    sets off no collection for long, and the next has a great many to walk."""
    while True:
        await asyncio.sleep(seconds)
        gc.collect(1)


@contextmanager
def collecting_often() -> Iterator[None]:
    """For long work."""
    collecting = asyncio.create_task(_collect_new_objects_every(_YOUNG_IN_LONG_WORK_S))
    try:
        yield
    finally:
        collecting.cancel()


def free_gradually(things: list[Any]) -> None:
    """Empty the list, between other work. Freeing many or large things at once would hold the event loop."""
    if things:
        asyncio.get_running_loop().call_soon(_free_some, things)


def _free_some(things: list[Any]) -> None:
    until = time.monotonic() + _FREEING_S
    while things and time.monotonic() < until:
        things.pop()
    free_gradually(things)
