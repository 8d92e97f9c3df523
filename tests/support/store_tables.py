"""Small logs of opaque bytes, for testing the store without a game."""

import asyncio
import secrets

from rollbook_server.store import Entry, StoreUnavailable, TableRecord


def entry(seq, key=None):
    return Entry(seq, f"hash-{seq}", f"command-{seq}" if key is None else key, b"\x00\xff\r\n%d" % seq)


def record_of(table):
    return TableRecord(table, "Vault 13 ☢", "fallout", 1_800_000_000_000, b"\x00\xffsecret")


async def new_table(store, length=1):
    table = secrets.token_hex(6)
    await store.stage(table, [entry(seq) for seq in range(1, length + 1)])
    await store.publish(record_of(table))
    return table


async def append(store, table, seq):
    return await store.append(table, entry(seq), f"hash-{seq - 1}")


async def eventually(attempt, timeout_s=30):
    """The first true answer, of a plain or an async function, however long the store is away."""
    async with asyncio.timeout(timeout_s):
        while True:
            try:
                answer = attempt()
                if answer := await answer if asyncio.iscoroutine(answer) else answer:
                    return answer
            except StoreUnavailable:
                pass
            await asyncio.sleep(0.02)
