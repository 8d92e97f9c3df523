"""Rate limits."""

import time

from rollbook_events.refusal import Refusal


class Pace:
    """A token bucket. A rate of 0 lifts the limit."""

    def __init__(self, per_second: float, burst: float, what: str) -> None:
        self._rate, self._burst, self._what = per_second, burst, what
        self._tokens, self._at = burst, time.monotonic()

    def take(self) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        self._tokens, self._at = min(self._burst, self._tokens + (now - self._at) * self._rate), now
        if self._tokens < 1:
            raise Refusal("limit", f"Slow down: the limit is {self._rate:g} {self._what} a second")
        self._tokens -= 1
