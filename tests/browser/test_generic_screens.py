"""Games from other packages: one that describes its screens, and one that has none."""

import shutil

from playwright.sync_api import expect

from rollbook_events import wire
from support import lantern_with_screens
from support.browsers import Remote
from support.outside_packages import edit, finding, install
from support.playing import Person, button, fill
from support.servers import ServerProcess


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
    gm.inspect("bare-sheet")
    gm.on_character("Anton Reyes", "Rename")
    gm.submit("Rename", {"Name": "Antonia"})
    expect(gm.roster()).to_contain_text("Antonia")
    gm.on_entry("Antonia", "Undo…")
    gm.submit("Undo")
    expect(gm.roster()).to_contain_text("Anton Reyes")
    expect(gm.panel("History")).to_contain_text("Ambush in the hangar")

    button(gm.roster(), "New character").click()
    expect(gm.dialog).to_contain_text("This game has no character builder")


def test_a_game_from_another_package_is_played_by_its_own_commands(visitors, tmp_path):
    site = tmp_path / "site"
    shutil.copy(lantern_with_screens.__file__, install(site) / "screens.py")
    edit(site / "lantern-1.0.dist-info" / "entry_points.txt", "system:Lantern", "screens:WithScreens")
    with ServerProcess(tmp_path / "data", env=finding(site)) as server:
        table = Remote.new_table(server, "lantern")
        table.command("npc.add", {"name": "Wolf", "health": 9})
        gm = Person(visitors.sit(table))
        button(gm.roster(), "New character").click()
        fill(gm.dialog, {"Name": "Ida", "Might": 12})
        gm.press("Next: Gear")
        gm.submit("Create")
        button(gm.sheet("Ida"), "Might 12, explain").click()
        expect(gm.dialog.locator(".breakdown")).to_contain_text("Total12")
        gm.press("Roll…")
        gm.submit("Roll", {"Real dice": "12"})
        expect(gm.sees("Ida rolls Might")).to_contain_text("success")
        gm.on_entry("Ida rolls Might", "Amend")
        gm.submit("Amend", {"What to roll": "Wits"})
        expect(gm.sees("Ida rolls Wits")).to_contain_text("failure")

        button(gm.sheet("Ida"), "Steel yourself").click()
        gm.submit("Do it")
        gm.expect_figure("Ida", "Nerve", 2)
        gm.on_entry("Ida steels", "Insert")
        gm.submit("Insert", {"Character": "Ida", "What happened": "Steel"})
        gm.expect_figure("Ida", "Nerve", 1)
        button(gm.sheet("Ida"), "Attack").click()
        gm.submit("Attack", {"Target": "Wolf", "Real dice": "1 4"})
        gm.expect_figure("Wolf", "Health", 5)
        expect(gm.panel("Table")).not_to_contain_text("Edit the game file")
