"""The connections seated at one table, and telling each what it may know."""

from collections.abc import Sequence

from attrs import define
from websockets import CloseCode

from rollbook_domain.engine.table import Seat, Table
from rollbook_domain.views.commits import Showing
from rollbook_domain.views.screen import Redrawn
from rollbook_events.audience import A_BYSTANDER, A_GM, Viewer
from rollbook_events.commit import Commit
from rollbook_events.frames import Error, Online
from rollbook_server.outlet import Outlet, framed
from rollbook_server.tokens import bad_token


@define(eq=False)
class Sitter:
    """One connection in one seat. A seat may have several."""

    seat: Seat
    outlet: Outlet
    seated: bool = True

    def holds_seat(self, table: Table) -> bool:
        return table.seats[self.seat.id] == self.seat


class Gallery:
    def __init__(self) -> None:
        self.sitters: dict[Sitter, Viewer] = {}
        self.online: Sequence[str] = ()

    @property
    def seats(self) -> set[str]:
        return {sitter.seat.id for sitter in self.sitters}

    def publish(self, commit: Commit, showing: Showing, redrawn: Redrawn) -> None:
        """Encode once for the GMs, once for each seat that the commit names, and once for everyone else."""
        named = {commit.seat, *redrawn.seats_named}
        for _, audience in commit.told:
            named.update(audience or ())
        messages: dict[tuple[Viewer, str], bytes] = {}
        for sitter, viewer in self.sitters.items():
            viewer = A_GM if viewer.is_gm else viewer if viewer.seat in named else A_BYSTANDER
            key = viewer, sitter.outlet.subprotocol
            if key not in messages:
                frame = {"type": "commit", **showing.to(viewer), "patch": redrawn.patch(viewer)}
                messages[key] = framed(frame, key[1])
            sitter.outlet.write(messages[key])

    def announce(self, online: set[str]) -> None:
        if sorted(online) != self.online:
            self.online = sorted(online)
            for sitter in self.sitters:
                sitter.outlet.write(
                    framed(Online(type="online", seats=self.online), sitter.outlet.subprotocol)
                )

    def show_out(self, sitter: Sitter) -> None:
        """Its token no longer opens the seat."""
        self.remove(sitter)
        sitter.outlet.send(Error(type="error", code="unauthorized", message=bad_token().message))
        sitter.outlet.close(CloseCode.POLICY_VIOLATION, "unauthorized")

    def disperse(self, reason: str) -> None:
        """Have every client connect again, and so learn how the table now stands."""
        for sitter in list(self.sitters):
            self.remove(sitter)
            sitter.outlet.close(CloseCode.SERVICE_RESTART, reason)

    def remove(self, sitter: Sitter) -> None:
        sitter.seated = False
        self.sitters.pop(sitter, None)
