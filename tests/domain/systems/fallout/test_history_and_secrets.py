"""Every history tool on attacks, and what players may know of an opponent."""

import pytest

from rollbook_events.refusal import Refusal
from support.tables import MemoryTable
from support.wasteland import PISTOL, correct, fight, make, npc, odds, panel, points, rolled, upkeep, wounds


@pytest.fixture
def bob(gm, ann):
    return make(gm, holding=PISTOL, owner=ann, stats={"PE": 9}, percents={"Small Guns": 80})


def test_amending_the_target_the_aim_or_the_distance_keeps_the_dice(table, gm, bob, dummy):
    other = npc(gm)
    fight(gm, bob, dummy, other)
    gm("attack", character=bob, target=dummy, faces=[28, 4])
    dice = rolled(gm)
    for change, harm, left in (
        ({"target": other}, (0, 10), 2),
        ({"aim": "head"}, (0, 30), 1),
        ({"distance": 40}, (0, 0), 1),
        ({"aim": None, "target": dummy}, (10, 0), 2),
    ):
        gm("amend", seq=table.seq, args=change)
        assert rolled(gm) == (dice if any(harm) else dice[:1])
        assert (wounds(gm, dummy), wounds(gm, other)) == harm
        assert (points(gm, bob), upkeep(gm, bob, "Colt 6520")["loaded"]) == (left, 11)
    assert panel(gm, bob)["actions"]["distances"] == {dummy: 40}
    gm("undo")
    assert (wounds(gm, dummy), panel(gm, bob)["actions"]["distances"]) == (0, {other: 40})


def test_the_preview_of_undoing_a_miss_gives_back_its_action_points_and_its_round(gm, bob, dummy):
    fight(gm, bob, dummy)
    assert {each["label"] for each in gm.preview("undo")["changes"]} == {"Encounter"}
    gm("attack", character=bob, target=dummy, faces=[90])
    assert gm.preview("undo")["changes"] == [
        {"label": "Bob: action points left", "was": "2", "now": "7"},
        {"label": "Bob: Colt 6520 loaded", "was": "11", "now": "12"},
    ]


def test_one_attack_is_undone_redone_or_amended_without_dragging_in_later_turns(table, gm, bob, dummy):
    cy, dee = (make(gm, name, holding=PISTOL, percents={"Small Guns": 80}) for name in ("Cy", "Dee"))
    correct(gm, cy, "sequence", 16)
    correct(gm, dee, "sequence", 14)
    fight(gm, bob, cy, dee, dummy)
    gm("attack", character=bob, target=cy, distance=5, faces=[50, 4])
    shot = table.seq
    for attacker, target, faces in ((cy, bob, [50, 1]), (dee, cy, [90]), (dummy, dee, [90])):
        gm("turn.end")
        gm("attack", character=attacker, target=target, distance=1, faces=faces)
    gm("turn.end")
    assert gm("undo", seq=shot) == {"seqs": [shot]}
    assert (wounds(gm, cy), wounds(gm, bob), upkeep(gm, bob, "Colt 6520")["loaded"]) == (0, 7, 12)
    gm("redo")
    assert wounds(gm, cy) == 10
    gm("amend", seq=shot, args={"target": dummy})
    assert (wounds(gm, cy), wounds(gm, dummy), points(gm, bob), table.acting) == (0, 10, 7, (2, bob))


def test_what_a_critical_changed_is_what_depends_on_it(table, gm, bob, dummy):
    fight(gm, bob, dummy)
    gm("attack", character=bob, target=dummy, faces=[1, 10, 1])
    shot = table.seq
    gm("turn.end")
    gm("stance", character=dummy, stance="standing")
    assert gm.refused("undo", seq=shot).seqs == (table.seq,)


def test_rewinding_a_round_restores_wounds_jams_and_points_and_redo_brings_them_back(table, gm, bob, dummy):
    fight(gm, bob, dummy)
    start, before = table.seq, gm.view["characters"]
    gm("attack", character=bob, target=dummy, faces=[99, 7])
    gm("reload", character=bob)
    gm("turn.end")
    gm("attack", character=dummy, target=bob, faces=[2, 9, 4, 100])
    after = gm.view["characters"]
    gm("rewind", to=start)
    assert gm.view["characters"] == before != after
    gm("redo")
    assert gm.view["characters"] == after


