"""Checks and attacks: a d20 at or under an attribute."""

from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    EQUIPPED,
    GMS,
    PLAYERS,
    Audience,
    Call,
    Character,
    Command,
    Game,
    Id,
    Name,
    Option,
    Refusal,
    Scene,
    Sum,
    TargetReckoned,
    call_on,
    check_able,
    close_call,
    command,
    controlled,
    harm,
    narrowest,
    require_active,
    spend,
    spent,
    take_turn,
)

from .events import BlowStruck, Tool
from .scores import attribute_named, score

BLOWS_A_TURN = Option("blows_a_turn", 1, "How many attacks a turn allows", 1, 5)


def _roll(scene: Scene, who: Character, about: str, target: Sum, purpose: str, to: Audience) -> bool:
    chance = 5 * max(0, min(target.total, 20))
    scene.emit(
        TargetReckoned(*who.tag, about, target.parts, target.total, chance), narrowest(who.keepers, to)
    )
    roll = scene.roll(
        "1d20",
        purpose,
        to,
        by=who.tag,
        about=about,
        judge=lambda total: "success" if total <= target.total else "failure",
    )
    return roll.total <= target.total


def name_call(game: Game, call: Call) -> str:
    if call.skill or call.area:
        raise Refusal("invalid", "Lantern has no skills: call for Might or Wits")
    return attribute_named(call.attribute).title()


def _called_target(game: Game, call: Call) -> Sum:
    if call.target is None:
        base = score(game, call.character, attribute_named(call.attribute))
    else:
        base = Sum.of("The GM's target", call.target)
    return base.plus("GM's call", call.modifier)


def roll_secretly(scene: Scene, who: Character, call: Call) -> None:
    _roll(scene, who, call.about, _called_target(scene.game, call), f"check {who.id}", GMS)


class Rolled(TypedDict):
    """Empty for a player who rolls blind."""

    success: NotRequired[bool]


@command("check", PLAYERS)
@frozen
class Check(Command):
    """Roll an `attribute`, or answer a `call`."""

    character: Id
    attribute: Name | None = None
    call: Id | None = None

    def decide(self, scene: Scene) -> Rolled:
        who = controlled(scene, self.character)
        check_able(scene, who)
        if self.call:
            call = call_on(scene, who, self.call)
            about, target = call.about, _called_target(scene.game, call)
            to = GMS if call.blind else who.witnesses
            close_call(scene, who, call, answered=True)
        else:
            key = attribute_named(self.attribute)
            about, target, to = key.title(), score(scene.game, who.id, key), who.witnesses
        success = _roll(scene, who, about, target, "check", to)
        return {"success": success} if scene.author.viewer.sees(to) else {}


@command("attack", PLAYERS)
@frozen
class Attack(Command):
    """Roll Might. A hit deals 1d6, plus the best edge among the attacker's equipped tools."""

    ATTACK = True
    character: Id
    target: Id

    def decide(self, scene: Scene) -> Rolled:
        who, victim, game = controlled(scene, self.character), require_active(scene, self.target), scene.game
        round_key = take_turn(scene, who)
        blows = spent(game, who.id, round_key, "blow")
        scene.rule(blows < BLOWS_A_TURN.of(game), f"{who.name} has no attack left this turn")
        to = narrowest(who.witnesses, victim.witnesses)
        scene.emit(BlowStruck(*who.tag, *victim.tag), to)
        spend(scene, who, round_key, "blow", 1)
        if success := _roll(scene, who, "Might", score(game, who.id, "might"), "attack", to):
            held = game.get(EQUIPPED, who.id).values()
            edge = max((each.edge for each in held if isinstance(each, Tool)), default=0)
            harm(scene, victim, scene.roll("1d6", "damage", to, by=who.tag).total + edge)
        return {"success": success}
