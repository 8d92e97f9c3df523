"""The hash chain. Any leaf of a commit can be swapped for its digest, and the hash stays the same."""

from hashlib import sha256

import orjson

from rollbook_events.event import Stored

LEAVES = ("author", "command", "deed", "subjects")
_CANONICAL = orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER


def canonical(value: object) -> bytes:
    """JSON in UTF-8, with keys sorted by code point, no spaces, and only the escapes that JSON demands."""
    return orjson.dumps(value, option=_CANONICAL)


def digest(leaf: Stored) -> str:
    if len(leaf) == 1 and "digest" in leaf:
        return str(leaf["digest"])
    if "words" in leaf:
        leaf = {**leaf, "words": withheld(leaf["words"])}
    return sha256(orjson.dumps(leaf, option=_CANONICAL)).hexdigest()


def withheld(leaf: Stored) -> Stored:
    return {"digest": digest(leaf)}


def body_digest(record: Stored) -> str:
    """A digest of all of a commit but its number. It is all that a wholly withheld commit shows."""
    if "digest" in record:
        return str(record["digest"])
    body: Stored = {name: digest(record[name]) for name in LEAVES if name in record}
    body["time"] = record["time"]
    body["events"] = [digest(each) for each in record["events"]]
    return sha256(canonical(body)).hexdigest()


def commit_hash(previous_hash: str, record: Stored) -> str:
    """For the first commit, `previous_hash` is empty."""
    link = {"body": body_digest(record), "previous": previous_hash, "seq": record["seq"]}
    return sha256(canonical(link)).hexdigest()
