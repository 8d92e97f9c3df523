"""A player's request to undo something, among the other history tools."""

from rollbook_domain.engine.opening import first_gm, open_copy
from rollbook_events.table import TableCopied


def test_approving_it_removes_an_amended_attack_altogether(table, gm, ann, vera, thug):
    ann("attack", character=vera, target=thug, modifier=100)
    gm("amend", seq=table.seq, args={"modifier": 90})
    request = ann("undo.request")["request"]
    assert gm.preview("request.approve", request=request)["restored"] == []
    gm("request.approve", request=request)
    assert table.sheet(thug)["health"] == 12


def test_it_follows_its_entry_through_an_amend_and_can_keep_what_followed(table, gm, ann, vera, thug):
    ann("attack", character=vera, target=thug, modifier=100)
    shot, request = table.seq, ann("undo.request")["request"]
    gm("amend", seq=shot, args={"modifier": 90})
    gm("damage", character=thug, amount=1)
    gm("request.approve", request=request, keep_later=True)
    assert (table.sheet(thug)["health"], gm.view["requests"]) == (11, {})


def test_it_lapses_when_its_entry_is_struck_by_any_tool(table, gm, ann, vera):
    for strike in (
        lambda seq: gm("undo", seq=seq),
        lambda seq: gm("rewind", to=seq - 1),
        lambda seq: gm("revise", edits=[{"op": "strike", "seq": seq}]),
    ):
        ann("roll", dice="1d20")
        ann("undo.request")
        strike(table.seq - 1)
        assert gm.view["requests"] == ann.view["requests"] == {}
        assert any(line.startswith("No longer needed") for line in ann.lines())


def test_it_is_not_made_twice(gm, ann):
    ann("roll", dice="1d20")
    ann("undo.request")
    assert "already" in ann.refused("undo.request").message
    assert len(gm.view["requests"]) == 1


def test_it_passes_to_an_import_but_not_to_a_fork(table, ann):
    ann("roll", dice="1d20")
    ann("undo.request")
    for how, waiting in (("import", 1), ("fork", 0)):
        copy = open_copy(table.state, first_gm(table.state), TableCopied("Copy", how), table.now(), None)
        assert len(copy.state.table.requests) == waiting


def test_a_revoked_seats_requests_lapse_and_no_others(gm, ann, ben, vera, anton):
    ann("undo.request")
    bens = ben("undo.request")["request"]
    gm("seat.revoke", seat=ann.seat)
    assert list(gm.view["requests"]) == [bens]
