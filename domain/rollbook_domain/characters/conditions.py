"""Conditions: temporary states, with effects and durations.

The facet is read in named parts (helpless, timed, with effects, by name, by what ends them). A commit that
only asks whether someone can act therefore does not depend on their other conditions.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, TypedDict

from attrs import evolve, frozen

from rollbook_domain.characters.roster import character, require_active
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_domain.table.clock import CLOCK
from rollbook_events import limits
from rollbook_events.audience import Audience
from rollbook_events.bounds import Amount, Between, Id, Name
from rollbook_events.characters import ConditionEnded, ConditionGained, ConditionTicked
from rollbook_events.content import Condition, Effect, Occasion
from rollbook_events.names import normalize_name, one_named
from rollbook_events.refusal import Refusal

CONDITIONS: Facet[tuple[Condition, ...]] = Facet("conditions", tuple[Condition, ...], ())


_KINDS: dict[str, Callable[[Condition], object]] = {
    "helpless": attrgetter("helpless"),
    "turns": lambda condition: condition.turns is not None,
    "timed": lambda condition: condition.until is not None,
    "effects": attrgetter("effects"),
}


def _endings(game: Game, condition: Condition) -> tuple[Occasion, ...]:
    """One that counts turns has none to count outside a fight, so it cannot outlast one."""
    stated = condition.ends_with or rules_of(game).usual_endings.get(condition.id, ())
    if condition.turns is None:
        return stated
    return (*stated, "fight", "time") if condition.until is None else (*stated, "fight")


def _parts(game: Game, condition: Condition) -> list[str]:
    """The parts of the facet that this condition belongs to."""
    return [
        *(part for part, is_one in _KINDS.items() if is_one(condition)),
        *(f"ends with {occasion}" for occasion in _endings(game, condition)),
        "=" + normalize_name(condition.name),
    ]


def _matching(game: Game, character_id: str, part: str) -> list[Condition]:
    return list(filter(_KINDS[part], game.get(CONDITIONS, character_id, part)))


def helpless(game: Game, character_id: str) -> Condition | None:
    return next(iter(_matching(game, character_id, "helpless")), None)


def counting_turns(game: Game, character_id: str) -> list[Condition]:
    return _matching(game, character_id, "turns")


def on_the_clock(game: Game, character_id: str) -> list[Condition]:
    return _matching(game, character_id, "timed")


def with_effects(game: Game, character_id: str) -> list[Condition]:
    return _matching(game, character_id, "effects")


def called(game: Game, character_id: str, name: str) -> list[Condition]:
    key = normalize_name(name)
    return [
        each for each in game.get(CONDITIONS, character_id, "=" + key) if normalize_name(each.name) == key
    ]


def _meant(game: Game, character_id: str, typed: str) -> Condition | None:
    names = (each.name for each in game.glance(CONDITIONS).get(character_id, ()))
    return next(iter(called(game, character_id, one_named(typed, names) or typed)), None)


def ending_with(game: Game, character_id: str, occasion: Occasion) -> list[Condition]:
    had = game.get(CONDITIONS, character_id, f"ends with {occasion}")
    if occasion in ("fight", "time"):
        counting_turns(game, character_id)  # the only one of these parts that older commits name
    return [each for each in had if occasion in _endings(game, each)]


def can_act(game: Game, who: Character) -> bool:
    return not who.retired and not helpless(game, who.id)


def check_able(scene: Scene, who: Character) -> None:
    if stopped := helpless(scene.game, who.id):
        why = f": {stopped.name}" if scene.author.viewer.sees(_audience(who, stopped)) else ""
        scene.rule(False, f"{who.name} cannot act{why}")


def _audience(who: Character, condition: Condition) -> Audience:
    return who.witnesses if condition.visible else who.keepers


def gain(scene: Scene, who: Character, condition: Condition) -> None:
    """Give a character a condition. If its id is empty, it gets a new one."""
    condition = condition if condition.id else evolve(condition, id=scene.new_id("condition", condition.name))
    scene.emit(ConditionGained(*who.tag, condition), _audience(who, condition))


def end(scene: Scene, who: Character, condition: Condition) -> None:
    scene.emit(ConditionEnded(*who.tag, condition.id, condition.name), _audience(who, condition))


def keep_while(scene: Scene, who: Character, condition: Condition, holds: bool) -> None:
    """Add the condition if `holds`, and end it if not. For one that follows from numbers, as death does."""
    had = [each for each in called(scene.game, who.id, condition.name) if each.id == condition.id]
    if holds and not had:
        gain(scene, who, condition)
    elif had and not holds:
        end(scene, who, had[0])


def tick(scene: Scene, who: Character) -> None:
    """Count down the character's conditions at the end of their turn."""
    for condition in counting_turns(scene.game, who.id):
        if condition.turns and condition.turns > 1:
            ticked = ConditionTicked(*who.tag, condition.id, condition.name, condition.turns - 1)
            scene.emit(ticked, _audience(who, condition))
        else:
            lapse(scene, who, condition)


