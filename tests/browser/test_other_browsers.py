"""A player's evening in brief, in Firefox and in WebKit. Every other browser test is Chromium's."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from support.browsers import Remote
from support.other_browsers import Firefox, WebKit, wait_for
from support.servers import ServerProcess

RECORD_FAULTS = """['error', 'unhandledrejection', 'securitypolicyviolation'].forEach((kind) => {
    window.faults = [];
    addEventListener(kind, ({ message, reason, blockedURI }) =>
        faults.push(`${message ?? reason ?? blockedURI}`));
})"""
COUNT_DIALS = """void (window.dials = 0, window.WebSocket = class extends WebSocket {
    constructor(...args) { super(...args); dials++; }
})"""
DIALOG = "//dialog[@open]"


@pytest.fixture(params=[Firefox, WebKit], ids=lambda kind: kind.__name__)
def other(request, built_page, tmp_path_factory):
    programs = [shutil.which(name) for name in request.param.PROGRAMS]
    if None in programs:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"PATH lacks one of {request.param.PROGRAMS}")
    with request.param.launched(tmp_path_factory.mktemp("home"), *programs) as browser:
        try:
            yield browser
        finally:
            if folder := os.environ.get("ROLLBOOK_SHOTS"):
                Path(folder, f"{request.param.__name__}.png").write_bytes(browser.screenshot())


def button(name, within=""):
    return f"{within}//button[normalize-space()='{name}' or @aria-label='{name}']"


def entry(text):
    return f"//*[contains(concat(' ', @class, ' '), ' entry ')][contains(., '{text}')]"


def status(text):
    return f"//header//*[@role='status'][.='{text}']"


def duel(gm):
    """Ann's seat, in a fight with no map in which it is her character's turn."""
    ann = gm.invite("Ann")
    vera, rat = (
        gm.command("npc.add", {"name": name, "health": 90})["characters"][0] for name in ("Vera", "Rat")
    )
    gm.command("character.assign", {"character": vera, "owner": ann.seat})
    gm.command("encounter.start", {"characters": [vera, rat], "first": vera})
    return ann


def test_a_player_joins_rolls_attacks_reconnects_uploads_and_downloads(other, tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        gm = Remote.new_table(server)
        other.open(f"{server.http}/#token={duel(gm).token}")
        other.see(status("Connected"))
        other.evaluate(RECORD_FAULTS)

        other.click(button("Log"))
        other.type("//textarea[@aria-label='Chat']", "/r 3d1+4 for luck")
        other.click(button("Send"))
        other.see(entry("for luck") + "//*[.='7']")

        other.click(button("Encounter"))
        other.click(button("Attack"))
        other.click(button("Attack", DIALOG))
        other.see("//body[not(.//dialog[@open])]")
        other.click(button("Log"))
        other.see(entry("Vera attacks Rat"))

        server.kill()
        other.see(status("Reconnecting"))
        other.evaluate(COUNT_DIALS)
        other.type("//textarea[@aria-label='Chat']", "Anyone there?")
        other.click(button("Send"))
        other.click(button("Try now"))
        assert other.evaluate("dials") == 0
        server.start()
        other.see(status("Connected"))
        other.see(entry("Anyone there?"))
        assert len(gm.query("log", {"kinds": ["Said"]})["commits"]) == 1

        Image.new("RGB", (300, 300), "teal").save(tmp_path / "vera.png")
        other.click(button("Characters"))
        other.click(button("Add a portrait"))
        other.see(f"{DIALOG}//label[.//input[@type='file']]")
        other.choose_file(f"{DIALOG}//input[@type='file']", tmp_path / "vera.png")
        other.see("//body[not(.//dialog[@open])]//img[starts-with(@src, 'blob:')]")
        wait_for(
            lambda: other.evaluate("document.querySelector('img.portrait').naturalWidth") == 300, "a picture"
        )

        other.click(button("Audit"))
        other.click(button("Download"))
        assert "Vera" in other.downloaded("test-table*.html", ending="</html>")
        assert other.evaluate("faults") == []

        bookmark = other.evaluate("location.href")
        other.open(f"{server.http}/healthz")
        other.evaluate("void (localStorage.clear(), sessionStorage.clear())")
        other.open(bookmark)
        other.see("//header[contains(., 'Ann ·')]")
