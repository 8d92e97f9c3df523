"""The attack command."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from attrs import field, frozen

from rollbook_domain.sdk import (
    GMS,
    PLAYERS,
    Command,
    Id,
    Refusal,
    Scene,
    Sum,
    TargetReckoned,
    command,
    distinct,
    narrowest,
    trace_attack,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats
from rollbook_domain.systems.fallout.combat import distances
from rollbook_domain.systems.fallout.combat.aiming import Intent, Odds, Shot, is_gms_word, plan_attack
from rollbook_domain.systems.fallout.combat.attack_resolution import AttackResolution
from rollbook_domain.systems.fallout.combat.distances import Hexes
from rollbook_domain.systems.fallout.combat.lines_of_fire import Area
from rollbook_domain.systems.fallout.combat.turns import charge
from rollbook_events.fallout.combat import (
    AttackDeclared,
    Blow,
    CellAttacked,
    DamageReckoned,
    Location,
    MapContradicted,
    in_hexes,
)

_MOST_CAUGHT = 30


def _announce(scene: Scene, shot: Shot, odds: Odds) -> None:
    who, own, parts = shot.who, shot.own, odds.target.parts
    if shot.readers != who.keepers:
        subtotal = TargetReckoned(*who.tag, "to hit", own.target.parts, own.target.total, None, own.critical)
        scene.emit(subtotal, narrowest(who.keepers, shot.onlookers))
        parts = Sum.of("Subtotal", own.target.total).parts + parts[len(own.target.parts) :]
    whole = TargetReckoned(*who.tag, "to hit", parts, odds.target.total, odds.chance, odds.critical_chance)
    scene.emit(whole, shot.readers)


def _blow(scene: Scene, shot: Shot) -> Blow:
    own, weapon, rounds = current_stats(scene.game, shot.who.id), shot.chosen.weapon, shot.ammunition
    bonus = Sum().plus("Melee Damage", own.secondary("melee_damage").total if weapon.melee_damage else 0)
    bonus = own.apply(bonus, "damage", during=shot.during)
    if bonus.parts:
        scene.emit(DamageReckoned(*shot.who.tag, bonus.parts), narrowest(shot.who.keepers, shot.onlookers))
    return Blow(
        dice="+".join(each.removeprefix("+") for each in (rounds and rounds.damage, weapon.damage) if each)
        or "0",
        bonus=bonus.total,
        percent=max(0, own.number("damage_percent", 100, shot.during)),
        percent_after_armor=max(0, own.number("damage_after_armor", 100, shot.during)),
        damage_type=weapon.damage_type,
        dr=rounds.dr if rounds else 0,
        pierces=weapon.pierces or bool(rounds and rounds.pierces),
        ignites=weapon.ignites or bool(rounds and rounds.ignites),
        poison=weapon.poison,
    )


class FalloutAttacked(TypedDict):
    """`target` and `damage` go only to a seat that may read the victim's sheet. Or it is a `request`."""

    roll: NotRequired[int]
    success: NotRequired[bool]
    critical: NotRequired[bool]
    hits: NotRequired[int]
    target: NotRequired[int]
    damage: NotRequired[int]
    request: NotRequired[str]


@command("attack", PLAYERS)
@frozen
class Attack(Intent, Command):
    """One whole attack: its cost, the roll to hit, any critical, the damage, and what follows from it.

    `weapon` is a carried weapon, an unarmed move or a critter's attack; by default, the one in hand. `rounds`
    is the length of a burst. `distance` is in hexes, and is remembered for the pair. `caught` are the others
    in a burst's lane, nearest first, or in a blast or a flame. `splashed` gives, for each of those around a
    grenade, their hexes from it.

    Where both are on a map, it gives those three, and only the GM's word counts against it. The GM may also
    name those who are `spared`. A blast or a flame can be aimed `at` a cell, in place of a `target`.
    """

    ATTACK = True
    aim: Location | None = None
    caught: tuple[Id, ...] = ()
    splashed: Mapping[Id, Hexes] = field(factory=dict)
    spared: tuple[Id, ...] = ()

    def decide(self, scene: Scene) -> FalloutAttacked:
        shot = plan_attack(scene, self, self.aim)
        who, victim, line, stated = shot.who, shot.victim, shot.line, self._stated_area(scene, shot)
        seen_by = narrowest(who.witnesses, shot.onlookers)
        if victim:
            name = shot.chosen.name
            scene.emit(AttackDeclared(*who.tag, *victim.tag, name, shot.aim, shot.mode, shot.rounds), seen_by)
        elif line:
            scene.emit(CellAttacked(*who.tag, line.end, shot.chosen.name), seen_by)
        area = self._area_on_map(scene, shot, stated) if line else stated
        if line:
            if self.distance not in (None, line.hexes):
                what = f"the distance: {in_hexes(shot.hexes)}"
                scene.emit(MapContradicted(what, shot.hexes != line.hexes), seen_by)
            trace_attack(scene, who, line.end, seen_by, area.cells, [*area.caught, *area.splashed])
        elif victim and self.distance is not None and who.id != victim.id:
            distances.state(scene, who, victim, self.distance)
        charge(scene, who, shot.round_key, shot.cost)
        odds = shot.against(scene.game, victim)
        _announce(scene, shot, odds)
        resolution = AttackResolution(scene, shot, _blow(scene, shot), area)
        with scene.rolling_before(shot.onlookers):
            outcome = resolution.resolve(odds)
        result = FalloutAttacked(roll=outcome.roll, success=outcome.hits > 0, critical=outcome.critical)
        if shot.mode == "burst":
            result["hits"] = outcome.hits
        if scene.author.viewer.sees(shot.readers):
            result["target"], result["damage"] = odds.target.total, outcome.damage
        return result

    def _stated_area(self, scene: Scene, shot: Shot) -> Area:
        if self.spared:
            if not is_gms_word(scene, "spared"):
                scene.gm_only("spare someone whom an attack would catch")
            distinct(scene, self.spared)
        if not (self.caught or self.splashed):
            return Area()
        if len(self.caught) + len(self.splashed) > _MOST_CAUGHT:
            raise Refusal("limit", f"An attack may catch {_MOST_CAUGHT} others")
        if self.caught and not (shot.mode == "burst" or shot.chosen.weapon.blast):
            raise Refusal("invalid", "Only a burst, a blast or a flame catches others")
        if self.splashed and not shot.chosen.weapon.splash:
            raise Refusal("invalid", f"{shot.chosen.name} has no splash")
        target = (self.target,) if self.target else ()
        others = distinct(scene, (*target, *self.caught, *self.splashed))[len(target) :]
        splashed = {each: self.splashed[each.id] for each in others[len(self.caught) :]}
        return Area(others[: len(self.caught)], splashed).without(self.spared)

    def _area_on_map(self, scene: Scene, shot: Shot, stated: Area) -> Area:
        """The GM's `caught` or `splashed` takes the place of the map's."""
        found = area = shot.area(scene.game)
        if self.caught and is_gms_word(scene, "caught"):
            area = area.without(self.caught)._replace(caught=stated.caught)
        if self.splashed and is_gms_word(scene, "splashed"):
            area = area.without(self.splashed)._replace(splashed=stated.splashed)
        if (self.caught or self.splashed) and area is found:
            scene.emit(MapContradicted("who is caught"), narrowest(shot.who.keepers, shot.onlookers))
        elif area is not found or self.spared:
            scene.emit(MapContradicted("who is caught", heeded=True), GMS)
        return area.without((*self.spared, shot.victim.id if shot.victim else ""))
