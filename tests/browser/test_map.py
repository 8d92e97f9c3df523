"""The battle map in the page: the GM's tools, and the ways of pointing at it."""

import io
import re

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from support.browsers import Remote
from support.map_screen import AtTheMap


def ambush(server):
    """The Higher Power demo's people, in a new fight with no map, in which Vera acts first."""
    gm = Remote.new_table(server, demo=True)
    view = gm.query("view")
    ids = {each["name"]: key for key, each in view["characters"].items()}
    gm.command("encounter.end")
    everyone = list(ids.values())
    gm.command(
        "encounter.start", {"name": "On the apron", "characters": everyone, "first": ids["Vera Okafor"]}
    )
    seat = view["characters"][ids["Vera Okafor"]]["owner"]
    return gm, Remote(server, gm.query("seat.link", {"seat": seat})["token"]), ids


def laid_out(gm, ids, **cells):
    gm.command("map.set", {"grid": "square", "columns": 14, "rows": 10})
    for name, at in cells.items():
        (who,) = (key for each, key in ids.items() if each.replace(" ", "").startswith(name))
        gm.command("map.place", {"character": who, "at": at})


def map_of(gm):
    return gm.query("view")["map"]


def until(person, holds):
    """For what is only drawn, and has no words to wait for."""
    for _ in range(200):
        if holds():
            return
        person.page.wait_for_timeout(50)
    assert holds()


def floor_plan():
    plan = Image.new("RGB", (700, 500), "#8a9a6b")
    ImageDraw.Draw(plan).rectangle((200, 100, 550, 400), "#b9ab93", "#4a3f33", 12)
    plan.save(file := io.BytesIO(), "PNG")
    return {"name": "plan.png", "mimeType": "image/png", "buffer": file.getvalue()}


@pytest.mark.sends("map.quick", "map.set", "map.paint", "map.place", "map.lift", "map.label", "map.picture")
@pytest.mark.sends("map.remove", "character.side")
def test_the_gm_makes_a_map_with_one_tap_and_then_draws_on_it(server, visitors):
    table, player, ids = ambush(server)
    gm = AtTheMap(visitors.sit(table), "square")
    vera = AtTheMap(visitors.sit(player, phone=True), "square")
    loaded = """async () => {
        const scripts = performance.getEntriesByType("resource").filter(({name}) => name.endsWith(".js"));
        const code = await Promise.all(scripts.map(async ({name}) => (await fetch(name)).text()));
        return code.some((each) => each.includes("Tap a cell to move"));
    }"""
    assert not vera.page.evaluate(loaded)
    gm.in_fight("Add a map")
    expect(vera.token("Thug 1")).to_be_visible()
    assert vera.page.evaluate(loaded)
    expect(gm.token("Marksman")).to_be_visible()
    expect(vera.token("Marksman")).to_have_count(0)

    gm.use("Edit the map")
    gm.use("Size and grid")
    gm.submit("Set", {"Grid": "Squares", "Columns": 20, "Rows": 14})
    gm.use("Wall")
    gm.drag([8, 1], [8, 4], [10, 4])
    walls = {"1": "8.#", "2": "8.#", "3": "8.#", "4": "8.3#"}
    until(gm, lambda: map_of(table)["terrain"] == walls)
    gm.use("Mud")
    gm.drag([2, 12], [6, 12])
    until(gm, lambda: map_of(table)["terrain"] == walls | {"12": "2.5~"})
    table.command("undo")
    assert map_of(table)["terrain"] == walls
    expect(vera.map.locator(".terrain-mud")).to_have_count(0)
    gm.use("Rough")
    gm.drag([12, 11], [15, 11], [15, 12], [11, 12])
    gm.use("Erase")
    gm.tap([8, 2])
    until(gm, lambda: "2" not in map_of(table)["terrain"])

    gm.use("Label")
    for cell, text, secret in ([9, 0], "<b>Hangar</b>", False), ([3, 1], "Trapdoor", True):
        gm.tap(cell)
        gm.submit("Write", {"Label": text, "For the GM only": secret})
    expect(vera.map).to_contain_text("<b>Hangar</b>")
    expect(gm.map).to_contain_text("Trapdoor")
    expect(vera.map).not_to_contain_text("Trapdoor")
    gm.inspect("map-editing")

    gm.use("Place")
    gm.drag(map_of(table)["positions"][ids["Thug 1"]], [12, 2])
    vera.expect_token_at("Thug 1", [12, 2])
    gm.tap([12, 2])
    gm.menu(gm.screen, "More for Thug 1", "Change side")
    gm.submit("Change", {"Its name": "deserters"})
    expect(vera.token("Thug 1, deserters")).to_be_attached()
    gm.menu(gm.screen, "More for Thug 1", "Take off the map")
    expect(vera.token("Thug 1")).to_have_count(0)
    gm.menu(gm.screen, "1 not on the map", "Thug 1")
    gm.tap([8, 1])
    expect(gm.dialog).to_contain_text("wall")
    gm.dismiss()
    gm.menu(gm.screen, "1 not on the map", "Thug 1")
    gm.tap([11, 6])
    vera.expect_token_at("Thug 1", [11, 6])

    gm.use("Picture")
    gm.screen.get_by_label("Choose a picture").set_input_files(floor_plan())
    expect(vera.map.locator("image")).to_be_attached()
    gm.menu(gm.screen, "More for the picture", "Align by numbers")
    gm.submit("Align", {"Cells across the picture": 14})
    assert map_of(table)["alignment"] == {"left": 0, "top": 0, "width": 14_000, "height": 10_000}
    gm.drag([3, 3], [5, 4])
    until(gm, lambda: map_of(table)["alignment"]["left"] == pytest.approx(2000, abs=40))
    gm.inspect("map-picture")
    gm.use("Remove the map")
    gm.submit("Remove")
    expect(vera.screen).to_have_count(0)
    expect(vera.page.get_by_role("region", name="Log", exact=True)).to_be_visible()


