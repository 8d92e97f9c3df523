"""A seat at a table, which keeps its view and outlasts its connections."""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self
from weakref import WeakSet

from rollbook_clients.client.errors import Disconnected, Refused, RollbookError
from rollbook_clients.client.line import Encoding, Line
from rollbook_events.audience import Role
from rollbook_events.frames import ShownCommit
from rollbook_events.patch import patched
from rollbook_events.plain import JsonMap

FIRST_DELAY_S = 0.1
LONGEST_DELAY_S = 5.0
_GAP = "gap"  # the id of the queries that fetch what was missed


class Reply(NamedTuple):
    seq: int
    result: Any


class _Pending(NamedTuple):
    data: bytes
    answer: "asyncio.Future[Any]"


class _Stream:
    def __init__(self) -> None:
        self.queue: asyncio.Queue[ShownCommit | RollbookError | None] = asyncio.Queue()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ShownCommit:
        item = await self.queue.get()
        if isinstance(item, dict):
            return item
        self.queue.put_nowait(item)
        raise item or StopAsyncIteration


class Client:
    """`async with Client(url, token) as table`. Commands wait through a lost connection, and apply once."""

    view: Any
    table: str
    seat: str
    role: Role
    online: Sequence[str]

    def __init__(self, url: str, token: str, *, encoding: Encoding = "msgpack") -> None:
        self._url, self._token, self._encoding = url, token, encoding
        self.seq, self.hash = 0, ""  # of the view
        self.connected = False
        self.resets = 0  # how often the server has lost commits that this client had seen
        self._streamed: tuple[int, str] | None = None
        self._early: list[ShownCommit] = []  # live commits that wait for a gap to be filled
        self._streams: WeakSet[_Stream] = WeakSet()
        self._pending: dict[str, _Pending] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._ended: RollbookError | None = None

    async def __aenter__(self) -> Self:
        await self._connect()
        self._tasks.add(asyncio.create_task(self._listen()))
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        self._end(None)
        await self._line.close()

    async def command(
        self, name: str, args: JsonMap | None = None, *, faces: Sequence[int] = (), anyway: bool = False
    ) -> Any:
        """Its result, once it is stored. The view has the change by then."""
        return (await self.send(name, args, faces=faces, anyway=anyway)).result

    async def send(
        self,
        name: str,
        args: JsonMap | None = None,
        *,
        faces: Sequence[int] = (),
        anyway: bool = False,
        id: str | None = None,
        seen: int | None = None,
    ) -> Reply:
        """Like `command`, with the commit's number too, and control of the command's `id` and `seen`."""
        frame: dict[str, object] = {"type": "command", "name": name, "args": args or {}}
        frame["seen"] = self.seq if seen is None else seen
        if faces:
            frame["faces"] = list(faces)
        if anyway:
            frame["anyway"] = True
        ack = await self._request(id or secrets.token_urlsafe(12), frame)
        return Reply(ack["seq"], ack["result"])

    async def query(self, name: str, args: JsonMap | None = None) -> Any:
        frame = {"type": "query", "name": name, "args": args or {}}
        return (await self._request(secrets.token_urlsafe(12), frame))["result"]

    def commits(self) -> AsyncIterator[ShownCommit]:
        """Every commit from this call on, once and in order. After a reset, from the new head."""
        stream = _Stream()
        self._streams.add(stream)
        if self._ended:
            stream.queue.put_nowait(self._ended)
        return stream

    async def _request(self, frame_id: str, frame: JsonMap) -> Any:
        if self._ended:
            raise self._ended
        pending = _Pending(
            self._line.encode({**frame, "id": frame_id}), asyncio.get_running_loop().create_future()
        )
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
            with suppress(Disconnected):  # it goes again after the next welcome
                await self._line.send(self._pending[frame_id].data)

    async def _connect(self) -> None:
        self._line = await Line.open(self._url, self._encoding)
        hello: dict[str, object] = {"type": "hello", "token": self._token}
        if self._streamed:
            hello["after"] = {"seq": self.seq, "hash": self.hash}
        try:
            welcome = await self._line.exchange(hello)
        except BaseException:
            await self._line.close()
            raise
        self.table, self.seat, self.role = welcome["table"], welcome["seat"], welcome["role"]
        self.view, self.online = welcome["view"], welcome["online"]
        self.seq, self.hash, self._early = welcome["seq"], welcome["hash"], []
        self.resets += bool(welcome.get("reset"))
        if self._streamed is None or welcome.get("reset"):
            self._streamed = self.seq, self.hash
        self.connected = True
        await self._fetch_gap()
        for frame_id in list(self._pending):
            await self._resend(frame_id)

    async def _listen(self) -> None:
        delay_s = FIRST_DELAY_S
        while True:
            try:
                if not self.connected:
                    await self._connect()
                    delay_s = FIRST_DELAY_S
                await self._hear(await self._line.receive())
            except RollbookError as fault:
                self.connected = False
                await self._line.close()
                if isinstance(fault, Refused) and fault.code == "unauthorized":
                    return self._end(fault)
                await asyncio.sleep(delay_s * random.uniform(0.5, 1))
                delay_s = min(2 * delay_s, LONGEST_DELAY_S)

    async def _hear(self, frame: Any) -> None:
        if frame["type"] == "commit":
            self.view, self.seq, self.hash = patched(self.view, frame["patch"]), frame["seq"], frame["hash"]
            self._early.append(frame)
            self._stream(())
        elif frame["type"] == "online":
            self.online = frame["seats"]
        elif frame["type"] == "error" and (frame["code"] == "unauthorized" or frame.get("id") == _GAP):
            raise Refused(frame)
        elif frame.get("id") == _GAP:
            self._stream(frame["result"]["commits"])
            await self._fetch_gap()
        elif (pending := self._pending.get(frame.get("id"))) and not pending.answer.done():
            if frame["type"] != "error":
                pending.answer.set_result(frame)
            elif frame["code"] == "unavailable":
                task = asyncio.create_task(self._resend(frame["id"], random.uniform(0.2, 0.6)))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            else:
                pending.answer.set_exception(Refused(frame))

    async def _fetch_gap(self) -> None:
        if self._streamed and self._streamed[0] < self.seq:
            args = {"after": self._streamed[0], "limit": 500}
            await self._line.send(
                self._line.encode({"type": "query", "id": _GAP, "name": "log", "args": args})
            )

    def _stream(self, fetched: Sequence[ShownCommit]) -> None:
        assert self._streamed is not None
        for commit in (*fetched, *self._early):
            if commit["seq"] == self._streamed[0] + 1:
                self._streamed = commit["seq"], commit["hash"]
                for stream in self._streams:
                    stream.queue.put_nowait(commit)
        self._early = [commit for commit in self._early if commit["seq"] > self._streamed[0]]

    def _end(self, fault: RollbookError | None) -> None:
        self.connected = False
        self._ended = self._ended or fault or Disconnected("The client has been closed")
        for stream in self._streams:
            stream.queue.put_nowait(fault)
        for pending in self._pending.values():
            if not pending.answer.done():
                pending.answer.set_exception(self._ended)
