"""An asyncio client for Rollbook. What this module exports is public, and stays."""

from rollbook_clients.client.errors import Disconnected, Refused, RollbookError
from rollbook_clients.client.host import Host
from rollbook_clients.client.seat import Client

__all__ = ["Client", "Disconnected", "Host", "Refused", "RollbookError"]
