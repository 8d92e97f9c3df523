"""Opposed checks. All sides roll against one average, so the odds are even whatever their scores."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Annotated, Literal, TypedDict

from attrs import define, evolve, field, frozen

from rollbook_domain.sdk import (
    EVERYONE,
    GM,
    GMS,
    Audience,
    Between,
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
    can_act,
    check_able,
    command,
    controlled,
    distinct,
    enrolled,
    evolves,
    narrowest,
    this_round,
    widest,
)
from rollbook_domain.systems.higher_power.aid import accept_aid, aid_parts, end_unwanted_offers, volunteers
from rollbook_domain.systems.higher_power.options import HEROISM_BONUS
from rollbook_domain.systems.higher_power.targets import Target, Tested, spend_heroism, tested, under_strain
from rollbook_events.higher_power.play import Contest, ContestJudged, ContestKept, ContestWentOn, Edge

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


@define
class _Bout:
    """A contest while one command rolls it. `sides` are those still in it."""

    scene: Scene
    contest: Contest
    sides: list[Character]
    audience: Audience = field(init=False)

    def __attrs_post_init__(self) -> None:
        # Even the other side's dice would show that somebody hidden is there.
        self.audience = reduce(narrowest, (who.witnesses for who in self.sides), EVERYONE)

    def add_edge(self, edge: Edge) -> None:
        self.contest = evolve(self.contest, edges=(*self.contest.edges, edge))

    def add_aid(self, who: Character, test: Tested, most: int | None) -> None:
        if self.audience is not EVERYONE:
            return  # using an offer up would show that something was rolled
        scene = self.scene
        helpers = [each for each in volunteers(scene.game, who) if each not in self.sides][:most]
        accept_aid(scene, who, helpers)
        end_unwanted_offers(scene, who)
        for helper, part in zip(helpers, aid_parts(scene.game, test, helpers), strict=True):
            self.add_edge(Edge(who.id, part.label, part.value, helper.id))

    def add_heroism(self, heroes: Sequence[str]) -> None:
        scene = self.scene
        for hero in heroes:
            who = controlled(scene, hero)
            if who not in self.sides:
                raise Refusal("invalid", f"{who.name} is not in this opposed check")
            if any(edge.side == who.id and edge.helper is None for edge in self.contest.edges):
                raise Refusal(
                    "invalid", f"{who.name} has spent a Heroism Point on this opposed check already"
                )
            with scene.rolling_before(self.audience):
                spend_heroism(scene, who, "before")
            self.add_edge(Edge(who.id, "Heroism Point", HEROISM_BONUS.of(scene.game)))

    def drop_the_unable(self) -> None:
        if unable := [who for who in self.sides if not can_act(self.scene.game, who)]:
            self._note("unable", unable)
            self.sides = [who for who in self.sides if who not in unable]

    def roll(self, average: Sum, round_key: str | None) -> Contested:
        """In a fight there is one roll a round."""
        targets = {who.id: self._target(who, average) for who in self.sides}
        for _ in range(1 if round_key else MOST_ROUNDS):
            if len(self.sides) > 1 and not self._roll_once(targets):
                return self.judge("stalemate")
            if len(self.sides) < 2:
                return self.judge("won" if self.sides else "dropped")
        if round_key is None:
            return self.judge("stalemate")
        left = tuple(who.id for who in self.sides)
        self.scene.emit(ContestKept(evolve(self.contest, sides=left, rolled_in=round_key)), GMS)
        return self.judge("undecided")

    def judge(self, outcome: Outcome) -> Contested:
        contest, winner = self.contest, self.sides[0] if outcome == "won" else None
        names = (winner.name,) if winner else ()
        self.scene.emit(ContestJudged(contest.id, contest.about, outcome, names), self.audience)
        return {
            "contest": contest.id,
            "target": contest.target,
            "outcome": outcome,
            "winner": winner.id if winner else None,
            "sides": [who.id for who in self.sides],
        }

    def _target(self, who: Character, reckoned: Sum) -> Target:
        game = self.scene.game
        for edge in self.contest.edges:
            if edge.side == who.id and (edge.helper is None or can_act(game, enrolled(game, edge.helper))):
                reckoned = reckoned.plus(edge.label, edge.value)
        return Target(reckoned)

    def _roll_once(self, targets: Mapping[str, Target]) -> bool:
        """Those who fail drop out, unless all do. False if no roll could separate them."""
        scene, about = self.scene, self.contest.about
        informed = widest(who.keepers for who in self.sides) if self.contest.open else GMS
        for who in self.sides:
            targets[who.id].announce(scene, who, about, narrowest(informed, self.audience))
        totals = [targets[who.id].reckoned.total for who in self.sides]
        if max(totals) < 1 or min(totals) >= 100:
            return False

        def fails(who: Character) -> bool:
            target = targets[who.id]
            roll = scene.roll("1d100", "contest", self.audience, by=who.tag, about=about, judge=target.judge)
            return not target.succeeds(roll.total)

        failed = [who for who in self.sides if fails(who)]
        if len(failed) in (0, len(self.sides)):
            self._note("draw" if failed else "level")
        else:
            self.sides = [who for who in self.sides if who not in failed]
            if len(self.sides) > 1:
                self._note("failed", failed)
        return True

    def _note(self, step: Literal["draw", "level", "failed", "unable"], of: Sequence[Character] = ()) -> None:
        self.scene.emit(ContestWentOn(self.contest.id, step, tuple(who.name for who in of)), self.audience)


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
    """An opposed check. Outside a fight it runs to its end; in one, `contest.roll` goes on each round.

    Those who have offered a side aid give it, up to `aid_limit` for each. The sides in `heroism` spend a
    point. Both add to that side's own TN, in every roll.
    """

    characters: tuple[Id, ...]
    skill: Name | None = None
    attribute: Name | None = None
    modifier: Modifier = 0
    aid_limit: Annotated[int, Between(0, 20)] | None = None
    heroism: tuple[Id, ...] = ()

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
        is_open = all(who.owner and not who.hidden for who in sides)
        contest = Contest(scene.new_id("contest"), test.name, self.characters, average.total, open=is_open)
        bout = _Bout(scene, contest, sides)
        for who in sides:
            bout.add_aid(who, test, self.aid_limit)
        bout.add_heroism(self.heroism)
        return bout.roll(average, this_round(game))


@command("contest.roll", GM)
@frozen
class RollContest(Command):
    """Roll the next round of an opposed check, or with `drop`, call it off.

    A side that cannot act is out. The sides in `heroism` spend a point, which lasts to the end.
    """

    contest: Id
    drop: bool = False
    heroism: tuple[Id, ...] = ()

    def decide(self, scene: Scene) -> Contested:
        contest = scene.game.get(CONTESTS, self.contest)
        if contest is None:
            raise Refusal("not_found", "That opposed check is not going on")
        bout = _Bout(scene, contest, [enrolled(scene.game, each) for each in contest.sides])
        if self.drop:
            if self.heroism:
                raise Refusal("invalid", "No Heroism Point is spent on an opposed check that is called off")
            return bout.judge("dropped")
        round_key = this_round(scene.game)
        bout.drop_the_unable()
        if len(bout.sides) > 1:
            scene.rule(round_key != contest.rolled_in, "An opposed check is rolled once a round")
        bout.add_heroism(self.heroism)
        return bout.roll(Sum.of("The contest's TN", contest.target), round_key)
