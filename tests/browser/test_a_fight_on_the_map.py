"""Fallout on the map, in the page: a whole fight, and what is thrown in one."""

import re

import pytest
from playwright.sync_api import expect

from rollbook_domain.maps.grids import HexGrid
from support.browsers import Remote
from support.map_screen import AtTheMap

HEXES = HexGrid()
SECOND_TAP_ON_THE_MAP = """(button) => button.addEventListener("click", ({clientX, clientY}) => {
    const map = document.querySelector("[role=application]");
    const reach = (event) => { window.reachedTheMap = true; event.stopImmediatePropagation(); };
    window.reachedTheMap = false;
    map.addEventListener("pointerdown", reach, {capture: true, once: true});
    map.dispatchEvent(new PointerEvent("pointerdown", {clientX, clientY, bubbles: true}));
})"""
PARTY = {
    "Mags Calloway": ("Ann", "H&K MP-9"),
    "Tin Lizzie": ("Ann", "Colt 6520"),
    "Doc Ashby": ("Bo", "Colt 6520"),
    "Brick": ("Bo", "Colt 6520"),
}


def wanderer(name, gun):
    return {
        "name": name,
        "attributes": {"ST": 6, "PE": 7, "EN": 8, "CH": 2, "IN": 4, "AG": 8, "LK": 5},
        "tags": ["Small Guns", "Throwing", "First Aid"],
        "items": [
            {"name": gun, "equipped": True},
            {"name": "Metal Armor", "equipped": True},
            {"name": "10mm JHP", "count": 60},
            {"name": "Frag Grenade", "count": 2},
            "Throwing Knife",
        ],
    }


class Raid:
    """Four against eight, with no map yet. Mags acts first."""

    def __init__(self, server):
        self.table = table = Remote.new_table(server, "fallout", name="Water Rights")
        self.seats = {name: table.invite(name) for name in ("Ann", "Bo")}
        for name, (player, gun) in PARTY.items():
            self.seats[player].command("character.create", {"sheet": wanderer(name, gun)})
        for opponent, count in ("Raider", 5), ("Feral Dog", 2), ("Raider Bruiser", 1):
            table.command("npc.add", {"opponent": opponent, "count": count})
        self.ids = {who["name"]: key for key, who in table.query("view")["characters"].items()}
        fight = {"name": "The pumping station", "characters": list(self.ids.values())}
        table.command("encounter.start", fight | {"first": self.ids["Mags Calloway"]})

    def look(self):
        view = self.table.query("view")
        self.encounter, self.characters, self.map = view["encounter"], view["characters"], view["map"]
        self.acting = self.encounter["acting"]
        return self

    def cell_of(self, who):
        return tuple(self.map["positions"][self.ids.get(who, who)])

    def nearest_enemy(self):
        side, here = self.characters[self.acting]["side"], self.cell_of(self.acting)
        standing = [
            self.cell_of(key)
            for key, who in self.characters.items()
            if who["side"] != side and not any(each["helpless"] for each in who["conditions"])
        ]
        return min(standing, key=lambda cell: HEXES.distance(here, cell))

    def step_towards(self, goal, most_points):
        """The best cell that so many action points would reach, if any is better than staying."""
        cells = self.table.query("map.reach", {"character": self.acting})["cells"]
        # A tap on a body or a dropped weapon means something else.
        taken = [*self.map["positions"].values(), *(thing["at"] for thing in self.map["things"].values())]
        free = [(x, y) for x, y, cost in cells if cost <= most_points and [x, y] not in taken]
        ways = [self.cell_of(self.acting), *free]
        best = min(ways, key=lambda cell: HEXES.distance(cell, goal))
        return None if best == ways[0] else best


def take_turn(raid, person, picture=None):
    """Close in, attack the nearest enemy if the rules allow it, and end the turn."""
    who, enemy = raid.acting, raid.nearest_enemy()
    name = raid.characters[who]["name"]
    person.expect_heading("Your turn" if name in PARTY else f"{name}'s turn")
    expect(person.token(name)).to_have_class(re.compile("acting"))
    # Those with guns keep the points for a shot, and raiders stay where they are.
    points = 2 if name in PARTY else 0 if re.fullmatch(r"Raider \d", name) else 6
    if points and (step := raid.step_towards(enemy, points)):
        person.consider(step)
        if picture:
            person.inspect(f"{picture}-move")
        if person.offers("Go"):
            person.confirm(step)
            person.expect_token_at(name, step)
    person.consider(enemy)
    if person.offers("Attack"):
        expect(person.card).to_contain_text("%")
        if picture:
            person.inspect(f"{picture}-aim")
        person.confirm(enemy)
        expect(person.news).to_have_accessible_name(re.compile(f"{name} attacks"))
        if picture:
            person.inspect(f"{picture}-result")
    if raid.look().acting == who:  # A critical miss can end it for them.
        person.use("End turn")
    expect(person.token(name)).not_to_have_class(re.compile("acting"))


