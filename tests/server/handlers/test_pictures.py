"""Uploading pictures, who is served them, and how they travel with a table."""

import asyncio
import sys
from base64 import b64encode
from hashlib import sha256

import pytest

from rollbook_clients.client import NotFound, OverLimit, Refused, fetch_picture, upload_picture
from rollbook_server import limits
from rollbook_server.handlers import picture_uploads
from support import outside_verifier
from support.exports import downloaded, lines_in, uploaded, verdict_on
from support.pictures import noise, plain_file, saved
from support.servers import running_server, until
from support.stores import cluster_redis, single_redis


async def upload(client, number):
    return (await upload_picture(client, plain_file(number))).picture


async def npc_with(gm, picture, **args):
    (npc,) = (await gm.command("npc.add", {"name": "Lurker", "health": 5, **args}))["characters"]
    await gm.command("character.portrait", {"character": npc, "picture": picture})
    return npc


async def hero_of(gm, player):
    (hero,) = (await gm.command("npc.add", {"name": "Hero", "health": 5}))["characters"]
    await gm.command("character.assign", {"character": hero, "owner": player.seat})
    await until(lambda: player.seq == gm.seq)
    return hero


async def is_served(client, picture, **when):
    try:
        return sha256(await fetch_picture(client, picture, **when)).hexdigest() == picture
    except NotFound as refusal:
        assert refusal.message == "There is no such picture"
        return False


def pictures_of(export):
    assert verdict_on(export) and outside_verifier.verify(export)
    return {line["picture"] for line in lines_in(export) if "picture" in line}


async def test_a_large_picture_goes_up_and_comes_down_in_pieces_within_the_rate_limits(shared_redis):
    async with running_server(redis=shared_redis.url, commands_per_second=2) as server:
        gm, data = await server.join(await server.create(), encoding="json"), saved(noise(900))
        whole, small = await asyncio.gather(upload_picture(gm, data), upload_picture(gm, data, portrait=True))
        assert (whole[1:], small[1:]) == ((900, 900), (512, 512))
        fetched = await fetch_picture(gm, whole.picture)
        assert len(fetched) > 2 * 256 * 1024 and sha256(fetched).hexdigest() == whole.picture


async def test_a_portrait_is_served_to_whoever_sees_its_character_now_or_saw_it_then(server):
    gm = await server.table()
    ann, watcher = await server.invite(gm, "Ann"), await server.invite(gm, "Wes", "spectator")
    picture = await upload(gm, 1)
    lurker = await npc_with(gm, picture, hidden=True)
    hidden_at = gm.seq
    assert not await is_served(ann, picture) and not await is_served(ann, "0" * 64)
    assert picture not in str(await ann.query("log")) + str(await ann.query("picture.list"))
    shown_at = (await gm.send("character.reveal", {"character": lurker})).seq
    assert await is_served(ann, picture) and await is_served(watcher, picture)
    assert ann.view["characters"][lurker]["portrait"] == picture
    await gm.command("undo")
    answers = [await is_served(ann, picture, at=at) for at in (None, hidden_at, shown_at)]
    assert answers == [False, False, True]
    await gm.command("redo")
    assert await is_served(ann, picture)
    assert not await is_served(await server.table(), picture), "another table's GM"


async def test_a_prepared_maps_picture_is_served_once_its_encounter_starts(server):
    gm = await server.table()
    ann, picture = await server.invite(gm, "Ann"), await upload(gm, 1)
    prepared = await gm.command(
        "encounter.prepare", {"name": "Ambush", "characters": [await hero_of(gm, ann)]}
    )
    await gm.command("map.set", {"grid": "hex", "columns": 9, "rows": 9, **prepared})
    await gm.command("map.picture", {"picture": picture, **prepared})
    assert not await is_served(ann, picture)
    assert pictures_of(await downloaded(ann)) == set()
    await gm.command("encounter.start", prepared)
    assert await is_served(ann, picture)


async def test_knowing_a_hash_does_not_let_a_player_see_the_picture(server):
    gm = await server.table()
    ann, secret = await server.invite(gm, "Ann"), await upload(gm, 1)
    hero = await hero_of(gm, ann)
    for sender, picture in ((ann, secret), (ann, "0" * 64), (gm, "0" * 64)):
        with pytest.raises(NotFound, match="no such picture"):
            await sender.command("character.portrait", {"character": hero, "picture": picture})
    await ann.command("character.note", {"character": hero, "notes": f'{{"picture":"{secret}"}}'})
    await ann.query("picture.remove", {"picture": secret})
    assert not await is_served(ann, secret) and await is_served(gm, secret)
    assert pictures_of(await downloaded(ann)) == set()
    assert await upload(ann, 1) == secret, "she has the file, and is charged as if it were new"
    assert (await ann.query("picture.list"))["used"] == limits.LEAST_PICTURE_BYTES


async def test_a_full_quota_stops_only_its_own_seat_until_room_is_freed(server, monkeypatch):
    for quota in ("PLAYER_PICTURES_BYTES", "GM_PICTURES_BYTES"):
        monkeypatch.setattr(limits, quota, limits.LEAST_PICTURE_BYTES)
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    hero, first = await hero_of(gm, ann), await upload(ann, 1)
    args = {"character": hero, "picture": first}
    acknowledged = await ann.send("character.portrait", args, id="once")
    with pytest.raises(OverLimit, match="remove some first"):
        await upload(ann, 2)
    own = await upload(gm, 3)
    listed = {
        each["picture"]: (each["shown"], each["players"])
        for each in (await gm.query("picture.list"))["pictures"]
    }
    assert listed == {first: (True, [ann.seat]), own: (False, [])}
    await gm.query("picture.remove", {"picture": first})
    assert not await is_served(ann, first)
    assert await ann.send("character.portrait", args, id="once") == acknowledged
    assert await is_served(ann, await upload(ann, 2))
    assert pictures_of(await downloaded(gm)) == set()


