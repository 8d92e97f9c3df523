"""Opposed checks. All sides roll against one average, so the odds are even whatever their scores."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from attrs import evolve, frozen

from rollbook_domain.sdk import (
    EVERYONE,
    GM,
    GMS,
    Character,
    Command,
    Facet,
    Game,
    Id,
    Modifier,
    Name,
    Refusal,
    Scene,
    Sum,
    check_able,
    command,
    distinct,
    enrolled,
    evolves,
    narrowest,
    this_round,
    widest,
)
from rollbook_domain.systems.higher_power.targets import Target, tested, under_strain
from rollbook_events.higher_power.play import Contest, ContestJudged, ContestKept

MOST_SIDES = 12
MOST_ROUNDS = 500  # only a TN within a point or two of 0 or 100 comes near this

CONTESTS: Facet[Contest | None] = Facet("contest", Contest, None)

Outcome = Literal["won", "stalemate", "undecided", "dropped"]


class Contested(TypedDict):
    contest: str
    target: int
    outcome: Outcome
    winner: str | None
    sides: Sequence[str]  # those still in it


def _judge(scene: Scene, contest: Contest, sides: Sequence[Character], outcome: Outcome) -> Contested:
    audience = EVERYONE
    for who in sides:
        audience = narrowest(audience, who.witnesses)
    names = (sides[0].name,) if outcome == "won" else ()
    scene.emit(ContestJudged(contest.id, contest.about, outcome, names), audience)
    return {
        "contest": contest.id,
        "target": contest.target,
        "outcome": outcome,
        "winner": sides[0].id if outcome == "won" else None,
        "sides": [who.id for who in sides],
    }


def _roll(scene: Scene, contest: Contest, sides: list[Character], round_key: str | None) -> Contested:
    """Those who fail drop out, unless all do. In a fight there is one roll a round."""
    if not 1 <= contest.target < 100:
        return _judge(scene, contest, sides, "stalemate")
    target = Target(Sum.of("TN", contest.target))

    def holds_on(who: Character) -> bool:
        roll = scene.roll(
            "1d100", "contest", who.witnesses, by=who.tag, about=contest.about, judge=target.judge
        )
        return target.succeeds(roll.total)

    for _ in range(1 if round_key else MOST_ROUNDS):
        sides = [who for who in sides if holds_on(who)] or sides
        if len(sides) == 1:
            return _judge(scene, contest, sides, "won")
    if round_key is None:
        return _judge(scene, contest, sides, "stalemate")
    scene.emit(ContestKept(evolve(contest, sides=tuple(who.id for who in sides), rolled_in=round_key)), GMS)
    return _judge(scene, contest, sides, "undecided")


@evolves(ContestKept)
def _kept(game: Game, event: ContestKept) -> None:
    game.put(CONTESTS, event.contest.id, event.contest)


@evolves(ContestJudged)
def _judged(game: Game, event: ContestJudged) -> None:
    if event.outcome != "undecided":
        game.put(CONTESTS, event.contest, None)


@command("contest.start", GM)
@frozen
class StartContest(Command):
    """An opposed check. Outside a fight it runs to its end; in one, `contest.roll` goes on each round."""

    characters: tuple[Id, ...]
    skill: Name | None = None
    attribute: Name | None = None
    modifier: Modifier = 0

    def decide(self, scene: Scene) -> Contested:
        if not 2 <= len(self.characters) <= MOST_SIDES:
            raise Refusal("invalid", f"An opposed check needs from 2 to {MOST_SIDES} sides")
        sides, game = distinct(scene, self.characters), scene.game
        percents = []
        for who in sides:
            check_able(scene, who)
            test = tested(game, who.id, self.skill, self.attribute)
            percents.append(under_strain(game, who.id, test.percent(game, who.id)).total)
        average = Sum.of("Average of all sides", sum(percents) // len(sides)).plus(
            "GM's modifier", self.modifier
        )
        # The average is public only among visible player characters, since it would reveal an NPC's percent.
        open_to = all(who.owner and not who.hidden for who in sides)
        Target(average).announce(
            scene, sides[0], test.name, widest(w.keepers for w in sides) if open_to else GMS
        )
        return _roll(
            scene,
            Contest(scene.new_id("contest"), test.name, self.characters, average.total),
            sides,
            this_round(game),
        )


@command("contest.roll", GM)
@frozen
class RollContest(Command):
    """Roll the next round of an opposed check, or with `drop`, call it off."""

    contest: Id
    drop: bool = False

    def decide(self, scene: Scene) -> Contested:
        contest = scene.game.get(CONTESTS, self.contest)
        if contest is None:
            raise Refusal("not_found", "That opposed check is not going on")
        sides = [enrolled(scene.game, each) for each in contest.sides]
        if self.drop:
            return _judge(scene, contest, sides, "dropped")
        round_key = this_round(scene.game)
        scene.rule(round_key != contest.rolled_in, "An opposed check is rolled once a round")
        return _roll(scene, contest, sides, round_key)
