"""The client for one seat. It keeps the seat's view, and reconnects and resends by itself."""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Self
from weakref import WeakSet

from rollbook_clients.client.characters import Turn, character_named, turn_in
from rollbook_clients.client.commands import EVENT_TYPES, SYSTEMS
from rollbook_clients.client.errors import Disconnected, RollbookError, Unauthorized, refused, refused_locally
from rollbook_clients.client.links import token_in
from rollbook_clients.client.streams import CommitStream, CommitStreams, Stream
from rollbook_clients.client.transport import Encoding, Transport
from rollbook_clients.client.view import View
from rollbook_events import limits
from rollbook_events.audience import Role
from rollbook_events.frames import ShownCommit
from rollbook_events.names import near
from rollbook_events.patch import patched
from rollbook_events.plain import JsonMap

Event = Mapping[str, Any]
Status = Literal["lost", "back", "reset"]
ProgressListener = Callable[[int], None]  # is given a percentage

FIRST_DELAY_S = 0.1
LONGEST_DELAY_S = 5.0
_GAP_QUERY_ID = f"gap-{secrets.token_hex(4)}"  # for the log queries that fetch missed commits


class Reply(NamedTuple):
    seq: int
    result: Any


class _Pending(NamedTuple):
    data: bytes
    answer: "asyncio.Future[Any]"
    on_progress: ProgressListener | None


