"""The `Store` protocol, implemented on Redis."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

import orjson

from rollbook_server.store import durability, picture_scripts, scripts, wakeups
from rollbook_server.store.interface import (
    Appended,
    Charge,
    Conflict,
    Entry,
    Head,
    Piece,
    Repeat,
    Store,
    StoreUnavailable,
    TableRecord,
)
from rollbook_server.store.keys import DELETED, HOST_KEY, TABLES, keys_of
from rollbook_server.store.pipeline import ReplicasBehind
from rollbook_server.store.router import Router
from rollbook_server.store.url import StoreUrl, parse_url
from rollbook_server.store.wakeups import Wakeups

STAGED_LIFETIME_MS = 3_600_000
ONLINE_LIFETIME_MS = 45_000
STAGE_BATCH_ENTRIES = 250  # A script blocks Redis while it runs.
PICTURE_PIECE_BYTES = 256 * 1024
SIGN_OFF_TIMEOUT_S = 1.0

_APPENDED = Appended()


async def connect(url: str, *, replicas: int = 0) -> "RedisStore":
    """Raises ValueError for a bad URL, and StoreUnavailable if Redis does not answer.

    With `replicas`, a write is acknowledged only once that many replicas hold it.
    """
    if replicas < 0:
        raise ValueError(f"The number of replicas to wait for is 0 or more, not {replicas}.")
    store = RedisStore(parse_url(url), replicas)
    try:
        await store.ping()
    except BaseException:
        await store.close()
        raise
    return store


class RedisStore(Store):
    """Connects on first use, and again after a failure."""

    def __init__(self, url: StoreUrl, replicas: int) -> None:
        self._url = url
        self._replicas = replicas
        self._process = secrets.token_hex(8).encode()
        self._router = Router(url, replicas, lambda address: self._wakeups.reconnect(address))
        self._wakeups: Wakeups = Wakeups(self._router.topology, url.login, self._process)
        self._online_tables: set[str] = set()

    async def close(self) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(SIGN_OFF_TIMEOUT_S):
                    leaving = [self.set_online(table, ()) for table in self._online_tables]
                    await asyncio.gather(*leaving, return_exceptions=True)
        finally:
            await self._wakeups.close()
            await self._router.close()

    async def ping(self) -> None:
        await self._router.topology.refresh()
        for address in self._router.topology.primaries:
            await self._router.call_at(address, ("PING",))
            await self._router.check_primary(address)

    async def durability_warnings(self) -> list[str]:
        warnings = []
        for address in self._router.topology.primaries:
            warnings += await durability.warnings_for(self._router, address)
        if self._url.kind != "single" and not self._replicas:
            warnings.append(durability.FAILOVER_WARNING)
        return warnings

    async def wakeup_warnings(self) -> list[str]:
        warnings = []
        for address in self._router.topology.primaries:
            warnings += await wakeups.warnings_for(address, self._url.login)
        return warnings

    async def host_key(self, candidate: str) -> str:
        earlier = await self._router.call(HOST_KEY, ("SET", HOST_KEY, candidate, "NX", "GET"))
        return candidate if earlier is None else str(earlier, "utf-8")

    # The log

    async def append(
        self, table: str, entry: Entry, previous_hash: str, leading: Sequence[Entry] = ()
    ) -> Appended | Repeat | Conflict:
        keys, head = keys_of(table), f"{entry.seq - len(leading) - 1}:{previous_hash}"
        command = (
            "EVALSHA", scripts.APPEND, b"2", keys.log, keys.commands,
            entry.command_key, head, entry.seq, entry.hash, entry.data,
            self._process, b"1" if keys.wake in self._wakeups.subscribed else b"0",
            *(field for each in leading for field in (each.seq, each.data)), keys.wake,
        )  # fmt: skip
        wake = ("SPUBLISH", keys.wake, self._process)
        outcome = await self._router.call(keys.log, command, durable=True, if_migrated=wake)
        if outcome == 0:
            return _APPENDED
        return Repeat(outcome) if outcome > 0 else Conflict(held=outcome == -2)

    async def hold(self, table: str, seconds: int) -> bool:
        return bool(await self._run(scripts.HOLD, table, self._process, seconds))

    async def probe(self, table: str, command_key: str = "") -> tuple[Head, int | None]:
        if command_key and self._replicas:
            try:
                head, seq = await self._run(scripts.PROBE_FOR_REPLICAS, table, command_key, durable=True)
            except ReplicasBehind as behind:
                head, seq = behind.reply
                if seq is not None:
                    raise
        else:
            # Look a command up on the append pipeline, so that the lookup follows any append of it in flight.
            key = keys_of(table).commands
            head, seq = await self._router.call(
                key, ("HMGET", key, "", command_key), durable=bool(command_key)
            )
        head_seq, _, head_hash = (head or b"0:").decode().partition(":")
        return Head(int(head_seq), head_hash), int(seq) if command_key and seq else None

    async def read(self, table: str, after: int, limit: int) -> list[bytes]:
        if limit <= 0:
            return []
        log = keys_of(table).log
        entries = await self._router.call(log, ("XRANGE", log, max(after, 0) + 1, "+", "COUNT", limit))
        return [fields[1] for _, fields in entries]

    # Tables

    async def stage(self, table: str, entries: Sequence[Entry], *, repeatable: bool = False) -> None:
        after = entries[0].seq - 1 if entries else (await self.probe(table))[0].seq
        if any(entry.seq != seq for seq, entry in enumerate(entries, after + 1)):
            raise ValueError("Staged entries must be numbered without gaps.")
        for start in range(0, len(entries) or 1, STAGE_BATCH_ENTRIES):
            batch = _flattened(entries[start : start + STAGE_BATCH_ENTRIES])
            outcome = await self._run(
                scripts.STAGE, table, STAGED_LIFETIME_MS, after + start, int(repeatable), *batch
            )
            if outcome == b"published" and repeatable:
                return
            if outcome == b"missing":
                raise StoreUnavailable(f"The entries staged for table {table} have expired or been lost.")
            if outcome != b"staged":
                raise ValueError(f"Cannot stage entry {after + start + 1} of {table}: {outcome.decode()}.")

    async def publish(
        self, record: TableRecord, head: Head | None = None, *, repeatable: bool = False
    ) -> None:
        # List the id first: a listed id with no record is ignored, but an unlisted table would be lost.
        await self._router.call(TABLES, ("SADD", TABLES, record.id), durable=True)
        fields = (
            "name", record.name, "system", record.system,
            "created_ms", record.created_ms, "copied", record.copied,
        )  # fmt: skip
        staged, mark = f"{head.seq}:{head.hash}" if head else "", ("repeats", 0) if repeatable else ()
        if not await self._run(
            scripts.PUBLISH, record.id, staged, *fields, *mark, "secret", record.secret, durable=True
        ):
            if not repeatable:  # or another attempt may have listed it
                await self._router.call(TABLES, ("SREM", TABLES, record.id))
            raise StoreUnavailable(f"What was staged for table {record.id} has expired or been lost.")

    async def record(self, table: str, *, durable: bool = False) -> TableRecord | None:
        key, fields = keys_of(table).record, ("name", "system", "created_ms", "secret", "copied")
        if durable and self._replicas:
            found = await self._run(scripts.RECORD_FOR_REPLICAS, table, *fields, durable=True)
        else:
            found = await self._router.call(key, ("HMGET", key, *fields))
        name, system, created_ms, secret, copied = found
        if name is None:
            return None
        return TableRecord(
            table, name.decode(), system.decode(), int(created_ms), secret, (copied or b"").decode()
        )

    async def tables(self) -> list[TableRecord]:
        listed = await self._router.call(TABLES, ("SMEMBERS", TABLES))
        records = await asyncio.gather(*(self.record(table.decode()) for table in listed))
        return sorted(filter(None, records), key=lambda record: (record.created_ms, record.id))

    async def rename(self, table: str, name: str, seq: int) -> None:
        await self._run(scripts.RENAME, table, name, seq, durable=True)

    async def delete(self, table: str) -> None:
        await self._run(scripts.DELETE, table, self._process, durable=True)
        await self._router.call(TABLES, ("SREM", TABLES, table))

    async def save_tombstone(self, table: str, secret: bytes) -> None:
        await self._router.call(DELETED, ("HSET", DELETED, table, secret))

    async def tombstone(self, table: str) -> bytes | None:
        secret: bytes | None = await self._router.call(DELETED, ("HGET", DELETED, table))
        return secret

    # Alerts

    async def alert_setting(self, table: str, seat: str) -> bytes | None:
        key = keys_of(table).record
        setting: bytes | None = await self._router.call(key, ("HGET", key, f"alerts:{seat}"))
        return setting

    async def save_alert_setting(
        self, table: str, seat: str, setting: bytes | None, *, replacing: bytes | None = None
    ) -> None:
        values = (setting or b"", replacing) if replacing else (setting or b"",)
        await self._run(scripts.SAVE_ALERT_SETTING, table, f"alerts:{seat}", *values, durable=True)

    # Snapshots

    async def save_snapshot(
        self, table: str, seq: int, data: bytes, replacing_from: int | None = None
    ) -> None:
        await self._run(scripts.SAVE_SNAPSHOT, table, seq, b"%d:%b" % (seq, data), replacing_from or seq)

    async def snapshot_at_or_before(self, table: str, seq: int) -> tuple[int, bytes] | None:
        found = await self._run(scripts.FIND_SNAPSHOT, table, seq)
        if found is None:
            return None
        found_seq, _, data = found.partition(b":")
        return int(found_seq), data

    async def drop_snapshot(self, table: str, seq: int) -> None:
        await self._run(scripts.DROP_SNAPSHOT, table, seq)

    # Summaries of the log

    async def save_summary(self, table: str, stretch: int, data: bytes) -> None:
        await self._run(scripts.SAVE_SUMMARY, table, stretch, data)

    async def summaries(self, table: str, stretches: Sequence[int]) -> list[bytes]:
        key = keys_of(table).summaries
        return [each or b"" for each in await self._router.call(key, ("HMGET", key, *stretches))]

    # Pictures

    async def store_picture(
        self, table: str, picture: str, data: bytes, account: str, cost: int, quota: int | None = None
    ) -> bool:
        pieces = (data[at : at + PICTURE_PIECE_BYTES] for at in range(0, len(data), PICTURE_PIECE_BYTES))
        terms = (picture, account, cost, "" if quota is None else quota)
        return bool(await self._run(picture_scripts.STORE, table, *terms, *pieces, durable=True))

    async def has_picture(self, table: str, picture: str, account: str | None = None) -> bool:
        key, field = keys_of(table).pictures, picture if account is None else f"{picture}/{account}"
        return bool(await self._router.call(key, ("HEXISTS", key, field)))

    async def picture_piece(self, table: str, picture: str, number: int) -> Piece | None:
        key = keys_of(table).pictures
        pieces, data = await self._router.call(key, ("HMGET", key, picture, f"{picture}:{number}"))
        return None if pieces is None else Piece(data or b"", int(pieces))

    async def picture_charges(self, table: str) -> list[Charge]:
        found = await self._run(picture_scripts.CHARGES, table)
        return [Charge(picture.decode(), account.decode(), int(cost)) for picture, account, cost in found]

    async def remove_picture(self, table: str, picture: str, account: str | None = None) -> None:
        accounts = () if account is None else (account,)
        await self._run(picture_scripts.REMOVE, table, picture, *accounts, durable=True)

    # Other processes

    async def watch(self, table: str, wake: Callable[[], None]) -> None:
        await self._wakeups.watch(keys_of(table).wake, wake)

    async def unwatch(self, table: str) -> None:
        self._wakeups.unwatch(keys_of(table).wake)

    async def set_online(self, table: str, seats: Collection[str]) -> None:
        if seats:
            self._online_tables.add(table)
        else:
            self._online_tables.discard(table)
        listed = orjson.dumps(sorted(set(seats)))
        await self._run(scripts.SET_ONLINE, table, self._process, listed, ONLINE_LIFETIME_MS)

    async def online(self, table: str) -> set[str]:
        return {seat for listed in await self._run(scripts.ONLINE, table) for seat in orjson.loads(listed)}

    async def _run(self, sha: bytes, table: str, *arguments: str | bytes | int, durable: bool = False) -> Any:
        keys = keys_of(table)
        named = [getattr(keys, name) for name in scripts.KEY_NAMES[sha]]
        return await self._router.call(
            keys.log, ("EVALSHA", sha, len(named), *named, *arguments, keys.wake), durable=durable
        )


def _flattened(entries: Sequence[Entry]) -> Iterator[str | bytes | int]:
    for entry in entries:
        yield from (entry.seq, entry.hash, entry.command_key, entry.data)
