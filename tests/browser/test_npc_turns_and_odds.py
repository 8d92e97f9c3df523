"""A GM runs eight raiders, and asks for the odds."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.map_screen import AtTheMap
from support.playing import Person, button
from support.wasteland import sheet_of

PLAY, PLAY_ALL = "Play this turn", "Play all until a player's turn"


def raid(server, raiders, health=None):
    """The raiders all act before Vera does."""
    table = Remote.new_table(server, "fallout")
    ann = table.invite("Ann")
    gear = [{"name": "AK-112", "equipped": True}, {"name": "5mm FMJ", "count": 96}]
    sheet = sheet_of("Vera", {"PE": 4, "EN": 6}, items=gear, progress={})
    vera = table.command("character.create", {"sheet": sheet, "owner": ann.seat}, anyway=True)["character"]
    for value, to in (("max_health", health), ("Small Guns", 90)):
        table.command("correct", {"character": vera, "value": value, "to": to, "reason": "set up"})
    awake = [{"target": "criticals_against", "op": "set", "value": 0}]  # or she might lose her turn
    table.command("condition.add", {"character": vera, "name": "Charmed", "effects": awake})
    mob = table.command("npc.add", {"opponent": "Raider", "count": raiders})["characters"]
    encounter = table.command("encounter.prepare", {"name": "The raid", "characters": [*mob, vera]})
    return table, ann, encounter


@pytest.mark.sends("turn.play", "character.tactic")
def test_a_gm_runs_a_round_of_eight_raiders_in_at_most_twelve_taps(server, visitors):
    table, ann, encounter = raid(server, 8, health=2000)
    table.command("encounter.start", encounter)
    gm, player = Person(visitors.sit(table, phone=True)), Person(visitors.sit(ann))
    gm.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    view = table.query("view")
    order = [view["characters"][each]["name"] for each in view["encounter"]["order"]]

    panel = gm.panel("Encounter")
    proposal = panel.get_by_role("status", name="Proposed turn")
    expect(proposal).to_have_text(re.compile(r"Shoot Vera, \d+%"))
    gm.inspect("proposed-turn")
    for name in order[:8]:
        expect(panel.get_by_role("heading", name=f"{name}'s turn")).to_be_visible()
        button(panel, PLAY).click()
    expect(panel.get_by_role("heading", name="Vera's turn")).to_be_visible()
    assert 8 <= gm.page.evaluate("taps") <= 12
    expect(button(panel, PLAY)).to_have_count(0)
    for name in order[:8]:
        player.sees(f"{name} attacks Vera")
    expect(player.page.get_by_role("status", name="Proposed turn")).to_have_count(0)

    # The next round is on a map, in one tap.
    table.command("turn.end")
    table.command("map.quick", {"distance": 8})
    at_map = AtTheMap(gm)
    gm.page.get_by_role("tab", name="Map").click()
    gm.menu(at_map.screen, f"Tactic of {order[0]}", "Keep out of it")
    expect(at_map.screen.get_by_role("status", name="Proposed turn")).to_have_text("Wait")
    gm.menu(at_map.screen, f"Tactic of {order[0]}", "For several")
    gm.submit("Set", {"Tactic": "Weakest foe", "Who": [order[1]]})
    expect(at_map.screen.get_by_role("status", name="Proposed turn")).to_contain_text(re.compile("Vera|Move"))
    gm.inspect("proposed-turn-on-the-map")
    at_map.use(PLAY_ALL)
    player.expect_turn("Vera")
    run = player.sees(f"It is {order[7]}'s turn")
    expect(run).to_contain_text(f"It is {order[1]}'s turn")
    player.inspect("played-turns")

    gm.on_entry(f"It is {order[7]}'s turn", "Amend")
    gm.inspect("amending-played-turns")
    gm.submit("Amend", {"Tactic": "Keep out of it"})
    expect(gm.sees("amended")).not_to_contain_text("attacks")


def test_a_phone_follows_an_ambush_and_the_gm_is_offered_its_end(server, visitors):
    table, ann, encounter = raid(server, 3, health=2000)
    cast = {who["name"]: key for key, who in table.query("view")["characters"].items()}
    vera = cast.pop("Vera")
    table.command("group.hide", {"characters": list(cast.values())})
    table.command("encounter.start", {**encounter, "first": vera})
    table.command("map.quick", {"distance": 12})
    gm, player = Person(visitors.sit(table)), AtTheMap(visitors.sit(ann, phone=True))
    expect(player.token("Vera")).to_be_in_viewport()
    table.command("group.reveal", {"characters": list(cast.values())})
    for name in cast:
        expect(player.token(name)).to_be_in_viewport()

    panel = gm.panel("Encounter")
    gm.menu(panel, "Options for Vera", "Let this turn play itself")
    expect(player.news).to_have_accessible_name(re.compile("Vera (attacks|moves)"))
    expect(button(gm.page, "End the fight")).to_have_count(0)

    table.command("group.damage", {"characters": list(cast.values()), "amount": 100})
    expect(button(panel, "End the fight")).to_be_visible()
    expect(button(player.page, "End the fight")).to_have_count(0)
    gm.inspect("a-decided-fight")
    AtTheMap(gm).use("End the fight")
    expect(panel).to_contain_text("The raid is over")


def test_of_a_run_of_turns_a_phone_tells_those_that_hurt_its_character(server, visitors):
    table, ann, encounter = raid(server, 2, health=2000)
    table.command("encounter.start", encounter)
    table.command("map.quick", {"distance": 4})
    view = table.query("view")
    first, second, _ = (view["characters"][each]["name"] for each in view["encounter"]["order"])
    player = AtTheMap(visitors.sit(ann, phone=True))
    expect(player.screen).to_contain_text("1 more before your turn.")
    table.command("turn.play", {"all_npcs": True}, faces=[90, 10, 6])
    expect(player.news).to_have_accessible_name(re.compile(f"Just now: {second} attacks Vera.*Vera takes"))
    player.sees(f"{first} attacks Vera")


@pytest.mark.parametrize("phone", [False, True])
def test_the_odds_are_fetched_when_asked_for_and_can_be_stopped(server, visitors, phone):
    table, _, _ = raid(server, 2, health=45)
    gm, scripts = Person(visitors.sit(table, phone=phone, dark=phone)), []
    panel = gm.panel("Encounter")
    gm.page.on("request", lambda request: scripts.append(request.url))
    gm.menu(panel, "Options for The raid", "Odds")
    winners = gm.dialog.get_by_role("list", name="Who wins")
    expect(winners).to_contain_text(re.compile(r"party win.?\d+% \d+\u2013\d+%"), timeout=70_000)
    assert any(each.endswith(".js") for each in scripts)
    expect(gm.dialog).to_contain_text("Real players will do better")
    expect(gm.dialog.get_by_role("row", name="Vera")).to_contain_text("%")
    expect(gm.dialog.get_by_role("img", name="Shots by party")).to_be_visible()
    gm.inspect("odds")
    gm.dialog.get_by_text("Read one fight").click()
    expect(gm.dialog.get_by_text("Vera attacks Raider").first).to_be_visible()
    gm.press("1,000 fights")
    gm.press("Stop")
    expect(gm.dialog).to_contain_text("was stopped")
