"""Forks: a new table that starts as a copy of another's log, up to one commit."""

from rollbook_domain.assemble import REGISTRY
from rollbook_domain.engine.seeds import Keyring, seed_hash
from rollbook_domain.engine.table import Table
from rollbook_domain.views.commits import exported
from rollbook_events.audience import A_GM
from rollbook_events.commit import Commit, read_commit
from rollbook_events.table import TableCopied, TableForked
from rollbook_server.handlers.provisioning import Fixed, StagedTable, gm_seat
from rollbook_server.tables.runner import Runner
from rollbook_server.tables.tokens import Claim


def _without_withdrawn(commit: Commit, table: Table) -> Commit:
    """Remove withdrawn text. A fork from before the withdrawal would otherwise show it again."""
    return (
        read_commit(exported(commit, A_GM, table), REGISTRY.events)
        if commit.seq in table.withdrawn
        else commit
    )


async def fork_table(source: Runner, commit: Commit, forked: TableForked) -> str:
    """Returns the GM's token. Every attempt makes the same table, so any number may run at once or again."""
    store, state, gm = source.store, await source.log.state_at(forked.at), commit.seat
    # Another attempt may have published it only on a primary that is about to be lost.
    if record := await store.record(forked.table, durable=True):
        seat = gm_seat(state, gm)
        return Claim(record.id, seat.id, seat.issued).token(Keyring(record.secret))
    secret = source.keyring.derived(f"fork/{forked.table}")
    copy = StagedTable(store, source.system, Fixed(forked.table, secret, commit.record["time"]))
    async for page in source.log.commits(0, forked.at):
        await copy.extend([_without_withdrawn(each, source.state.table) for each in page])
    # If the source is itself a copy, its earlier seeds came from another table's secret.
    own = seed_hash(source.keyring.seed(state.table.generation, "open")) == state.table.open_seed_hash
    old = source.keyring if own else None
    return await copy.finish(state, TableCopied(forked.name, "fork"), old, gm)
