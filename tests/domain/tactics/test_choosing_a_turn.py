"""What a turn that plays itself does. An average human has 7 AP, and a pistol shot takes 5."""

import pytest

from lantern.events import BlowStruck
from lantern.system import Lantern
from rollbook_domain.assemble import assemble
from support.party import VERA, npcs
from support.tables import MemoryTable
from support.wasteland import PISTOL, correct, fight, make, npc, on_a_map, rolled, upkeep, wounds

MISS = 96


@pytest.fixture
def vera(gm, ann):
    """AC 5."""
    who = make(gm, "Vera", owner=ann)
    correct(gm, who, "max_health", 200)
    return who


@pytest.fixture
def gunman(gm):
    return make(gm, "Gunman", holding=PISTOL, percents={"Small Guns": 50})


def proposal(gm, **args):
    return gm.ask("turn.propose", **args)["words"]


def place_of(gm, who):
    return gm.view["map"]["positions"][who]


def test_a_played_turn_reads_as_one_played_by_hand_and_is_one_undo(table, gm, ann, gunman, vera):
    fight(gm, gunman, vera)
    before, seq = table.state.game.facets, table.seq
    assert proposal(gm) == "Shoot Vera, 45%"
    assert gm("turn.play", faces=[40, 3]) == {"played": [gunman]}
    assert (table.seq, table.acting, wounds(gm, vera)) == (seq + 1, (1, vera), 9)
    played = gm.lines(), ann.lines()
    gm("undo")
    assert table.state.game.facets == before
    gm("attack", character=gunman, target=vera, faces=[40, 3])
    gm("turn.end")
    assert played == tuple(seat.lines(table.seq - 1) + seat.lines() for seat in (gm, ann))


@pytest.mark.parametrize(("fault", "verb"), [({"loaded": 0}, "Reload"), ({"jammed": True}, "Unjam")])
def test_a_gun_is_made_to_work_and_then_fired(gm, gunman, vera, fault, verb):
    gm("item.correct", character=gunman, item="Colt 6520", **fault)
    fight(gm, gunman, vera)
    assert proposal(gm) == f"{verb} Colt 6520, shoot Vera, 45%"
    gm("turn.play", faces=[MISS])
    assert upkeep(gm, gunman, "Colt 6520")["loaded"] == 11


def test_with_no_rounds_left_they_draw_a_knife_and_with_no_knife_they_punch(gm, vera):
    thug = make(gm, "Thug", holding=["Colt 6520"], carrying=["Knife"], percents={"Melee Weapons": 60})
    fight(gm, thug, vera)
    assert proposal(gm) == "Ready Knife, attack Vera with Knife, 55%"
    gm("item.remove", character=thug, item="Knife")
    assert proposal(gm).startswith("Attack Vera with Punch twice")


def test_the_fallen_stand_up_and_a_dropped_weapon_is_picked_up(gm, vera):
    thug = make(gm, "Thug", holding=["Knife"], percents={"Melee Weapons": 60})
    fight(gm, thug, vera)
    gm("condition.apply", characters=[thug], condition="Knocked down")
    assert proposal(gm) == "Stand up, attack Vera with Knife, 55%"
    gm("condition.remove", character=thug, condition="Knocked down")
    gm("turn.play", faces=[100, 7])  # a critical miss: it is dropped, and 4 AP are left
    assert "Thug picks up Knife" in gm.lines()


def test_a_mishap_changes_the_rest_of_the_turn_and_refuses_nothing(table, gm, vera):
    rat = npc(gm, "Giant Rat")
    fight(gm, rat, vera)
    gm("turn.play", faces=[100, 8])  # loses the rest of the turn
    assert (rolled(gm), table.acting) == ([("attack", 100), ("critical miss", 8)], (1, vera))


def test_on_a_map_they_close_to_reach_and_never_stop_on_a_friend(gm, vera):
    dog, other = npc(gm, "Feral Dog", count=2), list(gm.view["characters"])[-1]
    on_a_map(gm, {dog: [1, 4], other: [4, 4], vera: [5, 4]})
    assert proposal(gm) == "Move 4"  # of 6 AP, which leaves too few to bite
    gm("turn.play")
    assert place_of(gm, dog) in ([4, 3], [4, 5])


def test_a_gunman_walks_round_a_wall_unless_told_to_hold(gm, gunman, vera):
    on_a_map(gm, {gunman: [2, 4], vera: [8, 4]})
    gm("map.paint", cells=[[3, 4]], terrain="wall")
    assert proposal(gm) == "Move 1, shoot Vera, 45%"
    gm("character.tactic", characters=[gunman], tactic="hold")
    assert proposal(gm) == "Wait"
    gm("turn.play")
    assert place_of(gm, gunman) == [2, 4]


def test_with_no_map_they_close_the_distance_that_was_stated(gm, ann, vera):
    dog = npc(gm, "Feral Dog")
    gm("item.add", character=vera, item="Rock")
    gm("item.equip", character=vera, item="Rock")
    fight(gm, vera, dog)
    gm("attack", character=vera, target=dog, distance=10, faces=[MISS])
    gm("turn.end")
    assert proposal(gm) == "Move 6"
    gm("turn.play")
    gm("turn.end")
    assert proposal(gm) == "Move 3, attack Vera with Bite, 65%"


