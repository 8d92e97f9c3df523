"""Archiving many characters at once, and bringing some back."""

import pytest
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person, button


@pytest.mark.sends("character.archive")
def test_a_gm_on_a_phone_archives_a_hundred_npcs_and_finds_one_again(server, visitors):
    table = Remote.new_table(server)
    for name in ("Rat", "Ogrémoch"):
        table.command("npc.add", {"name": name, "health": 1, "count": 50})
    gm = Person(visitors.sit(table, phone=True))
    roster = gm.panel("Characters")
    gm.menu(roster, "More for the NPCs", "Archive")
    button(gm.dialog, "NPCs not fighting (100)").click()
    gm.inspect("archive")
    button(gm.dialog, "Archive 100").click()
    expect(roster).not_to_contain_text("Rat")

    gm.menu(roster, "More for the NPCs", "Bring back from the archive")
    gm.dialog.get_by_label("Find").fill("ogremoch 49")
    button(gm.dialog, "All found (1)").click()
    button(gm.dialog, "Bring back 1").click()
    expect(roster).to_contain_text("Ogrémoch 49")
    assert len(table.query("view")["characters"]) == 1
