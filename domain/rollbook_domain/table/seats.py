"""Who has a place at the table. The server adds a seat's token to the result; it is never logged."""

from collections.abc import Sequence
from itertools import chain, count
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.engine.commands import GM, Command, LogQuery, command, query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import Seat, Table
from rollbook_events import limits
from rollbook_events.audience import EVERYONE, Role
from rollbook_events.bounds import Id, Name
from rollbook_events.names import normalize_name
from rollbook_events.refusal import Refusal
from rollbook_events.table import RequestSettled, SeatInvited, SeatReissued, SeatRevoked


class Invitation(TypedDict):
    seat: str
    token: NotRequired[str]


def seat_of(table: Table, seat_id: str, *, revoked_too: bool = False) -> Seat:
    seat = table.seats.get(seat_id)
    if seat is None or (seat.revoked and not revoked_too):
        raise Refusal("not_found", "There is no such seat at this table")
    return seat


def _free_name(table: Table, name: str) -> str:
    """Whispers go by name, so two seats must not share one."""
    taken = {normalize_name(seat.name) for seat in table.seats.values() if not seat.revoked}
    numbered = (f"{name[: limits.NAME_LENGTH - 4]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if normalize_name(each) not in taken)


@command("seat.invite", GM)
@frozen
class Invite(Command):
    """Make a seat, and the token that takes it. A name that is taken gets a number."""

    name: Name
    role: Role

    def decide(self, scene: Scene) -> Invitation:
        if len(scene.table.seats) >= limits.SEATS:
            raise Refusal("limit", f"A table may have {limits.SEATS} seats")
        seat = scene.new_id()
        scene.emit(SeatInvited(seat, _free_name(scene.table, self.name), self.role), EVERYONE)
        return {"seat": seat}


@command("seat.revoke", GM)
@frozen
class Revoke(Command):
    """End a seat's token, and its connections."""

    seat: Id

    def decide(self, scene: Scene) -> None:
        seat = seat_of(scene.table, self.seat)
        if seat.id == scene.author.id:
            raise Refusal("invalid", "You cannot revoke your own seat: reissue its link instead")
        scene.emit(SeatRevoked(seat.id, seat.name), EVERYONE)
        for key, request in scene.table.requests.items():
            if request.seat == seat.id:
                scene.emit(RequestSettled(key, request.summary, approved=False, lapsed=True), (seat.id,))


@command("seat.reissue", GM)
@frozen
class Reissue(Command):
    """Give a seat a new token and end the old one. This also brings a revoked seat back."""

    seat: Id

    def decide(self, scene: Scene) -> Invitation:
        seat = seat_of(scene.table, self.seat, revoked_too=True)
        if seat.revoked and _free_name(scene.table, seat.name) != seat.name:
            raise Refusal("invalid", f"Another seat is now called {seat.name}: invite this player afresh")
        scene.emit(SeatReissued(seat.id, seat.name), EVERYONE)
        return {"seat": seat.id}


@query("seat.link", GM)
@frozen
class SeatLink(LogQuery):
    """A seat's present token, to show its link again."""

    RESULT = Invitation
    seat: Id


class Reach(TypedDict):
    urls: Sequence[str]  # empty if the server listens on this machine only


@query("addresses", GM)
@frozen
class Addresses(LogQuery):
    """Where other machines can reach this server, for making links."""

    RESULT = Reach


def playing_seat(scene: Scene, seat_id: str) -> Seat:
    seat = seat_of(scene.table, seat_id)
    if seat.role == "spectator":
        raise Refusal("invalid", f"{seat.name} is a spectator, and cannot play a character")
    return seat
