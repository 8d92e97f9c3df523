"""A command is stale if another seat moved its turn, or struck or restored what it reads."""

from rollbook_domain.engine.table import INVALIDATIONS_KEPT


def test_an_end_of_turn_sent_before_seeing_an_undo_is_stale_but_chat_and_rolls_pass(
    table, gm, ann, ben, fight
):
    ann("turn.end")
    seen = table.seq
    gm("undo")
    assert ben.refused("turn.end", seen=seen).code == "stale"
    assert ann.refused("turn.end", seen=seen).code == "stale"
    ben("say", text="Hey", seen=seen)
    ben("roll", dice="1d6", seen=seen)
    ann("turn.end", seen=table.seq)


def test_two_seats_ending_the_same_turn_end_it_once(table, gm, ann, anton, fight):
    seen = table.seq
    ann("turn.end", seen=seen)
    assert gm.refused("turn.end", seen=seen).code == "stale"
    assert table.acting == (1, anton)


def test_a_seats_own_commands_never_make_its_next_one_stale(table, gm, thug, fight):
    seen = table.seq
    gm("turn.end", seen=seen)
    gm("turn.end", seen=seen)
    assert table.acting == (1, thug)


def test_an_end_of_turn_is_stale_if_what_was_done_in_it_has_been_undone(table, gm, ann, vera, thug, fight):
    ann("attack", character=vera, target=thug)
    seen = table.seq
    gm("undo")
    assert ann.refused("turn.end", seen=seen).code == "stale"


def test_a_check_is_stale_only_if_what_it_reads_was_struck_and_then_draws_no_die(table, gm, ann, vera, anton):
    gm("damage", character=vera, amount=1)
    gm("damage", character=anton, amount=1)
    seen = table.seq
    gm("undo")
    ann("check", character=vera, skill="Run", seen=seen)
    gm("undo", seq=seen - 1, with_dependents=True)
    assert ann.refused("check", character=vera, skill="Run", seen=seen).code == "stale"
    assert ann("check", character=vera, skill="Run")["target"] == 33  # without `seen`, nothing is stale


def test_a_moved_turn_does_not_stop_what_needs_no_turn(table, ann, ben, anton, fight):
    seen = table.seq
    ann("turn.end")
    assert ben("check", character=anton, skill="Climb", seen=seen)["target"] == 29


def test_an_undo_with_no_target_is_stale_after_any_newer_game_commit(table, gm, ann, vera):
    gm("damage", character=vera, amount=1)
    seen = table.seq
    ann("say", text="Ouch")
    gm("undo", seen=seen)
    gm("redo")
    ann("roll", dice="1d6")
    assert gm.refused("undo", seen=seen).code == "stale"
    assert gm("undo", seq=seen, seen=seen) == {"seqs": [seen]}


def test_a_rewind_to_the_start_of_a_turn_that_has_moved_is_stale(table, gm, ann, ben, anton, fight):
    seen = table.seq
    ann("turn.end")
    ben("move", character=anton, yards=3)
    assert gm.refused("rewind", start_of="turn", seen=seen).code == "stale"


def test_a_command_from_further_back_than_is_remembered_is_stale(table, gm, ann, vera, fight):
    seen = table.seq
    for _ in range(INVALIDATIONS_KEPT + 1):
        gm("turn.end")
    assert "a long way" in ann.refused("check", character=vera, skill="Run", seen=seen).message
