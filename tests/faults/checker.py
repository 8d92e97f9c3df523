"""Holds a table's stored log against every acknowledgement, and against what every client heard and shows."""

from collections import defaultdict

from faults.players import Heard, fingerprint
from rollbook_domain.assemble import REGISTRY, SYSTEMS
from rollbook_domain.engine.state import replay
from rollbook_domain.views.commits import CommitProjection
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.chain import canonical, commit_hash
from rollbook_events.commit import unpack_commit
from rollbook_events.history import HistoryChanged
from rollbook_server.store.keys import keys_of

_EFFECTS = ("token", "backup", "warning")  # in an ack's result, and not in the stored one


def stored_log(redis, table):
    """Straight from Redis, past the server and its snapshots."""
    entries = redis.primary_for(table).client.xrange(keys_of(table).log)
    return [unpack_commit(fields[b"d"], REGISTRY.events) for _, fields in entries]


def violations(party, log, *, failovers):
    """A line for each broken promise. Only a failover may take a commit back, and never an acked one."""
    yield from _chain(log)
    yield from torn_revisions(log)
    state = replay(SYSTEMS[party.system], lambda: log)
    screen, showings = ViewProjection(state), [CommitProjection(commit, state.table) for commit in log]
    stored = defaultdict(list)
    for commit in log:
        if not commit.pending:
            stored[_author(commit)].append(commit)
    yield from (
        f"doubled: command {command_id} of {seat} is stored at {[each.seq for each in commits]}"
        for (seat, command_id), commits in stored.items()
        if len(commits) > 1
    )
    for player in party.players:
        viewer = state.table.seats[player.seat].viewer
        told = [
            Heard(each.seq, each.hash, fingerprint(shown.to(viewer)["events"]))
            for each, shown in zip(log, showings, strict=True)
        ]
        yield from _acknowledgements(player, stored)
        yield from _order(player, told, player.client.resets if failovers else 0)
        if canonical(player.client.view) != canonical(screen.view(viewer)):
            yield f"drifted: the view of {player.seat} is not that of the log"
        if player.role != "gm" and (leaked := player.secrets_seen - {player.seat}):
            yield f"leaked: {player.seat} was sent the secrets of {sorted(leaked)}"
        if "internal" in player.refused.values():
            yield f"crashed: a command of {player.seat} met a fault in the server"


def _chain(log):
    previous = ""
    for seq, commit in enumerate(log, 1):
        if commit.seq != seq or commit_hash(previous, commit.record) != commit.hash:
            yield f"broken: entry {seq} does not follow the one before it"
        previous = commit.hash


def _author(commit):
    return commit.seat, commit.record["author"]["id"]


def torn_revisions(log):
    """New versions come just before the commit that lists them, and carry its id."""
    versions = []
    for commit in log:
        if commit.pending:
            versions.append(commit)
            continue
        listed = {seq for change in commit.events(HistoryChanged) for seq in change.versions}
        if listed != {each.seq for each in versions} or any(
            _author(each) != _author(commit) for each in versions
        ):
            yield f"torn: commit {commit.seq} does not complete the versions before it"
        versions = []
    if versions:
        yield f"torn: nothing completes the versions from {versions[0].seq} on"


def _acknowledgements(player, stored):
    for command_id, acks in player.acknowledged.items():
        commits = {commit.seq: commit for commit in stored.get((player.seat, command_id), ())}
        for ack in acks:
            if ack.seq not in commits:
                yield f"lost: command {command_id} of {player.seat} was acknowledged at {ack.seq}"
                continue
            command = commits[ack.seq].record["command"]
            result = {key: value for key, value in ack.result.items() if key not in _EFFECTS}
            if (command["name"], command["args"], command.get("result", {})) != (ack.name, ack.args, result):
                yield f"altered: commit {ack.seq} is not what {player.seat} sent and was answered"
    for command_id, code in player.refused.items():
        if command_id not in player.acknowledged and (player.seat, command_id) in stored:
            yield f"denied: command {command_id} of {player.seat} is stored, but was refused as {code}"


def _order(player, told, resets):
    """Each commit once and in order. A reset excuses one jump, and the lost commits just before it."""
    jumps, last, astray = 0, player.joined_at, False
    for heard in player.heard:
        sound = heard.seq <= len(told) and heard == told[heard.seq - 1]
        jumps += heard.seq != last + 1 or (astray and sound)
        last, astray = heard.seq, not sound
    if jumps > resets or astray or last != len(told):
        yield f"out of order: {player.seat} did not hear the stored log ({jumps} jumps, {resets} resets)"
