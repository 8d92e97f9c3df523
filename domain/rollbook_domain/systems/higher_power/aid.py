"""Giving aid."""

from collections.abc import Sequence

from attrs import frozen

from rollbook_domain.sdk import (
    CALLS,
    PLAYERS,
    Call,
    Character,
    Command,
    Facet,
    Game,
    Id,
    Refusal,
    Scene,
    Sum,
    character,
    check_able,
    command,
    controlled,
    counted,
    enrolled,
    evolves,
    helpless,
    narrowest,
    require_active,
    require_readable,
)
from rollbook_domain.systems.higher_power.character_build import rating
from rollbook_domain.systems.higher_power.targets import Tested
from rollbook_events.higher_power.play import AidEnded, AidOffered

OFFERS: Facet[tuple[str, ...]] = Facet("aid", tuple[str, ...], ())  # who offers to help, in order


def helpers_for(
    scene: Scene, who: Character, named: Sequence[str] | None, call: Call | None
) -> list[Character]:
    """The helpers named or, for a called check, those who offered, up to the call's limit."""
    if named is None:
        offers = scene.game.get(OFFERS, who.id) if call and call.aid_limit else ()
        offering = (enrolled(scene.game, helper) for helper in offers)
        helpers = [each for each in offering if not each.retired and not helpless(scene.game, each.id)]
        helpers = helpers[: call.aid_limit] if call else []
    else:
        if len({who.id, *named}) <= len(named):
            raise Refusal("invalid", "Each helper may be named once, and nobody helps themselves")
        helpers = [require_active(scene, each) for each in named]
        if call:
            scene.rule(len(helpers) <= call.aid_limit, f"The GM allows {counted(call.aid_limit, 'helper')}")
    for helper in helpers:
        if helper.id in scene.game.get(OFFERS, who.id):
            scene.emit(
                AidEnded(*helper.tag, *who.tag, given=True), narrowest(helper.witnesses, who.witnesses)
            )
        elif not scene.trusted and scene.seat.id not in helper.keepers:
            raise Refusal("forbidden", f"{helper.name} has not offered to help")
        check_able(scene, helper)
    return helpers


def with_aid(game: Game, reckoned: Sum, test: Tested, helpers: Sequence[Character]) -> Sum:
    """A skill gains each helper's rating.

    An attribute gains half the first's A%, a quarter the next's, etc.
    """
    for place, helper in enumerate(helpers, 1):
        if test.skill:
            amount = rating(game, helper.id, test.skill.name)
        else:
            amount = test.percent(game, helper.id).total // 2**place
        reckoned = reckoned.plus("Aid" if helper.hidden else f"Aid from {helper.name}", amount)
    return reckoned


@evolves(AidOffered)
def _offered(game: Game, event: AidOffered) -> None:
    game.update(OFFERS, event.to, lambda helpers: (*helpers, event.character))


@evolves(AidEnded)
def _ended(game: Game, event: AidEnded) -> None:
    game.update(OFFERS, event.to, lambda helpers: tuple(each for each in helpers if each != event.character))


@command("aid.offer", PLAYERS)
@frozen
class OfferAid(Command):
    """Offer to help with another character's next aided check. The first to offer gives the most."""

    character: Id
    to: Id

    def decide(self, scene: Scene) -> None:
        helper, who = controlled(scene, self.character), require_active(scene, self.to)
        offers = scene.game.get(OFFERS, who.id)
        if helper.id == who.id or helper.id in offers:
            raise Refusal("invalid", f"{helper.name} cannot help {who.name} any more than they do")
        check_able(scene, helper)
        if calls := scene.game.get(CALLS, who.id):
            allowed = max(call.aid_limit for call in calls)
            seen = [each for each in offers if not enrolled(scene.game, each).hidden]
            scene.rule(len(seen) < allowed, f"The GM allows {who.name} {counted(allowed, 'helper')}")
        scene.emit(AidOffered(*helper.tag, *who.tag), narrowest(helper.witnesses, who.witnesses))


@command("aid.withdraw", PLAYERS)
@frozen
class WithdrawAid(Command):
    """Take back an offer of help."""

    character: Id
    to: Id

    def decide(self, scene: Scene) -> None:
        helper, who = require_readable(scene, self.character), character(scene, self.to)
        if helper.id not in scene.game.get(OFFERS, who.id):
            raise Refusal("not_found", f"{helper.name} has not offered to help {who.name}")
        scene.emit(AidEnded(*helper.tag, *who.tag, given=False), narrowest(helper.witnesses, who.witnesses))
