"""From an empty server to the first checks."""

import re

from playwright.sync_api import expect

from support.playing import Person, button, fill
from support.servers import HOST_KEY


class Opening:
    def arrive(self, link, **options):
        return Person(self.visitors.visit(self.server, link[link.index("#") :], **options))

    def link_shown(self):
        expect(self.gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
        link = self.gm.dialog.get_by_label("Link", exact=True).input_value()
        self.gm.dismiss()
        return link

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
        expect(gm.panel("Log").get_by_text(re.compile("Vera rolls Perception(?! blind)"))).to_have_count(2)
        ann.sees("Vera rolls Perception blind: only the GM sees the dice")

        ann.chat("/w Bne the gatekeeper lied")
        expect(ann.panel("Log").get_by_role("alert")).to_contain_text("Nothing was sent")
        ann.chat("/w GM I pocket the key")
        gm.sees("I pocket the key")
        ann.chat("Onward!")
        ben.sees("Onward!")
        expect(ben.panel("Log")).not_to_contain_text(re.compile("lied|pocket|rolls Perception"))
        expect(ann.panel("Log")).not_to_contain_text(re.compile("Vera rolls Perception(?! blind)"))

    def contests(self):
        """Only where the system has opposed checks and aid."""
