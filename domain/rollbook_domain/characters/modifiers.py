"""Sums that keep their working, and the effects that change them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from rollbook_domain.engine.game import Facet, Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_events.characters import NumberAdjusted
from rollbook_events.content import Effect, Part
from rollbook_events.names import fold

ADJUSTMENTS: Facet[Mapping[str, int]] = Facet("adjust", Mapping[str, int], {})

_ORDER = {"add": 0, "percent": 1, "set": 2, "at_least": 3, "at_most": 3}


class Sum(NamedTuple):
    parts: tuple[Part, ...] = ()
    total: int = 0

    @staticmethod
    def of(label: str, value: int) -> "Sum":
        return Sum((Part(label, value),), value)

    def plus(self, label: str, value: int) -> "Sum":
        """A step of nothing is left out of the working."""
        return Sum((*self.parts, Part(label, value)), self.total + value) if value else self

    @property
    def unbounded(self) -> int:
        """The total before a last step that only held it to a bound."""
        return self.total - sum(part.value for part in self.parts[-1:] if part.label.startswith("never "))

    def at_least(self, lowest: int) -> "Sum":
        return self if self.total >= lowest else self.plus(f"never under {lowest}", lowest - self.total)

    def at_most(self, highest: int) -> "Sum":
        return self if self.total <= highest else self.plus(f"never over {highest}", highest - self.total)


# Who or what gives the effects, and the effects.
Source = tuple[str, Iterable[Effect]]


class Effects:
    """All the effects on one character, by target."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._by_target: dict[str, list[tuple[str, Effect]]] = {}
        self._found: dict[tuple[str, ...], Sequence[tuple[str, Effect]]] = {}
        for label, effects in sources:
            for effect in effects:
                self._by_target.setdefault(fold(effect.target), []).append((label, effect))

    def on(self, *targets: str) -> Sequence[tuple[str, Effect]]:
        """In the order that they apply: additions, then percentages, then fixed values and bounds."""
        found = self._found.get(targets)
        if found is None:
            every = (each for target in targets for each in self._by_target.get(fold(target), ()))
            found = self._found[targets] = tuple(sorted(every, key=lambda each: _ORDER[each[1].op]))
        return found

    def conditions(self) -> set[str]:
        return {effect.when for each in self._by_target.values() for _, effect in each if effect.when}

    def apply(self, base: Sum, *targets: str, holds: Callable[[str], bool] | None = None) -> Sum:
        """`holds` judges each `when`."""
        for label, effect in self.on(*targets):
            if effect.when is None or (holds and holds(effect.when)):
                base = base.plus(label, _after(base.total, effect) - base.total)
        return base


def _after(total: int, effect: Effect) -> int:
    match effect.op:
        case "add":
            return total + effect.value
        case "percent":
            return total * (100 + effect.value) // 100
        case "set":
            return effect.value
        case "at_least":
            return max(total, effect.value)
        case "at_most":
            return min(total, effect.value)


def corrected(game: Game, character: str, target: str, reckoned: Sum) -> Sum:
    """The last step of any number that the GM can correct, so that it lands exactly where they set it."""
    return reckoned.plus("GM's correction", game.get(ADJUSTMENTS, character).get(target, 0))


def own_modifier(scene: Scene, reckoned: Sum, modifier: int) -> Sum:
    """A modifier typed with a command, labelled with who chose it."""
    if not modifier:
        return reckoned
    by_gm = scene.seat.role == "gm" or (scene.deed is not None and "modifier" in scene.deed.amended)
    return reckoned.plus("GM's modifier" if by_gm else f"{scene.seat.name}'s modifier", modifier)


@evolves(NumberAdjusted)
def _adjusted(game: Game, event: NumberAdjusted) -> None:
    def change(amounts: Mapping[str, int]) -> Mapping[str, int]:
        return {
            target: amount for target, amount in {**amounts, event.target: event.amount}.items() if amount
        }

    game.update(ADJUSTMENTS, event.character, change)
