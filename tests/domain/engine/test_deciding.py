"""The engine's own guards."""

import pytest

from rollbook_domain.engine.deciding import RefusedAfterRolling
from rollbook_domain.engine.subjects import Subjects, coarsened
from rollbook_events.refusal import Refusal


def test_a_command_that_refuses_after_a_fresh_die_is_a_fault(table, gm, monkeypatch):
    def fishing(self, scene):
        scene.roll("1d20", "roll", None)
        raise Refusal("rule", "Not a 20")

    monkeypatch.setattr(table.system.commands["roll"], "decide", fishing)
    with pytest.raises(RefusedAfterRolling):
        gm("roll", dice="1d20")


def test_a_revoked_seat_decides_nothing(gm, ann):
    gm("seat.revoke", seat=ann.seat)
    assert ann.refused("say", text="Hello?").code == "unauthorized"


def test_many_subjects_are_coarsened_to_few_that_cover_them():
    many = [f"wounds/{key}/{part}" for key in range(4) for part in range(4)]
    assert (coarsened(many, 4), coarsened(many, 3)) == ([f"wounds/{key}" for key in range(4)], ["wounds"])
    assert all(Subjects(coarsened(many, 3)).overlaps([each]) for each in many)
