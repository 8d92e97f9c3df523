"""Pre-emption: stopping pure work that has had its slice of the event loop, whatever that work is.

A CPU timer's signal raises an exception inside the work. That is safe because the work changes nothing
but caches, and a cache takes each entry in one step.
"""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from rollbook_server import limits

T = TypeVar("T")

_AGAIN_S = 0.001
# These hold locks, build shared state, or run where an exception is lost. The timer fires again after them.
_UNINTERRUPTIBLE = ("importlib", "logging", "threading", "cattrs.gen", "coverage", "weakref", "_weakrefset")
_UNINTERRUPTIBLE_CALLS = ("__del__", "unraisable_hook")


class OutOfTime(BaseException):
    """Not an `Exception`, so that the work does not catch it."""


_installed = _interrupted = False


def can_interrupt() -> bool:
    return sys.platform != "win32" and threading.current_thread() is threading.main_thread()


def within_slice(work: Callable[[], T]) -> T:
    """The result of `work`, or `OutOfTime`."""
    global _installed, _interrupted
    if not _installed:
        signal.signal(signal.SIGPROF, _on_timer)
        _installed = True
    _interrupted, collecting = False, gc.isenabled()
    gc.disable()  # a collection runs anyone's callbacks and finalizers, where the exception would be lost
    signal.setitimer(signal.ITIMER_PROF, limits.SLICE_MS / 1000, _AGAIN_S)
    try:
        return _interruptible(work)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        if collecting:
            gc.enable()
        if _interrupted:  # a library may have swallowed the exception, or turned it into one of its own
            raise OutOfTime


def _interruptible(work: Callable[[], T]) -> T:
    return work()


def _on_timer(_: int, frame: FrameType | None) -> None:
    global _interrupted
    while frame and not _is_uninterruptible(frame):
        if frame.f_code is _interruptible.__code__:
            _interrupted = True
            raise OutOfTime
        frame = frame.f_back


def _is_uninterruptible(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")
    return module.startswith(_UNINTERRUPTIBLE) or frame.f_code.co_name in _UNINTERRUPTIBLE_CALLS
