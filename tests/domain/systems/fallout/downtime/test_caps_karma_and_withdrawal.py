"""Trade, Karma, withdrawal, the penalties of radiation, and the perks that hang on them."""

import pytest

from support.wasteland import carried, correct, fight, make, npc, wounds

DAY = 24 * 60


@pytest.fixture
def ada(gm, ann):
    return make(gm, "Ada", owner=ann, carrying={"Caps": 400, "Jet": 3})


def stats(table, who, *codes):
    return [table.sheet(who)["attributes"][each] for each in codes]


def test_things_are_bought_at_their_value_and_sold_at_half(table, gm, ann, ada):
    assert ann("item.buy", character=ada, item="Stimpak", count=2) == {"caps": 300}
    assert "costs 150 caps, and Ada has 100" in ann.refused("item.buy", character=ada, item="Stimpak").message
    assert ann("item.sell", character=ada, item="Jet", count=3) == {"caps": 37}
    gm("option.set", option="buying_price_percent", value=10)
    assert ann("item.buy", character=ada, item="Jet") == {"caps": 3}
    assert carried(gm, ada) == {"Caps": 134, "Stimpak": 2, "Jet": 1}
    correct(gm, ada, "caps", 5)
    assert table.sheet(ada)["caps"] == 5


def test_a_players_price_is_an_offer_that_the_gm_may_change(gm, ann, ada):
    offer = ann("item.buy", character=ada, item="Desert Eagle", price=1)["request"]
    assert "Desert Eagle" not in carried(gm, ada)
    gm("request.approve", request=offer, args={"price": 350})
    assert carried(gm, ada) == {"Caps": 50, "Jet": 3, "Desert Eagle": 1}


def test_selling_by_name_keeps_the_gun_in_hand(gm):
    who = make(gm, holding=["Colt 6520"])
    gm("item.add", character=who, item="Colt 6520", count=2)
    gm("item.sell", character=who, item="Colt 6520", count=2, price=100)
    left = gm.view["characters"][who]["inventory"]
    assert [(each["name"], each["equipped"]) for each in left] == [("Colt 6520", True), ("Caps", False)]


def test_harmless_needs_karma(gm):
    who = make(gm, level=6, percents={"Steal": 50})
    gm("karma.award", characters=[who], amount=49)
    assert (
        gm.refused("perk.take", character=who, perk="Harmless").message == "Harmless needs Karma 50, not 49"
    )
    gm("karma.award", characters=[who], amount=1)
    gm("perk.take", character=who, perk="Harmless")


@pytest.mark.parametrize(
    ("perks", "reputation"),
    [
        ([], -30),
        (["Karma Beacon"], -60),
        (["Cult of Personality"], 30),
        (["Karma Beacon", "Cult of Personality"], 60),
    ],
)
def test_reputation_follows_karma_and_a_file_keeps_it(table, gm, perks, reputation):
    who = make(gm, perks=perks)
    gm("karma.award", characters=[who], amount=-30)
    again = gm("character.create", sheet=gm.ask("character.file", character=who)["sheet"], anyway=True)
    sheet = table.sheet(again["character"])
    assert (sheet["karma"], sheet["reputation"]) == (-30, reputation)


def test_fortune_finder_and_scrounger_find_more_on_a_body_but_only_once(gm, ann):
    who, raider = make(gm, owner=ann, perks=["Fortune Finder", "Scrounger"]), npc(gm, "Raider")
    fight(gm, who, raider)
    gm("damage", character=raider, amount=50)
    gm("encounter.end")
    ann("loot.claim", character=who)
    ann("loot.return", character=who, item="Caps")
    ann("loot.claim", character=who)
    assert carried(gm, who) == {"Caps": 15, "10mm JHP": 18, "Colt 6520": 1, "Knife": 1, "Leather Jacket": 1}


def test_a_critter_spares_an_animal_friend_until_it_is_hurt(gm, ann):
    who, dog = make(gm, owner=ann, perks=["Animal Friend"]), npc(gm, "Feral Dog")
    fight(gm, dog, who)
    gm("turn.play")
    assert not gm.events("RollMade")
    gm("damage", character=dog, amount=1)
    gm("turn.end")
    gm("turn.play")
    assert gm.events("RollMade")


@pytest.fixture
def addict(gm, ada):
    """A day after the dose, whose own effects lasted two hours."""
    gm("use", character=ada, item="Jet", faces=[1, 1, 1])
    gm("clock.advance", minutes=DAY)
    return ada


def test_withdrawal_worsens_by_the_day_stops_healing_and_ends_with_a_dose(table, gm, addict):
    assert stats(table, addict, "PE", "AG", "ST", "EN") == [4, 4, 5, 5]
    gm("damage", character=addict, amount=5)
    gm("rest", characters=[addict], hours=24)
    assert (stats(table, addict, "PE", "AG", "ST", "EN"), wounds(gm, addict)) == ([2, 2, 4, 4], 5)
    gm("use", character=addict, item="Jet", faces=[1, 1])
    assert table.conditions(addict) == ["Addicted to Jet", "Jet"]


def test_five_passes_running_cure_at_the_cost_of_endurance(table, gm, addict):
    gm("clock.advance", minutes=2 * DAY + 9 * 60, faces=[4, 4, 4, 4, 5, 4, 4, 4, 4])
    assert "Withdrawal, day 3 (Jet)" in table.conditions(addict)
    assert "cannot act" in gm.refused("check", character=addict, skill="Steal").message
    gm("clock.advance", minutes=60, faces=[4])
    assert (table.conditions(addict), stats(table, addict, "EN", "PE")) == ([], [4, 5])


def test_five_failures_running_kill(table, gm, addict):
    gm("clock.advance", minutes=3 * DAY, faces=[5] * 5)
    assert "Dead" in table.conditions(addict)


def test_the_gm_can_lift_an_addiction(table, gm, addict):
    gm("condition.remove", character=addict, condition="Addicted to Jet")
    gm("clock.advance", minutes=9 * DAY)
    assert table.conditions(addict) == []


@pytest.mark.parametrize(
    ("rads", "lost", "health"),
    [
        (50, [1, 0, 0, 0, 0, 0], 0),
        (100, [1, 0, 0, 0, 0, 1], 0),
        (400, [2, 0, 1, 0, 0, 2], 5),
        (600, [4, 3, 3, 3, 1, 5], 15),
    ],
)
def test_radiation_sickness_weakens_a_day_later(table, gm, rads, lost, health):
    codes = ("ST", "PE", "EN", "CH", "IN", "AG")
    who = make(gm, stats=dict.fromkeys(codes, 7))
    correct(gm, who, "rads", rads + 10)  # ten fade at midnight
    assert stats(table, who, *codes) == [7] * 6
    gm("clock.advance", minutes=DAY)
    assert stats(table, who, *codes) == [7 - each for each in lost]
    assert table.sheet(who)["max_health"] == 36 - health


def test_an_hours_work_waits_for_the_clock(gm, ada):
    gm("treat", character=ada, faces=[100, 7])
    assert gm.view["board"]["worked"] == {}
    gm("treat", character=ada, skill="Doctor", faces=[90])
    assert gm.view["board"]["worked"] == {ada: 67}
    gm("clock.advance", minutes=67)
    assert gm.view["board"]["worked"] == {}
