"""Dropping, throwing, picking up, handing over and unloading, with no map."""

import pytest

from support.wasteland import PISTOL, carried, equipped, fight, make, npc, panel, points, upkeep, wounds

KNIFE = "Throwing Knife"


def knives(gm, who):
    """Each possession's count and wear."""
    state = panel(gm, who)["actions"]["upkeep"]
    return sorted(
        (e["count"], state[e["id"]]["wear"]) for e in panel(gm, who)["inventory"] if e["name"] == KNIFE
    )


def ground(seat):
    return [each["name"] for each in seat.ask("ground")["things"]]


def next_round(gm):
    gm("turn.end")
    gm("turn.end")


@pytest.fixture
def thrower(gm):
    return make(gm, holding={KNIFE: 5})


@pytest.fixture
def fumbler(gm, dummy):
    """Has dropped a Machete with 2 boxes of wear, and it is their turn again."""
    who = make(gm, holding=["Machete"], stats={"AG": 10})
    gm("item.correct", character=who, item="Machete", wear=2)
    fight(gm, who, dummy)
    gm("attack", character=who, target=dummy, faces=[99, 7])
    assert "Bob drops Machete" in gm.lines()
    assert not [line for line in gm.lines() if "puts away" in line]
    next_round(gm)
    return who


def test_a_fumble_wears_one_knife_of_a_stack_and_a_repair_puts_it_back(gm, thrower, dummy):
    gm("attack", character=thrower, target=dummy, faces=[99, 10])
    assert knives(gm, thrower) == [(1, 2), (4, 0)]
    gm("repair", character=thrower, item=panel(gm, thrower)["inventory"][-1]["id"], faces=[1])
    assert (knives(gm, thrower), equipped(gm, thrower)) == ([(5, 0)], [KNIFE])


def test_the_last_knife_stays_in_hand_when_it_is_worn(gm, dummy):
    who = make(gm, holding={KNIFE: 1})
    gm("attack", character=who, target=dummy, faces=[99, 1])
    gm("item.add", character=who, item=KNIFE, count=2)
    assert (knives(gm, who), equipped(gm, who)) == ([(1, 1), (2, 0)], [KNIFE])


def test_wear_goes_with_the_knives_that_are_handed_over_thrown_or_written_to_a_file(gm, thrower, dummy):
    friend = make(gm, "Ann", holding={KNIFE: 3})
    gm("item.correct", character=thrower, item=KNIFE, wear=4)
    gm("item.give", character=thrower, to=friend, item=KNIFE, count=2)
    assert (knives(gm, thrower), knives(gm, friend)) == ([(3, 4)], [(1, 4), (1, 4), (3, 0)])
    copy = gm("character.create", sheet=gm.ask("character.file", character=friend)["sheet"], anyway=True)
    assert knives(gm, copy["character"]) == knives(gm, friend)
    gm("attack", character=thrower, target=dummy, faces=[90])
    gm("item.pick_up", character=dummy, item=KNIFE)
    assert knives(gm, dummy) == [(1, 4)]


def test_a_thrown_knife_lies_where_it_was_thrown_and_a_grenade_is_gone(gm, dummy):
    who = make(gm, holding={KNIFE: 2, "Frag Grenade": 1}, stats={"AG": 10})
    gm("attack", character=who, target=dummy, weapon="Frag Grenade", faces=[90])
    fight(gm, who, dummy)
    gm("attack", character=who, target=dummy, distance=4, faces=[90])
    assert (ground(gm), carried(gm, who)) == ([KNIFE], {KNIFE: 1})
    assert "lies 4 hexes from Bob" in gm.refused("item.pick_up", character=who, item="throwing-knife").message
    gm("move", character=who, hexes=3)
    gm("item.pick_up", character=who, item=KNIFE)
    assert (ground(gm), carried(gm, who), points(gm, who)) == ([], {KNIFE: 2}, 10 - 4 - 3 - 3)


@pytest.mark.parametrize("command", ["item.pick_up", "item.equip"])
def test_a_dropped_weapon_stays_where_it_fell(gm, fumbler, command):
    assert (ground(gm), carried(gm, fumbler)) == (["Machete"], {})
    gm("move", character=fumbler, hexes=6)
    assert "lies 6 hexes from Bob" in gm.refused(command, character=fumbler, item="Machete").message
    next_round(gm)
    gm("move", character=fumbler, hexes=5)
    gm(command, character=fumbler, item="Machete")
    assert (equipped(gm, fumbler), points(gm, fumbler)) == (["Machete"], 10 - 5 - 3)
    assert upkeep(gm, fumbler, "Machete")["wear"] == 2


