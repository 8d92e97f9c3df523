"""The two encodings of a frame. Both carry the same maps."""

import json
from collections.abc import Callable
from typing import Any

import msgpack
import orjson
import ormsgpack

from rollbook_events.refusal import Refusal

MSGPACK = "rollbook.v1.msgpack"
JSON = "rollbook.v1.json"

# Twice as quick as msgpack, which is kept for reading frames because it says why it refuses one.
pack: Callable[[object], bytes] = ormsgpack.packb


def encode(frame: object, subprotocol: str) -> bytes:
    """JSON comes back as UTF-8, to be sent in a text frame."""
    return pack(frame) if subprotocol == MSGPACK else orjson.dumps(frame)


def decode(data: str | bytes, subprotocol: str) -> dict[str, Any]:
    """The result may still hold what `check_plain` refuses, so that the refusal can carry the frame's id."""
    packed = subprotocol == MSGPACK
    if packed and isinstance(data, str):
        raise Refusal("invalid", "This connection speaks msgpack: send binary frames")
    try:
        frame = msgpack.unpackb(data) if packed and isinstance(data, bytes) else json.loads(data)
    except (RecursionError, msgpack.StackError):
        raise Refusal("limit", "The frame's maps and lists nest too deep") from None
    except (ValueError, TypeError):
        raise Refusal("invalid", f"The frame is not valid {'msgpack' if packed else 'JSON'}") from None
    if type(frame) is not dict:
        raise Refusal("invalid", "A frame must be a map")
    return frame
