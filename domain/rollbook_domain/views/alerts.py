"""What one commit asks of people who may not be looking: their turn, a called check, a whisper."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.encounters.order import TURN
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Seat
from rollbook_domain.interface.character import Character
from rollbook_events.audience import EVERYONE, Audience
from rollbook_events.commit import Commit
from rollbook_events.dice import CheckCalled
from rollbook_events.table import Said


class Alert(NamedTuple):
    seat: Seat
    text: str


def alerts_of(commit: Commit, before: State, after: State) -> list[Alert]:
    """One for each seat at most, and none for its sender. Each says only what that seat may see."""
    lines: dict[Seat, dict[str, None]] = {}
    for seats, audience, line in _news(commit, before, after):
        for seat in map(after.table.seats.__getitem__, seats):
            if seat.id != commit.seat and not seat.revoked and seat.viewer.sees(audience):
                lines.setdefault(seat, {})[line] = None
    return [Alert(seat, " ".join(list(each)[:3])) for seat, each in lines.items()]


def _news(commit: Commit, before: State, after: State) -> Iterator[tuple[tuple[str, ...], Audience, str]]:
    """Whom it is for, who may know it, and its words."""
    turn = _turn(after)
    if turn != _turn(before) and turn and turn[-1]:
        who = enrolled(after.game.draft(), turn[-1])
        yield _players(who, after), who.witnesses, f"It is {who.name}'s turn."
    if "disturbed" in commit.record.get("subjects", ()):
        return  # an amend or an undo holds old events, which are no news
    for happened, audience in commit.emitted:
        if isinstance(happened, CheckCalled):
            who = enrolled(after.game.draft(), happened.call.character)
            yield _players(who, after), audience, f"{who.name} is asked to roll {happened.call.about}."
        elif isinstance(happened, Said) and audience is not EVERYONE:
            hearers = tuple(each for each in audience or () if each != commit.seat)
            yield hearers or _gms(after), audience, "You have a whisper."


def _turn(state: State) -> tuple[str, int, str | None] | None:
    turn = state.game.glance(TURN).get(ONLY)
    return (turn.encounter, turn.round, turn.acting) if turn else None


def _players(who: Character, state: State) -> tuple[str, ...]:
    seat = who.borrower or who.owner
    return (seat,) if seat else _gms(state)


def _gms(state: State) -> tuple[str, ...]:
    return tuple(seat.id for seat in state.table.seats.values() if seat.role == "gm")
