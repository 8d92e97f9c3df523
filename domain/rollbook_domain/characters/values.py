"""A character's numbers as a list, so that any of them can be explained or corrected."""

from collections.abc import Callable, Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.experience import XP
from rollbook_domain.characters.health import WOUNDS
from rollbook_domain.characters.modifiers import ADJUSTMENTS, Sum
from rollbook_domain.characters.roster import Character, kept
from rollbook_domain.engine.commands import PLAYERS, Query, query
from rollbook_domain.engine.game import FACETS, Facet, Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_events import limits
from rollbook_events.bounds import Id
from rollbook_events.characters import CounterSet, NumberAdjusted
from rollbook_events.content import Part


@frozen
class Value:
    """Its functions are called only when needed, so that a correction depends on that value alone."""

    key: str  # as the sheet has it: "max_health", "MS", "Run"
    name: str
    group: str
    reckon: Callable[[], Sum]
    correct: Callable[[Scene, int], None]
    bounds: Callable[[], tuple[int, int]] = lambda: (0, limits.AMOUNT)
    vital: bool = False  # a change may kill, revive or break the character


def counted_value(game: Game, who: Character, counter: Facet[int], key: str, name: str, group: str) -> Value:
    """A number that is simply kept."""
    return Value(
        key,
        name,
        group,
        lambda: Sum.of(name, game.get(counter, who.id)),
        lambda scene, to: scene.emit(CounterSet(*who.tag, counter.name, to), who.keepers),
    )


def reckoned_value(
    who: Character,
    key: str,
    name: str,
    group: str,
    reckon: Callable[[], Sum],
    target: str = "",
    lowest: int = 0,
) -> Value:
    """A number that the rules work out, and whose last step is `corrected` with this target (or key)."""

    def correct(scene: Scene, to: int) -> None:
        amount = scene.game.get(ADJUSTMENTS, who.id).get(target or key, 0) + to - reckon().unbounded
        scene.emit(NumberAdjusted(*who.tag, target or key, amount), who.keepers)

    return Value(key, name, group, reckon, correct, lambda: (lowest, limits.AMOUNT), vital=True)


def values_of(game: Game, who: Character) -> list[Value]:
    def most() -> int:
        return game.system.max_health(game, who.id)

    def set_xp(scene: Scene, to: int) -> None:
        scene.emit(CounterSet(*who.tag, XP.name, to), who.keepers)
        scene.system.xp_changed(scene, who)

    health = Value(
        "health",
        "Health",
        "Condition",
        lambda: Sum.of("Maximum", most()).plus("Wounds", -game.get(WOUNDS, who.id)),
        lambda scene, to: scene.emit(CounterSet(*who.tag, WOUNDS.name, most() - to), who.keepers),
        lambda: (-limits.AMOUNT, most()),
        vital=True,
    )
    xp = Value("xp", "XP", "Advancement", lambda: Sum.of("XP", game.get(XP, who.id)), set_xp)
    return [health, xp, *game.system.values(game, who)]


@evolves(CounterSet)
def _counter_set(game: Game, event: CounterSet) -> None:
    game.put(FACETS[event.counter], event.character, event.to)


class ShownPart(TypedDict):
    label: str
    value: int


def shown_parts(parts: Sequence[Part]) -> list[ShownPart]:
    return [{"label": part.label, "value": part.value} for part in parts]


class ShownValue(TypedDict):
    key: str
    name: str
    group: str
    total: int
    parts: Sequence[ShownPart]


class Values(TypedDict):
    values: Sequence[ShownValue]


@query("character.values", PLAYERS)
@frozen
class ReadValues(Query):
    """Every number of a character, with its working."""

    character: Id

    def answer(self, scene: Scene) -> Values:
        sums = [(value, value.reckon()) for value in values_of(scene.game, kept(scene, self.character))]
        return {
            "values": [
                {
                    "key": v.key,
                    "name": v.name,
                    "group": v.group,
                    "total": s.total,
                    "parts": shown_parts(s.parts),
                }
                for v, s in sums
            ]
        }
