"""How a picture is named. Its bytes are kept beside the log, under their SHA-256.

A command, an event or a view refers to a picture by holding that hash under the key `picture`, at any depth.
A character's card holds it under `portrait`. The server needs to know no more than that.
"""

import re
from typing import Annotated

from attrs import frozen

from rollbook_events.bounds import Length
from rollbook_events.chain import canonical
from rollbook_events.characters import CharacterEvent
from rollbook_events.event import event
from rollbook_events.refusal import Refusal

_HASH = re.compile("[0-9a-f]{64}")
# Text cannot pass for one, since JSON escapes its quotes. Starting at the key makes the search fast.
_REFERENCE = re.compile(rb'"p(?<=[{,]"p)(?:icture|ortrait)":"([0-9a-f]{64})"')


@frozen
class PictureHash(Length):
    def __call__(self, text: str) -> str:
        if not _HASH.fullmatch(text):
            raise Refusal("invalid", "must be the 64 hex digits that uploading the picture gave")
        return text


PictureId = Annotated[str, PictureHash(64)]


@event("PortraitSet")
@frozen
class PortraitSet(CharacterEvent):
    picture: str | None = None

    def line(self, by: str) -> str:
        return f"{self.name} has a new portrait" if self.picture else f"{self.name}'s portrait is taken away"


def pictures_in_json(data: bytes) -> set[str]:
    """The pictures that canonical JSON refers to."""
    return {found.decode() for found in _REFERENCE.findall(data)}


def pictures_in(value: object) -> set[str]:
    return pictures_in_json(canonical(value))
