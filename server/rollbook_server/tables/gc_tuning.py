"""Keeps one table's memory from pausing every table, when it is collected or freed."""

import asyncio
import gc
import time
from typing import Any

# A collection holds the GIL while it walks its objects. With these, none walks more than some 30,000.
_THRESHOLDS = (10_000, 1, 1)
_WHOLE_EVERY_S = 900.0
_QUIET_S, _QUIET_CPU_S = 2.0, 0.004
_PATIENCE_S = 2700.0
_FREED_AT_ONCE = 100


def collect_only_new_objects() -> None:
    """What survives the middle generation is frozen, and not walked again. Reference counts still free it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    gc.callbacks.append(_after_collection)


def _after_collection(phase: str, info: dict[str, int]) -> None:
    if phase == "stop" and info["generation"] > 0:
        gc.freeze()


async def collect_whole_heap_forever() -> None:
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


async def free_gradually(commits: list[Any]) -> None:
    """Empty the list. Freeing thousands of commits at once would hold the event loop."""
    while len(commits) > _FREED_AT_ONCE:
        del commits[-_FREED_AT_ONCE:]
        await asyncio.sleep(0)
