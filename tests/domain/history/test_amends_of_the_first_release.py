"""Release 0.1 decided an amend at the end of the story. These commits are as it wrote them.

#5 is Vera's shot at the Thug, a 35. #6 ends her turn, #7 wounds her, and #8 amends the shot with +15, late.
"""

import json
from pathlib import Path

import pytest

from rollbook_domain.assemble import REGISTRY
from rollbook_events.commit import read_commit
from support.stories import number, story_of

LOG = Path(__file__).parents[2] / "fixtures" / "v1-amends" / "late.jsonl"


@pytest.fixture
def table(table):
    table.resume([read_commit(json.loads(line), REGISTRY.events) for line in LOG.read_text().splitlines()])
    return table


def shot(table):
    (commit,) = (each for each in story_of(table.commits, table.struck) if each.deed.name == "attack")
    return commit, table.gm.events("TargetReckoned", commit.seq)[-1]["total"]


@pytest.mark.parametrize("seq", [5, 8])
def test_changing_a_late_amend_takes_it_back_to_its_own_turn(table, seq):
    was = table.acting
    assert shot(table)[1] == 41  # 31 and 15, less Defense 3, and less 2 for the Shock of a later wound
    table.gm("revise", edits=[{"op": "change", "seq": seq, "args": {"modifier": 10}}])
    commit, target = shot(table)
    assert (number(commit), commit.place, target, table.acting) == (5, (5,), 38, was)


def test_a_late_amend_that_a_revision_reaches_is_decided_again_where_it_is(table):
    assert table.gm("revise", edits=[{"op": "strike", "seq": 7}])["changed"] == [5]
    commit, target = shot(table)
    assert (commit.place, target) == ((8,), 43)


def test_undoing_a_late_amend_restores_the_original(table):
    """It comes back as a new version, because an attack now also reads who is on the map."""
    table.gm("undo", seq=8)
    commit, target = shot(table)
    assert (number(commit), commit.place, commit.deed.args, target) == (
        5,
        (5,),
        table.commits[4].deed.args,
        28,
    )
