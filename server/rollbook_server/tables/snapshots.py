"""Snapshots: a cache of the state at a commit. If absent, stale or damaged, it is rebuilt from the log."""

import zlib
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgpack

import rollbook_domain
import rollbook_events
from rollbook_domain.engine.game import FACETS, Game
from rollbook_domain.engine.state import State
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.engine.table import Table
from rollbook_events.codec import from_plain, to_plain
from rollbook_events.refusal import Refusal

_CHECKSUM_BYTES = 32


@cache
def _version() -> bytes:
    """A digest of the code that folds events, so that nobody has to remember to raise a number."""
    code = sha256()
    for package in (rollbook_events, rollbook_domain):
        for source in sorted(Path(package.__path__[0]).rglob("*.py")):
            code.update(source.read_bytes())
    return code.digest()


def pack_state(state: State) -> bytes:
    facets = {
        name: {key: to_plain(value, FACETS[name].holds) for key, value in values.items()}
        for name, values in state.game.facets.items()
    }
    fields = [state.seq, state.hash, state.newest_play, to_plain(state.table), facets]
    body = zlib.compress(msgpack.packb(fields, default=sorted), 1)
    return sha256(_version() + body).digest() + body


def unpack_state(system: RuleSystem, data: bytes) -> State | None:
    checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != sha256(_version() + body).digest():
        return None
    seq, commit_hash, newest_play, table, plain = msgpack.unpackb(zlib.decompress(body), strict_map_key=False)
    try:
        facets: dict[str, dict[str, object]] = {
            name: {key: from_plain(value, FACETS[name].holds) for key, value in values.items()}  # type: ignore[arg-type]
            for name, values in plain.items()
        }
        return State(seq, commit_hash, from_plain(table, Table), Game(system, facets), newest_play)
    except Refusal:
        return None