async def test_a_bad_upload_is_refused_with_its_cause_and_stores_nothing(server, monkeypatch):
    gm = await server.table()
    watcher = await server.invite(gm, "Wes", "spectator")
    for client, calls, cause in (
        (watcher, [("picture.start", {"size": 9})], "not for spectators"),
        (gm, [("picture.start", {"size": 0})], "empty"),
        (gm, [("picture.start", {"size": 2**30})], "may hold 64 MiB, not 1,024 MiB"),
        (gm, [("picture.next", {})], "No upload is under way"),
        (gm, [("picture.start", {"size": 2}), ("picture.next", {"data": "AAAA"})], "longer than"),
        (gm, [("picture.start", {"size": 2}), ("picture.next", {"data": "é"})], "base64"),
        (gm, [("picture.start", {"size": 2}), ("picture.next", {})], "cut short"),
        (gm, [("picture.read", {"picture": "../log"})], "64 hex digits"),
    ):
        with pytest.raises(Refused, match=cause):
            for name, args in calls:
                await client.query(name, args)
    with pytest.raises(Refused, match="not a PNG"):
        await upload_picture(gm, b"Dear diary")
    monkeypatch.setattr(picture_uploads, "_REENCODING", (sys.executable, "-c", "raise MemoryError"))
    with pytest.raises(Refused, match="could not read this picture"):
        await upload(gm, 1)
    monkeypatch.setattr(picture_uploads, "_REENCODING", (sys.executable, "-c", "import time; time.sleep(60)"))
    monkeypatch.setattr(limits, "PICTURE_ENCODING_S", 0.1)
    with pytest.raises(OverLimit, match="takes too long"):
        await upload(gm, 1)
    assert (await gm.query("picture.list"))["pictures"] == []


async def test_a_players_slow_picture_does_not_hold_up_the_gm_and_ends_with_its_connection(
    server, monkeypatch
):
    gm = await server.table()
    token = (await gm.command("seat.invite", {"name": "Ann", "role": "player"}))["token"]
    ann, encoder = await server.socket(), server.services.picture_encoders["player"]
    await ann.ask({"type": "hello", "token": token})
    with monkeypatch.context() as slow:
        slow.setattr(picture_uploads, "_REENCODING", (sys.executable, "-c", "import time; time.sleep(60)"))
        for name, args in (
            ("picture.start", {"size": 1}),
            ("picture.next", {"data": b64encode(b"x").decode()}),
        ):
            await ann.ask({"type": "query", "id": name, "name": name, "args": args})
    assert await is_served(gm, await upload(gm, 1)) and encoder.locked()
    await ann.socket.close()
    await until(lambda: not encoder.locked())


async def test_an_upload_starts_again_on_a_new_connection(server):
    gm = await server.table()
    query, sent = gm.query, []

    async def losing_the_connection(name, args):
        sent.append(name)
        if len(sent) == 3:
            server.services.tables.runners[gm.table].subscribers.disconnect_all("a test")
        return await query(name, args)

    gm.query = losing_the_connection
    assert await is_served(gm, (await upload_picture(gm, saved(noise(600)))).picture)
    assert sent.count("picture.start") == 2


@pytest.fixture(params=[single_redis, cluster_redis])
async def deployed(request):
    with request.param() as deployment:
        async with running_server(redis=deployment.url) as running:
            yield running


async def test_pictures_survive_export_import_fork_and_backup_with_their_secrets_and_quotas(deployed):
    server = deployed
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    secret, unused, own, undone = (
        await upload(gm, 1),
        await upload(gm, 2),
        await upload(ann, 3),
        await upload(gm, 4),
    )
    await gm.command("session.start", {"title": "One"})
    await npc_with(gm, secret, hidden=True)
    assert lines_in(await downloaded(ann))[0]["version"] == 1, "nothing tells her that there is a picture"
    await ann.command("character.portrait", {"character": await hero_of(gm, ann), "picture": own})
    early = ann.seq
    backup = server.services.settings.data / (await gm.command("session.end"))["backup"]
    await gm.command("session.start", {"title": "Two"})
    await npc_with(gm, undone)
    await gm.command("undo")
    await gm.command("session.end")
    assert backup.read_bytes() == await downloaded(gm)
    assert pictures_of(backup.read_bytes()) == {secret, own, undone}
    assert (
        pictures_of(await downloaded(ann))
        == pictures_of(await downloaded(gm, player_safe=True))
        == {own, undone}
    )
    assert pictures_of(await downloaded(gm, pictures=False)) == set()

    fork = await server.join((await gm.command("fork", {"at": early}))["token"])
    for copy, expected in (
        (fork, [True, False, True, False]),
        (await uploaded(server, backup.read_bytes()), [True, False, True, True]),
    ):
        assert [await is_served(copy, each) for each in (secret, unused, own, undone)] == expected
        player = await server.join((await copy.query("seat.link", {"seat": ann.seat}))["token"])
        assert [await is_served(player, each) for each in (secret, own)] == [False, True]
        assert [each["picture"] for each in (await player.query("picture.list"))["pictures"]] == [own]

    await gm.query("picture.remove", {"picture": secret})
    await gm.command("session.start", {"title": "Three"})
    await gm.command("session.end")
    assert pictures_of(backup.read_bytes()) == {secret, own, undone}, "a backup never holds less than before"
