"""The builder's starting gear, and the controls that a table needs only now and then."""

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button, fill

VERA, MAGS = "Vera Okafor", "Mags Calloway"


def demo(server, visitors, system):
    table = Remote.new_table(server, system, demo=True)
    ids = {each["name"]: key for key, each in table.query("view")["characters"].items()}
    return table, ids, Person(visitors.sit(table))


def choose_gear(gm, *names):
    button(gm.roster(), "New character").click()
    fill(gm.dialog, {"Name": "Ida"})
    gm.dialog.get_by_role("tab", name="Gear").click()
    for name in names:
        fill(gm.dialog, {"Starting gear": name})


def ticks(gm):
    return gm.dialog.get_by_role("checkbox", name="Equipped").evaluate_all("all => all.map(e => e.checked)")


def test_the_first_weapon_and_armor_chosen_start_equipped(gm, visitors):
    gm = Person(visitors.sit(gm))
    choose_gear(gm, "Revolver", "Flight Jacket", "Bolt-Action Rifle")
    expect(button(gm.dialog, "Remove Bolt-Action Rifle")).to_be_visible()
    assert ticks(gm) == [True, True, False]


def test_the_builder_names_ticked_gear_that_will_not_start_equipped(server, visitors):
    ann = Person(visitors.sit(Remote.new_table(server, "fallout").invite("Ann"), phone=True))
    choose_gear(ann, "Stimpak", "Leather Armor", "Metal Armor")
    rows = ann.dialog.get_by_role("listitem")
    notice = ann.dialog.get_by_text("Not equipped, though ticked")
    for name in "Stimpak", "Metal Armor":
        fill(rows.filter(has_text=name), {"Equipped": True})
    expect(notice).to_contain_text(": Stimpak, Leather Armor.")
    ann.inspect("build-not-equipped")
    for name in "Stimpak", "Metal Armor":
        fill(rows.filter(has_text=name), {"Equipped": False})
    expect(notice).to_be_hidden()


@pytest.mark.sends("character.create")
def test_a_new_wastelander_is_ready_to_shoot_the_only_foe(server, visitors):
    table = Remote.new_table(server, "fallout")
    table.command("npc.add", {"opponent": "Feral Dog"})
    ann = Person(visitors.sit(table.invite("Ann"), phone=True))
    choose_gear(ann, "Colt 6520", "Leather Armor", "Knife")
    ann.inspect("fallout-build-ammunition")
    ann.press("Add 10mm JHP")
    expect(button(ann.dialog, "Add 10mm AP")).to_be_hidden()
    assert ticks(ann) == [True, True, False, False]
    ann.dialog.get_by_role("tab", name="Stats").click()
    fill(ann.dialog, {"Agility": 10})
    ann.dialog.get_by_role("tab", name="Skills").click()
    fill(ann.dialog, {"Throwing": True, "Sneak": True, "Small Guns": True})
    ann.press("Next: Gear")
    ann.submit("Create")
    sheet = ann.sheet("Ida", "Gear")
    expect(sheet).to_contain_text("Loaded: 12 of 12, 10mm JHP")
    expect(sheet).to_contain_text("10mm JHP \N{MULTIPLICATION SIGN} 12")
    button(sheet, "Attack").click()
    expect(ann.dialog.get_by_role("radio", name="Feral Dog")).to_be_checked()
    expect(ann.odds).to_contain_text("Small Guns")


@pytest.mark.sends("correct")
@pytest.mark.sends("extinguish", "reload", "tripod", system="fallout")
def test_fallouts_rarer_controls(server, visitors):
    table, ids, gm = demo(server, visitors, "fallout")
    mags = {"character": ids[MAGS]}
    table.command("perk.take", mags | {"perk": "Awareness"}, anyway=True)
    gm.in_fight("Attack Raider 2")
    expect(gm.dialog).to_contain_text("health, holding")
    gm.dismiss()

    table.command("item.add", mags | {"item": "10mm AP", "count": 5})
    gm.in_fight("Reload")
    gm.submit("Reload", {"With": "10mm AP"})
    expect(gm.sheet(MAGS, "Gear")).to_contain_text("Loaded: 5 of 30, 10mm AP")

    table.command("encounter.end")
    table.command("item.add", mags | {"item": "M60", "equipped": True})
    expect(gm.sheet(MAGS)).to_contain_text("Not loaded")
    gm.menu(gm.sheet(MAGS), "More actions", "Set the tripod")
    gm.sees("tripod")

    table.command("condition.apply", {"characters": [ids[MAGS]], "condition": "Burning"})
    button(gm.sheet(MAGS), "Put out the fire").click()
    expect(button(gm.sheet(MAGS), "Put out the fire")).to_be_hidden()

    button(gm.sheet(MAGS, "Skills"), "Damage Threshold (normal) 2, explain").click()
    expect(gm.dialog).to_contain_text("Leather Armor")
    gm.press("Correct…")
    gm.submit("Correct", {"New value": 6, "Why": "Plates sewn in"})
    gm.expect_figure(MAGS, "Damage Threshold (normal)", 6)
    gm.inspect("fallout-protection")


