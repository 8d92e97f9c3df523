"""The steps of docs/first-game.md, in its words. With ROLLBOOK_SHOTS=docs/images, it remakes the pictures."""

import os
import re
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from support.map_screen import AtTheMap
from support.playing import button, fill
from support.revising import outcome
from support.servers import HOST_KEY, ServerProcess

VERA, PIRATE, CLOSER = (4, 7), (14, 7), (7, 7)


def picture(person, name, height=None):
    """Save the screen, or its top, in 256 colours."""
    if folder := os.environ.get("ROLLBOOK_SHOTS"):
        shot = Image.open(BytesIO(person.page.screenshot(animations="disabled"))).convert("RGB")
        top = shot.crop((0, 0, shot.width, height or shot.height))
        top.quantize(256, Image.Quantize.FASTOCTREE).save(Path(folder) / f"{name}.png", optimize=True)


def open_a_table(gm):
    expect(button(gm.page, "New table of Higher Power")).to_be_visible()
    picture(gm, "lobby", height=540)
    gm.press("New table of Higher Power")
    fill(gm.dialog, {"Name of the campaign": "Thursdays"})
    gm.press("Open the table")
    gm.wait_until_seated()


def invite_a_player(gm):
    button(gm.panel("Table"), "Invite").click()
    gm.submit("Make their link", {"Their name": "Ann"})
    link = gm.dialog.get_by_label("Link", exact=True).input_value()
    gm.dismiss()
    return link[link.index("#") :]


def make_a_character(ann):
    button(ann.roster(), "New character").click()
    fill(ann.dialog, {"Name": "Vera", "Build": 6})
    expect(ann.dialog).to_contain_text("Attribute points: 3 left of 30")
    picture(ann, "builder")
    ann.press("Next: Skills")
    fill(ann.dialog, {"Pistols": 8})
    ann.press("Next: Gear")
    for item in "Revolver", "Silk Ballistic Vest":
        fill(ann.dialog, {"Starting gear": item})
    fill(ann.dialog.get_by_role("listitem").filter(has_text="Vest"), {"Equipped": False})
    ann.submit("Create")


def start_a_fight(gm):
    button(gm.panel("Table"), "Start a session").click()
    gm.submit("Start")
    button(gm.roster(), "Add NPCs").click()
    gm.submit("Add", {"From the bestiary": "Sky Pirate"})
    gm.in_fight("Start an encounter")
    gm.submit("Start", {"Who is in it": ["Vera", "Sky Pirate"]})
    gm.in_fight("Add a map")
    gm.expect_heading("Sky Pirate's turn")


def play_the_npcs_turn(gm):
    gm.consider(VERA)
    expect(gm.card).to_contain_text("29%")
    picture(gm, "fight")
    gm.use("Aim and other options")
    gm.submit("Attack", {"Real dice": "12 3 4"})
    gm.sees("Vera takes 7 damage")
    gm.use("End turn")


def play_the_players_turn(ann):
    ann.press("Take it")
    ann.expect_heading("Your turn")
    ann.consider(CLOSER)
    picture(ann, "move")
    ann.confirm(CLOSER)
    ann.expect_token_at("Vera", CLOSER)
    ann.consider(PIRATE)
    expect(ann.card).to_contain_text("21%")
    picture(ann, "attack")
    ann.confirm(PIRATE)
    expect(ann.news).to_have_accessible_name(re.compile("Vera attacks"))
    ann.use("End turn")


def fix_the_past(gm):
    gm.menu(gm.sheet("Vera", "Gear"), "Options for Silk Ballistic Vest", "In use since")
    expect(gm.dialog.get_by_label("The start of this fight")).to_be_checked()
    expect(outcome(gm)).to_contain_text("Vera: 8 → 10 health")
    picture(gm, "revise", height=520)
    gm.submit("Revise")


def end_the_night(gm):
    gm.menu(gm.panel("Encounter"), "Options for the encounter", "End the encounter")
    gm.in_fight("Move on")
    button(gm.panel("Table"), "End the session").click()
    gm.submit("End it")
    gm.dismiss()
    button(gm.panel("Audit"), "Check this table").click()
    expect(gm.panel("Audit")).to_contain_text("This table is sound")


def test_the_tutorial_leads_from_an_empty_server_to_a_revised_fight(visitors, tmp_path):
    with ServerProcess(tmp_path) as server:
        gm = AtTheMap(visitors.visit(server, f"#key={HOST_KEY}"), "square")
        open_a_table(gm)
        ann = AtTheMap(visitors.visit(server, invite_a_player(gm), phone=True).wait_until_seated(), "square")
        make_a_character(ann)
        start_a_fight(gm)
        play_the_npcs_turn(gm)
        play_the_players_turn(ann)
        fix_the_past(gm)
        ann.expect_figure("Vera", "Health", 10)
        ann.sees("Vera attacks Sky Pirate")
        ann.sees("The past has changed")
        end_the_night(gm)
