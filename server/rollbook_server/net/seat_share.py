"""A player's share of their table, however many connections they open."""

import asyncio
from weakref import WeakKeyDictionary

from rollbook_server import limits
from rollbook_server.net.rate_limit import RateLimited, TokenBucket
from rollbook_server.settings import Settings
from rollbook_server.tables.runner import Runner


class SeatShare:
    def __init__(self, settings: Settings) -> None:
        # One frame at a time, so that the table's queues go round the seats.
        self.turn = asyncio.Lock()
        rate = limits.LARGE_BYTES_PER_SECOND * settings.commands_per_second / limits.COMMANDS_PER_SECOND
        self._large = TokenBucket(rate, limits.LARGE_BYTES_AT_ONCE, "bytes")

    def check(self) -> None:
        if self._large.spent():
            raise RateLimited(
                "Slow down: this seat has just added a great deal to the log", self._large.wait_s
            )

    def charge(self, size_bytes: int) -> None:
        """A commit's size is known only after its dice, when it can no longer be refused."""
        if size_bytes > limits.LARGE_COMMIT_BYTES:
            self._large.charge(size_bytes)


_shares: WeakKeyDictionary[Runner, dict[str, SeatShare]] = WeakKeyDictionary()


def share_of(runner: Runner, seat: str, settings: Settings) -> SeatShare:
    shares = _shares.setdefault(runner, {})
    if seat not in shares:
        shares[seat] = SeatShare(settings)
    return shares[seat]
