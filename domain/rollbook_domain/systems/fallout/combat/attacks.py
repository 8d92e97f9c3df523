"""The attack command, and the query that gives its odds first."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from attrs import field, frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    PLAYERS,
    Audience,
    Character,
    Command,
    Id,
    Query,
    Refusal,
    RuleOverridden,
    Scene,
    ShownPart,
    Sum,
    TargetReckoned,
    command,
    distinct,
    health,
    narrowest,
    query,
    require_active,
    require_readable,
    shown_parts,
)
from rollbook_domain.systems.fallout.character.derived_stats import current_stats, max_health
from rollbook_domain.systems.fallout.combat import distances
from rollbook_domain.systems.fallout.combat.aiming import Intent, Odds, Shot, plan_attack
from rollbook_domain.systems.fallout.combat.attack_resolution import AttackResolution
from rollbook_domain.systems.fallout.combat.distances import Hexes
from rollbook_domain.systems.fallout.combat.turns import charge
from rollbook_domain.systems.fallout.content.effect_vocabulary import LOCATIONS
from rollbook_events.fallout.combat import AttackDeclared, Blow, DamageReckoned, Location
from rollbook_events.fallout.gear import Kit

_MOST_CAUGHT = 30


def _readers_of_both(shot: Shot) -> Audience:
    """The audience that may read both the attacker's and the victim's sheet."""
    return narrowest(shot.who.keepers, shot.victim.keepers)


def _announce(scene: Scene, shot: Shot, odds: Odds) -> None:
    who, own, parts = shot.who, shot.own, odds.target.parts
    if _readers_of_both(shot) != who.keepers:
        subtotal = TargetReckoned(*who.tag, "to hit", own.target.parts, own.target.total, None, own.critical)
        scene.emit(subtotal, narrowest(who.keepers, shot.victim.witnesses))
        parts = Sum.of("Subtotal", own.target.total).parts + parts[len(own.target.parts) :]
    whole = TargetReckoned(*who.tag, "to hit", parts, odds.target.total, odds.chance, odds.critical_chance)
    scene.emit(whole, _readers_of_both(shot))


def _blow(scene: Scene, shot: Shot) -> Blow:
    own, weapon, rounds = current_stats(scene.game, shot.who.id), shot.chosen.weapon, shot.ammunition
    bonus = Sum().plus("Melee Damage", own.secondary("melee_damage").total if weapon.melee_damage else 0)
    bonus = own.apply(bonus, "damage", during=shot.during)
    if bonus.parts:
        scene.emit(
            DamageReckoned(*shot.who.tag, bonus.parts), narrowest(shot.who.keepers, shot.victim.witnesses)
        )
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
    """

    ATTACK = True
    aim: Location | None = None
    caught: tuple[Id, ...] = ()
    splashed: Mapping[Id, Hexes] = field(factory=dict)

    def decide(self, scene: Scene) -> FalloutAttacked:
        shot = plan_attack(scene, self, self.aim)
        who, victim, others = shot.who, shot.victim, self._others(scene, shot)
        declared = AttackDeclared(*who.tag, *victim.tag, shot.chosen.name, shot.aim, shot.mode, shot.rounds)
        scene.emit(declared, narrowest(who.witnesses, victim.witnesses))
        if self.distance is not None and who.id != victim.id:
            distances.state(scene, who, victim, self.distance)
        charge(scene, who, shot.round_key, shot.cost)
        odds = shot.against(scene.game, victim)
        _announce(scene, shot, odds)
        splashed = {each: self.splashed[each.id] for each in others[len(self.caught) :]}
        resolution = AttackResolution(scene, shot, _blow(scene, shot), others[: len(self.caught)], splashed)
        with scene.rolling_before(victim.witnesses):
            outcome = resolution.resolve(odds)
        result = FalloutAttacked(roll=outcome.roll, success=outcome.hits > 0, critical=outcome.critical)
        if shot.mode == "burst":
            result["hits"] = outcome.hits
        if scene.author.viewer.sees(_readers_of_both(shot)):
            result["target"], result["damage"] = odds.target.total, outcome.damage
        return result

    def _others(self, scene: Scene, shot: Shot) -> list[Character]:
        if not (self.caught or self.splashed):
            return []
        if len(self.caught) + len(self.splashed) > _MOST_CAUGHT:
            raise Refusal("limit", f"An attack may catch {_MOST_CAUGHT} others")
        if self.caught and not (shot.mode == "burst" or shot.chosen.weapon.blast):
            raise Refusal("invalid", "Only a burst, a blast or a flame catches others")
        if self.splashed and not shot.chosen.weapon.splash:
            raise Refusal("invalid", f"{shot.chosen.name} has no splash")
        return distinct(scene, (self.target, *self.caught, *self.splashed))[1:]


class AimOdds(TypedDict):
    """Without a `chance`, `total` is the attacker's own subtotal: the rest is the victim's secret."""

    aim: Location | None
    action_points: int
    parts: Sequence[ShownPart]
    total: int
    chance: NotRequired[int]
    critical_chance: int
    refusals: Sequence[str]


class AttackOdds(TypedDict):
    weapon: str
    rounds: int
    aims: Sequence[AimOdds]


@query("attack.odds", PLAYERS)
@frozen
class ReadOdds(Intent, Query):
    """An attack's cost and chance, unaimed and at every location, each with the rules that refuse it."""

    def answer(self, scene: Scene) -> AttackOdds:
        aims: list[AimOdds] = []
        for aim in (None, *LOCATIONS):
            check = scene.trial(anyway=True)
            shot = plan_attack(check, self, aim)
            charge(check, shot.who, shot.round_key, shot.cost)
            whole = scene.author.viewer.sees(_readers_of_both(shot))
            odds = shot.against(check.game, shot.victim) if whole else shot.own
            line: AimOdds = {
                "aim": aim,
                "action_points": shot.cost,
                "parts": shown_parts(odds.target.parts),
                "total": odds.target.total,
                "critical_chance": odds.critical_chance if whole else odds.critical,
                "refusals": [each.rule for each, _ in check.emitted if isinstance(each, RuleOverridden)],
            }
            if whole:
                line["chance"] = odds.chance
            aims.append(line)
        return {"weapon": shot.chosen.name, "rounds": shot.rounds, "aims": aims}


class SizedUp(TypedDict):
    health: int
    max_health: int
    weapons: Sequence[str]


@query("size_up", PLAYERS)
@frozen
class SizeUp(Query):
    """A target's health and the weapons in their hands, for a character whose `actions` say `can_size_up`."""

    character: Id
    target: Id

    def answer(self, scene: Scene) -> SizedUp:
        who, other, game = (
            require_readable(scene, self.character),
            require_active(scene, self.target),
            scene.game,
        )
        scene.rule(
            current_stats(game, who.id).number("awareness") > 0, f"{who.name} cannot tell that at a glance"
        )
        wielded = game.get(EQUIPPED, other.id).values()
        return {
            "health": health(game, other.id),
            "max_health": max_health(game, other.id).total,
            "weapons": [item.name for item in wielded if isinstance(item, Kit) and item.weapon],
        }
