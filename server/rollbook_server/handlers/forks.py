"""Forks: a new table that starts as a copy of another's log, up to one commit."""

from functools import partial

from attrs import evolve

from rollbook_domain.assemble import REGISTRY
from rollbook_domain.engine.seeds import Keyring, seed_hash
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Table
from rollbook_domain.views.commits import exported
from rollbook_events.audience import A_GM
from rollbook_events.commit import Commit, read_commit
from rollbook_events.pictures import pictures_in
from rollbook_events.table import TableCopied, TableForked
from rollbook_server.handlers.picture_copies import whole_picture
from rollbook_server.handlers.provisioning import Fixed, StagedTable, gm_seat
from rollbook_server.tables.runner import Runner
from rollbook_server.tables.tokens import Claim


def _without_withdrawn(page: list[Commit], table: Table) -> list[Commit]:
    """Remove withdrawn text. A fork from before the withdrawal would otherwise show it again."""
    return [
        read_commit(exported(commit, A_GM, table), REGISTRY.events)
        if commit.seq in table.withdrawn
        else commit
        for commit in page
    ]


def _without_withdrawn_titles(state: State, withdrawn: frozenset[int]) -> State:
    """The state as the fork's own log gives it."""
    pages = {
        key: evolve(page, title="", folder="") if page.version in withdrawn else page
        for key, page in state.table.pages.items()
    }
    return state._replace(table=evolve(state.table, pages=pages))


async def fork_table(source: Runner, commit: Commit, forked: TableForked) -> str:
    """Returns the GM's token. Every attempt makes the same table, so any number may run at once or again."""
    store, state, gm = source.store, await source.log.state_at(forked.at), commit.seat
    # Another attempt may have published it only on a primary that is about to be lost.
    if record := await store.record(forked.table, durable=True):
        seat = gm_seat(state, gm)
        return Claim(record.id, seat.id, seat.issued).token(Keyring(record.secret))
    secret = source.keyring.derived(f"fork/{forked.table}")
    copy = StagedTable(store, source.system, Fixed(forked.table, secret, commit.record["time"]))
    charges, named = await store.picture_charges(source.id), set[str]()
    async for page in source.log.commits(0, forked.at):
        await copy.extend(await source.lane.run(partial(_without_withdrawn, page, source.state.table)))
        if charges:
            named |= await source.lane.run(partial(pictures_in, [each.record for each in page]))
    for picture, account, _ in charges:
        if picture in named and (data := await whole_picture(store, source.id, picture)):
            await copy.add_picture(picture, data, account)
    # If the source is itself a copy, its earlier seeds came from another table's secret.
    own = seed_hash(source.keyring.seed(state.table.generation, "open")) == state.table.open_seed_hash
    old = source.keyring if own else None
    state = _without_withdrawn_titles(state, source.state.table.withdrawn)
    return await copy.finish(state, TableCopied(forked.name, "fork"), old, gm)
