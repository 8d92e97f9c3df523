"""Limits on failed logins: how often one address may send a wrong token or host key."""

import hmac
import logging

from rollbook_events.refusal import Refusal
from rollbook_server import limits
from rollbook_server.net.rate_limit import TokenBucket
from rollbook_server.settings import Settings

_ADDRESSES_REMEMBERED = 10_000

log = logging.getLogger(__name__)


class ClosingRefusal(Refusal):
    """A refusal after which the connection is closed."""


class AuthThrottle:
    """Counts each address's failed logins of one kind. A limit of 0 turns it off."""

    def __init__(self, per_minute: int, what: str) -> None:
        self._per_minute, self._what = per_minute, what
        self._by_address: dict[str, TokenBucket] = {}

    def check(self, address: str) -> None:
        if address in self._by_address and self._by_address[address].spent():
            raise ClosingRefusal(
                "limit",
                f"Too many wrong {self._what}s from this address: the limit is {self._per_minute} a minute",
            )

    def count(self, address: str) -> None:
        """Record a failure. Over the limit it refuses without counting, so that the address can recover."""
        self.check(address)
        bucket = self._by_address.pop(address, None) or TokenBucket(
            self._per_minute / 60, self._per_minute, ""
        )
        self._by_address[address] = bucket
        if len(self._by_address) > _ADDRESSES_REMEMBERED:
            del self._by_address[next(iter(self._by_address))]
        bucket.take()
        log.info("A wrong %s was refused", self._what, extra={"address": address})


class Logins:
    """One process's host key check, and its counts of failed logins."""

    def __init__(self, settings: Settings, host_key: str) -> None:
        self._host_key = host_key
        limited = bool(settings.commands_per_second)
        self.wrong_tokens = AuthThrottle(limits.WRONG_TOKENS_PER_MINUTE if limited else 0, "token")
        self.wrong_keys = AuthThrottle(limits.WRONG_KEYS_PER_MINUTE if limited else 0, "host key")

    def check_key(self, key: str) -> None:
        if not hmac.compare_digest(key.strip().encode(), self._host_key.encode()):
            raise Refusal(
                "unauthorized", "That is not this server's host key: it is in the link shown at start-up"
            )
