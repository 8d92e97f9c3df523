"""Tables in Redis. Nothing here knows about games: commits and snapshots are opaque bytes."""

from rollbook_server.store.store import Store, connect
from rollbook_server.store.values import (
    Appended,
    Conflict,
    Entry,
    Head,
    LoginRefused,
    Repeat,
    StoreUnavailable,
    TableRecord,
)

__all__ = [
    "Appended",
    "Conflict",
    "Entry",
    "Head",
    "LoginRefused",
    "Repeat",
    "Store",
    "StoreUnavailable",
    "TableRecord",
    "connect",
]
