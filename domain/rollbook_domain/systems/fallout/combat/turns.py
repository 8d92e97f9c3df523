"""Sequence, action points, and what happens as a turn starts and ends."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    GMS,
    PLAYERS,
    TURN,
    Character,
    Command,
    Condition,
    Effect,
    Game,
    Id,
    Refusal,
    Scene,
    Text,
    check_able,
    command,
    controlled,
    gain_condition,
    harm,
    helpless,
    is_fighting,
    spend,
    spent,
    take_turn_if_fighting,
    this_round,
)
from rollbook_domain.systems.fallout.character.afflictions import BURNING, DEAD, relieve, suffers
from rollbook_domain.systems.fallout.character.derived_stats import current_stats, growth, own_stats
from rollbook_events.fallout.combat import ActionTaken
from rollbook_events.fallout.gear import Cost, Kit

AP, FREE_HEXES = "AP", "free hexes"
HANDLING_COST = 3  # to ready an item, use it, or pick it up
_EVADING = "Evading"


def ranks(scene: Scene, joining: Sequence[Character]) -> Mapping[str, tuple[int, ...]]:
    """By Sequence. Equals who join together roll a d10 each; one who joins later goes after."""
    sequences = {who.id: current_stats(scene.game, who.id).secondary("sequence").total for who in joining}
    equals, turn = Counter(sequences.values()), scene.game.get(TURN)

    def tiebreak(who: Character) -> int:
        if equals[sequences[who.id]] == 1:
            return 0
        return scene.roll(
            "1d10", f"sequence {who.id}", GMS, by=who.tag, about="to break a tie in Sequence"
        ).total

    return {who.id: (sequences[who.id], -turn.round if turn else 0, tiebreak(who)) for who in joining}


def whole_turn(game: Game, character: str) -> int:
    return current_stats(game, character).secondary("action_points").total


def points_left(game: Game, character: str, round_key: str) -> int:
    return max(0, whole_turn(game, character) - spent(game, character, round_key, AP))


def free_hexes_left(game: Game, character: str, round_key: str) -> int:
    free = own_stats(game, character).number("free_hexes")
    return max(0, free - spent(game, character, round_key, FREE_HEXES))


def charge(scene: Scene, who: Character, round_key: str | None, cost: int) -> None:
    """It depends on where others stand only if it needs a point that someone's aura gives."""
    if round_key:
        game = scene.game
        own = own_stats(game, who.id).secondary("action_points").total - spent(game, who.id, round_key, AP)
        left = points_left(game.draft() if cost <= own else game, who.id, round_key)
        scene.rule(cost <= left, f"That takes {cost} AP, and {who.name} has {left} left")
        spend(scene, who, round_key, AP, min(cost, left))


def check_not_fighting(scene: Scene, who: Character, work: str) -> None:
    check_able(scene, who)
    scene.rule(not is_fighting(scene.game, who.id), f"There is no time for {work} in a fight")


def act(scene: Scene, who: Character, cost: int, action: str, words: str = "") -> None:
    """Log an action that anyone nearby sees, and charge its AP if there is a fight."""
    round_key = take_turn_if_fighting(scene, who)
    scene.emit(ActionTaken(*who.tag, action, words), who.witnesses)
    charge(scene, who, round_key, cost)


def lose_rest_of_turn(scene: Scene, who: Character, round_key: str | None) -> None:
    if round_key:
        spend(scene, who, round_key, AP, points_left(scene.game, who.id, round_key))
        spend(scene, who, round_key, FREE_HEXES, free_hexes_left(scene.game, who.id, round_key))


def turn_starting(scene: Scene, who: Character) -> None:
    relieve(scene, who, _EVADING)
    if suffers(scene.game, who.id, BURNING):
        if suffers(scene.game, who.id, DEAD):
            relieve(scene, who, BURNING)
        else:
            burn = scene.roll("1d6", f"burning {who.id}", who.witnesses, by=who.tag, about="burns")
            harm(scene, who, burn.total)


def turn_ending(scene: Scene, who: Character) -> None:
    """Turn unspent AP into AC, for an unarmed character who has an `evasion` effect."""
    game = scene.game
    a_point = growth(game, who.id, "evasion")
    if a_point <= 0 or helpless(game, who.id) or not (round_key := this_round(game)):
        return
    armed = any(isinstance(item, Kit) and item.weapon for item in game.get(EQUIPPED, who.id).values())
    if not armed and (left := points_left(game, who.id, round_key)):
        bonus = (Effect("armor_class", min(a_point * left, 10_000)),)
        gain_condition(
            scene, who, Condition(id="evading", name=_EVADING, effects=bonus, turns=1, visible=False)
        )


@command("act", PLAYERS)
@frozen
class Act(Command):
    """Spend action points on what has no command of its own: 3 to open a door, 6 to lay a mine."""

    character: Id
    points: Cost = HANDLING_COST
    label: Text = ""

    def decide(self, scene: Scene) -> None:
        act(scene, controlled(scene, self.character), self.points, "acts", self.label)


@command("extinguish", PLAYERS)
@frozen
class Extinguish(Command):
    """Spend the whole turn rolling, to stop burning."""

    character: Id

    def decide(self, scene: Scene) -> None:
        who = controlled(scene, self.character)
        if not suffers(scene.game, who.id, BURNING):
            raise Refusal("invalid", f"{who.name} is not burning")
        act(scene, who, whole_turn(scene.game, who.id), "rolls on the ground")
        relieve(scene, who, BURNING)
