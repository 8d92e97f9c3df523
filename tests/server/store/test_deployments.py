"""Redis as operators and managed services really run it."""

import asyncio
import re
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from rollbook_events import frames
from rollbook_events.table import TableForked
from rollbook_server.handlers.post_commit import ack_result
from rollbook_server.settings import CannotServe
from rollbook_server.store import Appended, Head, Repeat, StoreUnavailable, connect, pipeline, router
from rollbook_server.store.keys import keys_of
from support.migration import Migration
from support.proxy import Proxy
from support.servers import in_step, running_server
from support.store_tables import append, entry, eventually, new_table
from support.stores import DURABLE, Node, cluster_redis, free_port, single_redis

MANUAL = Path(__file__).parents[3] / "docs" / "operations.md"


@asynccontextmanager
async def one_address():
    """Two servers behind an address that can be moved. Moving it leaves open connections where they are."""
    with single_redis() as first, single_redis() as second:
        old, new = first.nodes[0], second.nodes[0]
        new.client.replicaof("127.0.0.1", old.port)

        async def promote():
            await eventually(lambda: new.client.info("replication")["master_link_status"] == "up")
            old.client.set("copied", 1)
            await eventually(lambda: new.client.get("copied"))
            new.client.replicaof("NO", "ONE")
            old.client.replicaof("127.0.0.1", free_port())  # so that what is read from it is stale

        async with Proxy(lambda: old.port) as proxy:

            def move():
                proxy.choose = lambda: new.port

            url = f"redis://127.0.0.1:{proxy.port}"
            yield SimpleNamespace(url=url, old=old, new=new, promote=promote, move=move)