@pytest.mark.sends("check.cancel", "encounter.leave")
@pytest.mark.sends("heroism.award", "heroism.feat", "move", "shock.clear", system="higher-power")
def test_higher_powers_rarer_controls(server, visitors):
    table, ids, gm = demo(server, visitors, "higher-power")

    def figure(key):
        return table.query("view")["characters"][ids[VERA]]["sheet"][key]

    table.command("map.remove")
    gm.in_fight("Move")
    gm.submit("Move", {"Yards": 7})
    gm.sees("7 yards")

    heroism = figure("heroism")
    gm.on_character(VERA, "Award Heroism")
    gm.submit("Award", {"Amount each": 2})
    gm.expect_figure(VERA, "Heroism", heroism + 2)
    gm.menu(gm.roster(), "More for the party", "Award Heroism")
    gm.submit("Award")
    gm.expect_figure(VERA, "Heroism", heroism + 3)
    gm.on_character(VERA, "Heroic feat")
    gm.submit("Spend", {"What do they do?": "Leaps to the zeppelin"})
    gm.sees("Leaps to the zeppelin")
    gm.expect_figure(VERA, "Heroism", heroism + 2)

    table.command("correct", {"character": ids[VERA], "value": "shock", "to": 2, "reason": "A fright"})
    gm.expect_figure(VERA, "Shock", 2)
    gm.menu(gm.roster(), "More for the party", "Clear Shock")
    gm.submit("Clear")
    gm.expect_figure(VERA, "Shock", 0)

    table.command("check.call", {"characters": [ids[VERA]], "skill": "Climb"})
    gm.menu(gm.notices, "Settle Climb", "Call it off")
    expect(gm.notices).not_to_contain_text("Climb")

    expect(gm.order.filter(has_text="Thug 2")).to_have_count(1)
    gm.on_combatant("Thug 2", "Take out of the fight")
    expect(gm.order.filter(has_text="Thug 2")).to_have_count(0)


@pytest.mark.sends("amend")
def test_a_check_damage_and_xp_are_amended_in_their_own_forms(server, visitors):
    table, ids, gm = demo(server, visitors, "higher-power")
    vera = ids[VERA]
    table.command("encounter.end")
    before = table.query("view")["characters"][vera]["sheet"]

    table.command("check", {"character": vera, "skill": "Climb"})
    gm.on_entry("rolls Climb", "Amend")
    gm.submit("Amend", {"Skill or attribute": "Muscle"})
    expect(gm.sees("amended")).to_contain_text(f"{VERA} rolls Muscle")

    table.command("xp.award", {"characters": [vera], "amount": 17})
    gm.on_entry("17 XP", "Amend")
    gm.submit("Amend", {"Amount each": 4})
    gm.expect_figure(VERA, "XP", before["xp"] + 4)

    table.command("damage", {"character": vera, "amount": 3})
    gm.on_entry(f"{VERA} takes 3 damage", "Amend")
    gm.submit("Amend", {"Amount": 1})
    gm.expect_figure(VERA, "Health", before["health"] - 1)


@pytest.mark.sends("bookmark.remove", "character.hide", "dice.reveal", "request.decline")
@pytest.mark.sends("advantage.remove", "aid.withdraw", system="higher-power")
def test_what_was_given_offered_or_asked_for_is_taken_back(server, visitors):
    table, ids, gm = demo(server, visitors, "higher-power")
    table.command("encounter.end")
    expect(gm.page.get_by_role("region", name="Map", exact=True)).to_have_count(0)  # The panels move.

    table.command("advantage.grant", {"character": ids[VERA], "advantage": "Night Eyes"})
    button(gm.sheet(VERA, "Advance"), "Take away Night Eyes").click()
    expect(gm.sheet(VERA)).not_to_contain_text("Night Eyes")

    button(gm.sheet(VERA), "Aid").click()
    fill(gm.dialog, {"Whom": "Anton Reyes"})
    gm.press("Help")
    gm.press("Stop helping")
    expect(button(gm.dialog, "Help")).to_be_visible()
    gm.dismiss()

    gm.on_character("Thug 2", "Hide from the players")
    expect(gm.sheet("Thug 2")).to_contain_text("Hidden")

    ann = table.invite("Ann")
    ann.command("roll", {"dice": "1d20"})
    ann.command("undo.request")
    button(gm.notices, "Decline").click()
    expect(gm.notices).to_be_empty()

    table.command("bookmark.set", {"name": "Cliffhanger"})
    gm.menu(gm.panel("History"), "Actions for Cliffhanger", "Remove the bookmark")
    expect(gm.panel("History")).not_to_contain_text("Cliffhanger")

    button(gm.panel("Audit"), "Reveal the dice").click()
