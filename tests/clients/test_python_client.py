import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from rollbook_clients import client as rollbook
from rollbook_clients.client import Client, in_story_order
from rollbook_clients.client.links import seat_link, socket_url
from rollbook_server.tables import progress
from support.servers import until
from support.stores import free_port


class Wire:
    """A relay to the server, which can lose its answers or be cut."""

    def __init__(self, port):
        self.port, self.deaf, self.down, self.attempts, self._ends = port, False, False, 0, []

    def cut(self):
        while self._ends:
            self._ends.pop().transport.abort()

    async def relay(self, from_client, to_client):
        self.attempts += 1
        self._ends.append(to_client)
        if self.down:
            return self.cut()
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self._ends.append(to_server)

        async def carry(source, sink):
            with suppress(OSError):
                while data := await source.read(65536):
                    if not (self.deaf and sink is to_client):
                        sink.write(data)
            sink.close()

        return await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))


@asynccontextmanager
async def over_a_wire(server, token, **options):
    wire = Wire(server.port)
    async with await asyncio.start_server(wire.relay, "127.0.0.1", 0) as relay:
        async with Client(f"127.0.0.1:{relay.sockets[0].getsockname()[1]}", token, **options) as client:
            yield client, wire
        wire.cut()


async def seqs_to(stream, last):
    seqs = []
    async for commit in stream:
        seqs.append(commit["seq"])
        if seqs[-1] >= last:
            break
    return seqs


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_ten_cuts_leave_no_gap_no_repeat_and_a_true_view(server, encoding):
    gm = await server.table()
    async with over_a_wire(server, gm.token, encoding=encoding) as (client, wire):
        stream = client.commits()
        for _ in range(10):
            wire.cut()
            back = asyncio.create_task(client.query("rules"))
            while not back.done():
                await gm.command("clock.advance", {"minutes": 1})
                await asyncio.sleep(0.01)
        assert await seqs_to(stream, gm.seq) == list(range(2, gm.seq + 1))
        assert client.view == await gm.query("view")


async def test_a_gap_longer_than_a_page_is_filled(server):
    gm = await server.table()
    async with over_a_wire(server, gm.token) as (client, wire):
        stream, wire.down = client.commits(), True
        wire.cut()
        await asyncio.gather(*(gm.command("say", {"text": "hm"}) for _ in range(520)))
        wire.down = False
        assert await seqs_to(stream, 521) == list(range(2, 522))


async def test_a_command_whose_answer_was_lost_applies_once(server):
    gm, heard = await server.table(), []
    async with over_a_wire(server, gm.token, on_status=heard.append) as (client, wire):
        wire.deaf = True
        rolling = asyncio.create_task(client.send("roll", {"dice": "1d1000"}))
        await until(lambda: gm.seq == 2)
        wire.cut()
        wire.deaf = False
        reply = await rolling
    (commit,) = (await gm.query("log", {"after": 1}))["commits"]
    assert reply == (2, {"total": commit["events"][0]["total"]})
    assert heard == ["lost", "back"]


async def test_a_stream_from_the_past_runs_on_into_the_present(server):
    gm = await server.table(demo=True)
    stream = gm.commits(after=3)
    await gm.command("say", {"text": "now"})
    assert await seqs_to(stream, gm.seq) == list(range(4, gm.seq + 1))


async def test_events_are_kept_from_the_moment_they_are_asked_for(server):
    gm = await server.table()
    rolls = gm.events("RollMade")
    await gm.command("say", {"text": "[[1d6]]"}, faces=[4])
    assert (await anext(rolls))["total"] == 4


async def test_it_backs_off_and_gives_up_when_its_patience_ends(server):
    async with over_a_wire(server, await server.create(), patience_s=1) as (client, wire):
        wire.down = True
        wire.cut()
        with pytest.raises(rollbook.Disconnected, match="not come back in 1 seconds"):
            await client.command("say", {"text": "anyone?"})
        assert wire.attempts <= 5  # the first, and one after each of 0.05, 0.1, 0.2 and 0.4 s at the soonest


