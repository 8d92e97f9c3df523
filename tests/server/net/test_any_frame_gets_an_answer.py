"""Arbitrary frames, packs and character files over real sockets, and every command from every role."""

import copy
import json
import os
from collections import Counter
from itertools import count, product
from random import Random

import msgpack
import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.state import State
from rollbook_events import wire
from support.arguments import Arguments
from support.exports import holder_of, places_in
from support.invariants import Secrets
from support.servers import HOST_KEY
from support.tables import Sitter, one_of_each

SEED = int(os.environ.get("ROLLBOOK_TEST_SEED", "0"))
ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 7, 1001, 10**6, -(10**6), 2**53 - 1, 2**53, 2**63, 1.5, float("nan")),
    *(
        "",
        " ",
        "x",
        "0",
        "1d6",
        "1d0",
        "__proto__",
        "a/b~c",
        "\x00",
        "İß😀",
        "<b>",
        "x" * 81,
        "{x}%s",
        "9" * 5000,
    ),
    *([], [[]], [None], [0], ["x", "x"], [{}], {}, {"": ""}, {"name": "x"}, {"x": 1}, {"x": {"x": []}}),
]


def mutated(chance, sound):
    """A copy with a value or two replaced, removed, repeated or borrowed from elsewhere in it."""
    value = copy.deepcopy(sound)
    for _ in range(chance.choice([1, 1, 2, 3])):
        if not (places := list(places_in(value))):
            break
        path, elsewhere = chance.choice(places), chance.choice(places)
        holder, key, borrowed = holder_of(value, path), path[-1], holder_of(value, elsewhere)[elsewhere[-1]]
        match chance.randrange(6):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder.append(copy.deepcopy(holder[key]))
            case 1:
                holder[chance.choice([key.upper(), str(elsewhere[-1]), ""])] = copy.deepcopy(holder[key])
            case 2:
                holder[key] = copy.deepcopy(borrowed)
            case _:
                holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return value


async def seated(server, token, subprotocol=wire.JSON):
    socket = await server.socket(subprotocol)
    socket.welcome, socket.heard = await socket.ask({"type": "hello", "token": token}), []
    return socket


async def answer_to(socket, frame=None):
    if frame:
        await socket.send(frame)
    while (answer := await socket.receive())["type"] in ("commit", "online", "progress"):
        socket.heard.append(answer)
    assert answer.get("code") != "internal", f"{frame!r:.2000}"
    return answer


@pytest.mark.parametrize("subprotocol", [wire.JSON, wire.MSGPACK])
async def test_any_frame_gets_one_answer_and_a_refused_one_logs_nothing(server, subprotocol):
    chance, token = Random(SEED), await server.create(demo=True)
    socket = await seated(server, token, subprotocol)
    runner, who = (
        server.services.tables.runners[socket.welcome["table"]],
        next(iter(socket.welcome["view"]["characters"])),
    )
    encode = msgpack.packb if subprotocol == wire.MSGPACK else lambda frame: json.dumps(frame).encode()
    sound = [
        {"type": "hello", "token": token, "after": {"seq": 1, "hash": "f"}},
        {"type": "create", "key": HOST_KEY, "name": "Another", "system": "higher-power", "demo": False},
        {"type": "host", "key": HOST_KEY, "name": "table.link", "args": {"table": runner.id}},
        {"type": "host", "key": HOST_KEY, "name": "import.start", "args": {"size": 3}},
        {"type": "command", "name": "roll", "args": {"dice": "2d6"}, "seen": 3, "faces": [1], "anyway": True},
        {"type": "command", "name": "check", "args": {"character": who, "skill": "Run", "modifier": 5}},
        {
            "type": "command",
            "name": "amend",
            "args": {"seq": 7, "args": {"amount": 2}, "with_dependents": True},
        },
        {"type": "query", "name": "log", "args": {"after": 1, "before": 9, "limit": 3, "kinds": ["Said"]}},
        {"type": "query", "name": "view", "args": {"at": 2, "as_seat": socket.welcome["seat"]}},
        {"type": "query", "name": "preview", "args": {"name": "undo", "args": {"seq": 7}}},
    ]
    outcomes = set()
    for number in range(1000):
        frame = chance.choice(sound)
        frame = frame | {"id": str(number)} if "args" in frame else frame
        data, head = bytearray(encode(mutated(chance, frame) if number % 3 else frame)), runner.state.seq
        if number % 3 == 0:
            at = chance.randrange(len(data))
            data[at : at + chance.choice([0, 1, 1, 4, 999])] = chance.randbytes(chance.choice([0, 1, 1, 5]))
        await socket.socket.send(bytes(data))
        answer = await answer_to(socket)
        outcomes.add(answer.get("code", answer["type"]))
        assert answer["type"] == "ack" or runner.state.seq == head
        if answer.get("code") == "unauthorized":
            socket = await seated(server, token, subprotocol)
    assert (await answer_to(socket, {"type": "query", "id": "last", "name": "view"}))["id"] == "last"
    assert outcomes >= {"ack", "result", "invalid", "limit", "not_found", "unauthorized"}


