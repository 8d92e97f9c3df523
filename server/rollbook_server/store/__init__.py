"""Storage: the `Store` protocol, and its Redis back end.

Nothing here knows about games: commits, snapshots and pictures are opaque bytes.
"""

from rollbook_server.store.interface import (
    Appended,
    Charge,
    Conflict,
    Entry,
    Head,
    LoginRefused,
    Piece,
    RedisTooOld,
    Repeat,
    Store,
    StoreUnavailable,
    TableRecord,
)
from rollbook_server.store.redis_store import RedisStore, connect

__all__ = [
    "Appended",
    "Charge",
    "Conflict",
    "Entry",
    "Head",
    "LoginRefused",
    "Piece",
    "RedisStore",
    "RedisTooOld",
    "Repeat",
    "Store",
    "StoreUnavailable",
    "TableRecord",
    "connect",
]
