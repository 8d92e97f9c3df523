"""Bookmarks, installed pages, and a browser that has erased its storage meanwhile."""

import io
import json
import os
import re
from base64 import b64decode
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.browsers import LAN_NAME, Remote
from support.servers import HOST_KEY, rollbook


def shot(tab, name):
    assert tab.accessibility_faults() == []
    if folder := os.environ.get("ROLLBOOK_SHOTS"):
        tab.page.screenshot(path=Path(folder, f"coming-back-{name}.png"), animations="disabled")


def address_of(tab):
    expect(tab.page).to_have_url(re.compile(r"/\?seat=\w+\.\w+$"))
    return tab.page.url[tab.page.url.index("?") :]


def erase_storage(tab, server):
    """What Safari does after a week: all goes but the cookies that a server has set."""
    origin = f"http://{LAN_NAME}:{server.port}"
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})


def until_cookie(tab, holds):
    for _ in range(300):
        if holds(b64decode("".join(each["value"] for each in tab.page.context.cookies())).decode()):
            return
        tab.page.wait_for_timeout(100)
    pytest.fail("The cookie did not change")


def test_bookmarks_open_their_own_seats_after_storage_is_erased_and_nobody_elses(server, gm, visitors):
    ann = gm.invite("Zoë")
    first = visitors.sit(ann, phone=True)
    second = visitors.sit(gm, beside=first)
    bookmarks = {"Zoë": address_of(first), "GM": address_of(second)}
    gm.command("say", {"text": "See you in a fortnight"})
    last = gm.query("log")["commits"][-1]
    for tab in (first, second):
        expect(tab.entry("fortnight")).to_be_visible()
        tab.page.goto(f"http://{LAN_NAME}:{server.port}/healthz")
    until_cookie(first, lambda text: last["hash"] in text and "GM" in text)
    erase_storage(first, server)
    assert first.page.evaluate("[localStorage.length, document.cookie]") == [0, ""]

    gm.command("say", {"text": "Welcome back"})
    for name, bookmark in bookmarks.items():
        back = visitors.visit(server, bookmark, beside=first).wait_until_seated()
        expect(back.page.get_by_role("banner")).to_contain_text(f"{name} ·")
    assert last["hash"] in back.page.evaluate("JSON.stringify(localStorage)")

    stranger = visitors.visit(server, bookmarks["GM"], phone=True)
    expect(stranger.page.get_by_text("this browser does not have its link")).to_be_visible()
    shot(stranger, "stranger")

    back.press("Menu")
    back.choose("Keep or move this seat")
    assert gm.token not in back.page.content()
    back.press("Show my link")
    shot(back, "own-link")
    link = back.dialog.get_by_role("textbox", name="Link").input_value()
    stranger.page.get_by_label("A link, or the host key").fill(link)
    stranger.press("Come in")
    assert address_of(stranger.wait_until_seated()) == bookmarks["GM"]

    back.press("Close")
    back.press("Menu")
    back.choose("Forget this seat")
    back.press("Forget it")
    until_cookie(back, lambda text: gm.token not in text and ann.token in text)
    expect(back.page.get_by_role("button", name="Sit down")).to_have_count(1)


def test_a_seat_installs_as_an_app_that_starts_at_its_address(server, gm, browser, chromium, tmp_path):
    # A private window installs nothing, and neither does plain http under another name.
    with browser.browser_type.launch_persistent_context(tmp_path, executable_path=chromium) as context:
        page = context.new_page()
        page.goto(f"{server.http}/#token={gm.token}")
        expect(page).to_have_url(re.compile("seat="))
        session = context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        text = session.send("Page.getAppManifest")["data"]
        manifest = json.loads(text)
        assert server.http + manifest["start_url"] == page.url
        assert gm.token.rpartition(".")[2] not in text + page.url
        icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
        icons[page.locator("link[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
        for path, size in icons.items():
            picture = Image.open(io.BytesIO(page.goto(server.http + path).body()))
            assert f"{picture.width}x{picture.height}" == size


@pytest.mark.sends("table.rename")
def test_the_lobby_tells_an_import_from_its_original_and_both_can_be_renamed(server, visitors, tmp_path):
    gm = Remote.new_table(server, name="Twins")
    file = tmp_path / "twins.jsonl"
    rollbook("export", "--url", server.url, "--token", gm.token, "--out", file)
    assert rollbook("import", file, "--url", server.url, "--key", HOST_KEY).returncode == 0
    master = visitors.sit(gm)
    host = visitors.visit(server, f"#key={HOST_KEY}", phone=True)
    rows = host.page.get_by_role("listitem").filter(has_text="Twins")
    expect(rows).to_contain_text(["Imported", "Begun"])
    shot(host, "lobby")
    rows.first.get_by_role("button", name="More for").click()
    host.choose("Delete")
    expect(host.dialog).to_contain_text(re.compile("Imported.*Another table of this name stays: Begun"))
    shot(host, "delete")
    host.press("Cancel")

    rows.first.get_by_role("button", name="More for").click()
    host.choose("Rename")
    host.dialog.get_by_label("Name of the campaign").fill("Twins, the copy")
    host.press("Rename")
    expect(host.page.get_by_role("button", name="Open Twins, the copy")).to_be_visible()
    master.press("Menu")
    master.choose("Rename the table")
    master.dialog.get_by_label("Name of the campaign").fill("Only child")
    master.press("Rename")
    expect(master.page).to_have_title("Only child · Rollbook")
    expect(master.entry("now called Only child")).to_be_visible()

    expect(master.dialog).to_have_count(0)
    host.page.reload()
    host.press("More for Only child")
    host.choose("Delete")
    host.press("Delete for good")
    expect(master.page.get_by_role("alert")).to_contain_text("has deleted this table")


def test_the_host_chooses_a_seat_when_a_second_gm_has_revoked_the_first(server, visitors):
    gm = Remote.new_table(server, name="Coup")
    bea = gm.invite("Bea", "gm")
    bea.command("seat.revoke", {"seat": gm.token.split(".")[1]})
    host = visitors.visit(server, f"#key={HOST_KEY}")
    host.press("Open Coup")
    host.dialog.get_by_text("Bea", exact=True).click()
    expect(host.dialog.get_by_role("button", name="Sit down as Bea")).to_be_visible()
    host.dialog.get_by_text("GM (revoked)").click()
    shot(host, "whose-seat")
    host.press("Bring the seat back")
    expect(host.page.get_by_role("banner")).to_contain_text("GM ·")
    assert not any(seat["revoked"] for seat in bea.query("view")["seats"].values())
