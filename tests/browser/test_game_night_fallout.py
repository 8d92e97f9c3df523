"""A whole night of Fallout. Expected figures are worked out from the rules."""

import pytest
from playwright.sync_api import expect

from support.game_night import GameNight
from support.game_night.fight import RAIDERS
from support.playing import button, fill
from support.servers import ServerProcess

VETERAN = """
system = "fallout"
name = "{name}"
attributes = {{ ST = 5, PE = 10, EN = 5, CH = 3, IN = 5, AG = 8, LK = 4 }}
tags = ["Small Guns", "First Aid", "Sneak"]
items = [{{ name = "Colt 6520", equipped = true }}, {{ name = "10mm JHP", count = 24 }}]
"""
SMALL_GUNS = 5 + 4 * 8 + 20


class FalloutNight(GameNight):
    title, sniper, veteran = "Fallout", "Caravan Guard", VETERAN
    homebrew = (
        {"Kind": "Skills", "Start from": "Sneak", "Name": "Scavenging"},
        {"Kind": "Items", "Start from": "Colt 6520", "Name": "Pipe Pistol"},
    )
    skill = ("Throwing", 4 * 7 + 20)
    tie_breaks = "6 5 4 3 2 1"
    full_health = 15 + 5 + 2 * 5
    critical_damage = 3 * (2 + 6)  # to the head
    raiders_dice, raiders_damage = "30 2 5", 2 + 1  # a punch, whose 10% chance of a knockdown comes up

    def build_ida(self):
        ben = self.ben
        fill(ben.dialog, {"Name": "Ida", "Race": "Ghoul", "Charisma": 9})
        expect(ben.dialog).to_contain_text("Charisma 9 is over the starting cap of 8")
        fill(ben.dialog, {"Race": "Human", "Charisma": 3, "Perception": 9, "Agility": 7})
        expect(ben.dialog).to_contain_text("Attribute points: 1 left of 40")
        ben.dialog.get_by_role("tab", name="Skills").tap()
        fill(ben.dialog, {"Throwing": True, "Scavenging": True, "Small Guns": True})
        fill(ben.dialog, {"Specialize": "Small Guns", "Points off Small Guns": 10})
        expect(ben.dialog).to_contain_text("73% in it, and 43% otherwise")
        ben.press("Next: Gear")
        fill(ben.dialog, {"Starting gear": "Frag Grenade"})
        for material in ("Scrap Metal", "Gunpowder"):
            fill(ben.dialog, {"Starting gear": material})
        ben.submit("Create")

    def break_a_limit(self):
        fill(self.gm.dialog, {"Strength": 10, "Luck": 10})

    def aim_a_critical(self):
        aims = self.ann.dialog.get_by_role("group", name="Aim")
        expect(aims).to_contain_text(f"Unaimed {SMALL_GUNS}% 5 AP")
        expect(aims).to_contain_text(f"Head {SMALL_GUNS - 40}% 6 AP")
        aims.get_by_role("radio", name="Head").check()
        self.ann.submit("Attack", {"Real dice": "5 2"})

    def real_dice(self):
        gm, ben, caught = self.gm, self.ben, RAIDERS[2:]
        ben.in_fight("Attack Raider 3")
        ben.submit("Attack", {"Also in the blast": caught[1:], "Real dice": "20 1"})
        for raider in caught:
            self.expect_health(raider, 40 - (1 + 22))
        expect(gm.sees("Frag Grenade")).to_contain_text("typed in")
        gm.press("Undo (Ctrl+Z)")
        gm.submit("Undo")
        for raider in caught:
            self.expect_health(raider, 40)
        expect(ben.order.filter(has_text="Ida")).to_contain_text("8 AP")

    def the_sniper_fires(self):
        super().the_sniper_fires()
        self.gm.sees("the weapon jams")
        expect(button(self.gm.panel("Encounter"), "Unjam")).to_be_visible()

    def armor_was_forgotten(self):
        expect(self.ben.order.filter(has_text="Vera")).to_contain_text("Knocked down")
        super().armor_was_forgotten()

    def patch_up(self):
        ann, ben = self.ann, self.ben
        sheet = ann.sheet("Vera", "Gear")
        expect(sheet).not_to_contain_text("Knocked down")  # it ended with the fight
        button(sheet, "Reload").click()
        expect(sheet).to_contain_text("10mm JHP \N{MULTIPLICATION SIGN} 11")
        button(sheet, "Treat").click()
        ann.submit("Treat", {"Real dice": "10 1 5"})
        ann.expect_figure("Vera", "Health", self.health + 5 + 1)

        ben.menu(ben.sheet("Ida"), "More actions", "Build")
        ben.submit("Build", {"What": "10mm JHP", "Real dice": "90"})
        ben.menu(ben.sheet("Ida"), "More actions", "Build")
        fill(ben.dialog, {"What": "10mm JHP"})
        expect(ben.odds).to_contain_text("until tomorrow")
        ben.dismiss()

    def xp_is_spent(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        button(gm.roster(), "Award XP").click()
        gm.submit("Award", {"Amount each": 3000})
        expect(ann.sheet("Vera", "Advance")).to_contain_text(f"{2 * (5 + 2 * 5)} skill points and 1 perk")
        button(ann.panel("Characters"), "Raise Small Guns").click()
        button(ben.sheet("Ida", "Advance"), "Take Awareness").tap()
        fill(ann.dialog, {"To": f"{SMALL_GUNS + 10}%, for 5 points"})
        button(ann.dialog, "Raise").dblclick()
        expect(ann.panel("Characters")).to_contain_text("25 skill points and 1 perk")
        expect(ben.panel("Characters")).to_contain_text("30 skill points to spend")

    def a_house_rule_changes(self):
        ann = self.ann
        button(ann.sheet("Vera"), "Attack").click()
        fill(ann.dialog, {"Target": "Raider 3", "Distance in hexes": 19 + (2 * 10 - 1) + 2})
        expect(ann.odds).to_contain_text(f"{SMALL_GUNS + 10 - 2 * 3}%")
        self.change_rule("What each hex too far takes off", 10)
        expect(ann.odds).to_contain_text(f"{SMALL_GUNS + 10 - 2 * 10}%")
        ann.dismiss()
        ann.expect_figure("Vera", "Level", 3)


@pytest.mark.sends("character.lend", "check.call", "damage", "encounter.end", "encounter.join")
@pytest.mark.sends("encounter.prepare", "encounter.reorder", "encounter.start", "item.give", "npc.add")
@pytest.mark.sends("rest", "turn.delay", "turn.end", "xp.award")
@pytest.mark.sends("build", "check", "perk.take", "skill.raise", system="fallout")
def test_a_night_of_fallout(visitors, tmp_path):
    with ServerProcess(tmp_path) as server:
        FalloutNight(server, visitors).play()
