"""Moving and attacking where a map knows the distances. Along a row, the distance is the columns between."""

import pytest

from support.wasteland import PISTOL, carried, equipped, make, npc, odds, on_a_map, points, rolled, wounds

SMG = {"H&K MP-9": 1, "10mm JHP": 30}


def place(gm, at, **args):
    who = npc(gm, **args)
    gm("map.place", character=who, at=at)
    return who


def in_danger(seat, who, **args):
    return [
        (each["character"], each["how"])
        for each in seat.ask("attack.odds", character=who, **args)["in_danger"]
    ]


@pytest.fixture
def bob(gm, ann):
    """Ann's, with 10 AP, 80% to shoot and to throw."""
    kit = {**SMG, "Frag Grenade": 2, "Throwing Knife": 2, "Stimpak": 1}
    return make(gm, holding=kit, owner=ann, stats={"AG": 10}, percents={"Small Guns": 80, "Throwing": 80})


@pytest.fixture
def field(gm, bob, dummy):
    on_a_map(gm, {bob: [2, 4], dummy: [12, 4]})


@pytest.fixture
def grenadier(gm, bob, field):
    gm("item.equip", character=bob, item="Frag Grenade")
    return bob


def test_a_move_takes_the_cheapest_path_and_pays_for_its_ground(gm, ann, bob, field):
    gm("map.paint", cells=[[3, 4]], terrain="mud")
    gm("map.paint", cells=[[4, row] for row in range(12)], terrain="rough")
    ann("move", character=bob, to=[5, 4])
    assert (ann.view["map"]["positions"][bob], points(gm, bob)) == ([5, 4], 10 - (1 + 1 + 2 + 1))
    ann("stance", character=bob, stance="crouched")
    assert "takes 4 AP, and Bob has 3 left" in ann.refused("move", character=bob, to=[7, 4]).message


def test_free_hexes_and_crippled_legs_count_on_a_map(gm, dummy):
    who = make(gm, perks=["Bonus Move"])
    on_a_map(gm, {who: [2, 4], dummy: [12, 4]})
    gm("move", character=who, to=[5, 4])
    assert points(gm, who) == 7 - 1
    gm("turn.end")
    for side in ("left", "right"):
        gm("condition.apply", characters=[dummy], condition=f"Crippled {side} leg")
    assert "1 step left" in gm.refused("move", character=dummy, to=[10, 4]).message


@pytest.mark.parametrize("args", [{}, {"hexes": 1, "to": [3, 4]}, {"to": [3, 4], "terrain": "mud"}])
def test_a_move_is_either_some_hexes_or_to_a_cell(gm, bob, field, args):
    assert gm.refused("move", character=bob, **args).code == "invalid"


def test_the_map_gives_the_range_and_a_move_changes_it(gm, dummy):
    who = make(gm, holding=PISTOL, percents={"Small Guns": 80})
    on_a_map(gm, {who: [2, 4], dummy: [2 + 19 + 9 + 4, 4]})
    assert odds(gm, who, dummy)["total"] == 80 - 5 - 3 * 4
    gm("move", character=who, to=[4, 4])
    assert gm("attack", character=who, target=dummy, faces=[90])["target"] == 80 - 5 - 3 * 2


def test_a_blow_needs_reach_and_a_shot_a_clear_line(gm, ann, bob, dummy, field):
    assert "10 hexes away" in ann.refused("attack", character=bob, target=dummy, weapon="Kick").message
    gm("map.paint", cells=[[7, 4]], terrain="wall")
    assert "A wall is between" in ann.refused("attack", character=bob, target=dummy).message
    assert gm("attack", character=bob, target=dummy, faces=[50], anyway=True)["success"]


def test_only_the_gms_distance_overrules_the_map(gm, ann, bob, dummy, field):
    assert ann.refused("attack", character=bob, target=dummy, weapon="Kick", distance=1).code == "rule"
    shown = [
        each["text"] for each in ann.preview("attack", character=bob, target=dummy, distance=3)["events"]
    ]
    assert "The map decides the distance: 10 hexes" in shown
    gm("attack", character=bob, target=dummy, weapon="Kick", distance=1, faces=[90])
    assert "The GM overrules the map on the distance: 1 hex" in ann.lines()


def test_a_bursts_lane_is_three_hexes_wide_and_tried_nearest_first(gm, ann, bob, dummy, field):
    behind, beside = place(gm, [20, 4]), place(gm, [6, 5])
    for at in ([6, 6], [0, 4], [2 + 25 + 1, 4]):
        place(gm, at)
    gm("cover", character=place(gm, [8, 4]), showing=["head"])
    gm("damage", character=place(gm, [9, 4]), amount=300)
    assert in_danger(ann, bob, target=dummy, rounds=3) == [(beside, "lane"), (behind, "lane")]
    gm("attack", character=bob, target=dummy, rounds=3, faces=[90, 90, 90, 20, 90, 90, 20, 90, 1, 2])
    assert [wounds(gm, each) for each in (dummy, beside, behind)] == [0, 1 + 6, 2 + 6]


