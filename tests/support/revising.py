"""Revising through the page, and counting the taps that it takes as the page itself hears them."""

from contextlib import contextmanager

from playwright.sync_api import expect

from support.playing import Person, button

_LISTEN = """() => {
    window.taps = 0;
    if (window.countsTaps) return;
    window.countsTaps = true;
    addEventListener("pointerdown", () => window.taps++, true);
    // A test fills a field or picks from a list with no pointer. A person taps it, and then types or picks.
    const isTapped = (field) => field.matches("[type=radio], [type=checkbox]");
    addEventListener("input", ({ target }) => isTapped(target) || (window.taps += 2), true);
}"""


@contextmanager
def in_taps(tab, count):
    """What is done inside takes exactly this many taps."""
    tab.page.evaluate(_LISTEN)
    yield
    assert tab.page.evaluate("window.taps") == count


def sit(visitors, story, **options):
    """At a story's GM seat, or at any `Remote`."""
    person = Person(visitors.sit(getattr(story, "remote", story), **options))
    if not options.get("phone"):
        person.page.set_viewport_size({"width": 1366, "height": 768})
    expect(person.page.locator(".entry").last).to_be_attached()
    return person


def outcome(person):
    return person.dialog.get_by_role("status", name="Outcome")


def on_entry(person, number, item):
    button(person.page, f"Actions for #{number}").click()
    person.choose(item)
