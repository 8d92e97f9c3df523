"""Uploading and fetching pictures, a piece at a time."""

import asyncio
from base64 import b64decode, b64encode
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rollbook_clients.client.errors import NotFound, OverLimit
from rollbook_clients.client.seat import Client
from rollbook_events.plain import JsonMap

_PIECE_BYTES = 256 * 1024
_ATTEMPTS = 3

# A connection carries one upload at a time.
_uploading: WeakKeyDictionary[Client, asyncio.Lock] = WeakKeyDictionary()


class Picture(NamedTuple):
    picture: str  # the hash by which commands name it
    width: int
    height: int


async def upload_picture(client: Client, data: bytes, *, portrait: bool = False) -> Picture:
    """Store a PNG, JPEG or WebP at the table. It starts again if the connection is lost on the way."""
    async with _uploading.setdefault(client, asyncio.Lock()):
        for _ in range(_ATTEMPTS - 1):
            try:
                return await _upload(client, data, portrait)
            except NotFound:
                continue
        return await _upload(client, data, portrait)


async def _upload(client: Client, data: bytes, portrait: bool) -> Picture:
    step, sent = await _patiently(client, "picture.start", {"size": len(data), "portrait": portrait}), 0
    while "done" not in step:
        piece, sent = data[sent : sent + _PIECE_BYTES], sent + _PIECE_BYTES
        step = await _patiently(client, "picture.next", {"data": b64encode(piece).decode()})
    return Picture(*(step["done"][field] for field in Picture._fields))


async def fetch_picture(client: Client, picture: str, *, at: int | None = None) -> bytes:
    """A WebP that this seat may see: now, or in its view `at` a commit."""
    pieces, count = list[bytes](), 1
    while len(pieces) < count:
        found = await _patiently(client, "picture.read", {"picture": picture, "piece": len(pieces), "at": at})
        pieces.append(b64decode(found["data"]))
        count = found["pieces"]
    return b"".join(pieces)


async def _patiently(client: Client, name: str, args: JsonMap) -> Any:
    while True:
        try:
            return await client.query(name, args)
        except OverLimit as refusal:
            if refusal.wait_ms is None:
                raise
            await asyncio.sleep(refusal.wait_ms / 1000)
