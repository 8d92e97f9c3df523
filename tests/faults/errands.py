"""Work of many steps, of which one is under way whenever a fault strikes.

Each errand prepares what it needs, and returns the work itself, not yet begun.
"""

import asyncio
from base64 import b64encode
from contextlib import suppress
from typing import NamedTuple

from rollbook_clients.client import Disconnected, Host, Refused
from rollbook_domain.audit.verify import header_of
from support.servers import HOST_KEY

_PIECE_BYTES = 256 * 1024


class Import(NamedTuple):
    """One attempt. It has a `table` and a `token` if it was acknowledged."""

    name: str
    commits: int
    head: str
    table: str | None = None
    token: str | None = None
    refusal: str | None = None


async def export(client):
    await client.query("export.start")
    pieces = [await client.query("export.next")]
    while not pieces[-1]["last"]:
        pieces.append(await client.query("export.next"))
    return "".join(piece["text"] for piece in pieces).encode()


async def revise(party, chance):
    first, second = [await party.gm.wound() for _ in range(2)]
    edits = [{"op": "change", "seq": first, "args": {"amount": 2}}, {"op": "strike", "seq": second}]
    edits += [party.gm.insertion(first) for _ in range(chance.randint(1, 5))]
    return party.gm.send("revise", {"edits": edits}, twice=chance.random() < 0.7)


async def fork(party, chance):
    gm = party.gm
    at = chance.choice([{}, {"at": chance.randint(gm.ready_at, gm.last_acknowledged)}])
    name = f"Fork {chance.getrandbits(48):x}"
    return gm.send("fork", {"name": name, **at}, twice=chance.random() < 0.7)


async def end_session(party, chance):
    await party.gm.send("session.start", {"title": "Another night"})  # refused if one is going
    return party.gm.send("session.end", {}, twice=chance.random() < 0.7)


async def import_export(party, chance):
    while True:
        # The last fault may still cost the connection, and with it the export.
        with suppress(Refused):
            return _import_until_acknowledged(party, await export(party.gm.client))
        await asyncio.sleep(0.2)


async def _import_until_acknowledged(party, data):
    """An import has no id, so a host who gets no answer starts another."""
    header = header_of(lambda: [data])
    while True:
        attempt = Import(f"Import {len(party.imports)} of {party.table}", header.commits, header.head)
        try:
            done = await _import(f"ws://127.0.0.1:{party.host_proxy.port}/ws", attempt.name, data)
        except (Disconnected, Refused) as failure:
            final = isinstance(failure, Refused) and failure.code != "unavailable"
            party.imports.append(attempt._replace(refusal=str(failure) if final else None))
            if final:
                return
            await asyncio.sleep(1)
        else:
            party.imports.append(attempt._replace(table=done["table"], token=done["token"]))
            return


async def _import(url, name, data):
    async with Host(url, HOST_KEY) as host:
        answer = await host.call("import.start", {"size": len(data), "name": name})
        while "token" not in answer:
            piece, data = data[:_PIECE_BYTES], data[_PIECE_BYTES:]
            answer = await host.call("import.next", {"data": b64encode(piece).decode()})
        return answer


ERRANDS = (revise, fork, end_session, import_export)
STAGING = (fork, import_export)
