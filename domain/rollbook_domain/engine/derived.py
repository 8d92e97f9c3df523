"""Derived values: a result is cached until something in its read set changes."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import Any, Concatenate, ParamSpec, TypeVar

from rollbook_domain.engine.game import NO_VALUES, UNSET, Game, ReadSet

T = TypeVar("T")
P = ParamSpec("P")

_MEMO_SIZE = 20_000


class _Memo:
    """A result, and the values that it was worked out from."""

    __slots__ = ("_last_seen", "_names", "read_set", "result")

    def __init__(self, read_set: ReadSet, result: Any) -> None:
        self.read_set, self.result = read_set, result
        self._names = tuple({name for name, _, _ in read_set})
        self._last_seen: tuple[object, ...] = (UNSET,)

    def holds_in(self, facets: dict[str, dict[str, Any]]) -> bool:
        # Most commits leave whole facets alone, and that is far quicker to see.
        if all(map(is_, map(facets.get, self._names), self._last_seen)):
            return True
        for (name, key, _), value in self.read_set.items():
            values = facets.get(name, NO_VALUES)
            if (values.get(key, UNSET) if key else values) is not value:
                return False
        self._last_seen = tuple(map(facets.get, self._names))
        return True


def derived(work: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
    """Keep a result until something that it read has changed. It still counts as reading those things."""

    @wraps(work)
    def cached(game: Game, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (work, args, *kwargs.items()) if kwargs else (work, args)
        known = game.memos.get(key)
        if known is not None and known.holds_in(game.facets):
            game.read_set.update(known.read_set)
        else:
            if len(game.memos) > _MEMO_SIZE:
                game.memos.clear()
            known = game.memos[key] = _Memo(*game.tracking_reads(lambda: work(game, *args, **kwargs)))
        return known.result  # type: ignore[no-any-return]

    return cached
