"""The fight as one character knows it: whom to attack, and how to get there."""

from collections.abc import Callable, Sequence
from functools import cached_property

from rollbook_domain.characters.conditions import CONDITIONS
from rollbook_domain.characters.health import hurt
from rollbook_domain.characters.roster import enrolled
from rollbook_domain.characters.sides import side_of
from rollbook_domain.encounters.order import ENCOUNTERS, RUNNING
from rollbook_domain.engine.derived import derived
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.tactics import Action, Foe
from rollbook_domain.maps.layout import battle_map
from rollbook_domain.maps.moving import Approach
from rollbook_domain.maps.tokens import position_of
from rollbook_events.tactics import Tactic

_FOES_CONSIDERED = 6
_WORST_FIRST = ("down", "near death", "badly wounded", "wounded", "scratched", "unhurt")


@derived
def _lined_up(game: Game, side: str) -> tuple[list[str], list[Character]]:
    """The ids of that side's combatants, and all the others that are not hidden."""
    running = game.get(RUNNING)
    encounter = game.get(ENCOUNTERS, running) if running else None
    everyone = [enrolled(game, each) for each in encounter.characters] if encounter else []
    friends = [who.id for who in everyone if side_of(game, who) == side]
    return friends, [who for who in everyone if side_of(game, who) != side and not who.hidden]


def is_out(game: Game, character: str, *, to_look_at: bool = False) -> bool:
    """Whether they cannot act, and will not come round in a few turns."""
    had = game.get(CONDITIONS, character)
    return bool(had) and any(c.helpless and c.turns is None and (c.visible or not to_look_at) for c in had)


class KnownSituation:
    """The `Situation` of `who`. Make another after each action."""

    def __init__(self, game: Game, who: Character, tactic: Tactic, taken: Sequence[Action] = ()) -> None:
        self._game, self._who, self._tactic, self._side = game, who, tactic, side_of(game, who)
        self.taken, self.may_move = taken, tactic != "hold"
        self._here = position_of(game, who.id)

    def is_friend(self, other: Character) -> bool:
        return side_of(self._game, other) == self._side

    def foes(self, off_the_map: Callable[[str], int | None] | None = None) -> list[Foe]:
        game = self._game
        friends, others = _lined_up(game, self._side)
        standing = [each for each in others if not is_out(game, each.id, to_look_at=True)]
        ground = battle_map(game) if self._here else None
        # Of equals, each friend takes the next, so that a mob with no map does not all pick on one.
        first = friends.index(self._who.id) % len(standing) if standing else 0
        foes = []
        for other in standing[first:] + standing[:first]:
            there = position_of(game, other.id) if ground else None
            distance = ground.distance(self._here, there) if ground and self._here and there else None
            foes.append(Foe(other, off_the_map(other.id) if distance is None and off_the_map else distance))
        return sorted(foes, key=self._preference)[:_FOES_CONSIDERED]

    def _preference(self, foe: Foe) -> tuple[bool, int, bool, int]:
        game, character = self._game, foe.who.id
        stunned = any(each.helpless and each.visible for each in game.get(CONDITIONS, character))
        looks = _WORST_FIRST.index(hurt(game, character)) if self._tactic == "weakest" else 0
        return stunned, looks, foe.distance is None, foe.distance or 0

    def in_line(self, foe: Foe) -> bool:
        there = self._here and position_of(self._game, foe.who.id)
        ground = battle_map(self._game) if there else None
        return not (ground and self._here and there) or ground.clear(self._here, there)

    @cached_property
    def _approach(self) -> Approach:
        return Approach(self._game, self._who)

    def approach(self, foe: Foe, reach: int) -> Action | None:
        there = position_of(self._game, foe.who.id) if self.may_move and self._here else None
        path = self._approach.toward(there, reach) if there else ()
        return Action("move", {"to": list(path[-1])}, f"move {len(path)}") if path else None
