"""Keeps a summary of each old stretch of a long log, so that a narrowed page can pass over most of them.

Like snapshots, summaries are a cache in the store. They are made in the background, and a stretch that has
none is simply read.
"""

import asyncio
import logging
import zlib
from collections.abc import Sequence
from functools import partial
from hashlib import sha256

import msgpack

from rollbook_domain.engine.registry import System
from rollbook_domain.engine.table import Table
from rollbook_domain.views.log_queries import ReadLog
from rollbook_domain.views.log_summaries import Heard, summarize
from rollbook_events.audience import Viewer
from rollbook_events.commit import unpack_commit
from rollbook_server.store import Store, StoreUnavailable
from rollbook_server.tables.cache_versions import wording_version
from rollbook_server.tables.table_log import Diverged, TableLog

STRETCH = 250
UNSUMMARIZED = 1_000  # the newest commits are quick to read, and a failover could still replace them
SUMMARIES_AT_ONCE = 100
_CHECKSUM_BYTES = 16

log = logging.getLogger(__name__)


class LogIndex:
    """Stretch N is the commits after N × `STRETCH`, up to and with (N + 1) × `STRETCH`."""

    def __init__(self, store: Store, table: str, system: System, table_log: TableLog) -> None:
        self._store, self._table, self._system, self._log = store, table, system, table_log
        self._summarized = 0  # stretches, from the first, that are known to have a summary
        self.extending: asyncio.Task[None] | None = None

    @property
    def _due(self) -> int:
        return (self._log.state.seq - UNSUMMARIZED) // STRETCH

    def extend_if_due(self) -> None:
        if self._summarized < self._due and (self.extending is None or self.extending.done()):
            self.extending = asyncio.create_task(self._extend())

    def close(self) -> None:
        if self.extending:
            self.extending.cancel()

    async def ruled_out(self, question: ReadLog, viewer: Viewer, stretches: range) -> set[int]:
        """Those of the stretches in which nothing that this viewer may see can match."""
        numbers, table = [each for each in stretches if each < self._due], self._log.state.table
        if not (numbers and question.can_use_summaries):
            return set()
        stored = await self._store.summaries(self._table, numbers)

        def judge() -> set[int]:
            # A summary may be older than a withdrawal, and must not tell of what was withdrawn.
            reworded = {stretch_of(seq) for seq in table.withdrawn}
            return {
                number
                for number, data in zip(numbers, stored, strict=True)
                if number not in reworded
                and (summary := self._unpack(number, data)) is not None
                and not question.might_match_in(summary, viewer, seqs_of(number))
            }

        return await self._log.lane.run(judge)

    async def _extend(self) -> None:
        try:
            # They are made in order, so the newest sound one shows where to go on.
            for number in reversed(range(self._summarized, self._due)):
                (data,) = await self._store.summaries(self._table, [number])
                if self._is_sound(number, data):
                    self._summarized = number + 1
                    break
            while (number := self._summarized) < self._due:
                seqs = seqs_of(number)
                stored = [each async for page in self._log.stored(seqs[0] - 1, seqs[-1]) for each in page]
                pack = partial(self._pack, number, stored, self._log.state.table)
                await self._store.save_summary(self._table, number, await self._log.lane.in_thread(pack))
                self._summarized += 1
        except (StoreUnavailable, Diverged):
            pass  # the next commit tries again
        except Exception:
            log.exception("A stretch of the log could not be summarized", extra={"table": self._table})
            self._summarized += 1

    def _pack(self, number: int, stored: Sequence[bytes], table: Table) -> bytes:
        commits = (unpack_commit(each, self._system.registry.events) for each in stored)
        body = zlib.compress(msgpack.packb(summarize(commits, table)))
        return self._checksum(number, body) + body

    def _unpack(self, number: int, data: bytes) -> list[Heard] | None:
        if not self._is_sound(number, data):
            return None
        parts = msgpack.unpackb(zlib.decompress(data[_CHECKSUM_BYTES:]), use_list=False)
        return [Heard(*each) for each in parts]

    def _is_sound(self, number: int, data: bytes) -> bool:
        return data[:_CHECKSUM_BYTES] == self._checksum(number, data[_CHECKSUM_BYTES:])

    def _checksum(self, number: int, body: bytes) -> bytes:
        covers = repr(seqs_of(number)).encode()
        return sha256(wording_version(self._system) + covers + body).digest()[:_CHECKSUM_BYTES]


def seqs_of(stretch: int) -> range:
    return range(stretch * STRETCH + 1, (stretch + 1) * STRETCH + 1)


def stretch_of(seq: int) -> int:
    return (seq - 1) // STRETCH
