"""A character's numbers as a list, so that any of them can be explained or corrected."""

from collections.abc import Callable, Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.experience import XP
from rollbook_domain.characters.health import WOUNDS
from rollbook_domain.characters.modifiers import ADJUSTMENTS
from rollbook_domain.characters.roster import require_readable
from rollbook_domain.engine.commands import PLAYERS, Query, query
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.sums import Sum, Value
from rollbook_domain.interface.system import rules_of
from rollbook_events import limits
from rollbook_events.bounds import Id
from rollbook_events.characters import CounterSet, NumberAdjusted
from rollbook_events.content import Part


def counted_value(game: Game, who: Character, counter: Facet[int], key: str, name: str, group: str) -> Value:
    """A correctable number that is stored in a counter facet."""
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
    """A correctable number that the rules compute.

    `reckon` must end by calling `corrected` with `target`, which defaults to `key`.
    """

    def correct(scene: Scene, to: int) -> None:
        amount = scene.game.get(ADJUSTMENTS, who.id).get(target or key, 0) + to - reckon().unbounded
        scene.emit(NumberAdjusted(*who.tag, target or key, amount), who.keepers)

    return Value(key, name, group, reckon, correct, lambda: (lowest, limits.AMOUNT), vital=True)


def values_of(game: Game, who: Character) -> list[Value]:
    def most() -> int:
        return rules_of(game).max_health(game, who.id)

    def set_xp(scene: Scene, to: int) -> None:
        scene.emit(CounterSet(*who.tag, XP.name, to), who.keepers)
        rules_of(scene.game).xp_changed(scene, who)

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
    return [health, xp, *rules_of(game).values(game, who)]


@evolves(CounterSet)
def _counter_set(game: Game, event: CounterSet) -> None:
    game.put(game.system.registry.facets[event.counter], event.character, event.to)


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
        sums = [
            (value, value.reckon())
            for value in values_of(scene.game, require_readable(scene, self.character))
        ]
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
