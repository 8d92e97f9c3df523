"""Portraits in the page, from a phone's photo to everyone's roster."""

import os
from pathlib import Path

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from support.browsers import Remote
from support.pictures import flag, noise, saved


def choose_file(tab, data):
    file = {"name": "IMG_0001.JPG", "mimeType": "image/jpeg", "buffer": data}
    tab.dialog.get_by_label("Choose a picture").set_input_files(file)


def expect_picture(image, width, height):
    expect(image).to_have_js_property("naturalWidth", width)
    expect(image).to_have_js_property("naturalHeight", height)


def shot(tab, name):
    if folder := os.environ.get("ROLLBOOK_SHOTS"):
        tab.page.screenshot(path=Path(folder, f"portraits-{name}.png"), animations="disabled")


@pytest.mark.sends("character.portrait")
def test_a_player_on_a_phone_uploads_a_portrait_that_all_see_until_the_gm_removes_it(visitors, server):
    gm = Remote.new_table(server, demo=True)
    ann, characters = gm.invite("Ann"), gm.query("view")["characters"]
    vera = next(key for key, each in characters.items() if each["name"] == "Vera Okafor")
    gm.command("character.assign", {"character": vera, "owner": ann.seat})
    phone, laptop = visitors.sit(ann, phone=True), visitors.sit(gm, dark=True)
    sheet, roster = phone.panel("Characters"), laptop.panel("Characters")
    phone.press("Add a portrait")
    choose_file(phone, b"\0\0\0\x18ftypheic")
    expect(phone.dialog.get_by_role("alert")).to_contain_text("This file is HEIC")
    shot(phone, "refused")

    on_its_side = Image.Exif()
    on_its_side[ExifTags.Base.Orientation] = 6
    photo = Image.blend(flag((1600, 1200)), noise(1600).crop((0, 0, 1600, 1200)), 0.2)
    choose_file(phone, saved(photo, "JPEG", quality=95, exif=on_its_side))
    for panel in (sheet, roster):
        expect_picture(panel.locator("img.portrait"), 384, 512)
    expect(phone.dialog).to_have_count(0)
    assert phone.accessibility_faults() == []
    shot(phone, "sheet")
    shot(laptop, "roster")

    phone.press("Show the portrait")
    expect_picture(phone.dialog.get_by_role("img", name="Vera Okafor"), 384, 512)
    shot(phone, "dialog")
    phone.press("Take it away")
    expect(roster.locator("img.portrait")).to_have_count(0)
    gm.command("undo")
    phone.page.reload()
    expect_picture(phone.wait_until_seated().panel("Characters").locator("img.portrait"), 384, 512)

    laptop.panel("Table").get_by_role("button", name="Free up room").click()
    expect(laptop.dialog.get_by_role("listitem")).to_contain_text("In use")
    assert laptop.accessibility_faults() == []
    shot(laptop, "stored")
    laptop.press("Remove")
    laptop.press("Remove for good")
    expect(laptop.dialog).to_contain_text("No pictures")
    expect(laptop.page.locator("img.portrait")).to_have_count(0)