@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
async def test_any_pack_or_character_file_is_refused_or_can_be_played(server, system):
    chance, gm = Random(SEED), await server.table(system, demo=True)
    content = (await gm.query("rules"))["content"]
    sheets = [
        (await gm.query("character.file", {"character": each}))["sheet"] for each in gm.view["characters"]
    ]
    socket, ids, accepted = await seated(server, gm.token, wire.MSGPACK), count(), Counter()

    async def send(kind, name, **args):
        answer = await answer_to(
            socket,
            {"type": kind, "id": str(next(ids)), "name": name, "args": args}
            | ({"anyway": True} if kind == "command" else {}),
        )
        accepted[name] += answer["type"] != "error"
        return answer.get("result")

    async def play(made):
        for character in made:
            await send("query", "character.values", character=character)
            await send("query", "character.file", character=character)
            await send(
                "command", "attack", character=character, target=chance.choice(list(gm.view["characters"]))
            )

    for _ in range(150):
        start = (await gm.send("say", {"text": "Next"})).seq
        shelf = chance.choice([shelf for shelf, entries in content.items() if entries])
        entry = {key: each for key, each in chance.choice(content[shelf]).items() if key != "kind"}
        sheet = chance.choice(sheets)
        if await send("command", "pack.load", pack=mutated(chance, {shelf: [entry]})):
            await send("query", "rules")
            await send("query", "character.appraise", sheet=sheet)
            npcs = await send("command", "npc.add", opponent=entry["name"])
            await play(npcs["characters"] if npcs else ())
            await send(
                "command",
                "item.add",
                character=next(iter(gm.view["characters"])),
                item=entry["name"],
                equipped=True,
            )
        sheet = mutated(chance, sheet)
        await send("query", "character.appraise", sheet=sheet)
        if made := await send("command", "character.create", sheet=sheet):
            await play([made["character"]])
        await send("command", "rewind", to=start)
    assert 5 < accepted["pack.load"] < 145 and 5 < accepted["character.create"] < 145


class Mirror:
    """A served table, in the shape that `Arguments` reads, with who may know what."""

    def __init__(self, runner, gm):
        self.runner, self.system, self.gm = runner, runner.system, Sitter(self, gm)
        self.commits, self.secrets, self.seq = [], Secrets(), 0

    async def follow(self):
        async for page in self.runner.log.commits(self.seq, self.runner.state.seq):
            for commit in page:
                self.commits.append(commit)
                self.secrets.follow(await self.runner.log.state_at(commit.seq), commit)
        self.state, self.screen, self.seq = self.runner.state, self.runner.projection, len(self.commits)
        self.past = LogWindow(State.blank(self.system), self.commits)


@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
async def test_every_command_and_query_is_open_to_its_roles_alone_and_tells_no_secret(server, system):
    chance, gm = Random(SEED), await server.table(system, demo=True)
    player = next(each["owner"] for each in gm.view["characters"].values() if each["owner"])
    spare, watcher = [await gm.command("seat.invite", {"name": n, "role": "spectator"}) for n in ("A", "B")]
    links = {"spectator": watcher, "player": await gm.query("seat.link", {"seat": player}), "gm": vars(gm)}
    sockets = {role: await seated(server, link["token"]) for role, link in links.items()}
    table = Mirror(server.services.tables.runners[gm.table], gm.seat)
    await table.follow()
    arguments, accepted = Arguments(table, chance), set()
    kinds = {"command": table.system.commands, "query": table.system.queries}
    everything = [(kind, cls) for kind, classes in kinds.items() for cls in classes.values()] * 3
    chance.shuffle(everything)

    for number, ((kind, cls), (role, socket)) in enumerate(product(everything, sockets.items())):
        seat, head = socket.welcome["seat"], table.seq
        args = (
            {"seat": spare["seat"]}
            if cls.NAME in ("seat.revoke", "seat.reissue")
            else arguments.make(cls, seat)
        )
        answer = await answer_to(socket, {"type": kind, "id": str(number), "name": cls.NAME, "args": args})
        await table.follow()
        if table.seq != head:
            arguments.look()
        if role not in cls.ROLES:
            assert answer["code"] == "forbidden"
        if answer["type"] == "error":
            assert table.seq == head, (cls.NAME, answer)
        else:
            accepted.add((role, cls.NAME))
        if role != "gm":
            table.secrets.check(seat, [answer, socket.heard], args)
            socket.heard.clear()
    assert len(accepted) > len(everything) // 6
    by_spectators = {name for role, name in accepted if role == "spectator" and name in kinds["command"]}
    assert by_spectators - {"map.ping"} == {"say"}
