"""One suite for a single Redis, Sentinel and a Cluster. `other` stands for a second server process."""

import asyncio

import pytest

from rollbook_server.store import Appended, Conflict, Entry, Head, Repeat, StoreUnavailable, connect
from rollbook_server.store import redis_store as store_module
from support.store_tables import append, entry, eventually, new_table, record_of
from support.stores import DEPLOYMENTS


@pytest.fixture(scope="module", params=DEPLOYMENTS)
def deployment(request):
    with DEPLOYMENTS[request.param](password="p@ss/w:rd,#1") as started:
        yield started


@pytest.fixture
async def store(deployment, open_store):
    return await open_store(deployment.url)


@pytest.fixture
async def other(deployment, open_store):
    return await open_store(deployment.url)


@pytest.fixture
async def table(store):
    return await new_table(store)


@pytest.fixture
def redis(deployment, table):
    return deployment.primary_for(table).client


def keys_left(deployment, table):
    return deployment.primary_for(table).client.keys(f"*{table}*")


async def wakes_of(store, table):
    wakes = []
    await store.watch(table, lambda: wakes.append(table))
    return wakes


async def drain(store, other, deployment, table):
    """Return once `store` has heard all that was published for the table so far."""
    neighbour = await new_table(store)
    while deployment.primary_for(neighbour) is not deployment.primary_for(table):
        neighbour = await new_table(store)
    wakes = await wakes_of(store, neighbour)
    await append(other, neighbour, 2)
    await eventually(lambda: wakes)


async def test_commits_are_read_back_in_order_from_a_stream(store, table, redis):
    for seq in range(2, 13):
        assert await append(store, table, seq) == Appended()
    assert await store.read(table, 8, 3) == [entry(seq).data for seq in (9, 10, 11)]
    assert await store.read(table, 12, 3) == await store.read(table, 0, 0) == []
    assert await store.probe(table) == (Head(12, "hash-12"), None)
    assert redis.xrevrange(f"rollbook:{{{table}}}:log", count=1)[0][0] == b"12-0"


@pytest.mark.parametrize(("seq", "previous"), [(1, ""), (3, "hash-1"), (2, "another history"), (2, "")])
async def test_an_append_must_follow_the_head_by_seq_and_hash(store, table, seq, previous):
    assert await store.append(table, entry(seq, "new"), previous) == Conflict()
    assert await store.probe(table, "new") == (Head(1, "hash-1"), None)


async def test_a_repeat_is_known_to_every_process_whatever_the_head(store, other, table):
    await append(store, table, 2)
    assert await other.append(table, entry(3, "command-2"), "hash-2") == Repeat(2)
    assert await other.append(table, entry(9, "command-1"), "stale") == Repeat(1)
    assert await other.probe(table, "command-1") == (Head(2, "hash-2"), 1)


async def test_commits_without_a_command_key_never_repeat(store, table):
    for seq in (2, 3):
        assert await store.append(table, entry(seq, ""), f"hash-{seq - 1}") == Appended()
    assert await store.probe(table) == (Head(3, "hash-3"), None)


async def test_one_of_many_racing_appends_wins(store, other, table):
    rivals = [Entry(2, f"h{n}", f"k{n}", b"%d" % n) for n in range(20)]
    racing = [(store, other)[n % 2].append(table, rival, "hash-1") for n, rival in enumerate(rivals)]
    outcomes = await asyncio.gather(*racing)
    assert outcomes.count(Conflict()) == 19
    assert await store.read(table, 1, 9) == [rivals[outcomes.index(Appended())].data]


async def test_appends_that_share_a_pipeline_keep_their_own_answers(store, deployment):
    tables = await asyncio.gather(*(new_table(store) for _ in range(150)))
    broken = tables.pop()
    deployment.primary_for(broken).client.set(f"rollbook:{{{broken}}}:log", "junk")
    appends = [append(store, table, 1 + n % 3) for n, table in enumerate(tables)]
    refused, *outcomes = await asyncio.gather(append(store, broken, 2), *appends, return_exceptions=True)
    assert isinstance(refused, StoreUnavailable)
    assert outcomes == [(Repeat(1), Appended(), Conflict())[n % 3] for n in range(149)]
    assert await store.probe(broken, "command-2") == (Head(1, "hash-1"), None)


