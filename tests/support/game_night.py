"""One night at the table, through the page alone. Each system's test adds the scenes that are its own.

The GM and Ann have laptops and Ben has a phone. Cy, who played last week, is away.
"""

import re

from playwright.sync_api import expect

from support.playing import Person, button, fill
from support.servers import HOST_KEY

RAIDERS = [f"Raider {number}" for number in range(1, 7)]
APPROVAL = "A player's attack waits for the GM"
TYPED_DICE = "Players may type in the faces"


class GameNight:
    """A subclass gives its content, its figures and the scenes that are missing here."""

    def __init__(self, server, visitors):
        self.server, self.visitors = server, visitors

    def play(self):
        for scene in (
            self.the_gm_opens_a_table,
            self.the_gm_prepares,
            self.players_arrive,
            self.last_week_ended_mid_fight,
            self.a_newcomer_builds_a_character,
            self.the_gm_calls_a_check,
            self.secret_rolls_and_a_passed_note,
            self.contests,
            self.combat_begins_with_a_hidden_sniper,
            self.an_attack_waits_for_the_gm,
            self.the_attack_is_amended,
            self.real_dice,
            self.the_order_changes_mid_round,
            self.armor_was_forgotten,
            self.the_laptop_reboots,
            self.the_round_is_rewound_and_redone,
            self.a_player_looks_back,
            self.a_ruling_that_the_book_lacks,
            self.text_is_withdrawn,
            self.the_fight_ends,
            self.xp_is_spent,
            self.the_night_ends,
            self.a_house_rule_changes,
        ):
            scene()

    def arrive(self, link, **options):
        return Person(self.visitors.visit(self.server, link[link.index("#") :], **options))

    def link_shown(self):
        expect(self.gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
        link = self.gm.dialog.get_by_label("Link", exact=True).input_value()
        self.gm.dismiss()
        return link

    def set_option(self, text, value):
        self.gm.panel("Table").get_by_role("checkbox", name=text).click()
        shown = self.ann.panel("Table").get_by_role("listitem").filter(has_text=text)
        expect(shown).to_contain_text("Yes" if value else "No")

    def upload(self, person, name, fields=None):
        button(person.roster(), "New character").click()
        text = self.veteran.format(name=name)
        file = {"name": f"{name}.toml", "mimeType": "text/plain", "buffer": text.encode()}
        person.dialog.get_by_label("Use a character file").set_input_files(file)
        expect(person.dialog).to_contain_text(f"{name}, from {name}.toml")
        person.submit("Create", fields)

    def the_gm_opens_a_table(self):
        assert self.server.http.removeprefix("http://127.0.0.1") in self.server.output
        assert "--host 0.0.0.0" in self.server.output
        gm = self.gm = self.arrive(f"#key={HOST_KEY}")
        gm.press(f"New table of {self.title}")
        fill(gm.dialog, {"Name of the campaign": "Thursdays"})
        gm.press("Open the table")
        gm.wait_until_seated()

    def the_gm_prepares(self):
        gm = self.gm
        for fields in self.homebrew:
            button(gm.panel("Table"), "Make one").click()
            gm.submit("Add it", fields)
        for fight, npc in (
            ("The gate", {"Name": "Gatekeeper", "Health": 20}),
            ("The ambush", {"From the bestiary": self.sniper, "Name": "Lurker", "Hidden": True}),
        ):
            gm.in_fight("Prepare one")
            gm.press("New NPCs")
            gm.submit("Add", npc)
            gm.submit("Prepare", {"Name": fight})
        expect(gm.panel("Encounter").get_by_role("listitem")).to_contain_text(["Gatekeeper", "Lurker"])

    def players_arrive(self):
        gm, links = self.gm, {}
        for name in ("Ann", "Ben", "Cy"):
            button(gm.panel("Table"), "Invite").click()
            gm.submit("Make their link", {"Their name": name})
            links[name] = self.link_shown()
        self.ann = self.arrive(links["Ann"]).wait_until_seated()
        self.ben = self.arrive(links["Ben"], phone=True)
        gm.menu(gm.panel("Table"), "Actions for Ben", "Reissue the link")
        gm.submit("Reissue")
        expect(self.ben.page.get_by_text("The table cannot be opened")).to_be_visible()
        self.ben = self.arrive(self.link_shown(), beside=self.ben).wait_until_seated()

        gm.menu(gm.panel("Table"), "Actions for Ann", "See the table as Ann")
        expect(gm.roster()).not_to_contain_text("Lurker")
        expect(gm.roster()).to_contain_text("Gatekeeper")
        gm.press("Back to my seat")

        gm = self.gm = self.arrive(f"#key={HOST_KEY}", beside=gm)
        gm.menu(gm.page, "More for Thursdays", "Reissue the GM's link")
        gm.press("Reissue")
        gm.wait_until_seated()

    def last_week_ended_mid_fight(self):
        gm, ann = self.gm, self.ann
        button(gm.panel("Table"), "Start a session").click()
        gm.submit("Start", {"Title": "At the gate"})
        self.upload(ann, "Vera")
        self.upload(gm, "Anton", {"Played by": "Cy"})
        gm.in_fight("Start The gate")
        gm.submit("Start", {"Who opens the first round": "Gatekeeper"})
        gm.on_combatant("Gatekeeper", "Damage")
        gm.submit("Deal damage", {"Amount": 12})
        button(gm.panel("Table"), "End the session").click()
        gm.submit("End it")
        gm.dismiss()

        ann.page.reload()
        ann.wait_until_seated().expect_turn("Gatekeeper")
        expect(ann.panel("Encounter")).to_contain_text("Round 1")
        expect(ann.order.filter(has_text="Gatekeeper")).to_contain_text("badly wounded")
        ann.press("Recap")
        expect(ann.dialog).to_contain_text("The gate is in round 1")
        ann.dismiss()
        gm.menu(gm.panel("Encounter"), "Options for the encounter", "End the encounter")
        button(gm.panel("Table"), "Start a session").click()
        gm.submit("Start", {"Title": "The ambush"})

    def a_newcomer_builds_a_character(self):
        gm, ben = self.gm, self.ben
        button(ben.roster(), "New character").click()
        self.build_ida()
        expect(ben.panel("Characters").get_by_role("heading", name="Ida", exact=True)).to_be_visible()

        button(gm.roster(), "New character").click()
        fill(gm.dialog, {"Name": "Bruno", "Played by": "Ben"})
        self.break_a_limit()
        gm.dialog.get_by_role("tab", name="Gear").click()
        gm.submit("Create as an exception")
        expect(gm.sees("Bruno")).to_contain_text("GM's override")

        gm.on_character("Anton", "Lend")
        gm.submit("Lend", {"To": "Ann"})
        expect(self.ann.sheet("Anton")).to_contain_text("lent to Ann")

    def call(self, characters, subject, terms):
        button(self.gm.roster(), "Call a check").click()
        self.gm.press("Nobody")
        self.gm.submit("Call for it", {"Who": characters, "Skill or attribute": subject} | terms)

    def the_gm_calls_a_check(self):
        skill, percent = self.skill
        self.call(["Ida"], skill, {"Modifier": -10})
        self.ben.panel("Log")
        expect(self.ben.notices).to_contain_text(f"Ida, roll {skill} at \N{MINUS SIGN}10")
        button(self.ben.notices, "Roll").tap()
        entry = self.ben.sees(f"Ida rolls {skill}")
        expect(entry).to_contain_text(f"needs {percent - 10} or under")
        button(entry, "Breakdown").tap()
        expect(entry).to_contain_text(f"{percent - 10}% chance")
        expect(self.gm.notices).not_to_contain_text("Waiting")

    def secret_rolls_and_a_passed_note(self):
        gm, ann, ben = self.gm, self.ann, self.ben
        self.call(["Vera", "Ida"], "Perception", {"Secrecy": "Secret"})
        expect(gm.sees("Ida rolls Perception")).to_contain_text("Vera rolls Perception")
        self.call(["Vera"], "Perception", {"Secrecy": "Blind"})
        button(ann.notices, "Roll").click()
        expect(gm.panel("Log").get_by_text("Vera rolls Perception")).to_have_count(2)

        ann.chat("/w Bne the gatekeeper lied")
        expect(ann.panel("Log").get_by_role("alert")).to_contain_text("Nothing was sent")
        ann.chat("/w GM I pocket the key")
        gm.sees("I pocket the key")
        ann.chat("Onward!")
        ben.sees("Onward!")
        expect(ben.panel("Log")).not_to_contain_text(re.compile("lied|pocket|rolls Perception"))
        expect(ann.panel("Log")).not_to_contain_text("Vera rolls Perception")

    def contests(self):
        """Only where the system has opposed checks and aid."""

    def combat_begins_with_a_hidden_sniper(self):
        gm = self.gm
        button(gm.roster(), "Add NPCs").click()
        gm.submit("Add", {"Name": "Raider", "How many": 6, "Health": 40})
        gm.in_fight("Start The ambush")
        gm.press("Nobody")
        gm.submit("Start", {"Who joins": ["Vera", "Ida", *RAIDERS], "Real dice": "6 5 4 3 2 1"})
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
        gm.on_entry("amends #", "Amend")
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

    def the_fight_ends(self):
        gm, ann = self.gm, self.ann
        gm.menu(gm.panel("Encounter"), "Options for the encounter", "End the encounter")
        loot = self.homebrew[-1]["Name"]
        button(ann.sheet("Vera", "Gear"), "Add an item").click()
        ann.submit("Add", {"Item": loot})
        ann.menu(ann.panel("Characters"), f"Options for {loot}", "Give")
        ann.submit("Give", {"To": "Ida"})
        expect(self.ben.sheet("Ida", "Gear")).to_contain_text(loot)
        expect(ann.panel("Characters")).not_to_contain_text(loot)
        self.patch_up()
        gm.in_fight("Rest")
        gm.submit("Rest", {"Hours": 24})
        expect(self.ben.panel("Encounter")).to_contain_text("Day 2")

    def the_night_ends(self):
        gm, ann = self.gm, self.ann
        backups = set(self.server.data.rglob("*.jsonl*"))
        button(gm.panel("Table"), "End the session").click()
        gm.submit("End it")
        expect(gm.dialog).to_contain_text("Where things stand")
        expect(gm.dialog).not_to_contain_text("Lurker")
        gm.dismiss()
        assert set(self.server.data.rglob("*.jsonl*")) - backups

        audit = ann.panel("Audit")
        button(audit, "Check this table").click()
        expect(audit).to_contain_text("This table is sound")
        fill(audit, {"Format": "The log itself, to verify or import"})
        with ann.page.expect_download() as download:
            button(audit, "Download").click()
        exported = download.value.path().read_text()
        assert "Onward!" in exported
        assert not re.search("swordfish|Lurker", exported)
        assert "Lurker" not in ann.page.content() + self.ben.page.content()

        sheet = ann.sheet("Vera")
        ann.page.emulate_media(media="print")
        expect(sheet.get_by_role("heading", name="Gear")).to_be_visible()
        expect(sheet.get_by_role("button", name=f"Roll {self.skill[0]}")).to_be_visible()
        expect(ann.page.get_by_role("region", name="Log")).to_be_hidden()
        ann.page.emulate_media(media="screen")

    def change_rule(self, text, value):
        row = self.gm.panel("Table").get_by_role("listitem").filter(has_text=text)
        row.get_by_role("spinbutton").fill(str(value))
        button(row, "Save").click()
        expect(button(row, "Save")).to_be_hidden()