def lapse(scene: Scene, who: Character, condition: Condition) -> None:
    """End a condition. If it had effects, let the system check for death and the like."""
    end(scene, who, condition)
    if condition.effects:
        rules_of(scene.game).settle(scene, who)


def end_with(scene: Scene, who: Character, occasion: Occasion) -> None:
    """End the conditions that last only until this happens to them."""
    for condition in ending_with(scene.game, who.id, occasion):
        lapse(scene, who, condition)


def _replace(game: Game, character_id: str, old: Condition | None, new: Condition | None) -> None:
    had = game.glance(CONDITIONS).get(character_id, ())
    now = tuple(
        each for each in ((*had, new) if old is None else (new if c is old else c for c in had)) if each
    )
    for part in {part: None for condition in (old, new) if condition for part in _parts(game, condition)}:
        game.put(CONDITIONS, character_id, now, part)


def _find(game: Game, character_id: str, condition_id: str) -> Condition | None:
    return next((c for c in game.glance(CONDITIONS).get(character_id, ()) if c.id == condition_id), None)


@evolves(ConditionGained)
def _gained(game: Game, event: ConditionGained) -> None:
    _replace(game, event.character, _find(game, event.character, event.condition.id), event.condition)


@evolves(ConditionTicked)
def _ticked(game: Game, event: ConditionTicked) -> None:
    old = _find(game, event.character, event.condition)
    _replace(game, event.character, old, old and evolve(old, turns=event.turns))


@evolves(ConditionEnded)
def _ended(game: Game, event: ConditionEnded) -> None:
    _replace(game, event.character, _find(game, event.character, event.condition), None)


class ConditionId(TypedDict):
    condition: str


@command("condition.add", GM)
@frozen
class AddCondition(Command):
    """Give a character any condition: for some of their `turns`, some game `minutes`, or until removed.

    `ends_with` also ends it: with their `fight`, when `time` passes outside one, on a `rest` or on a `move`.
    One that they have already is refused. With `renew` it lasts from now, and keeps its effects unless given.
    """

    character: Id
    name: Name
    turns: Annotated[int, Between(1, 1000)] | None = None
    minutes: Amount | None = None
    effects: tuple[Effect, ...] = ()
    helpless: bool = False
    visible: bool = True
    ends_with: tuple[Occasion, ...] = ()
    renew: bool = False

    def decide(self, scene: Scene) -> ConditionId:
        who = require_active(scene, self.character)
        namesake = _meant(scene.game, who.id, self.name)
        if namesake and not self.renew:
            scene.rule(
                False, f"{who.name} has {namesake.name} already: renew it, or give this one another name"
            )
        renewed = namesake if self.renew else None
        others = len(scene.game.glance(CONDITIONS).get(who.id, ())) - bool(renewed)
        if max(others, len(self.effects)) >= limits.CONDITIONS:
            raise Refusal("limit", f"A character may have {limits.CONDITIONS} conditions, of as many effects")
        for effect in self.effects:
            rules_of(scene.game).check_effect(scene.game, effect)
        condition = Condition(
            id=renewed.id if renewed else scene.new_id("condition", self.name),
            name=self.name,
            effects=self.effects,
            turns=self.turns,
            until=self.minutes and scene.game.get(CLOCK) + self.minutes,
            helpless=self.helpless,
            visible=self.visible,
            ends_with=tuple(dict.fromkeys(self.ends_with)),
        )
        if renewed:
            condition = evolve(
                condition,
                name=renewed.name,
                effects=self.effects or renewed.effects,
                helpless=self.helpless or renewed.helpless,
                visible=self.visible and renewed.visible,
                ends_with=condition.ends_with or renewed.ends_with,
            )
        gain(scene, who, condition)
        if self.effects:
            rules_of(scene.game).settle(scene, who)
        return {"condition": condition.id}


@command("condition.remove", GM)
@frozen
class RemoveCondition(Command):
    """End a condition, named by its id or its name."""

    character: Id
    condition: Name

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        by_id = _find(scene.game, who.id, self.condition)
        named = _meant(scene.game, who.id, by_id.name if by_id else self.condition)
        if not named:
            raise Refusal("not_found", f"{who.name} has no such condition")
        lapse(scene, who, by_id or named)
