"""The store when Redis dies, stalls, moves, or is set up badly."""

import asyncio
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from redis.crc import key_slot

from rollbook_server.store import Appended, Head, Repeat, StoreUnavailable, pipeline
from support.store_tables import append, entry, eventually, new_table
from support.stores import NodeExited, cluster_redis, free_port, sentinel_redis, single_redis, skip_unless_ci


@pytest.fixture
def single():
    with single_redis() as deployment:
        yield deployment


async def test_a_restart_loses_nothing_and_needs_no_reconnecting(single, open_store):
    store = await open_store(single.url)
    table, wakes = await new_table(store), []
    await store.watch(table, lambda: wakes.append(1))
    await append(store, table, 2)
    single.nodes[0].kill()
    with pytest.raises(StoreUnavailable, match=single.nodes[0].address):
        await append(store, table, 3)
    await asyncio.to_thread(single.nodes[0].start)
    assert await append(store, table, 2) == Repeat(2)
    assert await store.read(table, 1, 9) == [entry(2).data]  # On the line that was idle throughout.
    await eventually(lambda: wakes)


async def test_a_watch_begun_while_redis_is_away_wakes_on_its_return(single, open_store):
    store, wakes = await open_store(single.url), []
    single.nodes[0].kill()
    await store.watch("table", lambda: wakes.append(1))
    single.nodes[0].start()
    await eventually(lambda: wakes)


async def test_a_timed_out_append_is_sent_once_and_settled_by_its_key(single, open_store, monkeypatch):
    store = await open_store(single.url)
    table = await new_table(store)
    await append(store, table, 2)
    single.nodes[0].client.config_resetstat()
    with monkeypatch.context() as patch, single.nodes[0].frozen():
        patch.setattr(pipeline, "REPLY_TIMEOUT_S", 0.2)
        with pytest.raises(StoreUnavailable, match="timed out"):
            await append(store, table, 3)
    assert await store.probe(table, "command-3") == (Head(3, "hash-3"), 3)
    assert single.nodes[0].client.info("commandstats")["cmdstat_evalsha"]["calls"] == 1


@pytest.mark.parametrize("fault", [("maxmemory", 1), ("min-replicas-to-write", 1)])
async def test_a_server_that_refuses_writes_stores_no_part_of_one(single, open_store, fault):
    store = await open_store(single.url)
    table = await new_table(store)
    single.nodes[0].client.config_set(*fault)
    with pytest.raises(StoreUnavailable, match="refused"):
        await append(store, table, 2)
    assert await store.probe(table, "command-2") == (Head(1, "hash-1"), None)
    assert await store.read(table, 1, 9) == []


async def test_unsafe_or_hidden_settings_are_warned_of(single, open_store):
    redis = single.nodes[0].client
    redis.config_set("appendfsync", "everysec", "maxmemory-policy", "allkeys-lru")
    store = await open_store(single.url)
    fsync, eviction = await store.durability_warnings()
    assert "Set `appendfsync always`" in fsync
    assert "Set `maxmemory-policy noeviction`" in eviction
    redis.execute_command("ACL", "SETUSER", "default", "-config")
    [hidden] = await store.durability_warnings()
    assert "does not show its settings" in hidden


async def test_a_user_with_no_channels_can_still_append(single, open_store):
    single.nodes[0].client.execute_command("ACL", "SETUSER", "gm", "on", ">pw", "~rollbook:*", "+@all")
    store = await open_store(f"redis://gm:pw@{single.nodes[0].address}/3")
    table = await new_table(store)
    await (await open_store(f"{single.url}/3")).watch(table, lambda: None)
    assert await append(store, table, 2) == Appended()
    assert single.nodes[0].client.info("keyspace").keys() == {"db3"}


async def test_tls_trusts_only_the_named_authority(tmp_path, open_store):
    if not shutil.which("openssl"):
        skip_unless_ci("openssl is not installed.")
    key, certificate, port = tmp_path / "key.pem", tmp_path / "cert.pem", free_port()
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    files = {"tls-cert-file": certificate, "tls-key-file": key, "tls-ca-cert-file": certificate}
    with ExitStack() as stack:
        try:
            stack.enter_context(single_redis(settings=files | {"tls-port": port}))
        except NodeExited as error:
            skip_unless_ci(f"This Redis cannot serve TLS: {str(error).splitlines()[-1]}")
        url = f"rediss://127.0.0.1:{port}?ssl_certfile={certificate}&ssl_keyfile={key}"
        with pytest.raises(StoreUnavailable, match="certificate verify failed"):
            await open_store(url)
        store = await open_store(f"{url}&ssl_ca_certs={certificate}")
        assert await append(store, await new_table(store), 2) == Appended()


async def test_nothing_is_acknowledged_until_a_replica_has_it(open_store, monkeypatch):
    with sentinel_redis() as deployment:
        store = await open_store(deployment.url, replicas=1)
        table = await new_table(store)
        assert await store.durability_warnings() == []
        with monkeypatch.context() as patch, deployment.nodes[1].frozen():
            patch.setattr(pipeline, "REPLICA_TIMEOUT_MS", 100)
            for attempt in (
                lambda store: append(store, table, 2),
                lambda store: append(store, table, 2),
                lambda store: store.probe(table, "command-2"),
            ):
                with pytest.raises(StoreUnavailable, match="0 of 1"):
                    await attempt(await open_store(deployment.url, replicas=1))
            assert await store.probe(table, "unsent") == (Head(2, "hash-2"), None)
        assert await eventually(lambda: append(store, table, 2)) == Repeat(2)
        assert await store.probe(table, "command-2") == (Head(2, "hash-2"), 2)


async def test_a_sentinel_failover_keeps_what_a_replica_confirmed(open_store):
    with sentinel_redis() as deployment:
        careful, store = await open_store(deployment.url, replicas=1), await open_store(deployment.url)
        table, wakes = await new_table(careful), []
        await store.watch(table, lambda: wakes.append(1))
        await append(careful, table, 2)
        await asyncio.to_thread(deployment.fail_over)
        assert await eventually(lambda: append(store, table, 3)) == Appended()
        await eventually(lambda: wakes)


async def test_a_table_is_followed_to_another_cluster_node_and_through_its_restart(open_store):
    with cluster_redis() as deployment:
        store, other = await open_store(deployment.url), await open_store(deployment.url)
        table, wakes = await new_table(store), []
        await other.watch(table, lambda: wakes.append(1))
        source, slot = deployment.primary_for(table), key_slot(table.encode())
        target, bystander = (node for node in deployment.nodes if node is not source)

        def set_slot(node, state, peer):
            peer_id = peer.client.execute_command("CLUSTER", "MYID")
            node.client.execute_command("CLUSTER", "SETSLOT", slot, state, peer_id)

        set_slot(target, "IMPORTING", source)
        set_slot(source, "MIGRATING", target)
        keys = source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 99)
        source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)
        for node in (target, source, bystander):
            set_slot(node, "NODE", target)

        assert await append(store, table, 2) == Appended()
        await eventually(lambda: wakes)
        await asyncio.to_thread(target.restart)
        assert await eventually(lambda: append(store, table, 2)) == Repeat(2)
