"""Pictures on a single Redis, Sentinel and a Cluster."""

import asyncio
import random

import pytest

from rollbook_server.store import Charge, Piece
from rollbook_server.store.keys import keys_of
from support.store_tables import entry, new_table, record_of
from support.stores import DEPLOYMENTS

A, B = "a" * 64, "b" * 64


@pytest.fixture(scope="module", params=DEPLOYMENTS)
def deployment(request):
    with DEPLOYMENTS[request.param]() as started:
        yield started


@pytest.fixture
async def store(deployment, open_store):
    return await open_store(deployment.url)


async def test_a_picture_is_kept_once_until_its_last_account_gives_it_up(store, deployment):
    table, data = await new_table(store), random.Random(1).randbytes(600_000)
    for account in ("", "ann", "ann", "ben"):
        assert await store.store_picture(table, A, data, account, 7, quota=7)
    assert sorted(await store.picture_charges(table)) == [Charge(A, each, 7) for each in ("", "ann", "ben")]
    assert b"".join([(await store.picture_piece(table, A, n)).data for n in range(3)]) == data
    assert await store.picture_piece(table, A, 3) == Piece(b"", 3)
    for account in ("ann", "nobody", ""):
        await store.remove_picture(table, A, account)
    assert [await store.has_picture(table, A, each) for each in (None, "ben", "ann")] == [True, True, False]
    await store.remove_picture(table, A, "ben")
    assert await store.picture_piece(table, A, 0) is None
    assert not deployment.primary_for(table).client.exists(keys_of(table).pictures)


async def test_uploads_at_once_cannot_pass_a_quota_nor_use_anothers(store, deployment, open_store):
    table, other = await new_table(store), await open_store(deployment.url)
    tries = [
        each.store_picture(table, f"{n:064}", b"x", "ann", 4, 10) for n, each in enumerate([store, other] * 3)
    ]
    assert sum(await asyncio.gather(*tries)) == 2
    assert await store.store_picture(table, A, b"x", "", 10, 10)
    await store.remove_picture(table, A)
    assert [each.account for each in await store.picture_charges(table)] == ["ann", "ann"]


async def test_pictures_are_staged_published_and_deleted_with_their_table(store, deployment):
    redis, key = deployment.primary_for("staged").client, keys_of("staged").pictures
    await store.stage("staged", [entry(1)])
    await store.store_picture("staged", A, b"x", "", 1)
    assert redis.pttl(key) > 0
    await store.publish(record_of("staged"))
    assert redis.pttl(key) == -1
    await store.delete("staged")
    await store.store_picture("staged", B, b"late", "", 1)
    assert redis.keys("*staged*") == []
