"""Conditions that the rules inflict. Their effects are defined in the packs."""

from collections.abc import Mapping
from typing import Annotated

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    CLOCK,
    CONDITIONS,
    GM,
    TURN,
    Between,
    Character,
    Command,
    Condition,
    Game,
    Healed,
    Id,
    Name,
    Occasion,
    Refusal,
    Scene,
    ValueCorrected,
    called,
    command,
    distinct,
    end_condition,
    gain_condition,
    health,
    helpless,
    keep_while,
    limits,
    normalize_name,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.skills import happens
from rollbook_domain.systems.fallout.content.content_types import AFFLICTIONS
from rollbook_domain.systems.fallout.content.options import LOWEST_ALIVE

DEAD, UNCONSCIOUS, KNOCKED_DOWN, BURNING = "Dead", "Unconscious", "Knocked down", "Burning"
CROUCHED, PRONE, ON_A_TRIPOD = "Crouched", "Prone", "On a tripod"
IN_COVER = "in cover"  # an id, since its name says what shows
_ROUNDS_A_MINUTE = 6

# For conditions that were stored before the packs said what ends each.
USUAL_ENDINGS: Mapping[str, tuple[Occasion, ...]] = {
    **dict.fromkeys(("burning", "crouched", "prone", "knocked down", "busy with a skill"), ("fight", "time")),
    **dict.fromkeys((IN_COVER, "on a tripod"), ("fight", "time", "move")),
}


def condition_named(game: Game, name: str) -> Condition:
    """The catalogue's condition. Its id is its name, so gaining it again replaces it."""
    entry = AFFLICTIONS.named(game, name)
    return Condition(
        id=normalize_name(entry.name),
        name=entry.name,
        effects=entry.effects,
        helpless=entry.helpless,
        ends_with=entry.ends_with,
    )


def suffers(game: Game, character: str, name: str) -> bool:
    return bool(called(game, character, name))


def check_room(game: Game, who: Character) -> None:
    if len(game.glance(CONDITIONS).get(who.id, ())) >= limits.CONDITIONS:
        raise Refusal("limit", f"A character may have {limits.CONDITIONS} conditions")


def afflict(scene: Scene, who: Character, name: str, turns: int | None = None) -> None:
    game, condition = scene.game, condition_named(scene.game, name)
    if turns:
        timed_id = f"{condition.id} for now"
        had = [each.turns or 0 for each in called(game, who.id, name) if each.id == timed_id]
        turns = max([turns, *had])
        # With no fight there are no turns to count, so the clock ends it.
        until = None if game.get(TURN) else game.get(CLOCK) - (-turns // _ROUNDS_A_MINUTE)
        condition = evolve(condition, id=timed_id, turns=turns, until=until)
    elif AFFLICTIONS.named(game, name).injury == "limb":
        hours = current_stats(game, who.id).number("limbs_mend_in_hours")
        condition = evolve(condition, until=game.get(CLOCK) + 60 * hours if hours > 0 else None)
    gain_condition(scene, who, condition)


def relieve(scene: Scene, who: Character, *names: str) -> None:
    for name in names:
        for condition in called(scene.game, who.id, name):
            end_condition(scene, who, condition)


def fall(scene: Scene, who: Character) -> None:
    relieve(scene, who, CROUCHED, PRONE, ON_A_TRIPOD)
    afflict(scene, who, KNOCKED_DOWN)


def can_fall(game: Game, character: str) -> bool:
    return not any(suffers(game, character, name) for name in (KNOCKED_DOWN, PRONE, UNCONSCIOUS, DEAD))


def knock_down(scene: Scene, who: Character) -> None:
    chance = current_stats(scene.game, who.id).number("knockdown_chance", 100)
    if happens(scene, who, chance, "staying upright", "falls", "stays up"):
        fall(scene, who)


def knock_out(scene: Scene, who: Character, turns: int) -> None:
    chance = current_stats(scene.game, who.id).number("knockout_chance", 100)
    if happens(scene, who, chance, "staying awake", "passes out", "stays awake"):
        afflict(scene, who, UNCONSCIOUS, turns)


def settle(scene: Scene, who: Character) -> None:
    """Only the GM's healing or correction raises the dead: a level that adds to their health does not."""
    game = scene.game
    left = health(game, who.id)
    if left > 0 and not helpless(game, who.id):
        return
    dead = left <= 0 and left < LOWEST_ALIVE.of(game)
    if not dead and suffers(game, who.id, DEAD):
        dead = not any(
            isinstance(e, Healed | ValueCorrected) and e.character == who.id for e, _ in scene.emitted
        )
    keep_while(scene, who, condition_named(game, UNCONSCIOUS), left <= 0 and not dead)
    keep_while(scene, who, condition_named(game, DEAD), dead)


@command("condition.apply", GM)
@frozen
class ApplyCondition(Command):
    """Give characters a condition from the catalogue, effects and all: Blinded, say, or Near a jinx.

    It lasts for `turns`, or until `condition.remove`.
    """

    characters: tuple[Id, ...]
    condition: Name
    turns: Annotated[int, Between(1, 1000)] | None = None

    def decide(self, scene: Scene) -> None:
        name = AFFLICTIONS.named(scene.game, self.condition).name
        if name == DEAD or (name == UNCONSCIOUS and not self.turns):
            other = "give turns, or " if name == UNCONSCIOUS else ""
            raise Refusal("invalid", f"{name} follows from health: {other}deal damage or correct it")
        for who in distinct(scene, self.characters):
            check_room(scene.game, who)
            if name in (CROUCHED, PRONE, KNOCKED_DOWN):
                relieve(scene, who, CROUCHED, PRONE, KNOCKED_DOWN)
            afflict(scene, who, name, self.turns)
            settle(scene, who)
