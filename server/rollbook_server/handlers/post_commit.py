"""Effects between storing a commit and acknowledging it. They run again for a repeated command."""

from rollbook_events.commit import Commit
from rollbook_events.plain import JsonMap
from rollbook_events.table import SeatInvited, SeatReissued, SessionEnded, TableForked, TableRenamed
from rollbook_server.handlers.backups import back_up
from rollbook_server.handlers.forks import fork_table
from rollbook_server.handlers.services import Services
from rollbook_server.tables.runner import Runner


async def ack_result(services: Services, runner: Runner, commit: Commit) -> JsonMap:
    """Run the commit's effect (token, fork, backup or listing), and add its outcome to the stored result."""
    result: JsonMap = commit.record["command"].get("result", {})
    for happened, _ in () if commit.is_game else commit.emitted:
        if isinstance(happened, SeatInvited | SeatReissued):
            return {**result, "token": runner.token(happened.seat, commit.seq)}
        if isinstance(happened, TableForked):
            return {**result, "token": await fork_table(runner, commit, happened)}
        if isinstance(happened, SessionEnded):
            return {**result, **await back_up(services.settings.data, runner, commit)}
        if isinstance(happened, TableRenamed):
            await services.store.rename(runner.id, happened.name, commit.seq)
    return result
