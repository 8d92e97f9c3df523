"""Planning an attack: whether it can be made, what it costs, and the chance to hit. No die is rolled."""

from typing import NamedTuple

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    EVERYONE,
    Audience,
    CellArgument,
    Character,
    Game,
    Id,
    Modifier,
    Name,
    Refusal,
    Scene,
    Sum,
    cell_text,
    controlled,
    counted,
    listed,
    narrowest,
    own_modifier,
    position_of,
    require_active,
    take_turn,
)
from rollbook_domain.systems.fallout.character.derived_stats import DerivedStats, current_stats
from rollbook_domain.systems.fallout.character.item_upkeep import BOXES, UPKEEP, Upkeep
from rollbook_domain.systems.fallout.character.skills import skill_target, switched_on
from rollbook_domain.systems.fallout.combat import distances, weapons
from rollbook_domain.systems.fallout.combat.distances import Hexes
from rollbook_domain.systems.fallout.combat.lines_of_fire import Area, Line, blast, lane, line_to, living_in
from rollbook_domain.systems.fallout.combat.movement import posture, showing
from rollbook_domain.systems.fallout.combat.weapons import SHORTEST_BURST, ChosenWeapon
from rollbook_domain.systems.fallout.content.content_types import SKILLS
from rollbook_domain.systems.fallout.content.effect_vocabulary import Facts
from rollbook_domain.systems.fallout.content.options import RANGE_PENALTY, TORSO_CRITICAL
from rollbook_events.fallout.combat import Location, Mode, in_hexes
from rollbook_events.fallout.gear import Ammunition, Cost

CRITICAL_MISS_FROM = 97
_A_POINT_TOO_WEAK = 20
_WORN_FROM, _WORN_PENALTY = 8, 10


class Spot(NamedTuple):
    ranged: int
    close: int
    critical: int


SPOTS: dict[Location, Spot] = {
    "torso": Spot(-10, -10, 0),  # its critical bonus is a table option
    "legs": Spot(-20, -10, 20),
    "arms": Spot(-30, -15, 10),
    "groin": Spot(-30, -15, 20),
    "head": Spot(-40, -20, 25),
    "eyes": Spot(-60, -30, 30),
}


@frozen
class Intent:
    """The arguments that the attack command and the query for its odds share."""

    character: Id
    target: Id | None = None
    weapon: Name | None = None
    mode: Mode | None = None
    rounds: Cost | None = None
    distance: Hexes | None = None
    modifier: Modifier = 0
    switches: tuple[Name, ...] = ()
    at: CellArgument | None = None


class Odds(NamedTuple):
    target: Sum
    critical: int  # a hit at or under this is critical
    critical_miss_from: int

    @property
    def chance(self) -> int:
        return max(0, min(self.target.total, self.critical_miss_from - 1, 100))

    @property
    def critical_chance(self) -> int:
        return max(0, min(self.critical, self.chance))


class Shot(NamedTuple):
    """A planned attack. `own` is the attacker's side of the odds, with none of the victim's numbers."""

    who: Character
    victim: Character | None  # none at an empty hex
    chosen: ChosenWeapon
    ammunition: Ammunition | None
    mode: Mode
    rounds: int
    aim: Location | None
    during: Facts
    round_key: str | None
    cost: int
    own: Odds
    hexes: int
    reach: int
    line: Line | None  # if the map measures it

    @property
    def onlookers(self) -> Audience:
        """Who may know what it is aimed at."""
        return self.victim.witnesses if self.victim else EVERYONE

    @property
    def readers(self) -> Audience:
        """Who may read both the attacker's and the victim's sheet."""
        return narrowest(self.who.keepers, self.victim.keepers if self.victim else EVERYONE)

    def area(self, game: Game) -> Area:
        """Who else the map has in danger."""
        if self.line and self.mode == "burst":
            area = lane(game, self.line, self.reach)
            area = area.without([each.id for each in area.caught if "torso" not in showing(game, each.id)])
        elif self.line and self.chosen.weapon.blast:
            area = blast(game, self.line, self.chosen.weapon)
        else:
            return Area()
        return area.without([self.victim.id] if self.victim else [])

    def against(self, game: Game, victim: Character | None) -> Odds:
        if victim is None:
            return self.own._replace(critical=0)
        theirs = current_stats(game, victim.id)
        ac = max(0, theirs.secondary("armor_class").total + (self.ammunition.ac if self.ammunition else 0))
        critical = theirs.number("criticals_against", self.own.critical, frozenset([self.aim or ""]))
        return Odds(self.own.target.plus(f"{victim.name}'s AC", -ac), critical, self.own.critical_miss_from)


