"""Keeping Python's garbage collector from stopping every table for the sake of one."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**30


@contextmanager
def no_full_collections() -> Iterator[None]:
    """A full collection holds the interpreter while it walks every object, and a long past has millions.

    Only the first to enter puts them off, so that overlapping work cannot put them off for good.
    """
    young, middle, full = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        if full != _NEVER:
            gc.set_threshold(young, middle, full)
