"""Moving several characters at once, to stand around one cell."""

from collections import deque
from collections.abc import Iterator

from attrs import frozen

from rollbook_domain.characters.roster import distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.maps.battle_map import BattleMap
from rollbook_domain.maps.layout import require_map
from rollbook_domain.maps.tokens import place_token, tokens_in
from rollbook_events.bounds import Id
from rollbook_events.maps import Cell, CellArgument, cell_text
from rollbook_events.refusal import Refusal


def _outward(field: BattleMap, centre: Cell) -> Iterator[Cell]:
    """The cells that can be walked to from there, nearest first."""
    seen, waiting = {centre}, deque([centre])
    while waiting:
        yield (cell := waiting.popleft())
        for each in field.neighbours(cell):
            if each not in seen and field.terrain(each) != "wall" and not field.sealed(cell, each):
                seen.add(each)
                waiting.append(each)


@command("group.move", GM)
@frozen
class MoveGroup(Command):
    """Put these characters in the free cells nearest `to`, on its side of any wall, at no cost."""

    characters: tuple[Id, ...]
    to: CellArgument
    encounter: Id | None = None

    def decide(self, scene: Scene) -> None:
        field, group = require_map(scene.game, self.encounter), distinct(scene, self.characters)
        centre = (self.to[0], self.to[1])
        field.check(centre)
        if field.terrain(centre) == "wall":
            raise Refusal("invalid", f"{cell_text(centre)} is a wall")
        staying = [
            (who, cell)
            for who, cell in tokens_in(scene.game, field.encounter)
            if who.id not in self.characters and not who.retired
        ]
        # Those in sight go first, and take no notice of the hidden, so that no gap tells of anyone.
        taken = {cell for who, cell in staying if not who.hidden}
        lurking, cells = {cell for who, cell in staying if who.hidden}, _outward(field, centre)
        for who in sorted(group, key=lambda who: who.hidden):
            free = (cell for cell in cells if cell not in taken and not (who.hidden and cell in lurking))
            if (cell := next(free, None)) is None:
                raise Refusal("invalid", f"There is no room for {len(group)} around {cell_text(centre)}")
            place_token(scene, who, cell, field.encounter)