async def health(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    answer = await reader.read()
    writer.close()
    return int(answer.split()[1])


async def test_a_write_refused_by_a_demoted_primary_moves_every_connection(open_store, monkeypatch):
    monkeypatch.setattr(router, "ROLE_EVERY_S", 3600, raising=False)
    async with one_address() as service:
        store = await open_store(service.url)
        table = await new_table(store)
        await service.promote()
        service.move()
        assert await append(store, table, 2) == Appended()
        assert await store.probe(table) == (Head(2, "hash-2"), None)


@pytest.mark.parametrize("only_subscribers_stay", [False, True])
async def test_a_process_that_only_listens_follows_a_failover_behind_one_address(
    open_store, monkeypatch, only_subscribers_stay
):
    monkeypatch.setattr(router, "ROLE_EVERY_S", 0.05, raising=False)
    async with one_address() as service:
        listener = await open_store(service.url)
        table, wakes = await new_table(listener), []
        await listener.watch(table, lambda: wakes.append(1))
        await service.promote()
        service.move()
        if only_subscribers_stay:
            service.old.client.client_kill_filter(_type="normal")
        await eventually(lambda: service.new.client.pubsub_shardnumsub(keys_of(table).wake)[0][1] and wakes)
        wakes.clear()
        await append(await open_store(service.url), table, 2)
        await eventually(lambda: wakes)
        assert await listener.probe(table) == (Head(2, "hash-2"), None)


async def test_reads_follow_the_writes_to_a_new_primary(open_store, monkeypatch):
    monkeypatch.setattr(router, "ROLE_EVERY_S", 3600, raising=False)
    async with one_address() as service:
        store = await open_store(service.url)
        table = await new_table(store)
        await service.promote()
        service.move()
        await store.read(table, 0, 9)
        [writer] = (each for each in service.old.client.client_list() if each["cmd"].startswith("eval"))
        service.old.client.client_kill(writer["addr"])  # so that it is never told READONLY
        assert await eventually(lambda: append(store, table, 2)) == Appended()
        assert await store.read(table, 1, 9) == [entry(2).data]


async def test_health_fails_while_the_address_leads_to_a_replica():
    async with one_address() as service, running_server(redis=service.url) as server:
        gm = await server.table()
        await service.promote()
        assert await health(server) == 503
        saying = asyncio.create_task(gm.command("say", {"text": "Still there?"}))
        before = gm.seq
        service.move()
        await saying
        assert (await health(server), gm.seq) == (200, before + 1)


async def test_a_repeated_fork_is_not_answered_from_a_table_that_no_replica_holds(monkeypatch):
    monkeypatch.setattr(pipeline, "REPLICA_TIMEOUT_MS", 500)
    async with one_address() as service, running_server(redis=service.url, replicas=1) as server:
        store = server.services.store
        await eventually(lambda: new_table(store))  # once the replica is in step
        gm = await server.table()
        runner = await server.services.tables.table(gm.table)
        commit = await runner.submit(gm.seat, frames.Command("once", "fork"))
        service.new.client.replicaof("NO", "ONE")
        [forked] = commit.events(TableForked)
        alone = await connect(service.url)  # as another attempt, which has published and still waits
        monkeypatch.setattr(runner, "store", alone)
        await ack_result(server.services, runner, commit)
        await alone.close()
        monkeypatch.setattr(runner, "store", store)
        assert await store.record(forked.table)
        with pytest.raises(StoreUnavailable, match="replicas"):
            await ack_result(server.services, runner, commit)


async def test_a_replica_is_known_through_a_proxy_that_lacks_hello(open_store):
    with single_redis(settings={'rename-command "HELLO"': ""}) as deployment:
        store = await open_store(deployment.url)
        deployment.nodes[0].client.replicaof("127.0.0.1", free_port())
        with pytest.raises(StoreUnavailable, match="is a replica"):
            await store.ping()


@pytest.mark.parametrize(
    ("rules", "refused"),
    [("", "SPUBLISH"), ("&rollbook:* -ssubscribe", "SSUBSCRIBE"), ("&rollbook:* -pubsub", "PUBSUB")],
)
async def test_a_user_that_cannot_wake_other_processes_is_warned_at_start_up(caplog, rules, refused):
    with single_redis() as deployment:
        node = deployment.nodes[0]
        node.client.execute_command(f"ACL SETUSER gm on >pw ~rollbook:* +@all {rules}")
        async with running_server(redis=f"redis://gm:pw@{node.address}"):
            [warning] = caplog.messages
    assert f"refuses {refused}" in warning
    assert "&rollbook:*" in warning


async def test_the_manuals_acl_line_is_enough_for_play_on_two_processes(caplog):
    [line] = re.findall(r"^ACL SETUSER .*", MANUAL.read_text(), re.MULTILINE)
    with single_redis() as deployment:
        node = deployment.nodes[0]
        node.client.execute_command(line)
        url = f"redis://rollbook:PASSWORD@{node.address}"
        async with running_server(redis=url) as one, running_server(redis=url) as other:
            gm = await one.table()
            far = await other.join(gm.token)
            await gm.command("say", {"text": "Hello"})
            await in_step(gm, far)
        assert (caplog.messages, node.client.acl_log()) == ([], [])


@pytest.fixture(scope="module")
def cluster():
    with cluster_redis(primaries=2) as deployment:
        yield deployment


async def test_a_table_takes_writes_and_wakes_others_while_its_slot_migrates(cluster, open_store):
    store, other = await open_store(cluster.url), await open_store(cluster.url)
    table, woken = await new_table(store), asyncio.Queue()
    await other.watch(table, lambda: woken.put_nowait(1))
    assert await store.wakeup_warnings() == []
    with Migration(cluster, table) as migration:
        assert await append(store, table, 2) == Appended()
        await woken.get()

        migration.move(keys_of(table).log)
        with pytest.raises(StoreUnavailable, match="rehashing"):
            await append(store, table, 3)

        migration.move()
        migration.target.client.script_flush()
        assert await append(store, table, 3) == Appended()
        assert await append(store, table, 2) == Repeat(2)
        await woken.get()
        assert await other.probe(table) == (Head(3, "hash-3"), None)
    assert await eventually(lambda: append(store, table, 4)) == Appended()
    assert await other.read(table, 0, 9) == [entry(seq).data for seq in (1, 2, 3, 4)]


@pytest.mark.parametrize("keys_moved", [False, True])
async def test_a_cold_table_can_be_joined_and_played_while_its_slot_migrates(cluster, keys_moved):
    async with running_server(redis=cluster.url) as first:
        token = await first.create(name=(name := f"Moving {keys_moved}"))
        [table] = (each.id for each in await first.services.store.tables() if each.name == name)
    with Migration(cluster, table) as migration:
        if keys_moved:
            migration.move()
        async with running_server(redis=cluster.url) as second:
            gm = await second.join(token)
            before = gm.seq
            await gm.command("say", {"text": "Mind the boxes"})
            assert gm.seq == before + 1


async def test_an_old_redis_is_refused_at_once_by_its_version(shared_redis):
    def as_6_2(reply):
        return re.sub(rb"version\r\n\$\d+\r\n[\d.]+", b"version\r\n$6\r\n6.2.14", reply)

    async with Proxy(lambda: shared_redis.nodes[0].port, as_6_2) as proxy:
        with pytest.raises(CannotServe, match=r"is version 6\.2\.14\. Rollbook needs 7\.0 or later"):
            async with running_server(redis=f"redis://127.0.0.1:{proxy.port}", redis_wait_s=3600):
                pass


async def test_a_cluster_with_a_certificate_for_a_name_is_reached_either_way(tmp_path, open_store):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "cert.pem", free_port()
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = {"tls-cert-file": certificate, "tls-key-file": key, "tls-ca-cert-file": certificate}
    tls |= {"tls-port": port, "tls-auth-clients": "no", "tls-cluster": "yes"}
    clustered = {"cluster-enabled": "yes", "cluster-port": free_port(), "cluster-announce-ip": "127.0.0.1"}
    with Node(DURABLE | tls | clustered) as node:
        node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO"))
        untrusting = f"rediss+cluster://localhost:{port}?"
        url = f"{untrusting}ssl_ca_certs={certificate}"
        with pytest.raises(StoreUnavailable, match=r"IP address mismatch.*announce.*ssl_check_hostname"):
            await open_store(url)
        with pytest.raises(StoreUnavailable, match="certificate verify failed"):
            await open_store(f"{untrusting}ssl_check_hostname=false")
        table = await new_table(await open_store(f"{url}&ssl_check_hostname=false"))

        node.client.config_set("cluster-announce-hostname", "localhost")
        node.client.config_set("cluster-preferred-endpoint-type", "hostname")
        assert await append(await open_store(url), table, 2) == Appended()
