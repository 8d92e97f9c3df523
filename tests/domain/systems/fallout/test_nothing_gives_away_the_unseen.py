"""Dice rolled at a hidden character are the GM's, and so is the health that a poison takes from an NPC."""

import pytest

from support.wasteland import make, npc, wounds

KIT = {"H&K MP-9": 1, "10mm JHP": 30, "Frag Grenade": 1, "Knife": 1, "Stimpak": 1}


@pytest.fixture
def bob(gm, ann):
    return make(gm, holding=KIT, owner=ann, percents={"Small Guns": 80})


@pytest.fixture
def lurker(gm):
    return npc(gm, hidden=True)


def purposes(seat):
    return [each["purpose"] for each in seat.events("RollMade")]


@pytest.mark.parametrize(
    "args",
    [{"faces": [1, 7]}, {"faces": [99, 7]}, {"faces": [20], "weapon": "Knife"}, {"faces": [20], "rounds": 3}],
)
def test_an_attack_on_someone_hidden_shows_no_dice_and_no_odds(gm, ann, bob, lurker, args):
    gm("attack", character=bob, target=lurker, **args)
    assert "attack" in purposes(gm)
    assert purposes(ann) == ann.events("TargetReckoned") == ann.events("DamageReckoned") == []


def test_bullets_that_find_someone_hidden_in_the_lane_look_like_misses(gm, ann, bob, dummy, lurker):
    gm("attack", character=bob, target=dummy, rounds=3, caught=[lurker], faces=[90, 90, 90, 1, 20, 20, 4])
    assert wounds(gm, lurker) > 0
    assert purposes(ann) == ["attack"] * 3


def test_a_player_in_the_lane_of_a_hidden_target_sees_their_own_dice(gm, ann, bob, lurker):
    guard = npc(gm, "Caravan Guard")
    faces = [95, 95, 95, 20, 20, 95, 1, 1]
    gm("attack", character=guard, target=lurker, rounds=3, caught=[bob], faces=faces)
    assert purposes(ann) == ["lane"] * 3 + ["check against knockdown"]


def test_a_splash_is_rolled_openly_only_if_it_reaches_someone_in_sight(gm, ann, bob, dummy, lurker):
    splashed = {lurker: 1, npc(gm): 2}
    gm("attack", character=bob, target=dummy, weapon="Frag Grenade", splashed=splashed, faces=[10])
    assert purposes(gm) == ["attack", "damage", "splash", "splash"]
    assert purposes(ann) == ["attack", "damage", "splash"]


def test_a_stray_that_hits_someone_hidden_tells_the_players_nothing(gm, ann, bob, dummy, lurker):
    gm("attack", character=bob, target=dummy, faces=[99, 9])
    gm("stray.settle", stray=next(iter(gm.view["board"]["strays"])), victim=lurker)
    assert wounds(gm, lurker) > 0
    assert ann.events() == []


@pytest.mark.parametrize(("command", "args"), [("treat", {}), ("revive", {}), ("use", {"item": "Stimpak"})])
def test_tending_someone_hidden_shows_no_dice(gm, ann, bob, lurker, command, args):
    gm("damage", character=lurker, amount=200)
    gm(command, character=bob, patient=lurker, faces=[1], **args)
    assert wounds(gm, lurker) < 200
    assert purposes(ann) == ann.events("TargetReckoned") == []


@pytest.mark.parametrize("poison", ["Poison E", "Poison G"])
def test_death_by_poison_does_not_tell_what_health_an_npc_had(gm, ann, poison):
    raider = npc(gm, "Raider")
    gm("poison", characters=[raider], poison=poison, faces=[99, 10])
    gm("clock.advance", minutes=24 * 60)
    assert wounds(gm, raider) == 33 + 6
    assert [each["type"] for each in ann.events()] == ["ConditionGained", "ClockSet"]
