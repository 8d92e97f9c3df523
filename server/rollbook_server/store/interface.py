"""What goes into the store and what comes back."""

from attrs import field, frozen


class StoreUnavailable(Exception):
    """Redis could not be reached, or could not do the work. For a write, the outcome is unknown."""


class LoginRefused(StoreUnavailable):
    """Redis does not accept the user or the password, so waiting will not help."""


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
