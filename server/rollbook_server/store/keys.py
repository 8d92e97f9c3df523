"""Redis key names. A table's keys share one hash tag, so that a Cluster keeps them in one slot."""

from functools import lru_cache
from typing import NamedTuple

TABLES = b"rollbook:tables"
DELETED = b"rollbook:deleted"  # A hash of each deleted table's id to its secret.
HOST_KEY = b"rollbook:host-key"
TRIAL_CHANNEL = b"rollbook:{trial}:wake"  # Named like a table's, so that an ACL treats it as one.


class TableKeys(NamedTuple):
    log: bytes  # A stream: commit N has the id N-0.
    commands: bytes  # A hash of command key to seq. The field "" holds the head, as "seq:hash".
    # Its field "held", as "deadline:process", keeps other processes from appending.
    record: bytes  # A hash, there once the table is published. A deleted fork leaves one with no name.
    # Its fields "alerts:SEAT" say where each seat's alerts go.
    snapshots: bytes  # A sorted set of "seq:data", scored by seq.
    summaries: bytes  # A hash of each stretch of the log, by number, to what it holds.
    online: bytes  # A hash of process id to "deadline:seats".
    pictures: bytes  # A hash: see picture_scripts.py.
    wake: bytes  # A sharded channel. Each message is the id of the process that sent it.


@lru_cache(maxsize=4096)
def keys_of(table: str) -> TableKeys:
    return TableKeys(*(f"rollbook:{{{table}}}:{name}".encode() for name in TableKeys._fields))
