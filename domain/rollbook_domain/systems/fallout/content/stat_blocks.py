"""An opponent's plain figures, as the critter that they amount to."""

from attrs import evolve

from rollbook_events.fallout.content import Critter, FalloutOpponent, UnarmedMove
from rollbook_events.fallout.gear import Arms

_SINGLE_AP, _AIMED_AP = 4, 5


def critter_of(opponent: FalloutOpponent) -> Critter | None:
    """Its `critter`, with any plain figures laid over it."""
    if (opponent.health, opponent.armor, opponent.damage) == (None, None, None):
        return opponent.critter
    critter = opponent.critter or Critter(figures={})
    if opponent.health is not None:
        critter = evolve(critter, figures={**critter.figures, "max_health": opponent.health})
    if opponent.armor is not None:
        critter = evolve(critter, hide=evolve(critter.hide, ac=opponent.armor))
    if opponent.damage is not None:
        weapon = Arms(
            style="unarmed",
            to_hit=opponent.chance,
            damage=opponent.damage,
            range=opponent.reach or 1,
            single=_SINGLE_AP,
            aimed=_AIMED_AP,
            hands=0,
        )
        attack = UnarmedMove(name=opponent.attack or "Attack", weapon=weapon)
        others = (each for each in critter.attacks if each.name != attack.name)
        critter = evolve(critter, attacks=(attack, *others))
    return critter
