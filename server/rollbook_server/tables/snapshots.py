"""Snapshots: a cache of the state at a commit. If absent, stale or damaged, it is rebuilt from the log."""

import zlib
from hashlib import sha256
from io import BytesIO

import msgpack

from rollbook_domain.engine.game import Game
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Table
from rollbook_domain.interface.system import RuleSystem
from rollbook_events.codec import from_plain, to_plain
from rollbook_events.refusal import Refusal
from rollbook_server.tables.cache_versions import events_known, state_version

_CHECKSUM_BYTES = 32


def pack_state(state: State) -> bytes:
    """A header, then a record for each fact. One call on the whole state would hold the GIL too long."""
    system, packer = state.game.system, msgpack.Packer(default=sorted)
    header = [state.seq, state.hash, state.newest_play, to_plain(state.table), events_known(system)]
    records = [packer.pack(header)]
    for name, values in state.game.facets.items():
        holds = system.registry.facets[name].holds
        records += [packer.pack([name, key, to_plain(value, holds)]) for key, value in values.items()]
    body = zlib.compress(b"".join(records), 1)
    return sha256(state_version(system) + body).digest() + body


def unpack_state(system: RuleSystem, data: bytes) -> State | None:
    checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != sha256(state_version(system) + body).digest():
        return None
    records = msgpack.Unpacker(BytesIO(zlib.decompress(body)), strict_map_key=False, max_buffer_size=0)
    seq, commit_hash, newest_play, table, known = next(records)
    if known > events_known(system):  # a later release made it, perhaps from events that must stop this one
        return None
    decode = system.registry.events.decoder.from_plain
    facets: dict[str, dict[str, object]] = {}
    try:
        for name, key, value in records:
            facets.setdefault(name, {})[key] = decode(value, system.registry.facets[name].holds)  # type: ignore[arg-type]
        return State(seq, commit_hash, from_plain(table, Table), Game(system, facets), newest_play)
    except Refusal:
        return None
