"""A table has one backup, which grows. No file is replaced by one that holds less."""

import asyncio
import errno
import os
from pathlib import Path

import pytest

from rollbook_server.handlers import backup_files, backups
from rollbook_server.store.keys import keys_of
from support import outside_verifier
from support.exports import downloaded, uploaded, verdict_on
from support.servers import running_server


def files_of(server):
    return {path.name: path.read_bytes() for path in (server.services.settings.data / "backups").iterdir()}


def path_of(server, ended):
    return server.services.settings.data / ended.result["backup"]


async def play_session(gm, text="We press on", **options):
    await gm.command("session.start", {"title": "Tonight"})
    await gm.command("say", {"text": f"{text} [[1d6]]"})
    return await gm.send("session.end", **options)


@pytest.mark.parametrize("block_bytes", [100, 2_000, 2**20])
async def test_many_game_sessions_leave_one_file_which_is_the_gms_export(server, monkeypatch, block_bytes):
    monkeypatch.setattr(backup_files, "_BLOCK_BYTES", block_bytes)
    gm = await server.table()
    ended = [await play_session(gm, "Take this back"), await play_session(gm)]
    await gm.command("text.withdraw", {"seq": ended[0].seq - 1})
    assert b"Take this back" in path_of(server, ended[0]).read_bytes()
    ended += [await play_session(gm), await play_session(gm)]
    ((name, data),) = files_of(server).items()
    assert {each.result["backup"] for each in ended} == {f"backups/{name}"}
    assert data == await downloaded(gm)
    assert b"Take this back" not in data
    assert outside_verifier.verify(data)["verified"] == 4
    assert len((await uploaded(server, data)).view["sessions"]) == 4


async def test_only_what_the_game_session_added_is_read_from_the_store(server, monkeypatch):
    gm = await server.table(demo=True)
    first = await gm.send("session.end")
    store, reads = server.services.store, []
    read = store.read
    monkeypatch.setattr(store, "read", lambda *args: reads.append(args[1] + 1) or read(*args))
    await play_session(gm)
    assert min(reads) == first.seq, "the last backup's own head, to see that the log still has it"


async def test_a_repeat_long_after_leaves_the_longer_file_and_writes_again_one_that_is_gone(server):
    gm = await server.table()
    first = await play_session(gm, id="first")
    await play_session(gm)
    before = files_of(server)
    assert await gm.send("session.end", id="first") == first
    assert files_of(server) == before
    path_of(server, first).unlink()
    assert await gm.send("session.end", id="first") == first
    assert verdict_on(path_of(server, first).read_bytes()).header.commits == first.seq


async def test_old_and_new_ends_on_two_processes_at_once_leave_the_longest_file(server, shared_redis):
    gm = await server.table()
    ended = [await play_session(gm, id=f"end {n}") for n in range(4)]
    async with running_server(redis=shared_redis.url, data=server.services.settings.data) as other:
        senders = [(await each.join(gm.token), n) for n in (3, 0, 2, 1) for each in (server, other)]
        path_of(server, ended[0]).unlink()
        replies = await asyncio.gather(*(each.send("session.end", id=f"end {n}") for each, n in senders))
    assert replies == [ended[n] for _, n in senders]
    assert list(files_of(server).values()) == [await downloaded(gm)]


async def test_a_backup_waits_for_another_process_and_in_the_end_warns(server, monkeypatch):
    gm = await server.table()
    first = await play_session(gm)
    (lock,) = (server.services.settings.data / "locks").iterdir()
    monkeypatch.setattr(backups, "_PATIENCE_S", 0.1)
    with backups._locked(lock, alone=True):
        assert "another process" in (await play_session(gm, id="second")).result["warning"]
    assert (await gm.send("session.end", id="second")).result["backup"] == first.result["backup"]


async def test_a_backup_with_commits_that_the_log_has_lost_is_kept(shared_redis, tmp_path):
    redis = shared_redis.nodes[0].client
    async with running_server(redis=shared_redis.url, data=tmp_path) as server:
        gm = await server.table()
        await play_session(gm)
        keys = keys_of(gm.table)
        replica = {key: redis.dump(key) for key in (keys.log, keys.commands)}
        lost = await play_session(gm, "Lost in the failover")
        before = files_of(server)
    for key, value in replica.items():
        redis.restore(key, 0, value, replace=True)
    async with running_server(redis=shared_redis.url, data=tmp_path) as server:
        gm = await server.join(gm.token)
        after = [await play_session(gm), await play_session(gm)]
        assert after[0].seq == lost.seq
        assert files_of(server) == before | {path_of(server, after[0]).name: await downloaded(gm)}
        assert len(files_of(server)) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.replace(b"We press on", b"We press in"),
        lambda data: data[:-200],
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"",
    ],
)
async def test_a_damaged_backup_is_neither_copied_nor_replaced(server, damage):
    gm = await server.table()
    path = path_of(server, await play_session(gm))
    path.write_bytes(damaged := damage(path.read_bytes()))
    second = path_of(server, await play_session(gm))
    assert files_of(server) == {path.name: damaged, second.name: await downloaded(gm)}


async def test_a_backup_named_as_release_0_1_named_them_is_copied_from_and_left_alone(server):
    gm = await server.table()
    path = path_of(server, await play_session(gm))
    old = path.rename(path.with_stem(f"{path.stem}-session-1"))
    before = old.read_bytes()
    await play_session(gm)
    assert files_of(server) == {old.name: before, path.name: await downloaded(gm)}


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def flipping_a_byte(descriptor):
    os.pwrite(descriptor, b"\0", 1_000)


@pytest.mark.parametrize(
    ("owner", "step", "fault"),
    [(os, "fsync", no_space), (Path, "replace", no_space), (os, "fsync", flipping_a_byte)],
)
async def test_a_backup_that_fails_leaves_the_last_and_is_made_by_its_repeat(
    server, monkeypatch, owner, step, fault
):
    gm = await server.table()
    await play_session(gm)
    before = files_of(server)
    with monkeypatch.context() as failing:
        failing.setattr(owner, step, fault)
        assert (await play_session(gm, id="second")).result.keys() == {"session", "warning"}
    assert files_of(server) == before
    await gm.send("session.end", id="second")
    assert files_of(server) == dict.fromkeys(before, await downloaded(gm))
