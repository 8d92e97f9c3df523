"""What a seat may upload. The GMs share one quota, and each player has their own."""

from typing import NamedTuple

from rollbook_domain.engine.table import Seat
from rollbook_server import limits

GMS_ACCOUNT = ""


class Allowance(NamedTuple):
    account: str
    quota_bytes: int
    upload_bytes: int
    pixels: int


def allowance_of(seat: Seat) -> Allowance:
    if seat.role == "gm":
        return Allowance(GMS_ACCOUNT, limits.GM_PICTURES_BYTES, limits.GM_UPLOAD_BYTES, limits.GM_PIXELS)
    return Allowance(seat.id, limits.PLAYER_PICTURES_BYTES, limits.PLAYER_UPLOAD_BYTES, limits.PLAYER_PIXELS)


def cost_of(data: bytes) -> int:
    """The least cost makes a quota limit the number of pictures too."""
    return max(len(data), limits.LEAST_PICTURE_BYTES)


def in_mib(size: int) -> str:
    return f"{size / 2**20:,.1f} MiB".replace(".0 ", " ")
