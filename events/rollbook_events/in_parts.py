"""Encoding a frame or a commit of any size without holding the GIL for long.

The encoders are C, and let no other thread or signal in until they call Python. So each character of a
view, and each event of a long commit, is wrapped in something that they have to ask Python about.
"""

from typing import Any

import msgpack
import orjson

from rollbook_events import wire

FEW = 32


class _Part:
    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


def _in_parts(value: Any, depth: int) -> Any:
    """Wrap the members of each long map or list that is within `depth` maps of the top."""
    if type(value) is dict:
        if len(value) > FEW:
            return {key: _Part(each) for key, each in value.items()}
        if depth:
            return {key: _in_parts(each, depth - 1) for key, each in value.items()}
    elif type(value) is list and len(value) > FEW:
        return [_Part(each) for each in value]
    return value


def _unwrapped(part: _Part) -> object:
    return part.value


def encode_in_parts(value: object, subprotocol: str) -> bytes:
    """The same bytes as `wire.encode` gives."""
    parted = _in_parts(value, depth=2)
    if subprotocol == wire.MSGPACK:
        return msgpack.packb(parted, default=_unwrapped)
    return orjson.dumps(parted, default=_unwrapped)
