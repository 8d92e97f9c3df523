import gzip
import re

import pytest
from playwright.sync_api import expect

from rollbook_server.net.http import PAGE_FOLDER
from support.browsers import LAN_NAME, Remote
from support.servers import HOST_KEY, ServerProcess


def loaded_with(script):
    """A script, and all that it imports before it runs."""
    names = re.findall(r'(?:from|import)"\./([^"]+)"', (PAGE_FOLDER / script).read_text())
    return {script}.union(*map(loaded_with, names))


def test_the_first_load_weighs_at_most_150_kb_gzipped(chromium):
    scripts = loaded_with("app.js")
    assert 1 < len(scripts) < len(list(PAGE_FOLDER.glob("*.js")))
    files = [file for file in PAGE_FOLDER.glob("*.*") if file.suffix != ".js" or file.name in scripts]
    assert {"index.html", "app.js", "app.css"} <= {file.name for file in files}
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 150_000


@pytest.mark.sends("seat.invite")
def test_a_host_goes_from_the_printed_link_to_a_demo_and_a_player_follows_an_invite(server, visitors):
    host = visitors.visit(server, f"#key={HOST_KEY}")
    requested = []
    host.page.on("request", lambda request: requested.append(request.url))
    host.press("Try the demo of Higher Power")
    expect(host.wait_until_seated().entry("Round 2")).to_be_visible()
    assert host.page.evaluate("[isSecureContext, location.hash]") == [False, ""]
    assert all(url.startswith(f"http://{LAN_NAME}:{server.port}/") for url in requested)

    host.press("Recap")
    expect(host.dialog).to_contain_text("Ambush in the hangar is in round 2")
    expect(host.dialog).to_contain_text("The hangar doors stand open")
    expect(host.dialog).not_to_contain_text("Marksman")
    host.press("Close")

    seats = host.panel("Table")
    host.press("Invite")
    host.dialog.get_by_label("Their name").fill("Ann")
    host.press("Make their link")
    expect(host.dialog.get_by_role("img", name="QR code")).to_be_visible()
    host.press("Copy")
    expect(host.dialog.get_by_role("button", name="Copied")).to_be_visible()
    link = host.dialog.get_by_role("textbox", name="Link").input_value()
    host.press("Close")

    ann = visitors.visit(server, link[link.index("#") :], beside=host).wait_until_seated()
    expect(seats.get_by_role("listitem").filter(has_text="Ann")).to_contain_text("Online")
    for tab, name in ((host, "GM"), (ann, "Ann")):
        tab.page.reload()
        expect(tab.page.get_by_role("banner")).to_contain_text(f"{name} ·")


@pytest.mark.sends("seat.reissue", "seat.revoke")
def test_a_closed_tab_finds_its_seat_again_until_the_seat_is_revoked(server, gm, visitors):
    first = visitors.sit(gm.invite("Ann"), phone=True)
    ann = visitors.visit(server, beside=first)
    first.page.close()
    ann.press("Sit down at Test table as Ann")
    ann.wait_until_seated()

    master = visitors.sit(gm)
    master.panel("Table")
    master.press("Actions for Ann")
    master.choose("Revoke")
    master.press("Revoke")
    expect(ann.page.get_by_role("alert")).to_contain_text("has revoked this seat")

    master.press("Actions for Ann")
    master.choose("Reissue")
    master.press("Reissue")
    ann.page.goto(master.dialog.get_by_role("textbox", name="Link").input_value())
    ann.wait_until_seated()


def test_the_host_key_makes_a_table_reissues_its_gms_link_and_deletes_it(server, visitors):
    host = visitors.visit(server, "#key=wrong")
    expect(host.page.get_by_role("alert")).to_contain_text("key")
    host.page.get_by_label("A link, or the host key").fill(f" {server.http}/#key={HOST_KEY} ")
    host.press("Come in")
    host.press("New table of Higher Power")
    host.dialog.get_by_label("Name").fill("Lost & found")
    host.press("Open the table")
    old_token = host.wait_until_seated().page.evaluate("sessionStorage['rollbook.token']")

    for item, button in (("Reissue", "Reissue"), ("Delete", "Delete for good")):
        host.wait_until_seated().press("Menu")
        host.choose("Go to the lobby")
        host.press("More for Lost & found")
        host.choose(item)
        host.press(button)
        if item == "Reissue":
            host.wait_until_seated()
            with pytest.raises(AssertionError, match="unauthorized"):
                Remote(server, old_token).query("view")
    expect(host.page.get_by_role("button", name="Open Lost & found")).to_have_count(0)


def test_an_invite_made_on_localhost_says_that_friends_cannot_reach_it(gm, visitors):
    gm.invite("Ann")
    master = visitors.sit(gm, host="127.0.0.1")
    master.panel("Table")
    master.press("Show Ann's link")
    expect(master.dialog).to_contain_text("listens only on this computer")
    expect(master.dialog.get_by_role("img", name="QR code")).to_have_count(0)


def test_an_invite_bears_the_address_for_others_and_the_page_rides_out_a_restart(visitors, tmp_path):
    with ServerProcess(tmp_path, env={"ROLLBOOK_PUBLIC_URL": f"http://{LAN_NAME}"}) as server:
        gm = Remote.new_table(server)
        ann = visitors.sit(gm.invite("Ann"), phone=True)
        master = visitors.sit(gm, host="127.0.0.1")
        master.panel("Table")
        master.press("Show Ann's link")
        link = master.dialog.get_by_role("textbox", name="Link")
        expect(link).to_have_value(re.compile(f"^http://{LAN_NAME}/#token="))
        master.press("Close")

        ann.chat("before")
        expect(master.entry("before")).to_be_visible()
        server.kill()
        expect(ann.page.get_by_role("banner")).to_contain_text("Reconnecting")
        ann.chat("/r 1d20 during")
        expect(ann.page.get_by_text("1 waiting to be sent")).to_be_visible()
        server.start()
        gm.command("say", {"text": "after"})

        for tab in (ann, master):
            expect(tab.page.get_by_role("banner")).to_contain_text("Connected")
            for text in ("before", "during", "after"):
                expect(tab.page.locator(".entry", has_text=text)).to_have_count(1)
        assert len(gm.query("log", {"kinds": ["RollMade"]})["commits"]) == 1
