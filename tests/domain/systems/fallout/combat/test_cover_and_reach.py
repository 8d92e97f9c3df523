"""What cover stops, and what is too far to hit by hand, with no map."""

import pytest

from support.wasteland import fight, make, npc, odds, rolled, wounds

SMG = {"H&K MP-9": 1, "10mm JHP": 30}
ABOVE_THE_LEGS = ["torso", "arms", "groin", "head"]


@pytest.mark.parametrize(("showing", "is_hit"), [([], False), (["head"], False), (ABOVE_THE_LEGS, True)])
def test_a_stray_bullet_hits_only_a_bystander_whose_torso_shows(gm, dummy, showing, is_hit):
    gunner, bystander = make(gm, holding=SMG, percents={"Small Guns": 80}), npc(gm)
    gm("cover", character=bystander, showing=showing)
    gm(
        "attack",
        character=gunner,
        target=dummy,
        rounds=3,
        caught=[bystander],
        faces=[90, 90, 90, 20, 90, 90, 4],
    )
    assert wounds(gm, bystander) == (4 + 6) * is_hit


def test_an_unaimed_shot_is_allowed_while_the_torso_shows(gm, bob, dummy):
    gm("cover", character=dummy, showing=ABOVE_THE_LEGS)
    assert gm("attack", character=bob, target=dummy, faces=[50, 3])["target"] == 80 - 5
    assert odds(gm, bob, dummy, "legs")["refusals"]
    gm("cover", character=dummy, showing=["legs"])
    assert "aim for the legs" in gm.refused("attack", character=bob, target=dummy).message


def test_a_critical_cannot_cripple_a_leg_that_is_in_cover(gm, table, bob, dummy):
    gm("cover", character=dummy, showing=ABOVE_THE_LEGS)
    assert not gm("attack", character=bob, target=dummy, faces=[1, 7, 3])["critical"]
    assert rolled(gm) == [("attack", 1), ("critical hit", 7), ("damage", 3)]
    assert gm("attack", character=bob, target=dummy, faces=[1, 8, 1, 3])["critical"]
    assert table.conditions(dummy)[1:] == ["Crippled right arm"]


@pytest.mark.parametrize(("face", "critical"), [(29, False), (30, True)])
def test_a_heavy_handed_critical_that_fails_is_not_reported_as_one(gm, dummy, face, critical):
    brute = make(gm, traits=["Heavy Handed"])
    assert gm("attack", character=brute, target=dummy, faces=[1, 9, face, 2])["critical"] is critical
    assert gm.events("RollMade")[0]["outcome"] == ("critical hit" if critical else "hit")


def test_a_kick_cannot_land_on_someone_stated_to_be_more_than_a_turns_walk_away(gm, bob, dummy):
    gm("attack", character=bob, target=dummy, distance=60, faces=[90])
    assert "60 hexes away" in gm.refused("attack", character=dummy, target=bob, weapon="Kick").message
    gm("move", character=dummy, hexes=50)
    gm("move", character=bob, hexes=1)
    assert "9 hexes away" in gm.refused("attack", character=bob, target=dummy, weapon="Kick").message
    gm("move", character=bob, hexes=1)
    assert gm("attack", character=bob, target=dummy, weapon="Kick", faces=[20])["success"]


def test_a_blow_may_state_that_they_are_side_by_side_now(gm, bob, dummy):
    gm("attack", character=bob, target=dummy, distance=60, faces=[90])
    assert gm("attack", character=bob, target=dummy, weapon="Kick", distance=1, faces=[20])["success"]


def test_a_stated_distance_keeps_nobody_out_of_reach_after_its_fight_or_its_day(gm, bob, dummy):
    fight(gm, bob, dummy)
    gm("attack", character=bob, target=dummy, distance=60, faces=[90])
    gm("encounter.end")
    gm("attack", character=bob, target=dummy, weapon="Kick", faces=[90])
    gm("attack", character=bob, target=dummy, distance=60, faces=[90])
    assert gm.refused("attack", character=bob, target=dummy, weapon="Kick").code == "rule"
    gm("clock.advance", minutes=60)
    assert gm("attack", character=bob, target=dummy, weapon="Kick", faces=[20])["success"]


def test_cover_ends_with_a_move(gm, table, bob):
    gm("cover", character=bob, showing=["head"])
    gm("move", character=bob, hexes=1)
    assert table.conditions(bob) == []


@pytest.mark.parametrize("then", ["encounter.end", "rest", "clock.advance"])
def test_the_states_of_a_fight_do_not_outlive_it_but_injuries_do(gm, table, bob, dummy, then):
    if then == "encounter.end":
        fight(gm, bob, dummy)
    for condition in ("Burning", "Knocked down", "On a tripod", "Blinded"):
        gm("condition.apply", characters=[bob], condition=condition)
    gm("cover", character=bob, showing=["head"])
    gm("condition.apply", characters=[dummy], condition="Prone")
    gm(then, **{"rest": {"characters": [bob]}, "clock.advance": {"minutes": 7 * 24 * 60}}.get(then, {}))
    assert (table.conditions(bob), table.conditions(dummy)) == (["Blinded"], [])


def test_what_counts_turns_does_not_outlive_the_fight(gm, table, dummy):
    who = make(gm, perks=["HtH Evade"])
    fight(gm, who, dummy)
    gm("turn.end")
    gm("attack", character=dummy, target=who, faces=[99, 9])
    assert (table.conditions(who), table.conditions(dummy)) == (["Evading"], ["Off balance"])
    gm("encounter.end")
    assert (table.conditions(who), table.conditions(dummy)) == ([], [])


@pytest.mark.parametrize("fighting", [True, False])
def test_the_unconscious_do_nothing(gm, ann, dummy, fighting):
    who = make(gm, owner=ann, holding={"Colt 6520": 1, "10mm JHP": 20, "Stimpak": 1, "Knife": 1})
    gm("attack", character=who, target=dummy, faces=[90])
    if fighting:
        fight(gm, who, dummy)
    gm("damage", character=who, amount=31)
    tries = {
        "move": {"hexes": 1},
        "stance": {"stance": "crouched"},
        "cover": {"showing": ["head"]},
        "reload": {},
        "unload": {},
        "use": {"item": "Stimpak"},
        "treat": {},
        "revive": {},
        "act": {},
        "attack": {"target": dummy},
    }
    for command, args in tries.items():
        assert ann.refused(command, character=who, **args).code == "rule", command
