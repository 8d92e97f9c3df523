"""A commit: one accepted command and its events. The unit of atomicity, undo and audit."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Container, Iterator, Sequence
from hashlib import shake_128
from typing import NamedTuple, TypeVar

from attrs import frozen
from isal import isal_zlib  # zlib's format, in a third of the time

from rollbook_events import wire
from rollbook_events.audience import Audience, widest
from rollbook_events.chain import commit_hash
from rollbook_events.codec import from_plain, to_plain
from rollbook_events.event import Event, Stored, UnreadableLog, store_event
from rollbook_events.event_types import EventTypes
from rollbook_events.history import EntryPlaced
from rollbook_events.in_parts import FEW, encode_in_parts
from rollbook_events.plain import JsonMap

E = TypeVar("E", bound=Event)
Skipped = Container[tuple[str, int]]  # events, by name and version
_SALT_LENGTH = 20  # base64 characters, so 120 bits
_SALT = re.compile(f".{{{_SALT_LENGTH}}}")
_DEFLATED_PAST_BYTES = 1400


class AddressedEvent(NamedTuple):
    event: Event
    audience: Audience


@frozen
class Deed:
    """A command as it was decided: for an amend or an approval, not the command that was sent."""

    seat: str
    name: str
    args: JsonMap
    anyway: bool = False
    amended: tuple[str, ...] = ()  # the arguments that an amend changed, which are no longer the seat's own


@frozen
class Commit:
    record: Stored  # exactly as stored and hashed
    seq: int
    seat: str
    emitted: tuple[AddressedEvent, ...]

    @property
    def hash(self) -> str:
        return str(self.record["hash"])

    @property
    def is_game(self) -> bool:
        """Whether history tools can strike it."""
        return "changed" in self.record.get("subjects", ())

    @property
    def placed(self) -> EntryPlaced | None:
        """Where it stands in the story, if not where it stands in the log."""
        last = self.emitted[-1].event if self.emitted else None
        return last if type(last) is EntryPlaced else None

    @property
    def place(self) -> tuple[int, ...]:
        return placed.place if (placed := self.placed) else (self.seq,)

    @property
    def pending(self) -> bool:
        """Whether it was stored ahead of the commit that completes a revision."""
        return (placed := self.placed) is not None and placed.pending

    @property
    def actor(self) -> str:
        """The seat whose act it is, which is not always the one that had it decided again."""
        return placed.seat if (placed := self.placed) else self.seat

    @property
    def read(self) -> Sequence[str]:
        return self.record["subjects"]["read"] if self.is_game else ()

    @property
    def changed(self) -> Sequence[str]:
        return self.record["subjects"]["changed"] if self.is_game else ()

    @property
    def disturbed(self) -> Sequence[str]:
        """What was changed by the commits that this one strikes or restores."""
        return self.record["subjects"].get("disturbed", ()) if "subjects" in self.record else ()

    @property
    def audience(self) -> Audience:
        return widest(audience for _, audience in self.emitted)

    @property
    def deed(self) -> Deed | None:
        """None if its text was withdrawn before it was exported."""
        leaf = self.record["deed" if "deed" in self.record else "command"]
        if "digest" in leaf:
            return None
        fields = {key: leaf[key] for key in ("seat", "name", "args", "anyway", "amended") if key in leaf}
        return from_plain({"seat": self.seat, **fields}, Deed)

    @property
    def seeds_drawn_on(self) -> set[str]:
        """Read from the dice as they are stored, as a verifier does, so that a replay need decode no roll."""
        return {
            source
            for each in self.record["events"]
            if "dice" in each and each["type"] == "RollMade"
            for die in each["dice"]
            if die.get("kept_from") is None and (source := die.get("source", "open")) != "typed"
        }

    def events(self, cls: type[E]) -> Iterator[E]:
        return (happened for happened, _ in self.emitted if isinstance(happened, cls))

    def encode(self) -> bytes:
        """As msgpack."""
        encode = wire.encode if len(self.emitted) <= FEW else encode_in_parts
        return encode(self.record, wire.MSGPACK)

    def pack(self) -> bytes:
        """As it is stored."""
        return deflated(self.encode())


def seal(
    *,
    seq: int,
    previous_hash: str,
    time_ms: int,
    author: Stored,
    command: Stored,
    deed: Deed | None,
    subjects: Stored | None,
    emitted: Sequence[AddressedEvent],
    entropy: bytes,
) -> Commit:
    """Salt whatever may be withheld, and link the commit to the one before."""
    wanted = (4 + 2 * len(emitted)) * _SALT_LENGTH
    pool = urlsafe_b64encode(shake_128(b"salts" + entropy).digest(wanted * 3 // 4)).decode()
    salts = iter(_SALT.findall(pool))
    record: Stored = {"seq": seq, "time": time_ms}
    leaves = (
        ("author", author),
        ("command", command),
        ("deed", to_plain(deed) if deed else None),
        ("subjects", subjects),
    )
    for name, leaf in leaves:
        if leaf is not None:
            record[name] = {**leaf, "salt": next(salts)}
    record["events"] = events = []
    for happened, audience in emitted:
        stored = store_event(happened)
        if "words" in stored:
            stored["words"] = {"text": stored["words"], "salt": next(salts)}
        if audience is not None:
            stored["audience"], stored["salt"] = list(audience), next(salts)
        events.append(stored)
    record["hash"] = commit_hash(previous_hash, record)
    return Commit(record, seq, author["seat"], tuple(emitted))


def read_commit(record: Stored, types: EventTypes, skipped: Skipped = ()) -> Commit:
    """Read a commit of which every event is present, as in the store or a GM's export.

    With events `skipped`, it is good for rebuilding the state and nothing else.
    """
    try:
        emitted = [
            AddressedEvent(types.read(each), tuple(each["audience"]) if "audience" in each else None)
            for each in record["events"]
            if (each["type"], each["v"]) not in skipped
        ]
        return Commit(record, record["seq"], record["author"]["seat"], tuple(emitted))
    except UnreadableLog as fault:
        raise UnreadableLog(f"commit {record.get('seq')}: {fault}") from None
    except (KeyError, TypeError, AttributeError) as fault:
        raise UnreadableLog(f"commit {record.get('seq')} is not whole ({fault!r})") from None


def deflated(data: bytes) -> bytes:
    """Only a long commit is deflated. That halves what an attack takes of Redis's memory."""
    return isal_zlib.compress(data, 1) if len(data) > _DEFLATED_PAST_BYTES else data


def inflated(data: bytes) -> bytes:
    """A stored commit as msgpack. No map begins with the byte that zlib's header does."""
    try:
        return isal_zlib.decompress(data) if data.startswith(b"\x78") else data
    except isal_zlib.error:  # type: ignore[misc]  # its stub calls it an instance
        raise UnreadableLog("an entry of the stream is damaged") from None


def unpack_record(data: bytes) -> Stored:
    try:
        record = wire.unpack(inflated(data))
    except ValueError:
        record = None
    if not isinstance(record, dict):
        raise UnreadableLog("an entry of the stream is not a commit")
    return record


def unpack_commit(data: bytes, types: EventTypes, skipped: Skipped = ()) -> Commit:
    return read_commit(unpack_record(data), types, skipped)
