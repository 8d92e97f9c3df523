"""The state at a sequence number: the fold of the commits up to it that are not struck as of it."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from rollbook_domain.engine.game import Game, changes_game
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.engine.table import Table, changes_table
from rollbook_events.commit import Commit, Skipped
from rollbook_events.event import EVENTS
from rollbook_events.history import HistoryChanged
from rollbook_events.refusal import Refusal


class State(NamedTuple):
    seq: int
    hash: str
    table: Table
    game: Game
    newest_play: int = 0  # the newest game commit, struck or not

    @classmethod
    def blank(cls, system: RuleSystem) -> "State":
        return cls(0, "", Table(), Game(system))

    def with_commit(self, commit: Commit, game: Game) -> "State":
        newest_play = commit.seq if commit.is_game else self.newest_play
        return State(commit.seq, commit.hash, self.table.after(commit), game, newest_play)

    def after(self, *commits: Commit) -> "State":
        """A later state, if the commits change no history. One that does needs a `Past`."""
        played, last = [commit for commit in commits if commit.is_game], commits[-1]
        game, newest_play = (
            (_fold(self.game, played, ()), played[-1].seq) if played else (self.game, self.newest_play)
        )
        return State(last.seq, last.hash, self.table.after(*commits), game, newest_play)


def toggled(commit: Commit) -> list[int]:
    """The commits that this one strikes or restores."""
    return [seq for change in commit.events(HistoryChanged) for seq in (*change.struck, *change.restored)]


def narration() -> Skipped:
    """The events that tell the story and change no state, such as the working of a roll."""
    return {
        (name, cls.VERSION) for name, cls in EVENTS.items() if not (changes_game(cls) or changes_table(cls))
    }


def _fold(game: Game, commits: Iterable[Commit], struck: Container[int]) -> Game:
    game = game.draft()
    for commit in commits:
        if commit.seq not in struck:
            game.seq = commit.seq
            for happened, _ in commit.told:
                game.apply(happened)
            game.changed.clear()
    return game.settled()


def replay(system: RuleSystem, commits: Callable[[], Iterable[Commit]]) -> State:
    """From nothing, in two passes that hold one commit at a time: what is struck, then what stands."""
    state = State.blank(system)
    for commit in commits():
        state = state.with_commit(commit, state.game)
    return state._replace(game=_fold(state.game, commits(), state.table.struck))


class LookFurtherBack(Exception):
    """The work needs a `Past` that holds commit `seq`. Whoever can read the log tries again with one."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class Past:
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
        return _fold(start.game, self.commits, struck)

    def state(self) -> State:
        state = self._tables_up_to(self.head)
        return state._replace(game=self.game_without(state.table.struck))

    def _tables_up_to(self, seq: int) -> State:
        state = self.checkpoint
        for commit in self.commits[: len(self.commits) - len(self.after(seq))]:
            state = state.with_commit(commit, state.game)
        return state
