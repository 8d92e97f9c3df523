"""Rate limits."""

import time
from math import ceil

from rollbook_events.refusal import Refusal
from rollbook_server import limits


class RateLimited(Refusal):
    def __init__(self, message: str, wait_s: float) -> None:
        super().__init__("limit", message)
        self.wait_ms = ceil(wait_s * 1000)


class TokenBucket:
    """A token bucket. A rate of 0 lifts the limit."""

    __slots__ = ("_at", "_burst", "_rate", "_tokens", "_what")

    def __init__(self, per_second: float, burst: float, what: str) -> None:
        self._rate, self._burst, self._what = per_second, burst, what
        self._tokens, self._at = burst, time.monotonic()

    @property
    def wait_s(self) -> float:
        return (1 - self._tokens) / self._rate

    def spent(self) -> bool:
        if not self._rate:
            return False
        now = time.monotonic()
        self._tokens, self._at = min(self._burst, self._tokens + (now - self._at) * self._rate), now
        return self._tokens < 1

    def take(self) -> None:
        if self.spent():
            raise RateLimited(f"Slow down: the limit is {self._rate:g} {self._what} a second", self.wait_s)
        self._tokens -= 1

    def charge(self, tokens: int) -> None:
        """Take tokens after the fact, going into debt if need be."""
        self._tokens -= tokens


def connection_bucket(usual_per_second: int, commands_per_second: int, what: str) -> TokenBucket:
    """A bucket for one of a connection's limits, scaled by the host's setting for commands."""
    rate = usual_per_second * commands_per_second / limits.COMMANDS_PER_SECOND
    return TokenBucket(rate, rate * limits.BURST_S, what)
