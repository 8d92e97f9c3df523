"""Revisions over real sockets and a real Redis."""

import asyncio
import json
import subprocess
import time

import pytest

from rollbook_clients.client import Client, in_story_order
from rollbook_events import wire
from rollbook_events.history import StoryRevised
from rollbook_server.tables import progress, table_log
from support import outside_verifier
from support.exports import counts_of, downloaded, made_into, uploaded
from support.recorded import FIXTURES, FrozenGame, holds, replay_of
from support.servers import ServerProcess, in_step, running_server

FROZEN_SYSTEMS = ["higher-power", "fallout"]


async def passing_minutes(gm, count):
    """The arguments of a revision that decides `count` later entries again, and a player's token."""
    first = await gm.send("clock.advance", {"minutes": 1})
    for left in range(count, 0, -50):  # each states the time that it comes to
        await asyncio.gather(*(gm.command("clock.advance", {"minutes": 1}) for _ in range(min(left, 50))))
    seat = next(key for key, each in gm.view["seats"].items() if each["role"] == "player")
    token = (await gm.query("seat.link", {"seat": seat}))["token"]
    return {"edits": [{"op": "change", "seq": first.seq, "args": {"minutes": 60}}]}, token


async def whole_log(client):
    commits = []
    while page := (await client.query("log", {"after": len(commits), "limit": 500}))["commits"]:
        commits += page
    return commits


async def test_the_ack_is_the_head_and_a_resend_gets_the_first_answer(server, shared_redis):
    gm = await server.table(demo=True)
    args, _ = await passing_minutes(gm, 5)
    before, view = gm.seq, gm.view
    reply = await gm.send("revise", args, id="once", seen=before)
    assert reply.seq == gm.seq == before + 7
    assert reply.result["changed"] == [*range(before - 4, before + 1)]
    assert {each["id"] for each in (await whole_log(gm))[before:]} == {"once"}

    assert await gm.send("revise", args, id="once", seen=before) == reply
    async with running_server(redis=shared_redis.url) as other:
        again = await other.join(gm.token)
        assert await again.send("revise", args, id="once", seen=before) == reply
        assert again.seq == reply.seq
    await gm.command("undo")
    assert gm.view == view


async def test_seats_on_another_process_get_every_commit_in_order_and_never_half_a_revision(
    server, shared_redis
):
    gm = await server.table(demo=True)
    args, token = await passing_minutes(gm, 120)
    async with running_server(redis=shared_redis.url) as other:
        seats = [await other.join(gm.token), await other.join(token), await server.join(token)]
        streams, before, old_view = [seat.commits() for seat in seats], gm.seq, seats[1].view
        await gm.command("revise", args)
        await in_step(gm, *seats)
        heard = [[await anext(stream) for _ in range(before, gm.seq)] for stream in streams]
        for commits in heard:
            assert [each["seq"] for each in commits] == [*range(before + 1, before + 123)]
            assert [bool(each["patch"]) for each in commits] == [False] * 121 + [True]
        assert heard[1] == heard[2]
        assert seats[0].view == gm.view
        assert old_view != seats[1].view == seats[2].view == (await other.join(token)).view


@pytest.mark.parametrize("snapshots", ["all", "those from before it", "none"])
async def test_a_cold_start_gives_the_same_view(server, shared_redis, monkeypatch, snapshots):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 20)
    gm = await server.table(demo=True)
    args, _ = await passing_minutes(gm, 70)
    kept_up_to, old_view = {"all": 10**6, "those from before it": gm.seq, "none": 0}[snapshots], gm.view
    revised = await gm.send("revise", args)
    for _ in range(3):
        await gm.command("say", {"text": "And on we go"})
    store, dropped = server.services.store, 0
    while (found := await store.snapshot_at_or_before(gm.table, gm.seq)) and found[0] > kept_up_to:
        await store.drop_snapshot(gm.table, found[0])
        dropped += 1
    assert (bool(found), bool(dropped)) == (snapshots != "none", snapshots != "all")

    async with running_server(redis=shared_redis.url) as cold:
        again = await cold.join(gm.token)
        assert again.view == gm.view
        assert await again.query("view", {"at": revised.seq - 30}) == old_view
        await again.command("undo")
        assert again.view == old_view


@pytest.mark.parametrize("subprotocol", [wire.JSON, wire.MSGPACK])
async def test_progress_goes_only_to_the_sender_and_has_no_id(server, monkeypatch, subprotocol):
    """The Python client of 0.1 takes any frame with a call's `id`, except a commit, for its answer."""
    gm = await server.table(demo=True)
    args, _ = await passing_minutes(gm, 10)
    monkeypatch.setattr(progress, "EVERY_S", 0)
    sender, bystander = await server.socket(subprotocol), await server.socket(subprotocol)
    for socket in (sender, bystander):
        await socket.ask({"type": "hello", "token": gm.token})
    frames = [await sender.ask({"type": "command", "id": "mine", "name": "revise", "args": args})]
    while frames[-1]["type"] != "ack":
        frames.append(await sender.receive())

    reports = [each for each in frames if each["type"] == "progress"]
    assert [each["type"] for each in frames[len(reports) :]] == ["commit"] * 12 + ["ack"]
    assert {(*sorted(each), each["call"]) for each in reports} == {("call", "percent", "type", "mine")}
    percents = [each["percent"] for each in reports]
    assert percents == sorted(percents)
    assert 0 <= percents[0] < percents[-1] < 100
    assert [await bystander.receive() for _ in range(12)] == frames[len(reports) : -1]


