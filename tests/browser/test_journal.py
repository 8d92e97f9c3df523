"""Writing, finding, sharing and withdrawing pages, and losing nothing on the way."""

import re

import pytest
from playwright.sync_api import expect

from support.pictures import flag, saved
from support.playing import Person

LETTER = """# To whoever finds this
The **lighthouse** keeper lied. See https://example.org/tides.

> Read aloud: the lamp has been cold for a week.

- <img src=x onerror=alert(1)> stays text
- [so does this](javascript:alert(1)) and ![this](https://example.org/pixel.png)
"""


def seated(visitors, remote, **options):
    return Person(visitors.sit(remote, **options))


def text_box(tab):
    return tab.dialog.get_by_label("Text", exact=True)


@pytest.mark.sends("page.write", "page.share", "page.withdraw")
def test_a_page_is_written_found_shared_and_withdrawn(visitors, gm):
    gm.command("page.write", {"title": "Harbour prices", "text": "Rope: 2", "folder": "Places"})
    laptop, phone = seated(visitors, gm), seated(visitors, gm.invite("Ann"), phone=True, dark=True)
    laptop.press("Journal")
    laptop.press("New page")
    laptop.dialog.get_by_label("Title").fill("A wet letter")
    laptop.dialog.get_by_label("Folder").fill("Handouts")
    text_box(laptop).fill(LETTER)
    file = {"name": "flag.png", "mimeType": "image/png", "buffer": saved(flag((600, 160)))}
    laptop.dialog.get_by_label("Add a picture").set_input_files(file)
    expect(text_box(laptop)).to_have_value(re.compile("picture:"))
    laptop.inspect("journal-editor")
    laptop.page.keyboard.press("Escape")
    laptop.page.reload()
    laptop.wait_until_seated().press("Journal")
    laptop.press("Go on with your new page")
    laptop.press("Save")
    laptop.press("Share…")
    laptop.dialog.get_by_label("Everyone").check()
    laptop.press("Share")

    expect(phone.dialog.get_by_role("heading", name="To whoever finds this")).to_be_visible()
    expect(phone.dialog.locator("img")).to_have_js_property("naturalWidth", 600)
    expect(phone.dialog).to_contain_text("<img src=x onerror=alert(1)> stays text")
    assert phone.dialog.locator("a").evaluate_all("all => all.map(each => each.href)") == [
        "https://example.org/tides",
        "https://example.org/pixel.png",
    ]
    phone.inspect("journal-page")
    laptop.inspect("journal-page")
    laptop.press("Close")
    expect(laptop.dialog.get_by_role("listitem")).to_have_count(2)
    laptop.inspect("journal-contents")
    laptop.dialog.get_by_label("Search the journal").fill("KEEPER")
    expect(laptop.dialog.get_by_role("listitem")).to_contain_text(["The lighthouse keeper lied"])
    expect(laptop.dialog.get_by_role("listitem")).to_have_count(1)
    laptop.dialog.get_by_role("button", name="A wet letter").click()
    laptop.press("Options for the page")
    laptop.choose("Withdraw…")
    laptop.press("Withdraw for good")
    expect(phone.dialog).to_contain_text("This page has been withdrawn")
    expect(phone.page.locator("body")).not_to_contain_text("wet letter")


def test_two_people_edit_one_page_and_both_keep_their_words(visitors, gm):
    ann = gm.invite("Ann")
    page = ann.command("page.write", {"title": "Loot", "text": "rope\n\nlamp\n\nknife"})["page"]
    phone = seated(visitors, ann, phone=True)
    phone.press("Journal")
    phone.dialog.get_by_role("button", name="Loot").click()
    phone.press("Edit")
    text_box(phone).fill("long rope\n\nlamp\n\nsharp knife")
    gm.command("page.write", {"page": page, "title": "Our loot", "text": "rope\n\noil lamp\n\nblunt knife"})
    expect(phone.dialog.get_by_role("button", name="Save")).to_be_disabled()
    phone.inspect("journal-overtaken")
    phone.press("Bring in their changes")
    phone.press("Save")
    expect(phone.dialog.get_by_role("heading", name="Our loot")).to_be_visible()
    lines = gm.query("page.read", {"page": page})["text"].split("\n")
    assert {"long rope", "oil lamp", "sharp knife", "blunt knife"} <= set(lines) and "rope" not in lines

    phone.press("Edit")
    text_box(phone).fill("Half a thought")
    gm.command("page.share", {"page": gm.command("page.write", {"title": "News", "text": ""})["page"]})
    gm.command("page.withdraw", {"page": page})
    expect(phone.dialog).to_contain_text("Saving makes a new one")
    phone.press("Save")
    expect(phone.dialog.locator(".page-text")).to_have_text("Half a thought")
    expect(phone.page.locator(".banners")).to_contain_text("shares a page: News")


def test_an_encounters_notes_are_beside_it_before_and_during_the_fight(visitors, gm):
    cast = gm.command("npc.add", {"name": "Wolf", "health": 5})["characters"]
    gm.command("encounter.prepare", {"name": "Ambush", "characters": cast})
    phone = seated(visitors, gm, phone=True)
    phone.panel("Encounter")
    phone.press("Notes for Ambush")
    text_box(phone).fill("They flee from fire")
    phone.press("Save")
    expect(phone.dialog.locator(".page-text")).to_have_text("They flee from fire")
    phone.press("Close")
    phone.press("Start Ambush")
    phone.dialog.locator("[type=submit]").click()
    expect(phone.dialog).to_have_count(0)
    phone.inspect("journal-encounter")
    phone.press("Notes for Ambush")
    expect(phone.dialog.locator(".page-text")).to_have_text("They flee from fire")


def test_a_wide_table_scrolls_on_a_phone_and_breaks_no_number(visitors, gm):
    phone = seated(visitors, gm.invite("Ann"), phone=True)
    text = "|Who|Bounty|Notes|\n|-|-|-|\n|Gizmo|15000|https://example.org/" + "long" * 15 + "|"
    gm.command("page.share", gm.command("page.write", {"title": "Wanted", "text": text}))
    count_lines = """cell => {
        const words = new Range();
        words.selectNodeContents(cell);
        return words.getClientRects().length;
    }"""
    assert phone.dialog.get_by_role("cell", name="15000").evaluate(count_lines) == 1
    phone.inspect("journal-wide-table")
