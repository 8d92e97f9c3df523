"""Second doses, the cap on resistance, what a mend says, and building what has no plan."""

from support.wasteland import carried, correct, make, wounds


def test_a_second_dose_takes_the_place_of_the_first(gm, table):
    who = make(gm, carrying={"Mentats": 2})
    gm("use", character=who, item="Mentats", faces=[1, 99])
    gm("clock.advance", minutes=50)
    gm("use", character=who, item="Mentats", faces=[1, 99])
    gm("clock.advance", minutes=50)
    assert (table.conditions(who), table.sheet(who)["attributes"]["IN"]) == (["Mentats"], 5 + 2)
    gm("clock.advance", minutes=10)
    assert table.conditions(who) == ["Mentats after-effects"]


def test_after_effects_and_delayed_harm_add_up(gm, table):
    who = make(gm, carrying={"Healing Powder": 2, "Super Stimpak": 2})
    for item in ("Healing Powder", "Super Stimpak") * 2:
        gm("use", character=who, item=item)
    assert table.sheet(who)["attributes"]["PE"] == 5 - 2
    gm("clock.advance", minutes=60, faces=[3, 4])
    assert wounds(gm, who) == 3 + 4


def test_no_resistance_is_over_100(gm, table):
    who = make(gm, race="Ghoul", stats={"EN": 9}, perks=["Snakeater"] * 2, carrying=["Rad-X"])
    gm("use", character=who, item="Rad-X")
    assert (table.sheet(who)["radiation_resistance"], table.sheet(who)["poison_resistance"]) == (100, 100)
    correct(gm, who, "radiation_resistance", 60)
    assert table.sheet(who)["radiation_resistance"] == 60


def test_a_mend_is_logged_as_one_and_a_second_does_not_put_it_off(gm, table, ann, bob):
    harold = make(gm, "Harold")
    gm("condition.apply", characters=[harold], condition="Blinded")
    for _ in range(2):
        gm("treat", character=bob, patient=harold, skill="Doctor", mend="Blinded", faces=[1])
        assert "Bob mends Harold: Blinded will be gone by Day 3, 08:00" in ann.lines()
        assert "Harold: Blinded" not in ann.lines()
        gm("clock.advance", minutes=24 * 60)
    assert table.conditions(harold) == []


def test_a_player_asks_to_build_a_gun_and_the_gm_sets_the_penalty(gm, ann, table):
    who = make(gm, owner=ann, percents={"Repair and Building": 100})
    request = ann("build.request", character=who, item="colt 6520")["request"]
    assert gm.view["requests"][request]["summary"] == "Bob tries to build Colt 6520"
    assert "must set its penalty" in gm.refused("request.approve", request=request).message
    assert gm("request.approve", request=request, args={"penalty": 50}, faces=[50])["target"] == 50
    assert (carried(gm, who), gm.view["requests"]) == ({"Colt 6520": 1}, {})
    gm("amend", seq=table.seq, args={"penalty": 60})
    assert carried(gm, who) == {}
    assert "until tomorrow" in ann.refused("build.request", character=who, item="Colt 6520").message
