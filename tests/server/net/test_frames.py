"""The wire: both encodings, strict decoding, and a code for every refusal."""

import urllib.request
from asyncio import to_thread

import msgpack
import pytest
from websockets import ConnectionClosed

from rollbook_events import wire
from support.servers import HOST_KEY


async def seated(server, subprotocol=wire.JSON):
    socket = await server.socket(subprotocol)
    welcome = await socket.ask({"type": "hello", "token": await server.create()})
    return socket, welcome


def command(name, args, id="one", **more):
    return {"type": "command", "id": id, "name": name, "args": args, **more}


@pytest.mark.parametrize("subprotocol", [wire.JSON, wire.MSGPACK, None])
async def test_the_author_gets_the_commit_and_then_the_ack(server, subprotocol):
    socket, welcome = await seated(server, subprotocol)
    assert (welcome["type"], welcome["role"], welcome["seq"]) == ("welcome", "gm", 1)

    commit = await socket.ask(command("roll", {"dice": "2d6+1"}, faces=[3, 4]))
    assert (commit["type"], commit["seq"], commit["patch"]) == ("commit", 2, [])
    assert [event["type"] for event in commit["events"]] == ["RollMade"]
    assert await socket.receive() == {"type": "ack", "id": "one", "seq": 2, "result": {"total": 8}}


@pytest.mark.parametrize("length", [1, 3_000])
async def test_both_encodings_carry_the_same_maps(server, length):
    token = await server.create(demo=True)
    sockets = [await server.socket(each) for each in (wire.JSON, wire.MSGPACK)]
    welcomes = [await each.ask({"type": "hello", "token": token}) for each in sockets]
    await sockets[0].send(command("say", {"text": "\N{GAME DIE}" * length}))
    commits = [await each.receive() for each in sockets]
    assert welcomes[0] == welcomes[1]
    assert commits[0] == commits[1]


@pytest.mark.parametrize(
    ("frame", "code", "words"),
    [
        (
            {"type": "create", "key": "k", "name": " ", "system": "fallout"},
            "invalid",
            "The name must not be blank",
        ),
        ({"type": "shout"}, "invalid", "type must be"),
        (command("say", {"text": "hi"}, id=""), "invalid", "1 to 64"),
        (command("say", {"text": "hi"}, id="x" * 65), "invalid", "1 to 64"),
        (command("say", {"text": "hi"}, colour="red"), "invalid", "no field colour"),
        (command("sya", {}), "invalid", "Did you mean say?"),
        (command("say", {}), "invalid", "text is missing"),
        (command("say", {"text": None}), "invalid", "must be text"),
        (command("say", {"text": "hi", "to": "abc"}), "invalid", "must be a list"),
        (command("say", {"text": "hi", "emote": "false"}), "invalid", "true or false"),
        (command("say", {"text": "x" * 4001}), "limit", "4,000 characters"),
        (command("say", {"text": "hi", "to": ["nobody"]}), "not_found", "no such seat"),
        (command("damage", {"character": "x", "amount": 3.7}), "invalid", "whole"),
        (command("damage", {"character": "x", "amount": True}), "invalid", "whole number"),
        (command("damage", {"character": "x", "amount": 2**60}), "invalid", "too large"),
        (command("character.create", {"sheet": {"__proto__": 1}}), "invalid", "__proto__"),
        (command("roll", {"dice": "1d6"}, faces=[7]), "invalid", "cannot show 7"),
        ({"type": "query", "id": "one", "name": "view", "args": {"at": 99}}, "not_found", "no commit #99"),
    ],
)
async def test_a_bad_frame_is_refused_by_name_and_the_connection_stays(server, frame, code, words):
    socket, _ = await seated(server)
    error = await socket.ask(frame)
    assert (error["type"], error["code"], error.get("id")) == ("error", code, frame.get("id"))
    assert words in error["message"]
    assert (await socket.ask(command("say", {"text": "still here"}, id="two")))["seq"] == 2


@pytest.mark.parametrize(
    ("subprotocol", "message", "code"),
    [
        (wire.JSON, "{not json", "invalid"),
        (wire.JSON, "[]", "invalid"),
        (wire.JSON, '{"type": "command", "id": "a", "name": "say", "args": {"text": "\\ud800"}}', "invalid"),
        (wire.JSON, '{"type": "command", "id": "\\ud800", "name": "say", "args": {"text": "a"}}', "invalid"),
        (wire.JSON, '{"type": "command", "id": "a", "name": "say", "args": {"text": NaN}}', "invalid"),
        pytest.param(wire.JSON, "[" * 100_000, "limit", id="deep-json"),
        (wire.MSGPACK, b"\xc1", "invalid"),
        (wire.MSGPACK, "text", "invalid"),
        (wire.MSGPACK, msgpack.packb({"type": "hello", "token": b"bytes"}), "invalid"),
        (wire.MSGPACK, msgpack.packb({"type": "hello", "token": msgpack.ExtType(1, b"")}), "invalid"),
        pytest.param(wire.MSGPACK, b"\x91" * 5_000, "limit", id="deep-msgpack"),
    ],
)
async def test_what_is_not_a_frame_is_an_ordinary_error(server, subprotocol, message, code):
    socket, _ = await seated(server, subprotocol)
    await socket.socket.send(message)
    assert (await socket.receive())["code"] == code
    assert (await socket.ask(command("say", {"text": "still here"})))["seq"] == 2


async def test_a_command_needs_a_seat_and_create_seats_nobody(server):
    socket = await server.socket()
    created = await socket.ask({"type": "create", "key": HOST_KEY, "name": "Ours", "system": "higher-power"})
    assert (await socket.ask(command("say", {"text": "hi"})))["code"] == "unauthorized"
    welcome = await socket.ask({"type": "hello", "token": created["token"]})
    assert welcome["view"]["table"] == {"name": "Ours", "system": "higher-power"}


async def test_a_bad_token_or_key_ends_the_connection(server):
    token = await server.create()
    forged = token[:-1] + ("0" if token[-1] != "0" else "1")
    for frame in (
        {"type": "hello", "token": forged},
        {"type": "hello", "token": "nonsense"},
        {"type": "create", "key": "wrong", "name": "Theirs", "system": "higher-power"},
        {"type": "host", "id": "a", "key": "wrong", "name": "tables.list"},
    ):
        socket = await server.socket()
        assert (await socket.ask(frame))["code"] == "unauthorized"
        with pytest.raises(ConnectionClosed):
            await socket.receive()


async def test_a_gm_is_offered_a_way_past_a_rule(server):
    socket, _ = await seated(server)
    giant = {
        "name": "Giant",
        "attributes": dict.fromkeys(["MS", "BD", "QU", "IQ", "IN", "RS", "PR", "CH"], 7),
    }
    error = await socket.ask(command("character.create", {"sheet": giant}))
    assert (error["code"], error["anyway"]) == ("rule", True)
    commit = await socket.ask(command("character.create", {"sheet": giant}, id="two", anyway=True))
    assert "override" in [event.get("label") for event in commit["events"]]


async def test_one_port_serves_the_page_with_a_policy(server):
    def fetch(path):
        try:
            with urllib.request.urlopen(server.http + path) as reply:
                return reply.status, reply.headers
        except urllib.error.HTTPError as refused:
            return refused.code, refused.headers

    status, headers = await to_thread(fetch, "/")
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (await to_thread(fetch, "/healthz"))[0] == 200
    assert (await to_thread(fetch, "/../settings.py"))[0] == 404
