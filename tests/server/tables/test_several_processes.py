"""What one table costs and suffers when its seats are on several processes."""

import asyncio
import threading
import time

import pytest

from rollbook_clients.client import RollbookError
from rollbook_server.store import Head, connect
from rollbook_server.store.keys import keys_of
from rollbook_server.tables import runner as runner_module
from rollbook_server.tables.subscribers import Subscribers
from support.servers import in_step, running_server, until


async def test_a_slow_history_tool_finishes_while_someone_chats_on_another_process(
    server, shared_redis, monkeypatch
):
    gm, tries, decide = await server.table(demo=True), [], runner_module.decide

    def slowly(state, past, seat, frame, now):
        decision = decide(state, past, seat, frame, now)
        if frame.name == "rewind":
            while threading.current_thread() is threading.main_thread():
                pass  # until its slice runs out
            tries.append(said := talker.seq)
            deadline = time.monotonic() + (30 if len(tries) == 1 else 0.5)
            time.sleep(0.06)
            while talker.seq == said and time.monotonic() < deadline:  # until it is overtaken, if it can be
                time.sleep(0.01)
        return decision

    async def chat():
        for _ in range(5_000):
            if rewinding.done():
                break
            await talker.command("say", {"text": "Are we there yet?"})

    async with running_server(redis=shared_redis.url) as other:
        talker = await other.join(
            (await gm.command("seat.invite", {"name": "Cy", "role": "spectator"}))["token"]
        )
        monkeypatch.setattr(runner_module, "decide", slowly)
        rewinding = asyncio.create_task(gm.command("rewind", {"to": 5}))
        await chat()
        assert (await rewinding)["seqs"] and len(tries) == 2
        await in_step(gm, talker)


async def test_a_refusal_stands_though_the_log_keeps_moving(server, monkeypatch):
    gm, store, probes = await server.table(), server.services.store, []
    probe = store.probe

    async def always_behind(table, key=""):
        head, first_time = await probe(table, key)
        probes.append(key)
        return (Head(head.seq + 1, "moved on") if key else head), first_time

    monkeypatch.setattr(store, "probe", always_behind)
    with pytest.raises(RollbookError, match="nothing to undo"):
        await asyncio.wait_for(gm.command("undo"), 30)
    assert len([each for each in probes if each]) == 2


async def test_a_hold_lapses_when_its_process_dies(server, shared_redis):
    gm, dying = await server.table(), await connect(shared_redis.url)
    assert await dying.hold(gm.table, 2)
    await dying.close()
    assert not await server.services.store.hold(gm.table, 2)
    assert (await gm.send("say", {"text": "Hello"})).seq == 2


async def test_another_processs_commits_do_not_each_rewrite_who_is_online(server, shared_redis, monkeypatch):
    gm, writes = await server.table(), []
    async with running_server(redis=shared_redis.url) as other:
        ann = await other.join((await gm.command("seat.invite", {"name": "Ann", "role": "player"}))["token"])
        await until(lambda: len(gm.online) == len(ann.online) == 2)
        write = other.services.store.set_online
        monkeypatch.setattr(
            other.services.store, "set_online", lambda *args: writes.append(args) or write(*args)
        )
        for _ in range(30):
            await gm.command("roll", {"dice": "1d6"})
            await in_step(gm, ann)
        await server.invite(gm, "Ben")
        await until(lambda: len(ann.online) == 3)
        assert len(writes) < 5


async def test_a_fault_in_showing_another_processs_commit_leaves_the_table_open(
    server, shared_redis, monkeypatch
):
    gm = await server.table()
    async with running_server(redis=shared_redis.url) as other:
        twin = await other.join(gm.token)
        subscribers, publish = other.services.tables.runners[gm.table].subscribers, Subscribers.publish

        def failing_once(*args):
            monkeypatch.setattr(subscribers, "publish", lambda *args: publish(subscribers, *args))
            raise RuntimeError("a fault in one frame")

        monkeypatch.setattr(subscribers, "publish", failing_once)
        await gm.command("roll", {"dice": "1d6"})
        await in_step(gm, twin)
        assert (await twin.send("roll", {"dice": "1d6"})).seq == 3


async def test_far_undos_and_redos_do_not_pile_up_snapshots(server, shared_redis):
    gm = await server.table()
    for _ in range(260):
        await gm.command("roll", {"dice": "1d6"})
    for _ in range(10):
        await gm.command("undo", {"seq": 2})
        await gm.command("redo")
    assert shared_redis.nodes[0].client.zcard(keys_of(gm.table).snapshots) == 1
