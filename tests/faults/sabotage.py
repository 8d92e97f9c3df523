"""Ways to break a server before it starts, to show that the checker would notice."""

from rollbook_server.handlers.provisioning import StagedTable, gm_seat
from rollbook_server.tables import prepared_commit, runner
from rollbook_server.tables.tokens import Claim


def forget_ids():
    """The store takes an empty key for a command that it has never seen."""
    runner.command_key = prepared_commit.command_key = lambda seat, command_id: ""


def publish_early():
    """A copy is published without the commit that gives it seeds of its own."""

    async def finish(table, state, copied, old, gm=None):
        await table.publish(state)
        seat = gm_seat(state, gm)
        return Claim(table.id, seat.id, seat.issued).token(table.keyring)

    StagedTable.finish = finish