@pytest.mark.sends("move", "attack", system="fallout")
def test_four_fight_eight_for_three_rounds_and_nobody_types_a_distance(server, visitors):
    raid = Raid(server)
    gm = AtTheMap(visitors.sit(raid.table))
    players = {
        name: AtTheMap(visitors.sit(seat, phone=True, dark=name == "Bo")) for name, seat in raid.seats.items()
    }
    ann, bo = players.values()
    for person in gm, ann, bo:
        person.page.evaluate("window.typed = 0; addEventListener('input', () => typed++)")
    gm.in_fight("Add a map")
    expect(gm.map).to_be_visible()
    raid.table.command("map.paint", {"terrain": "wall", "cells": [[9, 1], [9, 2], [9, 3], [10, 3], [11, 3]]})
    raid.table.command("map.paint", {"terrain": "mud", "cells": [[8, 11], [9, 11], [9, 12], [10, 12]]})
    start = raid.look().cell_of("Mags Calloway")

    take_turn(raid, ann, "fight")
    assert raid.cell_of("Mags Calloway") != start
    gm.sees("Mags Calloway attacks")
    assert ann.taps <= 5
    assert ann.screen.evaluate("panel => panel.scrollHeight <= panel.clientHeight")

    while raid.look().encounter["round"] <= 3:
        name = raid.characters[raid.acting]["name"]
        take_turn(raid, players[PARTY[name][0]] if name in PARTY else gm)
    gm.inspect("fight-gm")
    waiting = bo if raid.characters[raid.acting].get("owner") != raid.seats["Bo"].seat else ann
    waiting.inspect("fight-waiting")

    assert [person.page.evaluate("typed") for person in (gm, ann, bo)] == [0, 0, 0]
    commits = raid.table.query("log", {"kinds": ["AttackDeclared"], "limit": 100})["commits"]
    assert len(commits) >= 12
    assert not any(commit["command"]["args"].get("distance") for commit in commits)
    for name in raid.ids:
        bo.expect_token_at(name, raid.cell_of(name))

    bo.menu(bo.screen, "Options for the map", "Replay the fight")
    slider = bo.screen.get_by_role("slider", name="Point in the fight")
    slider.fill(str(commits[0]["seq"] - 2))
    bo.expect_token_at("Mags Calloway", start)
    bo.inspect("fight-replay")


@pytest.mark.sends("attack", "stray.settle", "item.pick_up", system="fallout")
def test_a_grenade_is_thrown_at_a_hex_a_miss_is_placed_and_a_knife_is_picked_up(server, visitors):
    raid = Raid(server)
    table, mags = raid.table, raid.ids["Mags Calloway"]
    table.command("option.set", {"option": "typed_dice", "value": True})
    table.command("map.quick", {"distance": 6})
    table.command("map.place", {"character": mags, "at": [3, 5]})
    table.command("map.place", {"character": raid.ids["Brick"], "at": [8, 5]})
    gm = AtTheMap(visitors.sit(table))
    ann = AtTheMap(visitors.sit(raid.seats["Ann"], phone=True))

    def another_turn():
        table.command("turn.end")
        while raid.look().acting != mags:
            table.command("turn.end")

    ann.choose_weapon("Frag Grenade")
    ann.consider([9, 5])
    ann.use("Ready it")
    expect(ann.card).to_contain_text("Also in danger: ")
    expect(ann.card).to_contain_text("Brick")
    ann.inspect("fight-grenade")
    ann.use("Aim and other options")
    ann.submit("Attack", {"Real dice": "90"})
    expect(gm.card).to_contain_text("Frag Grenade")
    gm.tap([8, 5])
    expect(gm.card).to_contain_text("Lands on Brick")
    gm.inspect("fight-stray")
    gm.tap([13, 12])
    expect(gm.card).to_contain_text("Lands on open ground")
    gm.tap([13, 12])
    expect(ann.news).to_have_accessible_name(re.compile("lands at 13,12"))

    another_turn()
    table.command("item.equip", {"character": mags, "item": "Throwing Knife"}, anyway=True)
    table.command("map.place", {"character": raid.ids["Raider 1"], "at": [6, 4]})
    throw = {"character": mags, "target": raid.ids["Raider 1"], "weapon": "Throwing Knife"}
    table.command("attack", throw, anyway=True, faces=[90])
    table.command("map.place", {"character": raid.ids["Raider 1"], "at": [12, 4]})
    another_turn()
    expect(ann.screen).to_contain_text(f"Round {raid.encounter['round']}")
    ann.expect_heading("Your turn")
    (knife,) = raid.map["things"].values()
    expect(ann.map.get_by_role("img", name="Throwing Knife, on the ground")).to_be_visible()
    ann.consider(knife["at"])
    expect(ann.card).to_contain_text("Move 3 hexes")
    ann.inspect("fight-walk")
    ann.confirm(knife["at"])
    ann.expect_token_at("Mags Calloway", knife["at"])
    ann.consider(knife["at"])
    expect(ann.card).to_contain_text("On the ground")
    ann.inspect("fight-knife")
    ann.confirm(knife["at"])
    expect(gm.map.get_by_role("img", name="on the ground")).to_have_count(0)


@pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])
def test_the_demo_opens_on_a_map_that_shows_a_bursts_lane_and_can_be_overruled(server, visitors, phone):
    """The README's picture is the wide one."""
    table = Remote.new_table(server, "fallout", demo=True, name="Water Rights")
    gm = AtTheMap(visitors.sit(table, phone=phone))
    gm.expect_heading("Mags Calloway's turn")
    gm.inspect("demo")
    if not phone:
        gm.panel("Encounter")
    gm.consider([4, 7])
    gm.confirm([4, 7])
    gm.choose_weapon("Burst: H&K MP-9")
    gm.consider([10, 7])
    expect(gm.card).to_contain_text("Also in danger: Feral Dog, Raider Sniper")
    gm.inspect("demo-burst")
    if phone:
        gm.page.set_viewport_size({"width": 812, "height": 375})
        expect(gm.page.get_by_role("tab", name="Map")).to_be_visible()
    gm.consider([14, 5])
    expect(gm.card).to_contain_text("AP")
    assert not gm.offers("Go")
    gm.inspect("demo-refused")
    gm.use("Do it anyway")
    gm.expect_token_at("Mags Calloway", [14, 5])
    table.command("undo")
    gm.expect_token_at("Mags Calloway", [4, 7])


def test_the_fight_screen_keeps_up_with_a_second_tap_a_death_and_a_revision(server, visitors):
    table = Remote.new_table(server, demo=True)
    cast = {who["name"]: key for key, who in table.query("view")["characters"].items()}
    vera, anton = cast["Vera Okafor"], cast["Anton Reyes"]
    gm = AtTheMap(visitors.sit(table))
    gm.expect_heading("Vera Okafor's turn")

    gm.press("Call a check")
    gm.dialog.get_by_role("combobox", name="Skill or attribute").select_option(index=1)
    submit = gm.dialog.get_by_role("button", name="Call for it")
    submit.click(trial=True)
    # Sent as it would arrive just after the dialog has gone, however slow this machine is.
    submit.evaluate(SECOND_TAP_ON_THE_MAP)
    submit.click()
    expect(gm.page.get_by_text("Waiting for")).to_contain_text("Anton Reyes")
    assert gm.page.evaluate("window.reachedTheMap") is False

    table.command("damage", {"character": anton, "amount": 99})
    expect(gm.page.get_by_text("Waiting for")).to_contain_text("Anton Reyes (Dead)")

    first = table.query("log", {"limit": 100})["commits"][6]["seq"]
    tough = {"character": vera, "name": "Tough", "effects": [{"target": "initiative", "value": -5}]}
    table.command(
        "revise", {"edits": [{"op": "insert", "before": first, "name": "condition.add", "args": tough}]}
    )
    expect(gm.news).to_have_accessible_name(re.compile("revises the past"))
    gm.inspect("fight-revised")
    gm.page.keyboard.press("Control+z")
    expect(gm.dialog).to_contain_text("This takes back a change to the past")
    expect(gm.dialog).not_to_contain_text("Struck from the story")
    gm.inspect("undo-a-revision")
    gm.press("Undo")
    expect(gm.page.get_by_role("button", name=re.compile("Just now.*revises the past"))).to_have_count(0)


def test_the_card_counts_a_bursts_hits_though_its_first_bullet_missed(server, visitors):
    raid = Raid(server)
    table, mags = raid.table, raid.ids["Mags Calloway"]
    table.command("map.quick", {"distance": 6})
    ann = AtTheMap(visitors.sit(raid.seats["Ann"], phone=True))
    ann.expect_heading("Your turn")
    burst = {"character": mags, "target": raid.ids["Raider 1"], "mode": "burst"}
    table.command("attack", burst, faces=[95, 10, 10, 10, *[95] * 6])
    expect(ann.news.locator(".hint")).to_have_attribute("data-text", re.compile("^7 misses, 3 hits · "))


def test_the_card_shows_the_attack_that_a_heroism_point_rescued(server, visitors):
    table = Remote.new_table(server, demo=True)
    cast = {who["name"]: key for key, who in table.query("view")["characters"].items()}
    gm = AtTheMap(visitors.sit(table))
    table.command("attack", {"character": cast["Vera Okafor"], "target": cast["Thug 2"]}, faces=[45])
    expect(gm.news).to_have_accessible_name(re.compile("^Just now: Vera Okafor attacks.*45, failure"))
    gm.press("Spend a Heroism Point")
    rescued = re.compile("^Just now: Vera Okafor attacks.*45, success")
    expect(gm.news).to_have_accessible_name(rescued)
    gm.page.reload()
    expect(gm.news).to_have_accessible_name(rescued)
    table.command("undo")
    expect(gm.news).to_have_accessible_name(re.compile("45, failure"))
