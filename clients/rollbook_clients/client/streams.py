"""Commits in order, once each, although some arrive live and some are fetched after a lost connection."""

import asyncio
from collections.abc import Iterable
from typing import Self
from weakref import WeakSet

from rollbook_clients.client.errors import RollbookError
from rollbook_events.frames import ShownCommit


class Stream:
    def __init__(self) -> None:
        self.queue: asyncio.Queue[ShownCommit | RollbookError | None] = asyncio.Queue()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> ShownCommit:
        item = await self.queue.get()
        if isinstance(item, dict):
            return item
        self.queue.put_nowait(item)  # An end stays an end.
        raise item or StopAsyncIteration


class Streams:
    def __init__(self) -> None:
        self.seq = 0  # of the last commit handed on
        self._early: dict[int, ShownCommit] = {}  # these wait for a gap to be filled
        self._open: WeakSet[Stream] = WeakSet()  # a stream that nobody holds must not pile up commits

    def open(self) -> Stream:
        stream = Stream()
        self._open.add(stream)
        return stream

    def start_after(self, seq: int) -> None:
        self.seq, self._early = seq, {}

    def offer(self, commits: Iterable[ShownCommit]) -> None:
        self._early |= {commit["seq"]: commit for commit in commits if commit["seq"] > self.seq}
        while commit := self._early.pop(self.seq + 1, None):
            self.seq += 1
            for stream in self._open:
                stream.queue.put_nowait(commit)

    def end(self, fault: RollbookError | None) -> None:
        for stream in self._open:
            stream.queue.put_nowait(fault)
