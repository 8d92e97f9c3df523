"""Audiences: who may see an event. All that the server sends is filtered by `Viewer.sees`."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Role = Literal["gm", "player", "spectator"]

# None is everyone. Otherwise it is the GMs, and these seats.
Audience: TypeAlias = tuple[str, ...] | None

EVERYONE: Audience = None
GMS: Audience = ()


class Viewer(NamedTuple):
    seat: str
    is_gm: bool

    def sees(self, audience: Audience) -> bool:
        return audience is None or self.is_gm or self.seat in audience


A_GM = Viewer("", is_gm=True)
A_BYSTANDER = Viewer("", is_gm=False)


def widest(audiences: Iterable[Audience]) -> Audience:
    """The union of the audiences."""
    seats: set[str] = set()
    for audience in audiences:
        if audience is None:
            return EVERYONE
        seats.update(audience)
    return tuple(sorted(seats))


def narrowest(first: Audience, second: Audience) -> Audience:
    """The intersection of two audiences."""
    if first is None or second is None:
        return second if first is None else first
    return tuple(seat for seat in first if seat in second)
