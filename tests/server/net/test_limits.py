"""Each limit on a connection is refused with `limit`, and spares those who keep within it."""

import asyncio
import re
import struct
from importlib import import_module
from ipaddress import ip_network
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from rollbook_clients.client import OverLimit
from rollbook_events import wire
from rollbook_events.limits import FRAME_BYTES
from rollbook_server import limits
from rollbook_server.net import rate_limit
from support.servers import HOST_KEY, running_server

MANUAL = Path(__file__).parents[3] / "docs" / "operations.md"
LIMITS_MODULES = ("rollbook_events.limits", "rollbook_server.limits")
LIMITS_ELSEWHERE = {
    "rollbook_domain.engine.notation.parser": "MAX_TEXT_CHARACTERS MAX_BRACKET_DEPTH",
    "rollbook_domain.engine.notation.binding": "MAX_FORMULA_CHARACTERS MAX_DICE",
    "rollbook_domain.engine.notation.dice": "MAX_SIDES MAX_EXTRA_ROLLS",
    "rollbook_domain.engine.notation.formula": "MAX_TOTAL",
    "rollbook_domain.table.talk": "INLINE_ROLLS DICE_IN_A_LINE",
    "rollbook_events.documents.text": "MAX_DOCUMENT_BYTES",
    "rollbook_events.documents.allowed_values": "MAX_NESTING MAX_ACCENTS",
    "rollbook_events.documents.plain_yaml": "MAX_EXPANDED_SIZE",
    "rollbook_domain.systems.higher_power.opposed": "MOST_SIDES",
    "rollbook_domain.systems.higher_power.skills": "INVENTED_SKILLS",
    "rollbook_domain.systems.custom.definition.reader": "GAME_FIELDS GAME_RULES GAME_ENTRIES GAME_STEPS",
    "rollbook_domain.systems.custom.definition.validation": "FORMULA_DEPTH FORMULA_PARTS",
    "rollbook_domain.audit.lines": "LINE_BYTES",
    "rollbook_server.handlers.importing": "IMPORT_BYTES",
}
UNITS = {"": 1, " KiB": 2**10, " MiB": 2**20}


def test_the_manual_states_every_limit_as_the_code_has_it():
    coded = {k: v for each in LIMITS_MODULES for k, v in vars(import_module(each)).items() if k.isupper()}
    for module, names in LIMITS_ELSEWHERE.items():
        coded |= {name: getattr(import_module(module), name) for name in names.split()}
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([\d,]+)( KiB| MiB|) \|", MANUAL.read_text(), re.MULTILINE)
    assert {name: int(number.replace(",", "")) * UNITS[unit] for name, number, unit in rows} == coded


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    """The rate limits' time, which stands still until a test moves it."""
    monkeypatch.setattr(rate_limit, "time", clock := Clock())
    return clock


@pytest.fixture
async def limited(shared_redis, clock):
    """5 commands and 10 queries a second, with four seconds' worth in hand."""
    proxies = (ip_network("127.0.0.1"), ip_network("10.0.0.0/8"))
    async with running_server(
        redis=shared_redis.url, commands_per_second=5, trusted_proxies=proxies
    ) as server:
        yield server


async def accepted(ask, most=100):
    """How many are answered before the first `limit`."""
    for count in range(most):
        try:
            await ask()
        except OverLimit:
            return count
    return most


async def test_commands_past_the_rate_are_refused_for_that_connection_until_time_passes(limited, clock):
    gm = await limited.table()
    assert await accepted(lambda: gm.command("say", {"text": "Again"})) == 20
    assert gm.seq == 21
    await gm.query("view")
    await (await limited.join(gm.token)).command("say", {"text": "From my phone"})
    clock.now += 1
    assert await accepted(lambda: gm.command("say", {"text": "Again"})) == 5


async def test_past_the_rate_a_repeat_gets_its_first_answer_and_a_new_command_a_time_to_wait(limited, clock):
    gm = await limited.table()
    first = await gm.send("roll", {"dice": "1d1000"}, id="first")
    await accepted(lambda: gm.command("say", {"text": "Again"}))
    assert await gm.send("roll", {"dice": "1d1000"}, id="first") == first
    with pytest.raises(OverLimit) as refused:
        await gm.command("say", {"text": "Again"})
    assert refused.value.wait_ms == 200  # at 5 a second


