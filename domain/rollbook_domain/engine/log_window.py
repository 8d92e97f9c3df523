"""The part of the log that a history tool works on. The domain cannot read the log itself."""

from collections.abc import Container, Iterable, Iterator, Sequence

from rollbook_domain.engine.game import Game
from rollbook_domain.engine.state import State, fold, toggled
from rollbook_domain.engine.table import Table
from rollbook_events.commit import Commit
from rollbook_events.refusal import Refusal


class LookFurtherBack(Exception):
    """The work needs a `LogWindow` that holds commit `seq`. Whoever can read the log tries again with one."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class LogWindow:
    """A checkpoint, and every commit after it. It is only as long as a history tool has asked for."""

    def __init__(self, checkpoint: State, commits: Sequence[Commit] = ()) -> None:
        self.checkpoint = checkpoint
        self.commits = commits
        self.head = checkpoint.seq + len(commits)

    def commit(self, seq: int) -> Commit:
        if not 1 <= seq <= self.head:
            raise Refusal("not_found", f"There is no commit #{seq}: the log runs from #1 to #{self.head}")
        if seq <= self.checkpoint.seq:
            raise LookFurtherBack(seq)
        return self.commits[seq - self.checkpoint.seq - 1]

    def after(self, seq: int) -> Sequence[Commit]:
        if seq < self.checkpoint.seq:
            raise LookFurtherBack(seq + 1)
        return self.commits[seq - self.checkpoint.seq :]

    def newest_first(self) -> Iterator[Commit]:
        return (self.commit(seq) for seq in range(self.head, 0, -1))

    def table_at(self, seq: int) -> Table:
        return self._tables_up_to(seq).table

    def game_without(self, struck: Container[int], also_toggled: Iterable[int] = ()) -> Game:
        """The game with just those commits struck, if the checkpoint agrees about all before it."""
        start = self.checkpoint
        candidates = [*also_toggled, *(seq for commit in self.commits for seq in toggled(commit))]
        differing = [s for s in candidates if s <= start.seq and (s in struck) != (s in start.table.struck)]
        if differing:
            raise LookFurtherBack(min(differing))
        return fold(start.game, self.commits, struck)

    def state(self) -> State:
        state = self._tables_up_to(self.head)
        return state._replace(game=self.game_without(state.table.struck))

    def _tables_up_to(self, seq: int) -> State:
        state = self.checkpoint
        for commit in self.commits[: len(self.commits) - len(self.after(seq))]:
            state = state.with_commit(commit, state.game)
        return state
