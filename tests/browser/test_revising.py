"""The choices that a revision offers, and the forms that edit the past."""

import re

import pytest
from playwright.sync_api import expect

from support.playing import button, fill
from support.remote_stories import QUICK, Story, three_hits_on_brick
from support.revising import on_entry, outcome, sit
from support.wasteland import correct, make, npc

CHARACTER_FILE = """
name = "Brick"
tags = ["Barter", "Steal", "Gambling"]
items = ["Leather Armor"]
[attributes]
ST = 5
PE = 5
EN = 7
CH = 5
IN = 8
AG = 5
LK = 5
"""


def a_shot_that_felled_brick(story):
    """Brick is down from the first turn, and loses his own."""
    brick, raider = make(story, "Brick"), story.gunman("Raider", stats=QUICK)
    story("damage", character=brick, amount=25)
    story("encounter.start", characters=[raider, brick], first=raider)
    story.shoot(raider, brick)
    story("turn.end")
    return brick, raider


@pytest.mark.sends("revise")
@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_what_someone_did_in_a_turn_that_they_had_lost_is_inserted(server, visitors, phone):
    story = Story(server)
    _, raider = a_shot_that_felled_brick(story)
    turn = story.view["encounter"]
    gm = sit(visitors, story, phone=phone)
    gm.on_entry("Raider attacks", "Undo…")
    expect(gm.dialog).to_contain_text("Brick in round 1")
    gm.inspect("revise-lost-turn")
    gm.submit("Undo")
    expect(button(gm.page, "Insert what they did")).to_be_visible()
    gm.inspect("revise-passed")

    gm.press("Insert what they did")
    expect(gm.dialog.get_by_role("heading", name="What Brick did")).to_be_visible()
    fill(gm.dialog, {"Target": "Raider"})
    expect(outcome(gm)).to_contain_text("dice that are rolled when you confirm")
    gm.inspect("revise-insert")
    gm.submit("Insert", {"Real dice": "20"})
    expect(gm.sees("Brick attacks")).to_contain_text("inserted")
    assert story.sheet(raider)["health"] < 30
    assert story.view["encounter"] == turn


def test_anything_with_a_form_is_inserted_before_any_entry_and_a_struck_entry_is_restored(server, visitors):
    story = Story(server)
    brick = make(story, "Brick")
    story("heal", character=brick, amount=4, anyway=True)
    story("damage", character=brick, amount=7)
    story("undo")
    gm = sit(visitors, story)
    gm.on_entry("takes 7 damage", "Restore")
    gm.submit("Restore")
    assert story.sheet(brick)["health"] == 23

    gm.on_entry("takes 7 damage", "Insert before")
    fill(gm.dialog, {"Character": "Brick"})
    for what in gm.dialog.get_by_label("What happened").locator("option").all_inner_texts():
        fill(gm.dialog, {"What happened": what})
        gm.inspect("revise-insert-any")
    gm.submit("Insert", {"What happened": "Damage", "Amount": 2})
    expect(gm.panel("Log").locator(".entry").filter(has_text=" takes ")).to_contain_text(["2 dam", "7 dam"])
    gm.on_entry("revises the past", "Undo the revision")
    gm.submit("Undo")
    assert story.sheet(brick)["health"] == 23


def test_an_entry_that_the_rules_now_refuse_is_dropped_unless_it_is_kept_anyway(server, visitors):
    story = Story(server)
    brick, raider = make(story, "Brick"), story.gunman("Raider", stats=QUICK)
    story("damage", character=raider, amount=29)
    story("encounter.start", characters=[raider, brick], first=raider)
    story.shoot(raider, brick)
    (shot,) = story.standing("AttackDeclared")
    gm = sit(visitors, story)
    gm.on_entry("takes 29 damage", "Amend")
    gm.press("Raise Amount")
    expect(outcome(gm)).to_contain_text("can no longer happen")
    gm.inspect("revise-dropped")
    gm.dialog.get_by_label(f"Keep #{shot['seq']} anyway").check()
    expect(outcome(gm)).not_to_contain_text("can no longer happen")
    gm.submit("Amend")
    expect(gm.sees("Raider attacks")).to_contain_text("GM's override")


@pytest.mark.sends("revise")
def test_a_correction_by_hand_of_the_same_mistake_is_struck_with_it(server, visitors):
    story = Story(server)
    brick = make(story, "Brick")
    story("damage", character=brick, amount=9)
    correct(story, brick, "health", 25)
    gm = sit(visitors, story)
    gm.on_entry("takes 9 damage", "Undo…")
    gm.dialog.get_by_label(re.compile(r"Strike #\d+ too")).check()
    expect(outcome(gm)).to_contain_text("25 → 30 health")
    gm.inspect("revise-correction")
    gm.submit("Undo")
    assert story.standing("ValueCorrected") == []


def test_a_redo_can_strike_what_is_in_its_way_instead(server, visitors):
    story = Story(server)
    brick = make(story, "Brick")
    story("damage", character=brick, amount=9)
    story("undo")
    story("damage", character=brick, amount=2)
    gm = sit(visitors, story)
    gm.press("Redo (Ctrl+Shift+Z)")
    expect(outcome(gm)).to_contain_text("28 → 19 health")
    gm.dialog.get_by_label("Strike 1 entry").check()
    gm.submit("Redo, and strike 1 more")
    assert story.sheet(brick)["health"] == 21