async def test_queries_have_a_rate_of_their_own(limited):
    gm = await limited.table()
    assert await accepted(lambda: gm.query("view")) == 40


async def test_a_players_large_commits_are_limited_by_their_bytes_on_all_their_connections(
    limited, clock, monkeypatch
):
    monkeypatch.setattr(limits, "LARGE_BYTES_AT_ONCE", 256 * 1024)
    gm = await limited.table()
    ann, bob = await limited.invite(gm, "Ann"), await limited.invite(gm, "Bob")
    flood = {"text": "[[200d100!>1]]"}
    assert 3 < await accepted(lambda: ann.command("say", flood)) < 8  # each is some 50 KB
    with pytest.raises(OverLimit, match="a great deal") as refused:
        await (await limited.join(ann.token)).command("say", flood)
    await bob.command("say", flood)
    assert await accepted(lambda: gm.command("say", flood), 18) == 18
    clock.now += refused.value.wait_ms / 1000 + 1
    await ann.command("say", flood)


async def test_a_large_commit_counts_once_however_often_it_is_sent_again(limited, clock, monkeypatch):
    monkeypatch.setattr(limits, "LARGE_BYTES_AT_ONCE", 128 * 1024)
    ann = await limited.invite(await limited.table(), "Ann")
    for _ in range(4):
        await ann.send("say", {"text": "[[200d100!>1]]"}, id="once")
    seq = ann.seq
    await ann.command("say", {"text": "Sorry"})
    assert ann.seq == seq + 1


async def test_a_rate_of_0_lifts_every_rate_limit(server, clock):
    gm = await server.table()
    assert await accepted(lambda: gm.query("view", {"at": 1}), 450) == 450
    assert {await knock(server, WRONG_KEY) for _ in range(30)} == {"unauthorized"}


WRONG_TOKEN = {"type": "hello", "token": "not-a-token"}
WRONG_KEY = {"type": "host", "id": "1", "key": "not-the-key", "name": "systems.list"}
RIGHT_KEY = WRONG_KEY | {"key": HOST_KEY}


async def knock(server, frame, forwarded=None):
    socket = await server.socket(additional_headers={"X-Forwarded-For": forwarded} if forwarded else {})
    answer = await socket.ask(frame)
    if answer["type"] == "error":
        await asyncio.wait_for(socket.socket.wait_closed(), 30)
    return answer.get("code", answer["type"])


async def test_a_phone_with_a_dead_link_does_not_lock_out_its_household(limited, clock):
    token = await limited.create()
    codes = [await knock(limited, WRONG_TOKEN) for _ in range(limits.WRONG_TOKENS_PER_MINUTE + 2)]
    assert codes == ["unauthorized"] * limits.WRONG_TOKENS_PER_MINUTE + ["limit"] * 2
    assert await knock(limited, {"type": "hello", "token": token}) == "welcome"
    assert await knock(limited, RIGHT_KEY) == "result"
    clock.now += 1
    assert await knock(limited, WRONG_TOKEN) == "unauthorized"


async def test_past_the_limit_a_key_is_not_even_compared(limited, clock):
    token, lobby = await limited.create(), await limited.socket()
    await lobby.ask(RIGHT_KEY)
    for _ in range(limits.WRONG_KEYS_PER_MINUTE):
        assert await knock(limited, WRONG_KEY) == "unauthorized"
    assert await knock(limited, WRONG_KEY) == await knock(limited, RIGHT_KEY) == "limit"
    assert (await lobby.ask(RIGHT_KEY))["type"] == "result"
    assert await knock(limited, {"type": "hello", "token": token}) == "welcome"
    clock.now += 4
    assert await knock(limited, RIGHT_KEY) == "result"


@pytest.mark.parametrize(
    ("guesser", "same", "neighbour"),
    [
        ("203.0.113.7", "198.51.100.1, 203.0.113.7:4711, 10.1.1.1", "203.0.113.7, 203.0.113.8"),
        ("2001:db8::1", "[2001:db8::ffff]:4711", "2001:db8:0:1::1"),
        ("::ffff:203.0.113.7", "203.0.113.7", "::ffff:203.0.113.8"),
        ("nonsense", None, "203.0.113.7"),
    ],
)
async def test_behind_a_trusted_proxy_the_forwarded_address_counts(limited, guesser, same, neighbour):
    for _ in range(limits.WRONG_KEYS_PER_MINUTE):
        await knock(limited, WRONG_KEY, guesser)
    assert await knock(limited, RIGHT_KEY, same) == "limit"
    assert await knock(limited, RIGHT_KEY, neighbour) == "result"


