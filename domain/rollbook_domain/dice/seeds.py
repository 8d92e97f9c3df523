"""Seeds and the dice drawn from them. A seed's hash is logged before its first roll, and the seed after."""

from __future__ import annotations

import hmac
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING

from rollbook_events.audience import EVERYONE, GMS
from rollbook_events.chain import canonical
from rollbook_events.dice import Seed, SeedRevealed, SeedsCommitted

if TYPE_CHECKING:
    from rollbook_domain.engine.scene import Scene

_SPAN = 2**32


class Keyring:
    """All that derives from a table's secret, which is kept outside the log."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self.seed = lru_cache(maxsize=2)(self._seed)

    def _seed(self, generation: int, which: Seed) -> bytes:
        return hmac.digest(self._secret, f"seed/{which}/{generation}".encode(), "sha256")

    def seat_key(self, seat: str, issued: int) -> bytes:
        return hmac.digest(self._secret, f"seat/{seat}/{issued}".encode(), "sha256")[:18]


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def draw(seed: bytes, seat: str, rolls: int, command_id: str, index: int, sides: int) -> int:
    """`rolls` is the number of that seat's earlier commits that drew on this seed."""
    fair = _SPAN - _SPAN % sides  # numbers from here up would favour the low faces
    for attempt in count():
        number = int.from_bytes(
            hmac.digest(seed, canonical([seat, rolls, command_id, index, attempt]), "sha256")[:4]
        )
        if number < fair:
            break
    return number % sides + 1


def commit_seeds(scene: Scene, keyring: Keyring) -> None:
    generation = scene.table.generation + 1
    hashes = seed_hash(keyring.seed(generation, "open")), seed_hash(keyring.seed(generation, "secret"))
    scene.emit(SeedsCommitted(generation, *hashes), EVERYONE)


def retire_seeds(scene: Scene, keyring: Keyring) -> None:
    generation = scene.table.generation
    scene.emit(SeedRevealed(generation, "open", keyring.seed(generation, "open").hex()), EVERYONE)
    scene.emit(SeedRevealed(generation, "secret", keyring.seed(generation, "secret").hex()), GMS)


def turn_over_seeds(scene: Scene) -> None:
    retire_seeds(scene, scene.keyring)
    commit_seeds(scene, scene.keyring)
