"""Notifications of other processes' changes, over one pub/sub connection to each primary."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from redis.exceptions import AskError, RedisError, ResponseError

from rollbook_server.store.keys import TRIAL_CHANNEL
from rollbook_server.store.pipeline import REPLY_TIMEOUT_S, Command, Pipeline, new_connection, pack
from rollbook_server.store.topology import Topology
from rollbook_server.store.url import Address, Login

RESUBSCRIBE_EVERY_S = 0.5
SUBSCRIBE_TIMEOUT_S = 2.0

log = logging.getLogger(__name__)


async def warnings_for(address: Address, login: Login) -> list[str]:
    """Try each command that waking needs. In play, their refusals are ignored so that writes go on."""
    trial = Pipeline(address, login)
    try:
        for command in (
            ("PUBSUB", "SHARDNUMSUB", TRIAL_CHANNEL),
            ("SPUBLISH", TRIAL_CHANNEL, ""),
            ("SSUBSCRIBE", TRIAL_CHANNEL),
        ):
            with suppress(AskError):  # A Cluster node redirects only what it has permitted.
                await trial.call(command)
    except ResponseError as refusal:
        return [
            f"Redis at {address} refuses {command[0]}, so seats on other processes will hear of commits up "
            f"to 30 seconds late. Give its user `&rollbook:* +@pubsub`. It said: {refusal}"
        ]
    finally:
        await trial.close()
    return []


class _Subscriber:
    """One pub/sub connection, discarded when it drops. `channels` are those requested, confirmed or not."""

    def __init__(
        self, address: Address, login: Login, on_reply: Callable[[Address, list[bytes]], None]
    ) -> None:
        self.channels: set[bytes] = set()
        self._address = address
        self._connection = new_connection(address, login)
        self._on_reply = on_reply
        self._outbox: asyncio.Queue[Command] = asyncio.Queue()
        self.task = asyncio.create_task(self._run())

    def send(self, *command: str | bytes) -> None:
        self._outbox.put_nowait(command)

    async def _run(self) -> None:
        try:
            async with asyncio.timeout(REPLY_TIMEOUT_S):
                await self._connection.connect_check_health(check_health=False)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write())
                tasks.create_task(self._read())
        except* (RedisError, OSError) as errors:
            log.debug("Lost the subscription at %s: %s", self._address, errors.exceptions[0])
        finally:
            await self._connection.disconnect(nowait=True)

    async def _write(self) -> None:
        while True:
            command = await self._outbox.get()
            if not self._connection.is_connected:  # Sending would reconnect, with nothing subscribed.
                return
            await self._connection.send_packed_command(pack(command), check_health=False)

    async def _read(self) -> None:
        while True:
            async with asyncio.timeout(REPLY_TIMEOUT_S):  # It is pinged more often than this.
                reply = await self._connection.read_response()
            if isinstance(reply, list):
                self._on_reply(self._address, reply)


class Wakeups:
    def __init__(self, topology: Topology, login: Login, process: bytes) -> None:
        self.subscribed: set[bytes] = set()  # Only what Redis has confirmed.
        self._topology = topology
        self._login = login
        self._process = process
        self._wakes: dict[bytes, Callable[[], None]] = {}
        self._starting: dict[bytes, asyncio.Event] = {}
        self._subscribers: dict[Address, _Subscriber] = {}
        self._resubscriber = asyncio.create_task(self._resubscribe_forever())

    async def watch(self, channel: bytes, wake: Callable[[], None]) -> None:
        """Return once subscribed. If Redis is down, return anyway, and call `wake` when it is back."""
        self._wakes[channel] = wake
        if channel in self.subscribed or self._resubscriber.done():
            return
        confirmed = self._starting.setdefault(channel, asyncio.Event())
        self._subscribe(channel)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(SUBSCRIBE_TIMEOUT_S):
                    await confirmed.wait()
        finally:
            if self._starting.get(channel) is confirmed:
                del self._starting[channel]

    def unwatch(self, channel: bytes) -> None:
        self._wakes.pop(channel, None)
        self._unsubscribe(channel)

    def reconnect(self, address: Address) -> None:
        """Subscribe afresh, on a new connection."""
        subscriber = self._subscribers.get(address)
        if subscriber and not subscriber.task.cancelling():
            subscriber.task.cancel()

    async def close(self) -> None:
        self._wakes.clear()
        tasks = [self._resubscriber, *(subscriber.task for subscriber in self._subscribers.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    def _subscribe(self, channel: bytes) -> None:
        address = self._topology.primary_for(channel)
        subscriber = self._subscribers.get(address)
        if subscriber is None:
            subscriber = self._subscribers[address] = _Subscriber(address, self._login, self._on_reply)
            subscriber.task.add_done_callback(lambda _: self._forget(address))
        if channel not in subscriber.channels:
            self._unsubscribe(channel)
            subscriber.channels.add(channel)
            subscriber.send("SSUBSCRIBE", channel)

    def _unsubscribe(self, channel: bytes) -> None:
        self.subscribed.discard(channel)
        for subscriber in self._subscribers.values():
            if channel in subscriber.channels:
                subscriber.channels.remove(channel)
                subscriber.send("SUNSUBSCRIBE", channel)

    def _forget(self, address: Address) -> None:
        for channel in self._subscribers.pop(address).channels:
            self.subscribed.discard(channel)
            if starting := self._starting.pop(channel, None):
                starting.set()

    def _on_reply(self, address: Address, reply: list[bytes]) -> None:
        kind, channel = reply[:2]
        if channel not in self._subscribers[address].channels:
            return
        if kind == b"smessage" and reply[2] != self._process:
            self._wake(channel)
        elif kind == b"ssubscribe":
            self.subscribed.add(channel)
            if starting := self._starting.pop(channel, None):
                starting.set()
            else:
                self._wake(channel)  # Messages may have been missed while unsubscribed.
        elif kind == b"sunsubscribe" and channel in self.subscribed:
            self.subscribed.remove(channel)
            self._subscribers[address].channels.remove(channel)  # A Cluster moved the slot.

    def _wake(self, channel: bytes) -> None:
        try:
            self._wakes[channel]()
        except Exception:
            log.exception("A table failed to wake")

    async def _resubscribe_forever(self) -> None:
        while True:
            await asyncio.sleep(RESUBSCRIBE_EVERY_S)
            for channel in self._wakes:
                self._subscribe(channel)
            for subscriber in self._subscribers.values():
                subscriber.send("PING")
