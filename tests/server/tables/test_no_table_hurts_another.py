"""Slow readers, bugs, slow work and damaged logs stay where they are; idle tables leave memory."""

import asyncio
import gc
import socket
import sys
import weakref

import msgpack
import pytest

from rollbook_clients.client import Refused
from rollbook_domain.table.talk import Say
from rollbook_domain.views.projection import ViewPatches, ViewProjection
from rollbook_events.commit import unpack_record
from rollbook_events.limits import CARRIED_TEXT, CHARACTERS_PER_PLAYER, TEXT_LENGTH
from rollbook_server import limits
from rollbook_server.store import Entry
from rollbook_server.tables import open_tables, table_log
from rollbook_server.tables.subscribers import Subscribers
from support.exports import downloaded
from support.party import VERA
from support.servers import in_step, running_server, until


async def deaf_socket(server, token):
    raw = await server.socket()
    raw.socket.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    welcome = await raw.ask({"type": "hello", "token": token})
    raw.socket.transport.pause_reading()
    return raw, server.services.tables.runners[welcome["table"]].subscribers


async def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(server, monkeypatch, caplog):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 256 * 1024)
    gm = await server.table()
    raw, subscribers = await deaf_socket(server, gm.token)
    while len(subscribers.viewers) == 2:
        await gm.command("say", {"text": "🎲" * 4000})
        assert gm.seq < 2000, "it was never dropped"
    await gm.command("say", {"text": "Still here"})
    assert "was not reading was dropped" in caplog.text
    raw.socket.transport.abort()


async def test_a_gm_joins_and_exports_though_a_player_has_made_the_view_outgrow_the_backlog(
    server, monkeypatch
):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    for _ in range(CHARACTERS_PER_PLAYER):
        made = await ann.command("character.create", {"sheet": VERA})
        for number in range(CARRIED_TEXT // TEXT_LENGTH):
            await ann.command("item.add", {**made, "item": f"Tome {number}", "text": "🎲" * TEXT_LENGTH})
    await in_step(ann, gm)
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 64 * 1024)

    slow = await server.socket()
    slow.socket.transport.pause_reading()
    await slow.send({"type": "hello", "token": gm.token})
    await until(lambda: len(server.services.tables.runners[gm.table].subscribers.viewers) == 3)
    await ann.command("say", {"text": "Sent while most of the view still waits"})
    slow.socket.transport.resume_reading()
    assert (await slow.receive())["view"]["characters"] == gm.view["characters"]
    assert (await slow.receive())["seq"] == ann.seq
    assert (await downloaded(gm)).count(b"Tome 0") >= CHARACTERS_PER_PLAYER


@pytest.mark.skipif(sys.platform != "linux", reason="The limit is a socket option of Linux.")
async def test_a_client_that_takes_in_nothing_is_dropped_before_its_backlog_is_full(
    shared_redis, monkeypatch
):
    monkeypatch.setattr(limits, "UNREAD_S", 1)
    async with running_server(redis=shared_redis.url) as server:
        gm = await server.table()
        raw, subscribers = await deaf_socket(server, gm.token)
        for _ in range(20):
            await gm.command("say", {"text": "🎲" * 4000})
        await until(lambda: len(subscribers.viewers) == 1, 15)
        raw.socket.transport.abort()


async def test_a_client_that_pings_and_never_reads_is_dropped(server, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 64 * 1024)
    raw, subscribers = await deaf_socket(server, await server.create())
    pings = (b"\x89\xfd" + bytes(4 + 125)) * 1000
    for _ in range(500):
        if subscribers.viewers and not raw.socket.transport.is_closing():
            raw.socket.transport.write(pings)
            await asyncio.sleep(0.001)
    await until(lambda: not subscribers.viewers)
    raw.socket.transport.abort()


