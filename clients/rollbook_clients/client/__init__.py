"""An asyncio client for Rollbook. What this module exports is public: see docs/compatibility.md."""

from rollbook_clients.client.characters import Turn
from rollbook_clients.client.errors import (
    AgainstTheRules,
    Disconnected,
    Forbidden,
    HasDependents,
    Invalid,
    NotFound,
    OverLimit,
    Refused,
    RollbookError,
    Stale,
    Unauthorized,
)
from rollbook_clients.client.host import Host
from rollbook_clients.client.maps import terrain_at
from rollbook_clients.client.pictures import Picture, fetch_picture, upload_picture
from rollbook_clients.client.seat import Client, Reply
from rollbook_clients.client.story import in_story_order
from rollbook_clients.client.view import View

__all__ = [
    "AgainstTheRules",
    "Client",
    "Disconnected",
    "Forbidden",
    "HasDependents",
    "Host",
    "Invalid",
    "NotFound",
    "OverLimit",
    "Picture",
    "Refused",
    "Reply",
    "RollbookError",
    "Stale",
    "Turn",
    "Unauthorized",
    "View",
    "fetch_picture",
    "in_story_order",
    "terrain_at",
    "upload_picture",
]
