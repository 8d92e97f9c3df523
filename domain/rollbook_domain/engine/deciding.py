"""decide(state, command, dice) -> a commit."""

from collections.abc import Sequence
from typing import NamedTuple

from rollbook_domain.engine.commands import read_command
from rollbook_domain.engine.cup import Cup
from rollbook_domain.engine.drafts import Draft
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.real_dice import RealDice, typist
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State
from rollbook_domain.engine.subjects import coarsened, subjects_of
from rollbook_domain.engine.table import Seat
from rollbook_events import frames
from rollbook_events.audience import narrowest, widest
from rollbook_events.codec import to_plain
from rollbook_events.commit import AddressedEvent, Commit, Deed, seal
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
    versions: list[Commit]  # of a revision: stored just before `commit`, all or none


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
    if frame.faces and frame.typed:
        raise Refusal("invalid", "Give real dice either in order, as faces, or by purpose, as typed")
    cup = Cup(now.keyring, state.table, seat.id, frame.id, frame.faces, RealDice(frame.typed, typist(seat)))
    scene = Scene(state, seat, past=past, cup=cup, ids=Ids(now.entropy), seen=frame.seen, anyway=frame.anyway)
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
    result: JsonMap = asked.decide(scene) or {}
    for follow_up in system.follow_ups:
        follow_up.run(scene)
    return result


def perform(scene: Scene, deed: Deed, *, vouched: bool = False, late: bool = False) -> JsonMap:
    """Decide one command inside another, as a revision or an approval does."""
    scene.decide_for(deed, vouched=vouched, late=late)
    return read_command(scene.game.system, "gm", deed.name, deed.args).decide(scene) or {}


def emit_labels(scene: Scene) -> None:
    if scene.labels:
        audience = widest(audience for _, audience in scene.emitted)
        for label, at_most in scene.labels.items():
            scene.emit(Labelled(label), narrowest(audience, at_most))


def read_and_changed(game: Game) -> tuple[list[str], list[str]]:
    """The read set and the write set, as subjects. What is in both is listed only as changed."""
    written = game.write_set
    return subjects_of([place for place in game.read_set if place not in written]), subjects_of(written)


def real_dice_of(frame: frames.Command) -> Stored:
    """As they are stored with the command."""
    return {"faces": list(frame.faces), "typed": [to_plain(each) for each in frame.typed]}


def conclude(scene: Scene, frame: frames.Command, result: JsonMap, now: DecideInputs) -> Decision:
    emit_labels(scene)
    if note := scene.cup.real.note():
        scene.emit(note, scene.cup.real.typist)
    author: Stored = {"seat": scene.author.id, "id": frame.id}
    if frame.seen is not None:
        author["seen"] = frame.seen
    sent: Stored = {"name": frame.name, "args": frame.args}
    for key, value in (*real_dice_of(frame).items(), ("anyway", frame.anyway), ("result", result)):
        if value:
            sent[key] = value

    commits: list[Commit] = []

    def add(command: Stored, deed: Deed | None, subjects: Stored, emitted: Sequence[AddressedEvent]) -> None:
        before = commits[-1] if commits else scene.state
        commit = seal(
            seq=before.seq + 1,
            previous_hash=before.hash,
            time_ms=now.time_ms,
            author=author,
            command=command,
            deed=deed,
            subjects=subjects or None,
            emitted=emitted,
            entropy=now.entropy + b"%d" % len(commits) if commits else now.entropy,
        )
        commits.append(commit)

    history = scene.history
    for draft in history.versions:
        add({"name": frame.name, "args": {}}, draft.deed, _sets_of(draft), draft.emitted)
    subjects: Stored = {}
    if history.toggled or history.versions:
        touched: list[Commit | Draft] = [*history.toggled, *history.versions]
        touched += [history.amended] if history.amended else []
        subjects["disturbed"] = coarsened(subject for each in touched for subject in each.changed)
    if amended := history.amended:  # its `EntryPlaced` has to come last
        add(sent, amended.deed, subjects | _sets_of(amended), [*scene.emitted, amended.emitted[-1]])
    else:
        if not all(happened.PERMANENT for happened, _ in scene.emitted):
            subjects["read"], subjects["changed"] = read_and_changed(scene.game)
        add(sent, scene.authority.deed, subjects, scene.emitted)
    return Decision(commits[-1], scene.state.with_commits(commits, scene.game.untracked()), commits[:-1])


def _sets_of(draft: Draft) -> Stored:
    return {"read": list(draft.read), "changed": list(draft.changed)}
