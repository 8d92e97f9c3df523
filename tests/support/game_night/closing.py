"""From the loot to next week."""

import re
import time

from playwright.sync_api import expect

from support.playing import button, fill


class Closing:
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

        def backed_up():
            return any("Onward!" in each.read_text() for each in self.server.data.rglob("*.jsonl"))

        assert not backed_up()
        button(gm.panel("Table"), "End the session").click()
        gm.submit("End it")
        expect(gm.dialog).to_contain_text("Where things stand")
        expect(gm.dialog).not_to_contain_text("Lurker")
        gm.dismiss()
        deadline = time.monotonic() + 30  # the recap follows the commit, which comes before its backup
        while not backed_up():
            assert time.monotonic() < deadline, "no backup was written"
            gm.page.wait_for_timeout(100)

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
