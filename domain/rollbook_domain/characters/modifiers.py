"""Effects, corrections and typed modifiers: what changes a sum."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.sums import Sum
from rollbook_events.characters import NumberAdjusted
from rollbook_events.content import Effect
from rollbook_events.names import normalize_name

ADJUSTMENTS: Facet[Mapping[str, int]] = Facet("adjust", Mapping[str, int], {})

_ORDER = {"add": 0, "percent": 1, "set": 2, "at_least": 3, "at_most": 3}


# A label for the working, such as an item's name, and the effects that it gives.
Source = tuple[str, Iterable[Effect]]


class Effects:
    """All the effects on one character, by target."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._by_target: dict[str, list[tuple[str, Effect]]] = {}
        self._found: dict[tuple[str, ...], Sequence[tuple[str, Effect]]] = {}
        for label, effects in sources:
            for effect in effects:
                self._by_target.setdefault(normalize_name(effect.target), []).append((label, effect))

    def on(self, *targets: str) -> Sequence[tuple[str, Effect]]:
        """The effects on these targets, in order: additions, percentages, then fixed values and bounds."""
        found = self._found.get(targets)
        if found is None:
            every = (each for target in targets for each in self._by_target.get(normalize_name(target), ()))
            found = self._found[targets] = tuple(sorted(every, key=lambda each: _ORDER[each[1].op]))
        return found

    def conditions(self) -> set[str]:
        return {effect.when for each in self._by_target.values() for _, effect in each if effect.when}

    def apply(self, base: Sum, *targets: str, holds: Callable[[str], bool] | None = None) -> Sum:
        """Add the effects on these targets to `base`. One with a `when` applies only if `holds(when)`."""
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
    """Add the GM's correction. It must be the last step, so that the total is exactly what the GM set."""
    return reckoned.plus("GM's correction", game.get(ADJUSTMENTS, character).get(target, 0))


def own_modifier(scene: Scene, reckoned: Sum, modifier: int) -> Sum:
    """A modifier typed with a command, labelled with who chose it. A player's shows on the next roll."""
    if not modifier:
        return reckoned
    if scene.seat.role == "gm" or scene.was_amended("modifier"):
        return reckoned.plus("GM's modifier", modifier)
    scene.own_modifier = modifier
    return reckoned.plus(f"{scene.seat.name}'s modifier", modifier)


@evolves(NumberAdjusted)
def _adjusted(game: Game, event: NumberAdjusted) -> None:
    def change(amounts: Mapping[str, int]) -> Mapping[str, int]:
        return {
            target: amount for target, amount in {**amounts, event.target: event.amount}.items() if amount
        }

    game.update(ADJUSTMENTS, event.character, change)
