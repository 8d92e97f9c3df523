"""Commits in order, once each, although some arrive live and some are fetched after a lost connection."""

import asyncio
from collections.abc import Iterable
from typing import Generic, Self, TypeVar
from weakref import WeakSet

from rollbook_clients.client.errors import RollbookError
from rollbook_events.frames import ShownCommit

T = TypeVar("T")


class Stream(Generic[T]):
    def __init__(self) -> None:
        self._queue: asyncio.Queue[T | Exception] = asyncio.Queue()

    def put(self, item: T) -> None:
        self._queue.put_nowait(item)

    def end(self, fault: RollbookError | None) -> None:
        self._queue.put_nowait(fault or StopAsyncIteration())

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        item = await self._queue.get()
        if not isinstance(item, Exception):
            return item
        self._queue.put_nowait(item)  # so that every later read ends in the same way
        raise item


CommitStream = Stream[ShownCommit]


class CommitStreams:
    def __init__(self) -> None:
        self.seq = 0  # of the last commit delivered
        self._out_of_order: dict[int, ShownCommit] = {}  # held until the commits before them arrive
        self._open: WeakSet[CommitStream] = WeakSet()  # weak, so that an abandoned stream stops queueing

    def open(self) -> CommitStream:
        stream = CommitStream()
        self._open.add(stream)
        return stream

    def start_after(self, seq: int) -> None:
        self.seq, self._out_of_order = seq, {}

    def offer(self, commits: Iterable[ShownCommit]) -> None:
        self._out_of_order |= {commit["seq"]: commit for commit in commits if commit["seq"] > self.seq}
        while commit := self._out_of_order.pop(self.seq + 1, None):
            self.seq += 1
            for stream in self._open:
                stream.put(commit)

    def end(self, fault: RollbookError | None) -> None:
        for stream in self._open:
            stream.end(fault)
