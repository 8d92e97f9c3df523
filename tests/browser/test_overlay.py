"""The stream overlay that the server serves."""

import pytest
from playwright.sync_api import expect

from support.browsers import Remote


@pytest.mark.sends("seat.health")
def test_the_overlay_follows_the_fight_with_the_partys_health_and_no_secret(server, visitors):
    table = Remote.new_table(server, demo=True)
    stream, gm = table.invite("Stream", "spectator"), visitors.sit(table)
    gm.panel("Table")
    gm.press("Show Stream's link")
    link = gm.dialog.get_by_role("link", name="this seat's overlay").get_attribute("href")
    gm.page.keyboard.press("Escape")
    page = visitors.visit(server, link.split("/", 3)[3]).page
    expect(page.locator(".acting")).to_contain_text("Vera Okafor")
    expect(page.locator("meter")).to_have_count(0)

    gm.press("Actions for Stream")
    gm.choose("Show them the party's health")
    party = [who for who in table.query("view")["characters"].values() if who["side"] == "party"]
    expect(page.locator("meter")).to_have_count(len(party))
    table.command("say", {"text": "hush", "to": [stream.seat]})
    table.command("say", {"text": "<b>Duck!</b>"})
    table.command("turn.end")
    expect(page.locator(".acting")).to_contain_text("Anton Reyes")
    expect(page.locator(".log li")).to_have_text(
        ["Stream now sees the party's health", "GM: <b>Duck!</b>", "It is Anton Reyes's turn"]
    )
    expect(page.locator("body")).not_to_contain_text("Marksman")
    table.command("text.withdraw", {"seq": table.query("log", {"search": "Duck"})["commits"][0]["seq"]})
    expect(page.locator(".log")).not_to_contain_text("Duck")

    page.goto(link.replace(stream.token, table.token))
    expect(page.locator("body")).to_have_text(
        "Use a spectator's link: this seat's secrets would be on the stream."
    )
