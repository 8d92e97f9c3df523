"""Playing through the page's own controls, found as a person finds them: by their role and their name."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from support.browsers import Tab


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def type_dice(within, faces):
    """Put each face in the next box, for as long as there is one."""
    button(within, "Type in real dice").click()
    group = within.get_by_role("group", name="Real dice", exact=True)
    for at, face in enumerate(faces.split()):
        expect(group).to_have_attribute("aria-busy", "false")
        if at and group.get_by_role("textbox").count() <= at:
            break
        group.get_by_role("textbox").nth(at).fill(face)


def fill(within, fields):
    """Set each field by its label. A list is the chips to pick, and "Real dice" go into their boxes."""
    for label, value in fields.items():
        if isinstance(value, bool):
            within.get_by_role("checkbox", name=label).set_checked(value)
            continue
        if label == "Real dice":
            type_dice(within, value)
            continue
        group = within.get_by_role("group", name=label, exact=True)
        control = within.get_by_label(label, exact=True).or_(group)
        kind = control.evaluate("control => control.tagName")
        if kind == "SELECT":
            control.select_option(label=value)
        elif kind != "FIELDSET":
            control.fill(str(value))
        else:
            for chip in value if isinstance(value, list) else [value]:
                group.get_by_label(re.compile(rf"^{re.escape(chip)}(?![\w ])|^{re.escape(chip)} \W")).check()


class Person(Tab):
    def __init__(self, tab):
        super().__init__(tab.page)

    @property
    def notices(self):
        return self.page.get_by_role("complementary", name="Notices")

    @property
    def odds(self):
        return self.dialog.get_by_role("status", name="Odds")

    @property
    def order(self):
        return self.panel("Encounter").get_by_role("list", name="Turn order").get_by_role("listitem")

    def submit(self, verb, fields=None):
        """Fill in the top dialog, send it, and wait until it has closed."""
        fill(self.dialog, fields or {})
        dialog = self.dialog.element_handle()
        self.dialog.locator(".dialog-foot").get_by_role("button", name=re.compile(f"^{verb}")).click()
        try:
            dialog.wait_for_element_state("hidden")
        except Exception as error:
            raise AssertionError(f"The dialog stayed open, and says: {dialog.inner_text()}") from error

    def dismiss(self):
        dialog = self.dialog.element_handle()
        self.page.keyboard.press("Escape")
        dialog.wait_for_element_state("hidden")

    def roster(self):
        panel = self.panel("Characters")
        if (back := button(panel, "All characters")).count():
            back.click()
        return panel

    def sheet(self, name, page=None):
        panel = self.panel("Characters")
        if not panel.get_by_role("heading", name=name, exact=True).count():
            button(self.roster(), name).click()
        if page:
            panel.get_by_role("tab", name=page).click()
        return panel

    def menu(self, within, name, item):
        button(within, name).click()
        self.page.get_by_role("menuitem", name=re.compile(f"^{re.escape(item)}…?$")).click()

    def on_character(self, name, item):
        self.menu(self.sheet(name), f"Options for {name}", item)

    def on_combatant(self, name, item):
        self.menu(self.panel("Encounter"), f"Options for {name}", item)

    def in_fight(self, name):
        button(self.panel("Encounter"), name).click()

    def roll(self, character, skill):
        self.sheet(character, "Skills").get_by_role("button", name=f"Roll {skill}").first.click()

    def sees(self, text):
        """The newest entry of the log with this text, once it is there."""
        expect(self.entry(text)).to_be_attached()
        return self.entry(text)

    def expect_figure(self, character, name, value):
        expect(button(self.sheet(character), f"{name} {value}, explain")).to_be_visible()

    def expect_turn(self, name):
        expect(self.panel("Encounter").get_by_role("heading", name=f"{name}'s turn")).to_be_visible()

    def inspect(self, screen):
        """Hold what is on screen to the page's standards. ROLLBOOK_SHOTS names a folder for pictures."""
        if folder := os.environ.get("ROLLBOOK_SHOTS"):
            path = Path(folder) / f"{screen}-{self.page.viewport_size['width']}.png"
            self.page.screenshot(path=path, animations="disabled")
        too_wide = self.page.locator("html, .panel, .dialog-body").evaluate_all(
            "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.className)"
        )
        assert not too_wide, (screen, too_wide)
        assert not re.search(r'undefined|NaN|\[object|[{]"', self.page.locator("body").inner_text()), screen
        faults = self.accessibility_faults()
        assert not faults, f"{screen}: {faults}"
