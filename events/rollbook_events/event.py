"""What every event has in common, and how one is stored and read back."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

import attrs

from rollbook_events.codec import from_plain, to_plain
from rollbook_events.refusal import Refusal

Stored = dict[str, Any]

# Keys that commits and frames add beside an event's own fields.
ENVELOPE = frozenset({"type", "v", "audience", "salt", "digest", "text", "detail", "withdrawn"})


class UnreadableLog(Exception):
    """A stored commit that this version of Rollbook cannot understand."""


class Event:
    """An outcome. A field named `words` is free text that the GM may withdraw; `evolve` never reads it."""

    __slots__ = ()
    TYPE: ClassVar[str]
    VERSION: ClassVar[int]
    LASTING: ClassVar[bool] = False  # part of the table rather than the game, so never struck
    DETAIL: ClassVar[bool] = False  # bookkeeping, which a reader may fold away

    def line(self, by: str) -> str:
        """The event in a sentence. `by` names the seat that sent the command."""
        raise NotImplementedError


class LastingEvent(Event):
    __slots__ = ()
    LASTING = True


E = TypeVar("E", bound=type[Event])
Upcast = Callable[[Stored], Stored]

EVENTS: dict[str, type[Event]] = {}
UPCASTS: dict[tuple[str, int], Upcast] = {}


def event(name: str, version: int = 1) -> Callable[[E], E]:
    """Register an event under a hand-given name, so that renaming its class changes nothing stored."""

    def register(cls: E) -> E:
        if name in EVENTS or ENVELOPE & attrs.fields_dict(cls).keys():  # type: ignore[arg-type]
            raise TypeError(f"{name} is taken, or has a field that the envelope needs")
        cls.TYPE, cls.VERSION = name, version
        EVENTS[name] = cls
        return cls

    return register


def upcast(name: str, version: int) -> Callable[[Upcast], Upcast]:
    """Register the step that turns the fields of one version of an event into those of the next."""

    def register(step: Upcast) -> Upcast:
        UPCASTS[name, version] = step
        return step

    return register


def store_event(happened: Event) -> Stored:
    return {"type": happened.TYPE, "v": happened.VERSION, **to_plain(happened)}


def current_fields(stored: Stored) -> Stored:
    """A stored event's own fields, in today's version, and without its words."""
    fields = stored.copy()
    name, version = fields.pop("type"), fields.pop("v")
    if "salt" in fields:
        del fields["salt"], fields["audience"]
    fields.pop("words", None)
    cls = EVENTS.get(name)
    while cls is None or version != cls.VERSION:
        if (name, version) not in UPCASTS:
            raise UnreadableLog(f"{name} (version {version}) is an event that this Rollbook does not know")
        fields = UPCASTS[name, version](fields)
        version += 1
    return fields


def read_event(stored: Stored) -> Event:
    fields = current_fields(stored)
    if "words" in stored:
        fields["words"] = stored["words"].get("text", "")
    try:
        return from_plain(fields, EVENTS[stored["type"]], stored["type"])
    except Refusal:  # Its words could quote a secret, and these reach any seat and the server's log.
        raise UnreadableLog(
            f"the fields of a {stored['type']} are not those that this Rollbook knows"
        ) from None
