"""The extension, with the real SDK, in a stand-in for an Owlbear Rodeo room."""

import json
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsers import LAN_NAME, Remote, Tab
from support.servers import ServerProcess
from support.sites import static_site

CELL = 150
KEY = "rollbook/character"


@pytest.fixture(scope="module")
def rooms():
    with static_site(Path(__file__).parent) as site:
        yield site


@pytest.fixture(scope="module")
def server(chromium, rooms, tmp_path_factory):
    """A private window gives a frame no storage unless it is of the same site, as the first of these is."""
    origins = (f"--frame-origin=http://{host}:{rooms.port}" for host in (LAN_NAME, "127.0.0.1"))
    with ServerProcess(tmp_path_factory.mktemp("data"), *origins) as running:
        yield running


def token(name, x, y=0, character=None, visible=True):
    metadata = {"another/extension": 1} | ({KEY: character} if character else {})
    place = {"position": {"x": x * CELL, "y": y * CELL}, "layer": "CHARACTER", "visible": visible}
    return {"id": name, "type": "IMAGE", "name": name, "metadata": metadata, **place}


class Room:
    def __init__(self, page, server, items):
        self.page, self.server = page, server
        self.change(items=items)
        page.evaluate("install", f"http://{LAN_NAME}:{server.port}/owlbear/manifest.json")
        self.popover = Tab(page.query_selector("iframe").content_frame())

    def change(self, **changes):
        self.page.evaluate("change", changes)

    def enter(self, link):
        self.popover.page.get_by_label("Your seat's link").fill(link)
        self.popover.press("Take my seat")

    def sit(self, remote):
        self.enter(f" {self.server.http}/#token={remote.token} ")
        self.popover.wait_until_seated()
        return self

    @property
    def map(self):
        return self.popover.panel("Map")

    def range_to(self, name):
        return self.map.get_by_role("listitem").filter(has_text=name)

    def bind(self, name, character):
        self.change(selection=[name])
        self.map.get_by_label(f"“{name}” stands for").select_option(label=character)

    def wait_for_binding(self, name, character):
        check = "([id, key, it]) => (room.items.find((each) => each.id === id).metadata[key] ?? null) === it"
        self.page.wait_for_function(check, arg=[name, KEY, character])

    @property
    def heard(self):
        """All that the extension has told the room."""
        return json.dumps(self.page.evaluate("room.heard"))


@pytest.fixture
def room(visitors, rooms, server):
    def opened(*items, host=LAN_NAME):
        return Room(visitors.visit(rooms, "owlbear_room.html", host=host).page, server, list(items))

    return opened


def demo(server, system="higher-power"):
    gm = Remote.new_table(server, system, demo=True)
    view = gm.query("view")
    gm.ids = {each["name"]: key for key, each in view["characters"].items()}
    gm.view = view
    return gm


def player_of(gm, character):
    return Remote(
        gm.server, gm.query("seat.link", {"seat": gm.view["characters"][character]["owner"]})["token"]
    )


def test_a_player_joins_binds_a_token_and_attacks_from_the_map(server, room):
    gm = demo(server)
    vera = player_of(gm, gm.ids["Vera Okafor"])
    here = room(token("Pilot", 0), token("Brute", 7, 3, gm.ids["Thug 2"])).sit(vera)
    expect(here.popover.entry("The hangar doors stand open")).to_be_visible()
    expect(here.popover.panel("Encounter")).to_contain_text("Vera Okafor's turn")
    expect(here.popover.panel("Characters")).to_contain_text("Vera Okafor")

    here.bind("Pilot", "Vera Okafor")
    here.wait_for_binding("Pilot", gm.ids["Vera Okafor"])
    assert here.page.evaluate("room.items[0].metadata['another/extension']") == 1
    expect(here.range_to("Thug 2")).to_contain_text("7 m")
    assert here.popover.accessibility_faults() == []
    here.popover.press("Attack Thug 2")
    here.popover.press("Attack")
    expect(here.popover.dialog).to_have_count(0)
    expect(here.popover.entry("Vera Okafor attacks Thug 2")).to_be_visible()
    assert vera.token.rpartition(".")[2] not in here.heard


def test_a_fallout_attack_is_at_the_distance_measured_to_its_target(server, room):
    gm = demo(server, "fallout")
    gm.command("map.remove")
    mags = player_of(gm, gm.ids["Mags Calloway"])
    placed = {"Mags Calloway": (0, 0), "Raider 2": (20, 4), "Feral Dog": (1, 1), "Doc Ashby": (3, 0)}
    here = room(*(token(name, *place, gm.ids[name]) for name, place in placed.items())).sit(mags)
    here.change(scale=[5, "ft"])
    expect(here.range_to("Raider 2")).to_contain_text("100 ft")
    here.popover.press("Attack Feral Dog")
    hexes = here.popover.dialog.get_by_label("Distance in hexes", exact=True)
    expect(hexes).to_have_value("1")
    here.popover.dialog.get_by_role("radio", name="Raider 2").check()
    expect(hexes).to_have_value("30")  # 100 ft is 30.48 m
    here.popover.press("Attack")
    expect(here.popover.dialog).to_have_count(0)
    (commit,) = gm.query("log", {"before": 10**6, "limit": 1})["commits"]
    sent = commit["command"]["args"]
    assert (sent["target"], sent["distance"]) == (gm.ids["Raider 2"], 30)