async def test_a_cancelled_append_is_settled_by_probing(store, table):
    await append(store, table, 2)
    abandoned = asyncio.create_task(append(store, table, 3))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await store.probe(table, "command-3") == (Head(3, "hash-3"), 3)


async def test_forgotten_scripts_are_sent_again(store, table, redis):
    await append(store, table, 2)
    redis.script_flush()
    assert await append(store, table, 3) == Appended()


async def test_a_staged_table_is_unseen_and_expires_until_published(store, deployment):
    await store.stage("import", [entry(seq) for seq in range(1, 601)])
    await store.save_snapshot("import", 600, b"state")
    await store.stage("import", [entry(601, "")])
    redis, keys = deployment.primary_for("import").client, keys_left(deployment, "import")
    assert [redis.ttl(key) > 0 for key in keys] == [True] * 3
    assert await store.record("import") is None
    assert record_of("import") not in await store.tables()

    await store.publish(record_of("import"))
    assert {redis.ttl(key) for key in keys} == {-1}
    assert await store.record("import") == record_of("import")
    assert record_of("import") in await store.tables()
    assert await store.probe("import", "command-300") == (Head(601, "hash-601"), 300)
    assert await store.read("import", 0, 1000) == [entry(seq).data for seq in range(1, 602)]


async def test_a_table_can_be_published_empty(store):
    table = await new_table(store, length=0)
    assert await store.probe(table) == (Head(0, ""), None)
    assert await store.append(table, entry(1), "") == Appended()


async def test_staging_refuses_gaps_and_published_tables(store, table, redis):
    await store.stage("gaps", [entry(1)])
    for name, seqs in [("gaps", [1]), ("gaps", [2, 4]), (table, [2])]:
        with pytest.raises(ValueError, match=r"out of order|gaps|published"):
            await store.stage(name, [entry(seq) for seq in seqs])
        assert (await store.probe(name))[0].seq == 1
    assert redis.ttl(f"rollbook:{{{table}}}:log") == -1


async def test_a_copy_whose_last_staged_entries_were_lost_can_be_tried_again(store):
    await store.stage("behind", [entry(1)])
    with pytest.raises(StoreUnavailable, match="been lost"):
        await store.stage("behind", [entry(3)], repeatable=True)
    await store.stage("behind", [entry(seq) for seq in (1, 2, 3)], repeatable=True)
    assert await store.read("behind", 0, 9) == [entry(seq).data for seq in (1, 2, 3)]


async def test_an_expired_import_is_never_published_in_part(store, deployment, monkeypatch):
    monkeypatch.setattr(store_module, "STAGED_LIFETIME_MS", 20)
    await store.stage("abandoned", [entry(1)])
    await eventually(lambda: not keys_left(deployment, "abandoned"))
    for late in (store.stage("abandoned", [entry(2)]), store.publish(record_of("abandoned"))):
        with pytest.raises(StoreUnavailable, match="expired"):
            await late
    assert await store.record("abandoned") is None


async def test_a_deleted_table_leaves_nothing_and_takes_nothing(store, other, table, deployment):
    await store.save_snapshot(table, 1, b"state")
    await store.set_online(table, ["gm"])
    await other.delete(table)
    assert await append(store, table, 2) == await store.append(table, entry(1), "") == Conflict()
    await store.save_snapshot(table, 1, b"late")
    await store.set_online(table, ["gm"])
    assert keys_left(deployment, table) == []
    assert await store.probe(table, "command-1") == (Head(0, ""), None)
    assert record_of(table) not in await store.tables()


async def test_the_nearest_earlier_snapshot_is_found(store, table):
    for seq, data in [(9, b"same:"), (100, b"stale"), (100, b"\x00\xff"), (2_000_000, b"same:")]:
        await store.save_snapshot(table, seq, data)
    assert await store.snapshot_at_or_before(table, 8) is None
    assert await store.snapshot_at_or_before(table, 100) == (100, b"\x00\xff")
    assert await store.snapshot_at_or_before(table, 2**53) == (2_000_000, b"same:")
    await store.drop_snapshot(table, 100)
    assert await store.snapshot_at_or_before(table, 500) == (9, b"same:")