async def test_a_revision_is_all_or_nothing_through_a_kill(tmp_path, shared_redis):
    """The server is killed while it decides, about when it appends, and while it sends the versions out."""
    async with running_server(redis=shared_redis.url) as reader:
        gm = await reader.table(demo=True)
        args, _ = await passing_minutes(gm, 600)
        old_view, began = gm.view, time.monotonic()
        await gm.command("revise", args)
        took_s, new_view = time.monotonic() - began, gm.view
        await gm.command("undo")

        for share in (0.3, 0.9, None):
            before, name = gm.seq, f"killed at {share}"
            with ServerProcess(tmp_path, "--redis", shared_redis.url) as doomed:
                async with Client(doomed.url, gm.token) as sender:
                    commits = sender.commits()
                    sending = asyncio.create_task(sender.send("revise", args, id=name, seen=before))
                    await (anext(commits) if share is None else asyncio.sleep(share * took_s))
                    doomed.kill()
                    sending.cancel()
                    await asyncio.gather(sending, return_exceptions=True)
            found = await reader.join(gm.token)
            assert (found.seq, found.view) in ((before, old_view), (before + 602, new_view))
            assert found.seq > before or share is not None, "a commit was sent before it was stored"

            assert (await gm.send("revise", args, id=name, seen=before)).seq == before + 602
            assert gm.view == new_view
            await gm.command("undo")


async def revise_old_attacks(gm):
    """Make each of the first three attacks miss, in a revision of its own. Returns the replies."""
    story = in_story_order(await whole_log(gm))
    sent = [(each["seq"], each.get("deed", each["command"])) for each in story]
    attacks = [seq for seq, command in sent if command["name"] == "attack"][:3]
    replies = []
    for seq in attacks:
        edits = [{"op": "change", "seq": seq, "args": {"modifier": -100}}]
        replies.append(await gm.send("revise", {"edits": edits, "reason": "Forgot the smoke"}))
    assert replies
    return replies


@pytest.mark.parametrize("system", FROZEN_SYSTEMS)
async def test_an_export_of_the_first_release_can_be_revised(server, system, tmp_path):
    """The result is frozen in tests/fixtures/revised."""
    gm = await uploaded(server, FrozenGame(system).export.read_bytes())
    view = gm.view
    replies = await revise_old_attacks(gm)
    assert any(reply.result["changed"] for reply in replies)
    for _ in replies:
        await gm.command("undo")
    assert gm.view == view

    await revise_old_attacks(gm)
    story = in_story_order(await whole_log(gm))
    rolls = [each["seq"] for each in story if each.get("deed", each["command"])["name"] == "check"]
    insert = {"op": "insert", "before": rolls[0], "name": "roll", "args": {"dice": "2d6"}}
    await gm.command("revise", {"edits": [insert, {"op": "strike", "seq": rolls[-1]}]})
    assert await replay_of(server, gm, tmp_path / "revised.jsonl") == gm.view
    data = await downloaded(gm)
    assert outside_verifier.verify(data) == counts_of(data)


async def test_a_data_folder_of_the_first_release_can_be_revised(tmp_path):
    subprocess.run(["tar", "-xzf", FIXTURES / "v1" / "data-folder.tar.gz", "-C", tmp_path], check=True)
    views = {}
    async with running_server(data=tmp_path, host_key=None) as server:
        for table in json.loads((FIXTURES / "v1" / "data-folder.json").read_text())["tables"]:
            gm = await server.join(table["token"])
            before = gm.view
            await revise_old_attacks(gm)
            assert gm.view != before
            views[table["token"]] = gm.view
    async with running_server(data=tmp_path, host_key=None) as server:
        assert {token: (await server.join(token)).view for token in views} == views


@pytest.mark.parametrize("system", FROZEN_SYSTEMS)
async def test_a_frozen_revised_game_opens_whole_and_its_revision_can_be_undone(server, system):
    frozen = FrozenGame(system, "revised")
    data = frozen.export.read_bytes()
    assert outside_verifier.verify(data) == counts_of(data)
    assert made_into("html", data).count("<b>Revision</b>") == 7
    gm = await uploaded(server, data)
    assert holds(gm.view, frozen.view)
    revisions = [each.seq for each in frozen.commits() if any(each.events(StoryRevised))]
    await gm.command("undo", {"seq": revisions[-1]})
    then = await gm.query("view", {"at": revisions[-2]})
    assert gm.view["characters"] == then["characters"]
