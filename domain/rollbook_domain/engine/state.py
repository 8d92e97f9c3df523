"""The state at a sequence number: the fold of the commits up to it that are not struck as of it."""

from collections.abc import Callable, Container, Iterable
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

    def with_commit(self, commit: Commit, game: Game) -> "State":
        newest_play = commit.seq if commit.is_game else self.newest_play
        return State(commit.seq, commit.hash, self.table.after(commit), game, newest_play)

    def after(self, *commits: Commit) -> "State":
        """A later state, if the commits change no history. One that does needs a `LogWindow`."""
        played, last = [commit for commit in commits if commit.is_game], commits[-1]
        game, newest_play = (
            (fold(self.game, played, ()), played[-1].seq) if played else (self.game, self.newest_play)
        )
        return State(last.seq, last.hash, self.table.after(*commits), game, newest_play)


def toggled(commit: Commit) -> list[int]:
    """The commits that this one strikes or restores."""
    return [seq for change in commit.events(HistoryChanged) for seq in (*change.struck, *change.restored)]


def stateless_events(registry: Registry) -> Skipped:
    """The events that change no state, such as the working of a roll. A replay need not decode them."""
    return {
        (name, cls.VERSION)
        for name, cls in registry.events.classes.items()
        if not (cls in registry.evolvers or changes_table(cls))
    }


def fold(game: Game, commits: Iterable[Commit], struck: Container[int]) -> Game:
    game = game.draft()
    for commit in commits:
        if commit.seq not in struck:
            game.seq = commit.seq
            for happened, _ in commit.emitted:
                game.apply(happened)
            game.write_set.clear()
    return game.untracked()


def replay(system: System, commits: Callable[[], Iterable[Commit]]) -> State:
    """From nothing, in two passes that hold one commit at a time: what is struck, then what stands."""
    state = State.blank(system)
    for commit in commits():
        state = state.with_commit(commit, state.game)
    return state._replace(game=fold(state.game, commits(), state.table.struck))
