"""Real dice in the page: a box for each, and a word in the log about those that went unused."""

import re

from playwright.sync_api import expect

from support.playing import Person, button, fill
from support.remote_stories import Story
from support.wasteland import fight, make, npc, wounds


def test_the_damage_of_a_bullet_that_missed_never_becomes_a_roll_to_hit_an_ally(server, visitors):
    gm = Story(server)
    player = gm.remote.invite("Ann")
    gm("option.set", option="typed_dice", value=True)
    bob = make(gm, holding={"H&K MP-9": 1, "10mm JHP": 60}, owner=player, percents={"Small Guns": 60})
    ally, dummy = make(gm, "Ally", owner=player), npc(gm)
    fight(gm, bob, ally, dummy)

    ann = Person(visitors.sit(player, phone=True))
    ann.in_fight("Attack Dummy")
    ann.dialog.get_by_role("radio", name=re.compile("^Burst")).check()
    fill(ann.dialog, {"Rounds": 3, "Distance in hexes": 2})
    ann.dialog.get_by_text("Others in the way").click()
    fill(ann.dialog, {"In the line of fire, nearest first": ["Ally"]})
    button(ann.dialog, "Type in real dice").click()
    for die, (to_hit, damage) in enumerate([(20, 2), (21, 3), (85, 4)], 1):
        ann.dialog.get_by_label(f"Bob: to hit, d100, die {die}").fill(str(to_hit))
        ann.dialog.get_by_label(f"Damage, d6, die {die}").fill(str(damage))
    ann.dialog.get_by_label("in the lane, d100, die 1").fill("88")
    ann.dialog.get_by_label("Critical miss, d10").scroll_into_view_if_needed()
    ann.inspect("real-dice")
    ann.submit("Attack")

    expect(ann.sees("Bob attacks")).to_contain_text("Typed in and not used: 4 for damage")
    ann.inspect("real-dice-noted")
    assert (wounds(gm, dummy), wounds(gm, ally)) == (2 + 6 + 3 + 6, 0)
