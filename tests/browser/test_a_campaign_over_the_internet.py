"""Prep, a handout and an alert, through a real Caddy, on loopback."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from support.alert_service import alert_service
from support.browsers import LAPTOP, PHONE, Remote, Tab
from support.caddy import behind_caddy
from support.pictures import flag, saved
from support.servers import ServerProcess

WEAPONS = "Name\tSkill\tDmg\n" + "".join(f"Pistol Mk {mark}\tPistols\t1d6+{mark}\n" for mark in range(1, 21))


@pytest.fixture
def site(browser, shared_redis, tmp_path):
    contexts, faults = [], []
    with (
        alert_service() as service,
        ServerProcess(tmp_path, "--redis", shared_redis.url, *service.flags) as server,
        behind_caddy(server, tmp_path) as proxy,
    ):

        def sit(remote, device):
            """The tab, and every byte that its sockets receive."""
            # Chromium does not know Caddy's own authority. `behind_caddy` has checked the certificate.
            contexts.append(browser.new_context(**device, ignore_https_errors=True))
            page, received = contexts[-1].new_page(), bytearray()

            def listen(socket):
                assert socket.url.startswith(proxy.url)
                socket.on("framereceived", lambda data: received.extend(data))

            page.on("pageerror", faults.append)
            page.on("websocket", listen)
            page.goto(f"{proxy.http}/#token={remote.token}")
            return Tab(page).wait_until_seated(), received

        yield SimpleNamespace(server=server, service=service, sit=sit)
        for context in contexts:
            context.close()
    assert faults == []


def online_at(remote):
    with connect(remote.server.url, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": remote.token}))
        return json.loads(socket.recv(60))["online"]


def wait_for(tab, holds):
    for _ in range(200):
        if holds():
            return
        tab.page.wait_for_timeout(100)
    raise AssertionError("It did not come about")


def test_twenty_weapons_a_handout_for_one_and_one_message_for_a_turn(site):
    table = Remote.new_table(site.server)
    seats = table.invite("Ann"), table.invite("Bob")
    cast = [
        table.command("npc.add", {"name": name, "health": 9})["characters"][0] for name in ("Thug", "Vera")
    ]
    table.command("character.assign", {"character": cast[1], "owner": seats[0].seat})
    table.command("encounter.start", {"characters": cast, "first": cast[0]})
    (gm, _), (ann, to_ann), (bob, to_bob) = (
        site.sit(table, LAPTOP),
        *(site.sit(each, PHONE) for each in seats),
    )

    gm.panel("Table")
    gm.press("Bring in a table")
    gm.dialog.get_by_label("A table of").select_option("weapons")
    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.page.evaluate("rows => navigator.clipboard.writeText(rows)", WEAPONS)
    gm.dialog.get_by_label("Rows").press("ControlOrMeta+v")
    gm.press("Load all 20")
    expect(gm.panel("Table")).to_contain_text("20 entries loaded")
    pistols = {each["name"]: each.get("damage") for each in seats[1].query("rules")["content"]["items"]}
    assert [pistols[f"Pistol Mk {mark}"] for mark in range(1, 21)] == [f"1d6+{n}" for n in range(1, 21)]

    gm.press("Journal")
    gm.press("New page")
    gm.dialog.get_by_label("Title").fill("The smugglers' flag")
    gm.dialog.get_by_label("Text", exact=True).fill("It flies at midnight.")
    file = {"name": "flag.png", "mimeType": "image/png", "buffer": saved(flag())}
    gm.dialog.get_by_label("Add a picture").set_input_files(file)
    gm.dialog.get_by_role("tab", name="Preview").click()
    expect(gm.dialog.locator("img")).to_be_visible()
    gm.press("Save")
    gm.press("Share…")
    gm.dialog.get_by_label("Ann").check()
    gm.press("Share")
    expect(ann.dialog).to_contain_text("It flies at midnight.")
    expect(ann.dialog.locator("img")).to_have_js_property("naturalWidth", 120)
    table.command("say", {"text": "After the handout, see (https://example.org/a_(b)). <b>Not bold</b>"})
    expect(bob.entry("<b>Not bold</b>").get_by_role("link")).to_have_attribute(
        "href", "https://example.org/a_(b)"
    )
    bob.press("Journal")
    expect(bob.dialog).to_contain_text("There are none yet")
    for words in (b"smugglers", b"midnight"):
        assert words in to_ann and words not in to_bob
    assert b"Not bold" in to_bob

    ann.press("Close")
    ann.press("Menu")
    ann.choose("Alerts…")
    ann.dialog.get_by_label("Webhook URL").fill("https://discord.com/api/webhooks/1/token")
    ann.press("Save and send a test")
    expect(ann.dialog).to_contain_text("A test has been sent")
    site.service.posts.clear()
    ann.page.close()
    bob.press("Close")
    gm.press("Close")
    gm.press("Close")
    wait_for(gm, lambda: seats[0].seat not in online_at(table))
    gm.panel("Encounter").get_by_role("button", name="End turn").click()
    expect(bob.panel("Encounter").get_by_role("heading", name="Vera's turn")).to_be_visible()
    # A seat's messages go in order, so any second one about the turn would come before this one.
    table.command("say", {"text": "Psst", "to": [seats[0].seat]})
    wait_for(gm, lambda: any("whisper" in each for each in site.service.texts))
    turn, whisper = site.service.texts
    assert "It is Vera's turn" in turn and "Psst" not in whisper
