"""The generic screens: the starters played through the page, and a game that is written in its editor."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.map_screen import AtTheMap
from support.playing import Person, button, fill
from support.servers import HOST_KEY

FATES = """name = "Four Fates"
health = "Stress"

[budgets]
"Skill points" = 4

[sheet.Skills]
numbers = ["Fight", "Sneak"]
max = 3
budget = "Skill points"

[sheet.State]
pools = { Stress = "2 + Fight", Fate = 3 }

[checks.Overcome]
tests = ["Skills"]
inputs = { Opposition = 2 }
roll = "4dF + score"
against = "Opposition"
outcomes = { Style = "total >= against + 3", Success = "total >= against", Setback = "otherwise" }
"""


def ids_at(table):
    return {each["name"]: key for key, each in table.query("view")["characters"].items()}


def step(person, name):
    person.dialog.get_by_role("tab", name=name).click()


@pytest.mark.sends(
    "check", "advance", "field.set", "pool.change", "feat.grant", "condition.apply", system="two-d6"
)
def test_a_character_is_built_rolls_advances_and_is_remade(server, visitors):
    table = Remote.new_table(server, "two-d6")
    gm, ann = Person(visitors.sit(table)), Person(visitors.sit(table.invite("Ann"), phone=True))

    button(ann.roster(), "New character").click()
    fill(ann.dialog, {"Name": "Wren", "Role": "Bruiser"})
    ann.inspect("generic-builder")
    step(ann, "Stats")
    fill(ann.dialog, {"Bold": 2, "Quick": 1})
    expect(ann.dialog).to_contain_text("Stat points: 0 left of 3")
    ann.inspect("generic-builder-numbers")
    ann.page.reload()
    button(ann.wait_until_seated().roster(), "New character").click()
    step(ann, "Gear")
    expect(ann.dialog).to_contain_text("they start with: Sabre, Padded Coat")
    ann.submit("Create")

    button(ann.sheet("Wren"), "Maximum Grit 10, explain").click()  # 6, Bold 2, and 2 for a Bruiser
    expect(ann.dialog.locator(".breakdown")).to_contain_text("Bruiser+2")
    ann.dismiss()
    button(ann.sheet("Wren"), "Lose 1 Supply").click()
    ann.expect_figure("Wren", "Supply", 2)
    ann.inspect("generic-sheet")
    button(ann.sheet("Wren"), "Change Looks").click()
    ann.submit("Save", {"Looks": "A <b>broken</b> nose"})
    expect(gm.sheet("Wren")).to_contain_text("A <b>broken</b> nose")
    gm.inspect("generic-sheet")

    button(gm.roster(), "Call a check").click()
    gm.submit("Call for it", {"Skill or attribute": "Quick"})
    button(ann.notices, "Roll").click()
    gm.sees("Wren rolls Quick")

    button(gm.sheet("Wren"), "Bold 2, explain").click()
    gm.press("Roll…")
    expect(gm.odds).to_contain_text("83%")  # 2d6+2 reaches 7 in 30 ways of 36
    fill(gm.dialog, {"Helped": True})
    expect(gm.odds).to_contain_text("92%")
    gm.inspect("generic-check")
    gm.submit("Roll", {"Real dice": "3 3"})
    expect(gm.sees("Wren rolls Bold")).to_contain_text("Success at a cost")
    gm.on_entry("Wren rolls Bold", "Amend")
    gm.submit("Amend", {"Modifier": 1})
    expect(gm.sees("Wren rolls Bold")).to_contain_text("Clean success")
    ann.chat("/check Sharp +1")
    gm.sees("Wren rolls Sharp")
    ann.chat("/r 1d1+@Bold")
    gm.sees("1d1+2")

    table.command("xp.award", {"characters": [ids_at(table)["Wren"]], "amount": 5})
    sheet = ann.sheet("Wren", "Advance")
    expect(button(sheet, "Raise Quick for 5 XP")).to_be_enabled()
    ann.inspect("generic-advance")
    button(sheet, "Raise Quick for 5 XP").click()
    gm.expect_figure("Wren", "Quick", 2)
    gm.on_character("Wren", "Give a feat")
    gm.submit("Give", {"Which": "Pack Rat"})
    gm.expect_figure("Wren", "Maximum Supply", 5)
    gm.on_character("Wren", "Give a condition")
    gm.submit("Give", {"Which": "Rattled"})
    gm.expect_figure("Wren", "Warm", -1)

    button(gm.sheet("Wren"), "Edit how they were made").click()
    step(gm, "Stats")
    fill(gm.dialog, {"Bold": 1, "Sharp": 1})
    gm.inspect("generic-how-made")
    gm.submit("Revise")
    gm.expect_figure("Wren", "Maximum Grit", 9)


@pytest.mark.sends("attack", "act", "move", system="d20")
def test_a_fight_is_played_on_the_map_and_its_past_is_changed(server, visitors):
    table = Remote.new_table(server, "d20")
    seat = table.invite("Ann")
    seat.command("character.create", {"sheet": table.query("rules")["screens"]["ready_made"][0]})
    table.command("npc.add", {"opponent": "Ogre"})
    ids = ids_at(table)
    table.command("encounter.start", {"characters": list(ids.values()), "first": ids["Brenna"]})
    table.command("map.set", {"grid": "square", "columns": 7, "rows": 6})
    for name, cell in ("Brenna", [1, 2]), ("Ogre", [4, 2]):
        table.command("map.place", {"character": ids[name], "at": cell})
    gm = AtTheMap(visitors.sit(table), "square")
    ann = AtTheMap(visitors.sit(seat, phone=True), "square")

    ann.panel("Map")
    expect(ann.screen).to_contain_text("1 action · 30 feet")
    ann.consider((3, 2))
    expect(ann.card).to_contain_text("10 of 30 feet")
    ann.confirm((3, 2))
    ann.expect_token_at("Brenna", (3, 2))
    gm.consider((4, 2))
    expect(gm.card).to_contain_text("70%")  # Melee 4 against Defense 11 needs a 7
    gm.inspect("generic-map")
    ann.consider((4, 2))
    expect(ann.card).not_to_contain_text("%")  # The Ogre's Defense is the GM's secret.
    ann.inspect("generic-map")
    ann.use("Aim and other options")
    expect(ann.odds).to_contain_text("1d20+4")
    ann.inspect("generic-attack")
    ann.submit("Attack")
    gm.sees("Brenna: Attack with Sword, on Ogre")
    ann.use("End turn")

    gm.expect_heading("Ogre's turn")
    gm.menu(gm.screen, "Act", "Guard")
    gm.submit("Do it")
    gm.sees("Ogre: Guard")
    gm.on_entry("Brenna: Attack with Sword", "Amend")
    gm.submit("Amend", {"Action": "Trip"})
    gm.sees("Brenna: Trip, on Ogre")
    gm.on_entry("Brenna moves", "Insert")
    fill(gm.dialog, {"What happened": "A check", "What to roll": "Notice", "Difficulty": "Hard"})
    gm.inspect("generic-insert")
    gm.submit("Insert")
    gm.sees("Notice, Difficulty Hard")

    button(gm.panel("Table"), "Make one").click()
    fill(gm.dialog, {"Kind": "Items", "Start from": "Spear", "Name": "Pike"})
    fill(gm.dialog, {"Value of Stats 2": "1d10 + 1", "Value of Stats 3": "15"})
    gm.inspect("generic-homebrew")
    gm.submit("Add it")
    (pike,) = (each for each in table.query("rules")["content"]["items"] if each["name"] == "Pike")
    assert pike["stats"] == {"skill": "Melee", "damage": "1d10 + 1", "range": 15}


def test_a_form_asks_for_whatever_its_offer_takes(server, visitors):
    table = Remote.new_table(server, "d20")
    table.command("npc.add", {"opponent": "Goblin"})
    gm, ann = Person(visitors.sit(table)), Person(visitors.sit(table.invite("Ann"), phone=True, dark=True))
    button(ann.roster(), "New character").click()
    ann.press("Osric")
    step(ann, "Skills")
    expect(ann.dialog.get_by_role("listitem").filter(has_text="Lore")).to_contain_text("makes 4")
    ann.inspect("generic-builder-skills")
    step(ann, "Feats")
    fill(ann.dialog, {"Deep Well": False, "Delver": True})
    ann.inspect("generic-builder-feats")
    step(ann, "Gear")
    ann.submit("Create")

    button(gm.roster(), "Call a check").click()
    gm.submit("Call for it", {"Skill or attribute": "Lore", "Set the target number myself": True})
    button(ann.notices, "Odds and options for Lore").click()
    expect(ann.odds).to_contain_text("65%")  # Lore 4 against the usual 12 needs an 8
    fill(ann.dialog, {"Circumstances": ["underground"]})
    expect(ann.odds).to_contain_text("75%")
    ann.odds.get_by_text("Why?").click()
    expect(ann.odds).to_contain_text("Delver")
    ann.inspect("generic-called")
    ann.submit("Roll")
    gm.sees("Osric rolls Lore")

    button(gm.sheet("Osric"), "Odds and options for Notice").click()
    fill(gm.dialog, {"Difficulty": "Hard", "What to roll": "Contest", "With": "Stealth"})
    expect(gm.odds).to_contain_text("against another roll")
    gm.inspect("generic-contest")
    gm.submit("Roll", {"Target": "Goblin", "Real dice": "20 1"})
    gm.sees("Contest, Stealth: Win")
    gm.on_entry("Contest, Stealth: Win", "Amend")
    fill(gm.dialog, {"What to roll": "Might"})
    gm.dialog.get_by_text("Secrecy and more").click()
    gm.submit("Amend", {"Set the target number myself": True, "Target number": 21})
    expect(gm.sees("Osric rolls Might")).to_contain_text("Failure")

    ann.on_character("Osric", "Change a pool")
    ann.submit("Change", {"Change by": -4})
    button(ann.sheet("Osric"), "Attack").click()
    fill(ann.dialog, {"Action": "Fire Dart"})
    expect(ann.odds).to_contain_text("Fire Dart costs 1 Mana, and Osric has 0")
    ann.dismiss()
    gm.on_entry("Mana goes from 4 to 0", "Amend")
    gm.submit("Amend", {"Change by": -1})
    ann.expect_figure("Osric", "Mana", 3)
    ann.menu(ann.sheet("Osric", "Gear"), "Options for Red Tonic", "Drink: Red Tonic")
    ann.submit("Do it")
    gm.sees("Osric: Drink with Red Tonic")
    gm.on_character("Osric", "Take a feat away")
    gm.submit("Take")
    gm.sees("Osric loses Delver")


@pytest.mark.sends("game.load", system="custom")
@pytest.mark.parametrize("phone", [False, True])
def test_a_game_is_written_in_the_editor_and_played(server, visitors, phone):
    gm = Person(visitors.visit(server, f"#key={HOST_KEY}", phone=phone))
    button(gm.page, "New table of Your own game").scroll_into_view_if_needed()
    gm.inspect("generic-lobby")
    gm.press("New table of Your own game")
    fill(gm.dialog, {"Name of the campaign": "Fates"})
    gm.press("Open the table")
    button(gm.notices, "Write your game").click()
    source, verdict = gm.dialog.get_by_label("Game file"), gm.dialog.get_by_role("status")

    source.fill(FATES.replace("2 + Fight", "2 + Fihgt"))
    expect(verdict).to_contain_text(re.compile("Line 13.*Did you mean Fight"))
    expect(button(gm.dialog, "Load it")).to_be_disabled()
    gm.press("Go to line 13")
    expect(source).to_be_focused()
    gm.inspect("generic-editor-fault")
    source.fill(FATES)
    gm.menu(gm.dialog, "Starters", "d20 fantasy")
    expect(verdict).to_contain_text("New actions: Attack")
    gm.inspect("generic-editor-starter")
    gm.press("Put back what was here")
    expect(source).to_have_value(FATES)
    from_notepad = FATES.replace("\n", "\r\n").encode("utf-16")
    gm.dialog.get_by_label("Open").set_input_files(
        {"name": "Fates.TOML", "mimeType": "text/plain", "buffer": from_notepad}
    )
    expect(gm.dialog.get_by_label("File name")).to_have_value("Fates.TOML")
    gm.page.reload()
    button(gm.notices, "Write your game").click()
    expect(verdict).to_contain_text("New checks: Overcome")
    if phone:
        step(gm, "Sample sheet")
    expect(button(gm.dialog, "Maximum Stress 2, explain")).to_be_visible()
    gm.inspect("generic-editor")
    gm.submit("Load it")
    expect(gm.notices).to_be_empty()

    button(gm.roster(), "New character").click()
    fill(gm.dialog, {"Name": "Zird", "Sneak": 3})
    step(gm, "Gear")
    gm.submit("Create")
    button(gm.sheet("Zird"), "Sneak 3, explain").click()
    gm.press("Roll…")
    gm.press("Type in real dice")
    for die, face in enumerate("++0−", 1):
        gm.dialog.get_by_label(f"dF, die {die}").select_option(label=face)
    gm.inspect("generic-fudge")
    gm.submit("Roll")
    expect(gm.sees("Zird rolls Sneak").locator(".roll-total, .die")).to_have_text(["4", "+", "+", "0", "−"])

    button(gm.panel("Table"), "Edit the game file").click()
    source.fill(FATES.replace('"Sneak"', '"Skulk"'))
    expect(verdict).to_contain_text("Sneak has no rule now, and is left on Zird")
    gm.submit("Load it")
    gm.expect_figure("Zird", "Skulk", 0)
    gm.on_entry("New rules apply", "Undo…")
    gm.submit("Undo")
    gm.expect_figure("Zird", "Sneak", 3)

    gm.on_entry("The game is Four Fates", "Amend")
    source.fill(FATES.replace("Opposition = 2", "Opposition = 5"))
    expect(button(gm.dialog, "Amend")).to_be_enabled()
    gm.inspect("generic-amend-file")
    gm.submit("Amend")
    expect(gm.sees("Zird rolls Sneak")).to_contain_text("Setback")


@pytest.mark.parametrize(
    ("system", "name", "line"), [("percentile", "Edith Marsh", "Sanity"), ("dice-pool", "Okoro", "Stress")]
)
def test_a_demos_sheet_fits_a_phone_and_prints_whole(server, visitors, system, name, line):
    gm = Person(visitors.sit(Remote.new_table(server, system, demo=True), phone=True))
    sheet = gm.sheet(name)
    expect(sheet.get_by_role("meter", name=line)).to_be_visible()
    gm.inspect(f"generic-{system}")
    sheet.get_by_role("heading", name="Skills").evaluate("heading => heading.scrollIntoView()")
    gm.inspect(f"generic-{system}-skills")
    gm.sheet(name, "Notes")
    gm.page.set_viewport_size({"width": 740, "height": 1050})
    gm.page.emulate_media(media="print")
    expect(sheet.get_by_role("heading", name="Actions")).to_be_visible()
    expect(button(sheet, f"Lose 1 {line}")).to_be_hidden()
    gm.inspect(f"generic-{system}-printed")
