"""Seeds and the dice drawn from them."""

import hmac
from functools import lru_cache
from hashlib import sha256
from itertools import count

from rollbook_events.chain import canonical
from rollbook_events.dice import Seed

_SPAN = 2**32


class Keyring:
    """All that derives from a table's secret, which is kept outside the log."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.seed = lru_cache(maxsize=2)(self._seed)

    def _seed(self, generation: int, which: Seed) -> bytes:
        return hmac.digest(self._secret, f"seed/{which}/{generation}".encode(), "sha256")

    def derived(self, purpose: str) -> bytes:
        """Another secret, from which this one cannot be worked out."""
        return hmac.digest(self._secret, f"derived/{purpose}".encode(), "sha256")

    def seat_key(self, seat: str, issued: int) -> bytes:
        return hmac.digest(self._secret, f"seat/{seat}/{issued}".encode(), "sha256")[:18]


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


@lru_cache(maxsize=256)
def _keyed(seed: bytes) -> hmac.HMAC:
    """Setting up the key is most of an HMAC's cost."""
    return hmac.new(seed, digestmod="sha256")


def draw(seed: bytes, seat: str, rolls: int, command_id: str, index: int, sides: int) -> int:
    """`rolls` is the number of that seat's earlier commits that drew on this seed."""
    fair = _SPAN - _SPAN % sides  # numbers from here up would favour the low faces
    for attempt in count():
        mac = _keyed(seed).copy()
        mac.update(canonical([seat, rolls, command_id, index, attempt]))
        number = int.from_bytes(mac.digest()[:4])
        if number < fair:
            break
    return number % sides + 1
