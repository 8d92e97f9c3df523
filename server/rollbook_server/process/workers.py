"""The worker pool: several processes on one port. The parent owns the sockets and the embedded store."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection as Pipe
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from prometheus_client import Metric

from rollbook_server.handlers.services import Services
from rollbook_server.net.frame_writer import CLOSE_TIMEOUT_S
from rollbook_server.net.sockets import Sockets, listening_sockets, port_of, tls_context
from rollbook_server.process.logs import start_logging
from rollbook_server.process.metrics_endpoint import metrics_endpoint
from rollbook_server.process.server import GRACE_S, accepting_clients, run_process, until_stopped
from rollbook_server.process.store_startup import opened_store
from rollbook_server.process.tunnel import shared
from rollbook_server.settings import CannotServe, Settings
from rollbook_server.store import RedisStore
from rollbook_server.store.url import parse_url

_POLL_EVERY_S = 0.1
_RESTART_DELAY_S = 1.0  # if the worker died before it was ready
_METRICS_TIMEOUT_S = 2.0

log = logging.getLogger(__name__)


class WorkerPool(NamedTuple):
    port: int
    host_key: str
    public_url: str | None


class _WorkerConfig(NamedTuple):
    """Sent to a worker through a pipe, so that no password shows in a process listing."""

    settings: Settings
    url: str
    host_key: str


@asynccontextmanager
async def _worker_services(config: _WorkerConfig, sockets: Sockets) -> AsyncIterator[Services]:
    # Not `connect`: a restarted worker must come up even while Redis is down.
    store = RedisStore(parse_url(config.url), config.settings.replicas)
    try:
        async with accepting_clients(config.settings, store, config.host_key, sockets) as services:
            yield services
    finally:
        await store.close()


def _report(services: Services, parent: Pipe) -> None:
    """Tell the parent that we are ready, then answer its requests for metrics. Stop if the parent dies."""
    with suppress(EOFError, OSError):
        parent.send([])
        while parent.recv():
            parent.send(services.metrics.read())
    os.kill(os.getpid(), signal.SIGTERM)


def _work(number: int, config: _WorkerConfig, sockets: Sockets, parent: Pipe) -> None:
    start_logging(config.settings, number)

    def ready(services: Services) -> None:
        threading.Thread(target=_report, args=(services, parent), daemon=True).start()

    try:
        run_process(until_stopped(_worker_services(config, sockets), ready))
    except CannotServe as fault:
        log.error("%s", fault)
        raise SystemExit(1) from None


class _Worker:
    """A worker slot. Its process is restarted if it dies, and new connections queue meanwhile."""

    def __init__(self, number: int, config: _WorkerConfig, sockets: Sockets) -> None:
        self.number, self._config, self._sockets = number, config, sockets
        self._pipe_lock = threading.Lock()
        self._start()

    def _start(self) -> None:
        # A fork would inherit the pipe that the embedded store's watchdog waits on.
        spawn = multiprocessing.get_context("spawn")
        self.ready = False
        self._pipe, theirs = spawn.Pipe()
        with theirs:
            process = spawn.Process(target=_work, args=(self.number, self._config, self._sockets, theirs))
            process.start()
        self.process: BaseProcess = process

    async def started(self) -> bool:
        while not self._pipe.poll():
            await asyncio.sleep(_POLL_EVERY_S)
        with suppress(EOFError, OSError):
            self._pipe.recv()
            self.ready = True
            log.info("Process %d is serving", self.process.pid, extra={"worker": self.number})
        return self.ready

    async def supervise(self) -> None:
        while True:
            await asyncio.sleep(_POLL_EVERY_S)
            if (status := self.process.exitcode) is not None:
                how = f"by signal {-status}" if status < 0 else f"with status {status}"
                log.error("A worker ended %s, and is being replaced", how, extra={"worker": self.number})
                await asyncio.sleep(0 if self.ready else _RESTART_DELAY_S)
                try:
                    self._start()
                except OSError as fault:
                    log.error("A worker cannot be started: %s", fault.strerror)
                await self.started()

    def metrics(self) -> list[Metric] | None:
        """Called on the metrics endpoint's thread."""
        with self._pipe_lock, suppress(EOFError, OSError):
            pipe = self._pipe
            if self.ready:
                while pipe.poll():  # discard late answers to earlier scrapes
                    pipe.recv()
                pipe.send(True)
                if pipe.poll(_METRICS_TIMEOUT_S):
                    return list(pipe.recv())
        return None

    async def stop(self) -> None:
        self.process.terminate()
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_S + 2 * CLOSE_TIMEOUT_S):
                while self.process.is_alive():
                    await asyncio.sleep(_POLL_EVERY_S / 5)
        self.process.kill()
        self.process.join()


def _readings(workers: Sequence[_Worker]) -> dict[int, list[Metric]]:
    return {worker.number: reading for worker in workers if (reading := worker.metrics())}


@asynccontextmanager
async def worker_pool(settings: Settings) -> AsyncIterator[WorkerPool]:
    tls_context(settings)  # check the certificate here, so that a bad one is reported only once
    workers: list[_Worker] = []
    async with AsyncExitStack() as stack:
        shares = stack.enter_context(listening_sockets(settings))
        every_socket = list(dict.fromkeys(each for share in shares for each in share))
        url, store, key = await stack.enter_async_context(opened_store(settings, every_socket))
        await store.close()
        settings = await stack.enter_async_context(shared(settings, port_of(every_socket)))
        stack.enter_context(metrics_endpoint(settings, partial(_readings, workers)))
        stack.push_async_callback(lambda: asyncio.gather(*(worker.stop() for worker in workers)))
        config = _WorkerConfig(settings, url, key)
        workers.extend(_Worker(number, config, share) for number, share in enumerate(shares))
        for worker in workers:
            if not await worker.started():
                raise CannotServe("A worker failed to start. The lines above say why.")
            stack.callback(asyncio.create_task(worker.supervise()).cancel)
        yield WorkerPool(port_of(every_socket), key, settings.public_url)
