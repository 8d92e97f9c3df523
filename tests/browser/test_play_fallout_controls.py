"""Fallout's controls that a night of play does not touch. In the demo, Mags has 9 AP and the turn."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button, fill
from support.wasteland import sheet_of

MAGS, DOC = "Mags Calloway", "Doc Ashby"


@pytest.fixture
def table(server):
    table = Remote.new_table(server, "fallout", demo=True)
    table.command("map.remove")
    table.ids = {each["name"]: key for key, each in table.query("view")["characters"].items()}
    return table


@pytest.fixture
def gm(table, visitors):
    return Person(visitors.sit(table))


def expect_points(gm, left):
    expect(gm.panel("Encounter")).to_contain_text(f"{left} of 9 AP")


def more(gm, item):
    gm.menu(gm.panel("Encounter"), "More actions", item)


@pytest.mark.sends("attack", system="fallout")
def test_a_burst_spends_its_rounds_and_tries_those_in_the_way(gm):
    gm.in_fight("Attack Raider 2")
    fill(gm.dialog, {"Fire": "Burst", "Rounds": 3})
    gm.dialog.get_by_text("Others in the way").click()
    gm.submit("Attack", {"In the line of fire, nearest first": ["Feral Dog"], "Real dice": "90 " * 6})
    gm.sees("to hit Feral Dog")
    expect_points(gm, 9 - 6)
    gm.in_fight("Attack")
    expect(gm.dialog).to_contain_text("H&K MP-9 (22 of 30)")
    expect(gm.dialog.get_by_role("radio", name="Raider 2")).to_be_checked()


def test_a_grenade_is_readied_from_the_attack_and_splashes(gm):
    gm.in_fight("Attack Raider 2")
    fill(gm.dialog, {"Weapon": "Frag Grenade"})
    gm.press("Ready Frag Grenade · 3 AP")
    expect(gm.odds).to_contain_text("costs 5 AP")
    gm.dialog.get_by_text("Others nearby").click()
    gm.submit("Attack", {"Splashed": [DOC], "Hexes to Doc Ashby": 2, "Modifier": 50, "Real dice": "20 1 6"})
    expect(gm.sees("rolls splash")).to_contain_text(f"{DOC} takes")


@pytest.mark.sends("cover", "stray.settle", system="fallout")
def test_cover_bars_the_aims_that_do_not_show_and_a_stray_waits_for_the_gm(gm):
    gm.menu(gm.sheet("Raider 2"), "More actions", "Cover")
    gm.submit("Set")
    gm.in_fight("Attack Raider 2")
    expect(gm.dialog.get_by_role("radio", name="cannot")).to_have_count(5)
    gm.dialog.get_by_role("radio", name="Head").check()
    gm.submit("Attack", {"Real dice": "99 9"})
    button(gm.notices, "Choose whom").click()
    gm.submit("Roll the damage", {"Victim": DOC})
    expect(gm.notices).to_be_empty()
    gm.sees(f"{DOC} takes")


@pytest.mark.sends("act", "move", "stance", "use", system="fallout")
def test_small_actions_each_cost_their_points(gm):
    gm.in_fight("Move")
    gm.submit("Move", {"Ground": "Rough"})
    expect_points(gm, 7)
    more(gm, "Crouch · 2 AP")
    expect_points(gm, 5)
    more(gm, "Use a chem")
    gm.submit("Use", {"Patient": DOC})
    expect_points(gm, 2)
    more(gm, "Something else")
    gm.submit("Do it", {"What do they do?": "Kicks the valve", "Action points": 2})
    expect_points(gm, 0)


@pytest.mark.sends("condition.apply", "hazard", "irradiate", "poison", "revive", system="fallout")
@pytest.mark.sends("treat", system="fallout")
def test_the_wasteland_afflicts_and_a_doctor_mends(gm, table):
    table.command("encounter.end")
    for item, verb, fields in (
        ("Radiation", "Expose", {"Rads": 100}),
        ("Poison", "Give a dose", {"Real dice": "1 1"}),
        ("Hazard", "Roll", {"Damage dice": "1d6", "Kind": "Gas", "Real dice": "4"}),
        ("A condition from the book", "Apply", {"Condition": "Unconscious", "Only for some turns": True}),
    ):
        gm.menu(gm.roster(), "More for the party", item)
        gm.press("Nobody")
        gm.submit(verb, {"Who": [MAGS]} | fields)
    gm.expect_figure(MAGS, "Health", 45 - 4)
    gm.expect_figure(MAGS, "Rads", 100 - 2 * 6)
    gm.menu(gm.sheet(DOC), "More actions", "Revive someone")
    gm.submit("Revive", {"Real dice": "10"})
    gm.press("Treat")
    fill(gm.dialog, {"Patient": "Feral Dog", "Skill": "Doctor"})
    gm.submit("Treat", {"Mend": "Crippled left leg", "Real dice": "10"})
    expect(gm.roster()).to_contain_text("Crippled left leg · until Day 3")
    expect(gm.roster()).not_to_contain_text("Unconscious")


@pytest.mark.sends("item.correct", "repair", system="fallout")
def test_wear_is_corrected_and_repaired(gm, table):
    table.command("encounter.end")
    sheet = gm.sheet(MAGS, "Gear")
    gm.menu(sheet, "Options for H&K MP-9", "Correct its state")
    gm.submit("Correct", {"Boxes of wear": 5, "Rounds loaded": 7})
    gm.menu(sheet, "Options for H&K MP-9", "Repair")
    gm.submit("Repair", {"Real dice": "1"})
    upkeep = table.query("view")["characters"][table.ids[MAGS]]["actions"]["upkeep"].values()
    assert [(each["wear"], each["loaded"]) for each in upkeep if each["name"] == "H&K MP-9"] == [(3, 7)]


@pytest.mark.sends("skill.tag", "trait.swap", system="fallout")
def test_perks_open_a_new_tag_and_a_swap_of_traits(gm, table):
    for perk in ("Tag!", "Mutate!"):
        table.command("perk.take", {"character": table.ids[MAGS], "perk": perk}, anyway=True)
    sheet = gm.sheet(MAGS, "Advance")
    button(sheet, "Tag Throwing").click()
    button(sheet, "Swap a trait").click()
    gm.submit("Swap", {"For": "Bruiser"})
    now = table.query("view")["characters"][table.ids[MAGS]]["sheet"]
    assert (now["traits"], "Throwing" in now["tags"]) == (["Bruiser"], True)


@pytest.mark.sends("item.pick_up", "unload", "build.request", system="fallout")
def test_the_sheet_tells_the_state_of_gear_and_a_player_asks_to_build_a_gun(gm, table, visitors):
    table.command("encounter.end")
    mags = {"character": table.ids[MAGS]}
    for item, wear in (("H&K MP-9", 10), ("Leather Armor", 8)):
        table.command("item.correct", mags | {"item": item, "wear": wear})
    table.command("item.add", mags | {"item": "10mm AP", "count": 5})
    table.command("item.remove", mags | {"item": "10mm JHP"})
    table.command("item.correct", mags | {"item": "H&K MP-9", "jammed": True})
    table.command("attack", mags | {"target": table.ids[DOC], "weapon": "Knife"}, faces=[99, 7])
    seat = table.invite("Ann")
    table.command("character.assign", mags | {"owner": seat.seat})
    ann = Person(visitors.sit(seat, phone=True))
    sheet = ann.sheet(MAGS, "Gear")
    expect(sheet).to_contain_text("Loaded: 25 of 30, 10mm JHP. Jammed. Broken")
    expect(sheet).to_contain_text(re.compile(r"Wear: 8 of 10 boxes\s*AC 15, normal 1/15"))
    ann.inspect("fallout-gear")
    button(sheet, "Unjam").click()
    expect(sheet).to_contain_text("Loaded: 25 of 30, 10mm JHP. Broken")
    ann.menu(sheet, "Options for H&K MP-9", "Unload")
    expect(sheet).to_contain_text("Not loaded")
    button(sheet, "Pick up Knife").click()
    expect(button(sheet, "Options for Knife")).to_be_visible()
    button(sheet, "Options for Stimpak").click()
    expect(ann.page.get_by_role("menuitem", name="Use…")).to_be_visible()
    expect(ann.page.get_by_role("menuitem", name="Equip")).to_have_count(0)
    ann.page.keyboard.press("Escape")

    ann.menu(sheet, "More actions", "Build")
    ann.submit("Ask the GM", {"What": "Desert Eagle"})
    button(gm.notices, "Set the terms").click()
    gm.inspect("fallout-build-terms")
    gm.submit("Approve", {"Penalty": 15, "Real dice": "50"})
    expect(ann.sheet(MAGS, "Skills")).to_contain_text("Cannot try to build Desert Eagle until tomorrow")
    expect(ann.sheet(MAGS, "Advance")).to_contain_text("Sub-machine Guns 71%")
    table.command("damage", mags | {"amount": 45 + 9})
    expect(sheet).to_contain_text("9 under 0. Death comes at 6 under.")
    table.command("character.create", {"sheet": sheet_of("Ida")})
    expect(gm.sheet("Ida", "Skills")).to_contain_text("5 attribute points left unspent")
