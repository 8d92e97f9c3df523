"""A rule system from another package, on a real `rollbook serve` that finds it by its entry point."""

import asyncio
import json
import urllib.request

import jsonschema
import pytest

from rollbook_clients.client import Client, Host, Refused
from rollbook_domain.assemble import BUILT_IN
from rollbook_server.tables.table_log import SNAPSHOT_EVERY
from support.exports import downloaded
from support.outside_packages import edit, finding, install, offer
from support.servers import HOST_KEY, ServerProcess, rollbook


@pytest.fixture
def site(tmp_path):
    install(tmp_path / "site")
    return tmp_path / "site"


@pytest.fixture
def serving(tmp_path):
    """Each server has the same data folder, and the packages in `site`."""
    return lambda site: ServerProcess(tmp_path / "data", "--log-level", "debug", env=finding(site))


def ida(client):
    return next(key for key, each in client.view["characters"].items() if each["name"] == "Ida")


def health_and_nerve(client):
    panel = client.view["characters"][ida(client)]
    return panel["sheet"]["health"], panel["actions"]["nerve"]


async def refusal_of(attempt):
    with pytest.raises(Refused) as refused:
        await attempt
    return refused.value


async def test_it_is_played_undone_exported_verified_and_imported(serving, site, tmp_path):
    async def run(*args):
        done = await asyncio.to_thread(rollbook, *args, env=finding(site) | {"ROLLBOOK_HOST_KEY": HOST_KEY})
        assert done.returncode == 0, done.stderr
        return done.stdout

    with serving(site) as server:
        async with Client(server.url, await server.create("Lantern", demo=True)) as gm:
            assert health_and_nerve(gm) == (7, 3)
            steeled = await gm.send("steel", {"character": ida(gm)}, faces=[4])
            assert health_and_nerve(gm) == (11, 2)
            assert await gm.command("check", {"character": ida(gm), "attribute": "Wits"}, faces=[10]) == {
                "success": True
            }
            await gm.command("pack.load", {"pack": {"items": [{"name": "Pike", "edge": 3}]}})
            await gm.command("item.add", {"character": ida(gm), "item": "Pike"})
            await gm.command("undo", {"seq": steeled.seq})
            assert health_and_nerve(gm) == (7, 3)
            await gm.command("roll", {"dice": "2d6"})
            await gm.command("dice.reveal")
            (export := tmp_path / "game.jsonl").write_bytes(await downloaded(gm))

            assert json.loads(await run("verify", export, "--json"))["hash"] == gm.hash
            made = json.loads(await run("import", export, "--json", "--url", server.url))
            async with Client(server.url, made["token"]) as copy:
                assert copy.view == gm.view
                await copy.command("redo")
                assert health_and_nerve(copy) == (11, 2)

        with urllib.request.urlopen(f"{server.http}/schema.json") as response:
            schema = json.load(response)
    own = [each["name"] for each in schema["x-rollbook"]["commands"] if each.get("system") == "lantern"]
    assert own == ["attack", "check", "steel"]
    jsonschema.validate(gm.view, {"$ref": "#/$defs/View", "$defs": schema["$defs"]})


async def test_a_change_in_its_code_makes_its_snapshots_stale(serving, site):
    with serving(site) as server:
        async with Client(server.url, token := await server.create("lantern", demo=True)) as gm:
            await gm.command("steel", {"character": ida(gm)}, faces=[1])
            while gm.seq <= SNAPSHOT_EVERY:
                await gm.command("say", {"text": "Time passes."})

    async def reopened():
        with serving(site) as server:
            async with Client(server.url, token) as gm:
                return health_and_nerve(gm)[1], "stale or damaged snapshot" in server.output

    assert await reopened() == (2, False)
    edit(site / "lantern" / "nerve.py", "3) - 1", "3) - 2")
    assert await reopened() == (1, True)


async def test_code_that_is_replaced_under_a_running_server_does_not_inherit_its_snapshots(serving, site):
    with serving(site) as server:
        edit(site / "lantern" / "nerve.py", "3) - 1", "3) - 2")
        async with Client(server.url, token := await server.create("lantern", demo=True)) as gm:
            await gm.command("steel", {"character": ida(gm)}, faces=[1])
            while gm.seq <= SNAPSHOT_EVERY:
                await gm.command("say", {"text": "Time passes."})
            assert health_and_nerve(gm)[1] == 2
    with serving(site) as server:
        async with Client(server.url, token) as gm:
            assert (health_and_nerve(gm)[1], "stale or damaged snapshot" in server.output) == (1, True)


async def test_without_it_a_table_says_so_and_waits_unchanged_for_its_return(serving, site, tmp_path):
    with serving(site) as server:
        token = await server.create("lantern", "Kept", demo=True)
        await server.create("lantern", "Doomed")
        async with Client(server.url, token) as before:
            await before.command("steel", {"character": ida(before)})
            (export := tmp_path / "game.jsonl").write_bytes(await downloaded(before))

    with serving(tmp_path / "no packages") as server:
        async with Host(server.url, HOST_KEY) as host:
            for attempt in (
                Client(server.url, token).__aenter__(),
                host.call("table.link", {"table": before.table, "reissue": True}),
            ):
                refusal = await refusal_of(attempt)
                assert refusal.code == "unavailable"
                assert "plays lantern, a rule system that is not installed" in refusal.message
            tables = {each["name"]: each for each in (await host.call("tables.list"))["tables"]}
            assert (tables["Kept"]["system"], tables["Kept"]["seq"]) == ("lantern", before.seq)
            await host.call("table.delete", {"table": tables["Doomed"]["table"]})
            assert [each["name"] for each in (await host.call("tables.list"))["tables"]] == ["Kept"]
            assert (
                "no rule system called lantern" in (await refusal_of(host.create("New", "lantern"))).message
            )
        imported = await asyncio.to_thread(
            rollbook, "import", export, "--url", server.url, env={"ROLLBOOK_HOST_KEY": HOST_KEY}
        )
        assert imported.returncode == 1
        assert "plays lantern" in imported.stderr and "install" in imported.stderr

    with serving(site) as server:
        async with Client(server.url, token) as after:
            assert (after.hash, after.view) == (before.hash, before.view)
            await after.command("undo")
            assert health_and_nerve(after) == (7, 3)


async def test_a_broken_or_clashing_package_is_left_out_and_the_log_says_why(serving, site):
    offer(site, "absent", "no_such_module:Game")
    install(site, "second_lantern")
    with serving(site) as server:
        async with Host(server.url, HOST_KEY) as host:
            systems = (await host.call("systems.list"))["systems"]
        errors = [line for line in server.output.splitlines() if " ERROR " in line]
    assert [each["id"] for each in systems] == [*(each.id for each in BUILT_IN), "lantern"]
    absent, second = errors
    assert "absent (no_such_module:Game) cannot be used" in absent and "No module named" in absent
    assert "second_lantern" in second and "There are two events called Lantern" in second
