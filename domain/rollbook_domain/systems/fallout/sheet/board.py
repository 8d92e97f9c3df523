"""What waits for the GM's word: stray attacks, and who is near a jinx."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from rollbook_domain.sdk import Game, called, can_act, enrolled, everyone_on_map, position_of
from rollbook_domain.systems.fallout.character.character_build import ASKED_AURAS
from rollbook_domain.systems.fallout.character.nearness import reaches
from rollbook_domain.systems.fallout.character.time_worked import an_hour_or_more
from rollbook_domain.systems.fallout.combat.strays import StrayLine, waiting_strays


class Suggestion(TypedDict):
    """Who is `near` enough for a condition and lacks it, and who has it but is now `far`."""

    condition: str
    near: Sequence[str]
    far: Sequence[str]


class FalloutBoard(TypedDict):
    strays: Mapping[str, StrayLine]  # attacks that wait for `stray.settle`
    suggestions: Sequence[Suggestion]
    worked: Mapping[str, int]  # by character, the minutes of work that the clock has not shown, from 60 up


def _suggestions(game: Game) -> list[Suggestion]:
    bearers = {
        enrolled(game, key): auras for key, auras in game.all(ASKED_AURAS).items() if position_of(game, key)
    }
    found: list[Suggestion] = []
    for name in sorted({aura.condition for auras in bearers.values() for aura in auras}):
        giving = {who: aura for who, auras in bearers.items() for aura in auras if aura.condition == name}
        near: list[str] = []
        far: list[str] = []
        for who, _ in everyone_on_map(game):
            if who not in giving and can_act(game, who):
                reached = any(reaches(game, bearer, aura, who) for bearer, aura in giving.items())
                if reached != bool(called(game, who.id, name)):
                    (near if reached else far).append(who.id)
        if near or far:
            found.append({"condition": name, "near": near, "far": far})
    return found


def board(game: Game) -> FalloutBoard:
    return {
        "strays": waiting_strays(game),
        "suggestions": _suggestions(game),
        "worked": an_hour_or_more(game),
    }