def test_a_prepared_map_is_the_gms_alone_until_its_fight_starts(server, visitors):
    table, player, ids = ambush(server)
    table.command("encounter.end")
    table.command("encounter.prepare", {"name": "The gantry", "characters": list(ids.values())})
    gm = AtTheMap(visitors.sit(table, phone=True, dark=True), "square")
    vera = AtTheMap(visitors.sit(player), "square")
    gm.menu(gm.panel("Encounter"), "Options for The gantry", "Add a map")
    gm.expect_heading("The gantry")
    (prepared,) = table.query("view")["prepared_maps"].values()
    gm.tap(prepared["positions"][ids["Thug 1"]])
    gm.tap([7, 2])
    gm.expect_token_at("Thug 1", [7, 2])
    gm.inspect("map-prepared")
    expect(vera.screen).to_have_count(0)
    gm.use("Done")
    gm.in_fight("Start The gantry")
    gm.submit("Start", {"The hidden lie in wait": True})
    vera.expect_token_at("Thug 1", [7, 2])
    expect(gm.order.filter(has_text="Marksman")).to_contain_text("Lying in wait")


@pytest.mark.sends("map.ping")
@pytest.mark.sends("move", "attack", system="higher-power")
def test_a_turn_is_played_by_keyboard_and_a_quick_second_press_does_nothing(server, visitors):
    table, player, ids = ambush(server)
    laid_out(table, ids, Vera=[2, 2], Thug1=[9, 2], Anton=[2, 6])
    table.command("map.paint", {"cells": [[5, 6]], "terrain": "wall"})
    gm = AtTheMap(visitors.sit(table, phone=True), "square")
    vera = AtTheMap(visitors.sit(player, dark=True), "square")

    def press(*keys):
        for key in keys:
            vera.map.press(key)

    press("ArrowRight", "ArrowDown", "Enter")
    expect(vera.card).to_contain_text("Move 1 yard")
    press("Escape", "ArrowRight")
    vera.pause()
    # Sent together, so that a slow machine cannot space them out.
    vera.map.evaluate("""async (map) => {
        const presses = [0, 1].map(() => new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
        map.dispatchEvent(presses[0]);
        const offered = () => document.querySelector(".map-card .primary:not([aria-busy])");
        while (!offered()) await new Promise(requestAnimationFrame);
        map.dispatchEvent(presses[1]);
    }""")
    expect(vera.card).to_contain_text("Move 2 yards")
    vera.inspect("map-keyboard")
    assert map_of(table)["positions"][ids["Vera Okafor"]] == [2, 2]
    press("Enter")
    gm.expect_token_at("Vera Okafor", [4, 3])

    for _ in range(3):
        press("n")
        if "Thug 1" in vera.map.locator("p[aria-live]").inner_text():
            break
    press("p")
    expect(gm.map).to_contain_text("points at column 9, row 2")
    gm.inspect("map-ping")
    press("Enter")
    expect(vera.card).to_contain_text("%")
    expect(vera.card).to_contain_text("5 yards")
    vera.pause()
    press("Enter")
    expect(gm.news).to_have_accessible_name(re.compile("Vera Okafor attacks Thug 1"))

    gm.use("Ruler")
    gm.tap([2, 6])
    gm.tap([8, 6])
    expect(gm.card).to_contain_text("6 yards")
    expect(gm.card).to_contain_text("A wall is in the way")
    gm.inspect("map-ruler")


def test_fingers_pan_and_pinch_and_neither_is_taken_for_a_tap(server, visitors):
    table, player, ids = ambush(server)
    laid_out(table, ids, Vera=[2, 2], Thug1=[9, 2])
    vera = AtTheMap(visitors.sit(player, phone=True), "square")
    session = vera.page.context.new_cdp_session(vera.page)

    def touch(*moments):
        for place, points in enumerate(moments):
            fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
            kind = "touchMove" if place else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    (x, y), (right, _) = vera.where([4, 4]), vera.where([5, 4])
    touch([(x, y)], [(x + 20, y)], [(x + 40, y + 30)])
    assert vera.where([4, 4]) == pytest.approx((x + 40, y + 30), abs=2)
    x, y, cell = x + 40, y + 30, right - x
    touch([(x - 40, y), (x + 40, y)], [(x - 60, y), (x + 60, y)], [(x - 80, y), (x + 80, y)])
    assert vera.where([4, 4]) == pytest.approx((x, y), abs=3)
    assert vera.where([5, 4])[0] - x == pytest.approx(2 * cell, abs=3)
    expect(vera.card).to_have_count(0)

    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(vera.map).to_contain_text("points at column 4, row 4")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(vera.card).to_have_count(0)


