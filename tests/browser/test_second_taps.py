"""A tap acts on what the person saw. The page's clock is stopped, so a busy machine changes nothing."""

import time

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button


@pytest.fixture
def table(server):
    return Remote.new_table(server, demo=True)


class Finger:
    """Taps places on the screen, whatever is there by then, and moves the page's clock by hand."""

    def __init__(self, visitors, seat, *, phone):
        self.person = Person(visitors.sit(seat, phone=phone))
        self.page = self.person.page
        self._tap = self.page.touchscreen.tap if phone else self.page.mouse.click
        self.page.clock.install()

    def aim(self, control):
        self.page.clock.resume()
        control.click(trial=True)
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 5)
        box = control.bounding_box()
        self._place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap(self, after_ms=0):
        self.page.clock.run_for(after_ms)
        self._tap(*self._place)

    def sent(self, seat):
        """What the page has had accepted since it was last asked. Its line of chat goes behind them all."""
        self.page.clock.resume()
        mark = f"Mark {time.monotonic_ns()}"
        self.page.locator("textarea[aria-label=Chat]").evaluate(
            """(box, mark) => {
                box.value = mark;
                box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
            }""",
            mark,
        )
        expect(self.page.locator(".entry").filter(has_text=mark)).to_be_attached()
        return names_since_the_last_mark(seat)


def names_since_the_last_mark(seat):
    names = [(commit.get("command") or {}).get("name") for commit in seat.query("log")["commits"]][:-1]
    return names[len(names) - names[::-1].index("say") :]


def test_end_turn_acts_once_for_a_double_tap_and_not_on_a_turn_that_has_just_begun(table, visitors):
    table.command("say", {"text": "Begin"})
    finger = Finger(visitors, table, phone=False)
    panel = finger.person.panel("Encounter")
    heading, end_turn = panel.locator(".turn h3"), button(panel, "End turn")

    def turn_passes(cause):
        before = heading.inner_text()
        cause()
        expect(heading).not_to_have_text(before)

    for gap_ms in (150, 400):
        finger.aim(end_turn)
        turn_passes(finger.tap)
        finger.tap(gap_ms)
        assert finger.sent(table) == ["turn.end"]

    finger.aim(end_turn)
    turn_passes(lambda: table.command("turn.end"))
    finger.tap(100)
    assert finger.sent(table) == ["turn.end"]

    turn_passes(lambda: end_turn.click(trial=True) or end_turn.press("Enter"))
    turn_passes(end_turn.click)
    assert finger.sent(table) == ["turn.end", "turn.end"]


def test_on_a_phone_a_double_tap_buys_once_and_misses_what_slides_under_it(gm, visitors):
    ann = gm.invite("Ann")
    scores = dict.fromkeys(("MS", "BD", "QU", "IQ", "IN", "RS", "PR", "CH"), 3)
    vera = ann.command("character.create", {"sheet": {"name": "Vera", "attributes": scores}})["character"]
    gm.command("xp.award", {"characters": [vera], "amount": 100})
    for skill in ("Climb", "Pistols"):
        gm.command("check.call", {"characters": [vera], "skill": skill})
    gm.command("say", {"text": "Begin"})
    finger = Finger(visitors, ann, phone=True)
    person = finger.person

    rolls = button(person.notices, "Roll")
    finger.aim(rolls.first)
    finger.tap()
    expect(rolls).to_have_count(1)
    finger.tap(300)
    assert finger.sent(gm) == ["check"]

    sheet = person.sheet("Vera", "Advance")
    finger.aim(sheet.get_by_role("button", name="Raise Muscle for"))
    finger.tap()
    expect(sheet.get_by_role("status")).not_to_contain_text("100 XP")
    finger.tap(300)
    assert finger.sent(gm) == ["xp.spend"]

    finger.aim(button(sheet, "Options for Vera"))
    finger.tap()
    finger.tap(200)
    expect(person.page.get_by_role("menu")).to_be_visible()
    finger.page.clock.resume()
    person.dismiss()

    person.sheet("Vera", "Gear")
    person.press("Add an item")
    finger.aim(button(person.dialog, "Raise How many"))
    for _ in range(4):
        finger.tap(80)
    expect(person.dialog.get_by_role("spinbutton")).to_have_value("5")


def test_a_double_tap_takes_one_rank_of_a_perk(server, visitors):
    table = Remote.new_table(server, "fallout", demo=True)
    table.command("encounter.end")
    key, who = next(iter(table.query("view")["characters"].items()))
    table.command("xp.award", {"characters": [key], "amount": 50_000})
    table.command("say", {"text": "Begin"})
    finger = Finger(visitors, table, phone=True)
    sheet = finger.person.sheet(who["name"], "Advance")
    take = button(sheet, "Take Swift Learner")
    perk = sheet.get_by_role("listitem").filter(has_text="Swift Learner")

    finger.aim(take)
    unspent = sheet.locator(".unspent")
    before = unspent.text_content()
    finger.tap()
    expect(unspent).not_to_have_text(before)
    finger.tap(300)
    assert finger.sent(table) == ["perk.take"]
    take.click()
    expect(perk).to_contain_text("has rank 2")


def test_the_enter_that_confirms_japanese_input_sends_nothing(gm, visitors):
    master = Person(visitors.sit(gm))
    box = master.panel("Log").get_by_role("textbox", name="Chat")
    keyboard = master.page.context.new_cdp_session(master.page)

    def confirm_as_safari_does():
        keyboard.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
        )

    box.fill("日本")
    confirm_as_safari_does()
    box.press_sequentially("go")
    box.press("Enter")
    master.sees("日本go")
    assert len(gm.query("log", {"search": "日本"})["commits"]) == 1
