"""Fan-out: a table's connections, and sending each the part of a commit that its seat may see."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from attrs import define
from websockets import CloseCode

from rollbook_domain.engine.table import Seat, Table
from rollbook_domain.views.commits import CommitProjection
from rollbook_domain.views.projection import ViewPatches
from rollbook_events.audience import A_BYSTANDER, A_GM, Viewer
from rollbook_events.commit import Commit
from rollbook_events.frames import Error, Online
from rollbook_server.tables.tokens import lost_seat

_WRITES_AT_ONCE = 100


class Writer(Protocol):
    """The sending side of a connection. No method waits for the client."""

    subprotocol: str

    def encode(self, frame: object) -> bytes:
        """The bytes to `write`. They suit every writer with the same subprotocol."""

    def write(self, message: bytes) -> None: ...

    def send(self, frame: object) -> None:
        """Encode and write one frame, after anything that is held."""

    def release(self, message: bytes) -> None:
        """Write whatever is held, and then this."""

    def hold(self) -> None:
        """Buffer writes until the next `send` or `release`."""

    def close(self, code: int, reason: str) -> None: ...


@define(eq=False)
class Subscriber:
    """One connection in one seat. A seat may have several."""

    seat: Seat
    writer: Writer
    seated: bool = True

    def holds_seat(self, table: Table) -> bool:
        return table.seats[self.seat.id] == self.seat


Messages = list[tuple[Subscriber, bytes]]


class Subscribers:
    def __init__(self) -> None:
        self.viewers: dict[Subscriber, Viewer] = {}
        self.online: Sequence[str] = ()

    @property
    def seats(self) -> set[str]:
        return {subscriber.seat.id for subscriber in self.viewers}

    def encode(self, commit: Commit, shown: CommitProjection, patches: ViewPatches) -> Messages:
        """Encode once for the GMs, once for each seat that the commit names, and once for everyone else."""
        named = {commit.seat, *patches.seats_named}
        for _, audience in commit.emitted:
            named.update(audience or ())
        encoded: dict[tuple[Viewer, str], bytes] = {}
        messages: Messages = []
        for subscriber, viewer in self.viewers.copy().items():  # this may run in a thread, while some leave
            viewer = A_GM if viewer.is_gm else viewer if viewer.seat in named else A_BYSTANDER
            key = viewer, subscriber.writer.subprotocol
            if key not in encoded:
                frame = {"type": "commit", **shown.to(viewer), "patch": patches.patch(viewer)}
                encoded[key] = subscriber.writer.encode(frame)
            messages.append((subscriber, encoded[key]))
        return messages

    async def publish(self, messages: Messages) -> None:
        for number, (subscriber, message) in enumerate(messages, 1):
            if subscriber.seated:
                subscriber.writer.write(message)
            if number % _WRITES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def announce(self, online: set[str]) -> None:
        if sorted(online) != self.online:
            self.online = sorted(online)
            encoded: dict[str, bytes] = {}
            for writer in (subscriber.writer for subscriber in self.viewers):
                if writer.subprotocol not in encoded:
                    encoded[writer.subprotocol] = writer.encode(Online(type="online", seats=self.online))
                writer.write(encoded[writer.subprotocol])

    def disconnect_revoked(self, subscriber: Subscriber, table: Table) -> None:
        """Close a connection whose token is no longer valid."""
        self.remove(subscriber)
        why = lost_seat(table.seats[subscriber.seat.id])
        subscriber.writer.send(Error(type="error", code=why.code, message=why.message))
        subscriber.writer.close(CloseCode.POLICY_VIOLATION, "unauthorized")

    def disconnect_all(self, reason: str) -> None:
        """Close every connection with a code that makes its client reconnect for a fresh view."""
        for subscriber in list(self.viewers):
            self.remove(subscriber)
            subscriber.writer.close(CloseCode.SERVICE_RESTART, reason)

    def remove(self, subscriber: Subscriber) -> None:
        subscriber.seated = False
        self.viewers.pop(subscriber, None)
