"""Posting one alert, and reading the service's answer."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import httpx

from rollbook_events.plain import JsonMap
from rollbook_server import limits

_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_NOT_TAKEN = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE)
# A proxy's loopback is not this machine's.
_NO_PROXY: Mapping[str, None] = dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]"))


class Undelivered(Exception):
    """Its message follows the service's name, and holds no secret."""

    def __init__(self, why: str, *, gone: bool = False, retry_after_s: float | None = None) -> None:
        super().__init__(why)
        self.gone = gone  # the webhook or topic will never take another
        self.retry_after_s = retry_after_s  # None if it may have arrived, since a retry could double it


class Delivery:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None

    async def post(self, url: str, body: JsonMap) -> None:
        if self._client is None:  # loading the trusted certificates is slow, and most servers never need to
            made = await asyncio.to_thread(partial(httpx.AsyncClient, mounts=_NO_PROXY, timeout=None))
            self._client = self._client or made
        try:
            async with asyncio.timeout(limits.ALERT_TIMEOUT_S):
                answer = await self._client.post(url, json=body, follow_redirects=False)
        except (httpx.ConnectError, httpx.ProxyError):
            raise Undelivered("could not be reached", retry_after_s=limits.ALERT_RETRY_S) from None
        except (httpx.HTTPError, TimeoutError):
            raise Undelivered("did not answer") from None
        if not answer.is_success:
            raise Undelivered(
                f"answered {answer.status_code} {httpx.codes.get_reason_phrase(answer.status_code)}",
                gone=answer.status_code in _GONE,
                retry_after_s=_retry_after_s(answer) if answer.status_code in _NOT_TAKEN else None,
            )

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


def _retry_after_s(answer: httpx.Response) -> float:
    with suppress(ValueError, TypeError, KeyError):
        return float(answer.json()["retry_after"])
    with suppress(ValueError, KeyError):
        return float(answer.headers["Retry-After"])
    return limits.ALERT_RETRY_S
