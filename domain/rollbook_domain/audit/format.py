"""The lines of an export: a header, its commits and pictures, and a closing line that seals the rest."""

import re
from hashlib import sha256

from attrs import frozen

from rollbook_domain.audit.lines import Malformed
from rollbook_events.audience import Role, Viewer
from rollbook_events.bounds import Count
from rollbook_events.chain import LEAVES, canonical
from rollbook_events.codec import from_plain, to_plain
from rollbook_events.event import Stored
from rollbook_events.refusal import Refusal

FORMAT = "rollbook-export"
VERSION = 2  # a file with no pictures is still written as version 1, which every release reads
LAST_TIME_MS = 253_402_300_799_999  # the end of the year 9999, past which no date can be shown

_HASH = re.compile("[0-9a-f]{64}")
_WITHHELD_COMMIT = {"seq", "hash", "events", "digest"}
_NEEDED = {"seq", "hash", "time", "events", "author", "command"}
_ALLOWED = _NEEDED | set(LEAVES)


@frozen
class Header:
    """`seat` is empty in a player-safe export, which holds only what everyone saw."""

    name: str
    system: str
    seat: str
    role: Role
    commits: int
    head: str
    pictures: Count = 0

    @property
    def version(self) -> int:
        return VERSION if self.pictures else 1

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.seat, self.role == "gm")


class Sealer:
    """Writes an export's lines, and hashes them all into the seal on the closing line.

    The seal covers what the hash chain does not: the header, and which parts are withheld.
    """

    def __init__(self, header: Header) -> None:
        self._header = header
        self._seal = sha256()
        self.opening = self.line({"format": FORMAT, "version": header.version, **to_plain(header)})

    def line(self, fields: Stored) -> bytes:
        return self.copied(canonical(fields) + b"\n")

    def copied(self, lines: bytes) -> bytes:
        """For lines that are in the canonical encoding already."""
        self._seal.update(lines)
        return lines

    @property
    def closing(self) -> bytes:
        return canonical({"end": self._header.commits, "seal": self._seal.hexdigest()}) + b"\n"


def read_header(line: Stored) -> Header:
    fields = dict(line)
    if fields.pop("format", None) != FORMAT:
        raise Refusal("invalid", "This is not a Rollbook export: its first line is not an export's header")
    version = fields.pop("version", None)
    known = VERSION if "pictures" in fields else 1
    if type(version) is int and version > known:
        raise Refusal(
            "invalid",
            f"This export is from a newer Rollbook: its format, version {version}, is not as this one "
            "knows it. Upgrade Rollbook",
        )
    if type(version) is not int or version != known or fields.get("pictures") == 0:
        raise Refusal("invalid", "The header is damaged: it names no version of the format that fits it")
    return from_plain(fields, Header, "The header is damaged")


def is_withheld(leaf: Stored) -> bool:
    return "digest" in leaf


def check_shape(line: Stored) -> None:
    """Refuse a commit with any key or value that its hash would not cover, or that a reader would trip on."""
    if is_withheld(line):
        _expect(line.keys() == _WITHHELD_COMMIT and line["events"] == [], "has content beside its digest")
        _check_digest(line["digest"])
        return
    _expect(line.keys() <= _ALLOWED, "has a key that is no part of a commit")
    _expect(line.keys() >= _NEEDED, "lacks one of a commit's keys")
    _expect(type(line["time"]) is int and 0 <= line["time"] <= LAST_TIME_MS, "has no valid time")
    _expect(type(line["events"]) is list, "has no list of events")
    for name in LEAVES:
        if name in line and _has_content(line[name]):
            _expect("words" not in line[name], f"has words in its {name}")
    author = line["author"]
    _expect(
        type(author.get("seat")) is type(author.get("id")) is str and type(author.get("seen", 0)) is int,
        "has no valid author",
    )
    for stored in line["events"]:
        if _has_content(stored):
            _check_event(stored)


def _check_event(stored: Stored) -> None:
    audience = stored.get("audience", [])
    _expect(
        type(stored.get("type")) is str
        and type(stored.get("v")) is int
        and ("audience" in stored) == ("salt" in stored)
        and type(audience) is list
        and all(type(seat) is str for seat in audience),
        "has an event with no valid type, version or audience",
    )
    if "words" in stored and _has_content(words := stored["words"]):
        _expect(words.keys() == {"text", "salt"} and type(words["text"]) is str, "has malformed words")


def _has_content(leaf: object) -> bool:
    if type(leaf) is not dict:
        raise Malformed("has a part that is not a JSON object")
    if is_withheld(leaf):
        _expect(len(leaf) == 1, "has content beside a digest")
        _check_digest(leaf["digest"])
    return not is_withheld(leaf)


def _check_digest(digest: object) -> None:
    _expect(type(digest) is str and _HASH.fullmatch(digest), "has a malformed digest")


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Malformed(otherwise)
