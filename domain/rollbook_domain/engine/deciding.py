"""decide(state, command, dice) -> a commit."""

from typing import NamedTuple

from rollbook_domain.engine.commands import read_command
from rollbook_domain.engine.cup import Cup
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State
from rollbook_domain.engine.subjects import coarsened, subjects_of
from rollbook_domain.engine.table import Seat
from rollbook_events import frames
from rollbook_events.audience import narrowest, widest
from rollbook_events.commit import Commit, Deed, seal
from rollbook_events.event import Stored
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import Labelled


class DecideInputs(NamedTuple):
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


def decide(
    state: State, past: LogWindow | None, seat_id: str, frame: frames.Command, now: DecideInputs
) -> Decision:
    """Raises `Refusal`, or `LookFurtherBack` if it needs more of the past."""
    seat = seat_at(state, seat_id)
    cup = Cup(now.keyring, state.table, seat.id, frame.id, frame.faces)
    scene = Scene(state, seat, past=past, cup=cup, entropy=now.entropy, seen=frame.seen, anyway=frame.anyway)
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
    system = scene.game.system
    asked = read_command(system, scene.author.role, name, args)
    if scene.anyway and not scene.is_gm:
        raise Refusal("forbidden", "Only the GM may do it anyway")
    for gate in system.gates:
        instead: JsonMap | None = gate(scene, asked, args)
        if instead is not None:
            return instead
    return asked.decide(scene) or {}


def perform(scene: Scene, deed: Deed, *, amending: bool = False, late: bool = False) -> JsonMap:
    """Decide one command inside another, as an amend or an approval does."""
    scene.decide_for(deed, amending=amending, late=late)
    return read_command(scene.game.system, "gm", deed.name, deed.args).decide(scene) or {}


def conclude(scene: Scene, frame: frames.Command, result: JsonMap, now: DecideInputs) -> Decision:
    if scene.labels:
        audience = widest(audience for _, audience in scene.emitted)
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
        deed=scene.authority.deed,
        subjects=_subjects(scene),
        emitted=scene.emitted,
        entropy=now.entropy,
    )
    return Decision(commit, scene.state.with_commit(commit, scene.game.untracked()))


def _subjects(scene: Scene) -> Stored | None:
    subjects: Stored = {}
    if scene.history.toggled:
        subjects["disturbed"] = coarsened(each for commit in scene.history.toggled for each in commit.changed)
    if not all(happened.PERMANENT for happened, _ in scene.emitted):
        game = scene.game
        read = subjects_of([place for place in game.read_set if place not in game.write_set])
        changed = subjects_of(game.write_set)
        if scene.history.toggled:
            # An amend stands in for what it struck, so that undoing it can always restore them.
            changed = sorted(
                {*changed, *(each for commit in scene.history.toggled for each in commit.changed)}
            )
            read = sorted(
                {*read, *(each for commit in scene.history.toggled for each in commit.read)} - {*changed}
            )
        subjects["read"], subjects["changed"] = read, changed
    return subjects or None
