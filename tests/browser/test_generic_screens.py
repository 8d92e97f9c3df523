"""A table of a game that has no screens in the page."""

from playwright.sync_api import expect

from rollbook_events import wire
from support.browsers import Remote
from support.playing import Person, button


def as_an_unknown_game(page_socket):
    """Give the page another system's id, and sheets with nothing on them but health."""
    server_socket = page_socket.connect_to_server()

    def forward(data):
        frame = wire.decode(data, wire.MSGPACK)
        if frame["type"] == "welcome":
            frame["view"]["table"]["system"] = "knucklebones"
            for character in frame["view"]["characters"].values():
                character["sheet"] = {key: character["sheet"][key] for key in ("health", "max_health")}
                character["actions"] = {}
        page_socket.send(wire.encode(frame, wire.MSGPACK))

    server_socket.on_message(forward)


def test_a_game_with_no_screens_says_so_and_keeps_its_log_chat_history_and_roster(server, visitors):
    gm = Person(visitors.sit(Remote.new_table(server, demo=True)))
    gm.page.route_web_socket("**/ws", as_an_unknown_game)
    gm.page.reload()
    expect(gm.notices).to_contain_text("This game has no screens in this page")

    gm.chat("Hello there")
    gm.sees("Hello there")
    gm.expect_turn("Vera Okafor")
    expect(gm.page.get_by_role("button", name="Attack")).to_have_count(0)

    for tab in ("Skills", "Advance"):
        expect(gm.sheet("Anton Reyes", tab)).to_contain_text("no screen for this part of a sheet")
    gm.inspect("generic-sheet")
    gm.on_character("Anton Reyes", "Rename")
    gm.submit("Rename", {"Name": "Antonia"})
    expect(gm.roster()).to_contain_text("Antonia")
    gm.on_entry("Antonia", "Undo…")
    gm.submit("Undo")
    expect(gm.roster()).to_contain_text("Anton Reyes")
    expect(gm.panel("History")).to_contain_text("Ambush in the hangar")

    button(gm.roster(), "New character").click()
    expect(gm.dialog).to_contain_text("This game has no character builder")
