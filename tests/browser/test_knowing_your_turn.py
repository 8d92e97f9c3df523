"""The tab's title, a chime, a notification, "since you left", alerts, and a server that has moved."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from support.alert_service import alert_service
from support.browsers import LAN_NAME, Remote
from support.servers import ServerProcess

# Headless Chromium has no speaker, notifications or other window, so these record what the page asks for.
RECORDERS = """
window.heard = [];
document.hasFocus = () => false;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.push("tone"); start.call(this, at); };
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(words) { heard.push(words); }
  close() {}
};
"""
AN_HOUR_AGO = """() => {
  const seen = JSON.parse(localStorage["rollbook.seen"]);
  for (const each of Object.values(seen)) each.at -= 3_600_000;
  localStorage["rollbook.seen"] = JSON.stringify(seen);
}"""


def a_fight(server):
    """Two of the GM's thugs act, and then Ann's Vera."""
    gm = Remote.new_table(server)
    ann = gm.invite("Ann")
    cast = [
        gm.command("npc.add", {"name": name, "health": 9})["characters"][0] for name in ("A", "B", "Vera")
    ]
    gm.command("character.assign", {"character": cast[2], "owner": ann.seat})
    gm.command("encounter.start", {"characters": cast})
    for who in cast:
        gm.command("encounter.reorder", {"character": who})
    while (now := gm.query("view")["encounter"])["acting"] != cast[0] or now["done"]:
        gm.command("turn.end")
    return SimpleNamespace(gm=gm, ann=ann, vera=cast[2])


def open_alerts(tab):
    tab.press("Menu")
    tab.choose("Alerts…")


def test_nobody_is_offered_a_delay_until_after_the_dead(server, visitors):
    fight = a_fight(server)
    fight.gm.command("damage", {"character": fight.gm.query("view")["encounter"]["order"][1], "amount": 99})
    gm = visitors.sit(fight.gm)
    gm.panel("Encounter").get_by_role("button", name="Delay").click()
    expect(gm.page.get_by_role("menuitem")).to_have_text(["Until after Vera"])


def test_the_title_and_the_map_agree_on_who_is_next(server, visitors):
    fight = a_fight(server)
    gm, ann = fight.gm, visitors.sit(fight.ann, phone=True)
    gm.command("map.quick")
    dock = ann.panel("Map").locator(".dock-actions")
    expect(dock).to_have_text("1 more before your turn.")
    gm.command("damage", {"character": gm.query("view")["encounter"]["order"][1], "amount": 99})
    expect(dock).to_have_text("You are next.")
    for _ in range(2):
        gm.command("turn.end")
    expect(ann.page).to_have_title("You are next · Test table · Rollbook")
    expect(dock).to_have_text("You are next.")
    gm.command("damage", {"character": fight.vera, "amount": 99})
    expect(dock).to_have_text("You cannot act.")
    expect(ann.page).to_have_title("Test table · Rollbook")


def test_the_page_says_who_it_is_waiting_for_and_what_was_missed(server, visitors):
    fight = a_fight(server)
    gm, ann = fight.gm, visitors.sit(fight.ann, host="127.0.0.1", phone=True)
    page = ann.page
    page.add_init_script(RECORDERS)
    page.reload()
    expect(page).to_have_title("Test table · Rollbook")
    open_alerts(ann)
    ann.dialog.get_by_label("Show a notification").click()
    expect(ann.dialog.get_by_label("Show a notification")).to_be_checked()
    page.keyboard.press("Escape")

    gm.command("turn.end")
    expect(page).to_have_title("You are next · Test table · Rollbook")
    expect(page.get_by_role("banner")).to_contain_text("You are next")
    gm.command("turn.end")
    expect(page).to_have_title("Your turn · Test table · Rollbook")
    assert page.evaluate("heard") == ["tone", "tone", "Your turn"]
    gm.command("undo")
    expect(page).to_have_title("You are next · Test table · Rollbook")
    gm.command("say", {"text": "Psst", "to": [fight.ann.seat]})
    expect(page).to_have_title("A whisper · Test table · Rollbook")
    gm.command("check.call", {"characters": [fight.vera], "skill": "Run"})
    expect(page).to_have_title("Roll Run · Test table · Rollbook")
    expect(page.get_by_text("Since you left")).to_have_count(0)

    address = page.url
    page.goto(f"{server.http}/healthz")
    page.evaluate(AN_HOUR_AGO)
    gm.command("say", {"text": "For the GM alone", "to": []})
    gm.command("say", {"text": "A storm comes"})
    gm.command("damage", {"character": fight.vera, "amount": 2})
    page.goto(address)
    expect(page.get_by_text("Since you left: 2 entries")).to_be_visible()
    ann.press("Catch up")
    expect(ann.dialog.get_by_role("listitem")).to_contain_text(["A storm comes", "Vera"])
    assert ann.accessibility_faults() == []


@pytest.fixture
def alerting(chromium, shared_redis, tmp_path):
    with (
        alert_service() as service,
        ServerProcess(tmp_path, "--redis", shared_redis.url, *service.flags) as server,
    ):
        yield server, service


def test_a_player_sets_up_alerts_and_is_told_when_they_have_stopped(alerting, visitors):
    server, service = alerting
    ann = visitors.sit(a_fight(server).ann, phone=True)
    open_alerts(ann)
    expect(ann.dialog.get_by_label("Show a notification")).to_be_disabled()  # this is plain http
    ann.dialog.get_by_label("Webhook URL").fill("my channel")
    ann.press("Save and send a test")
    expect(ann.dialog).to_contain_text("not a Discord webhook")
    assert ann.accessibility_faults() == []
    ann.dialog.get_by_label("Webhook URL").fill("https://discord.com/api/webhooks/1/token")
    ann.press("Save and send a test")
    expect(ann.dialog).to_contain_text("A test has been sent")
    assert [each.path for each in service.posts] == ["/api/webhooks/1/token"]
    service.answers.append((404, {}))
    ann.press("Send a test")
    expect(ann.dialog).to_contain_text("Alerts have stopped, because Discord answered 404")


def test_players_keep_their_seats_when_the_address_changes(chromium, shared_redis, tmp_path, visitors):
    with ServerProcess(tmp_path, "--redis", shared_redis.url) as old:
        gm = Remote.new_table(old)
        ann, bob = visitors.sit(gm.invite("Ann"), phone=True), gm.invite("Bob")
    with ServerProcess(tmp_path, "--redis", shared_redis.url) as new:
        ann.press("New address…")
        ann.dialog.get_by_label("The new address").fill(f"Tonight: http://{LAN_NAME}:{new.port}/ see you")
        ann.press("Take my seat there")
        ann.page.wait_for_url(f"**:{new.port}/**")
        expect(ann.page.get_by_role("banner")).to_contain_text("ConnectedAnn")

        lobby = visitors.visit(new)
        lobby.page.get_by_label("A link, or the host key").fill(f"{old.http}/#token={bob.token}")
        lobby.press("Come in")
        expect(lobby.page.get_by_role("banner")).to_contain_text("ConnectedBob")
