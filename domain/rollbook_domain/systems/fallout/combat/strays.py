"""Attacks that went astray, and wait for the GM to say what they hit."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    EVERYONE,
    GM,
    GMS,
    Cell,
    CellArgument,
    Command,
    Facet,
    Game,
    Id,
    Refusal,
    Scene,
    battle_map,
    command,
    enrolled,
    evolves,
    narrowest,
    position_of,
    require_active,
    trace_attack,
)
from rollbook_domain.systems.fallout.combat.aiming import Shot
from rollbook_domain.systems.fallout.combat.blasts import spread
from rollbook_domain.systems.fallout.combat.damage import Hit, land, roll_damage
from rollbook_domain.systems.fallout.combat.lines_of_fire import Line, blast
from rollbook_events.fallout.combat import AttackStrayed, Blow, Flight, Stray, StraySettled

STRAYS: Facet[Stray | None] = Facet("stray", Stray, None)


def go_astray(scene: Scene, shot: Shot, blow: Blow, missed_by: int = 0) -> None:
    line, weapon = shot.line, shot.chosen.weapon
    flight = (
        Flight(line.field.encounter, line.start, line.end, missed_by, weapon)
        if line and weapon.blast
        else None
    )
    stray = Stray(scene.new_id("stray"), shot.who.id, shot.chosen.name, blow, flight)
    scene.emit(AttackStrayed(stray, shot.who.name), GMS)


@evolves(AttackStrayed)
def _strayed(game: Game, event: AttackStrayed) -> None:
    game.put(STRAYS, event.stray.id, event.stray)


@evolves(StraySettled)
def _settled(game: Game, event: StraySettled) -> None:
    game.put(STRAYS, event.stray, None)


def _line_of(game: Game, flight: Flight | None, end: Cell | None) -> Line | None:
    """None once the map that it flew over is gone."""
    field = battle_map(game) if flight and end else None
    if flight and end and field and field.encounter == flight.encounter and field.contains(flight.start):
        return Line(field, flight.start, end)
    return None


@command("stray.settle", GM)
@frozen
class SettleStray(Command):
    """Say whom a stray attack hit, or `at` which cell a blast came down; with neither, it hit nobody.

    The board lists them: critical misses that hit something else and, on a map, every blast that misses.
    """

    stray: Id
    victim: Id | None = None
    at: CellArgument | None = None

    def decide(self, scene: Scene) -> None:
        game, stray = scene.game, scene.game.get(STRAYS, self.stray)
        if stray is None:
            raise Refusal("not_found", "No such stray attack is waiting")
        if self.victim is not None and self.at:
            raise Refusal("invalid", "Give either a victim, or a cell")
        who = enrolled(game, stray.character)
        victim = None if self.victim is None else require_active(scene, self.victim)
        end = position_of(game, victim.id) if victim and stray.flight else self.at
        seen_by = victim.witnesses if victim else EVERYONE
        settled = StraySettled(stray.id, victim.name if victim else "", self.at)
        line = _line_of(game, stray.flight, end)
        if self.at and not line:
            raise Refusal(
                "invalid", "Only a blast that missed on this map comes down in a cell: name a victim"
            )
        scene.emit(settled, narrowest(who.witnesses, seen_by))
        with scene.rolling_before(seen_by):
            if line and stray.flight:
                line.field.check(line.end)
                area = blast(game, line, stray.flight.weapon)
                trace_attack(scene, who, line.end, seen_by, area.cells, [*area.caught, *area.splashed])
                spread(scene, who, stray.blow, stray.flight.weapon, area)
            elif victim:
                land(scene, victim, stray.blow, [Hit(roll_damage(scene, who, stray.blow))])


class StrayLine(TypedDict):
    """With `aimed_at`, it can be settled `at` a cell: the nearer, the less it `missed_by`."""

    character: str
    name: str
    weapon: str
    aimed_at: NotRequired[Cell]
    missed_by: NotRequired[int]


def waiting_strays(game: Game) -> Mapping[str, StrayLine]:
    def listed(stray: Stray) -> StrayLine:
        name, flight = enrolled(game, stray.character).name, stray.flight
        shown: StrayLine = {"character": stray.character, "name": name, "weapon": stray.weapon}
        if flight and _line_of(game, flight, flight.aimed_at):
            shown["aimed_at"], shown["missed_by"] = flight.aimed_at, flight.missed_by
        return shown

    return {each.id: listed(each) for each in game.all(STRAYS).values() if each}
