"""What a Redis server says about itself."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from rollbook_server.store.binary import OLDEST_MAJOR_VERSION
from rollbook_server.store.pipeline import Command


class Identity(NamedTuple):
    version: str  # empty if the server will not say
    is_replica: bool

    @property
    def is_too_old(self) -> bool:
        major = self.version.partition(".")[0]
        return major.isdecimal() and int(major) < OLDEST_MAJOR_VERSION


async def identify(call: Callable[[Command], Awaitable[Any]]) -> Identity:
    """No ACL can deny HELLO. INFO is for servers before 6.0, and for proxies that lack HELLO."""
    with suppress(ResponseError):
        reply = await call(("HELLO", 2))
        said = dict(zip(reply[::2], reply[1::2], strict=True))
        return Identity(said.get(b"version", b"").decode(), said.get(b"role") == b"replica")
    with suppress(ResponseError):
        said = dict(line.partition(b":")[::2] for line in (await call(("INFO",))).splitlines())
        return Identity(said.get(b"redis_version", b"").decode(), said.get(b"role") == b"slave")
    return Identity("", is_replica=False)