@pytest.mark.parametrize(
    ("cls", "method"), [(Say, "decide"), (ViewProjection, "redrawn"), (ViewPatches, "patch")]
)
async def test_a_bug_in_one_command_is_an_error_for_that_command_alone(server, monkeypatch, cls, method):
    gm = await server.table(demo=True)
    head, view = gm.seq, gm.view
    with monkeypatch.context() as patch:
        patch.setattr(cls, method, lambda *_: {}["a secret"])
        with pytest.raises(Refused) as refusal:
            await gm.command("say", {"text": "Hello"})
    assert refusal.value.code == "internal"
    assert "secret" not in refusal.value.message
    assert (await gm.send("say", {"text": "Hello"})).seq == head + 1
    assert await gm.query("view") == view


@pytest.mark.parametrize(("owner", "name"), [(Subscribers, "publish"), (table_log, "pack_state")])
async def test_a_bug_after_storing_neither_fails_the_command_nor_leaves_a_seat_behind(
    server, monkeypatch, owner, name
):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 1)
    monkeypatch.setattr(owner, name, lambda *_: 1 / 0)
    assert (await gm.send("npc.add", {"name": "Rat", "health": 1})).seq == 3
    await until(lambda: len(ann.view["characters"]) == 1)


async def spoil(server, gm):
    """Add a commit whose event has a field of the wrong type."""
    await gm.command("bookmark.set", {"name": "The twist"})
    record = unpack_record((await server.services.store.read(gm.table, gm.seq - 1, 1))[0])
    record |= {"seq": gm.seq + 1, "hash": "f" * 64}
    record["events"][0]["seq"] = "The twist"
    await server.services.store.append(
        gm.table, Entry(gm.seq + 1, "f" * 64, "", msgpack.packb(record)), gm.hash
    )
    return gm.seq + 1


async def test_a_table_that_cannot_be_loaded_is_not_replayed_on_every_knock(
    server, shared_redis, monkeypatch
):
    gm = await server.table(demo=True)
    await spoil(server, gm)
    loads, resume = [], table_log.TableLog.resume
    monkeypatch.setattr(table_log.TableLog, "resume", lambda self: loads.append(self) or resume(self))
    async with running_server(redis=shared_redis.url) as fresh:
        for _ in range(5):
            with pytest.raises(Refused, match="cannot be loaded") as refusal:
                await fresh.join(gm.token)
            await fresh.services.tables.sweep(gm.table, idle_s=0)
        assert len(loads) == 1
        assert "twist" not in refusal.value.message
        monkeypatch.setattr(open_tables, "UNREADABLE_S", 0)
        with pytest.raises(Refused, match="cannot be loaded"):
            await fresh.join(gm.token)
        assert len(loads) == 2


async def test_an_open_table_that_meets_a_bad_commit_takes_no_more_writes(server):
    gm, raw = await server.table(), await server.socket()
    await gm.command("say", {"text": "Hello"})
    spoiled = await spoil(server, gm)
    assert (await raw.ask({"type": "hello", "token": gm.token}))["code"] == "unavailable"
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(gm.command("say", {"text": "Anyone?"}), 0.5)
    assert (await server.services.store.probe(gm.table))[0].seq == spoiled


async def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(shared_redis, monkeypatch):
    monkeypatch.setattr(open_tables, "POLL_S", 0.05)
    monkeypatch.setattr(open_tables, "IDLE_S", 0.1)
    async with running_server(redis=shared_redis.url) as server:
        seated, leaving = await server.table(), await server.table(demo=True)
        await leaving.command("undo")
        runner = weakref.ref(server.services.tables.runners[leaving.table])
        await leaving.__aexit__()
        await until(lambda: list(server.services.tables.runners) == [seated.table])
        await until(lambda: gc.collect() >= 0 and runner() is None)
        redis = shared_redis.nodes[0].client
        await until(lambda: not redis.pubsub_shardchannels(f"*{leaving.table}*"))
        assert redis.pubsub_shardchannels(f"*{seated.table}*")
        assert (await server.join(leaving.token)).view == leaving.view
