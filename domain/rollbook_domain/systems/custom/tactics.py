"""How a character fights when their turn plays itself."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from rollbook_domain.sdk import Action as Proposal
from rollbook_domain.sdk import (
    Character,
    Game,
    Possession,
    Refusal,
    Situation,
    bind,
    derived,
    loose_name,
    this_round,
    typical_roll,
)
from rollbook_domain.systems.custom.actions import actions_left, hindrances, reach_of, scored, tools_for
from rollbook_domain.systems.custom.attempts import read_inputs
from rollbook_domain.systems.custom.definition.model import Action
from rollbook_domain.systems.custom.numbers import Scope, as_listed
from rollbook_domain.systems.custom.state import definition
from rollbook_domain.systems.custom.turns import move_left

_ANY_DISTANCE = 10_000


class _Attack(NamedTuple):
    action: Action
    held: Possession | None
    reach: int  # in cells
    worth: tuple[float, int]


def _harm(scope: Scope, action: Action) -> float:
    """What its plainest success usually takes from the target's health, knowing nothing of the target."""
    plainest = [each for each in action.check.outcomes if each.success][-1:] if action.check else []
    rules = (each for each in (action.check, action) if each)
    scope, total = evolve(scope, known={**scope.known, "success": 1}), 0.0
    for step in (step for rule in rules for step in rule.after(next(iter(plainest), None))):
        hurts = step.on_target and (step.verb, step.subject) == ("lose", definition(scope.game).health.name)
        if step.amount and scope.number(step.when, otherwise=1):
            with suppress(Refusal):
                amount = typical_roll(bind(step.amount, scope).formula)
                total += amount * hurts
                if step.verb == "roll":
                    scope.known[loose_name(step.subject)] = round(amount)
        else:
            total += hurts and step.amount is None
    return total


@derived
def _attacks(game: Game, character: str) -> list[_Attack]:
    """Those that they can pay for, the most harmful first, and then the one with the best score."""
    rules, attacks = definition(game), []
    for action in (each for each in rules.actions.values() if each.target == "enemy"):
        for held in tools_for(game, character, action) if action.item else [None]:
            item = as_listed(game, held.item) if held else None
            scope, _ = scored(Scope(game, character, known=read_inputs(action.inputs, {}), item=item), action)
            if not any(hindrances(scope, "", action)):
                reach = reach_of(scope, action) // rules.turns.cell if action.range else _ANY_DISTANCE
                attacks.append(
                    _Attack(action, held, reach, (_harm(scope, action), scope.known.get("score", 0)))
                )
    harmful = [each for each in attacks if each.worth[0] > 0]
    return sorted(harmful or attacks, key=lambda each: each.worth, reverse=True)


def actions_for(game: Game, who: Character, situation: Situation) -> Iterator[Proposal]:
    """The best attack that can be made in this turn, or failing that, a run toward the foe."""
    round_key = this_round(game)
    left, taken = actions_left(game, who.id, round_key), {each.args.get("action") for each in situation.taken}
    attacks = [
        each
        for each in _attacks(game, who.id)
        if each.action.actions <= left and (each.action.actions or each.action.name not in taken)
    ]
    cells = move_left(game, who.id, round_key) // definition(game).turns.cell if situation.may_move else 0
    for foe in situation.foes() if attacks else ():
        distance = foe.distance or 0
        for action, held, reach, _ in sorted(attacks, key=lambda each: distance - each.reach > cells):
            if distance <= reach and situation.in_line(foe):
                args = {"action": action.name, "target": foe.who.id, **({"item": held.id} if held else {})}
                words = f"attack {foe.who.name} with {held.item.name if held else action.name}"
                yield Proposal("attack", args, words, int(action.uses_up))
            elif step := situation.approach(foe, reach):
                yield step
