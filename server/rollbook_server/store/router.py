"""Sends each command to the right primary."""

from typing import Any

from redis.exceptions import MovedError, NoScriptError, ResponseError

from rollbook_server.store.interface import StoreUnavailable
from rollbook_server.store.pipeline import Command, Pipeline
from rollbook_server.store.scripts import SOURCES
from rollbook_server.store.topology import topology_of
from rollbook_server.store.url import Address, StoreUrl


class RedisRefused(StoreUnavailable):
    """Redis answered with an error."""


class Router:
    """Two pipelines to each primary, so that long reads do not delay appends, nor slow replicas reads."""

    def __init__(self, url: StoreUrl, replicas: int) -> None:
        self.topology = topology_of(url)
        self._login = url.login
        self._replicas = replicas
        self._pipelines: dict[tuple[Address, bool], Pipeline] = {}
        self._closed = False

    async def call(self, key: bytes, command: Command, *, durable: bool = False) -> Any:
        """Run a command on the primary for `key`.

        A durable command is ordered with the appends, and waits for replicas. A command is retried only when
        Redis has said that it did not run it.
        """
        redirected = False
        while True:
            address = self.topology.primary_for(key)
            try:
                return await self._pipeline(address, durable).call(command)
            except ResponseError as error:
                if isinstance(error, NoScriptError):
                    command = ("EVAL", SOURCES[command[1]], *command[2:])
                elif isinstance(error, MovedError) and not redirected:
                    redirected = True
                    await self.topology.refresh()
                else:
                    raise _refused(address, error) from None

    async def call_at(self, address: Address, command: Command) -> Any:
        try:
            return await self._pipeline(address, False).call(command)
        except ResponseError as error:
            raise _refused(address, error) from None

    async def close(self) -> None:
        self._closed = True
        while self._pipelines:
            await self._pipelines.popitem()[1].close()
        await self.topology.close()

    def _pipeline(self, address: Address, durable: bool) -> Pipeline:
        if self._closed:
            raise StoreUnavailable("The store is closed.")
        pipeline = self._pipelines.get((address, durable))
        if pipeline is None:
            pipeline = Pipeline(address, self._login, self._replicas if durable else 0)
            self._pipelines[address, durable] = pipeline
        return pipeline


def _refused(address: Address, error: ResponseError) -> RedisRefused:
    return RedisRefused(f"Redis at {address} refused: {error}")