def test_only_the_gm_overrules_who_is_caught(gm, ann, bob, dummy, field):
    near, aside = place(gm, [6, 4]), place(gm, [6, 9])

    def traced(seat, **args):
        events = seat.preview("attack", character=bob, target=dummy, rounds=3, **args)["events"]
        return next(each for each in events if each["type"] == "AttackTraced").get("others", [])

    assert traced(ann, caught=[aside]) == [near]
    assert (traced(gm, caught=[aside]), traced(gm, spared=[near])) == ([aside], [])
    assert ann.refused("attack", character=bob, target=dummy, rounds=3, spared=[near]).code == "forbidden"


def test_the_gm_can_overrule_the_map_by_amending_a_players_attack(gm, ann, table, bob, dummy, field):
    near = place(gm, [6, 4])
    ann("attack", character=bob, target=dummy, rounds=3)
    assert [list(each["others"]) for each in gm.events("AttackTraced")] == [[near]]
    gm("amend", seq=table.seq, args={"spared": [near], "distance": 3})
    assert [list(each.get("others", [])) for each in gm.events("AttackTraced")] == [[]]
    assert "The GM overrules the map on the distance: 3 hexes" in gm.lines()


def test_a_grenade_thrown_at_a_hex_splashes_those_around_it_but_not_through_walls(gm, grenadier, dummy):
    two_off, three_off, sheltered = place(gm, [9, 4]), place(gm, [14, 4]), place(gm, [11, 2])
    gm("map.paint", cells=[[10, 3], [11, 3]], terrain="wall")
    result = gm("attack", character=grenadier, weapon="Frag Grenade", at=[11, 4], faces=[1, 12, 3, 5])
    assert (result["target"], result["success"], result["critical"]) == (80, True, False)
    assert [wounds(gm, each) for each in (dummy, two_off, three_off, sheltered)] == [3 + 5, 3, 0, 0]


def test_a_throw_at_someones_hex_is_a_throw_at_them(gm, grenadier, dummy):
    assert gm("attack", character=grenadier, weapon="Frag Grenade", at=[12, 4], faces=[50, 1])["target"] == 75
    assert wounds(gm, dummy) == 1 + 22


def test_only_a_blast_is_aimed_at_a_hex_and_only_on_a_map(gm, bob, dummy):
    assert "not on a map" in gm.refused("attack", character=bob, weapon="Frag Grenade", at=[1, 1]).message
    on_a_map(gm, {bob: [2, 4], dummy: [12, 4]})
    assert "needs a target" in gm.refused("attack", character=bob, at=[1, 1]).message
    assert "off the map" in gm.refused("attack", character=bob, weapon="Frag Grenade", at=[99, 1]).message
    assert gm.refused("attack", character=bob).code == "invalid"


def test_the_gm_places_a_miss_and_can_amend_where(gm, table, grenadier, dummy):
    gm("attack", character=grenadier, weapon="Frag Grenade", target=dummy, faces=[85])
    ((stray, waiting),) = gm.view["board"]["strays"].items()
    assert (list(waiting["aimed_at"]), waiting["missed_by"]) == ([12, 4], 10)
    gm("stray.settle", stray=stray, at=[10, 4], faces=[7, 4])
    assert (wounds(gm, dummy), gm.view["board"]["strays"]) == (4, {})
    gm("amend", seq=table.seq, args={"at": [2, 4]})
    assert (wounds(gm, dummy), wounds(gm, grenadier)) == (0, 7 + 22)


def test_a_flame_burns_all_beside_its_line_and_a_rocket_all_beside_its_mark(gm, table, dummy):
    kit = {"M9E1-7 Flamer": 1, "Flamer Fuel": 1, "Rockwell L-72": 1, "Rocket": 1}
    who = make(gm, holding=kit, stats={"ST": 6}, percents={"Big Guns": 80})
    on_a_map(gm, {who: [2, 4], dummy: [12, 4]})
    on_the_way, beyond = place(gm, [6, 3]), place(gm, [13, 4])
    assert in_danger(gm, who, target=dummy, weapon="Rockwell L-72") == [(beyond, "blast")]
    gm("attack", character=who, target=dummy, faces=[50, 1, 2, 3])
    assert [wounds(gm, each) for each in (dummy, on_the_way, beyond, who)] == [6, 6, 0, 0]
    assert table.conditions(on_the_way) == ["Burning"]


def test_weapons_lie_where_they_fell_and_are_picked_up_from_beside_there(gm, ann, bob, dummy, field):
    gm("item.equip", character=bob, item="Throwing Knife")
    gm("attack", character=bob, target=dummy, weapon="Throwing Knife", faces=[99, 7])
    gm("attack", character=bob, target=dummy, weapon="Throwing Knife", faces=[90], anyway=True)
    lying = {tuple(each["at"]): key for key, each in ann.view["map"]["things"].items()}
    assert list(lying) == [(2, 4), (12, 4)]
    gm("turn.end")
    assert "lies 10 hexes" in gm.refused("item.pick_up", character=dummy, item=lying[2, 4]).message
    gm("item.pick_up", character=dummy, item="Throwing Knife")
    assert (equipped(gm, dummy), list(ann.view["map"]["things"])) == (["Throwing Knife"], [lying[2, 4]])
    gm("encounter.end")
    assert carried(gm, bob)["Throwing Knife"] == 1


