"""Seat tokens. One names its table and seat, and is signed with the table's secret, so none is stored."""

import hmac
import re
from typing import NamedTuple

from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.table import Seat
from rollbook_events.refusal import Refusal

_TOKEN = re.compile(r"([a-z0-9]{1,32})\.([a-z0-9]{1,32})\.([1-9][0-9]{0,15})\.[0-9a-f]{36}")


def bad_token() -> Refusal:
    """All that is said until a signature has been checked, so that a guess learns nothing."""
    return Refusal(
        "unauthorized",
        "This link does not open any seat here: it may be mistyped or cut short. Ask the GM to send it again",
    )


def lost_seat(seat: Seat) -> Refusal:
    """For a token that once opened this seat."""
    if seat.revoked:
        return Refusal("unauthorized", "A GM has revoked this seat. Only a new link can bring it back")
    whom = "the host or another GM" if seat.role == "gm" else "the GM"
    return Refusal(
        "unauthorized", f"This link was reissued, so it does not open any seat. Ask {whom} for the new one"
    )


def deleted_table() -> Refusal:
    return Refusal("unauthorized", "The host has deleted this table, and its seats with it")


class Claim(NamedTuple):
    table: str
    seat: str
    issued: int  # the commit that invited the seat, or last reissued its link

    def token(self, keyring: Keyring) -> str:
        return f"{self.table}.{self.seat}.{self.issued}.{keyring.seat_key(self.seat, self.issued).hex()}"

    def check(self, token: str, keyring: Keyring) -> None:
        if not hmac.compare_digest(token.strip(), self.token(keyring)):
            raise bad_token()


def claim_of(token: str) -> Claim:
    match = _TOKEN.fullmatch(token.strip())
    if match is None:
        raise bad_token()
    return Claim(match[1], match[2], int(match[3]))
