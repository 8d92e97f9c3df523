"""The ids that a command gives to what it makes."""

from base64 import b32encode
from collections.abc import Callable, Iterable
from hashlib import sha256

from rollbook_events.event import MadeId


class Ids:
    """New ones are drawn from the command's entropy, so a hidden character's id cannot be guessed.

    An entry that is decided again takes back those in `kept` by kind and name, then those in `spare` by kind.
    """

    def __init__(self, entropy: bytes, kept: Iterable[MadeId] = (), spare: Iterable[MadeId] = ()) -> None:
        self._entropy, self._drawn = entropy, 0
        self.kept, self._spare = list(kept), list(spare)

    def next(self, kind: str = "", name: str = "", in_use: Callable[[str], bool] | None = None) -> str:
        for pool in (self.kept, self._spare):
            for each in pool:
                fits = each.kind == kind and (each.name == name or pool is self._spare)
                if fits and not (in_use and in_use(each.id)):
                    pool.remove(each)
                    return each.id
        self._drawn += 1
        return b32encode(sha256(b"id %d " % self._drawn + self._entropy).digest()[:10]).decode()[:10].lower()
