"""Keeps the memory of one table's long work from pausing every table, when it is collected or freed."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_YOUNG, _MIDDLE, _NEVER = 1_000, 2, 2**30
_FREED_AT_ONCE = 100


@contextmanager
def no_full_collections() -> Iterator[None]:
    """A full collection holds the GIL while it walks every object, and a long history has millions.
    The young generations are collected in small steps meanwhile, since nearly all in them survives.

    Only the first caller restores the threshold, so that overlapping work cannot postpone them forever.
    """
    young, middle, full = gc.get_threshold()
    gc.set_threshold(_YOUNG, _MIDDLE, _NEVER)
    try:
        yield
    finally:
        if full != _NEVER:
            gc.set_threshold(young, middle, full)


async def free_gradually(commits: list[Any]) -> None:
    """Empty the list. Freeing thousands of commits at once would hold the event loop."""
    while len(commits) > _FREED_AT_ONCE:
        del commits[-_FREED_AT_ONCE:]
        await asyncio.sleep(0)
