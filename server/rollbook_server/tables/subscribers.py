"""Fan-out: a table's connections, and sending each the part of a commit that its seat may see."""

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
from rollbook_server.tables.tokens import bad_token


class Writer(Protocol):
    """The sending side of a connection. No method waits for the client."""

    subprotocol: str

    def encode(self, frame: object) -> bytes:
        """The bytes to `write`. They suit every writer with the same subprotocol."""

    def write(self, message: bytes) -> None: ...

    def send(self, frame: object) -> None:
        """Encode and write one frame, after anything that is held."""

    def hold(self) -> None:
        """Buffer writes until the next `send`."""

    def close(self, code: int, reason: str) -> None: ...


@define(eq=False)
class Subscriber:
    """One connection in one seat. A seat may have several."""

    seat: Seat
    writer: Writer
    seated: bool = True

    def holds_seat(self, table: Table) -> bool:
        return table.seats[self.seat.id] == self.seat


class Subscribers:
    def __init__(self) -> None:
        self.viewers: dict[Subscriber, Viewer] = {}
        self.online: Sequence[str] = ()

    @property
    def seats(self) -> set[str]:
        return {subscriber.seat.id for subscriber in self.viewers}

    def publish(self, commit: Commit, shown: CommitProjection, patches: ViewPatches) -> None:
        """Encode once for the GMs, once for each seat that the commit names, and once for everyone else."""
        named = {commit.seat, *patches.seats_named}
        for _, audience in commit.emitted:
            named.update(audience or ())
        messages: dict[tuple[Viewer, str], bytes] = {}
        for subscriber, viewer in self.viewers.items():
            viewer = A_GM if viewer.is_gm else viewer if viewer.seat in named else A_BYSTANDER
            key = viewer, subscriber.writer.subprotocol
            if key not in messages:
                frame = {"type": "commit", **shown.to(viewer), "patch": patches.patch(viewer)}
                messages[key] = subscriber.writer.encode(frame)
            subscriber.writer.write(messages[key])

    def announce(self, online: set[str]) -> None:
        if sorted(online) != self.online:
            self.online = sorted(online)
            for subscriber in self.viewers:
                subscriber.writer.write(subscriber.writer.encode(Online(type="online", seats=self.online)))

    def disconnect_revoked(self, subscriber: Subscriber) -> None:
        """Close a connection whose token is no longer valid."""
        self.remove(subscriber)
        subscriber.writer.send(Error(type="error", code="unauthorized", message=bad_token().message))
        subscriber.writer.close(CloseCode.POLICY_VIOLATION, "unauthorized")

    def disconnect_all(self, reason: str) -> None:
        """Close every connection with a code that makes its client reconnect for a fresh view."""
        for subscriber in list(self.viewers):
            self.remove(subscriber)
            subscriber.writer.close(CloseCode.SERVICE_RESTART, reason)

    def remove(self, subscriber: Subscriber) -> None:
        subscriber.seated = False
        self.viewers.pop(subscriber, None)
