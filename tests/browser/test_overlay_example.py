import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsers import LAN_NAME, Remote
from support.bundles import bundle
from support.servers import ServerProcess
from support.sites import static_site

EXAMPLE = Path(__file__).parents[2] / "examples/overlay"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overlay")
    shutil.copy(EXAMPLE / "index.html", folder)
    bundle(EXAMPLE / "overlay.ts", folder / "overlay.js")
    with static_site(folder) as serving:
        yield serving


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    allowed = f"--allow-origin=http://{LAN_NAME}:{site.port}"
    with ServerProcess(tmp_path_factory.mktemp("data"), allowed) as running:
        yield running


@pytest.fixture
def overlay(visitors, site, server):
    return lambda seat: visitors.visit(site, f"#{server.http}/#token={seat.token}").page


def test_the_overlay_follows_the_fight_and_shows_no_secret(server, overlay):
    gm = Remote.new_table(server, demo=True)
    page = overlay(gm.invite("Stream", "spectator"))
    expect(page.locator(".acting")).to_contain_text("Vera Okafor")
    gm.command("say", {"text": "hush", "to": []})
    gm.command("say", {"text": "<b>Duck!</b>"})
    gm.command("turn.end")
    expect(page.locator(".acting")).to_contain_text("Anton Reyes")
    expect(page.locator("#log li")).to_have_text(["GM: <b>Duck!</b>", "It is Anton Reyes's turn"])
    expect(page.locator("#order")).not_to_contain_text("Marksman")
    (said,) = gm.query("log", {"search": "Duck"})["commits"]
    gm.command("text.withdraw", {"seq": said["seq"]})
    expect(page.locator("#log")).not_to_contain_text("Duck")


def test_the_overlay_will_not_stream_a_gms_view(server, overlay):
    page = overlay(Remote.new_table(server, demo=True))
    expect(page.locator("#title")).to_contain_text("Use a spectator's link")
    expect(page.locator("#order li")).to_have_count(0)
