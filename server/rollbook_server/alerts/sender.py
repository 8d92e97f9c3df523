"""Sends alerts in the background, so that no command waits for one.

Only the process that stored a commit is told of it. So an alert goes once, and a replay sends none.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Seat
from rollbook_domain.views.alerts import Alert, alerts_of
from rollbook_events.commit import Commit
from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.alerts.delivery import Delivery, Undelivered
from rollbook_server.alerts.destinations import Destination, Message
from rollbook_server.settings import Settings
from rollbook_server.store import Store, StoreUnavailable

_CLOSING_S = 1.0

log = logging.getLogger(__name__)


class AlertSender:
    def __init__(self, store: Store, settings: Settings, addresses: Sequence[str]) -> None:
        self._store, self._settings = store, settings
        self._address = next(iter(addresses), None)
        self._delivery = Delivery()
        self._waiting: dict[
            tuple[str, Seat], dict[Message, None]
        ] = {}  # by table and seat, while it has a task
        self._tasks: set[asyncio.Task[None]] = set()

    def stored(self, table: str, commit: Commit, before: State, after: State) -> None:
        for alert in alerts_of(commit, before, after) if self._settings.alerts else ():
            key = table, alert.seat
            if key not in self._waiting:
                self._waiting[key] = {}
                self._tasks.add(task := asyncio.create_task(self._work_through(*key)))
                task.add_done_callback(self._tasks.discard)
            waiting = self._waiting[key]
            waiting[self._message(table, after.table.name, alert)] = None
            if len(waiting) > limits.ALERTS_WAITING:
                del waiting[next(iter(waiting))]

    async def destination(self, table: str, seat: Seat) -> Destination | None:
        return Destination.unpack(await self._store.alert_setting(table, seat.id), seat)

    async def try_out(self, table: str, name: str, seat: Seat) -> None:
        destination = await self.destination(table, seat)
        if destination is None or destination.stopped:
            raise Refusal("invalid", "This seat has no alerts set up")
        try:
            await self._post(
                table, seat, destination, self._message(table, name, Alert(seat, "Alerts work."))
            )
        except Undelivered as fault:
            # Not `unavailable`, which a client would send again.
            raise Refusal("invalid", f"{destination.title} {fault}") from None
        finally:
            await asyncio.sleep(limits.ALERT_GAP_S)  # a seat's frames take turns, so this spaces its trials

    async def close(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_CLOSING_S)
        for task in self._tasks:
            task.cancel()
        await self._delivery.close()

    def _message(self, table: str, name: str, alert: Alert) -> Message:
        link = self._address and f"{self._address}/?seat={table}.{alert.seat.id}"
        return Message(f"{name}, for {alert.seat.name}", alert.text, link)

    async def _work_through(self, table: str, seat: Seat) -> None:
        waiting = self._waiting[table, seat]
        try:
            while waiting:
                del waiting[message := next(iter(waiting))]
                with suppress(StoreUnavailable):
                    await self._send(table, seat, message)
        finally:
            del self._waiting[table, seat]

    async def _send(self, table: str, seat: Seat, message: Message) -> None:
        for _ in range(limits.ALERT_TRIES):
            destination = await self.destination(table, seat)
            if destination is None or destination.stopped:
                return
            if not destination.always and seat.id in await self._store.online(table):
                return
            try:
                await self._post(table, seat, destination, message)
            except Undelivered as fault:
                log.info("An alert was not sent: %s %s", destination.title, fault, extra={"table": table})
                if fault.retry_after_s is not None and 0 <= fault.retry_after_s <= limits.ALERT_WAIT_S:
                    await asyncio.sleep(fault.retry_after_s)
                    continue
            await asyncio.sleep(limits.ALERT_GAP_S)
            return

    async def _post(self, table: str, seat: Seat, destination: Destination, message: Message) -> None:
        try:
            await self._delivery.post(*destination.request(self._settings, message))
        except Undelivered as fault:
            if fault.gone:
                stopped = evolve(destination, stopped=f"{destination.title} {fault}")
                await self._store.save_alert_setting(
                    table, seat.id, stopped.pack(), replacing=destination.pack()
                )
            raise
