"""Warnings are shown, and a refusal is shown for just as long as it holds."""

import pytest
from playwright.sync_api import expect

from rollbook_events.documents import MAX_DOCUMENT_BYTES
from support.browsers import Remote
from support.playing import Person, button, fill


@pytest.fixture
def table(server):
    return Remote.new_table(server, demo=True, name="Zeppelin")


def character(table, name):
    return next(
        {"id": key, **each} for key, each in table.query("view")["characters"].items() if each["name"] == name
    )


@pytest.fixture
def no_room_for_backups(server, tmp_path):
    folder = server.data / "backups"
    folder.mkdir(exist_ok=True)
    aside = folder.rename(tmp_path / "backups")
    folder.write_text("in the way")
    yield
    folder.unlink()
    aside.rename(folder)


def test_the_gm_is_told_of_a_failed_backup_and_of_one_limit_for_files(gm, visitors, no_room_for_backups):
    gm.command("session.start", {"title": "First"})
    master = Person(visitors.sit(gm))
    panel = master.panel("Table")

    pack = '[[advantages]]\nname = "Lucky"\n#'.ljust(MAX_DOCUMENT_BYTES, "#")
    for text, role, words in (
        (pack, "status", "1 entry loaded"),
        (pack + "#", "alert", f"at most {MAX_DOCUMENT_BYTES // 1024} KiB"),
        (pack * 5, "alert", f"at most {MAX_DOCUMENT_BYTES // 1024} KiB"),
    ):
        file = {"name": f"{len(text)}.toml", "mimeType": "text/plain", "buffer": text.encode()}
        panel.get_by_label("Load a pack").set_input_files(file)
        expect(panel.get_by_role(role).filter(has_text=file["name"])).to_contain_text(words)
    assert panel.get_by_label("Load a pack").get_attribute("accept") is None  # iOS would grey out a .toml

    master.press("End the session")
    master.press("End it")
    expect(master.dialog).to_contain_text("The backup could not be written")
    master.press("I have read it")
    expect(master.dialog).to_contain_text("Where things stand")


def test_a_refusal_goes_when_the_form_or_the_game_mends_its_cause(table, visitors):
    vera = character(table, "Vera Okafor")["id"]
    table.command("condition.add", {"character": vera, "name": "Dazed", "turns": 1})
    master = Person(visitors.sit(table))

    sheet = master.sheet("Vera Okafor", "Advance")
    sheet.get_by_role("button", name="Raise Muscle for").click()
    expect(sheet.get_by_role("alert")).to_contain_text("XP")
    table.command("say", {"text": "That mends nothing"})
    master.sees("That mends nothing")
    master.chat("Nor does this")
    master.sees("Nor does this")
    expect(sheet.get_by_role("alert")).to_be_visible()
    table.command("xp.award", {"characters": [vera], "amount": 100})
    expect(sheet.get_by_role("alert")).to_have_count(0)

    button(sheet, "Condition").click()
    fill(master.dialog, {"Condition": "dazed", "It lasts": "Turns", "Their turns": 3})
    master.press("Add")
    expect(master.dialog.get_by_role("alert")).to_contain_text("has Dazed already")
    fill(master.dialog, {"Renew Dazed": True})
    expect(master.dialog.get_by_role("alert")).to_have_count(0)
    master.inspect("renew-condition")
    master.submit("Add")
    assert [(each["name"], each["turns"]) for each in character(table, "Vera Okafor")["conditions"]] == [
        ("Dazed", 3)
    ]

    fill(master.sheet("Vera Okafor", "Skills"), {"Find a skill": "clim"})
    assert "Pilot Airplane" not in sheet.inner_text()
    master.page.emulate_media(media="print")
    assert [sheet.inner_text().count(skill) for skill in ("Pilot Airplane", "Climb")] == [1, 1]


def test_a_prepared_fight_that_nobody_else_could_join_says_so(gm, visitors):
    thugs = gm.command("npc.add", {"opponent": "Thug", "count": 2})["characters"]
    gm.command("encounter.prepare", {"name": "The roof", "characters": thugs})
    host = Person(visitors.sit(gm))
    host.in_fight("Start The roof")
    expect(host.dialog).to_contain_text("Everyone is in it already.")
    expect(host.dialog).not_to_contain_text("nobody")
    host.inspect("everyone-is-in-it")
    host.submit("Start")


def test_the_chat_help_names_no_one_games_numbers(gm, visitors):
    host = Person(visitors.sit(gm))
    host.chat("/help")
    expect(host.dialog).to_contain_text("/r 1d20+@Skill")
    for name in ("Agility", "Perception"):
        expect(host.dialog).not_to_contain_text(name)
    host.inspect("chat-help")
