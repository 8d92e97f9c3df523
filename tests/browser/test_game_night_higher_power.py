"""A whole night of Higher Power. Expected figures are worked out from the rules."""

import pytest
from playwright.sync_api import expect

from support.game_night import GameNight
from support.playing import button, fill
from support.servers import ServerProcess

VETERAN = """
system = "higher-power"
name = "{name}"
attributes = {{ MS = 3, BD = 4, QU = 6, IQ = 4, IN = 4, RS = 3, PR = 3, CH = 3 }}
skills = {{ Pistols = 8, Run = 6 }}
items = [{{ name = "Revolver", equipped = true }}]
"""


class HigherPowerNight(GameNight):
    title, sniper, veteran = "Higher Power", "Marksman", VETERAN
    homebrew = (
        {"Kind": "Skills", "Start from": "Climb", "Name": "Wing Walking"},
        {"Kind": "Items", "Start from": "Revolver", "Name": "Flare Pistol", "Damage": "3d4"},
    )
    skill = ("Climb", 4 * 5 + 8)
    full_health = 2 * 4 + 3
    critical_damage = 2 * (2 + 1)
    raiders_dice, raiders_damage = "5 2", 2 + 4 // 2  # fists, and half of an average Muscle

    def build_ida(self):
        ben = self.ben
        fill(ben.dialog, {"Name": "Ida", "Muscle": 7, "Quickness": 5})
        expect(ben.dialog).to_contain_text("Muscle 7 is over the starting cap of 6")
        expect(ben.dialog).to_contain_text("Attribute points: 0 left of 30")
        fill(ben.dialog, {"Muscle": 4, "Build": 6})
        ben.press("Next: Skills")
        fill(ben.dialog, {"Climb": 8, "Pistols": 8, "Wing Walking": 2})
        expect(ben.dialog).to_contain_text("Skill points: 12 left of 30")
        ben.press("Next: Gear")
        ben.submit("Create", {"Starting gear": "Revolver"})

    def break_a_limit(self):
        fill(self.gm.dialog, {"Muscle": 8})

    def contests(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        gm.menu(gm.roster(), "More for the party", "Opposed check")
        gm.submit("Roll", {"Sides": ["Ida", "Bruno"], "Skill or attribute": "Muscle", "Real dice": "10 90"})
        ben.sees("Ida wins")

        self.call(["Vera"], "Muscle", {"Helpers allowed": 3})
        for person, helper in ((ben, "Bruno"), (ben, "Ida"), (ann, "Anton")):
            button(person.notices, f"Help as {helper}").click()
            expect(button(person.notices, f"Stop helping as {helper}")).to_be_visible()
        button(ann.notices, "Roll").click()
        expect(ann.sees("Vera rolls Muscle")).to_contain_text(f"needs {15 + 40 // 2 + 20 // 4 + 15 // 8} or")

    def aim_a_critical(self):
        expect(self.ann.odds).to_contain_text("38%Pistols, before their defenses")
        expect(self.ann.odds).to_contain_text("costs 1 action")
        self.ann.submit("Attack", {"Real dice": "22 2 1"})

    def real_dice(self):
        ben = self.ben
        ben.in_fight("Attack Raider 3")
        ben.submit("Attack", {"Real dice": "40"})  # she needs 25 + 8 - 4, and 20 more with Heroism
        entry = ben.sees("Ida attacks Raider 3")
        expect(entry).to_contain_text("failure")
        expect(entry).to_contain_text("typed in")
        button(entry, "Spend a Heroism Point").tap()
        expect(ben.sees("Raider 3 is hit")).to_contain_text("success")
        ben.expect_figure("Ida", "Heroism", 0)

    def patch_up(self):
        self.ann.expect_figure("Vera", "Shock", 2)
        button(self.gm.sheet("Vera"), "Heal").click()
        self.gm.submit("Heal", {"Amount": 2})
        self.ann.expect_figure("Vera", "Health", self.health + 5 + 2)

    def xp_is_spent(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        ann.expect_figure("Vera", "Shock", 0)
        button(gm.roster(), "Award XP").click()
        gm.submit("Award", {"Amount each": 14})
        # The second tap of the two would cost 9, which is more than is left.
        button(ann.sheet("Vera", "Advance"), "Raise Pistols for 8 XP").dblclick()
        button(ben.sheet("Ida", "Advance"), "Raise Muscle for 14 XP").tap()
        ann.expect_figure("Vera", "XP", 6)
        ben.expect_figure("Ida", "XP", 0)
        expect(button(ann.sheet("Vera", "Advance"), "Raise Pistols for 9 XP")).to_be_disabled()

    def a_house_rule_changes(self):
        ann = self.ann
        self.change_rule("The least XP that raising a skill costs", 10)
        expect(button(ann.sheet("Vera", "Advance"), "Raise Pistols for 10 XP")).to_be_visible()
        ann.expect_figure("Vera", "XP", 6)


@pytest.mark.sends("heal")
@pytest.mark.sends("aid.offer", "heroism.spend", "xp.spend", system="higher-power")
def test_a_night_of_higher_power(visitors, tmp_path):
    with ServerProcess(tmp_path) as server:
        HigherPowerNight(server, visitors).play()
