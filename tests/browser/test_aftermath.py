"""Running a mob from the roster, and clearing up after it."""

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button
from support.wasteland import sheet_of


def wasteland(server):
    """Ann plays Ada, and Ben plays Bo."""
    table, seats, party = Remote.new_table(server, "fallout"), [], []
    for player, name in (("Ann", "Ada"), ("Ben", "Bo")):
        seats.append(table.invite(player))
        party.append(seats[-1].command("character.create", {"sheet": sheet_of(name)})["character"])
    return table, seats, party


def raiders(table, count, **args):
    return table.command("npc.add", {"opponent": "Raider", "count": count, **args})["characters"]


@pytest.mark.sends(
    "aftermath.award", "aftermath.close", "loot.add", "loot.claim", "loot.remove", "loot.return"
)
def test_a_gm_clears_up_after_eight_raiders_in_ten_taps_while_players_loot(server, visitors):
    table, seats, party = wasteland(server)
    mob = raiders(table, 8)
    (sniper,) = table.command("npc.add", {"opponent": "Raider Sniper", "hidden": True})["characters"]
    table.command("encounter.start", {"name": "The ambush", "characters": [*party, *mob, sniper]})
    table.command("map.quick")
    table.command("group.damage", {"characters": [*mob, sniper], "amount": 50})
    table.command("damage", {"character": party[0], "amount": 12})
    table.command("condition.apply", {"characters": party[:1], "condition": "Crippled left arm"})
    gm = Person(visitors.sit(table))
    ann, ben = (Person(visitors.sit(seat, phone=True, dark=seat is seats[1])) for seat in seats)
    ann.panel("Map")
    ben.panel("Log")
    gm.menu(gm.panel("Encounter"), "Options for the encounter", "Loot")
    button(gm.dialog, "Add loot").click()
    gm.submit("Add", {"Item": "Desert Eagle"})
    expect(button(gm.dialog, "Remove Desert Eagle")).to_be_visible()
    gm.inspect("prepared-loot")
    gm.dismiss()
    gm.page.evaluate("window.taps = 0; addEventListener('click', () => window.taps++, true)")
    gm.menu(gm.panel("Encounter"), "Options for the encounter", "End the encounter")

    his, hers, gms = (each.page.get_by_role("region", name="Aftermath") for each in (ben, ann, gm))
    expect(hers).to_contain_text("Colt 6520 × 8")
    expect(hers).to_contain_text("Crippled left arm")
    expect(ann.page.locator("body")).not_to_contain_text("Sniper")
    ben.page.reload()
    button(ben.notices, "See the loot").click()
    gm.inspect("aftermath")
    button(hers, "Take Desert Eagle").click()
    expect(his.get_by_role("listitem").filter(has_text="None left")).to_contain_text("Desert Eagle")
    expect(button(his, "Take Desert Eagle")).to_have_count(0)
    button(hers, "Put back Ada's Desert Eagle").click()
    button(his, "Take Desert Eagle").click()
    ann.menu(hers, "Options for Caps", "Take some")
    ann.submit("Take")
    expect(his).to_contain_text("Ada took 40 × Caps")
    ann.inspect("aftermath-player")
    ben.inspect("aftermath-dark")

    button(gms, "Award 400 XP each").click()
    gms.get_by_label("For", exact=True).select_option(label="Bo")
    button(gms, "Take everything").click()
    button(gms, "Clear the dead (9)").click()
    expect(gms).not_to_contain_text("Clear the dead")
    button(gms, "Move on").click()
    expect(hers).to_have_count(0)
    assert gm.page.evaluate("window.taps") + 2 <= 10  # choosing from a list is two more
    cast = table.query("view")["characters"]
    assert [(cast[each]["sheet"]["xp"], cast[each]["sheet"]["caps"]) for each in cast] == [(400, 40)] * 2
    assert [each["name"] for each in cast[party[1]]["inventory"]].count("Colt 6520") == 8

    table.command("undo")
    button(gms, "Add loot").click()
    gm.submit("Add", {"Item": "A treasure map"})
    expect(button(hers, "Take A treasure map")).to_be_visible()
    gm.menu(gms, "Options for A treasure map", "Take out of the game")
    expect(button(hers, "Take A treasure map")).to_have_count(0)