@pytest.mark.parametrize("command", ["use", "item.give", "revive"])
def test_tending_or_handing_over_takes_a_neighbour(gm, bob, dummy, field, command):
    args = {"use": {"item": "Stimpak"}, "item.give": {"item": "Stimpak", "to": dummy}, "revive": {}}[command]
    args |= {} if "to" in args else {"patient": dummy}
    gm("damage", character=dummy, amount=200)
    assert "10 hexes from Bob" in gm.refused(command, character=bob, **args).message
    gm("map.place", character=bob, at=[11, 4])
    gm(command, character=bob, **args)


def test_someone_hidden_leaves_no_trace_in_what_a_player_is_told(gm, ann, bob, dummy, grenadier):
    place(gm, [9, 4])
    attacks = [{"target": dummy, "rounds": 3, "weapon": "H&K MP-9"}, {"at": [6, 4], "weapon": "Frag Grenade"}]

    def told():
        previews = [ann.preview("attack", character=bob, **each)["events"] for each in attacks]
        return previews, [ann.ask("attack.odds", character=bob, **each) for each in attacks]

    def rolls(attack, *faces):
        gm("attack", character=bob, faces=faces, **attack)
        seen = ann.lines()
        hurt = [each["character"] for each in gm.events("DamageTaken")]
        gm("undo")
        return seen, hurt

    burst = (attacks[0], 90, 90, 90, 90, 90, 90, 20, 20, 90)
    before = told(), rolls(*burst)[0], rolls(attacks[1], 50, 3)[0]
    lurker = place(gm, [6, 4], hidden=True)
    shot, thrown = rolls(*burst), rolls(attacks[1], 50, 3)
    assert (told(), shot[0], thrown[0]) == before
    assert shot[1] == thrown[1] == [lurker]
    assert in_danger(gm, bob, **attacks[1]) == [(lurker, "blast")]


def test_a_hidden_throwers_miss_tells_a_player_nothing_of_them(gm, ann, bob, field):
    lurker = make(gm, "Lurker", holding={"Frag Grenade": 1}, hidden=True)
    gm("map.place", character=lurker, at=[6, 8])
    gm("attack", character=lurker, at=[5, 4], faces=[90], anyway=True)
    gm("stray.settle", stray=next(iter(gm.view["board"]["strays"])), at=[2, 4], faces=[1])
    assert wounds(gm, bob) == 1 + 22
    assert not [line for line in ann.lines() if "Lurker" in line or "Grenade" in line]


def test_what_waits_or_lies_on_a_map_is_not_lost_with_it(gm, grenadier, dummy):
    gm("attack", character=grenadier, weapon="Frag Grenade", at=[9, 4], faces=[90])
    gm("attack", character=grenadier, weapon="Throwing Knife", target=dummy, faces=[99, 7], anyway=True)
    gm("map.remove")
    ((stray, waiting),) = gm.view["board"]["strays"].items()
    assert "aimed_at" not in waiting
    assert "name a victim" in gm.refused("stray.settle", stray=stray, at=[9, 4]).message
    gm("stray.settle", stray=stray, victim=dummy, faces=[1])
    gm("item.pick_up", character=grenadier, item="Throwing Knife", anyway=True)
    assert (wounds(gm, dummy), carried(gm, grenadier)["Throwing Knife"]) == (1 + 22, 2)


def test_undoing_a_move_takes_only_what_hung_on_it(gm, table, dummy):
    leader, friend = make(gm, perks=["Leader"]), make(gm, "Ann", perks=["Team Player"], holding=PISTOL)
    on_a_map(gm, {leader: [2, 2], friend: [2, 6], dummy: [20, 4]})
    gm("move", character=leader, to=[4, 2])
    first = table.seq
    for _ in range(2):
        gm("turn.end")
        who = table.acting[1]
        gm("move", character=who, to=[4, 6] if who == friend else [18, 4])
    gm("undo", seq=first)
    assert table.struck == [first]


def test_revising_a_move_decides_the_shot_again_at_its_new_range(gm, table, dummy):
    who = make(gm, holding=PISTOL, percents={"Small Guns": 80})
    on_a_map(gm, {who: [3, 4], dummy: [33, 4]})
    gm("move", character=who, to=[5, 4])
    gm("attack", character=who, target=dummy, faces=[70, 3])
    assert (rolled(gm), wounds(gm, dummy)) == ([("attack", 70), ("damage", 3)], 9)
    gm("revise", edits=[{"op": "change", "seq": table.seq - 1, "args": {"to": [1, 4]}}])
    assert wounds(gm, dummy) == 0
