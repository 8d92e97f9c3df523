"""Every screen of play fits, shows no machinery and passes axe-core: wide by day, and on a phone by night."""

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button, fill

pytestmark = pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])


def player_of(gm, character):
    (seat,) = (each["owner"] for each in gm.query("view")["characters"].values() if each["name"] == character)
    return Remote(gm.server, gm.query("seat.link", {"seat": seat})["token"])


def look(person, screen, fields=None):
    """Inspect the open dialog, and close it."""
    fill(person.dialog, fields or {})
    person.inspect(screen)
    shown = person.dialog.element_handle()
    person.page.keyboard.press("Escape")
    if (discard := button(person.page, "Discard")).count():
        discard.click()
    shown.wait_for_element_state("hidden")


def test_the_screens_that_both_systems_share(server, visitors, phone):
    gm = Person(visitors.sit(Remote.new_table(server, demo=True), phone=phone, dark=phone))
    gm.roster()
    gm.inspect("roster")
    gm.press("Add NPCs")
    look(gm, "npcs", {"Name": "Raider", "How many": 6})
    gm.press("Call a check")
    look(gm, "call", {"Skill or attribute": "Climb", "Modifier": -10})
    button(gm.sheet("Vera Okafor"), "Condition").click()
    gm.press("Add an effect")
    fill(gm.dialog, {"Condition": "Dazed", "It lasts": "Turns"})
    gm.inspect("condition")
    gm.submit("Add")
    gm.sheet("Vera Okafor", "Gear")
    gm.inspect("gear")
    gm.press("Add an item")
    look(gm, "item", {"Item": "ri"})
    gm.press("Maximum health 11, explain")
    expect(gm.dialog).to_contain_text("Twice Build")
    look(gm, "working")
    button(gm.panel("Characters"), "Options for Vera Okafor").click()
    look(gm, "menu")
    gm.in_fight("Prepare one")
    fill(gm.dialog, {"Name": "On the gantry", "Who is in it": ["Marksman"]})
    gm.inspect("prepare")
    gm.submit("Prepare")
    gm.inspect("encounter")
    gm.menu(gm.panel("Encounter"), "Clock", "Set the clock")
    look(gm, "clock")


def test_the_screens_of_higher_power(server, visitors, phone):
    gm = Remote.new_table(server, demo=True)
    ids = {each["name"]: key for key, each in gm.query("view")["characters"].items()}
    party = [ids["Vera Okafor"], ids["Anton Reyes"]]
    gm.command("check.call", {"characters": party, "skill": "Climb", "modifier": -10, "aid_limit": 1})
    vera = Person(visitors.sit(player_of(gm, "Vera Okafor"), phone=phone, dark=phone))
    vera.sheet("Vera Okafor")
    vera.inspect("hp-sheet")
    button(vera.notices, "Odds and options for Climb").click()
    expect(vera.odds).to_contain_text("%")
    vera.inspect("hp-check")
    vera.submit("Roll")
    vera.panel("Encounter")
    vera.inspect("hp-turn")
    vera.in_fight("Attack Thug 1")
    vera.odds.get_by_text("Why?").click()
    look(vera, "hp-attack")
    vera.sheet("Vera Okafor", "Advance")
    vera.inspect("hp-advance")
    button(vera.roster(), "New character").click()
    fill(vera.dialog, {"Name": "Ida", "Muscle": 7})
    expect(vera.dialog).to_contain_text("over the starting cap")
    vera.inspect("hp-build-attributes")
    vera.press("Next: Skills")
    fill(vera.dialog, {"Run": 8})
    vera.inspect("hp-build-skills")
    vera.press("Next: Gear")
    look(vera, "hp-build-gear", {"Starting gear": "Revolver"})


def test_the_screens_of_fallout(server, visitors, phone):
    gm = Remote.new_table(server, "fallout", demo=True)
    mags = Person(visitors.sit(player_of(gm, "Mags Calloway"), phone=phone, dark=phone))
    mags.panel("Encounter")
    mags.inspect("fo-turn")
    mags.in_fight("Attack Raider 2")
    expect(mags.dialog.locator(".aims")).to_contain_text("AP")
    mags.inspect("fo-attack")
    fill(mags.dialog, {"Weapon": "Frag Grenade"})
    expect(mags.odds).to_contain_text("must ready")
    look(mags, "fo-grenade")
    mags.menu(mags.panel("Encounter"), "More actions", "Treat wounds")
    look(mags, "fo-treat")
    mags.sheet("Mags Calloway").get_by_role("button", name="Roll Lockpick").scroll_into_view_if_needed()
    mags.inspect("fo-sheet")
    expect(mags.sheet("Mags Calloway", "Advance")).to_contain_text("Awareness")
    mags.inspect("fo-advance")
    button(mags.roster(), "New character").click()
    fill(mags.dialog, {"Name": "Ida", "Race": "Ghoul"})
    expect(mags.dialog).to_contain_text("1 to 8")
    mags.inspect("fo-build-stats")
    mags.press("Next: Traits")
    fill(mags.dialog, {"Gifted": True})
    mags.inspect("fo-build-traits")
    mags.press("Next: Skills")
    fill(mags.dialog, {"Small Guns": True, "Specialize": "Small Guns", "Points off Small Guns": 10})
    look(mags, "fo-build-skills")
