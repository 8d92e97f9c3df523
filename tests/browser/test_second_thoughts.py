import re

import pytest
from playwright.sync_api import expect

from support.browsers import Remote, Tab

STRUCK = re.compile("struck")


@pytest.fixture
def ogre(gm):
    return gm.command("npc.add", {"name": "Ogre", "health": 30})["characters"][0]


def health(gm, character):
    return gm.query("view")["characters"][character]["sheet"]["health"]


def confirm(tab, button):
    tab.press(button)
    expect(tab.dialog).to_have_count(0)


@pytest.mark.sends("redo", "undo")
def test_ctrl_z_previews_and_undoes_and_redo_brings_it_back(gm, ogre, visitors):
    gm.command("damage", {"character": ogre, "amount": 20})
    master, ann = visitors.sit(gm), visitors.sit(gm.invite("Ann"))
    master.page.keyboard.press("Control+z")
    expect(master.dialog).to_contain_text("10 → 30")
    master.page.keyboard.type("wrong ogre")
    master.page.keyboard.press("Enter")
    expect(master.entry("takes 20 damage")).to_contain_text("undone by GM in #5: wrong ogre")
    expect(ann.entry("takes 20 damage")).to_have_class(STRUCK)
    expect(ann.entry("takes 20 damage")).to_contain_text("undone by GM")
    assert "wrong ogre" not in ann.page.content()
    assert health(gm, ogre) == 30

    master.page.keyboard.press("Control+Shift+z")
    expect(master.dialog).to_contain_text("30 → 10")
    master.page.keyboard.press("Enter")
    expect(ann.entry("takes 20 damage")).not_to_have_class(STRUCK)
    assert health(gm, ogre) == 10


def test_in_the_past_an_entry_is_struck_if_it_was_so_then(gm, ogre, visitors):
    gm.command("damage", {"character": ogre, "amount": 20})
    for tool in ("undo", "redo", "undo", "redo"):
        gm.command(tool)
    master = visitors.sit(gm)
    slider = master.panel("History").get_by_role("slider")
    for at, striker in ((4, 4), (5, None), (6, 6), (3, None)):
        slider.fill(str(at))
        expect(master.panel("Log").locator(".entry").last).to_have_attribute("data-seq", str(at))
        struck = master.panel("Log").locator(".struck")
        expect(struck).to_contain_text([f"undone by GM in #{striker}"] if striker else [])
        expect(struck).to_have_count(1 if striker else 0)


def test_an_undo_lists_what_depends_on_it_and_says_when_the_list_changes(gm, ogre, visitors):
    for amount in (7, 2):
        gm.command("damage", {"character": ogre, "amount": amount})
    master = visitors.sit(gm, phone=True)
    master.on_entry("takes 7 damage", "Undo")
    master.dialog.get_by_label("Strike 1 entry").check()
    expect(master.dialog.get_by_role("listitem").filter(has_text="depends on it")).to_contain_text("takes 2")
    gm.command("damage", {"character": ogre, "amount": 1})
    expect(master.dialog).to_contain_text("the list has changed")
    expect(master.dialog.get_by_role("button", name="Undo, and")).to_be_disabled()
    master.press("I have read it")
    confirm(master, "Undo, and strike 2 more")
    assert health(gm, ogre) == 30


def test_an_amend_keeps_the_dice_and_a_correction_strikes_nothing(gm, ogre, visitors):
    gm.command("damage", {"character": ogre, "amount": 7})
    total = gm.command("roll", {"dice": "1d1000"})["total"]
    master = visitors.sit(gm)
    master.on_entry("rolls 1d1000", "Amend")
    master.dialog.get_by_label("Dice", exact=True).fill("1d1000+10")
    expect(master.dialog.locator(".roll-total")).to_have_text(str(total + 10))
    confirm(master, "Amend")
    expect(master.entry("rolls 1d1000")).to_have_attribute("data-seq", "4")
    expect(master.panel("Log").locator(".roll-total")).to_have_text([str(total + 10)])
    master.page.get_by_label("As it was played").check()
    expect(master.entry("amends #4").locator(".roll-total")).to_have_text(str(total + 10))
    expect(master.entry("amended by GM")).to_have_class(STRUCK)

    master.on_entry("takes 7 damage", "Correct")
    master.dialog.get_by_role("spinbutton", name="Should be").fill("26")
    master.dialog.get_by_label("Reason").fill("forgot its armor")
    expect(master.dialog).to_contain_text("23 → 26")
    confirm(master, "Correct")
    assert health(gm, ogre) == 26
    expect(master.entry("takes 7 damage")).not_to_have_class(STRUCK)


