"""What a map says of an attack: its line, and who else is in a burst's lane, a flame or a blast."""

from collections.abc import Container, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from rollbook_domain.sdk import BattleMap, Cell, Character, Game, Scene, battle_map, position_of, standing_in
from rollbook_domain.systems.fallout.character.afflictions import DEAD, suffers
from rollbook_domain.systems.fallout.combat.weapons import is_flame
from rollbook_events.fallout.combat import in_hexes
from rollbook_events.fallout.gear import Arms


class Line(NamedTuple):
    field: BattleMap
    start: Cell
    end: Cell

    @property
    def hexes(self) -> int:
        return self.field.distance(self.start, self.end)

    @property
    def is_clear(self) -> bool:
        return self.field.clear(self.start, self.end)


class Area(NamedTuple):
    """Those `caught` are nearest first. Each of the `splashed` is so many hexes from the blast."""

    caught: Sequence[Character] = ()
    splashed: Mapping[Character, int] = MappingProxyType({})
    cells: Sequence[Cell] = ()

    def without(self, spared: Container[str]) -> "Area":
        splashed = {who: hexes for who, hexes in self.splashed.items() if who.id not in spared}
        return Area([who for who in self.caught if who.id not in spared], splashed, self.cells)


def line_to(game: Game, character: str, end: Cell | None) -> Line | None:
    """None unless both ends are on the map."""
    start = position_of(game, character) if end else None
    field = battle_map(game) if start else None
    return Line(field, start, end) if field and start and end else None


def check_beside(scene: Scene, who: Character, name: str, at: Cell | None) -> None:
    """On a map, what is handled or tended must be in the same hex or the next."""
    if line := line_to(scene.game, who.id, at):
        scene.rule(line.hexes <= 1, f"{name} is {in_hexes(line.hexes)} from {who.name}: move there first")


def check_neighbours(scene: Scene, who: Character, other: Character) -> None:
    if who.id != other.id:
        check_beside(scene, who, other.name, position_of(scene.game, other.id))


def living_in(game: Game, cells: Sequence[Cell]) -> list[tuple[Character, Cell]]:
    """The hidden come last, so that the bullets that they stop are missed by nobody in sight."""
    living = (each for each in standing_in(game, cells) if not suffers(game, each[0].id, DEAD))
    return sorted(living, key=lambda each: each[0].hidden)


def lane(game: Game, line: Line, length: int) -> Area:
    """Three hexes wide, and as long as the line if that is longer."""
    cells = line.field.lane(line.start, line.end, max(length, line.hexes))
    return Area([who for who, _ in living_in(game, cells)], cells=cells)


def blast(game: Game, line: Line, weapon: Arms) -> Area:
    if is_flame(weapon):
        return lane(game, line, 0)
    cells = line.field.blast(line.end, max([weapon.radius, *(each.within for each in weapon.splash)]))
    around = {who: line.field.distance(line.end, cell) for who, cell in living_in(game, cells)}
    caught = [who for who, hexes in around.items() if hexes <= weapon.radius]
    return Area(caught, {who: hexes for who, hexes in around.items() if hexes > weapon.radius}, cells)
