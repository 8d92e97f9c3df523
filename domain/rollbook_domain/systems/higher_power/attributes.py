"""Primary attributes, and the secondary ones that follow from them."""

from collections.abc import Callable

from rollbook_domain.sdk import EQUIPPED, Effects, Game, Sum, corrected, derived, with_effects
from rollbook_domain.systems.higher_power.character_build import GRANTED, bought
from rollbook_domain.systems.higher_power.content_types import PRIMARY
from rollbook_events.higher_power.content import Gear

PERCENT_A_POINT = 5
YARDS_A_POINT = 5


@derived
def effects(game: Game, character: str) -> Effects:
    givers = (
        *(each.advantage for each in game.get(GRANTED, character)),
        *game.get(EQUIPPED, character, "effects").values(),
        *with_effects(game, character),
    )
    return Effects((giver.name, giver.effects) for giver in givers)  # type: ignore[attr-defined]


@derived
def attribute(game: Game, character: str, code: str) -> Sum:
    base = Sum.of(PRIMARY[code], bought(game, character, code))
    return effects(game, character).apply(base, code, PRIMARY[code]).at_least(1)


def score(game: Game, character: str, code: str) -> int:
    return attribute(game, character, code).total


def attribute_percent(game: Game, character: str, code: str) -> Sum:
    """The attribute as a percent: the book's A%."""
    return Sum.of(f"{PRIMARY[code]} A%", PERCENT_A_POINT * score(game, character, code))


def _finished(game: Game, character: str, target: str, base: Sum, lowest: int = 0) -> Sum:
    return corrected(game, character, target, effects(game, character).apply(base, target)).at_least(lowest)


@derived
def max_health(game: Game, character: str) -> Sum:
    base = Sum.of("Twice Build", 2 * score(game, character, "BD")).plus(
        "Muscle", score(game, character, "MS")
    )
    return _finished(game, character, "max_health", base, lowest=1)


def initiative(game: Game, character: str) -> Sum:
    quicker = max(("QU", "IN"), key=lambda code: score(game, character, code))
    return _finished(game, character, "initiative", Sum.of(PRIMARY[quicker], score(game, character, quicker)))


def defense(game: Game, character: str) -> Sum:
    """Defense as a percent: the book's D%. The sum of the halves is rounded up once."""
    both = score(game, character, "QU") + score(game, character, "IN")
    return _finished(game, character, "defense", Sum.of("Half of Quickness and Instinct", -(-both // 2)))


def armor(game: Game, character: str) -> Sum:
    worn = Sum()
    for item in game.get(EQUIPPED, character).values():
        if isinstance(item, Gear):
            worn = worn.plus(item.name, item.armor)
    return _finished(game, character, "armor", worn)


def speed(game: Game, character: str) -> Sum:
    base = Sum.of("Five times Quickness", YARDS_A_POINT * score(game, character, "QU"))
    return _finished(game, character, "speed", base)


SECONDARY: dict[str, tuple[str, Callable[[Game, str], Sum]]] = {
    "max_health": ("Maximum Health", max_health),
    "initiative": ("Initiative", initiative),
    "defense": ("Defense", defense),
    "armor": ("Armor", armor),
    "speed": ("Speed", speed),
}
