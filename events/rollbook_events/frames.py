"""The frames of the websocket protocol. Clients' frames are decoded into classes; the server's are maps."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from attrs import field, frozen

from rollbook_events import limits
from rollbook_events.audience import Role
from rollbook_events.bounds import Id, Length, Name, Seq
from rollbook_events.codec import from_sender
from rollbook_events.names import listed
from rollbook_events.plain import JsonMap
from rollbook_events.real_dice import TypedDie
from rollbook_events.refusal import Code, Refusal

Secret = Annotated[str, Length(512)]


@frozen
class Create:
    """Make a table. With `demo`, it comes with a game in progress."""

    key: Secret = field(repr=False)
    name: Name
    system: Id
    demo: bool = False


@frozen
class Position:
    seq: Seq
    hash: Id


@frozen
class Hello:
    """Take a seat. `after` is the last commit that a returning client saw."""

    token: Secret = field(repr=False)
    after: Position | None = None


@frozen
class Command:
    """Change the table. `anyway` is the GM's way past a refusal by the rules."""

    id: str
    name: Id
    args: JsonMap = field(factory=dict)
    seen: Seq | None = None
    faces: tuple[int, ...] = ()
    anyway: bool = False
    typed: tuple[TypedDie, ...] = ()


@frozen
class Query:
    """Ask about the table, and change nothing."""

    id: str
    name: Id
    args: JsonMap = field(factory=dict)


@frozen
class Host:
    """Ask for something that needs the host key and no seat. It is answered by a `result`."""

    id: str
    key: Secret = field(repr=False)
    name: Id
    args: JsonMap = field(factory=dict)


ClientFrame = Create | Hello | Command | Query | Host
CLIENT_FRAMES: dict[str, type[ClientFrame]] = {
    "create": Create,
    "hello": Hello,
    "command": Command,
    "query": Query,
    "host": Host,
}


def read_frame(plain: JsonMap) -> ClientFrame:
    fields = dict(plain)
    name = fields.pop("type", None)
    if not isinstance(name, str) or name not in CLIENT_FRAMES:
        raise Refusal("invalid", f"A frame's type must be {listed(CLIENT_FRAMES, 'or')}")
    frame = from_sender(fields, CLIENT_FRAMES[name])
    if isinstance(frame, Command | Query | Host) and not 1 <= len(frame.id) <= limits.ID_LENGTH:
        raise Refusal("invalid", f"An id must have 1 to {limits.ID_LENGTH} characters")
    return frame


class PatchStep(TypedDict):
    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[object]


class ShownCommand(TypedDict):
    name: str
    args: JsonMap


class ShownCommit(TypedDict):
    """A commit as one seat may see it. If they see none of its events, it has only these first three keys."""

    seq: int
    hash: str
    events: Sequence[JsonMap]
    time: NotRequired[int]
    seat: NotRequired[str]
    id: NotRequired[str]
    game: NotRequired[bool]  # it can be struck
    command: NotRequired[ShownCommand]  # for its author and the GMs
    deed: NotRequired[ShownCommand]  # for the GMs: what an amend or an approval decided


class CommitFrame(ShownCommit):
    type: Literal["commit"]
    patch: Sequence[PatchStep]


class LoggedCommit(ShownCommit):
    type: Literal["commit"]
    struck: bool
    struck_by: NotRequired[int]  # the commit that struck it


class Created(TypedDict):
    type: Literal["created"]
    table: str
    token: str


class Welcome(TypedDict):
    type: Literal["welcome"]
    table: str
    seat: str
    role: Role
    seq: int
    hash: str
    view: JsonMap
    online: Sequence[str]
    reset: NotRequired[bool]


class Ack(TypedDict):
    type: Literal["ack"]
    id: str
    seq: int
    result: JsonMap


class Result(TypedDict):
    type: Literal["result"]
    id: str
    result: JsonMap


class Online(TypedDict):
    """Sent whenever the seats that are connected change."""

    type: Literal["online"]
    seats: Sequence[str]


class Progress(TypedDict):
    """Sent now and then while the command or query with the id `call` works through much of the log."""

    type: Literal["progress"]
    call: str
    percent: int


class Error(TypedDict):
    type: Literal["error"]
    id: NotRequired[str]
    code: Code
    message: str
    seqs: NotRequired[Sequence[int]]
    anyway: NotRequired[bool]  # this seat may send it again with `anyway`
    wait_ms: NotRequired[int]  # it only came too fast, and may be sent again after this long


ServerFrame = Created | Welcome | CommitFrame | Ack | Result | Online | Progress | Error
