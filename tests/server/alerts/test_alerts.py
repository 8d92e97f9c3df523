"""Alerts, from real servers to a stand-in for Discord and ntfy."""

import asyncio
import io
import logging
from types import SimpleNamespace

import pytest

from rollbook_clients.cli.transfers import download, upload
from rollbook_clients.client import Refused
from rollbook_server import limits
from rollbook_server.handlers.files import RereadableFile
from support.alert_service import alert_service
from support.servers import HOST_KEY, running_server, until

WEBHOOK = "https://discord.com/api/webhooks/1234/s3cret-T0ken"
PUBLIC = "https://games.example.org"


@pytest.fixture
async def night(shared_redis, monkeypatch):
    """Two servers. Ann plays Vera, who acts after the GM's thug, and has an ntfy topic."""
    monkeypatch.setattr(limits, "ALERT_GAP_S", 0)
    with alert_service() as service:
        settings = {"redis": shared_redis.url, "public_url": PUBLIC, **service.settings}
        async with running_server(**settings) as one, running_server(**settings) as other:
            gm = await one.table()
            ann, bob = await other.invite(gm, "Ann"), await other.invite(gm, "Bob")
            vera = (await gm.command("npc.add", {"name": "Vera", "health": 9}))["characters"][0]
            thug = (await gm.command("npc.add", {"name": "Thug", "health": 9}))["characters"][0]
            await gm.command("character.assign", {"character": vera, "owner": ann.seat})
            await gm.command("encounter.start", {"characters": [vera, thug]})
            await gm.command("encounter.reorder", {"character": vera})
            while gm.view["encounter"]["acting"] != thug or gm.view["encounter"]["done"]:
                await gm.command("turn.end")

            async def sent():
                """What has been sent since the last call, once both servers have nothing left to send."""
                await until(lambda: not (one.services.alerts._tasks or other.services.alerts._tasks))
                texts, service.posts = service.texts, []
                return texts

            await sent()
            await ann.query("alerts.set", {"ntfy": "ann-s3cret", "always": True})
            yield SimpleNamespace(**locals())


async def whisper(night):
    await night.gm.command("say", {"text": "The butler did it", "to": [night.ann.seat]})


async def test_a_turn_is_told_once_though_two_servers_have_the_table_and_the_command_is_repeated(night):
    for _ in range(2):
        await night.gm.send("turn.end", {}, id="once")
    await until(lambda: night.service.posts)
    assert night.service.posts[0][:2] == (
        "/",
        {
            "topic": "ann-s3cret",
            "title": "Test table, for Ann",
            "message": "It is Vera's turn.",
            "click": f"{PUBLIC}/?seat={night.gm.table}.{night.ann.seat}",
        },
    )
    assert len(await night.sent()) == 1


async def test_a_called_check_and_a_whisper_are_told_but_not_its_words_nor_anyone_elses(night):
    gm = night.gm
    await gm.command("check.call", {"characters": [night.vera, night.thug], "skill": "Run"})
    await whisper(night)
    assert await night.sent() == ["Vera is asked to roll Run.", "You have a whisper."]
    await gm.command("say", {"text": "To all"})
    await gm.command("say", {"text": "To Bob", "to": [night.bob.seat]})
    await night.ann.command("say", {"text": "Her own", "to": [night.bob.seat]})
    await gm.command("check.call", {"characters": [night.vera], "skill": "Run", "audience": "secret"})
    assert await night.sent() == []


async def test_the_gm_is_told_of_an_npcs_turn_and_a_borrower_in_place_of_the_owner(night):
    await night.gm.query("alerts.set", {"ntfy": "gm", "always": True})
    await night.gm.command("character.lend", {"character": night.vera, "to": night.bob.seat})
    await night.gm.command("turn.end")
    assert await night.sent() == []
    await night.bob.query("view", {"at": night.gm.seq})
    await night.bob.command("turn.end")
    assert await night.sent() == ["It is Thug's turn."]


async def test_unless_it_asks_always_a_seat_is_told_only_while_it_is_away(night):
    await night.ann.query("alerts.set", {"ntfy": "ann"})
    await until(lambda: night.ann.seat in night.gm.online)
    await whisper(night)
    assert await night.sent() == []
    await night.ann.__aexit__(None, None, None)
    await until(lambda: night.ann.seat not in night.gm.online)
    await whisper(night)
    assert await night.sent() == ["You have a whisper."]


