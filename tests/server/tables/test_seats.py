"""Tokens, roles, revoking, and who is online."""

import pytest

from rollbook_clients.client import Client, Host, Refused, Unauthorized
from support.servers import HOST_KEY, in_step, until


async def refusal(awaitable):
    with pytest.raises(Refused) as refused:
        await awaitable
    return refused.value.code


async def test_a_spectator_only_watches_and_talks(server):
    gm = await server.table()
    watcher, player = await server.invite(gm, "Sam", "spectator"), await server.invite(gm, "Ann")
    await watcher.command("say", {"text": "Good luck"})
    assert await refusal(watcher.command("roll", {"dice": "1d6"})) == "forbidden"
    assert await refusal(player.command("seat.invite", {"name": "Bo", "role": "gm"})) == "forbidden"
    assert await refusal(player.query("seat.link", {"seat": gm.seat})) == "forbidden"


async def test_revoking_ends_the_connection_and_the_token(server):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    commits = ann.commits()
    await gm.command("seat.revoke", {"seat": ann.seat})
    assert await refusal(anext(commits)) == "unauthorized"
    assert await refusal(server.join(ann.token)) == "unauthorized"


async def test_a_reissued_link_takes_the_seat_from_the_old_one(server):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    token = (await gm.command("seat.reissue", {"seat": ann.seat}))["token"]
    assert (await server.join(token)).seat == ann.seat
    assert (await gm.query("seat.link", {"seat": ann.seat}))["token"] == token
    assert await refusal(ann.command("say", {"text": "Am I still here?"})) == "unauthorized"


async def test_a_gm_who_reissues_their_own_link_is_told_the_new_one(server):
    gm = await server.table()
    token = (await gm.command("seat.reissue", {"seat": gm.seat}))["token"]
    assert (await server.join(token)).role == "gm"
    assert await refusal(server.join(gm.token)) == "unauthorized"


async def test_the_host_key_recovers_a_lost_gm_link(server):
    gm = await server.table()
    async with Host(server.url, HOST_KEY) as host:
        assert (await host.call("table.link", {"table": gm.table}))["token"] == gm.token
        token = (await host.call("table.link", {"table": gm.table, "reissue": True}))["token"]
    assert (await server.join(token)).seat == gm.seat
    assert await refusal(server.join(gm.token)) == "unauthorized"


async def sentence(awaitable):
    with pytest.raises(Unauthorized) as refused:
        await awaitable
    return str(refused.value)


async def test_only_a_token_that_was_once_sound_is_told_what_became_of_its_seat(server):
    gm = await server.table()
    ann, bo = await server.invite(gm, "Ann"), await server.invite(gm, "Bo")
    mistyped = await sentence(server.join("nonsense"))
    assert "mistyped" in mistyped

    async def is_told(client, words):
        assert words in await sentence(client.command("say", {"text": "Still here?"}))
        assert words in await sentence(server.join(client.token))
        one_wrong = client.token[:-1] + ("1" if client.token.endswith("0") else "0")
        assert await sentence(server.join(one_wrong)) == mistyped

    await gm.command("seat.reissue", {"seat": ann.seat})
    await is_told(ann, "was reissued")
    await gm.command("seat.revoke", {"seat": bo.seat})
    await is_told(bo, "has revoked this seat")
    async with Host(server.url, HOST_KEY) as host:
        await host.call("table.delete", {"table": gm.table})
    await is_told(gm, "has deleted this table")


async def test_the_host_gets_a_second_gms_seat_only_by_asking_for_it(server):
    first = await server.table()
    bea, ann = await server.invite(first, "Bea", "gm"), await server.invite(first, "Ann")
    await bea.command("seat.revoke", {"seat": first.seat})
    table = {"table": bea.table}
    async with Host(server.url, HOST_KEY) as host:
        with pytest.raises(Refused, match="GM's seat has been revoked.*the seat of Bea"):
            await host.call("table.link", table)
        gms = (await host.call("table.gms", table))["gms"]
        assert [(gm["name"], gm["revoked"]) for gm in gms] == [("GM", True), ("Bea", False)]
        assert (await host.call("table.link", table | {"seat": bea.seat}))["token"] == bea.token
        assert await refusal(host.call("table.link", table | {"seat": ann.seat})) == "not_found"
        token = (await host.call("table.link", table | {"reissue": True}))["token"]
    assert (await server.join(token)).seat == first.seat
    assert (await server.join(bea.token)).seat == bea.seat


async def test_a_token_is_in_no_stored_commit(server, shared_redis):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    stored = b"".join(await server.services.store.read(gm.table, 0, 100))
    assert b"SeatInvited" in stored
    for token in (gm.token, ann.token):
        assert token.rpartition(".")[2].encode() not in stored


async def test_everyone_is_told_who_is_online(server):
    gm = await server.table()
    invitation = await gm.command("seat.invite", {"name": "Ann", "role": "player"})
    async with Client(server.url, invitation["token"]) as ann:
        await until(lambda: set(gm.online) == set(ann.online) == {gm.seat, ann.seat})
    await until(lambda: gm.online == [gm.seat])


async def test_a_whisper_reaches_others_as_a_bare_number_and_hash(server):
    gm = await server.table()
    ann, bo, cy = [await server.invite(gm, name) for name in ("Ann", "Bo", "Cy")]
    await in_step(gm, ann, bo, cy)
    streams = [each.commits() for each in (gm, bo, cy)]
    await ann.command("say", {"text": "Watch the door", "to": [bo.seat]})
    to_gm, to_bo, to_cy = [await anext(each) for each in streams]
    assert to_gm["events"][0]["words"] == to_bo["events"][0]["words"] == "Watch the door"
    assert "command" not in to_bo
    assert to_cy == {"type": "commit", "seq": to_gm["seq"], "hash": to_gm["hash"], "events": [], "patch": []}


async def test_a_name_that_is_taken_gets_a_number_so_that_whispers_find_one_seat(server):
    gm = await server.table()
    for name in ("Ann", "ann", "Ann"):
        await gm.command("seat.invite", {"name": name, "role": "player"})
    assert [seat["name"] for seat in gm.view["seats"].values()] == ["GM", "Ann", "ann 2", "Ann 3"]
