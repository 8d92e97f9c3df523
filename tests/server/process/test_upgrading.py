"""The manual's steps for upgrading several processes on one Redis, and what two releases do to each other."""

import asyncio
import json
import subprocess
from functools import partial
from pathlib import Path

from rollbook_server.store.keys import keys_of
from rollbook_server.tables import snapshots, table_log
from support.servers import in_step, running_server
from support.store_tables import eventually
from support.stores import single_redis

V1 = Path(__file__).parents[2] / "fixtures" / "v1"


async def test_new_processes_share_the_tables_that_the_first_release_left_in_redis(tmp_path):
    subprocess.run(["tar", "-xzf", V1 / "data-folder.tar.gz", "-C", tmp_path], check=True)
    then = json.loads((V1 / "data-folder.json").read_text())
    with single_redis(settings={"dir": tmp_path / "store"}) as redis:
        async with running_server(redis=redis.url) as one, running_server(redis=redis.url) as other:
            for table in then["tables"]:
                here, there = await asyncio.gather(one.join(table["token"]), other.join(table["token"]))
                assert (here.seq, here.hash, here.view) == (table["seq"], table["hash"], there.view)
                assert list(await there.send("roll", {"dice": "3d6 luck"}, id="frozen")) == table["roll"]
                await here.command("say", {"text": "We are back"})
                await in_step(here, there)
                assert there.seq == table["seq"] + 1


async def test_releases_that_take_turns_lose_only_each_others_snapshots(shared_redis, monkeypatch):
    monkeypatch.setattr(table_log, "SNAPSHOT_EVERY", 2)
    token, seen, theirs = None, None, set()

    def stored(table):
        return set(shared_redis.nodes[0].client.zrange(keys_of(table).snapshots, 0, -1))

    for release in (b"old", b"new", b"old"):
        monkeypatch.setattr(snapshots, "state_version", lambda _, form=release: form)
        async with running_server(redis=shared_redis.url) as server:
            gm = await server.join(token := token or await server.create(demo=True))
            assert seen in (None, (gm.hash, gm.view))
            assert not theirs & stored(gm.table)
            for _ in range(3):
                await gm.command("damage", {"character": min(gm.view["characters"]), "amount": 1})
            seen = gm.hash, gm.view
            await eventually(partial(stored, gm.table))
        theirs = stored(gm.table)
