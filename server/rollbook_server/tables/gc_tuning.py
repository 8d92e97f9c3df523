"""Postpones full garbage collections during one table's long work, since they pause every table."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**30


@contextmanager
def no_full_collections() -> Iterator[None]:
    """A full collection holds the GIL while it walks every object, and a long history has millions.

    Only the first caller restores the threshold, so that overlapping work cannot postpone them forever.
    """
    young, middle, full = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        if full != _NEVER:
            gc.set_threshold(young, middle, full)