@pytest.mark.sends("request.approve", "undo.request")
def test_a_player_undoes_their_own_move_but_must_ask_about_dice(gm, visitors):
    seat = gm.invite("Ann")
    (dog,) = gm.command("npc.add", {"name": "Dog", "health": 5})["characters"]
    gm.command("character.assign", {"character": dog, "owner": seat.seat})
    seat.command("character.rename", {"character": dog, "name": "Rex"})
    master, ann = visitors.sit(gm), visitors.sit(seat, phone=True)
    ann.on_entry("now called Rex", re.compile("^Undo"))
    confirm(ann, "Undo")
    expect(master.entry("now called Rex")).to_contain_text("undone by Ann")

    seat.command("roll", {"dice": "1d20 oops"})
    ann.chat("/undo")
    expect(ann.dialog.get_by_role("alert")).to_contain_text("Dice were rolled")
    ann.dialog.get_by_label("Reason").fill("meant a d12")
    confirm(ann, "Ask the GM")
    expect(ann.page.get_by_text("Waiting for the GM")).to_be_visible()
    expect(master.page.get_by_role("complementary")).to_contain_text("meant a d12")
    master.press("Approve")
    expect(master.dialog).to_contain_text("Struck from the story")
    confirm(master, "Approve")
    expect(ann.entry("oops")).to_have_class(STRUCK)
    expect(ann.page.get_by_text("Waiting for the GM")).to_have_count(0)


@pytest.mark.sends("bookmark.set", "fork", "rewind")
def test_the_timeline_looks_back_without_moving_the_table_then_forks_and_rewinds(server, visitors):
    gm = Remote.new_table(server, demo=True)
    master = visitors.sit(gm)
    history, notices = master.panel("History"), master.page.get_by_role("complementary")
    master.press("Bookmark")
    master.dialog.get_by_label("Name").fill("Cliffhanger")
    confirm(master, "Bookmark")
    expect(history.get_by_role("listitem")).to_contain_text(["Zeppelin", "Ambush", "Round 2", "Cliffhanger"])
    present = gm.query("view")

    history.get_by_role("button", name=re.compile("^Ambush in the hangar")).click()
    expect(notices).to_contain_text("round 1")
    expect(master.entry("attacks")).to_have_count(0)
    expect(master.page.get_by_role("textbox", name="Chat")).to_be_disabled()
    master.press("Play")
    expect(master.entry("Vera Okafor attacks")).to_be_visible()
    master.press("Pause")
    start = gm.query("log", {"kinds": ["EncounterStarted"]})["commits"][0]["seq"]
    history.get_by_role("slider").fill(str(start))
    expect(notices).to_contain_text(f"at #{start}")
    assert gm.query("view") == present

    master.press("Fork here")
    master.press("Fork")
    with master.page.context.expect_page() as opened:
        master.dialog.get_by_role("link").click()
    fork = Tab(opened.value).wait_until_seated()
    expect(fork.entry("as a fork")).to_be_visible()
    expect(fork.entry("attacks")).to_have_count(0)
    master.press("Close")

    history.get_by_role("slider").fill(str(start))
    master.press("Rewind to here")
    confirm(master, "Rewind")
    assert gm.query("view")["encounter"]["round"] == 1
    expect(master.entry("Vera Okafor attacks")).to_contain_text("rewound by GM")
    expect(history).not_to_contain_text("Round 2")


def test_the_gm_sees_the_table_as_a_player_does_and_it_stays_live(gm, visitors):
    gm.invite("Ann")
    (sniper,) = gm.command("npc.add", {"name": "Sniper", "health": 5, "hidden": True})["characters"]
    master = visitors.sit(gm)
    expect(master.entry("Sniper")).to_contain_text("GM only")
    master.panel("Table")
    master.press("Actions for Ann")
    master.choose("See the table as Ann")
    expect(master.page.locator("body")).not_to_contain_text("Sniper")
    gm.command("roll", {"dice": "1d6 ambush", "audience": "gm"})
    gm.command("character.reveal", {"character": sniper})
    expect(master.entry("Sniper appears")).to_be_visible()
    expect(master.panel("Characters")).to_contain_text("Sniper")
    expect(master.entry("ambush")).to_have_count(0)
    master.press("Back to my seat")
    expect(master.entry("ambush")).to_be_visible()
