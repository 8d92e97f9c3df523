"""The ids that a command gives to what it makes."""

from base64 import b32encode
from hashlib import sha256


class Ids:
    """They are drawn from the command's entropy, so a hidden character's id cannot be guessed."""

    def __init__(self, entropy: bytes) -> None:
        self._entropy, self._made = entropy, 0

    def next(self) -> str:
        self._made += 1
        return b32encode(sha256(b"id %d " % self._made + self._entropy).digest()[:10]).decode()[:10].lower()
