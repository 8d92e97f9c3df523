"""Called checks: the GM sets the terms, and a player rolls with one tap."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from attrs import evolve, frozen

from rollbook_domain.characters.conditions import check_able
from rollbook_domain.characters.roster import character, distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.facets import Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import rules_of
from rollbook_domain.table.rolls import Visibility
from rollbook_events import limits
from rollbook_events.bounds import Between, Id, Modifier, Name
from rollbook_events.dice import Call, CallClosed, CheckCalled
from rollbook_events.refusal import Refusal

CALLS: Facet[tuple[Call, ...]] = Facet("calls", tuple[Call, ...], ())


def call_on(scene: Scene, who: Character, call_id: str) -> Call:
    call = next((each for each in scene.game.get(CALLS, who.id, call_id) if each.id == call_id), None)
    if call is None:
        raise Refusal("not_found", f"That check is no longer being asked of {who.name}")
    return call


def close_call(scene: Scene, who: Character, call: Call, *, answered: bool) -> None:
    scene.emit(CallClosed(*who.tag, call.id, answered), who.witnesses)
    if not answered:
        rules_of(scene.game).call_dropped(scene, who)


def visibility_of(scene: Scene, call: Call | None, asked: Visibility) -> Visibility:
    """Who sees the dice. For a called check the GM has said, and "everyone" is only the default."""
    if call is None:
        return asked
    called: Visibility = "blind" if call.blind else "everyone"
    if asked in ("everyone", called):
        return called
    scene.gm_only("change who sees a called check")
    return asked


@evolves(CheckCalled)
def _called(game: Game, event: CheckCalled) -> None:
    game.update(CALLS, event.call.character, lambda calls: (*calls, event.call), event.call.id)


@evolves(CallClosed)
def _closed(game: Game, event: CallClosed) -> None:
    game.update(
        CALLS, event.character, lambda calls: tuple(c for c in calls if c.id != event.call), event.call
    )


class Called(TypedDict):
    calls: Mapping[str, str]  # by character


@command("check.call", GM)
@frozen
class CallCheck(Command):
    """Ask characters for a check, which each answers with `check` and the call's id.

    `target` replaces the number to beat. With `blind`, the players roll and only the GM sees the dice.
    With `secret`, it is rolled at once and no player is told.
    """

    characters: tuple[Id, ...]
    skill: Name | None = None
    attribute: Name | None = None
    area: Name | None = None
    modifier: Modifier = 0
    target: Modifier | None = None
    aid_limit: Annotated[int, Between(0, 20)] = 0
    audience: Literal["everyone", "blind", "secret"] = "everyone"

    def decide(self, scene: Scene) -> Called:
        if (self.skill is None) == (self.attribute is None):
            raise Refusal("invalid", "Call for either a skill or an attribute")
        if self.aid_limit and self.audience == "secret":
            raise Refusal(
                "invalid", "A secret check is rolled at once, so nobody can help: leave out aid_limit"
            )
        terms = Call(
            id="",
            character="",
            about="",
            skill=self.skill,
            attribute=self.attribute,
            area=self.area,
            modifier=self.modifier,
            target=self.target,
            aid_limit=self.aid_limit,
            blind=self.audience == "blind",
        )
        asked = []
        for who in distinct(scene, self.characters):
            check_able(scene, who)
            if len(scene.game.glance(CALLS).get(who.id, ())) >= limits.WAITING_PER_SEAT:
                raise Refusal("limit", f"{who.name} has {limits.WAITING_PER_SEAT} calls waiting already")
            call = evolve(terms, id=scene.new_id("call", who.id), character=who.id)
            asked.append((who, evolve(call, about=rules_of(scene.game).name_call(scene.game, call))))
        for who, call in asked:
            if self.audience == "secret":
                rules_of(scene.game).roll_secretly(scene, who, call)
            else:
                scene.emit(CheckCalled(call, who.name), who.witnesses)
        return {"calls": {} if self.audience == "secret" else {who.id: call.id for who, call in asked}}


@command("check.cancel", GM)
@frozen
class CancelCall(Command):
    """Drop a called check that has not been rolled."""

    character: Id
    call: Id

    def decide(self, scene: Scene) -> None:
        who = character(scene, self.character)
        close_call(scene, who, call_on(scene, who, self.call), answered=False)