def call_a_check(table, ids, person):
    """Its notice comes above the map."""
    table.command("check.call", {"characters": [ids["Vera Okafor"]], "skill": "Perception"})
    expect(person.notices).to_contain_text("Perception")


@pytest.mark.parametrize("steered", [False, True])
def test_the_map_stays_under_the_finger_while_a_notice_comes_and_goes(server, visitors, steered):
    table, player, ids = ambush(server)
    laid_out(table, ids, Vera=[2, 4], Thug1=[9, 4])
    vera = AtTheMap(visitors.sit(player, phone=True), "square")
    if steered:
        vera.map.press("-")
    table.command("map.place", {"character": ids["Thug 1"], "at": [4, 4]})  # which would now frame closer
    vera.expect_token_at("Thug 1", [4, 4])

    def places():
        return [*vera.where([3, 5]), *vera.where([6, 7])]

    before = pytest.approx(places(), abs=1)
    x, y = vera.where([3, 5])
    vera.consider([3, 5])
    vera.inspect("map-before-a-notice")
    call_a_check(table, ids, vera)
    assert places() == before
    vera.inspect("map-under-a-notice")
    table.command("undo")
    expect(vera.notices).not_to_contain_text("Perception")
    assert places() == before

    vera.pause()
    vera.page.mouse.move(x, y)
    # A slow machine must not make the press a long one.
    vera.page.evaluate("""() => {
        const later = setTimeout;
        window.setTimeout = (run, ms, ...more) => later(run, ms === 600 ? 60_000 : ms, ...more);
    }""")
    vera.page.mouse.down()
    call_a_check(table, ids, vera)
    assert places() == before
    vera.page.mouse.up()
    vera.expect_token_at("Vera Okafor", [3, 5])


def test_whoever_a_notice_covers_comes_back_into_sight_once_no_action_is_half_made(server, visitors):
    table, player, ids = ambush(server)
    table.command("map.set", {"grid": "square", "columns": 8, "rows": 16})
    for name, at in (("Vera Okafor", [2, 0]), ("Thug 1", [4, 15])):
        table.command("map.place", {"character": ids[name], "at": at})
    vera = AtTheMap(visitors.sit(player, phone=True), "square")
    token = vera.token("Vera Okafor")
    before = vera.where([3, 5])
    vera.consider([3, 5])
    call_a_check(table, ids, vera)
    expect(token).not_to_be_in_viewport(ratio=0.5)
    assert vera.where([3, 5]) == pytest.approx(before, abs=1)
    vera.map.press("Escape")
    expect(token).to_be_in_viewport(ratio=0.99)

    table.command("undo")
    expect(vera.notices).not_to_contain_text("Perception")
    vera.map.press("0")
    assert vera.where([3, 5]) == pytest.approx(before, abs=1)
    call_a_check(table, ids, vera)
    vera.page.wait_for_timeout(100)
    expect(token).to_be_in_viewport(ratio=0.99)


def test_a_resized_window_and_a_change_of_panel_frame_the_map_again(server, visitors):
    table, player, ids = ambush(server)
    laid_out(table, ids, Vera=[2, 4], Thug1=[12, 4])
    vera = AtTheMap(visitors.sit(player, phone=True), "square")

    def cell_px():
        return vera.where([3, 4])[0] - vera.where([2, 4])[0]

    far = cell_px()
    table.command("map.place", {"character": ids["Thug 1"], "at": [4, 4]})
    vera.expect_token_at("Thug 1", [4, 4])
    vera.panel("Log")
    vera.panel("Map")
    near = cell_px()
    assert near > far
    vera.page.set_viewport_size({"width": 390, "height": 500})
    assert cell_px() < near


def test_the_map_counts_one_yard_and_two_failures(server, visitors):
    table, player, ids = ambush(server)
    laid_out(table, ids, Vera=[2, 4], Thug1=[9, 4])
    vera = AtTheMap(visitors.sit(player, phone=True), "square")
    both = [ids["Vera Okafor"], ids["Anton Reyes"]]
    table.command("contest.start", {"characters": both, "attribute": "MS"}, faces=[90, 90])
    expect(vera.news.locator(".hint")).to_have_attribute("data-text", re.compile("^2 failures"))
    for cell, far in (([3, 4], "1 yard"), ([4, 4], "2 yards")):
        vera.consider(cell)
        expect(vera.map.locator(".map-tag")).to_have_attribute("data-text", far)
