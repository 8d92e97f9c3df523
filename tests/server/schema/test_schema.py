import asyncio
import json
import urllib.request
from typing import TypedDict

import pytest
from jsonschema import Draft202012Validator

from rollbook_domain.assemble import REGISTRY, SYSTEMS
from rollbook_server.schema import protocol_schema
from rollbook_server.schema.__main__ import generated_files
from rollbook_server.schema.definitions import Definitions, name_of
from support.servers import HOST_KEY
from support.tables import one_of_each

SCHEMA = protocol_schema()
INDEX = SCHEMA["x-rollbook"]


def validator(part):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], **part})


def call_of(kind, name, system):
    (call,) = (each for each in INDEX[kind] if each["name"] == name and each.get("system", system) == system)
    return call


def test_the_generated_files_are_fresh():
    stale = [path.name for path, text in generated_files().items() if path.read_text("utf-8") != text]
    assert not stale, "run python -m rollbook_server.schema"


async def test_the_server_gives_a_valid_schema(server):
    served = await asyncio.to_thread(lambda: json.load(urllib.request.urlopen(f"{server.http}/schema.json")))
    Draft202012Validator.check_schema(served)
    assert served == SCHEMA


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_it_lists_exactly_what_a_table_accepts(system):
    for kind, accepted in (("commands", system.commands), ("queries", system.queries)):
        listed = [each["name"] for each in INDEX[kind] if each.get("system", system.id) == system.id]
        assert sorted(listed) == sorted(accepted)
    assert len(SCHEMA["$defs"]["GameEvent"]["anyOf"]) == len(REGISTRY.events.classes)


@pytest.mark.parametrize(
    "args",
    [
        {"character": "c"},
        {"character": "c", "amount": "3"},
        {"character": "c", "amount": -1},
        {"character": "c" * 65, "amount": 3},
        {"character": "c", "amount": 3, "armor": 1},
    ],
)
def test_args_keep_their_types_and_bounds(args):
    damage = validator(call_of("commands", "damage", "higher-power")["args"])
    assert damage.is_valid({"character": "c", "amount": 3})
    assert not damage.is_valid(args)


def test_a_commit_with_a_misshapen_event_is_not_a_frame():
    def frame(**event):
        return {"type": "commit", "seq": 1, "hash": "h", "patch": [], "events": [{"text": "", **event}]}

    frames = Draft202012Validator(SCHEMA)
    assert frames.is_valid(frame(type="RoundStarted", round=2))
    assert not frames.is_valid(frame(type="RoundStarted", round="two"))
    assert not frames.is_valid(frame(type="RoundBegun", round=2))


def test_classes_of_one_name_are_kept_apart():
    def made_in(module):
        cls = TypedDict("cls", {module: int})
        cls.__module__, cls.__name__ = f"rollbook_domain.{module}", "Total"
        return cls

    defs = Definitions(["space-opera"], {})
    root = {"anyOf": [defs.of(made_in(module)) for module in ("dice", "loot", "space_opera.guns")]}
    names = [name_of(each) for each in defs.finish(root)["anyOf"]]
    assert names == ["DiceTotal", "LootTotal", "SpaceOperaTotal"]


class Witness:
    """A connection that holds every frame, and every call's args and result, to the schema."""

    def __init__(self, socket, system):
        self.socket, self.system, self.sent, self.types = socket, system, 0, set()

    async def exchange(self, frame):
        validator({"$ref": "#/$defs/ClientFrame"}).validate(frame)
        await self.socket.send(frame)
        while True:
            heard = json.loads(await self.socket.socket.recv())
            validator({"$ref": "#/$defs/ServerFrame"}).validate(heard)
            self.types.add(heard["type"])
            if heard["type"] not in ("commit", "online"):
                return heard

    async def call(self, name, /, **args):
        kind = next(k for k in ("commands", "queries", "host") if any(c["name"] == name for c in INDEX[k]))
        call, self.sent = call_of(kind, name, self.system), self.sent + 1
        validator(call["args"]).validate(args)
        frame = {"commands": {"type": "command"}, "queries": {"type": "query"}}.get(kind)
        frame = frame or {"type": "host", "key": HOST_KEY}
        answer = await self.exchange({**frame, "id": str(self.sent), "name": name, "args": args})
        assert answer["type"] != "error", answer
        validator(call["result"]).validate(answer["result"])
        return answer["result"]


@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
async def test_every_frame_of_a_played_game_meets_the_schema(server, system):
    gm, player = Witness(await server.socket(), system), Witness(await server.socket(), system)
    made = await gm.exchange({"type": "create", "key": HOST_KEY, "name": "T", "system": system, "demo": True})
    view = (await gm.exchange({"type": "hello", "token": made["token"]}))["view"]
    hero, who = next((key, each) for key, each in view["characters"].items() if each["owner"])
    await player.exchange(
        {"type": "hello", "token": (await gm.call("seat.link", seat=who["owner"]))["token"]}
    )

    await player.call("say", text="I sneak [[1d6]]", to=[])
    await gm.call("text.withdraw", seq=(await gm.call("log", before=10**6, limit=1))["commits"][0]["seq"])
    await player.call("roll", dice="4d6kh3", audience="blind")
    await player.call("check", character=hero, skill=next(iter(who["sheet"].get("skills", ["Might"]))))
    await gm.call("condition.add", character=hero, name="Dazed", turns=2)
    await gm.call("item.add", character=hero, item="A locket", text="Her mother's")
    await gm.call("damage", character=hero, amount=1)
    await gm.call("preview", name="undo")
    await gm.call("undo", reason="A slip")
    await gm.call("redo")
    await gm.call("turn.end")
    await player.call("undo.request")
    await gm.call("session.end")
    for name in ("systems.list", "tables.list"):
        await gm.call(name)
    for seat in (gm, player):
        for name in ("view", "rules"):
            await seat.call(name)
        await seat.call("log", limit=500)
        await seat.call("character.values", character=hero)
        file = await seat.call("character.file", character=hero)
        validator(INDEX["systems"][system]["file"]).validate(file["sheet"])
    for shelf, entries in (await gm.call("rules"))["content"].items():
        validator({"items": {"$ref": "#/$defs/AnyEntry"}}).validate(entries)
        as_in_a_pack = [{key: each[key] for key in each.keys() - {"kind"}} for each in entries]
        validator({"items": INDEX["systems"][system]["content"][shelf]}).validate(as_in_a_pack)
    await gm.exchange({"type": "command", "id": "bad", "name": "roll", "args": {"dice": "1d0"}})
    assert gm.types | player.types >= {"created", "welcome", "commit", "ack", "result", "error"}
