"""A command is stale if what it rests on has changed since its sender last looked."""

from collections.abc import Sequence

from rollbook_domain.engine.subjects import Subjects
from rollbook_domain.engine.table import INVALIDATIONS_KEPT, Invalidation
from rollbook_events.refusal import Refusal


def check_fresh(recent: Sequence[Invalidation], seat: str, seen: int, subjects: Sequence[str]) -> None:
    if not subjects:
        return
    if len(recent) == INVALIDATIONS_KEPT and recent[0].seq > seen + 1:
        raise Refusal("stale", "The game has moved on a long way since you saw it. Look again first")
    for each in recent:
        if each.seq > seen and each.seat != seat and Subjects(each.subjects).overlaps(subjects):
            what = (
                "Something that this rests on was undone or redone" if each.by_history else "The turn moved"
            )
            raise Refusal("stale", f"{what} after you sent it. Look again, and resend if it still fits")