def _check_wielding(
    scene: Scene,
    who: Character,
    own: DerivedStats,
    chosen: ChosenWeapon,
    during: Facts,
    round_key: str | None,
) -> None:
    game = scene.game
    if chosen.move and (faults := weapons.unmet_for_move(game, who.id, chosen.move)):
        scene.rule(False, "; ".join(faults))
    if chosen.possession and round_key:
        scene.rule(
            chosen.possession in game.get(EQUIPPED, who.id), f"{who.name} must ready {chosen.name} first"
        )
    if chosen.weapon.hands > own.number("hands", 2):
        scene.rule(False, f"{chosen.name} needs {counted(chosen.weapon.hands, 'good arm')}")
    if own.number("can_attack", 1, during) <= 0:
        scene.rule(False, f"{who.name} cannot attack with {chosen.name} while {posture(game, who.id)}")


def _rounds(scene: Scene, chosen: ChosenWeapon, now: Upkeep, mode: Mode, asked: int | None) -> int:
    weapon = chosen.weapon
    scene.rule(now.wear < BOXES, f"{chosen.name} is broken: repair it")
    scene.rule(not now.jammed, f"{chosen.name} is jammed: reload to clear it")
    if mode != "burst":
        if asked not in (None, rounds := 2 if mode == "double" else 1):
            raise Refusal("invalid", "Only a burst has a number of rounds")
    elif asked is None:
        rounds = min(weapon.burst_rounds, now.loaded or weapon.burst_rounds)
    else:
        rounds, fewest = asked, min(SHORTEST_BURST, weapon.burst_rounds, now.loaded or SHORTEST_BURST)
        bounds = f"A burst from {chosen.name} is {fewest} to {weapon.burst_rounds} rounds"
        scene.rule(fewest <= rounds <= weapon.burst_rounds, bounds)
    if weapon.calibers and now.loaded < rounds:
        holds = f"holds only {counted(now.loaded, 'round')}" if now.loaded else "is empty"
        scene.rule(False, f"{chosen.name} {holds}: reload it")
    return rounds


def _check_cover(scene: Scene, victim: Character, aim: Location | None) -> None:
    shown = showing(scene.game, victim.id)
    if (aim or "torso") not in shown:
        advice = f"aim for the {listed(shown, 'or')}" if shown else "nothing is showing"
        scene.rule(False, f"{victim.name} is in cover: {advice}")


def range_allowances(own: DerivedStats, chosen: ChosenWeapon, during: Facts) -> dict[str, int]:
    """The hexes beyond the weapon's range that Perception allows with no penalty, and that a throw does."""
    scores = {"range": own.number("range_perception", own.stats["PE"], during)}
    if chosen.weapon.style == "thrown":
        scores["throwing range"] = own.number("throwing_strength", own.stats["ST"], during)
    return {what: 2 * max(1, score) - 1 for what, score in scores.items()}


def _at_range(
    game: Game, reckoned: Sum, own: DerivedStats, chosen: ChosenWeapon, beyond: int, during: Facts
) -> Sum:
    """Penalize the hexes `beyond` the weapon's range, past what Perception or a throw allows."""
    for what, allowed in range_allowances(own, chosen, during).items():
        if (over := beyond - allowed) > 0:
            reckoned = reckoned.plus(f"{over} beyond {what}", -over * RANGE_PENALTY.of(game))
    return reckoned


def to_hit(
    game: Game, who: Character, own: DerivedStats, chosen: ChosenWeapon, now: Upkeep, during: Facts
) -> Sum:
    weapon = chosen.weapon
    if weapon.to_hit is None:
        reckoned = skill_target(game, who.id, SKILLS.named(game, weapon.skill), weapon.area, during)
    else:
        reckoned = Sum.of(chosen.name, weapon.to_hit)
    lacking = max(0, weapon.strength - own.number("weapon_strength", own.stats["ST"], during))
    reckoned = reckoned.plus(f"too weak for the {chosen.name}", -_A_POINT_TOO_WEAK * lacking)
    reckoned = reckoned.plus("worn weapon", -_WORN_PENALTY * (now.wear >= _WORN_FROM))
    return own.apply(reckoned, "attacks", during=during)


def is_gms_word(scene: Scene, argument: str) -> bool:
    return scene.seat.role == "gm" or scene.was_amended(argument)