def test_a_character_from_a_files_text_is_edited_in_the_builder(server, visitors):
    story = Story(server)
    brick = story("character.create", text=CHARACTER_FILE, filename="brick.toml")["character"]
    story("item.add", character=brick, item="Rope", text="")
    gm = sit(visitors, story, phone=True)
    gm.on_character("Brick", "Edit how they were made")
    expect(gm.dialog.get_by_role("spinbutton", name="Endurance")).to_have_value("7")
    gm.press("Raise Endurance")
    expect(gm.dialog.get_by_role("alert")).to_be_visible()
    gm.inspect("revise-over-budget")
    gm.press("Lower Intelligence")
    gm.dialog.get_by_role("tab", name="Gear").click()
    expect(gm.dialog).to_contain_text("Leather Armor")
    expect(outcome(gm)).to_contain_text("Brick: 34 → 36 health")
    gm.submit("Revise")
    carried = story.view["characters"][brick]["inventory"]
    assert [each["name"] for each in carried] == ["Leather Armor", "Rope"]


def test_an_option_was_true_since_any_entry(server, visitors):
    story = Story(server)
    three_hits_on_brick(story)
    story("turn.end")
    story("option.set", option="typed_dice", value=True)
    second = story.standing("AttackDeclared")[1]["seq"]
    (option,) = story.standing("OptionSet")
    gm = sit(visitors, story)
    on_entry(gm, option["seq"], "This was true since")
    expect(gm.dialog.locator(".chip")).to_have_text(
        [
            "The start of round 4",
            "The start of this fight",
            "The start of this session",
            "The very start",
            "Another entry",
        ]
    )
    gm.dialog.get_by_label("Another entry").check()
    gm.dialog.get_by_label("Just before").select_option(str(second))
    gm.inspect("revise-another-entry")
    gm.submit("Revise")
    expect(gm.page.locator(f"[data-seq='{option['seq']}'] + .entry")).to_have_attribute(
        "data-seq", str(second)
    )


def test_the_fallout_amend_form_opens_on_the_game_as_it_then_stood(server, visitors):
    story = Story(server)
    ada = make(story, "Ada", holding={"Frag Grenade": 1}, percents={"Throwing": 90})
    doc = make(story, "Doc", holding={"H&K MP-9": 1, "10mm JHP": 6}, percents={"Small Guns": 90})
    ogre, troll = npc(story, name="Ogre"), npc(story, name="Troll")
    story("attack", character=ada, target=ogre, distance=6, caught=[troll], faces=[20])
    story("attack", character=doc, target=ogre, distance=3, mode="burst", faces=[20])
    story("item.add", character=doc, item="10mm JHP", count=30)
    story("reload", character=doc)
    gm = sit(visitors, story)

    gm.on_entry("Ada attacks", "Amend")
    expect(gm.dialog.get_by_role("group", name="Also in the blast").get_by_label("Troll")).to_be_checked()
    gm.inspect("revise-grenade")
    gm.dismiss()
    gm.on_entry("Doc attacks", "Amend")
    expect(gm.dialog.get_by_role("spinbutton", name="Rounds")).to_have_value("6")
    fill(gm.dialog, {"Fire": "Single"})
    expect(gm.dialog.get_by_role("group", name="Aim")).to_contain_text(re.compile(r"Unaimed \d+%"))
    expect(outcome(gm)).to_be_in_viewport(ratio=1)
    gm.inspect("revise-burst")
    gm.dismiss()
    expect(gm.sheet("Ada", "Gear")).not_to_contain_text("Grenade")


def test_ctrl_z_after_a_rewind_says_that_it_goes_further_back_and_offers_redo(server, visitors):
    story = Story(server)
    brick, _ = three_hits_on_brick(story)
    health = story.sheet(brick)["health"]
    story("rewind", start_of="encounter")
    gm = sit(visitors, story)
    gm.page.keyboard.press("Control+z")
    expect(gm.dialog).to_contain_text("Undo goes further back")
    gm.inspect("revise-after-rewind")
    gm.press("Redo instead")
    gm.submit("Redo")
    assert story.sheet(brick)["health"] == health


def test_approving_a_request_removes_an_amended_attack_after_a_preview(server, visitors):
    story = Story(server)
    ann = story.remote.invite("Ann")
    three_hits_on_brick(story, owner=ann)
    first = story.standing("AttackDeclared")[0]["seq"]
    story("amend", seq=first, args={"modifier": 5}, keep_later=True)
    player, gm = sit(visitors, ann, phone=True), sit(visitors, story)
    player.panel("Log")
    on_entry(player, first, "Ask the GM to undo")
    player.submit("Ask the GM")
    expect(gm.notices).to_contain_text(f"undo #{first},")
    button(gm.notices, "Approve").click()
    expect(outcome(gm)).to_contain_text("Brick: 6 → 16 health")
    gm.inspect("revise-approve")
    gm.submit("Approve")
    assert len(story.standing("AttackDeclared")) == 2
    expect(player.sees("The past has changed")).to_contain_text("6 → 16")
    expect(player.page.locator(f".struck[data-seq='{first}']")).to_contain_text("undone by GM")
