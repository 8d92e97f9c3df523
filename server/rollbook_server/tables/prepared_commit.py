"""The pure half of the write path: all that a commit needs, made before it is stored."""

import os
import time
from typing import NamedTuple

from rollbook_domain.engine.deciding import DecideInputs, Decision
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.views.commits import CommitProjection
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.commit import Commit, deflated
from rollbook_server.store import Entry
from rollbook_server.tables.subscribers import Messages, Subscribers


def decide_inputs(keyring: Keyring) -> DecideInputs:
    return DecideInputs(time.time_ns() // 1_000_000, os.urandom(16), keyring)


def command_key(seat: str, command_id: str) -> str:
    return f"{seat}:{command_id}"


def entry_of(commit: Commit, encoded: bytes | None = None) -> Entry:
    """The versions that a revision makes carry its id, but a repeat is answered from its last commit."""
    key = "" if commit.pending else command_key(commit.seat, commit.record["author"]["id"])
    return Entry(commit.seq, commit.hash, key, deflated(encoded) if encoded else commit.pack())


class PreparedCommit(NamedTuple):
    decision: Decision
    entry: Entry
    size_bytes: int  # before deflating
    versions: list[Entry]
    projection: ViewProjection
    messages: Messages


def prepare(decision: Decision, projection: ViewProjection, subscribers: Subscribers) -> PreparedCommit:
    """Views, text and frames come before storing, so that a fault in any fails only this command."""
    commit = decision.commit
    projection, patches = projection.redrawn(decision.state)
    messages = subscribers.encode(commit, CommitProjection(commit, decision.state.table), patches)
    encoded, versions = commit.encode(), [entry_of(each) for each in decision.versions]
    return PreparedCommit(decision, entry_of(commit, encoded), len(encoded), versions, projection, messages)
