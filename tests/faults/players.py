"""Seats that play without pause through the real client, and note all that they were told."""

import asyncio
import random
import re
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from rollbook_clients.client import Client, Refused
from rollbook_events.chain import canonical
from support.proxy import Proxy

MARKER = re.compile(rb"Zq(\w{2,10})Zq")  # a secret, which names who may read it besides the GM
_LONGEST_MARKER = 16


def secret(whose="gm"):
    return f"Zq{whose}Zq"


def fingerprint(events):
    return sha256(canonical(events)).digest()[:8]


class Acknowledged(NamedTuple):
    name: str
    args: dict
    seq: int
    result: dict


class Heard(NamedTuple):
    seq: int
    hash: str
    events: bytes


class Player:
    """Each of its connections goes to a server picked by chance, as behind a plain load balancer."""

    def __init__(self, token, ports, seed):
        self._token, self._chance, routes = token, random.Random(seed), random.Random(f"{seed} routes")
        self.proxy = Proxy(lambda: routes.choice(ports), self._scan)
        self.acknowledged, self.refused, self.heard, self.secrets_seen = {}, {}, [], set()
        self._ids, self._tail, self._last_play = count(), b"", None

    def _scan(self, data):
        self.secrets_seen.update(each.decode() for each in MARKER.findall(self._tail + data))
        self._tail = data[-_LONGEST_MARKER:]
        return data

    async def sit(self, stack):
        await stack.enter_async_context(self.proxy)
        url, encoding = f"ws://127.0.0.1:{self.proxy.port}/ws", self._chance.choice(["json", "msgpack"])
        self.client = client = await stack.enter_async_context(Client(url, self._token, encoding=encoding))
        self.seat, self.role, self.joined_at = client.seat, client.role, client.seq
        stack.callback(asyncio.create_task(self._listen(client.commits())).cancel)
        return self

    async def _listen(self, commits):
        async for commit in commits:
            self.heard.append(Heard(commit["seq"], commit["hash"], fingerprint(commit["events"])))

    async def send(self, name, args):
        command_id = f"c{next(self._ids)}"
        try:
            seq, result = await self.client.send(name, args, id=command_id, anyway=self.role == "gm")
        except Refused as refusal:
            self.refused[command_id] = refusal.code
            return None
        self.acknowledged[command_id] = Acknowledged(name, args, seq, result)
        if name in ("damage", "heal", "xp.award"):
            self._last_play = seq
        return result

    async def play(self, stop):
        while not stop.is_set():
            await self.send(*self._choose())
            if self.role == "spectator":
                await asyncio.sleep(0.1)

    def _choose(self):
        pick, characters = self._chance.choice, self.client.view["characters"]
        moves = [
            ("say", {"text": f"Word {self._chance.randrange(1000)}"}),
            ("say", {"text": secret(self.seat), "to": [self.seat]}),
        ]
        if self.role == "spectator":
            return pick(moves)
        moves += [
            ("roll", {"dice": "4d6kh3"}),
            ("roll", {"dice": f"1d20 # {secret(self.seat)}", "audience": "gm"}),
        ]
        anyone = pick(list(characters))
        own = pick([key for key, each in characters.items() if "sheet" in each and self._plays(each)])
        moves += [
            ("check", {"character": own, "attribute": pick(list(characters[own]["sheet"]["attributes"]))}),
            ("attack", {"character": own, "target": anyone}),
            ("item.add", {"character": own, "item": "Pebble", "text": "Round and grey."}),
        ]
        if self.role == "gm":
            moves += [
                ("damage", {"character": anyone, "amount": 1}),
                ("character.note", {"character": anyone, "notes": secret(), "gm_only": True}),
                *[("heal", {"character": self._most_hurt(), "amount": 1000})] * 4,
            ]
            if self._last_play:
                moves += [("undo", {"seq": self._last_play, "with_dependents": True, "reason": secret()})]
        return pick(moves)

    def _plays(self, character):
        has_attributes = bool(character["sheet"].get("attributes"))
        return has_attributes and (self.role == "gm" or character["owner"] == self.seat)

    def _most_hurt(self):
        sheets = {key: each["sheet"] for key, each in self.client.view["characters"].items()}
        return min(sheets, key=lambda key: sheets[key]["health"] - sheets[key]["max_health"])


class Party(NamedTuple):
    table: str
    system: str
    players: list  # the GM first


async def gather_party(servers, system, seed, stack):
    """The system's demo, with a spectator and an NPC whose name is a secret."""
    ports = [server.port for server in servers]
    gm = await Player(await servers[0].create(system, demo=True), ports, f"{seed} gm").sit(stack)
    await gm.send("encounter.end", {})
    await gm.send("npc.add", {"name": secret(), "health": 500, "hidden": True})
    owners = dict.fromkeys(each["owner"] for each in gm.client.view["characters"].values() if each["owner"])
    watcher = await gm.client.command("seat.invite", {"name": "Watcher", "role": "spectator"})
    links = [*[await gm.client.query("seat.link", {"seat": seat}) for seat in owners], watcher]
    others = [await Player(link["token"], ports, f"{seed} {n}").sit(stack) for n, link in enumerate(links)]
    return Party(gm.client.table, system, [gm, *others])