async def test_each_refusal_has_its_class(server):
    gm = await server.table(demo=True)
    player = await server.invite(gm, "Ann")
    acting, waiting, *_ = gm.view["encounter"]["order"]
    refusals = [
        (rollbook.Invalid, gm.command("roll", {"dice": "1d0"})),
        (rollbook.Forbidden, player.command("damage", {"character": acting, "amount": 1})),
        (rollbook.NotFound, gm.command("damage", {"character": "nobody", "amount": 1})),
        (rollbook.AgainstTheRules, gm.command("attack", {"character": waiting, "target": acting})),
        (rollbook.Stale, gm.send("undo", seen=1)),
        (rollbook.HasDependents, gm.command("undo", {"seq": 5})),
        (rollbook.OverLimit, gm.command("say", {"text": "x" * 5000})),
    ]
    for kind, attempt in refusals:
        with pytest.raises(kind) as caught:
            await attempt
        assert bool(caught.value.seqs) == (kind is rollbook.HasDependents)
        assert caught.value.anyway == (kind is rollbook.AgainstTheRules)


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
@pytest.mark.parametrize(
    "text", [{1: 2}, 2**64, "\ud800", object(), "x" * 2**20], ids=lambda v: type(v).__name__
)
async def test_what_cannot_be_sent_is_refused_and_the_client_goes_on(server, encoding, text):
    gm = await server.join(await server.create(), encoding=encoding)
    with pytest.raises((rollbook.Invalid, rollbook.OverLimit)):
        await asyncio.wait_for(gm.command("say", {"text": text}), 30)
    assert (await gm.send("say", {"text": "still here"})).seq == 2


async def test_a_revoked_seat_ends_streams_and_calls(server):
    gm = await server.table()
    player = await server.invite(gm, "Ann")
    stream = player.commits()
    await gm.command("seat.revoke", {"seat": player.seat})
    with pytest.raises(rollbook.Unauthorized):
        await seqs_to(stream, 99)
    with pytest.raises(rollbook.Unauthorized):
        await player.query("view")


async def test_a_link_is_enough_and_its_token_stays_out_of_errors(server):
    async with Client(seat_link(server.url, await server.create())) as gm:
        assert gm.role == "gm"
    with pytest.raises(rollbook.Disconnected, match="Cannot reach") as caught:
        await Client(f"http://127.0.0.1:{free_port()}/#token=hush").__aenter__()
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ws://den:8765/ws", "ws://den:8765/ws"),
        (" http://den:8765/ ", "ws://den:8765/ws"),
        ("den:8765", "ws://den:8765/ws"),
        ("HTTPS://den/games/#token=t", "wss://den/games/ws"),
        ("ws://[::1]:1", "ws://[::1]:1/ws"),
    ],
)
def test_any_form_of_an_address_finds_the_websocket(typed, meant):
    assert socket_url(typed) == meant


def test_importing_the_client_loads_neither_rules_nor_server():
    code = "import sys, rollbook_clients.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rollbook_domain", "rollbook_server", "redis"} & set(loaded)


async def test_progress_reaches_its_own_call_and_a_listener_that_raises_stops_nothing(server, monkeypatch):
    gm = await server.table()
    first, *_ = [await gm.send("clock.advance", {"minutes": 1}) for _ in range(5)]
    monkeypatch.setattr(progress, "EVERY_S", 0)
    args, previewed, faults = {"edits": [{"op": "strike", "seq": first.seq}]}, [], []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(context["exception"]))
    await gm.query("preview", {"name": "revise", "args": args}, on_progress=previewed.append)
    heard = list(previewed)
    await gm.command("revise", args, on_progress=lambda percent: 1 // 0)
    assert previewed == heard == sorted(heard)
    assert 0 <= heard[0] < heard[-1] < 100
    assert {type(each) for each in faults} == {ZeroDivisionError}
    assert gm.connected


async def test_the_story_is_what_stands_in_the_order_of_its_places(server):
    gm = await server.table()
    a, b, c = [(await gm.send("roll", {"dice": f"1d6 {label}"})).seq for label in "abc"]
    await gm.command("say", {"text": "Talk is no part of it"})

    async def story(without_last=0):
        commits = (await gm.query("log", {"after": 0, "limit": gm.seq - without_last}))["commits"]
        return "".join(
            each.get("deed", each["command"])["args"]["dice"][-1] for each in in_story_order(commits)
        )

    insert = {"op": "insert", "before": b, "name": "roll", "args": {"dice": "1d6 x"}}
    edits = [{"op": "move", "seq": c, "before": a}, insert, {"op": "strike", "seq": b}]
    await gm.command("revise", {"edits": edits})
    assert (await story(without_last=1), await story()) == ("abc", "cax")
    await gm.command("undo")
    assert await story() == "abc"
