"""A table's name, in its log and in the host's list."""

import pytest

from rollbook_clients.client import Forbidden, Host, Invalid
from support.servers import HOST_KEY, until


async def listing(host, table):
    return next(each for each in (await host.call("tables.list"))["tables"] if each["table"] == table)


async def acknowledged(socket, frame):
    await socket.send(frame)
    while (answer := await socket.receive())["type"] == "commit":
        pass
    assert answer["type"] == "ack"


async def test_the_list_follows_the_newest_name_whoever_gave_it(server):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    async with Host(server.url, HOST_KEY) as host:
        second = {"type": "command", "id": "once", "name": "table.rename", "args": {"name": "Second"}}
        socket = await server.socket()
        await socket.ask({"type": "hello", "token": gm.token})
        await acknowledged(socket, second)
        assert (await listing(host, gm.table))["name"] == "Second"
        await host.call("table.rename", {"table": gm.table, "name": "Third"})
        await acknowledged(socket, second)
        with pytest.raises(Forbidden):
            await ann.command("table.rename", {"name": "Ann's"})
        with pytest.raises(Invalid):
            await host.call("table.rename", {"table": gm.table, "name": " "})
        assert (await listing(host, gm.table))["name"] == "Third"
    await until(lambda: ann.view["table"]["name"] == "Third")


async def test_a_name_outlasts_a_rewind_and_a_fork_is_listed_as_one(server):
    gm = await server.table(demo=True)
    await gm.command("table.rename", {"name": "Vault 13"})
    await gm.command("rewind", {"to": 5})
    fork = await gm.command("fork", {})
    async with Host(server.url, HOST_KEY) as host:
        original, copy = await listing(host, gm.table), await listing(host, fork["table"])
    assert (original["name"], original.get("copied")) == ("Vault 13", None)
    assert (copy["name"], copy["copied"]) == ("Vault 13 (fork)", "fork")


async def test_a_renamed_table_goes_on_with_its_one_backup(server):
    gm, backups = await server.table(), set()
    for name in ("Before", "After"):
        await gm.command("table.rename", {"name": name})
        await gm.command("session.start", {"title": name})
        backups.add((await gm.command("session.end"))["backup"])
    assert backups == {f"backups/before-{gm.table}.jsonl"}


async def test_a_late_renaming_does_not_list_a_deleted_table_again(server):
    gm, store = await server.table(), server.services.store
    await store.delete(gm.table)
    await store.rename(gm.table, "Ghost", 9)
    assert await store.record(gm.table) is None