def test_a_hidden_character_is_in_no_metadata_until_revealed(server, room):
    gm = demo(server)
    marksman = gm.ids["Marksman"]
    here = room(token("Pilot", 0, 0, gm.ids["Vera Okafor"]), token("Shadow", 9)).sit(gm)
    here.bind("Shadow", "Marksman (hidden)")
    expect(here.range_to("Marksman")).to_contain_text("9 m")
    with here.popover.page.expect_navigation():
        here.popover.page.evaluate("location.reload()")
    here.popover.wait_until_seated()
    expect(here.range_to("Marksman")).to_contain_text("9 m")
    for secret in (marksman, "Marksman", gm.token.rpartition(".")[2], "UPDATE_ITEMS"):
        assert secret not in here.heard

    gm.command("character.reveal", {"character": marksman})
    here.wait_for_binding("Shadow", marksman)
    gm.command("undo")
    here.wait_for_binding("Shadow", None)
    expect(here.range_to("Marksman")).to_contain_text("hidden")


def test_a_player_learns_nothing_from_unseen_tokens_or_forged_metadata(server, room):
    gm = demo(server)
    here = room(
        token("Pilot", 0, 0, gm.ids["Vera Okafor"]),
        token("Seen", 2, 0, gm.ids["Thug 1"]),
        token("Unseen", 3, 0, gm.ids["Thug 2"], visible=False),
        token("Guess", 4, 0, gm.ids["Marksman"]),
        token("Odd", 5, 0, "constructor"),
        token("Odder", 6, 0, {"a": "map"}),
    ).sit(player_of(gm, gm.ids["Vera Okafor"]))
    expect(here.map.get_by_role("listitem")).to_have_text(["2 mThug 1 badly woundedAttack"])


def test_a_token_that_the_room_will_not_change_is_said_so(server, room):
    gm = demo(server)
    here = room(token("Pilot", 0)).sit(gm)
    here.change(locked=True)
    here.bind("Pilot", "Vera Okafor")
    expect(here.map.get_by_role("alert")).to_contain_text("did not let you")
    expect(here.map.get_by_label("stands for")).to_have_value("")


def test_it_follows_the_scene_and_the_theme(server, room):
    gm = demo(server)
    pilot = token("Pilot", 0, 0, gm.ids["Vera Okafor"])
    here = room(pilot).sit(gm)
    expect(here.popover.page.locator("html")).to_have_attribute("data-theme", "dark")
    here.change(ready=False, mode="LIGHT")
    expect(here.map).to_contain_text("Open a scene")
    expect(here.popover.page.locator("html")).to_have_attribute("data-theme", "light")
    here.change(ready=True, items=[pilot, token("Brute", 2, 0, gm.ids["Thug 1"])])
    expect(here.range_to("Thug 1")).to_contain_text("2 m")
    here.change(items=[pilot, token("Brute", 4, 0, gm.ids["Thug 1"])], scale=[5, "ft"])
    expect(here.range_to("Thug 1")).to_contain_text("20 ft")


def test_a_wrong_link_is_refused_and_a_seat_can_be_left(server, room):
    here, gm = room(), demo(server)
    here.enter(f"{server.http}/#key=the-hosts-link")
    expect(here.popover.page.get_by_role("alert")).to_contain_text("not a seat's link")
    here.enter(f"{server.http}/#token=nonsense")
    expect(here.popover.page.get_by_role("alert")).to_contain_text("does not open any seat")
    here.sit(gm).popover.press("Leave")
    expect(here.popover.page.get_by_label("Your seat's link")).to_be_visible()
    assert gm.token not in here.popover.page.evaluate("JSON.stringify(localStorage)")


def test_it_works_and_says_so_where_a_frame_may_store_nothing(server, room):
    here = room(host="127.0.0.1")
    expect(here.popover.page.get_by_text("will ask for it again")).to_be_visible()
    expect(here.sit(demo(server)).popover.entry("The hangar doors stand open")).to_be_visible()


def test_a_line_sent_while_the_server_is_down_is_said_once(server, room):
    gm = demo(server)
    here = room().sit(gm)
    server.kill()
    try:
        expect(here.popover.page.get_by_text("The server is not answering")).to_be_visible()
        here.popover.chat("through the dark")
    finally:
        server.start()
    expect(here.popover.entry("through the dark")).to_be_visible()
    assert len(gm.query("log", {"search": "through the dark"})["commits"]) == 1


@pytest.mark.parametrize(
    ("framer", "path", "shown"),
    [("127.0.0.1", "/owlbear/", True), ("127.0.0.1", "/", False), ("localhost", "/owlbear/", False)],
)
def test_only_the_extension_may_be_framed_and_only_by_a_named_origin(
    browser, rooms, server, framer, path, shown
):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://{framer}:{rooms.port}/owlbear_room.html")
        load = "(src) => new Promise((done) => Object.assign(frame, { onload: () => done(), src }))"
        page.evaluate(load, f"http://{LAN_NAME}:{server.port}{path}")
        assert page.frames[1].url.startswith("http") == shown


def test_all_that_the_manifest_names_is_served_to_other_origins(server):
    with urllib.request.urlopen(f"{server.http}/owlbear/manifest.json") as answer:
        manifest = json.load(answer)
    assert manifest["manifest_version"] == 1
    for path in (manifest["icon"], manifest["action"]["icon"], manifest["action"]["popover"]):
        with urllib.request.urlopen(server.http + path) as answer:
            assert answer.headers["Access-Control-Allow-Origin"] == "*"
