"""Real dice that are tied to their purposes."""

import pytest

from rollbook_domain.audit.verdict import DieStatus
from rollbook_events import frames
from rollbook_events.codec import to_plain
from rollbook_events.real_dice import TypedDie
from rollbook_events.refusal import Refusal
from support import outside_verifier
from support.exports import export_of, verdict_on


def throw(sitter, command, dice, /, **args):
    typed = tuple(TypedDie(*each) for each in dice)
    return sitter.table.send(sitter.seat, frames.Command(f"c{sitter.table.sent}", command, args, typed=typed))


def needed(sitter, command, dice=(), /, **args):
    typed = [to_plain(TypedDie(*each)) for each in dice]
    rows = sitter.ask("dice.needed", name=command, args=args, typed=typed)["dice"]
    return [(each["purpose"], each["count"], each["sides"]) for each in rows]


def rolled(sitter):
    return [
        (roll["purpose"], die["face"] if die.get("source") == "typed" else "drawn")
        for roll in sitter.events("RollMade")
        for die in roll["dice"]
    ]


def notes(sitter):
    return [each["text"] for each in sitter.events("RealDiceNoted")]


@pytest.fixture
def punch(fight, vera, thug):
    """Bare hands do 1d4."""
    return {"character": vera, "target": thug, "weapon": "Fists", "modifier": 30}


def test_each_face_goes_to_its_own_roll_in_whatever_order_they_are_given(ann, punch):
    throw(ann, "attack", [("damage", 3), ("attack", 12)], **punch)
    assert (rolled(ann), notes(ann)) == ([("attack", 12), ("damage", 3)], [])


def test_a_face_that_was_not_used_is_told_to_its_typist_and_the_gm_alone(gm, ann, ben, punch):
    throw(ann, "attack", [("attack", 95), ("damage", 3, 4)], **punch)
    assert (notes(ann), notes(gm), notes(ben)) == (*[["Typed in and not used: 3 for damage"]] * 2, [])


def test_a_die_that_the_server_rolled_instead_is_told_too(ann, punch):
    throw(ann, "attack", [("attack", 12), ("damage", 9)], **punch)
    assert rolled(ann) == [("attack", 12), ("damage", "drawn")]
    assert notes(ann) == ["Typed in and not used: 9 for damage. The server rolled 1d4 (Vera: damage)"]


def test_a_face_in_order_that_its_die_cannot_show_is_not_passed_over_in_silence(ann, punch):
    ann("attack", faces=[12, 11], **punch)
    assert notes(ann) == ["Typed in and not used: 11 for damage. The server rolled 1d4 (Vera: damage)"]


def test_neither_the_list_of_dice_nor_a_refusal_tells_a_player_whether_a_face_would_hit(ann, punch):
    for face in (12, 95):
        assert needed(ann, "attack", [("attack", face)], **punch) == needed(ann, "attack", **punch)
        with pytest.raises(Refusal, match="A d4 cannot show 5"):
            throw(ann, "attack", [("attack", face), ("damage", 5, 4)], **punch)


def test_the_gm_is_asked_for_each_die_as_it_comes_up(gm, punch):
    assert (
        needed(gm, "attack", **punch)
        == needed(gm, "attack", [("attack", 95)], **punch)
        == [("attack", 1, 100)]
    )
    assert needed(gm, "attack", [("attack", 12)], **punch) == [("attack", 1, 100), ("damage", 1, 4)]
    assert needed(gm, "roll", dice="2d6+1d8+1d6") == [("roll", 3, 6), ("roll", 1, 8)]


def test_players_type_dice_only_by_the_tables_option_and_may_type_a_blind_roll(gm, ann):
    with pytest.raises(Refusal, match="only where the GM"):
        throw(ann, "roll", [("roll", 4)], dice="1d6")
    gm("option.set", option="typed_dice", value=True)
    assert needed(ann, "roll", dice="1d6", audience="blind") == [("roll", 1, 6)]
    throw(ann, "roll", [("roll", 4)], dice="1d6", audience="blind")
    assert rolled(gm) == [("roll", 4)]


def test_dice_wait_with_an_attack_that_waits_for_the_gm(gm, ann, punch):
    gm("option.set", option="approve_attacks", value=True)
    request = throw(ann, "attack", [("attack", 95), ("damage", 3, 4)], **punch)["request"]
    assert notes(ann) == needed(gm, "request.approve", request=request) == []
    gm("request.approve", request=request)
    assert (rolled(ann), notes(ann)) == ([("attack", 95)], ["Typed in and not used: 3 for damage"])


def test_a_miss_amended_to_a_hit_takes_the_damage_that_was_typed_for_it_once_and_verifies(
    table, gm, ann, punch
):
    throw(ann, "attack", [("attack", 80), ("damage", 3, 4)], **punch)
    seq = table.seq
    for modifier in (90, 95):
        gm("amend", seq=table.seq, args={"modifier": modifier})
        assert rolled(ann) == [("attack", 80), ("damage", 3)]
    assert gm.events("RollMade")[1]["dice"][0]["kept_from"] == seq + 1
    for reader in (gm, ann):
        assert outside_verifier.verify(export_of(reader))["typed"] == 5
        assert verdict_on(export_of(reader)).rolls[DieStatus.TYPED] == 5


def test_in_a_revision_a_face_stays_with_its_own_entry(table, gm):
    gm("roll", dice="1d6", faces=[1])
    gm("roll", dice="1d6", faces=[2])
    edits = [{"op": "change", "seq": seq, "args": {"dice": "3d6"}} for seq in (table.seq - 1, table.seq)]
    first = [("roll", face, 6, 1) for face in (3, 4, 5)]
    assert needed(gm, "revise", edits=edits) == [("roll", 2, 6)]
    assert needed(gm, "revise", first, edits=edits) == [("roll", 2, 6)] * 2
    throw(gm, "revise", [*first, ("roll", 6, 6, 2)], edits=edits)
    assert notes(gm) == ["Typed in and not used: 5 for roll. The server rolled 1d6 (GM: 3d6)"]
    faces = [[die["face"] for die in gm.events("RollMade", table.seq - back)[0]["dice"]] for back in (2, 1)]
    assert (faces[0], faces[1][:2]) == ([1, 3, 4], [2, 6])
    assert outside_verifier.verify(export_of(gm))["typed"] == 4
