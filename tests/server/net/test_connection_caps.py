"""No seat or address can use up a process's connections, and a GM always gets in."""

import asyncio
from urllib.request import urlopen

import pytest

from rollbook_server import limits
from rollbook_server.net import connection_caps
from support.servers import running_server, until


@pytest.fixture
async def limited(shared_redis, monkeypatch):
    monkeypatch.setattr(connection_caps, "descriptor_limit", lambda: 20)  # 12 seated, 4 not
    async with running_server(redis=shared_redis.url, commands_per_second=50) as running:
        yield running


async def hello(server, token):
    socket = await server.socket()
    return socket, await socket.ask({"type": "hello", "token": token})


async def spectator(gm):
    return (await gm.command("seat.invite", {"name": "Cy", "role": "spectator"}))["token"]


@pytest.mark.parametrize(
    ("cap", "room", "words"),
    [
        ("CONNECTIONS_PER_SEAT", 5, "A seat"),
        ("CONNECTIONS_PER_ADDRESS", 4, "An address"),
        (None, 11, "This server"),
    ],
)
async def test_past_a_cap_a_seat_is_refused_and_logged_but_a_gm_gets_in(
    limited, monkeypatch, caplog, cap, room, words
):
    if cap:
        monkeypatch.setattr(limits, cap, 5)
    gm = await limited.table()
    token = await spectator(gm)
    joined = [await hello(limited, token) for _ in range(room + 1)]
    assert [answer["type"] for _, answer in joined] == ["welcome"] * room + ["error"]
    refused, error = joined[-1]
    assert error["code"] == "limit" and error["message"].startswith(words) and words in caplog.text
    await refused.socket.wait_closed()
    assert (await asyncio.to_thread(urlopen, f"{limited.http}/healthz")).status == 200

    await joined[0][0].socket.close()
    subscribers = limited.services.tables.runners[gm.table].subscribers
    await until(lambda: len(subscribers.viewers) == room)
    assert (await hello(limited, token))[1]["type"] == "welcome"
    assert (await hello(limited, gm.token))[1]["type"] == "welcome"


@pytest.mark.parametrize("room", [2, 4])
async def test_connections_that_take_no_seat_make_room_for_one_that_does(limited, monkeypatch, room):
    monkeypatch.setattr(limits, "UNSEATED_PER_ADDRESS", 2 if room == 2 else 100)
    token = await limited.create()
    idle = [await limited.socket() for _ in range(room)]
    assert (await hello(limited, token))[1]["type"] == "welcome"
    assert (await idle[0].receive())["code"] == "limit"
    assert (await idle[1].ask({"type": "hello", "token": token}))["type"] == "welcome"
