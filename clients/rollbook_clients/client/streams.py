"""Commits in order, once each, although some arrive live and some are fetched after a lost connection."""

import asyncio
from collections.abc import Iterable
from typing import Self
from weakref import WeakSet

from rollbook_clients.client.errors import RollbookError
from rollbook_events.frames import ShownCommit


class CommitStream:
    def __init__(self) -> None:
        self.queue: asyncio.Queue[ShownCommit | RollbookError | None] = asyncio.Queue()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ShownCommit:
        item = await self.queue.get()
        if isinstance(item, dict):
            return item
        self.queue.put_nowait(item)  # so that every later read ends in the same way
        raise item or StopAsyncIteration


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
                stream.queue.put_nowait(commit)

    def end(self, fault: RollbookError | None) -> None:
        for stream in self._open:
            stream.queue.put_nowait(fault)