@pytest.mark.sends("group.damage", "group.hide", "group.move", "group.reveal")
def test_a_gm_on_a_phone_springs_an_ambush_of_seven(server, visitors):
    table, seats, party = wasteland(server)
    mob, later = raiders(table, 7, hidden=True), raiders(table, 2, name="Lookout", hidden=True)
    table.command("encounter.prepare", {"name": "The camp", "characters": later})
    table.command("encounter.start", {"name": "The ambush", "characters": [*party, *mob]})
    table.command("map.quick")
    gm = Person(visitors.sit(table, phone=True))
    roster = gm.roster()
    expect(roster.get_by_role("heading", level=3)).to_have_text(
        ["The ambush · Foes (7)", "The camp · Foes (2)"]
    )
    button(roster, "Select all of The ambush · Foes").click()
    button(roster, "Reveal").click()
    expect(button(roster, "Reveal")).to_be_disabled()
    assert set(seats[0].query("view")["characters"]) == {*party, *mob}
    roster.get_by_role("checkbox", name="Select Raider 7").uncheck()
    gm.inspect("selection")
    button(roster, "Damage").click()
    gm.submit("Deal damage", {"Amount": 3})
    before = table.query("view")["map"]["positions"]
    button(roster, "Move").click()
    gm.dialog.get_by_role("application").click()
    gm.inspect("gathering")
    gm.submit("Move there")
    view = table.query("view")
    assert [view["characters"][each]["sheet"]["health"] for each in mob] == [30] * 6 + [33]
    assert {key for key, at in view["map"]["positions"].items() if at != before[key]} == set(mob[:6])
    button(roster, "Hide").click()
    expect(button(roster, "Hide")).to_be_disabled()
    gm.menu(roster, "More for the selected", "Archive")
    expect(roster.get_by_role("heading", level=3).first).to_have_text("The ambush · Foes (1)")


@pytest.mark.sends("item.buy", "item.sell", "karma.award", system="fallout")
def test_a_player_trades_and_the_gm_gives_karma_and_moves_the_clock(server, visitors):
    table, seats, party = wasteland(server)
    table.command("item.add", {"character": party[0], "item": "Caps", "count": 400})
    gm, ann = Person(visitors.sit(table)), Person(visitors.sit(seats[0], phone=True))
    ann.menu(ann.sheet("Ada"), "More actions", "Buy")
    ann.dialog.get_by_label("Item").fill("Colt 6520")
    expect(ann.dialog).to_contain_text("Ada buys Colt 6520 for 250 caps")
    ann.inspect("buying")
    ann.submit("Buy")
    ann.menu(ann.sheet("Ada", "Gear"), "Options for Colt 6520", "Sell")
    ann.submit("Sell", {"Offer another price": True, "Caps in all": 200})
    expect(gm.notices).to_contain_text("Ada sells Colt 6520 for 200 caps")
    button(gm.notices, "Set the terms").click()
    gm.submit("Approve", {"Caps in all": 180})
    ann.expect_figure("Ada", "Caps", 330)
    gm.menu(gm.roster(), "More for the party", "Karma")
    gm.submit("Award", {"Karma each": -10})
    ann.expect_figure("Ada", "Karma", -10)
    ann.inspect("caps-and-karma")
    table.command("treat", {"character": party[0], "skill": "Doctor"})
    button(gm.notices, "Move the clock on").click()
    expect(gm.panel("Encounter")).to_contain_text("09:00")
    expect(gm.notices).not_to_contain_text("worked")
