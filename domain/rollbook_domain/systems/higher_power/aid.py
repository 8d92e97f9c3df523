"""Giving aid."""

from collections.abc import Iterator, Sequence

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
    Part,
    Refusal,
    Scene,
    can_act,
    character,
    check_able,
    command,
    controlled,
    counted,
    enrolled,
    evolves,
    narrowest,
    require_active,
    require_readable,
)
from rollbook_domain.systems.higher_power.character_build import rating
from rollbook_domain.systems.higher_power.targets import Tested
from rollbook_events.higher_power.play import AidEnded, AidOffered

OFFERS: Facet[tuple[str, ...]] = Facet("aid", tuple[str, ...], ())  # who offers to help, in order


def _offering(game: Game, who: Character) -> list[Character]:
    return [enrolled(game, each) for each in game.get(OFFERS, who.id)]


def _ready(game: Game, who: Character) -> list[Character]:
    return [each for each in _offering(game, who) if can_act(game, each)]


def _is_called_for_aid(game: Game, who: Character) -> bool:
    return any(call.aid_limit for call in game.get(CALLS, who.id))


def _end_offer(scene: Scene, helper: Character, who: Character, *, given: bool) -> None:
    scene.emit(AidEnded(*helper.tag, *who.tag, given), narrowest(helper.witnesses, who.witnesses))


def end_offers(scene: Scene, who: Character) -> None:
    for helper in _offering(scene.game, who):
        _end_offer(scene, helper, who, given=False)


def end_unwanted_offers(scene: Scene, who: Character) -> None:
    """An offer is for one check. Once that is rolled or called off, it stands only for a call that waits."""
    if scene.game.get(OFFERS, who.id) and not _is_called_for_aid(scene.game, who):
        end_offers(scene, who)


def volunteers(game: Game, who: Character, call: Call | None = None) -> list[Character]:
    """Those whose offers count in a check. While a call allows helpers, the offers are kept for it."""
    if call:
        return _ready(game, who)[: call.aid_limit] if call.aid_limit else []
    ready = _ready(game, who)
    return [] if ready and _is_called_for_aid(game, who) else ready


def named_helpers(scene: Scene, who: Character, named: Sequence[str], call: Call | None) -> list[Character]:
    if len({who.id, *named}) <= len(named):
        raise Refusal("invalid", "Each helper may be named once, and nobody helps themselves")
    helpers = [require_active(scene, each) for each in named]
    if call:
        scene.rule(len(helpers) <= call.aid_limit, f"The GM allows {counted(call.aid_limit, 'helper')}")
    return helpers


def accept_aid(scene: Scene, who: Character, helpers: Sequence[Character]) -> None:
    """Take up these helpers' offers. A seat's own characters need have made none."""
    for helper in helpers:
        if helper.id in scene.game.get(OFFERS, who.id):
            _end_offer(scene, helper, who, given=True)
        elif not scene.trusted and scene.seat.id not in helper.keepers:
            raise Refusal("forbidden", f"{helper.name} has not offered to help")
        check_able(scene, helper)


def aid_parts(game: Game, test: Tested, helpers: Sequence[Character]) -> Iterator[Part]:
    """A skill gains each helper's rating.

    An attribute gains half the first's A%, a quarter the next's, etc.
    """
    for place, helper in enumerate(helpers, 1):
        if test.skill:
            amount = rating(game, helper.id, test.skill.name)
        else:
            amount = test.percent(game, helper.id).total // 2**place
        yield Part("Aid" if helper.hidden else f"Aid from {helper.name}", amount)


@evolves(AidOffered)
def _offered(game: Game, event: AidOffered) -> None:
    game.update(OFFERS, event.to, lambda helpers: (*helpers, event.character))


@evolves(AidEnded)
def _ended(game: Game, event: AidEnded) -> None:
    game.update(OFFERS, event.to, lambda helpers: tuple(each for each in helpers if each != event.character))


@command("aid.offer", PLAYERS)
@frozen
class OfferAid(Command):
    """Offer to help with another character's next check. The first to offer gives the most."""

    character: Id
    to: Id

    def decide(self, scene: Scene) -> None:
        helper, who = controlled(scene, self.character), require_active(scene, self.to)
        offers = scene.game.get(OFFERS, who.id)
        if helper.id == who.id or helper.id in offers:
            raise Refusal("invalid", f"{helper.name} cannot help {who.name} any more than they do")
        check_able(scene, helper)
        check_able(scene, who)
        if calls := scene.game.get(CALLS, who.id):
            allowed = max(call.aid_limit for call in calls)
            seen = [each for each in _ready(scene.game, who) if not each.hidden]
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
        _end_offer(scene, helper, who, given=False)
