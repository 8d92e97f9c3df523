"""Fallout's dialogs and prompts where there is a map. In the demo, Mags has the turn, and stands at 4,5."""

from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button, fill

MAGS, DOC = "Mags Calloway", "Doc Ashby"


def test_the_map_measures_and_suggests_and_the_gm_overrules(server, visitors):
    table = Remote.new_table(server, "fallout", demo=True)
    ids = {each["name"]: key for key, each in table.query("view")["characters"].items()}
    gm = Person(visitors.sit(table))

    table.command("move", {"character": ids[MAGS], "to": [5, 5]})
    gm.on_entry(f"{MAGS} moves", "Amend")
    gm.submit("Amend", {"Column": 4, "Row": 7})
    gm.in_fight("Attack Raider 2")
    fill(gm.dialog, {"Fire": "Burst", "Rounds": 3})
    expect(gm.dialog).to_contain_text("6 hexes away. Also in danger: Feral Dog, Raider Sniper.")
    expect(gm.dialog.get_by_label("Distance in hexes", exact=True)).to_be_hidden()
    gm.dialog.get_by_text("Overrule the map").click()
    fill(gm.dialog, {"Spare": ["Raider Sniper"]})
    gm.inspect("fallout-overruling")
    gm.submit("Attack", {"Real dice": "95 " * 12})
    expect(gm.sees("to hit Feral Dog")).not_to_contain_text("to hit Raider Sniper")

    table.command("perk.take", {"character": ids[DOC], "perk": "Leader"}, anyway=True)
    expect(gm.sheet(MAGS)).to_contain_text("On the map: Near a leader.")

    swap = {"character": ids[DOC], "old": "Good Natured", "new": "Jinxed"}
    table.command("trait.swap", swap, anyway=True)
    expect(gm.notices).to_contain_text(f"Near a jinx? {MAGS}")
    gm.inspect("fallout-jinx")
    button(gm.notices, "Apply").click()
    expect(gm.notices).to_be_empty()
    table.command("map.place", {"character": ids[MAGS], "at": [15, 4]})
    expect(gm.notices).to_contain_text(f"Near a jinx no longer? {MAGS}")
    button(gm.notices, "Leave it").click()
    expect(gm.notices).to_be_empty()
