"""decide(state, command, dice) -> a commit."""

from typing import NamedTuple

from rollbook_domain.dice.cup import Cup
from rollbook_domain.dice.seeds import Keyring, commit_seeds, retire_seeds
from rollbook_domain.engine.commands import command
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import Past, State
from rollbook_domain.engine.subjects import coarsened, subjects_of
from rollbook_domain.engine.system import RuleSystem
from rollbook_domain.engine.table import Seat
from rollbook_domain.homebrew.options import APPROVE_ATTACKS, TYPED_DICE
from rollbook_domain.table.requests import ask_to_attack
from rollbook_events import frames
from rollbook_events.audience import EVERYONE, narrowest, widest
from rollbook_events.commit import Commit, seal
from rollbook_events.event import Stored
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import Labelled, SeatInvited, TableCopied, TableOpened


class Moment(NamedTuple):
    """All that deciding needs from the world outside."""

    time_ms: int
    entropy: bytes  # fresh for each command: ids and salts are made from it
    keyring: Keyring


class Decision(NamedTuple):
    commit: Commit
    state: State


class RefusedAfterRolling(Exception):
    """A fault in a command: a player could use it to fish for good dice."""


def seat_at(state: State, seat_id: str) -> Seat:
    seat = state.table.seats.get(seat_id)
    if seat is None or seat.revoked:
        raise Refusal("unauthorized", "This seat has been revoked")
    return seat


def decide(state: State, past: Past | None, seat_id: str, frame: frames.Command, now: Moment) -> Decision:
    """Raises `Refusal`, or `LookFurtherBack` if it needs more of the past."""
    seat = seat_at(state, seat_id)
    cup = Cup(now.keyring, state.table, seat.id, frame.id, frame.faces)
    scene = Scene(
        state,
        seat,
        past=past,
        keyring=now.keyring,
        cup=cup,
        entropy=now.entropy,
        seen=frame.seen,
        anyway=frame.anyway,
    )
    try:
        result = play(scene, frame.name, frame.args)
    except Refusal as refusal:
        if cup.drew:
            raise RefusedAfterRolling(f"{frame.name}: {refusal.message}") from refusal
        if refusal.code in ("rule", "not_found", "forbidden"):
            scene.check_fresh()
        raise
    if not cup.used:
        scene.check_fresh()
    return conclude(scene, frame, result, now)


def play(scene: Scene, name: str, args: JsonMap) -> JsonMap:
    asked = command.read(scene.system, scene.author.role, name, args)
    if not scene.is_gm:
        if scene.anyway:
            raise Refusal("forbidden", "Only the GM may do it anyway")
        if scene.cup.typed and not TYPED_DICE.of(scene.game):
            raise Refusal("forbidden", "Players may type in dice only where the GM has turned that option on")
        if asked.ATTACK and not scene.rehearsal and APPROVE_ATTACKS.of(scene.game):
            return ask_to_attack(scene, asked, args)
    return asked.decide(scene) or {}


def conclude(scene: Scene, frame: frames.Command, result: JsonMap, now: Moment) -> Decision:
    if scene.labels:
        audience = widest(audience for _, audience in scene.told)
        for label, at_most in scene.labels.items():
            scene.emit(Labelled(label), narrowest(audience, at_most))
    author: Stored = {"seat": scene.author.id, "id": frame.id}
    if frame.seen is not None:
        author["seen"] = frame.seen
    sent: Stored = {"name": frame.name, "args": frame.args}
    for key, value in (("faces", list(frame.faces)), ("anyway", frame.anyway), ("result", result)):
        if value:
            sent[key] = value
    commit = seal(
        seq=scene.seq,
        previous_hash=scene.state.hash,
        time_ms=now.time_ms,
        author=author,
        command=sent,
        deed=scene.deed,
        subjects=_subjects(scene),
        told=scene.told,
        entropy=now.entropy,
    )
    return Decision(commit, scene.state.with_commit(commit, scene.game.settled()))


def _subjects(scene: Scene) -> Stored | None:
    subjects: Stored = {}
    if scene.toggled:
        subjects["disturbed"] = coarsened(each for commit in scene.toggled for each in commit.changed)
    if not all(happened.LASTING for happened, _ in scene.told):
        game = scene.game
        read = subjects_of([place for place in game.trail if place not in game.changed])
        changed = subjects_of(game.changed)
        if scene.toggled:
            # An amend stands in for what it struck, so that undoing it can always restore them.
            changed = sorted({*changed, *(each for commit in scene.toggled for each in commit.changed)})
            read = sorted({*read, *(each for commit in scene.toggled for each in commit.read)} - {*changed})
        subjects["read"], subjects["changed"] = read, changed
    return subjects or None


def open_table(system: RuleSystem, name: str, now: Moment) -> Decision:
    """The first commit: the table, its GM and its first dice seeds."""
    scene = Scene(State.blank(system), Seat("", "GM", "gm", 1), keyring=now.keyring, entropy=now.entropy)
    scene.author = Seat(scene.new_id(), "GM", "gm", 1)
    scene.emit(TableOpened(name, system.id), EVERYONE)
    scene.emit(SeatInvited(scene.author.id, "GM", "gm"), EVERYONE)
    commit_seeds(scene, now.keyring)
    return conclude(scene, frames.Command(scene.new_id(), "table.open", {"name": name}), {}, now)


def open_copy(state: State, gm: Seat, copied: TableCopied, now: Moment, old: Keyring | None) -> Decision:
    """The first commit that a fork or an import has of its own. `old` reveals the seeds that it leaves."""
    scene = Scene(state, gm, entropy=now.entropy)
    scene.emit(copied, EVERYONE)
    if old:
        retire_seeds(scene, old)
    commit_seeds(scene, now.keyring)
    return conclude(
        scene, frames.Command(scene.new_id(), f"table.{copied.how}", {"name": copied.name}), {}, now
    )


def first_gm(state: State) -> Seat:
    return next(seat for seat in state.table.seats.values() if seat.role == "gm" and not seat.revoked)
