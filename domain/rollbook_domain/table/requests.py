"""Players' commands that wait for the GM: an undo, an attack to approve, or what a game lets them ask."""

from contextlib import suppress
from typing import TypedDict

from attrs import field, frozen

from rollbook_domain.engine.commands import GM, PLAYERS, Command, command
from rollbook_domain.engine.cup import Cup, DiceNeeded
from rollbook_domain.engine.deciding import perform
from rollbook_domain.engine.real_dice import RealDice
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import Request
from rollbook_domain.table.options import APPROVE_ATTACKS, TYPED_DICE
from rollbook_events import limits
from rollbook_events.bounds import Id, Seq
from rollbook_events.commit import Deed
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import RequestMade, RequestSettled


class Waiting(TypedDict):
    request: str


def ask(scene: Scene, summary: str, name: str, args: JsonMap, words: str = "") -> Waiting:
    if sum(each.seat == scene.seat.id for each in scene.table.requests.values()) >= limits.WAITING_PER_SEAT:
        raise Refusal("limit", f"A seat may have {limits.WAITING_PER_SEAT} requests waiting")
    request = scene.new_id()
    faces, typed = tuple(scene.cup.typed), scene.cup.real.hand_over()
    scene.emit(RequestMade(request, summary, name, args, faces, words, typed), (scene.seat.id,))
    return {"request": request}


def gate(scene: Scene, asked: Command, args: JsonMap) -> Waiting | None:
    """Hold a player's command to the table's options on typed dice and on approving attacks."""
    if scene.is_gm:
        return None
    if (scene.cup.typed or scene.cup.real.waiting) and not TYPED_DICE.of(scene.game):
        raise Refusal("forbidden", "Players may type in dice only where the GM has turned that option on")
    if not (asked.ATTACK and APPROVE_ATTACKS.of(scene.game)):
        return None
    for request in _waiting_attacks(scene).values():
        if request.seat == scene.seat.id and request.args.get("character") == args.get("character"):
            raise Refusal("invalid", f"The GM has yet to answer this: {request.summary}")
    return None if scene.dry_run else _ask_to_attack(scene, asked, args)


def _waiting_attacks(scene: Scene) -> dict[str, Request]:
    commands = scene.game.system.commands
    settled = {each.request for each, _ in scene.emitted if isinstance(each, RequestSettled)}
    return {
        key: request
        for key, request in scene.table.requests.items()
        if key not in settled and getattr(commands.get(request.command), "ATTACK", False)
    }


def lapse_attacks(scene: Scene) -> None:
    for key, request in _waiting_attacks(scene).items():
        scene.emit(RequestSettled(key, request.summary, approved=False, lapsed=True), (request.seat,))


def _ask_to_attack(scene: Scene, attack: Command, args: JsonMap) -> Waiting:
    """Try it first, so that the GM is asked only about attacks that the rules allow."""
    dry_run = scene.trial()
    try:
        with suppress(DiceNeeded):
            attack.decide(dry_run)
    finally:
        scene.game.read_set.update(dry_run.game.read_set)
    viewer = scene.author.viewer
    opening = next(
        each for each, to in dry_run.emitted if viewer.sees(to) and not each.DETAIL and not each.PERMANENT
    )
    if scene.cup.typed:
        with suppress(DiceNeeded):  # refuse an impossible typed face now, and not when the GM approves
            attack.decide(scene.trial(cup=Cup(typed=scene.cup.typed)))
    return ask(scene, opening.line(scene.author.name), attack.NAME, args)


def _settle(scene: Scene, request_id: str, *, approved: bool) -> Request:
    request = scene.table.requests.get(request_id)
    if request is None or not scene.author.viewer.sees((request.seat,)):
        raise Refusal("not_found", "That request is not waiting")
    scene.emit(RequestSettled(request_id, request.summary, approved), (request.seat,))
    return request


@command("request.approve", GM)
@frozen
class Approve(Command):
    """Carry out a player's request, with any `args` merged over its own.

    The other arguments are as for `undo`, which removes the whole entry.
    """

    request: Id
    with_dependents: bool = False
    keep_later: bool = False
    force: tuple[Seq, ...] = ()
    expect: tuple[Seq, ...] | None = None
    args: JsonMap = field(factory=dict)

    def decide(self, scene: Scene) -> JsonMap:
        request = _settle(scene, self.request, approved=True)
        args = {**request.args, **self.args}
        if request.command == "undo":
            args |= {"with_dependents": self.with_dependents, "keep_later": self.keep_later}
            args |= {"force": list(self.force), "whole_entry": True}
            args["expect"] = None if self.expect is None else list(self.expect)
        scene.cup.typed.extendleft(reversed(request.faces))
        if request.typed:
            scene.cup.real = RealDice([*request.typed, *scene.cup.real.waiting], (request.seat,))
        scene.label("approved")
        return perform(
            scene, Deed(request.seat, request.command, args, scene.anyway, amended=tuple(self.args))
        )


@command("request.decline", PLAYERS)
@frozen
class Decline(Command):
    """Turn a request down, or take back one's own."""

    request: Id

    def decide(self, scene: Scene) -> None:
        _settle(scene, self.request, approved=False)
