"""The character file, and what clients are shown of a character."""

from collections.abc import Mapping
from typing import TypedDict

from attrs import frozen

from rollbook_domain.sdk import CharacterFile, Game, health

from .events import Score
from .nerve import NERVE
from .scores import ATTRIBUTES, max_health, score


@frozen(kw_only=True)
class LanternFile(CharacterFile):
    might: Score
    wits: Score


class LanternSheet(TypedDict):
    attributes: Mapping[str, int]
    health: int
    max_health: int


class LanternActions(TypedDict):
    nerve: int


class LanternBoard(TypedDict):
    pass


def sheet(game: Game, character: str) -> LanternSheet:
    return {
        "attributes": {key: score(game, character, key).total for key in ATTRIBUTES},
        "health": health(game, character),
        "max_health": max_health(game, character).total,
    }


def actions(game: Game, character: str) -> LanternActions:
    return {"nerve": game.get(NERVE, character)}
