"""The commits that no seat sends: a table's first, and the first of a fork or an import."""

from rollbook_domain.engine.deciding import DecideInputs, Decision, conclude
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.registry import System
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seed_rotation import commit_seeds, retire_seeds
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State
from rollbook_domain.engine.table import Seat
from rollbook_events import frames
from rollbook_events.audience import EVERYONE
from rollbook_events.table import SeatInvited, TableCopied, TableOpened


def open_table(system: System, name: str, now: DecideInputs) -> Decision:
    """The first commit: the table, its GM and its first dice seeds."""
    ids = Ids(now.entropy)
    scene = Scene(State.blank(system), Seat(ids.next(), "GM", "gm", 1))
    scene.emit(TableOpened(name, system.id), EVERYONE)
    scene.emit(SeatInvited(scene.author.id, "GM", "gm"), EVERYONE)
    commit_seeds(scene, now.keyring)
    return conclude(scene, frames.Command(ids.next(), "table.open", {"name": name}), {}, now)


def open_copy(
    state: State, gm: Seat, copied: TableCopied, now: DecideInputs, old: Keyring | None
) -> Decision:
    """The first commit that a fork or an import has of its own. `old` reveals the seeds that it leaves."""
    scene = Scene(state, gm)
    scene.emit(copied, EVERYONE)
    if old:
        retire_seeds(scene, old)
    commit_seeds(scene, now.keyring)
    frame = frames.Command(Ids(now.entropy).next(), f"table.{copied.how}", {"name": copied.name})
    return conclude(scene, frame, {}, now)


def first_gm(state: State) -> Seat:
    return next(seat for seat in state.table.seats.values() if seat.role == "gm" and not seat.revoked)
