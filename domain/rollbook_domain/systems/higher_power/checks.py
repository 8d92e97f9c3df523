"""Attribute and skill checks."""

from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    GMS,
    PLAYERS,
    Call,
    Character,
    Command,
    Game,
    Id,
    Modifier,
    Name,
    Refusal,
    RolledBlind,
    Scene,
    Sum,
    Text,
    Visibility,
    audience_of,
    call_on,
    check_able,
    close_call,
    command,
    controlled,
    narrowest,
    own_modifier,
    visibility_of,
)
from rollbook_domain.systems.higher_power.aid import (
    accept_aid,
    aid_parts,
    end_unwanted_offers,
    named_helpers,
    volunteers,
)
from rollbook_domain.systems.higher_power.targets import (
    Heroism,
    Holds,
    Target,
    Tested,
    switched_on,
    tested,
    under_strain,
    with_heroism,
)


class Checked(TypedDict):
    """Only `target` comes back to a player who rolls blind."""

    target: int
    roll: NotRequired[int]
    success: NotRequired[bool]
    critical: NotRequired[bool]


def _base(game: Game, who: Character, test: Tested, replaced: int | None, holds: Holds | None = None) -> Sum:
    base = test.percent(game, who.id, holds) if replaced is None else Sum.of("The GM's TN", replaced)
    return under_strain(game, who.id, base, holds)


@command("check", PLAYERS)
@frozen
class Check(Command):
    """Roll a `skill` or an `attribute`, or answer a `call`.

    `target` is the GM's TN in place of the percent. `aid` lists helpers in order, and another player's must
    have offered; without it, those who have offered help. `switches` turn on effects that have a `when`.
    """

    character: Id
    skill: Name | None = None
    attribute: Name | None = None
    call: Id | None = None
    modifier: Modifier = 0
    target: Modifier | None = None
    aid: tuple[Id, ...] | None = None
    heroism: Heroism | None = None
    switches: tuple[Name, ...] = ()
    audience: Visibility = "everyone"
    label: Text = ""

    def decide(self, scene: Scene) -> Checked:
        who, game = controlled(scene, self.character), scene.game
        call = call_on(scene, who, self.call) if self.call else None
        terms = call if call and self.skill is None and self.attribute is None else self
        if self.target is not None or (call and terms is not call):
            scene.gm_only("change what a check is against")
        check_able(scene, who)
        test = tested(game, who.id, terms.skill, terms.attribute)
        replaced = call.target if call and self.target is None else self.target
        reckoned = _base(game, who, test, replaced, switched_on(game, who, self.switches))
        helpers = (
            volunteers(game, who, call) if self.aid is None else named_helpers(scene, who, self.aid, call)
        )
        accept_aid(scene, who, helpers)
        for part in aid_parts(game, test, helpers):
            reckoned = reckoned.plus(part.label, part.value)
        reckoned = own_modifier(
            scene, reckoned.plus("GM's call", call.modifier if call else 0), self.modifier
        )
        showing = visibility_of(scene, call, self.audience)
        if self.heroism:
            scene.rule(showing != "blind", "A Heroism Point cannot be spent on a blind roll")
        target = with_heroism(scene, who, reckoned, self.heroism)
        if call:
            close_call(scene, who, call, answered=True)
        end_unwanted_offers(scene, who)
        to = narrowest(who.witnesses, audience_of(scene, showing))
        informed = who.keepers if showing == "everyone" else narrowest(who.keepers, (scene.seat.id,))
        target.announce(scene, who, test.name, informed)
        if showing == "blind":
            scene.emit(RolledBlind(test.name, who.name), informed)
        roll = scene.roll(
            "1d100", "check", to, by=who.tag, about=test.name, judge=target.judge, words=self.label
        )
        if not scene.author.viewer.sees(to):
            return {"target": target.reckoned.total}
        return {
            "target": target.reckoned.total,
            "roll": roll.total,
            "success": target.succeeds(roll.total),
            "critical": target.is_critical(roll.total),
        }


def name_call(game: Game, call: Call) -> str:
    if call.area:
        raise Refusal("invalid", "Skills have no areas in Higher Power")
    return tested(game, call.character, call.skill, call.attribute).name


def roll_secretly(scene: Scene, who: Character, call: Call) -> None:
    test = tested(scene.game, who.id, call.skill, call.attribute)
    target = Target(_base(scene.game, who, test, call.target).plus("GM's call", call.modifier))
    target.announce(scene, who, test.name, GMS)
    scene.roll("1d100", f"check {who.id}", GMS, by=who.tag, about=test.name, judge=target.judge)