class Client:
    """`async with Client(link) as table`. Commands wait through a lost connection, and apply once.

    Give a seat's link, or a server's address and a token. After `patience_s` without a connection it gives up
    with `Disconnected`. `on_status` is called whenever the connection is lost or regained.
    """

    view: View
    table: str
    seat: str
    role: Role
    online: Sequence[str]

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        encoding: Encoding = "msgpack",
        patience_s: float | None = None,
        on_status: Callable[[Status], None] = lambda _: None,
    ) -> None:
        self._url, self._token, self._encoding = url, token or token_in(url) or "", encoding
        self._patience_s, self._on_status = patience_s, on_status
        self.seq, self.hash = 0, ""  # of the last commit applied to the view
        self.connected = False
        self.resets = 0  # how often the server has lost commits that this client had seen
        self._streams = CommitStreams()
        self._turn: Turn | None = None
        self._turn_streams: WeakSet[Stream[Turn | None]] = WeakSet()
        self._pending: dict[str, _Pending] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._ended: RollbookError | None = None

    async def __aenter__(self) -> Self:
        await self._connect()
        self._tasks.add(asyncio.create_task(self._listen()))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._end(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._transport.close()

    async def command(
        self,
        name: str,
        args: JsonMap | None = None,
        *,
        faces: Sequence[int] = (),
        anyway: bool = False,
        on_progress: ProgressListener | None = None,
        typed: Sequence[JsonMap] = (),
    ) -> Any:
        """Its result, once it is stored. The view has the change by then.

        Real dice are either `faces`, in the order rolled, or `typed`: maps with a `purpose` and a `face`.
        `on_progress` is called a few times a second during long work, such as a revision of the distant past.
        """
        sent = self.send(name, args, faces=faces, typed=typed, anyway=anyway, on_progress=on_progress)
        return (await sent).result

    async def send(
        self,
        name: str,
        args: JsonMap | None = None,
        *,
        faces: Sequence[int] = (),
        anyway: bool = False,
        id: str | None = None,
        seen: int | None = None,
        on_progress: ProgressListener | None = None,
        typed: Sequence[JsonMap] = (),
    ) -> Reply:
        """Like `command`, with the commit's number too, and control of the command's `id` and `seen`."""
        if id and len(id) > limits.ID_LENGTH:
            raise refused_locally("invalid", f"An id must have 1 to {limits.ID_LENGTH} characters")
        frame: dict[str, object] = {"type": "command", "name": name, "args": args or {}}
        frame["seen"] = self.seq if seen is None else seen
        if faces:
            frame["faces"] = list(faces)
        if typed:
            frame["typed"] = list(typed)
        if anyway:
            frame["anyway"] = True
        ack = await self._request(id or secrets.token_urlsafe(12), frame, on_progress)
        return Reply(ack["seq"], ack["result"])

    async def query(
        self, name: str, args: JsonMap | None = None, *, on_progress: ProgressListener | None = None
    ) -> Any:
        frame = {"type": "query", "name": name, "args": args or {}}
        return (await self._request(secrets.token_urlsafe(12), frame, on_progress))["result"]

    def commits(self, after: int | None = None) -> AsyncIterator[ShownCommit]:
        """Every commit from now on, or from just `after` an earlier one, once and in order.

        After a reset, the numbers start from the new head.
        """
        live = self._streams.open()
        if self._ended:
            live.end(self._ended)
        return live if after is None else self._commits_after(after, self._streams.seq, live)

    def events(self, *types: str) -> AsyncIterator[Event]:
        """The events of `commits()` one by one: all of them, or those of these types."""
        unknown = [each for each in types if each not in EVENT_TYPES]
        if unknown and (not self.hash or self.view["table"]["system"] in SYSTEMS):
            raise refused_locally(
                "invalid", f"There is no event called {unknown[0]}.{near(unknown[0], EVENT_TYPES)}"
            )
        return self._events(self.commits(), types, unknown)

    def turns(self) -> AsyncIterator[Turn | None]:
        """Each change of turn from now on, by an undo too. None is the end of the fight."""
        self._turn_streams.add(stream := Stream[Turn | None]())
        if self._ended:
            stream.end(self._ended)
        return stream

    def character(self, name: str) -> str:
        """The id of the character with this name as people type it, or this first name."""
        return character_named(self.view, name)

    async def _events(
        self, commits: AsyncIterator[ShownCommit], types: Sequence[str], unknown: Sequence[str]
    ) -> AsyncIterator[Event]:
        if unknown:  # only the server knows those of another package's game
            await self.query("log", {"kinds": unknown, "after": self.seq})
        async for commit in commits:
            for event in commit["events"]:
                if not types or event["type"] in types:
                    yield event

    def _show(self, view: View) -> None:
        self.view = view
        if (turn := turn_in(view)) != self._turn:
            self._turn = turn
            for stream in self._turn_streams:
                stream.put(turn)

    async def _commits_after(self, after: int, joined: int, live: CommitStream) -> AsyncIterator[ShownCommit]:
        while after < joined:
            limit = min(joined - after, limits.LOG_PAGE)
            page = (await self.query("log", {"after": after, "limit": limit}))["commits"]
            after = page[-1]["seq"] if page else joined  # empty only after a reset
            for commit in page:
                yield commit
        async for commit in live:
            if not joined < commit["seq"] <= after:
                yield commit

    async def _request(self, frame_id: str, frame: JsonMap, on_progress: ProgressListener | None) -> Any:
        if self._ended:
            raise self._ended
        data = self._transport.encode({**frame, "id": frame_id})
        pending = _Pending(data, asyncio.get_running_loop().create_future(), on_progress)
        if self._pending.setdefault(frame_id, pending) is not pending:
            raise ValueError(f"The id {frame_id} is still waiting for its answer")
        try:
            await self._resend(frame_id)
            return await pending.answer
        finally:
            del self._pending[frame_id]

    async def _resend(self, frame_id: str, delay_s: float = 0) -> None:
        if delay_s:
            await asyncio.sleep(delay_s)
        if self.connected and frame_id in self._pending:
            with suppress(Disconnected):  # it is resent after reconnecting
                await self._transport.send(self._pending[frame_id].data)

    async def _connect(self) -> None:
        self._transport = await Transport.open(self._url, self._encoding)
        hello: dict[str, object] = {"type": "hello", "token": self._token}
        if self.hash:
            hello["after"] = {"seq": self.seq, "hash": self.hash}
        try:
            welcome = await self._transport.exchange(hello)
        except BaseException:
            await self._transport.close()
            raise
        self.table, self.seat, self.role = welcome["table"], welcome["seat"], welcome["role"]
        self.online = welcome["online"]
        self._show(welcome["view"])
        self.resets += bool(welcome.get("reset"))
        if not self.hash or welcome.get("reset"):
            self._streams.start_after(welcome["seq"])
        self.seq, self.hash = welcome["seq"], welcome["hash"]
        self.connected = True
        await self._fetch_gap()
        for frame_id in list(self._pending):
            await self._resend(frame_id)

    async def _listen(self) -> None:
        try:
            while True:
                await self._receive_until_lost()
                self._on_status("lost")
                resets = self.resets
                async with asyncio.timeout(self._patience_s):
                    await self._reconnect()
                self._on_status("reset" if self.resets > resets else "back")
        except Unauthorized as fault:
            self._end(fault)
        except TimeoutError:
            self._end(Disconnected(f"The server has not come back in {self._patience_s:g} seconds"))
        except Exception as fault:  # Whoever waits on this client must not wait for ever.
            self._end(Disconnected(f"The client has stopped: {fault!r}"))

    async def _receive_until_lost(self) -> None:
        try:
            while True:
                await self._handle_frame(await self._transport.receive())
        except Unauthorized:
            raise
        except RollbookError:
            self.connected = False
            await self._transport.close()

    async def _reconnect(self) -> None:
        delay_s = FIRST_DELAY_S
        while not self.connected:
            await asyncio.sleep(delay_s * random.uniform(0.5, 1))
            delay_s = min(2 * delay_s, LONGEST_DELAY_S)
            try:
                await self._connect()
            except Unauthorized:
                raise
            except RollbookError:
                self.connected = False

    async def _handle_frame(self, frame: Any) -> None:
        if frame["type"] == "commit":
            self._show(patched(self.view, frame["patch"]))
            self.seq, self.hash = frame["seq"], frame["hash"]
            self._streams.offer([frame])
        elif frame["type"] == "online":
            self.online = frame["seats"]
        elif frame["type"] == "progress":
            if (pending := self._pending.get(frame["call"])) and pending.on_progress:
                # Through the loop, so that a listener which raises cannot stop the client.
                asyncio.get_running_loop().call_soon(pending.on_progress, frame["percent"])
        elif frame["type"] == "error" and (
            frame["code"] == "unauthorized" or frame.get("id") == _GAP_QUERY_ID
        ):
            raise refused(frame)
        elif frame.get("id") == _GAP_QUERY_ID:
            self._streams.offer(frame["result"]["commits"])
            await self._fetch_gap()
        elif (pending := self._pending.get(frame.get("id"))) and not pending.answer.done():
            if frame["type"] != "error":
                pending.answer.set_result(frame)
            elif frame["code"] == "unavailable":
                task = asyncio.create_task(self._resend(frame["id"], random.uniform(0.2, 0.6)))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            else:
                pending.answer.set_exception(refused(frame))

    async def _fetch_gap(self) -> None:
        if self._streams.seq < self.seq:
            args = {"after": self._streams.seq, "limit": limits.LOG_PAGE}
            await self._transport.send(
                self._transport.encode({"type": "query", "id": _GAP_QUERY_ID, "name": "log", "args": args})
            )

    def _end(self, fault: RollbookError | None) -> None:
        self.connected = False
        self._ended = self._ended or fault or Disconnected("The client has been closed")
        self._streams.end(fault)
        for stream in self._turn_streams:
            stream.end(fault)
        for pending in self._pending.values():
            if not pending.answer.done():
                pending.answer.set_exception(self._ended)
