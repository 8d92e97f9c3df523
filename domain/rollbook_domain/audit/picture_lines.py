"""The lines of an export that hold pictures. They come after the commits, in the order of their hashes."""

from base64 import b64decode, b64encode
from hashlib import sha256

from rollbook_domain.audit.lines import Malformed
from rollbook_events.event import Stored


def picture_line(data: bytes) -> Stored:
    return {"picture": sha256(data).hexdigest(), "webp": b64encode(data).decode()}


def read_picture_line(line: Stored) -> bytes:
    if line.keys() != {"picture", "webp"} or type(line["webp"]) is not str:
        raise Malformed("is missing, or out of its place")
    try:
        data = b64decode(line["webp"], validate=True)
    except ValueError:
        raise Malformed("is not in base64") from None
    if picture_line(data) != line:
        raise Malformed("does not match its hash")
    return data
