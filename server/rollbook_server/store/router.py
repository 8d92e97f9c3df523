"""Sends each command to the right primary."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.exceptions import AskError, MovedError, NoScriptError, ReadOnlyError, ResponseError

from rollbook_server.store.identity import identify
from rollbook_server.store.interface import RedisTooOld, StoreUnavailable
from rollbook_server.store.pipeline import Command, Pipeline
from rollbook_server.store.scripts import SOURCES
from rollbook_server.store.topology import topology_of
from rollbook_server.store.url import Address, StoreUrl

ROLE_EVERY_S = 1.0


class RedisRefused(StoreUnavailable):
    """Redis answered with an error."""


class Router:
    """Two pipelines to each primary, so that long reads do not delay appends, nor slow replicas reads."""

    def __init__(self, url: StoreUrl, replicas: int, on_leave: Callable[[Address], None]) -> None:
        self.topology = topology_of(url)
        self._login = url.login
        self._replicas = replicas
        self._pipelines: dict[tuple[Address, bool], Pipeline] = {}
        self._closed = False
        self._on_leave = on_leave
        # Sentinel and Cluster name their new primary. A managed service only moves its address.
        movable = url.kind == "single" and url.addresses[0].port
        self._role_poller = asyncio.create_task(self._poll_role(url.addresses[0])) if movable else None

    async def call(
        self, key: bytes, command: Command, *, durable: bool = False, if_migrated: Command | None = None
    ) -> Any:
        """Run a command on the primary for `key`.

        A durable command is ordered with the appends, and waits for replicas. A command is retried only when
        Redis has said that it did not run it. While a Cluster moves a slot, subscribers stay on the old node:
        `if_migrated` is sent there after a command that ran on the new one.
        """
        redirected = False
        importer: Address | None = None
        while True:
            owner = self.topology.primary_for(key)
            address = importer or owner
            pipeline = self._pipeline(address, durable)
            if importer:
                pipeline.send(("ASKING",))  # It covers only the very next command.
            try:
                reply = await pipeline.call(command)
            except NoScriptError:
                command = ("EVAL", SOURCES[command[1]], *command[2:])
            except (MovedError, ReadOnlyError) as error:
                if isinstance(error, ReadOnlyError):
                    self._leave(address)
                if redirected:
                    raise _refused(address, error) from None
                redirected, importer = True, None
                await self.topology.refresh()
            except ResponseError as error:
                if importer or not isinstance(error, AskError):
                    raise _refused(address, error) from None
                importer = Address(error.host or owner.host, error.port)
            else:
                if importer and if_migrated:
                    self._pipeline(owner, False).send(if_migrated)
                return reply

    async def call_at(self, address: Address, command: Command) -> Any:
        try:
            return await self._pipeline(address, False).call(command)
        except ResponseError as error:
            raise _refused(address, error) from None

    async def check_primary(self, address: Address) -> None:
        """Raises StoreUnavailable unless the server there is a primary, and recent enough."""
        identity = await identify(self._pipeline(address, False).call)
        if identity.is_too_old:
            raise RedisTooOld(
                f"Redis at {address} is version {identity.version}. Rollbook needs 7.0 or later."
            )
        if identity.is_replica:
            self._leave(address)
            raise StoreUnavailable(f"Redis at {address} is a replica, and takes no writes.")

    async def close(self) -> None:
        self._closed = True
        if self._role_poller:
            self._role_poller.cancel()
            await asyncio.wait([self._role_poller])
        while self._pipelines:
            await self._pipelines.popitem()[1].close()
        await self.topology.close()

    def _leave(self, address: Address) -> None:
        """Drop every connection there. New ones reach the primary, once the address leads to it."""
        for (each, _), pipeline in self._pipelines.items():
            if each == address:
                pipeline.reconnect()
        self._on_leave(address)

    async def _poll_role(self, address: Address) -> None:
        """A process that only reads is never told READONLY, and a subscriber cannot ask.

        So one connection asks for all. Whenever it is made again, so are the rest. That keeps it the oldest:
        if any is left on a former primary, this one is too.
        """
        polled = False

        def on_connect() -> None:
            if polled:
                self._leave(address)

        oldest = Pipeline(address, self._login, on_connect=on_connect)
        try:
            while True:
                with suppress(StoreUnavailable):
                    if (await identify(oldest.call)).is_replica:
                        oldest.reconnect()
                        self._leave(address)
                polled = True
                await asyncio.sleep(ROLE_EVERY_S)
        finally:
            await oldest.close()

    def _pipeline(self, address: Address, durable: bool) -> Pipeline:
        if self._closed:
            raise StoreUnavailable("The store is closed.")
        pipeline = self._pipelines.get((address, durable))
        if pipeline is None:
            if durable:
                # An address can move. Reads left on the old primary would contradict what the new one stored.
                reads = self._pipeline(address, False)
                pipeline = Pipeline(address, self._login, self._replicas, on_connect=reads.reconnect)
            else:
                pipeline = Pipeline(address, self._login)
            self._pipelines[address, durable] = pipeline
        return pipeline


def _refused(address: Address, error: ResponseError) -> RedisRefused:
    return RedisRefused(f"Redis at {address} refused: {error}")
