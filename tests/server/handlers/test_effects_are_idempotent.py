"""What follows a commit comes out the same when it runs twice at once, again later, or after a crash."""

import asyncio
import fcntl
import io
import os

import pytest

from rollbook_clients.cli.transfers import download, upload
from rollbook_clients.client import Host, Refused
from rollbook_domain.audit.verify import verify
from rollbook_server.handlers.files import RereadableFile
from rollbook_server.store import StoreUnavailable
from support.servers import HOST_KEY, running_server


async def is_sound_fork(server, token):
    gm = await server.join(token)
    await gm.command("roll", {"dice": "3d6"})
    await gm.query("export.start")
    pieces = [await gm.query("export.next")]
    while not pieces[-1]["last"]:
        pieces.append(await gm.query("export.next"))
    text = "".join(each["text"] for each in pieces)
    verify(lambda: iter([text.encode()]))
    return '"TableCopied"' in text


async def tables_of(server):
    async with Host(server.url, HOST_KEY) as host:
        return [each["table"] for each in (await host.call("tables.list"))["tables"]]


async def test_one_fork_sent_on_many_connections_and_processes_at_once_makes_one_sound_table(
    server, shared_redis
):
    gm = await server.table(demo=True)
    for _ in range(120):  # more than a page, so that the attempts interleave
        await gm.command("roll", {"dice": "1d20"})
    async with running_server(redis=shared_redis.url) as other:
        senders = [await each.join(gm.token) for each in (server, other, server, other)]
        for attempt in range(4):
            replies = await asyncio.gather(*(each.send("fork", id=f"fork {attempt}") for each in senders))
            assert all(each == replies[0] for each in replies)
            assert await is_sound_fork(server, replies[0].result["token"])


async def test_a_deleted_fork_does_not_come_back_when_its_command_is_sent_again(server):
    gm = await server.table(demo=True)
    first = await gm.send("fork", id="once")
    async with Host(server.url, HOST_KEY) as host:
        await host.call("table.delete", {"table": first.result["table"]})
    assert await gm.send("fork", id="once") == first
    assert first.result["table"] not in await tables_of(server)


@pytest.mark.parametrize("step", ["stage", "save_snapshot", "publish"])
@pytest.mark.parametrize("stored", [False, True])
async def test_a_fork_that_is_cut_short_at_any_step_is_finished_by_its_repeat(
    server, monkeypatch, step, stored
):
    gm = await server.table(demo=True)
    store, failures = server.services.store, []
    working = getattr(store, step)

    async def failing_once(*args, **options):
        if failures:
            return await working(*args, **options)
        if stored:
            await working(*args, **options)
        failures.append(step)
        raise StoreUnavailable("cut short")

    monkeypatch.setattr(store, step, failing_once)
    forked = await gm.command("fork")  # the client sends it again
    assert failures and await is_sound_fork(server, forked["token"])


async def test_what_a_killed_server_left_half_written_is_removed_at_the_next_start(tmp_path):
    left = [tmp_path / "backups/.rollbook-0a1b.part", tmp_path / "store/temp-rewriteaof-bg-77.aof"]
    backup = tmp_path / "backups/vault-session-1.jsonl"
    for each in (*left, backup):
        each.parent.mkdir(exist_ok=True)
        each.write_text("half")
    async with running_server(data=tmp_path):
        assert [each.exists() for each in (*left, backup)] == [False, False, True]


async def test_a_backup_that_another_process_is_writing_is_left_alone(tmp_path, shared_redis):
    draft = tmp_path / "backups/.rollbook-0a1b.part"
    draft.parent.mkdir()
    draft.write_text("half")
    folder = os.open(draft.parent, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_SH)
    async with running_server(data=tmp_path, redis=shared_redis.url):
        assert draft.exists()
    os.close(folder)


async def test_an_import_whose_last_commits_a_failover_has_lost_is_not_published_short(server, monkeypatch):
    gm, export = await server.table(demo=True), io.BytesIO()
    await download(server.url, gm.token, {"format": "jsonl"}, export, lambda _: None)
    store, before = server.services.store, await tables_of(server)
    stage, lost = store.stage, []

    async def losing_the_last(table, entries, **options):
        if entries[-1].seq == gm.seq and not lost:
            entries = entries[:-1]
            lost.append(table)
        await stage(table, entries, **options)

    monkeypatch.setattr(store, "stage", losing_the_last)
    with pytest.raises(Refused) as refusal:
        await upload(server.url, HOST_KEY, None, RereadableFile(export), lambda _: None)
    assert lost and refusal.value.code == "unavailable"
    assert await tables_of(server) == before