@pytest.mark.parametrize("damage", [("DEL",), ("SET", "junk"), ("ZADD", 7.5, "junk", 8, "3:misplaced")])
async def test_damaged_snapshots_count_as_absent(store, table, redis, damage):
    def spoil():
        for key in keys:
            redis.delete(key)
            redis.execute_command(damage[0], key, *damage[1:])

    await store.save_snapshot(table, 5, b"state")
    keys = redis.keys(f"*{table}*snapshot*")
    spoil()
    assert await store.snapshot_at_or_before(table, 9) is None
    spoil()
    await store.drop_snapshot(table, 5)
    spoil()
    await store.save_snapshot(table, 6, b"rebuilt")
    assert await store.snapshot_at_or_before(table, 9) == (6, b"rebuilt")


async def test_only_another_process_wakes_a_watcher(store, other, table, deployment):
    mine, theirs = await wakes_of(store, table), await wakes_of(other, table)
    await append(store, table, 2)
    await store.set_online(table, ["gm"])
    await store.set_online(table, ["gm"])
    await store.delete(table)
    await drain(store, other, deployment, table)
    await drain(other, store, deployment, table)
    assert (len(mine), len(theirs)) == (0, 3)


async def test_a_lone_watcher_is_sent_nothing_for_its_own_appends(store, table, redis):
    await wakes_of(store, table)
    redis.config_resetstat()
    await append(store, table, 2)
    commands = redis.info("commandstats")
    assert "cmdstat_xadd" in commands
    assert "cmdstat_spublish" not in commands


async def test_unwatching_ends_the_wakes(store, other, table, deployment):
    ended = await wakes_of(store, table)
    await store.unwatch(table)
    await append(other, table, 2)
    again = await wakes_of(store, table)
    await append(other, table, 3)
    await drain(store, other, deployment, table)
    assert (len(ended), len(again)) == (0, 1)


async def test_a_remade_subscription_wakes_and_then_works(store, other, table, redis):
    wakes = await wakes_of(store, table)
    redis.client_kill_filter(_type="pubsub")
    await eventually(lambda: len(wakes) == 1)
    await append(other, table, 2)
    await eventually(lambda: len(wakes) == 2)


async def test_presence_is_merged_and_ends_with_its_process(store, other, table):
    await store.set_online(table, ["gm", "ann"])
    await other.set_online(table, {"ann", 'b,"o:b'})
    assert await store.online(table) == {"gm", "ann", 'b,"o:b'}
    await other.close()
    assert await store.online(table) == {"gm", "ann"}
    await store.set_online(table, [])
    assert await store.online(table) == set()


async def test_a_silent_process_lapses_and_the_rest_are_told(store, other, table, monkeypatch):
    async def only_the_gm():
        return await store.online(table) == {"gm"}

    await store.set_online(table, ["gm"])
    with monkeypatch.context() as patch:
        patch.setattr(store_module, "ONLINE_LIFETIME_MS", 30)
        await other.set_online(table, ["ann"])
    await eventually(only_the_gm)
    wakes = await wakes_of(store, table)
    await store.set_online(table, ["gm"])
    await eventually(lambda: wakes)


async def test_processes_agree_on_the_first_host_key(store, other):
    assert [await store.host_key("first"), await other.host_key("second")] == ["first", "first"]


async def test_a_durable_server_draws_only_the_failover_warning(store, deployment):
    warnings = await store.durability_warnings()
    assert ["failover" in warning for warning in warnings] == [True] * (len(deployment.nodes) > 1)


async def test_a_wrong_password_is_named_but_not_shown(deployment):
    with pytest.raises(StoreUnavailable, match="password") as refusal:
        await connect(deployment.url.replace("p%40ss", "hunter2"))
    assert "hunter2" not in str(refusal.value)


async def test_a_closed_store_leaves_no_task_and_refuses_calls(deployment):
    before = asyncio.all_tasks()
    store = await connect(deployment.url)
    await wakes_of(store, await new_table(store))
    await store.close()
    assert asyncio.all_tasks() == before
    with pytest.raises(StoreUnavailable, match="closed"):
        await store.probe("any")
