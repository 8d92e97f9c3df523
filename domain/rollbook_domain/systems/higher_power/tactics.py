"""How a character fights when their turn plays itself."""

from collections.abc import Iterator

from rollbook_domain.sdk import (
    INVENTORY,
    Action,
    Character,
    Foe,
    Game,
    Situation,
    derived,
    enrolled,
    spent,
    this_round,
    typical_roll,
)
from rollbook_domain.systems.higher_power.combat import BARE_HANDS, damage_dice, reach_of
from rollbook_domain.systems.higher_power.content_types import ITEMS
from rollbook_domain.systems.higher_power.movement import pace
from rollbook_domain.systems.higher_power.options import ACTIONS_A_TURN
from rollbook_domain.systems.higher_power.skills import skill_named, skill_percent
from rollbook_events.higher_power.content import Gear

_ANY_DISTANCE = 10_000


@derived
def _weapons(game: Game, character: str) -> list[tuple[str, Gear]]:
    """Each with what names it in an attack, the best first: by skill, times damage."""
    who = enrolled(game, character)

    def worth(weapon: Gear) -> float:
        percent = skill_percent(game, character, skill_named(game, character, weapon.skill or "")).total
        return max(1, min(percent, 100)) * typical_roll(damage_dice(game, who, weapon))

    things = [(held.id, held.item) for held in game.get(INVENTORY, character).values()]
    if not any(isinstance(item, Gear) and item.natural for _, item in things):
        things.append((BARE_HANDS, ITEMS.named(game, BARE_HANDS)))
    weapons = [(key, item) for key, item in things if isinstance(item, Gear) and item.damage]
    return sorted(weapons, key=lambda each: -worth(each[1]))


def _short_by(foe: Foe, weapon: Gear) -> int:
    return max(0, (foe.distance or 0) - (reach_of(weapon) or _ANY_DISTANCE))


def actions_for(game: Game, who: Character, situation: Situation) -> Iterator[Action]:
    """The best weapon that can strike in this turn, or failing that, a run toward the foe."""
    if spent(game, who.id, this_round(game), "action") >= ACTIONS_A_TURN.of(game):
        return
    yards = pace(game, who.id).left if situation.may_move else 0
    for foe in situation.foes():
        for key, weapon in sorted(_weapons(game, who.id), key=lambda each: _short_by(foe, each[1]) > yards):
            if not _short_by(foe, weapon) and situation.in_line(foe):
                name, shoots = foe.who.name, not (weapon.melee or weapon.stacks)
                words = f"shoot {name}" if shoots else f"attack {name} with {weapon.name}"
                yield Action("attack", {"target": foe.who.id, "weapon": key}, words, int(not weapon.melee))
            elif step := situation.approach(foe, reach_of(weapon) or _ANY_DISTANCE):
                yield step
