"""What every event has in common, and how one is stored."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, TypeVar

import attrs

from rollbook_events.codec import writer_of

Stored = dict[str, Any]

# Keys that commits and frames add beside an event's own fields.
ENVELOPE = frozenset({"type", "v", "audience", "salt", "digest", "text", "detail", "withdrawn"})


class UnreadableLog(Exception):
    """A stored commit that this version of Rollbook cannot understand."""


class MadeId(NamedTuple):
    """An id that a command gave to something new, as asked for by `scene.new_id(kind, name)`."""

    id: str
    kind: str
    name: str = ""


class Event:
    """An outcome. A field named `words` is free text that the GM may withdraw; `evolve` never reads it."""

    __slots__ = ()
    TYPE: ClassVar[str]
    VERSION: ClassVar[int]
    PERMANENT: ClassVar[bool] = False  # part of the table rather than the game, so never struck
    DETAIL: ClassVar[bool] = False  # bookkeeping, which a reader may fold away
    CHANGES_RULES: ClassVar[bool] = False  # so every sheet may differ, though it names no character
    BULKY: ClassVar[bool] = False  # its words, and its command, are served only in exports

    def made(self) -> MadeId | None:
        """The id of what this event brings into the game, so that it keeps it when decided again."""
        return None

    def line(self, by: str) -> str:
        """The event in a sentence. `by` names the seat that sent the command."""
        raise NotImplementedError


class PermanentEvent(Event):
    __slots__ = ()
    PERMANENT = True


E = TypeVar("E", bound=type[Event])


def store_event(happened: Event) -> Stored:
    return {"type": happened.TYPE, "v": happened.VERSION, **writer_of(type(happened))(happened)}


def event(name: str, version: int = 1) -> Callable[[E], E]:
    """Give an event its stored name, so that renaming its class changes nothing stored."""

    def label(cls: E) -> E:
        if clashing := ENVELOPE & attrs.fields_dict(cls).keys():  # type: ignore[arg-type]
            raise TypeError(f"{name} cannot have a field called {min(clashing)}: the envelope needs it")
        cls.TYPE, cls.VERSION = name, version
        return cls

    return label


class Upcast(NamedTuple):
    name: str
    version: int
    step: Callable[[Stored], Stored]


def upcast(name: str, version: int) -> Callable[[Callable[[Stored], Stored]], Upcast]:
    """Declare the step that turns the fields of one version of an event into those of the next."""
    return lambda step: Upcast(name, version, step)


def own_fields(stored: Stored) -> Stored:
    """A stored event without its envelope or its words."""
    fields = stored.copy()
    del fields["type"], fields["v"]
    if "salt" in fields:
        del fields["salt"], fields["audience"]
    fields.pop("words", None)
    return fields
