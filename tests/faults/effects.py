"""What commands leave outside their own log (forks, imports and backups), and the promises about each."""

from typing import NamedTuple

from faults.checker import stored_log
from faults.errands import export
from rollbook_clients.client import Client, Host, Unauthorized
from rollbook_domain.audit.verify import verify
from rollbook_events.refusal import Refusal
from rollbook_events.table import TableCopied, TableForked
from rollbook_server.store.keys import keys_of
from support.exports import lines_in
from support.servers import HOST_KEY


class Copy(NamedTuple):
    """A listed table that no party plays at."""

    name: str
    log: list
    expires: bool
    export: bytes  # taken after a roll, which needs the copy's own seeds


class Effects(NamedTuple):
    copies: dict  # by table
    opened: dict  # each acknowledged token: the table at which it seats a GM, or None
    backups: dict  # by the server's port, and then by path in its data folder


async def gather_effects(rig):
    url, copies, opened = rig.servers[0].url, {}, {}
    async with Host(url, HOST_KEY) as host:
        for listed in (await host.call("tables.list"))["tables"]:
            if (table := listed["table"]) in {party.table for party in rig.parties}:
                continue
            log, redis = stored_log(rig.redis, table), rig.redis.primary_for(table).client
            expires = any(redis.pttl(key) != -1 for key in (keys_of(table).log, keys_of(table).commands))
            async with Client(url, (await host.call("table.link", {"table": table}))["token"]) as gm:
                await gm.command("roll", {"dice": "1d20"})
                copies[table] = Copy(listed["name"], log, expires, await export(gm))
    for party in rig.parties:
        tokens = {ack.result.get("token") for ack in _answers(party, "fork")}
        for token in (tokens | {each.token for each in party.imports}) - {None}:
            opened[token] = await _table_opened_by(url, token)
    return Effects(copies, opened, {server.port: _backups_in(server.data) for server in rig.servers})


async def _table_opened_by(url, token):
    try:
        async with Client(url, token) as client:
            return client.table if client.role == "gm" else None
    except Unauthorized:
        return None


def _backups_in(data):
    return {path.relative_to(data).as_posix(): path.read_bytes() for path in data.glob("backups/*.jsonl")}


def _answers(party, name):
    return [ack for acks in party.gm.acknowledged.values() for ack in acks if ack.name == name]


def effect_violations(parties, logs, effects):
    """A line for each broken promise."""
    origins = {}  # the name of each copy that was asked for: how many commits it takes over, and their head
    for party, log in zip(parties, logs, strict=True):
        for forked in (each for commit in log for each in commit.events(TableForked)):
            origins[forked.name] = forked.at, log[forked.at - 1].hash
        origins |= {each.name: (each.commits, each.head) for each in party.imports}
        yield from _acknowledged_copies(party, effects)
        yield from _acknowledged_backups(party, log, effects.backups)
    for table, copy in effects.copies.items():
        if not _is_whole(copy, origins.get(copy.name)):
            yield f"half made: {table}, {copy.name}, is not a lasting copy of what was asked for"
        if fault := _fault_in(copy.export):
            yield f"unverified: {table}, {copy.name}: {fault}"
    for folder in effects.backups.values():
        yield from (f"unverified: {path}: {fault}" for path in folder if (fault := _fault_in(folder[path])))


def _acknowledged_copies(party, effects):
    made = {
        (ack.args["name"], ack.result["table"], ack.result.get("token")) for ack in _answers(party, "fork")
    }
    made |= {(each.name, each.table, each.token) for each in party.imports if each.table}
    for name, table, token in made:
        listed = [each for each, copy in effects.copies.items() if copy.name == name]
        if listed != [table]:
            yield f"not once: {name} was acknowledged as {table}, and is listed as {listed}"
        if effects.opened.get(token) != table:
            yield f"dead token: one that was acknowledged for {name} does not seat its GM"
    yield from (f"turned away: {each.name}: {each.refusal}" for each in party.imports if each.refusal)


def _is_whole(copy, origin):
    *taken, own = copy.log
    opens = any(own.events(TableCopied))
    return bool(taken) and (len(taken), taken[-1].hash) == origin and opens and not copy.expires


def _acknowledged_backups(party, log, backups):
    """The file that was named holds the session's end, on the server that answered."""
    for ack in _answers(party, "session.end"):
        lines = lines_in(backups[ack.port].get(ack.result.get("backup"), b""))
        held = [line["hash"] for line in lines if line.get("seq") == ack.seq]
        if not held or held != [commit.hash for commit in log if commit.seq == ack.seq]:
            yield f"no backup: nothing holds the session of {party.table} that ended at {ack.seq}"


def _fault_in(data):
    try:
        verify(lambda: [data])
    except Refusal as refusal:
        return refusal.message
    return None
