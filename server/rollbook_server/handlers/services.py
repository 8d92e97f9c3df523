"""What every connection and handler in one process shares."""

import asyncio
import logging
import time
from collections.abc import Sequence

from rollbook_server.alerts.sender import AlertSender
from rollbook_server.metrics import Metrics
from rollbook_server.settings import Settings
from rollbook_server.store import Store, StoreUnavailable
from rollbook_server.tables.lane import Lane
from rollbook_server.tables.open_tables import OpenTables

_OUTAGE_LOGGED_EVERY_S = 10.0

log = logging.getLogger(__name__)


class Services:
    def __init__(self, store: Store, settings: Settings, addresses: Sequence[str]) -> None:
        self.store, self.settings = store, settings
        self.addresses = addresses  # where other machines can reach this server
        self.alerts = AlertSender(store, settings, addresses)
        self.tables = OpenTables(store, self.alerts.stored)
        self.unseated_lane = Lane()  # for connections that are at no table
        self.metrics = Metrics()
        self.metrics.tables.set_function(lambda: len(self.tables.runners))
        self.metrics.unreadable.set_function(self.tables.count_unreadable)
        # One picture at a time for each role, which bounds memory, and keeps players from holding up a GM.
        self.picture_encoders = {"gm": asyncio.Lock(), "player": asyncio.Lock()}
        self._quiet_until = 0.0

    def log_outage(self, fault: StoreUnavailable) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _OUTAGE_LOGGED_EVERY_S
            log.error("%s", fault)
