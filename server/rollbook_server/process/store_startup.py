"""Connecting to the store at start-up: start the embedded one, or wait for an external Redis."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from websockets import Request, Response

from rollbook_server.handlers.backups import remove_unfinished
from rollbook_server.net import http
from rollbook_server.net.sockets import Sockets, accept
from rollbook_server.process.host_key import resolve_host_key
from rollbook_server.settings import CannotServe, Settings
from rollbook_server.store import LoginRefused, RedisTooOld, Store, StoreUnavailable, connect
from rollbook_server.store.embedded import EmbeddedStore, EmbeddedStoreError

_RETRY_S = 0.25

log = logging.getLogger(__name__)


class OpenedStore(NamedTuple):
    url: str
    store: Store
    host_key: str


async def _unavailable(request: Request) -> Response:
    return http.no_store()


async def _connect(settings: Settings, url: str) -> OpenedStore:
    store = await connect(url, replicas=settings.replicas)
    try:
        warnings = await store.durability_warnings() + await store.wakeup_warnings()
        key = await resolve_host_key(settings, store)
    except BaseException:
        await store.close()
        raise
    for warning in warnings:
        log.warning("%s", warning)
    return OpenedStore(url, store, key)


async def _wait_for(settings: Settings, url: str) -> OpenedStore:
    deadline, warned = time.monotonic() + settings.redis_wait_s, False
    while True:
        try:
            return await _connect(settings, url)
        except StoreUnavailable as fault:
            if isinstance(fault, LoginRefused | RedisTooOld) or time.monotonic() >= deadline:
                raise
            if not warned:
                log.warning("Waiting up to %d seconds for Redis. %s", settings.redis_wait_s, fault)
            warned = True
        await asyncio.sleep(_RETRY_S)


@asynccontextmanager
async def opened_store(settings: Settings, sockets: Sockets) -> AsyncIterator[OpenedStore]:
    """While it waits for an external Redis, every request on `sockets` is answered 503."""
    if settings.replicas and not settings.redis:
        raise CannotServe("--replicas needs --redis: the embedded store has no replicas.")
    async with AsyncExitStack() as stack:
        placeholders = await accept(
            settings, sockets if settings.redis else (), _unavailable, lambda each: each.close()
        )
        try:
            url = settings.redis or (await stack.enter_async_context(EmbeddedStore(settings.data))).url
            opened = await _wait_for(settings, url)
        except (EmbeddedStoreError, StoreUnavailable, ValueError) as fault:
            raise CannotServe(str(fault)) from None
        finally:
            for placeholder in placeholders:
                placeholder.close()
        stack.push_async_callback(opened.store.close)
        remove_unfinished(settings.data)
        yield opened
