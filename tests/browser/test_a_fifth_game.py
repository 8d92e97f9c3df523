"""An evening of a game that is none of the starters, played from its file alone."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect
from websockets.sync.client import connect

from rollbook_events import wire
from support.browsers import Remote
from support.map_screen import AtTheMap
from support.servers import HOST_KEY

GAME = Path(__file__).parents[2] / "examples" / "games" / "night-ferry.yaml"
MINUS, BLANK, PLUS = 1, 2, 3


def number(tab, words):
    return tab.panel("Characters").get_by_role("button", name=f"{words}, explain", exact=True)


def token_among(sent):
    frames = (wire.decode(data, wire.MSGPACK) for data in sent)
    return next(frame["token"] for frame in frames if frame["type"] == "hello")


def character_ids(remote):
    with connect(remote.server.url, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": remote.token}))
        characters = json.loads(socket.recv(60))["view"]["characters"]
    return {character["name"]: key for key, character in characters.items()}


def test_an_evening_on_the_night_ferry(server, visitors):
    gm = visitors.visit(server, f"#key={HOST_KEY}")
    sent = []
    gm.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
    gm.press("New table of Your own game")
    gm.dialog.get_by_role("textbox", name="Name of the campaign").fill("The crossing")
    gm.press("Open the table")
    gm.wait_until_seated()
    remote = Remote(server, token_among(sent))
    gm.press("Write your game")
    gm.dialog.locator("input[type=file]").set_input_files(GAME)
    expect(gm.dialog).to_contain_text("New checks: Overcome and Clash")
    gm.press("Load it")
    expect(gm.entry("The game is The Night Ferry")).to_be_visible()

    # Ranks of 3, 2 and 1 cost 6, 3 and 1: all ten points.
    ann = visitors.sit(remote.invite("Ann"), phone=True)
    ann.panel("Characters")
    ann.press("New character")
    ann.dialog.get_by_role("textbox", name="Name", exact=True).fill("Tam")
    ann.dialog.get_by_role("radio", name="Deckhand").check()
    ann.press("Next: Skills")
    for skill in ["Brawl"] * 3 + ["Nerve"] * 2 + ["Rivercraft"]:
        ann.press(f"Raise {skill}")
    expect(ann.dialog.get_by_role("status", name="Points and faults")).to_contain_text(
        re.compile(r"\b0\s*left")
    )
    ann.press("Next: Gear")
    ann.press("Create")
    expect(number(ann, "Grit 9")).to_be_visible()

    # The dice alone cannot reach Superb. Failing passes the first threshold of Stress, and marks the skill.
    ann.press("Odds and options for Rites")
    ann.dialog.get_by_role("combobox", name="Ladder").select_option(label="Superb")
    expect(ann.dialog.get_by_role("status", name="Odds")).to_contain_text(re.compile(r"Failure\s*100%"))
    ann.press("Roll")
    expect(number(ann, "Stress 2")).to_be_visible()
    expect(ann.panel("Characters")).to_contain_text("Rattled")
    expect(gm.entry("Tam rolls Rites")).to_contain_text("Failure")

    # The roll for a first rank cannot fail.
    ann.page.get_by_role("tab", name="Advance").click()
    ann.press("Raise Rites for a roll")
    ann.page.get_by_role("tab", name="Stats").click()
    expect(number(ann, "Rites 1")).to_be_visible()

    gm.panel("Characters")
    gm.press("Add NPCs")
    gm.dialog.get_by_role("combobox", name="From the bestiary").select_option(label="Drowned Man")
    gm.press("Add")
    expect(gm.entry("Drowned Man enters")).to_be_visible()
    gm.panel("Encounter")
    gm.press("Start an encounter")
    gm.dialog.get_by_role("checkbox", name="Drowned Man").check()
    gm.press("Start")
    expect(gm.dialog).to_have_count(0)
    gm.press("Add a map")
    board, phone = AtTheMap(gm, "square"), AtTheMap(ann, "square")
    board.expect_token_at("Drowned Man", (14, 7))
    ids = character_ids(remote)
    remote.command("map.place", {"character": ids["Drowned Man"], "at": [9, 7]})

    ann.panel("Map")
    phone.expect_token_at("Drowned Man", (9, 7))
    phone.consider((5, 7))
    phone.confirm((5, 7))
    board.expect_token_at("Tam", (5, 7))
    phone.use("End turn")

    # He closes in and strikes. His worst blow takes 6 of Tam's 9 Grit, so the turn always comes back.
    board.expect_heading("Drowned Man's turn")
    board.use("Play this turn")
    phone.expect_heading("Your turn")
    phone.expect_token_at("Drowned Man", (6, 7))
    expect(gm.entry("Drowned Man rolls Strike")).to_contain_text("Tam rolls against Strike")

    gm.press("Options for the encounter")
    gm.choose("Odds")
    expect(gm.dialog).to_contain_text("From 200 fights")
    gm.press("Close")

    phone.consider((6, 7))
    phone.use("Attack")
    expect(board.screen).to_contain_text("0 actions")
    gm.press("Undo (Ctrl+Z)")
    expect(gm.dialog).to_contain_text("Struck from the story")
    gm.press("Undo")
    expect(gm.dialog).to_have_count(0)
    expect(board.screen).to_contain_text("1 action")
    expect(board.token("Drowned Man")).to_have_accessible_name(re.compile("6 of 6"))

    # On real dice, 3 + Brawl 3 - 1 for Rattled beats 0 by 5. That row is 1d2 + 2, and the hook adds 1.
    strike = {"character": ids["Tam"], "action": "Strike", "target": ids["Drowned Man"]}
    remote.command("attack", strike, faces=[PLUS, PLUS, PLUS, BLANK, MINUS, PLUS, BLANK, BLANK, 1])
    expect(board.token("Drowned Man")).to_have_accessible_name(re.compile("2 of 6"))

    # A kinder version gives more Grit, and moves the first threshold past Tam's Stress.
    gm.panel("Table")
    gm.press("Edit the game file")
    editor = gm.dialog.get_by_role("textbox", name="Game file")
    expect(editor).to_have_value(GAME.read_text())
    editor.fill(GAME.read_text().replace("5 + Nerve", "7 + Nerve").replace("Stress >= 2", "Stress >= 3"))
    expect(gm.dialog.get_by_role("status", name="What loading it would do")).to_contain_text("Rattled")
    gm.press("Load it")
    expect(number(ann, "Maximum Grit 11")).to_be_visible()
    expect(ann.panel("Characters")).not_to_contain_text("Rattled")
