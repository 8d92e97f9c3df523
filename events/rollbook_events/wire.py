"""The two encodings of a frame. Both carry the same maps."""

import json
from typing import Any

import msgpack
import orjson

from rollbook_events.refusal import Refusal

MSGPACK = "rollbook.v1.msgpack"
JSON = "rollbook.v1.json"
_SMALL_BYTES = 64 * 1024


def _as_in_json(value: object) -> object:
    """So that both encodings accept the same values, such as a UUID or an enum among a client's arguments."""
    return orjson.loads(orjson.dumps(value))


def pack(value: object) -> bytes:
    return msgpack.packb(value, default=_as_in_json)


def _as_it_is(value: object) -> object:
    return value


def unpack(data: bytes) -> Any:
    """The decoder is C, and lets no thread or signal in until it calls Python. So large data gets hooks."""
    if len(data) <= _SMALL_BYTES:
        return msgpack.unpackb(data)
    return msgpack.unpackb(data, object_hook=_as_it_is, list_hook=_as_it_is)


def encode(frame: object, subprotocol: str) -> bytes:
    """JSON comes back as UTF-8, to be sent in a text frame."""
    return pack(frame) if subprotocol == MSGPACK else orjson.dumps(frame)


def decode(data: str | bytes, subprotocol: str) -> dict[str, Any]:
    """The result may still hold what `check_plain` refuses, so that the refusal can carry the frame's id."""
    packed = subprotocol == MSGPACK
    if packed and isinstance(data, str):
        raise Refusal("invalid", "This connection speaks msgpack: send binary frames")
    try:
        frame = unpack(data) if packed and isinstance(data, bytes) else json.loads(data)
    except (RecursionError, msgpack.StackError):
        raise Refusal("limit", "The frame's maps and lists nest too deep") from None
    except (ValueError, TypeError):
        raise Refusal("invalid", f"The frame is not valid {'msgpack' if packed else 'JSON'}") from None
    if type(frame) is not dict:
        raise Refusal("invalid", "A frame must be a map")
    return frame
