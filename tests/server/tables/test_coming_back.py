"""What a client finds after a lost connection, a failover, a deletion or a change of the rules."""

import asyncio

import pytest

from rollbook_clients.client import Client, Host, Unauthorized
from rollbook_domain.systems.higher_power import advancement
from rollbook_server.store.keys import keys_of
from rollbook_server.tables import table_log
from support.proxy import Proxy
from support.servers import HOST_KEY, in_step, running_server, until
from support.stores import sentinel_redis


async def test_ten_reconnections_while_events_flow_give_each_commit_once_and_in_order(server):
    gm = await server.table()
    token = (await gm.command("seat.invite", {"name": "Ann", "role": "player"}))["token"]
    statuses = []
    async with (
        Proxy(lambda: server.port) as proxy,
        Client(f"ws://127.0.0.1:{proxy.port}/ws", token, on_status=statuses.append) as ann,
    ):
        commits, joined = ann.commits(), ann.seq
        for cuts in range(1, 11):
            proxy.cut()
            while statuses.count("back") < cuts:
                await gm.command("roll", {"dice": "1d6"})
        assert [(await anext(commits))["seq"] for _ in range(joined, gm.seq)] == [
            *range(joined + 1, gm.seq + 1)
        ]


async def test_a_resumed_view_equals_a_fresh_join(server):
    gm = await server.table(demo=True)
    characters = gm.view["characters"]
    own, seat = next((key, each["owner"]) for key, each in characters.items() if each["owner"])
    token = (await gm.query("seat.link", {"seat": seat}))["token"]
    seen = await gm.send("xp.award", {"characters": [own], "amount": 5})
    async with Proxy(lambda: server.port) as proxy, Client(f"ws://127.0.0.1:{proxy.port}/ws", token) as ann:
        before, proxy.down = ann.view, True
        proxy.cut()
        await gm.command("damage", {"character": own, "amount": 2})
        await gm.command(
            "character.reveal", {"character": next(k for k, c in characters.items() if c["hidden"])}
        )
        await gm.command("undo", {"seq": seen.seq})
        assert ann.view == before
        proxy.down = False
        await in_step(gm, ann)
        assert before != ann.view == (await server.join(token)).view


async def test_clients_reset_after_a_failover_that_lost_commits(caplog):
    with sentinel_redis() as redis:
        async with running_server(redis=redis.url) as one, running_server(redis=redis.url) as other:
            gm = await one.table()
            ann = await other.invite(gm, "Ann")
            await asyncio.to_thread(redis.wait_until_healthy)
            kept, (primary, replica) = gm.view, redis.nodes
            # The replica is cut off, and cannot log in again.
            replica.client.config_set("masterauth", "wrong")
            primary.client.client_kill_filter(_type="replica")
            await gm.command("npc.add", {"name": "Lost", "health": 3})
            await in_step(gm, ann)
            await asyncio.to_thread(redis.fail_over)

            await until(lambda: gm.resets == ann.resets == 1, 90)
            assert (gm.seq, gm.view, ann.view["characters"]) == (2, kept, {})
            assert (await ann.send("say", {"text": "Where were we?"})).seq == 3
    assert "Redis lost them" in caplog.text


async def test_a_history_that_grew_apart_is_never_grafted_onto_the_old_one(server, shared_redis):
    gm, redis = await server.table(), shared_redis.nodes[0].client
    keys = keys_of(gm.table)
    dumps = {key: redis.dump(key) for key in (keys.log, keys.commands)}
    await gm.command("npc.add", {"name": "Lost", "health": 3})
    await server.services.store.unwatch(gm.table)  # so that it looks only when the other history is longer
    for key, dump in dumps.items():
        redis.restore(key, 0, dump, replace=True)
    async with running_server(redis=shared_redis.url) as other:
        twin = await other.join(gm.token)
        for name in ("Kept", "Also kept"):
            await twin.command("npc.add", {"name": name, "health": 3})
        await gm.command("say", {"text": "Hello"})
        await in_step(gm, twin)
        assert (gm.resets, gm.view) == (1, twin.view)


async def test_the_clients_of_a_deleted_table_are_told_on_every_server(server, shared_redis):
    async with running_server(redis=shared_redis.url) as other, Host(server.url, HOST_KEY) as host:
        gm = await server.table()
        streams = [(await other.invite(gm, "Ann")).commits(), gm.commits()]
        await host.call("table.delete", {"table": gm.table})
        for stream in streams:
            with pytest.raises(Unauthorized):
                await asyncio.wait_for(anext(stream), 60)
    assert shared_redis.nodes[0].client.keys(f"*{gm.table}*") == []


async def test_a_rules_fix_leaves_an_old_game_as_it_was_and_undo_still_works(
    server, shared_redis, monkeypatch
):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 5)
    gm = await server.table(demo=True)
    vera, before = next(key for key, each in gm.view["characters"].items() if each["owner"]), gm.view
    await gm.command("xp.spend", {"character": vera, "skill": "Run"})
    monkeypatch.setattr(advancement, "skill_price", lambda game, current: 1)
    assert shared_redis.nodes[0].client.delete(keys_of(gm.table).snapshots)

    def sheet(view):
        return {key: view["characters"][vera]["sheet"][key] for key in ("xp", "health")}

    async with running_server(redis=shared_redis.url) as fixed:
        again = await fixed.join(gm.token)
        assert sheet(again.view) == sheet(gm.view) != sheet(before)
        await again.command("undo")
        assert sheet(again.view) == sheet(before)
        assert await again.command("xp.spend", {"character": vera, "skill": "Run"}) == {"cost": 1}
