import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.servers import HOST_KEY

TOO_SMALL = """[...document.querySelectorAll("button:not(.disclose), select, textarea, [role=tab]")]
    .filter(each => each.offsetWidth && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML.slice(0, 120))"""


@pytest.mark.parametrize(
    ("phone", "dark"), [(False, False), (True, True)], ids=["laptop-light", "phone-dark"]
)
def test_no_screen_has_a_serious_accessibility_fault(server, visitors, phone, dark):
    gm = Remote.new_table(server, demo=True)
    gm.command("roll", {"dice": "4d6kh3"})
    gm.command("undo", {"reason": "a slip"})
    gm.invite("Ann").command(
        "undo.request", {"seq": gm.query("log", {"search": "mast"})["commits"][0]["seq"]}
    )

    def check(tab, ready):
        expect(ready).to_be_visible()
        assert tab.accessibility_faults() == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") == tab.page.viewport_size["width"]
        assert not phone or tab.page.evaluate(TOO_SMALL) == []

    tab = visitors.visit(server, f"#key={HOST_KEY}", phone=phone, dark=dark)
    check(tab, tab.page.get_by_text("Your tables"))
    tab = visitors.sit(gm, phone=phone, dark=dark)
    check(tab, tab.entry("undone by GM"))
    tab.entry("Thug 2 attacks").get_by_role("button", name="Actions for").click()
    check(tab, tab.page.get_by_role("menu"))
    tab.choose("Amend")
    tab.press("Raise Modifier")
    check(tab, tab.dialog.get_by_text("Every change"))
    tab.press("Cancel")
    tab.panel("History").get_by_role("button", name="Round 2").first.click()
    check(tab, tab.page.get_by_text("Back to now"))
    tab.press("Back to now")
    check(tab, tab.panel("Table").get_by_text("Players may type in"))
    tab.press("Show Ann's link")
    check(tab, tab.dialog.get_by_role("img"))


@pytest.mark.sends("roll", "say")
def test_the_table_works_by_keyboard_alone(gm, visitors):
    tab = visitors.sit(gm)
    keyboard = tab.page.keyboard
    expect(tab.entry("opens the table")).to_be_visible()
    keyboard.press("Tab")
    keyboard.press("Enter")
    keyboard.type("/r 2d6\n")
    actions = tab.entry("rolls 2d6").get_by_role("button", name="Actions for")
    expect(actions).to_be_visible()
    keyboard.press("Shift+Tab")
    keyboard.press("Shift+Tab")
    expect(actions).to_be_focused()
    keyboard.press("Enter")
    expect(tab.page.get_by_role("menuitem", name="Undo")).to_be_focused()
    keyboard.press("ArrowDown")
    keyboard.press("Enter")
    expect(tab.dialog.get_by_label("Dice", exact=True)).to_be_focused()
    keyboard.press("Escape")
    expect(actions).to_be_focused()

    tab.page.get_by_role("tab", name="Encounter").focus()
    keyboard.press("ArrowRight")
    expect(tab.page.get_by_role("heading", name="Timeline")).to_be_visible()
    keyboard.type("/me waves\n")
    expect(tab.entry("waves").locator(".emote")).to_have_text("GM waves")
