"""`rollbook serve` as a host runs it, with its embedded store."""

import asyncio
import re

from rollbook_clients.client import Client, Host
from rollbook_server.store import connect
from rollbook_server.store.embedded import EmbeddedStore
from support.servers import ServerProcess, in_step, rollbook, until

VERA = {
    "system": "higher-power",
    "name": "Vera Okafor",
    "attributes": {"MS": 3, "BD": 4, "QU": 5, "IQ": 4, "IN": 4, "RS": 3, "PR": 3, "CH": 4},
    "skills": {"Run": 8, "Pistols": 6},
}


async def test_a_game_outlives_kill_9_and_the_loss_of_its_snapshots(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with Client(server.url, await server.create()) as gm:
            invitation = await gm.command("seat.invite", {"name": "Ann", "role": "player"})
            async with Client(server.url, invitation["token"], encoding="json") as ann:
                vera = (await ann.command("character.create", {"sheet": VERA}))["character"]
                await gm.command("xp.award", {"characters": [vera], "amount": 20})
                for _ in range(260):  # past a snapshot
                    await gm.command("say", {"text": "The night goes on"})
                await in_step(gm, ann)
                streams = [gm.commits(), ann.commits()]
                await ann.command("check", {"character": vera, "skill": "Run"})
                wound = await gm.send("damage", {"character": vera, "amount": 4}, id="wound")
                assert await ann.command("xp.spend", {"character": vera, "skill": "Run"}) == {"cost": 8}
                for stream in streams:
                    for kind in ("RollMade", "DamageTaken", "XPSpent"):
                        assert kind in [event["type"] for event in (await anext(stream))["events"]]
                await in_step(gm, ann)
                await gm.command("undo")
                await in_step(gm, ann)
                views, head = (gm.view, ann.view), gm.seq

                server.kill()
                await until(lambda: not gm.connected and not ann.connected)
                async with EmbeddedStore(tmp_path) as embedded:
                    store = await connect(embedded.url)
                    stored = b"".join(await store.read(gm.table, head - 4, 3))
                    assert all(kind in stored for kind in (b"RollMade", b"DamageTaken", b"XPSpent"))
                    await store.drop_snapshot(
                        gm.table, (await store.snapshot_at_or_before(gm.table, head))[0]
                    )
                    assert await store.snapshot_at_or_before(gm.table, head) is None
                    await store.close()
                await asyncio.to_thread(server.start)

                assert await gm.send("damage", {"character": vera, "amount": 4}, id="wound") == wound
                assert (await gm.query("view"), await ann.query("view")) == views
                sheet = gm.view["characters"][vera]["sheet"]
                assert (gm.seq, sheet["health"], sheet["xp"], sheet["skills"]["Run"]["rating"]) == (
                    head,
                    7,
                    20,
                    8,
                )
                assert invitation["token"] not in server.output


async def test_the_host_key_is_made_once_and_shown_as_a_link(tmp_path):
    with ServerProcess(tmp_path, env={"ROLLBOOK_HOST_KEY": ""}) as server:
        await until(lambda: "--host 0.0.0.0" in server.output)
        key = re.search(rf"{server.http}/#key=(\w+)", server.output)[1]
        server.stop()
        server.start()
        async with Host(server.url, key) as host:
            assert await host.call("tables.list") == {"tables": []}


def test_a_second_server_is_refused_in_one_message(tmp_path):
    with ServerProcess(tmp_path / "games") as server:
        same_folder = rollbook("serve", "--port", 0, "--data", server.data)
        same_port = rollbook("serve", "--data", tmp_path / "other", env={"ROLLBOOK_PORT": str(server.port)})
    for refused, words in ((same_folder, str(server.data)), (same_port, "already in use")):
        assert refused.returncode == 1
        assert words in refused.stderr
        assert "Traceback" not in refused.stderr
