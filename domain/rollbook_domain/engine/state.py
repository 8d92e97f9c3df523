"""The state at a sequence number: the fold of the story as it stood then."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from rollbook_domain.engine.game import Game
from rollbook_domain.engine.registry import Registry, System
from rollbook_domain.engine.table import Table, changes_table
from rollbook_events.commit import Commit, Skipped
from rollbook_events.history import HistoryChanged


class State(NamedTuple):
    seq: int
    hash: str
    table: Table
    game: Game
    newest_play: int = 0  # the newest game commit, struck or not

    @classmethod
    def blank(cls, system: System) -> "State":
        return cls(0, "", Table(), Game(system))

    def with_commits(self, commits: Sequence[Commit], game: Game) -> "State":
        """The table after these commits, beside a game that the caller has worked out."""
        newest_play = next((each.seq for each in reversed(commits) if each.is_game), self.newest_play)
        return State(commits[-1].seq, commits[-1].hash, self.table.after(*commits), game, newest_play)

    def after(self, *commits: Commit) -> "State":
        """A later state, if the commits change no history. One that does needs a `LogWindow`."""
        played = [commit for commit in commits if commit.is_game and not commit.pending]
        return self.with_commits(commits, fold(self.game, played) if played else self.game)


def toggled(commit: Commit) -> list[int]:
    """The commits that this one strikes, or makes stand."""
    seqs: list[int] = []
    for change, _ in commit.emitted:
        if type(change) is HistoryChanged:
            seqs += (*change.struck, *change.restored, *change.versions)
    return seqs


def stateless_events(registry: Registry) -> Skipped:
    """The events that change no state, such as the working of a roll. A replay need not decode them."""
    return {
        (name, cls.VERSION)
        for name, cls in registry.events.classes.items()
        if not (cls in registry.evolvers or changes_table(cls))
    }


def fold(game: Game, story: Iterable[Commit]) -> Game:
    game = game.draft()
    for commit in story:
        game.seq = placed.entry if (placed := commit.placed) else commit.seq
        for happened, _ in commit.emitted:
            game.apply(happened)
    return game.untracked()


def in_story_order(log: Iterable[Commit], placed: Iterable[Commit]) -> Iterator[Commit]:
    """Read a log once, holding only `placed`: those of its commits that have a place of their own."""
    by_place = attrgetter("place")
    return merge((each for each in log if not each.placed), sorted(placed, key=by_place), key=by_place)


def replay(system: System, commits: Callable[[], Iterable[Commit]]) -> State:
    """From nothing, in two passes over the log: what is struck, then what stands."""
    state, placed = State.blank(system), []
    for commit in commits():
        state = state.with_commits([commit], state.game)
        if commit.placed:
            placed.append(commit)
    story = (each for each in in_story_order(commits(), placed) if each.seq not in state.table.struck)
    return state._replace(game=fold(state.game, story))