def test_an_attack_can_wait_for_the_gm(gm, ann, bob, dummy):
    gm("option.set", option="approve_attacks", value=True)
    request = ann("attack", character=bob, target=dummy)["request"]
    assert upkeep(gm, bob, "Colt 6520")["loaded"] == 12
    gm("request.approve", request=request, faces=[50, 4])
    assert wounds(gm, dummy) == 10


def told_of(numbers, faces):
    """All that a player learns from trading attacks with an opponent who has these numbers."""
    gm = MemoryTable("fallout").gm
    ann = gm.table.invite("Ann")
    gm("option.set", option="typed_dice", value=True)
    bob = make(gm, holding={"H&K MP-9": 1, "10mm JHP": 30}, owner=ann, percents={"Small Guns": 80})
    raider = npc(gm, "Raider")
    for value, to in numbers.items():
        correct(gm, raider, value, to)
    fight(gm, bob, raider)
    start = gm.table.seq
    told = [odds(ann, bob, raider, "head"), ann.preview("attack", character=bob, target=raider)]
    told.append(ann("attack", character=bob, target=raider, rounds=4, faces=faces))
    gm("turn.end")
    gm("attack", character=raider, target=bob, faces=[20, 3])
    return [*told, ann.view, *(ann.events(seq=seq) for seq in range(start, gm.table.seq + 1))]


def test_a_player_hears_the_same_whatever_the_opponents_numbers():
    faces = [20, 30, 90, 95, 1, 1, 1]
    one = told_of({"armor_class": 9, "max_health": 300, "EN": 4, "Small Guns": 60}, faces)
    assert one == told_of({"armor_class": 33, "max_health": 500, "EN": 9, "Small Guns": 90}, faces)
    assert one[2] == {"roll": 20, "success": True, "critical": False, "hits": 2}
    assert "chance" not in one[0] and one[0]["total"] == 40


@pytest.mark.parametrize("approving", [False, True])
def test_an_impossible_damage_face_is_no_way_to_sound_out_an_opponents_armor(gm, ann, bob, dummy, approving):
    gm("option.set", option="typed_dice", value=True)
    gm("option.set", option="approve_attacks", value=approving)
    assert "cannot show 101" in ann.refused("attack", character=bob, target=dummy, faces=[101]).message
    assert "cannot show 99" in gm.refused("attack", character=bob, target=dummy, faces=[20, 99]).message
    sent = ann("attack", character=bob, target=dummy, faces=[20, 99, 1])
    if approving:
        gm("request.approve", request=sent["request"])
    assert [roll["dice"][0].get("source", "open") for roll in ann.events("RollMade")] == ["typed", "open"]


def test_an_npcs_damage_dice_and_checks_are_the_gms(gm, ann, bob):
    gm("attack", character=npc(gm, "Raider"), target=bob, faces=[20, 3])
    assert [each["purpose"] for each in ann.events("RollMade")] == ["attack"]
    assert ann.events("TargetReckoned") == [] and ann.events("DamageTaken")[0]["amount"] == 9


@pytest.mark.parametrize("faces", [[20, 3], [1, 7, 1, 3], [99, 7], [99, 9]])
def test_a_hidden_attacker_leaves_no_name_id_weapon_or_distance(gm, ann, bob, faces):
    sniper = npc(gm, "Raider Sniper", hidden=True)
    fight(gm, sniper, bob)
    gm("attack", character=sniper, target=bob, distance=37, faces=faces)
    for stray in gm.view["board"]["strays"]:
        gm("stray.settle", stray=stray, victim=bob)
    assert not [each for each in (sniper, "Sniper", "Hunting Rifle", "37 hexes") if each in ann.everything()]
    assert ann.view["characters"][bob]["actions"]["distances"] == {}
    with pytest.raises(Refusal, match="no such character"):
        odds(ann, bob, sniper)
    gm("character.reveal", character=sniper)
    assert ann.view["characters"][bob]["actions"]["distances"] == {sniper: 37}
