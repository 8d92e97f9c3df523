"""The `Store` protocol, with the values that it takes and returns."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from attrs import field, frozen


class StoreUnavailable(Exception):
    """Redis could not be reached, or could not do the work. For a write, the outcome is unknown."""


class LoginRefused(StoreUnavailable):
    """Redis does not accept the user or the password, so waiting will not help."""


class RedisTooOld(StoreUnavailable):
    """Redis lacks commands that the store needs, so waiting will not help."""


@frozen
class Entry:
    """One commit in a table's log. An empty `command_key` is never a repeat."""

    seq: int
    hash: str
    command_key: str
    data: bytes


@frozen
class Head:
    """The newest entry of a log: `Head(0, "")` when there is none."""

    seq: int
    hash: str


@frozen
class TableRecord:
    id: str
    name: str
    system: str
    created_ms: int
    secret: bytes = field(repr=False)
    copied: str = ""  # "fork" or "import", if it began as one


@frozen
class Appended:
    """The entry is stored."""


@frozen
class Repeat:
    """The command was already stored, at `seq`."""

    seq: int


@frozen
class Conflict:
    """The head is not the one that the entry follows, or the table is gone. Nothing was stored."""

    held: bool = False  # or another process holds the table, so wait before trying again


class Charge(NamedTuple):
    """What one picture costs one account's quota."""

    picture: str
    account: str
    cost: int


class Piece(NamedTuple):
    data: bytes
    pieces: int  # how many its picture has


class Store(Protocol):
    """What the server needs from storage. Any call may raise StoreUnavailable; the next one tries again."""

    async def close(self) -> None: ...

    async def ping(self) -> None:
        """Raises StoreUnavailable unless every primary answers, and is still a primary."""

    async def durability_warnings(self) -> list[str]:
        """A sentence for each setting that could lose an acknowledged write."""

    async def wakeup_warnings(self) -> list[str]:
        """A sentence for each server that will not let processes wake each other."""

    async def host_key(self, candidate: str) -> str:
        """The key that every process on this store shares: the first candidate that was offered."""

    # The log

    async def append(
        self, table: str, entry: Entry, previous_hash: str, leading: Sequence[Entry] = ()
    ) -> Appended | Repeat | Conflict:
        """Store the entry if its command is new and the head is the entry before it, by seq and by hash.

        `leading` entries go in between the two, all or none. Their command keys are not kept.
        """

    async def hold(self, table: str, seconds: int) -> bool:
        """Keep other processes from appending for a while, unless one holds the table. 0 lets go."""

    async def probe(self, table: str, command_key: str = "") -> tuple[Head, int | None]:
        """The head, and the seq of that command if it is stored."""

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        """The data of up to `limit` entries, from seq `after + 1` on."""

    # Tables

    async def stage(self, table: str, entries: Sequence[Entry], *, repeatable: bool = False) -> None:
        """Add entries to an unpublished table. They expire unless it is published.

        If `repeatable`, others may be staging the same entries, or have published or deleted the table.
        """

    async def publish(
        self, record: TableRecord, head: Head | None = None, *, repeatable: bool = False
    ) -> None:
        """Make a staged table permanent and visible, if it ends at `head`. A published one is left alone.

        If `repeatable`, its id can never be used again once it is deleted.
        """

    async def record(self, table: str, *, durable: bool = False) -> TableRecord | None:
        """None unless the table is published. If `durable`, it waits for the replicas, as a write does."""

    async def tables(self) -> list[TableRecord]:
        """Every published table, oldest first."""

    async def rename(self, table: str, name: str, seq: int) -> None:
        """List it under the name that it had at `seq`, unless it is gone or listed under a later one."""

    async def delete(self, table: str) -> None: ...

    async def save_tombstone(self, table: str, secret: bytes) -> None:
        """Keep a table's secret past its deletion, so that its tokens can still be told from guesses."""

    async def tombstone(self, table: str) -> bytes | None: ...

    # Alerts

    async def alert_setting(self, table: str, seat: str) -> bytes | None: ...

    async def save_alert_setting(
        self, table: str, seat: str, setting: bytes | None, *, replacing: bytes | None = None
    ) -> None:
        """With `replacing`, only if that is still the setting. It goes when the table does."""

    # Snapshots

    async def save_snapshot(
        self, table: str, seq: int, data: bytes, replacing_from: int | None = None
    ) -> None: ...

    async def snapshot_at_or_before(self, table: str, seq: int) -> tuple[int, bytes] | None:
        """The seq and data of the newest such snapshot."""

    async def drop_snapshot(self, table: str, seq: int) -> None: ...

    # Summaries of the log

    async def save_summary(self, table: str, stretch: int, data: bytes) -> None: ...

    async def summaries(self, table: str, stretches: Sequence[int]) -> list[bytes]:
        """Empty for each that has none."""

    # Pictures

    async def store_picture(
        self, table: str, picture: str, data: bytes, account: str, cost: int, quota: int | None = None
    ) -> bool:
        """Keep it once under this hex name, and charge each account once. False if that passes `quota`."""

    async def has_picture(self, table: str, picture: str, account: str | None = None) -> bool:
        """Whether it is stored, and with `account`, charged to that one."""

    async def picture_piece(self, table: str, picture: str, number: int) -> Piece | None:
        """They are numbered from 0. One past the last has no data."""

    async def picture_charges(self, table: str) -> list[Charge]: ...

    async def remove_picture(self, table: str, picture: str, account: str | None = None) -> None:
        """Lift one account's charge, or all. The picture goes with the last."""

    # Other processes

    async def watch(self, table: str, wake: Callable[[], None]) -> None:
        """Call `wake` when another process may have changed the table. Calls can be lost, so poll too."""

    async def unwatch(self, table: str) -> None: ...

    async def set_online(self, table: str, seats: Collection[str]) -> None:
        """Record which seats are connected to this process. The record expires unless it is renewed."""

    async def online(self, table: str) -> set[str]:
        """The seats that are connected to any process."""
