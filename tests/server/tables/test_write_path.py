"""Each command is stored once, in one order, whichever process it comes through."""

import asyncio

import pytest

from rollbook_clients.client import Refused
from support.servers import in_step, running_server


async def test_a_repeat_gets_the_first_answer_and_adds_nothing(server):
    gm = await server.table()
    for name, args in (("roll", {"dice": "1d1000000"}), ("seat.invite", {"name": "Ann", "role": "player"})):
        first = await gm.send(name, args, id=name)
        await gm.command("say", {"text": "Meanwhile"})
        head = gm.seq
        assert await gm.send(name, args, id=name) == first
        assert gm.seq == head


async def test_the_same_id_with_other_content_is_invalid(server):
    gm = await server.table()
    await gm.send("roll", {"dice": "1d6"}, id="one")
    with pytest.raises(Refused, match="another command") as refused:
        await gm.send("roll", {"dice": "1d8"}, id="one")
    assert refused.value.code == "invalid"


async def test_ids_are_unique_to_a_seat(server):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    replies = [await each.send("say", {"text": "Hello"}, id="one") for each in (gm, ann)]
    assert replies[1].seq == replies[0].seq + 1


async def test_two_processes_serve_one_table_in_one_order(server, shared_redis):
    async with running_server(redis=shared_redis.url) as other:
        here = await server.table(demo=True)
        there = await other.join(here.token)
        vera = next(iter(here.view["characters"]))
        before = here.view["characters"][vera]["sheet"]["xp"]
        streams = [here.commits(), there.commits()]

        award = {"characters": [vera], "amount": 1}
        await asyncio.gather(*(each.command("xp.award", award) for each in (here, there) for _ in range(20)))
        await in_step(here, there)
        await there.command("undo")
        repeated = [await each.send("roll", {"dice": "1d1000000"}, id="same") for each in (here, there)]
        await in_step(here, there)

        heard = [[(await anext(stream))["hash"] for _ in range(42)] for stream in streams]
        assert heard[0] == heard[1]
        assert repeated[0] == repeated[1]
        assert here.view == there.view == await here.query("view")
        assert here.view["characters"][vera]["sheet"]["xp"] == before + 39


async def test_xp_cannot_be_spent_twice_at_once(server, shared_redis):
    async with running_server(redis=shared_redis.url) as other:
        here = await server.table(demo=True)
        there = await other.join(here.token)
        spend = {"character": next(iter(here.view["characters"])), "skill": "Pistols"}  # 8 XP, of 12
        outcomes = await asyncio.gather(
            *(each.command("xp.spend", spend) for each in (here, there)), return_exceptions=True
        )
        assert sorted(getattr(each, "code", "spent") for each in outcomes) == ["rule", "spent"]
