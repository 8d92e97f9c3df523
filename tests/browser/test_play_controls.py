"""The controls that a night of play does not happen to touch."""

import tomllib

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button, fill


@pytest.fixture
def table(server):
    return Remote.new_table(server, demo=True)


@pytest.fixture
def gm(table, visitors):
    return Person(visitors.sit(table))


def character(table, name):
    (found,) = (each for each in table.query("view")["characters"].values() if each["name"] == name)
    return found


@pytest.mark.sends(
    "character.assign", "character.note", "character.rename", "character.retire", "character.reveal"
)
def test_a_character_is_renamed_noted_downloaded_handed_over_and_retired(gm, table):
    gm.on_character("Vera Okafor", "Rename")
    gm.submit("Rename", {"Name": "Vera <b>Bold</b>"})
    sheet = gm.sheet("Vera <b>Bold</b>", "Notes")
    for title, notes in (("Notes", "Owes Anton"), ("GM's notes", "A spy")):
        button(sheet, f"Edit {title}").click()
        gm.submit("Save", {title: notes})
    gm.on_character("Vera <b>Bold</b>", "Download as a file")
    with gm.page.expect_download() as download:
        gm.press("Download")
    file = tomllib.loads(download.value.path().read_text())
    assert (file["name"], file["notes"]) == ("Vera <b>Bold</b>", "Owes Anton")

    gm.on_character("Vera <b>Bold</b>", "Hand over")
    gm.submit("Hand over", {"Played by": "Player Two"})
    assert character(table, "Vera <b>Bold</b>")["owner"] == character(table, "Anton Reyes")["owner"]
    gm.on_combatant("Marksman", "Reveal")
    gm.on_character("Thug 1", "Retire")
    gm.panel("Characters").get_by_text("Retired (1)").click()
    gm.menu(gm.panel("Characters"), "Options for Thug 1", "Bring back")
    expect(gm.panel("Characters")).not_to_contain_text("Retired")
    assert not character(table, "Marksman")["hidden"]


def test_a_sheet_prints_whole_on_narrow_paper_but_for_the_gms_notes(gm):
    sheet = gm.sheet("Vera Okafor", "Notes")
    button(sheet, "Edit GM's notes").click()
    gm.submit("Save", {"GM's notes": "A spy"})
    gm.page.set_viewport_size({"width": 720, "height": 1000})
    gm.page.get_by_role("tab", name="Log").click()
    expect(sheet).to_be_hidden()
    gm.page.emulate_media(media="print")
    printed = gm.page.locator("body").inner_text()
    assert all(each in printed for each in ("Pilot Airplane", "Flight Jacket"))
    assert not any(each in printed for each in ("A spy", "Ambush", "Damage"))


@pytest.mark.sends("condition.add", "condition.remove")
def test_a_conditions_effect_counts_until_it_is_ended(gm):
    button(gm.sheet("Vera Okafor"), "Condition").click()
    gm.press("Add an effect")
    gm.submit("Add", {"Condition": "Limping", "Affects": "Speed", "How": "changes by %", "By": -50})
    gm.expect_figure("Vera Okafor", "Speed", 15)
    gm.press("End Limping")
    gm.expect_figure("Vera Okafor", "Speed", 30)


@pytest.mark.sends("item.add", "item.equip", "item.remove")
def test_anything_at_all_can_be_carried_and_used_up(gm):
    sheet = gm.sheet("Vera Okafor", "Gear")
    button(sheet, "Add an item").click()
    gm.submit("Add", {"Item": "Cigar", "Description": "Damp", "How many": 3})
    gm.menu(sheet, "Options for Cigar", "Use up one")
    expect(sheet).to_contain_text("Cigar \N{MULTIPLICATION SIGN} 2")
    gm.menu(sheet, "Options for Flight Jacket", "Put away")
    gm.expect_figure("Vera Okafor", "Armor", 0)


