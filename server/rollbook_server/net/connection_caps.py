"""Caps on one process's connections, so that no seat or address can use up its file descriptors."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import define

from rollbook_domain.engine.table import Seat
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.net.auth_throttle import ClosingRefusal
from rollbook_server.settings import Settings

_ALWAYS_FOR_A_GM = 2  # connections that a GM's seat gets, however full its address or the process is
_LOGGED_EVERY_S = 10.0

log = logging.getLogger(__name__)


def descriptor_limit() -> int:
    if sys.platform == "win32":
        return 10_240
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return 2**20 if soft == resource.RLIM_INFINITY else soft


class _Cap(NamedTuple):
    key: object
    most: int
    words: str


@define(eq=False)
class Ticket:
    """One connection's place. `refuse` tells it why it is being closed."""

    address: str
    refuse: Callable[[Refusal], None]
    counted: tuple[object, ...] = ()


class ConnectionCaps:
    """A newcomer is never refused before it says who it is: the oldest that has not said makes room."""

    def __init__(self, settings: Settings) -> None:
        # The rest are left for GMs, Redis and backups.
        descriptors = descriptor_limit()
        self._most_seated, self._most_unseated = descriptors * 6 // 10, descriptors * 2 // 10
        self._most_http = descriptors // 10
        self._http: dict[Callable[[], None], None] = {}  # how to drop each, oldest first
        self._lifted = not settings.commands_per_second
        self._unseated: dict[Ticket, None] = {}  # oldest first
        self._unseated_at: Counter[str] = Counter()
        self._counts: Counter[object] = Counter()
        self._quiet_until = 0.0

    @contextmanager
    def before_websocket(self, drop: Callable[[], None]) -> Iterator[None]:
        """Count a socket while it sends its request, or takes in an HTTP reply. The oldest makes room."""
        if len(self._http) >= self._most_http:
            oldest = next(iter(self._http))
            del self._http[oldest]
            oldest()
            self._warn("Too many HTTP requests are unfinished", None)
        self._http[drop] = None
        try:
            yield
        finally:
            self._http.pop(drop, None)

    def open(self, ticket: Ticket) -> None:
        crowded = not self._lifted and self._unseated_at[ticket.address] >= limits.UNSEATED_PER_ADDRESS
        if crowded or len(self._unseated) >= self._most_unseated:
            oldest = next(each for each in self._unseated if not crowded or each.address == ticket.address)
            self.identified(oldest)
            oldest.refuse(self._refusal(oldest, "Too many connections have not taken a seat"))
        self._unseated[ticket] = None
        self._unseated_at[ticket.address] += 1

    def identified(self, ticket: Ticket) -> None:
        """It has a seat or the host key, or is gone."""
        if self._unseated.pop(ticket, False) is None:
            _count_down(self._unseated_at, ticket.address)

    def take_seat(self, ticket: Ticket, table: str, seat: Seat) -> None:
        of_seat = _Cap((table, seat.id), limits.CONNECTIONS_PER_SEAT, "A seat")
        of_address = _Cap(ticket.address, limits.CONNECTIONS_PER_ADDRESS, "An address")
        of_process = _Cap(None, self._most_seated, "This server")
        if seat.role != "gm" or self._counts[of_seat.key] >= _ALWAYS_FOR_A_GM:
            for cap in (of_process,) if self._lifted else (of_seat, of_address, of_process):
                if self._counts[cap.key] >= cap.most:
                    raise self._refusal(ticket, f"{cap.words} may have {cap.most:,} connections: close some")
        self.close(ticket)
        ticket.counted = (of_seat.key, of_address.key, of_process.key)
        self._counts.update(ticket.counted)

    def close(self, ticket: Ticket) -> None:
        self.identified(ticket)
        for key in ticket.counted:
            _count_down(self._counts, key)
        ticket.counted = ()

    def _refusal(self, ticket: Ticket, why: str) -> Refusal:
        self._warn(why, ticket.address)
        return ClosingRefusal("limit", why)

    def _warn(self, why: str, address: str | None) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _LOGGED_EVERY_S
            log.warning("A connection was refused. %s", why, extra={"address": address})


def _count_down(counts: Counter[Any], key: object) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
