"""The number that a skill is rolled against, books and tools included, and rolling against it."""

from collections.abc import Iterable
from typing import NamedTuple

from rollbook_domain.sdk import (
    Audience,
    Character,
    Game,
    Refusal,
    Scene,
    Sum,
    TargetReckoned,
    carried,
    carried_for,
    narrowest,
    near,
    normalize_name,
    one_named,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import kits
from rollbook_domain.systems.fallout.content.content_types import SPELLINGS, STATS
from rollbook_domain.systems.fallout.content.effect_vocabulary import NO_FACTS, USING, Facts, clauses, using
from rollbook_domain.systems.fallout.content.options import SKILL_FUMBLE
from rollbook_events.fallout.content import FalloutSkill
from rollbook_events.fallout.gear import Bonus


def switched_on(game: Game, who: Character, switches: Iterable[str]) -> Facts:
    def switch(typed: str) -> str:
        known = current_stats(game, who.id).switches
        if found := one_named(typed, known):
            return found
        raise Refusal("not_found", f"Nothing of {who.name}'s depends on {typed}.{near(typed, known)}")

    return frozenset(map(switch, switches))


def _with_books_and_tools(game: Game, character: str, skill: str, reckoned: Sum, during: Facts) -> Sum:
    """Add the best book and the best tool that apply."""

    def applies(bonus: Bonus) -> bool:
        return using(bonus.skill, bonus.area) | clauses(bonus.when or "") <= during

    helping = {each.id: each for each in carried_for(game, character, USING + normalize_name(skill))}
    everything = [kit for _, kit in kits(helping)]
    books = [(kit.book.bonus, kit.name) for kit in everything if kit.book and applies(kit.book)]
    tools = [(kit.tool.bonus, kit.name) for kit in everything if kit.tool and applies(kit.tool)]
    for helps in filter(None, (books, tools)):
        bonus, name = max(helps)
        carried(game, character, name)  # commits of release 0.1 name only this part in their write sets
        reckoned = reckoned.plus(name, bonus)
        if helps is books:
            for part in current_stats(game, character).apply(Sum((), bonus), "book_bonus").parts:
                reckoned = reckoned.plus(part.label, part.value)
    return reckoned


def skill_target(
    game: Game, character: str, skill: FalloutSkill, area: str | None, during: Facts = NO_FACTS
) -> Sum:
    own, during = current_stats(game, character), during | using(skill.name, area)
    reckoned = own.on_this_roll(own.percent(skill, area), skill.name, "skills", during=during)
    return _with_books_and_tools(game, character, skill.name, reckoned, during)


def stat_target(game: Game, character: str, code: str, during: Facts = NO_FACTS) -> Sum:
    own = current_stats(game, character)
    reckoned = own.on_this_roll(Sum.of(STATS[code], own.stats[code]), *SPELLINGS[code], during=during)
    return own.apply(reckoned, "stat_checks", during=during)


def dice_audience(who: Character) -> Audience:
    """Who sees dice that reveal the roller's numbers: anyone for a player's character, the GMs for an NPC."""
    return who.witnesses if who.owner else who.keepers


class Outcome(NamedTuple):
    roll: int
    success: bool
    critical: bool  # a critical failure, which only a skill roll can have


class CheckRoll(NamedTuple):
    """A roll at or under a number: a d100 for a skill, a d10 for a stat."""

    about: str
    target: Sum
    sides: int = 100
    of_skill: bool = True

    def announce(self, scene: Scene, who: Character, to: Audience) -> None:
        chance = max(0, min(self.target.total, self.sides)) * 100 // self.sides
        scene.emit(TargetReckoned(*who.tag, self.about, self.target.parts, self.target.total, chance), to)

    def _outcome(self, game: Game, roll: int) -> Outcome:
        success = roll <= self.target.total
        can_fumble = self.of_skill and self.sides == 100 and not success
        return Outcome(roll, success, can_fumble and roll >= SKILL_FUMBLE.of(game))

    def roll(self, scene: Scene, who: Character, purpose: str, to: Audience, words: str = "") -> Outcome:
        def judge(roll: int) -> str:
            outcome = self._outcome(scene.game, roll)
            return "success" if outcome.success else "critical failure" if outcome.critical else "failure"

        made = scene.roll(
            f"1d{self.sides}", purpose, to, by=who.tag, about=self.about, judge=judge, words=words
        )
        return self._outcome(scene.game, made.total)

    def attempt(self, scene: Scene, who: Character, purpose: str) -> Outcome:
        self.announce(scene, who, narrowest(who.keepers, scene.onlookers))
        return self.roll(scene, who, purpose, dice_audience(who))


def passes(scene: Scene, who: Character, code: str, danger: str) -> bool:
    """Roll a stat check that the rules call for, and return whether it succeeded."""
    check = CheckRoll(f"{STATS[code]} against {danger}", stat_target(scene.game, who.id, code), 10)
    return check.attempt(scene, who, f"check against {danger}").success


def happens(scene: Scene, who: Character, chance: int, purpose: str, yes: str, no: str) -> bool:
    """Roll a percent chance for a character. A chance of 0 or 100 is not rolled."""
    if not 0 < chance < 100:
        return chance > 0
    made = scene.roll(
        "1d100",
        purpose,
        dice_audience(who),
        by=who.tag,
        about=purpose,
        judge=lambda n: yes if n <= chance else no,
    )
    return made.total <= chance
