"""Verifying an export, in two passes that each hold one line at a time: the chain, then the dice."""

from collections.abc import Iterator, Mapping
from itertools import islice

import orjson

from rollbook_domain.audit.dice import DiceCheck
from rollbook_domain.audit.format import Header, Sealer, check_shape, is_withheld, read_header
from rollbook_domain.audit.lines import Malformed, Source, lines_of, parse_line
from rollbook_domain.audit.picture_lines import read_picture_line
from rollbook_domain.audit.seeds import Seeds
from rollbook_domain.audit.verdict import BadCommit, Verdict
from rollbook_events import dice as dice_events
from rollbook_events import history as history_events
from rollbook_events import table as table_events
from rollbook_events.chain import canonical, commit_hash
from rollbook_events.dice import SeedRevealed, SeedsCommitted
from rollbook_events.event import Stored, UnreadableLog
from rollbook_events.event_types import EventTypes
from rollbook_events.history import Amended
from rollbook_events.pictures import pictures_in_json
from rollbook_events.refusal import Refusal
from rollbook_events.table import SeatInvited, TableCopied, TableOpened

_EVENTS = EventTypes(dice_events, history_events, table_events)
_READ = {cls.TYPE for cls in (TableOpened, TableCopied, SeatInvited, SeedsCommitted, SeedRevealed, Amended)}


def header_of(source: Source) -> Header:
    try:
        line = next(lines_of(source), None)
        if line is None:
            raise Refusal("invalid", "The file is empty")
        if line.strip() in (b"{", b"["):
            raise Refusal(
                "invalid", "This is not a Rollbook export: one has a whole JSON object on each line"
            )
        return read_header(parse_line(line))
    except Malformed as fault:
        raise Refusal(
            "invalid", f"This is not a Rollbook export, or its header is damaged: it {fault}"
        ) from None


def commit_lines(source: Source, last: int) -> Iterator[Stored]:
    """The commits up to `last`, of a file that has been verified that far."""
    return (orjson.loads(line) for line in islice(lines_of(source), 1, last + 1))


def verify(source: Source, kept: Mapping[int, str] | None = None) -> Verdict:
    """Refuses with the first fault. `kept` has hashes, or their beginnings, noted down earlier."""
    chain = _Chain(header_of(source), kept or {})
    fault = None
    try:
        chain.follow(islice(lines_of(source), 1, None))
    except Refusal as refusal:
        fault = refusal  # raised after the dice are checked, since a forged die may come earlier
    dice = DiceCheck(chain.seeds, chain.replaces)
    for line in commit_lines(source, chain.seq):
        try:
            dice.check(line)
        except (Malformed, UnreadableLog) as cause:
            raise _bad(line["seq"], cause) from None
    if fault:
        raise fault
    return Verdict(
        chain.header, dice.rolls, chain.withheld, dice.stranded, dice.raced, tuple(dice.first_raced)
    )


def _bad(seq: int, cause: Malformed | UnreadableLog) -> BadCommit:
    if isinstance(cause, Malformed):
        return BadCommit(seq, str(cause))
    return BadCommit(seq, f"cannot be read, and may be from a newer Rollbook: {str(cause)[:200]}")


class _Chain:
    """The first pass. `seq` is the last commit found sound."""

    def __init__(self, header: Header, kept: Mapping[int, str]) -> None:
        self.header = header
        self.seq = self.withheld = 0
        self.seeds = Seeds(gm=header.viewer.is_gm)
        self.replaces: dict[int, int] = {}
        self._kept = kept
        self._hash = ""
        self._system = ""
        self._role = "" if header.seat else "spectator"
        self._sealer = Sealer(header)
        self._named: set[str] = set()
        self._pictures: list[str] = []

    @property
    def _picture_is_due(self) -> bool:
        return self.seq == self.header.commits and len(self._pictures) < self.header.pictures

    def follow(self, lines: Iterator[bytes]) -> None:
        try:
            for text in lines:
                line = parse_line(text)
                if "seal" in line and "seq" not in line:
                    break
                if self._picture_is_due:
                    self._picture(line)
                else:
                    self._link(line)
            else:
                raise Malformed("is missing: the file is cut short")
        except (Malformed, UnreadableLog) as cause:
            if self._picture_is_due:
                raise self._bad_picture(cause) from None
            if self.seq == self.header.commits:
                raise Refusal("invalid", f"The export's closing line {cause}") from None
            raise _bad(self.seq + 1, cause) from None
        self._close(line)
        try:
            more = next(lines, None) is not None
        except Malformed:
            more = True
        if more:
            raise Refusal("invalid", "The export is damaged: it goes on after its closing line")

    def _link(self, line: Stored) -> None:
        seq = self.seq + 1
        if type(line.get("seq")) is not int or line["seq"] != seq:
            raise Malformed("is missing, or out of its place")
        check_shape(line)
        if line["hash"] != commit_hash(self._hash, line):
            raise Malformed("does not match its hash")
        if not line["hash"].startswith(self._kept.get(seq, "")):
            raise Malformed("does not have the hash that was kept: history has changed, here or earlier")
        if self.header.viewer.is_gm and (is_withheld(line) or any(map(is_withheld, line["events"]))):
            raise Malformed("has events withheld, though the header says that this is a GM's export")
        self._read_events(line)
        sealed = self._sealer.line(line)
        if self.header.pictures:
            self._named |= pictures_in_json(sealed)
        self.withheld += is_withheld(line)
        self.seq, self._hash = seq, line["hash"]

    def _picture(self, line: Stored) -> None:
        read_picture_line(line)
        if line["picture"] not in self._named:
            raise Malformed("is not one that any commit refers to")
        if self._pictures and line["picture"] <= self._pictures[-1]:
            raise Malformed("is out of its place")
        self._sealer.line(line)
        self._pictures.append(line["picture"])

    def _bad_picture(self, cause: object) -> Refusal:
        return Refusal("invalid", f"The export is damaged: its picture {len(self._pictures) + 1} {cause}")

    def _read_events(self, line: Stored) -> None:
        copied = False
        for stored in line["events"]:
            match _EVENTS.read(stored) if stored.get("type") in _READ else None:
                case TableOpened(system=system) if line["seq"] == 1:
                    self._system = system
                case TableCopied():
                    copied = True
                case SeatInvited(seat=self.header.seat, role=role):
                    self._role = role
                case SeedsCommitted() as seeds:
                    self.seeds.commit(seeds, copied=copied)
                case SeedRevealed() as revealed:
                    self.seeds.reveal(revealed)
                case Amended(seq=earlier):
                    if not 1 <= earlier < line["seq"]:
                        raise Malformed("amends a commit that does not come before it")
                    self.replaces[line["seq"]] = earlier

    def _close(self, closing: Stored) -> None:
        header = self.header
        if self.seq < header.commits:
            raise BadCommit(self.seq + 1, "is missing, though the header counts it")
        if self._picture_is_due:
            raise self._bad_picture("is missing, though the header counts it")
        claimed = (header.commits, header.head, header.system, header.role)
        if not self.seq or claimed != (self.seq, self._hash, self._system, self._role):
            raise Refusal("invalid", "The export is damaged: its header does not match its commits")
        if canonical(closing) + b"\n" != self._sealer.closing:
            raise Refusal(
                "invalid",
                "The export's seal is broken: the header or the closing line has been changed, "
                "or something has been swapped for its digest",
            )
        if beyond := [seq for seq in self._kept if seq > self.seq]:
            raise BadCommit(
                min(beyond), "is missing, though its hash was kept: history is shorter than it was"
            )
