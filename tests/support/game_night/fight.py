"""The ambush, and everything that has to be put right in it."""

from playwright.sync_api import expect

from support.playing import button, fill

RAIDERS = [f"Raider {number}" for number in range(1, 7)]
APPROVAL = "A player's attack waits for the GM"
TYPED_DICE = "Players may type in the faces"


class Fight:
    tie_breaks = ""  # the faces that put the raiders in order, in a game that rolls for ties

    def set_option(self, text, value):
        self.gm.panel("Table").get_by_role("checkbox", name=text).click()
        shown = self.ann.panel("Table").get_by_role("listitem").filter(has_text=text)
        expect(shown).to_contain_text("Yes" if value else "No")

    def combat_begins_with_a_hidden_sniper(self):
        gm = self.gm
        button(gm.roster(), "Add NPCs").click()
        gm.submit("Add", {"Name": "Raider", "How many": 6, "Health": 40})
        gm.in_fight("Start The ambush")
        gm.press("Nobody")
        dice = {"Real dice": self.tie_breaks} if self.tie_breaks else {}
        gm.submit("Start", {"Who joins": ["Vera", "Ida", *RAIDERS], **dice})
        expect(gm.order).to_contain_text(["Vera", "Ida", "Lurker", *RAIDERS])
        gm.on_combatant("Raider 6", "Move up")
        expect(self.ben.order).to_contain_text(["Vera", "Ida", *RAIDERS[:4], "Raider 6", "Raider 5"])
        expect(self.ben.order).to_have_count(8)
        expect(self.ann.notices).to_contain_text("Your turn, Vera")

    def expect_health(self, name, health):
        expect(self.gm.order.filter(has_text=name)).to_contain_text(f"{health} / ")

    def an_attack_waits_for_the_gm(self):
        gm, ann = self.gm, self.ann
        for option in (TYPED_DICE, APPROVAL):
            self.set_option(option, True)
        ann.in_fight("Attack Raider 1")
        self.aim_a_critical()
        expect(ann.notices).to_contain_text("Waiting for the GM")
        self.expect_health("Raider 1", 40)
        button(gm.notices, "Approve").click()
        expect(ann.sees("approved by the GM")).to_contain_text("critical")
        self.expect_health("Raider 1", 40 - self.critical_damage)
        self.set_option(APPROVAL, False)

    def the_attack_is_amended(self):
        gm = self.gm
        gm.on_entry("approved by the GM", "Amend")
        gm.submit("Amend", {"Modifier": 10})
        gm.on_entry("amended", "Amend")
        expect(gm.dialog.get_by_label("Modifier", exact=True)).to_have_value("10")
        gm.submit("Amend", {"Target": "Raider 2"})
        self.expect_health("Raider 1", 40)
        self.expect_health("Raider 2", 40 - self.critical_damage)
        expect(self.ann.sees("Raider 2 is hit")).to_contain_text("same dice")
        self.ann.in_fight("End turn")
        self.ben.panel("Log")
        expect(self.ben.notices).to_contain_text("Your turn, Ida")
        button(self.ben.notices, "Take it").tap()

    def the_sniper_fires(self):
        self.gm.in_fight("Attack Ida")
        self.gm.submit("Attack", {"Real dice": "98 7"})

    def the_order_changes_mid_round(self):
        gm = self.gm
        self.ben.in_fight("End turn")
        gm.expect_turn("Lurker")
        self.the_sniper_fires()
        expect(self.ben.panel("Encounter")).to_contain_text("Waiting for the GM")
        gm.menu(gm.panel("Encounter"), "Options for the encounter", "Add combatants")
        gm.press("New NPCs")
        gm.submit("Add", {"Name": "Straggler"})
        gm.submit("Add them")
        expect(self.ben.order).to_have_count(9)
        gm.menu(gm.panel("Encounter"), "Delay", "Until after Raider 2")
        self.ben.expect_turn("Raider 1")
        gm.in_fight("Attack Vera")
        gm.submit("Attack", {"Real dice": self.raiders_dice})
        gm.on_combatant("Raider 1", "Damage")
        gm.submit("Deal damage", {"Amount": 99})
        expect(self.ben.order.filter(has_text="Raider 1")).to_contain_text("Dead")
        gm.in_fight("End turn")
        self.ben.expect_turn("Raider 2")

    def armor_was_forgotten(self):
        gm = self.gm
        gm.on_combatant("Vera", "Damage")
        gm.submit("Deal damage", {"Amount": 1})
        self.health = self.full_health - self.raiders_damage - 1
        self.ann.expect_figure("Vera", "Health", self.health)
        gm.on_entry("Raider 1 attacks Vera", "Undo")
        gm.dialog.get_by_role("group", name="What followed").get_by_label("Strike").check()
        expect(gm.dialog.get_by_role("listitem").filter(has_text="Vera takes 1")).to_contain_text("depends")
        gm.dismiss()
        gm.on_entry("Raider 1 attacks Vera", "Correct a value")
        self.health += 2
        gm.submit("Correct", {"Should be": self.health, "Reason": "Her armor"})
        self.ann.expect_figure("Vera", "Health", self.health)
        expect(gm.panel("Log").locator(".struck").filter(has_text="Vera takes")).to_have_count(0)

    def the_laptop_reboots(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        self.server.kill()
        expect(ben.notices).to_contain_text("not answering")
        ann.chat("Back from the break")
        self.server.start()
        for person in (gm, ann, ben):
            expect(person.panel("Log").get_by_text("Back from the break")).to_have_count(1)
        ben.expect_turn("Raider 2")
        gm.roll("Ida", self.skill[0])
        expect(ben.sees("GM acting for a player")).to_contain_text(f"Ida rolls {self.skill[0]}")

    def the_round_is_rewound_and_redone(self):
        gm = self.gm
        button(gm.panel("History"), "This round").click()
        expect(gm.dialog).to_contain_text("Raider 1 attacks Vera")
        gm.submit("Rewind")
        self.ben.sees("rewinds the table")
        self.ann.expect_figure("Vera", "Health", self.full_health)
        self.ann.expect_turn("Vera")
        gm.press("Redo (Ctrl+Shift+Z)")
        gm.submit("Redo")
        self.ben.expect_turn("Raider 2")
        self.ann.expect_figure("Vera", "Health", self.health)

    def a_player_looks_back(self):
        ann, log = self.ann, self.ann.panel("Log")
        button(log, "Filter").click()
        fill(log, {"Character": "Vera"})
        expect(log).not_to_contain_text("Onward!")
        ann.on_entry("Vera attacks Raider 2", "See the table as it was")
        ann.expect_figure("Vera", "Health", self.full_health)
        self.expect_health("Vera", self.health)
        ann.press("Back to now")
        ann.press("Show all")

    def a_ruling_that_the_book_lacks(self):
        gm = self.gm
        button(gm.sheet("Vera"), f"Maximum health {self.full_health}, explain").click()
        gm.press("Correct…")
        gm.submit("Correct", {"New value": self.full_health + 5, "Why": "A second wind"})
        self.ann.expect_figure("Vera", "Maximum health", self.full_health + 5)
        gm.on_combatant("Raider 2", "Add a condition")
        gm.submit("Add", {"Condition": "Sand in the eyes", "It lasts": "Turns", "Their turns": 2})
        expect(self.ben.order.filter(has_text="Raider 2")).to_contain_text("Sand in the eyes · 2 turns")
        gm.in_fight("End turn")
        expect(self.ben.order.filter(has_text="Raider 2")).to_contain_text("Sand in the eyes · 1 turn")

    def text_is_withdrawn(self):
        gm = self.gm
        self.ben.chat("my password is swordfish")
        gm.on_entry("swordfish", "Withdraw the text")
        gm.submit("Withdraw for good")
        self.ann.sees("text withdrawn")
        expect(self.ann.panel("Log")).not_to_contain_text("swordfish")
        gm.menu(gm.panel("Table"), "Actions for Cy", "Revoke the seat")
        gm.submit("Revoke")
        expect(gm.panel("Table").get_by_role("listitem").filter(has_text="Cy")).to_contain_text("Revoked")
