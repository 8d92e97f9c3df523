"""What hangs on how near others are. Along a row, the distance is the columns between."""

import pytest

from support.wasteland import make, npc, on_a_map, percent, points


def figures(table, who):
    sheet = table.sheet(who)
    return sheet["attributes"]["AG"], sheet["armor_class"], sheet["attributes"]["PE"]


PLAIN, LED, SICKENED = (5, 5, 5), (6, 6 + 5, 5), (5, 5, 4)


@pytest.fixture
def friend(gm, ann):
    return make(gm, "Friend", owner=ann)


def test_a_leader_lifts_allies_within_ten_hexes_once_and_only_while_able(gm, ann, table, friend, dummy):
    leaders = [make(gm, owner=ann, perks=["Leader"]) for _ in range(2)]
    on_a_map(gm, {friend: [11, 4], leaders[0]: [0, 4], dummy: [1, 4], leaders[1]: [30, 4]})
    assert [figures(table, each) for each in (friend, dummy, leaders[0])] == [PLAIN] * 3
    gm("move", character=friend, to=[10, 4])
    assert (figures(table, friend), points(gm, friend)) == (LED, 8 - 1)
    gm("map.place", character=leaders[1], at=[12, 4])
    gm("condition.apply", characters=[friend], condition="Near a leader")
    assert figures(table, friend) == LED
    gm("condition.remove", character=friend, condition="Near a leader")
    for leader in leaders:
        gm("damage", character=leader, amount=30)
    assert figures(table, friend) == PLAIN


def test_vat_skin_sickens_everyone_near_unless_it_is_hidden_or_the_gm_says_not(gm, table, friend):
    mutant = make(gm, race="Super Mutant", traits=["Vat Skin"], hidden=True)
    on_a_map(gm, {friend: [0, 4], mutant: [10, 4]})
    assert figures(table, friend) == PLAIN
    gm("character.reveal", character=mutant)
    assert figures(table, friend) == SICKENED
    gm("condition.apply", characters=[friend], condition="Unmoved by others")
    assert figures(table, friend) == PLAIN
    gm("undo")
    gm("encounter.end")
    assert figures(table, friend) == PLAIN


@pytest.mark.parametrize(("hexes", "loner", "team"), [(9, 0, 10), (10, 10, 10), (11, 10, 0)])
def test_the_map_says_who_is_with_the_party_and_who_is_away(gm, ann, dummy, hexes, loner, team):
    one, other = (make(gm, owner=ann, perks=[perk]) for perk in ("Loner", "Team Player"))
    on_a_map(gm, {one: [0, 4], other: [hexes, 4], dummy: [1, 4]})
    assert (percent(gm, one, "Science"), percent(gm, other, "Science")) == (20 + loner, 20 + team)
    if loner:
        assert gm("check", character=one, skill="Science", switches=["away from the party"])["target"] == 30


def test_the_gm_is_asked_about_those_near_a_jinx(gm, friend, dummy):
    jinx = make(gm, traits=["Jinxed"])
    on_a_map(gm, {jinx: [0, 4], friend: [10, 4], dummy: [11, 4]})
    assert gm.view["board"]["suggestions"] == [{"condition": "Near a jinx", "near": [friend], "far": []}]
    gm("condition.apply", characters=[friend], condition="Near a jinx")
    assert gm.view["board"]["suggestions"] == []
    gm("map.place", character=friend, at=[12, 4])
    assert gm.view["board"]["suggestions"] == [{"condition": "Near a jinx", "near": [], "far": [friend]}]


def test_a_pack_can_give_a_perk_an_aura(gm, table, friend):
    aura = {"condition": "Afraid", "within": 2, "reaches": "foes"}
    perks = [{"name": "Dreadful", "aura": aura}]
    assert "no condition called Afraid" in gm.refused("pack.load", pack={"perks": perks}).message
    gm(
        "pack.load",
        pack={"perks": perks, "conditions": [{"name": "Afraid", "effects": [{"target": "PE", "value": -1}]}]},
    )
    brute, henchman = make(gm, perks=["Dreadful"]), npc(gm)
    on_a_map(gm, {brute: [2, 4], friend: [0, 4], henchman: [3, 4]})
    assert (figures(table, friend), figures(table, henchman)) == (SICKENED, PLAIN)


def test_with_no_map_a_leader_makes_no_roll_depend_on_a_fight(gm, table, friend, dummy):
    make(gm, perks=["Leader"])
    gm("encounter.start", characters=[dummy])
    started = table.seq
    gm("check", character=friend, skill="Science")
    gm("undo", seq=started)
    assert table.struck == [started]