def test_no_burst_is_fired_through_a_friend(gm, vera):
    guard, friend = npc(gm, "Caravan Guard"), npc(gm)
    on_a_map(gm, {guard: [2, 4], friend: [2, 9], vera: [8, 4]})
    assert proposal(gm).startswith("Fire a burst at Vera")
    gm("map.place", character=friend, at=[5, 4])
    assert proposal(gm).startswith("Shoot Vera")


def test_the_weakest_is_who_looks_it_and_not_who_has_least_health(gm, ann, gunman, vera):
    mouse = make(gm, "Mouse", owner=ann)
    correct(gm, mouse, "max_health", 2)
    gm("damage", character=vera, amount=120)
    on_a_map(gm, {gunman: [2, 4], mouse: [5, 4], vera: [9, 4]})
    assert proposal(gm) == "Shoot Mouse, 45%"
    assert proposal(gm, tactic="weakest") == "Shoot Vera, 45%"
    gm("character.tactic", characters=[gunman], tactic="weakest")
    assert proposal(gm) == "Shoot Vera, 45%"
    assert gm.view["characters"][gunman]["tactic"] == "weakest" and "weakest" not in ann.everything()


def test_the_hidden_the_dead_and_friends_are_not_attacked(gm, ann, gunman):
    sneak, corpse = make(gm, "Sneak", owner=ann, hidden=True), make(gm, "Corpse", owner=ann)
    fight(gm, gunman, sneak, corpse, npc(gm))
    gm("damage", character=corpse, amount=500)
    assert proposal(gm) == "Wait: no foe is in sight"
    gm("turn.play")
    assert rolled(gm) == []


def test_it_needs_no_approval_and_a_second_tap_plays_nobody_else(gm, ann, gunman, vera):
    gm("option.set", option="approve_attacks", value=True)
    assert gm.refused("turn.play").message == "No encounter is running"
    fight(gm, gunman, vera)
    assert ann.refused("turn.play").code == "forbidden"
    gm("turn.play", character=gunman, faces=[MISS])
    assert rolled(gm) == [("attack", MISS)]
    assert gm.refused("turn.play", character=gunman).message == "It is Vera's turn, not Gunman's"
    assert gm.refused("turn.play", all_npcs=True).message == "It is a player's turn already: Vera's"


def test_anyway_gives_no_extra_action_points_and_an_impossible_face_is_refused(gm, gunman, vera):
    fight(gm, gunman, vera)
    assert gm.refused("turn.play", faces=[40, 7]).message == "A d6 cannot show 7"
    gm("turn.play", anyway=True, faces=[MISS])
    assert rolled(gm) == [("attack", MISS)]


def test_playing_all_npcs_stops_at_a_player_and_tells_of_no_hidden_turn(table, gm, ann, vera):
    rats = gm("npc.add", opponent="Giant Rat", count=3)["characters"]
    lurker = npc(gm, "Giant Rat", hidden=True)
    fight(gm, rats[0], vera, *rats[1:], lurker)
    for who in (*rats, vera):
        gm("encounter.reorder", character=who)
    gm("encounter.reorder", character=lurker, before=rats[2])
    assert gm("turn.play", all_npcs=True, faces=[MISS] * 8)["played"] == [*rats[:2], lurker, rats[2]]
    assert table.acting == (1, vera) and lurker not in ann.everything()
    assert [each["purpose"] for each in ann.events("RollMade")][-3:] == [
        "attack 2.2",
        "attack 3.1",
        "attack 3.2",
    ]


def test_with_no_player_in_the_fight_nobody_is_played_twice(table, gm):
    one, other = npc(gm), npc(gm, name="Other", health=200)
    gm("character.side", characters=[other], side="rivals")
    fight(gm, one, other)
    assert gm("turn.play", all_npcs=True, faces=[MISS] * 4)["played"] == [one, other]


def test_higher_power_picks_the_weapon_that_can_strike_in_this_turn():
    gm = (table := MemoryTable()).gm
    vera = table.invite("Ann")("character.create", sheet=VERA)["character"]
    (thug,) = npcs(gm, opponent="Thug")
    gm("encounter.start", characters=[thug, vera], first=thug)
    assert proposal(gm).startswith("Attack Vera with Pipe Wrench, ")
    gm("map.set", grid="square", columns=100, rows=5)
    gm("map.place", character=thug, at=[0, 2])
    gm("map.place", character=vera, at=[4, 2])
    assert proposal(gm).startswith("Move 3, attack Vera with Pipe Wrench")
    gm("map.place", character=vera, at=[99, 2])
    assert proposal(gm) == f"Move {table.sheet(thug)['speed']}"
    gm("item.add", character=thug, item="Revolver")
    assert proposal(gm).startswith("Shoot Vera")


def test_a_game_with_no_tactics_of_its_own_attacks_once():
    system = assemble([Lantern]).systems["lantern"]
    table = MemoryTable(system).run(system.demo())
    table.gm("turn.end")
    table.gm("turn.play")
    assert len(table.gm.events(BlowStruck.TYPE)) == 1
