"""What someone has typed or sent outlives a reload, Escape, Back, and another person's save."""

import pytest
from playwright.sync_api import expect

from support.playing import Person, button, fill


@pytest.fixture
def ann(gm):
    return gm.invite("Ann")


@pytest.fixture
def vera(ann):
    scores = dict.fromkeys(("MS", "BD", "QU", "IQ", "IN", "RS", "PR", "CH"), 3)
    sheet = {"name": "Vera", "attributes": scores, "items": [{"name": "Revolver"}]}
    return ann.command("character.create", {"sheet": sheet})["character"]


def reload(person):
    person.page.reload()
    person.wait_until_seated()


class Line:
    """A page's connection, which can lose what goes up it or what comes down."""

    def __init__(self, person):
        self.up = self.down = True
        person.page.route_web_socket("**/ws", self._connect)
        reload(person)

    def _connect(self, page):
        self.up = self.down = True
        server = page.connect_to_server()
        page.on_message(lambda frame: self.up and server.send(frame))
        server.on_message(lambda frame: self.down and page.send(frame))


def test_a_half_built_character_outlives_back_and_a_reload_and_is_made_once(gm, ann, visitors):
    person = Person(visitors.sit(ann, phone=True))
    line = Line(person)
    button(person.roster(), "New character").click()
    fill(person.dialog, {"Name": "Vera", "Muscle": 5})
    person.page.go_back()
    expect(person.dialog).to_have_count(0)
    reload(person)
    expect(person.roster()).to_contain_text("Vera is half built")
    person.press("New character")
    expect(person.dialog.get_by_role("spinbutton", name="Muscle")).to_have_value("5")
    person.inspect("builder-draft")

    person.dialog.get_by_role("tab", name="Gear").click()
    line.up = False
    person.press("Create")
    assert gm.query("view")["characters"] == {}
    reload(person)
    expect(person.panel("Characters").get_by_role("heading", name="Vera")).to_be_visible()
    button(person.roster(), "New character").click()
    expect(person.dialog.get_by_label("Name", exact=True)).to_have_value("")

    person.dismiss()
    person.page.evaluate("history.back()")
    person.page.wait_for_url("about:blank")


def test_a_waiting_line_is_said_once_after_a_reload_or_is_shown_with_its_refusal(gm, ann, visitors):
    ben = gm.invite("Ben")
    person = Person(visitors.sit(ann))
    line = Line(person)
    line.down = False
    person.chat("Stored, but never acknowledged")
    while not gm.query("log", {"search": "never acknowledged"})["commits"]:
        person.page.wait_for_timeout(50)
    line.up = False
    person.chat("Lost on the way")
    person.chat("/w Ben Are you still there?")
    gm.command("seat.revoke", {"seat": ben.seat})
    reload(person)
    expect(person.dialog).to_contain_text("Are you still there?")
    person.inspect("refused-after-reload")
    person.press("I have read it")
    reload(person)
    box = person.panel("Log").get_by_role("textbox", name="Chat")
    expect(box).to_have_value("")
    box.fill("Last")
    reload(person)
    box.press("Enter")
    person.sees("Last")
    assert len(gm.query("log", {"kinds": ["Said"]})["commits"]) == 3
    expect(person.dialog).to_have_count(0)


def test_a_line_that_is_refused_after_the_next_was_begun_is_shown(ann, visitors):
    person = Person(visitors.sit(ann))
    box = person.panel("Log").get_by_role("textbox", name="Chat")
    box.fill("/r 1d0 # for luck")
    box.evaluate(
        """box => {
            box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
            box.value = "And then";
            box.dispatchEvent(new Event("input"));
        }"""
    )
    expect(person.dialog).to_contain_text("/r 1d0 # for luck")
    person.press("I have read it")
    expect(box).to_have_value("And then")


def test_notes_outlive_escape_and_a_reload_and_two_writers_both_keep_theirs(gm, ann, vera, visitors):
    gm.command("character.note", {"character": vera, "notes": "A pilot"})
    person = Person(visitors.sit(ann, phone=True))
    button(person.sheet("Vera", "Notes"), "Edit Notes").click()
    fill(person.dialog, {"Notes": "A pilot\nOwes Anton"})
    person.dismiss()
    gm.command("character.note", {"character": vera, "notes": "A pilot\nWanted in Tunis"})
    reload(person)
    expect(person.sheet("Vera", "Notes")).to_contain_text("not saved")
    person.press("Edit Notes")
    expect(person.dialog.get_by_role("alert")).to_contain_text("Wanted in Tunis")
    expect(button(person.dialog, "Save")).to_be_disabled()
    person.inspect("notes-overtaken")
    person.press("Keep both")
    person.submit("Save")
    assert gm.query("view")["characters"][vera]["notes"] == "A pilot\nOwes Anton\nWanted in Tunis"
    expect(person.panel("Characters")).not_to_contain_text("not saved")


def test_nothing_typed_or_owned_goes_in_one_tap(gm, ann, vera, visitors):
    person = Person(visitors.sit(ann, phone=True))
    person.on_character("Vera", "Rename")
    fill(person.dialog, {"Name": "Vera the Bold"})
    keys = person.page.keyboard
    for leave in (lambda: [keys.press("Escape") for _ in range(3)], person.page.go_back, person.page.go_back):
        leave()
        expect(person.dialog.get_by_role("alert")).to_have_text("Discard what you typed?")
        person.press("Keep writing")
        expect(person.dialog.get_by_label("Name")).to_have_value("Vera the Bold")
    person.press("Close")
    person.inspect("discard-question")
    person.press("Discard")

    person.menu(person.sheet("Vera", "Gear"), "Options for Revolver", "Remove")
    expect(person.dialog).to_contain_text("It leaves the game")
    person.press("Cancel")
    assert len(gm.query("view")["characters"][vera]["inventory"]) == 1

    person.press("Add an item")
    fill(person.dialog, {"Item": "A secret map"})
    person.dismiss()
    stored = "JSON.stringify(localStorage)"
    person.menu(person.page, "Menu", "Forget this seat in this browser")
    expect(person.dialog).to_contain_text("you need the link again")
    assert ann.token in person.page.evaluate(stored) and "secret map" in person.page.evaluate(stored)
    with person.page.expect_navigation():
        person.press("Forget it")
    assert ann.token not in person.page.evaluate(stored) and "secret map" not in person.page.evaluate(stored)