def test_another_may_take_a_dropped_weapon_and_an_undo_puts_it_back(gm, fumbler, dummy):
    gm("turn.end")
    gm("item.pick_up", character=dummy, item="Machete")
    assert (equipped(gm, dummy), ground(gm)) == (["Machete"], [])
    gm("undo")
    assert (carried(gm, dummy), ground(gm)) == ({}, ["Machete"])


def test_what_was_let_fall_is_gathered_when_the_fight_ends(gm, fumbler):
    gm("encounter.end")
    assert (ground(gm), carried(gm, fumbler)) == ([], {"Machete": 1})


def test_what_a_foe_of_the_party_let_fall_is_loot_as_it_was(gm, ann, fumbler):
    mine = make(gm, owner=ann)
    gm("encounter.leave", character=fumbler)
    gm("encounter.end")
    ann("loot.claim", character=mine, item="Machete")
    assert (ground(gm), carried(gm, fumbler), upkeep(gm, mine, "Machete")["wear"]) == ([], {}, 2)


def test_what_someone_hidden_drops_is_hidden_too(gm, ann, dummy):
    lurker, mine = make(gm, holding=["Machete"], hidden=True), make(gm, owner=ann)
    gm("attack", character=lurker, target=dummy, faces=[99, 7])
    assert (ann.events(), ground(ann)) == ([], [])
    assert ann.refused("item.pick_up", character=mine, item="Machete").code == "not_found"


def test_handing_over_in_a_fight_takes_3_ap_of_ones_own_turn(gm, bob, dummy):
    gm("item.add", character=dummy, item="Stimpak")
    fight(gm, bob, dummy)
    assert gm.refused("item.give", character=dummy, to=bob, item="Stimpak").code == "rule"
    gm("item.give", character=bob, to=dummy, item="10mm JHP", count=5)
    assert points(gm, bob) == 7 - 3


def test_giving_a_book_does_not_tell_how_many_an_npc_carries(gm, ann):
    mine, scholar = make(gm, owner=ann, carrying=["Scout Handbook"]), npc(gm)
    before = ann.preview("item.give", character=mine, to=scholar, item="Scout Handbook")
    gm("item.add", character=scholar, item="First Aid Book", count=3)
    assert ann.preview("item.give", character=mine, to=scholar, item="Scout Handbook") == before
    assert gm.refused("item.add", character=scholar, item="Scout Handbook").code == "rule"
    ann("item.give", character=mine, to=scholar, item="Scout Handbook")


def test_unloading_puts_the_rounds_in_the_pack_for_2_ap(gm, bob, dummy):
    fight(gm, bob, dummy)
    gm("unload", character=bob)
    assert (upkeep(gm, bob, "Colt 6520")["loaded"], carried(gm, bob), points(gm, bob)) == (0, PISTOL, 7 - 2)
    assert "not loaded" in gm.refused("unload", character=bob).message


def test_clearing_a_jam_keeps_the_ammunition_that_is_loaded(gm, dummy):
    who = make(gm, holding={"Colt 6520": 1, "10mm JHP": 12, "10mm AP": 12})
    gm("attack", character=who, target=dummy, faces=[99, 7])
    gm("reload", character=who)
    gun = upkeep(gm, who, "Colt 6520")
    assert (gun["ammunition"], gun["loaded"], gun["jammed"]) == ("10mm JHP", 11, False)


@pytest.mark.parametrize("item", ["Stimpak", "10mm JHP", "Scout Handbook", "Doctor's Bag"])
def test_what_works_from_the_pack_cannot_be_equipped_but_a_file_that_has_it_so_opens(gm, item):
    who = make(gm, holding=[item])
    assert equipped(gm, who) == []
    assert "not something to wear or wield" in gm.refused("item.equip", character=who, item=item).message
    assert gm.refused("item.add", character=who, item=item, equipped=True).code == "invalid"


def test_someone_outside_the_fight_may_do_what_touches_nobody_in_it(gm, bob, dummy):
    medic = make(gm, "Doc", holding={**PISTOL, "Stimpak": 2})
    gm("damage", character=medic, amount=15)
    fight(gm, bob, dummy)
    gm("use", character=medic, item="Stimpak", faces=[2])
    gm("unload", character=medic)
    assert wounds(gm, medic) == 15 - 12
    assert "not in the fight" in gm.refused("use", character=medic, item="Stimpak", patient=bob).message


def test_worn_armor_shows_what_it_now_stops(gm):
    who = make(gm, holding=["Combat Armor"])
    gm("item.correct", character=who, item="Combat Armor", wear=8)
    assert "AC 20, normal 3/24," in panel(gm, who)["inventory"][0]["summary"]