async def test_from_anyone_else_a_forwarded_address_is_not_believed(shared_redis, clock):
    async with running_server(redis=shared_redis.url, commands_per_second=5) as server:
        for number in range(limits.WRONG_KEYS_PER_MINUTE):
            await knock(server, WRONG_KEY, f"203.0.113.{number}")
        assert await knock(server, WRONG_KEY, "203.0.113.200") == "limit"


async def test_a_connection_that_never_says_hello_is_closed_unless_it_has_shown_the_key(server, monkeypatch):
    token = await server.create()
    monkeypatch.setattr(limits, "HELLO_S", 1)
    lobby = await server.socket()
    await lobby.ask(RIGHT_KEY)
    gm, silent, chatty = await server.join(token), await server.socket(), await server.socket()
    await chatty.ask({"type": "query", "id": "1", "name": "view"})
    for socket in (silent, chatty):
        assert (await socket.receive())["code"] == "limit"
        await asyncio.wait_for(socket.socket.wait_closed(), 30)
    assert (await lobby.ask(RIGHT_KEY))["type"] == "result"
    assert gm.connected


@pytest.mark.parametrize("subprotocol", [wire.JSON, wire.MSGPACK])
async def test_an_oversized_frame_is_refused_on_its_header_alone(server, subprotocol):
    socket = await server.socket(subprotocol)
    socket.socket.transport.write(struct.pack("!BBQ4x", 0x82, 0x80 | 127, 2**40))
    assert (await socket.receive())["code"] == "limit"
    with pytest.raises(ConnectionClosed, match="1009"):
        await socket.receive()


@pytest.mark.parametrize("pieces", [1, 4])
async def test_a_frame_may_fill_the_limit_and_no_more(server, pieces):
    socket = await server.socket()
    await socket.socket.send([b" " * (FRAME_BYTES // pieces)] * pieces)
    assert (await socket.receive())["code"] == "invalid"
    await socket.socket.send(b" " * (FRAME_BYTES + 1))
    assert (await socket.receive())["code"] == "limit"


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("name", "args", "code"),
    [
        ("say", {"text": "x" * 4001}, "limit"),
        ("say", {"text": "[[1d6]]" * 11}, "limit"),
        ("roll", {"dice": "999999d6"}, "limit"),
        ("roll", {"dice": "(" * 2000 + "1" + ")" * 1999}, "limit"),
        ("roll", {"dice": "1d1!"}, "invalid"),
        ("roll", {"dice": "1d6rr<7"}, "invalid"),
        ("roll", {"dice": "1d6+"}, "invalid"),
        ("roll", {"dice": "1/0"}, "invalid"),
        ("roll", {"dice": "1d0"}, "invalid"),
        ("roll", {"dice": "1/(1d20/20)"}, "invalid"),
        ("pack.load", {"text": BOMB}, "limit"),
        ("pack.load", {"text": "#" * 300_000}, "limit"),
        ("character.create", {"text": BOMB}, "limit"),
    ],
)
async def test_what_is_past_a_limit_logs_nothing_and_keeps_the_connection(server, name, args, code):
    socket = await server.socket()
    await socket.ask({"type": "hello", "token": await server.create()})
    assert (await socket.ask({"type": "command", "id": "1", "name": name, "args": args}))["code"] == code
    assert (await socket.ask({"type": "command", "id": "2", "name": "say", "args": {"text": "Hi"}}))[
        "seq"
    ] == 2


async def test_seats_and_characters_stop_at_their_limits(server):
    gm = await server.table()
    assert (
        await accepted(lambda: gm.command("seat.invite", {"name": f"P{gm.seq}", "role": "player"}), 300)
        == 199
    )
    assert await accepted(lambda: gm.command("npc.add", {"name": "Rat", "health": 1, "count": 50}), 30) == 20
