"""Skill and attribute checks."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from attrs import frozen

from rollbook_domain.sdk import (
    ANYONE,
    GMS,
    PLAYERS,
    Call,
    Character,
    Command,
    Game,
    Id,
    Modifier,
    Name,
    Query,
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
    query,
    visibility_of,
)
from rollbook_domain.systems.fallout.character.skills import CheckRoll, skill_target, stat_target, switched_on
from rollbook_domain.systems.fallout.content.content_types import (
    SKILLS,
    STATS,
    area_named,
    skill_named,
    stat_code,
)
from rollbook_domain.systems.fallout.content.effect_vocabulary import NO_FACTS, Facts

_NO_AID = "Fallout has no rule for aid: the GM may give a modifier instead"


def _trial(
    game: Game, character: str, terms: "Call | Check", replaced: int | None, during: Facts = NO_FACTS
) -> CheckRoll:
    if terms.skill is not None and terms.attribute is None:
        skill = skill_named(game, terms.skill)
        area = area_named(skill, terms.area)
        about = f"{skill.name} ({area})" if area else skill.name
        check = CheckRoll(about, skill_target(game, character, skill, area, during))
    elif terms.skill is None and terms.attribute is not None:
        if terms.area:
            raise Refusal("invalid", "Only a skill has areas")
        code = stat_code(terms.attribute)
        check = CheckRoll(STATS[code], stat_target(game, character, code, during), 10)
    else:
        raise Refusal("invalid", "Name either a skill or an attribute")
    return check if replaced is None else check._replace(target=Sum.of("The GM's target", replaced))


class FalloutChecked(TypedDict):
    """Only `target` comes back to a player who rolls blind."""

    target: int
    roll: NotRequired[int]
    success: NotRequired[bool]
    critical: NotRequired[bool]


@command("check", PLAYERS)
@frozen
class Check(Command):
    """Roll a d100 for a `skill`, in an `area` if one applies, or a d10 for an `attribute`; or a `call`.

    `target` is the GM's number in place of the character's. `switches` turn on effects that hang on the
    story. `aid` is refused: this game has no such rule.
    """

    character: Id
    skill: Name | None = None
    area: Name | None = None
    attribute: Name | None = None
    call: Id | None = None
    modifier: Modifier = 0
    target: Modifier | None = None
    aid: tuple[Id, ...] | None = None
    switches: tuple[Name, ...] = ()
    audience: Visibility = "everyone"
    label: Text = ""

    def decide(self, scene: Scene) -> FalloutChecked:
        who, game = controlled(scene, self.character), scene.game
        scene.rule(not self.aid, _NO_AID)
        call = call_on(scene, who, self.call) if self.call else None
        terms = call if call and (self.skill, self.attribute, self.area) == (None, None, None) else self
        if self.target is not None or (call and terms is not call):
            scene.gm_only("change what a check is against")
        check_able(scene, who)
        replaced = call.target if call and self.target is None else self.target
        check = _trial(game, who.id, terms, replaced, switched_on(game, who, self.switches))
        called_at = check.target.plus("GM's call", call.modifier if call else 0)
        check = check._replace(target=own_modifier(scene, called_at, self.modifier))
        showing = visibility_of(scene, call, self.audience)
        if call:
            close_call(scene, who, call, answered=True)
        to = narrowest(who.witnesses, audience_of(scene, showing))
        informed = who.keepers if showing == "everyone" else narrowest(who.keepers, (scene.seat.id,))
        check.announce(scene, who, informed)
        if showing == "blind":
            scene.emit(RolledBlind(check.about, who.name), informed)
        roll, success, critical = check.roll(scene, who, "check", to, self.label)
        if not scene.author.viewer.sees(to):
            return {"target": check.target.total}
        return {"target": check.target.total, "roll": roll, "success": success, "critical": critical}


def name_call(game: Game, call: Call) -> str:
    if call.aid_limit:
        raise Refusal("invalid", _NO_AID)
    return _trial(game, call.character, call, None).about


def roll_secretly(scene: Scene, who: Character, call: Call) -> None:
    check = _trial(scene.game, who.id, call, call.target)
    check = check._replace(target=check.target.plus("GM's call", call.modifier))
    check.announce(scene, who, GMS)
    check.roll(scene, who, f"check {who.id}", GMS)


class SkillAreas(TypedDict):
    name: str
    areas: Sequence[str]
    open: bool  # any other area may be named too


class AllAreas(TypedDict):
    skills: Sequence[SkillAreas]


@query("skill.areas", ANYONE)
@frozen
class ReadAreas(Query):
    """Every skill, with the areas in which a character can specialize."""

    def answer(self, scene: Scene) -> AllAreas:
        skills = SKILLS.all(scene.game).values()
        return {"skills": [{"name": s.name, "areas": list(s.areas), "open": s.open_areas} for s in skills]}
