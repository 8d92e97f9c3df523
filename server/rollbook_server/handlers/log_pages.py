"""One page of the log, read forwards or backwards, and perhaps narrowed."""

from collections.abc import AsyncIterator
from functools import partial

from rollbook_domain.views.log_queries import LogPage, ReadLog
from rollbook_events.audience import Viewer
from rollbook_events.commit import inflated, unpack_commit
from rollbook_events.frames import LoggedCommit
from rollbook_server.tables.log_index import SUMMARIES_AT_ONCE, seqs_of, stretch_of
from rollbook_server.tables.runner import Runner
from rollbook_server.tables.table_log import PAGE

SEARCHED_A_PAGE = 5_000  # the most commits read for one page of a narrowed log
PAGE_BYTES = 512 * 1024


async def log_page(runner: Runner, question: ReadLog, viewer: Viewer) -> LogPage:
    after, last = question.span(runner.state.table, runner.state.seq)
    step = 1 if question.before is None else -1
    wanted = range(after + 1, last + 1)[::step]
    found: list[LoggedCommit] = []
    looked = size = 0

    def entries(stored: list[bytes]) -> list[tuple[LoggedCommit | None, int]]:
        """Each commit's entry if it matches, and its size. It stops once they would fill the page."""
        table, events = runner.state.table, runner.system.registry.events
        room, places = PAGE_BYTES - size, question.page_size - len(found)
        matches: list[tuple[LoggedCommit | None, int]] = []
        for data in map(inflated, stored[::step]):
            entry = None
            if question.might_match(data):
                entry = question.entry(unpack_commit(data, events), viewer, table)
            matches.append((entry, len(data)))
            if entry:
                room, places = room - len(data), places - 1
                if room <= 0 or places <= 0:
                    break
        return matches

    async for seqs in _worth_reading(runner, question, viewer, wanted):
        stored = [data async for page in runner.log.stored(min(seqs) - 1, max(seqs)) for data in page]
        matches = await runner.lane.run(partial(entries, stored))
        looked += len(matches)
        for entry, length in matches:
            if entry:
                found.append(entry)
                size += length
        full = len(found) >= question.page_size or looked >= SEARCHED_A_PAGE or size >= PAGE_BYTES
        if full and (reached := seqs[len(matches) - 1]) != wanted[-1]:
            return {"commits": found[::step], "next": reached}
    return {"commits": found[::step]}


async def _worth_reading(
    runner: Runner, question: ReadLog, viewer: Viewer, wanted: range
) -> AsyncIterator[range]:
    """`wanted` in short runs, in its own order, without the stretches that the index rules out."""
    if not wanted:
        return
    step, at_once = wanted.step, PAGE if question.narrowed else min(PAGE, question.page_size)
    lowest, highest = sorted((wanted[0], wanted[-1]))
    stretches = range(stretch_of(lowest), stretch_of(highest) + 1)[::step]
    for start in range(0, len(stretches), SUMMARIES_AT_ONCE):
        some = stretches[start : start + SUMMARIES_AT_ONCE]
        ruled_out = await runner.index.ruled_out(question, viewer, some)
        for whole in (seqs_of(each) for each in some if each not in ruled_out):
            seqs = range(max(lowest, whole[0]), min(highest, whole[-1]) + 1)[::step]
            for first in range(0, len(seqs), at_once):
                yield seqs[first : first + at_once]
