"""Might and Wits, and the health that follows from Might."""

from collections.abc import Iterator
from functools import partial

from rollbook_domain.sdk import (
    EQUIPPED,
    Character,
    Condition,
    Effect,
    Effects,
    Facet,
    Game,
    Item,
    Refusal,
    Scene,
    Sum,
    Value,
    corrected,
    counted_value,
    evolves,
    health,
    keep_while,
    normalize_name,
    reckoned_value,
    with_effects,
)

from .events import ScoresChosen
from .nerve import NERVE

MIGHT: Facet[int] = Facet("lantern_might", int, 10)
WITS: Facet[int] = Facet("lantern_wits", int, 10)
ATTRIBUTES = {"might": MIGHT, "wits": WITS}
DOWN = Condition(id="down", name="Down", helpless=True)


@evolves(ScoresChosen)
def _chosen(game: Game, event: ScoresChosen) -> None:
    game.put(MIGHT, event.character, event.might)
    game.put(WITS, event.character, event.wits)


def attribute_named(name: str | None) -> str:
    key = normalize_name(name or "")
    if key not in ATTRIBUTES:
        raise Refusal("invalid", "Name an attribute: Might or Wits")
    return key


def check_effect(game: Game, effect: Effect) -> None:
    if effect.when or normalize_name(effect.target) not in (*ATTRIBUTES, "max_health"):
        raise Refusal("invalid", "An effect changes might, wits or max_health, and has no `when`")


def _finished(game: Game, character: str, key: str, base: Sum) -> Sum:
    sources: list[Item | Condition] = [
        *game.get(EQUIPPED, character).values(),
        *with_effects(game, character),
    ]
    effects = Effects((each.name, each.effects) for each in sources)
    return corrected(game, character, key, effects.apply(base, key)).at_least(1)


def score(game: Game, character: str, key: str) -> Sum:
    return _finished(game, character, key, Sum.of(key.title(), game.get(ATTRIBUTES[key], character)))


def max_health(game: Game, character: str) -> Sum:
    return _finished(game, character, "max_health", Sum.of("Might", game.get(MIGHT, character)))


def settle(scene: Scene, who: Character) -> None:
    keep_while(scene, who, DOWN, health(scene.game, who.id) <= 0)


def values(game: Game, who: Character) -> Iterator[Value]:
    for key in ATTRIBUTES:
        yield reckoned_value(who, key, key.title(), "Attributes", partial(score, game, who.id, key), lowest=1)
    most = partial(max_health, game, who.id)
    yield reckoned_value(who, "max_health", "Maximum health", "Condition", most, lowest=1)
    yield counted_value(game, who, NERVE, "nerve", "Nerve", "Condition")