async def test_old_play_sends_nothing_again_but_an_undo_that_gives_a_turn_back_does(night):
    gm = night.gm
    called = await gm.send("check.call", {"characters": [night.vera], "skill": "Run"})
    await gm.command("turn.end")
    ended = await gm.send("turn.end", {})
    await night.sent()
    await gm.command("amend", {"seq": called.seq, "args": {"modifier": 5}})
    await gm.command("revise", {"edits": [{"op": "change", "seq": called.seq, "args": {"modifier": 9}}]})
    fork = await night.one.join((await gm.command("fork", {"name": "What if"}))["token"])
    await fork.command("turn.end")
    export = io.BytesIO()
    await download(night.one.url, gm.token, {"format": "jsonl"}, export, lambda _: None)
    assert b"s3cret" not in export.getvalue()
    await upload(night.one.url, HOST_KEY, None, RereadableFile(export), lambda _: None)
    async with running_server(**night.settings) as cold:
        await cold.join(gm.token)
    assert await night.sent() == []
    await gm.command("undo", {"seq": ended.seq})
    assert await night.sent() == ["It is Vera's turn."]


async def test_discord_gets_names_as_text_and_may_ping_only_the_seats_own_user(night, caplog):
    caplog.set_level(logging.DEBUG, "rollbook_server")
    status = await night.ann.query(
        "alerts.set", {"discord": f" {WEBHOOK}\n", "mention": "<@42>", "always": True}
    )
    await night.gm.command("character.rename", {"character": night.vera, "name": "@everyone [a](b) **"})
    await night.gm.command("turn.end")
    await until(lambda: night.service.posts)
    path, body, _ = night.service.posts[0]
    assert path == "/api/webhooks/1234/s3cret-T0ken"
    assert body["content"].startswith(r"<@42> Test table, for Ann\: It is \@everyone \[a\](b) \*\*'s turn.")
    assert body["allowed_mentions"] == {"parse": [], "users": ["42"]}
    assert "s3cret" not in f"{status} {await night.ann.query('alerts')} {caplog.text}"


async def test_retry_after_is_obeyed(night):
    night.service.answers.append((429, {"retry_after": 0.3}))
    await whisper(night)
    await until(lambda: len(night.service.posts) == 2)
    refused, taken = night.service.posts
    assert taken.at - refused.at >= 0.29
    assert len(await night.sent()) == 2


@pytest.mark.parametrize("status", [307, 500])
async def test_what_may_have_arrived_is_not_sent_again_and_no_redirect_is_followed(night, status):
    night.service.answers.append((status, {}))
    await whisper(night)
    assert len(await night.sent()) == 1
    assert (await night.ann.query("alerts"))["stopped"] is None


async def test_after_a_404_nothing_is_sent_until_it_is_set_up_again(night):
    night.service.answers.append((404, {}))
    for expected in (1, 0):
        await whisper(night)
        assert len(await night.sent()) == expected
    assert (await night.ann.query("alerts"))["stopped"] == "ntfy answered 404 Not Found"
    await night.ann.query("alerts.set", {"ntfy": f"{night.service.url}/new"})
    await night.ann.query("alerts.test")
    assert night.service.posts[0].body["topic"] == "new"


async def test_a_trial_says_why_it_failed(night):
    night.service.answers.append((401, {}))
    with pytest.raises(Refused, match="ntfy answered 401"):
        await night.ann.query("alerts.test")


async def test_a_service_that_hangs_holds_up_no_command_and_a_flood_waits_as_one(night):
    night.service.answering.clear()
    await whisper(night)
    await until(lambda: night.service.posts)
    await asyncio.gather(*(whisper(night) for _ in range(20)))
    night.service.answering.set()
    assert len(await night.sent()) == 2


@pytest.mark.parametrize("how", ["seat.reissue", "seat.revoke", "off"])
async def test_alerts_end_with_the_link_or_when_turned_off(night, how):
    await (night.ann.query("alerts.set") if how == "off" else night.gm.command(how, {"seat": night.ann.seat}))
    await night.gm.command("turn.end")
    assert await night.sent() == []


async def test_a_seat_can_name_no_server(night):
    elsewhere = night.service.url.replace("127.0.0.1", "127.0.0.2")
    for args, said in (
        ({"discord": f"{elsewhere}/api/webhooks/1/token"}, "not a Discord webhook"),
        ({"discord": "1/../../users"}, "not a Discord webhook"),
        ({"ntfy": f"{elsewhere}/topic"}, "Only the host"),
        ({"ntfy": "two words"}, "64 letters"),
        ({"ntfy": "a", "discord": WEBHOOK}, "not both"),
        ({"discord": WEBHOOK, "mention": "everyone"}, "all digits"),
    ):
        with pytest.raises(Refused, match=said):
            await night.ann.query("alerts.set", args)
    assert (await night.ann.query("alerts"))["service"] == "ntfy"


async def test_the_host_can_turn_alerts_off(night):
    async with running_server(**night.settings | {"alerts": False}) as quiet:
        gm = await quiet.join(night.gm.token)
        await gm.command("turn.end")
        with pytest.raises(Refused, match="turned alerts off"):
            await gm.query("alerts.set", {"ntfy": "gm"})
    assert await night.sent() == []
