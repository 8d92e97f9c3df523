"""Storage: the `Store` protocol, and its Redis back end.

Nothing here knows about games: commits and snapshots are opaque bytes.
"""

from rollbook_server.store.interface import (
    Appended,
    Conflict,
    Entry,
    Head,
    LoginRefused,
    RedisTooOld,
    Repeat,
    Store,
    StoreUnavailable,
    TableRecord,
)
from rollbook_server.store.redis_store import RedisStore, connect

__all__ = [
    "Appended",
    "Conflict",
    "Entry",
    "Head",
    "LoginRefused",
    "RedisStore",
    "RedisTooOld",
    "Repeat",
    "Store",
    "StoreUnavailable",
    "TableRecord",
    "connect",
]
