"""Players' commands that wait for the GM: an undo, or an attack where the table approves them first."""

from contextlib import suppress
from typing import TypedDict

from attrs import frozen

from rollbook_domain.dice.cup import Cup, DiceNeeded
from rollbook_domain.engine.commands import GM, PLAYERS, Command, command
from rollbook_domain.engine.deeds import perform
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.table import Request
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
    scene.emit(RequestMade(request, summary, name, args, tuple(scene.cup.typed), words), (scene.seat.id,))
    return {"request": request}


def ask_to_attack(scene: Scene, attack: Command, args: JsonMap) -> Waiting:
    """Rehearse it first, so that the GM is asked only about attacks that the rules allow."""
    rehearsal = Scene(scene.state, scene.author, seen=scene.seen)
    try:
        with suppress(DiceNeeded):
            attack.decide(rehearsal)
    finally:
        scene.game.trail.update(rehearsal.game.trail)
    viewer = scene.author.viewer
    opening = next(
        each for each, to in rehearsal.told if viewer.sees(to) and not each.DETAIL and not each.LASTING
    )
    if scene.cup.typed:
        with suppress(DiceNeeded):  # an impossible face is the player's to mend, not the GM's
            attack.decide(Scene(scene.state, scene.author, cup=Cup(typed=scene.cup.typed)))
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
    """Carry out a player's request. `with_dependents` and `expect` are as for `undo`."""

    COSTLY = True
    request: Id
    with_dependents: bool = False
    expect: tuple[Seq, ...] | None = None

    def decide(self, scene: Scene) -> JsonMap:
        request = _settle(scene, self.request, approved=True)
        args = dict(request.args)
        if request.command == "undo":
            args["with_dependents"] = self.with_dependents
            args["expect"] = None if self.expect is None else list(self.expect)
        scene.cup.typed.extendleft(reversed(request.faces))
        scene.labels["approved"] = None
        return perform(scene, Deed(request.seat, request.command, args, scene.anyway))


@command("request.decline", PLAYERS)
@frozen
class Decline(Command):
    """Turn a request down, or take back one's own."""

    request: Id

    def decide(self, scene: Scene) -> None:
        _settle(scene, self.request, approved=False)