def _mark(
    scene: Scene, intent: Intent, who: Character, chosen: ChosenWeapon
) -> tuple[Character | None, Line | None]:
    """Anyone seen in the hex becomes the target, or a throw at their feet would skip their AC."""
    game = scene.game
    if intent.target is not None and intent.at is None:
        victim = require_active(scene, intent.target)
        scene.rule(who.id != victim.id, f"{who.name} cannot attack themselves")
        return victim, line_to(game, who.id, position_of(game, victim.id))
    if intent.target is not None or intent.at is None:
        raise Refusal("invalid", "Give either a target, or a cell to attack at")
    if not chosen.weapon.blast:
        raise Refusal("invalid", f"{chosen.name} needs a target: only a blast or a flame is aimed at a hex")
    if (line := line_to(game, who.id, intent.at)) is None:
        raise Refusal("invalid", f"{who.name} is not on a map, so name a target")
    line.field.check(line.end)
    scene.rule(line.field.terrain(line.end) != "wall", f"There is a wall at {cell_text(line.end)}")
    seen = (each for each, _ in living_in(game, [line.end]) if not each.hidden and each.id != who.id)
    return next(seen, None), line


def _distance(
    scene: Scene, intent: Intent, who: Character, line: Line | None, close_within: int | None
) -> int:
    """The map's, unless the GM says otherwise. With no map, what is stated now or was before."""
    if line and (intent.distance is None or not is_gms_word(scene, "distance")):
        return line.hexes
    if intent.distance is not None or intent.target is None:
        return intent.distance or 0
    if close_within is None:
        return distances.remembered(scene.game, who.id, intent.target) or 0
    return distances.beyond_reach(scene.game, who.id, intent.target, close_within) or 0


def plan_attack(scene: Scene, intent: Intent, aim: Location | None) -> Shot:
    who, game = controlled(scene, intent.character), scene.game
    chosen, own = weapons.choose_weapon(game, who, intent.weapon), current_stats(game, who.id)
    victim, line = _mark(scene, intent, who, chosen)
    mark = victim.name if victim else "that hex"
    weapon, ways = chosen.weapon, weapons.modes(chosen.weapon)
    mode = intent.mode or ("burst" if intent.rounds and intent.rounds > 1 else ways[0])
    if mode != "single" and (weapon.style != "gun" or weapon.blast):
        raise Refusal("invalid", f"{chosen.name} makes one attack at a time")
    during = weapons.facts_of(weapon, mode).union(
        switched_on(game, who, intent.switches), [aim] if aim else []
    )
    round_key = take_turn(scene, who)
    if mode not in ways:
        scene.rule(False, f"{chosen.name} cannot fire that way: choose {listed(ways, 'or')}")
    _check_wielding(scene, who, own, chosen, during, round_key)
    now = game.get(UPKEEP, chosen.possession) if chosen.possession else UPKEEP.default
    rounds = _rounds(scene, chosen, now, mode, intent.rounds)
    if aim and not weapons.can_aim(own, weapon, mode, during):
        scene.rule(False, f"{who.name} cannot aim {'a burst' if mode == 'burst' else chosen.name}")
    scene.rule(not line or line.is_clear, f"A wall is between {who.name} and {mark}")
    if victim and not weapon.blast:
        _check_cover(scene, victim, aim)

    reckoned, reach = to_hit(game, who, own, chosen, now, during), weapons.reach(own, weapon, mode, during)
    if weapons.is_close(weapon):
        # With no map, a short walk often goes unrecorded.
        hexes = _distance(scene, intent, who, line, reach + own.secondary("action_points").total)
        scene.rule(
            hexes <= reach, f"{mark} is out of reach of {chosen.name} ({reach}), {in_hexes(hexes)} away"
        )
    else:
        hexes = _distance(scene, intent, who, line, None)
        reckoned = _at_range(game, reckoned, own, chosen, hexes - reach, during)
    chance = own.secondary("critical_chance")
    critical = own.on_this_roll(chance, "critical_chance", during=during).total + weapon.critical
    if aim:
        spot = SPOTS[aim]
        reckoned = reckoned.plus(
            f"aimed at the {aim}", spot.close if weapons.is_close(weapon) else spot.ranged
        )
        critical += TORSO_CRITICAL.of(game) if aim == "torso" else spot.critical
    misses_from = own.number("critical_miss_from", CRITICAL_MISS_FROM, during)
    odds = Odds(own_modifier(scene, reckoned, intent.modifier), max(0, critical), misses_from)
    cost = weapons.attack_cost(own, weapon, mode, during, aimed=aim is not None)
    ammunition = now.ammunition.ammunition if now.ammunition else None
    return Shot(
        who, victim, chosen, ammunition, mode, rounds, aim, during, round_key, cost, odds, hexes, reach, line
    )