@pytest.mark.sends("advantage.grant", "morale.change", "points.spend", "skill.invent", system="higher-power")
def test_advantages_inventions_and_morale_reach_the_sheet(gm):
    sheet = gm.sheet("Vera Okafor", "Advance")
    button(sheet, "Grant one").click()
    gm.submit("Grant", {"Advantage or race": "Night Eyes"})
    button(sheet, "Invent a skill").click()
    gm.submit("Invent", {"Name of the skill": "Juggling", "It draws on": ["Quickness"]})
    button(sheet, "Raise Juggling with 1 point").click()
    button(gm.sheet("Vera Okafor", "Skills"), "Juggling 31%, explain").wait_for()
    button(sheet, "Odds and options for Perception").click()
    expect(gm.odds).to_contain_text("26%")
    fill(gm.dialog, {"Circumstances": ["in the dark"], "Spend a Heroism Point": True})
    expect(gm.odds).to_contain_text(f"{26 + 10 + 20}%")
    gm.dismiss()
    gm.menu(gm.roster(), "More for the party", "Change Morale")
    gm.submit("Change", {"By": -10, "Why": "The zeppelin burns"})
    expect(gm.sheet("Anton Reyes")).to_contain_text("Broken")


@pytest.mark.sends("attack", system="higher-power")
def test_the_gm_sees_the_odds_of_a_refused_attack_and_may_insist(gm):
    button(gm.sheet("Anton Reyes"), "Attack").click()
    fill(gm.dialog, {"Target": "Thug 2"})
    expect(gm.odds).to_contain_text("It is not Anton Reyes's turn")
    expect(gm.odds).to_contain_text("to succeed at Bludgeons")
    gm.press("Attack")
    gm.press("Do it anyway")
    expect(gm.sees("GM's override")).to_contain_text("Anton Reyes attacks Thug 2")


@pytest.mark.sends("contest.roll", "contest.start", system="higher-power")
def test_an_opposed_check_in_a_fight_waits_for_the_next_round(gm):
    gm.menu(gm.roster(), "More for the party", "Opposed check")
    gm.submit("Roll", {"Sides": ["Thug 1", "Thug 2"], "Skill or attribute": "Muscle", "Real dice": "1 1"})
    button(gm.notices, "Roll this round").click()
    expect(gm.notices).to_contain_text("once a round")
    button(gm.notices, "Call it off").click()
    expect(gm.notices).to_be_empty()


@pytest.mark.sends("clock.advance", "clock.set")
def test_the_clock_is_set_and_moved_on(gm):
    panel = gm.panel("Encounter")
    gm.menu(panel, "Clock", "Set the clock")
    gm.submit("Set", {"Day": 3, "Time": "23:30"})
    gm.menu(panel, "Clock", "Let time pass")
    gm.submit("Let it pass", {"Hours": 1, "Minutes": 15})
    expect(panel).to_contain_text("Day 4, 00:45")


def test_a_draft_outlives_its_dialog_and_a_bad_file(gm):
    button(gm.roster(), "New character").click()
    fill(gm.dialog, {"Name": "Half done"})
    gm.dismiss()
    gm.press("New character")
    file = {"name": "bob.toml", "mimeType": "text/plain", "buffer": b'name = "Bob"\nattributes = { MS = 3 }'}
    gm.dialog.get_by_label("Use a character file").set_input_files(file)
    expect(gm.dialog).to_contain_text("There is no score for Build")
    gm.press("Back")
    expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("Half done")


def test_a_turn_can_be_played_by_keyboard_alone(gm):
    def tab_to(control):
        for _ in range(40):
            if control.evaluate("control => control === document.activeElement"):
                return
            gm.page.keyboard.press("Tab")
        pytest.fail(f"The Tab key never reaches {control}")

    panel = gm.panel("Encounter")
    tab_to(button(panel, "Attack Thug 2"))
    gm.page.keyboard.press("Enter")
    expect(gm.odds).to_contain_text("Pistols")
    tab_to(button(gm.dialog, "Attack"))
    gm.page.keyboard.press("Enter")
    expect(button(panel, "Attack Thug 2")).to_be_focused()
    expect(gm.page.get_by_text("Vera Okafor attacks Thug 2")).to_be_visible()
