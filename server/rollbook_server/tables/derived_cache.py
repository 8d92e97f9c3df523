"""An LRU limit on how many tables keep their derived values in memory."""

from collections import OrderedDict

from rollbook_domain.engine.game import Game

CACHED_TABLES = 128


class DerivedCache:
    """Derived values are most of a table's memory, and take only milliseconds to compute again."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, Game] = OrderedDict()

    def used(self, table: str, game: Game) -> None:
        self._games[table] = game
        self._games.move_to_end(table)
        if len(self._games) > CACHED_TABLES:
            self._games.popitem(last=False)[1].clear_derived()

    def closed(self, table: str) -> None:
        self._games.pop(table, None)
