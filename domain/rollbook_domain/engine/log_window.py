"""The part of the log that a history tool works on. The domain cannot read the log itself."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from rollbook_domain.engine.game import Game
from rollbook_domain.engine.state import State, fold, toggled
from rollbook_domain.engine.table import Table
from rollbook_events.commit import Commit
from rollbook_events.refusal import Refusal

Progress = Callable[[int, int], None]  # told how much of a long task is done, and how much there is


class LookFurtherBack(Exception):
    """The work needs a `LogWindow` that holds commit `seq`. Whoever can read the log tries again with one."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class LookUp(LookFurtherBack):
    """The work needs just these commits, so those between them and the head need not be read."""

    def __init__(self, seqs: Sequence[int]) -> None:
        super().__init__(min(seqs))
        self.seqs = seqs


class LogWindow:
    """A checkpoint, and every commit after it. It is only as long as a history tool has asked for."""

    def __init__(
        self,
        checkpoint: State,
        commits: Sequence[Commit] = (),
        progress: Progress | None = None,
        looked_up: Mapping[int, Commit] | None = None,
    ) -> None:
        self.checkpoint = checkpoint
        self.commits = commits
        self._looked_up = looked_up or {}
        self.head = checkpoint.seq + len(commits)
        self.progress: Progress = progress or (lambda done, of: None)

    def commit(self, seq: int) -> Commit:
        if not 1 <= seq <= self.head:
            raise Refusal("not_found", f"There is no commit #{seq}: the log runs from #1 to #{self.head}")
        if seq <= self.checkpoint.seq:
            raise LookFurtherBack(seq)
        return self.commits[seq - self.checkpoint.seq - 1]

    def scattered(self, seqs: Sequence[int]) -> list[Commit]:
        """These commits, at a cost that does not grow with their age."""
        if missing := [seq for seq in seqs if seq <= self.checkpoint.seq and seq not in self._looked_up]:
            raise LookUp(missing)
        return [self._looked_up.get(seq) or self.commit(seq) for seq in seqs]

    def after(self, seq: int) -> Sequence[Commit]:
        if seq < self.checkpoint.seq:
            raise LookFurtherBack(seq + 1)
        return self.commits[seq - self.checkpoint.seq :]

    def newest_first(self) -> Iterator[Commit]:
        return (self.commit(seq) for seq in range(self.head, 0, -1))

    def table_at(self, seq: int) -> Table:
        return self._tables_up_to(seq).table

    def story(self, struck: Container[int], also_toggled: Iterable[int] = ()) -> list[Commit]:
        """What follows the checkpoint's game, in the order of the story, with just those commits struck."""
        start = self.checkpoint
        candidates = [*also_toggled, *(seq for commit in self.commits for seq in toggled(commit))]
        story = [each for each in self.commits if each.is_game and each.seq not in struck]
        story.sort(key=attrgetter("place"))
        # The checkpoint is of no use if it disagrees about a commit, or if one belongs before it.
        too_early = [s for s in candidates if s <= start.seq and (s in struck) != (s in start.table.struck)]
        too_early += [each.place[0] for each in story[:1] if each.place[0] <= start.seq]
        if too_early:
            raise LookFurtherBack(min(too_early))
        return story

    def game_without(self, struck: Container[int], also_toggled: Iterable[int] = ()) -> Game:
        return fold(self.checkpoint.game, self.story(struck, also_toggled))

    def state(self) -> State:
        state = self._tables_up_to(self.head)
        return state._replace(game=self.game_without(state.table.struck))

    def _tables_up_to(self, seq: int) -> State:
        start, commits = self.checkpoint, self.commits[: len(self.commits) - len(self.after(seq))]
        return start.with_commits(commits, start.game) if commits else start
