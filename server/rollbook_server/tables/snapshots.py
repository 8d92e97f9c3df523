"""Snapshots: a cache of the state at a commit. If absent, stale or damaged, it is rebuilt from the log."""

import sys
import zlib
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from types import ModuleType

import msgpack

import rollbook_domain
import rollbook_events
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.registry import System
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Table
from rollbook_domain.interface.system import RuleSystem
from rollbook_events.codec import from_plain, to_plain
from rollbook_events.refusal import Refusal

_CHECKSUM_BYTES = 32


@cache
def code_version(system: System) -> bytes:
    """A digest of the code that folds this system's events, so that nobody has to raise a number."""
    modules = [rollbook_events.__name__, rollbook_domain.__name__, type(system).__module__]
    modules += [each.__name__ for each in system.adds.modules]
    code = sha256(Path(__file__).read_bytes())
    for name in sorted({each.partition(".")[0] for each in modules}):
        for source in _sources(sys.modules[name]):
            code.update(source.read_bytes())
    return code.digest()


def _sources(top: ModuleType) -> list[Path]:
    folders = getattr(top, "__path__", None)
    if folders is None:
        return [Path(str(top.__file__))]
    return sorted(source for folder in folders for source in Path(folder).rglob("*.py"))


def pack_state(state: State) -> bytes:
    """A header, then a record for each fact. One call on the whole state would hold the GIL too long."""
    system, packer = state.game.system, msgpack.Packer(default=sorted)
    records = [packer.pack([state.seq, state.hash, state.newest_play, to_plain(state.table)])]
    for name, values in state.game.facets.items():
        holds = system.registry.facets[name].holds
        records += [packer.pack([name, key, to_plain(value, holds)]) for key, value in values.items()]
    body = zlib.compress(b"".join(records), 1)
    return sha256(code_version(system) + body).digest() + body


def unpack_state(system: RuleSystem, data: bytes) -> State | None:
    checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != sha256(code_version(system) + body).digest():
        return None
    records = msgpack.Unpacker(BytesIO(zlib.decompress(body)), strict_map_key=False, max_buffer_size=0)
    seq, commit_hash, newest_play, table = next(records)
    decode = system.registry.events.decoder.from_plain
    facets: dict[str, dict[str, object]] = {}
    try:
        for name, key, value in records:
            facets.setdefault(name, {})[key] = decode(value, system.registry.facets[name].holds)  # type: ignore[arg-type]
        return State(seq, commit_hash, from_plain(table, Table), Game(system, facets), newest_play)
    except Refusal:
        return None
