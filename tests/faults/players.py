"""Seats that play through the real client, and note all that they were told."""

import asyncio
import random
import re
from contextlib import suppress
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from rollbook_clients.client import Client, Refused
from rollbook_events.chain import canonical
from support.proxy import Proxy

MARKER = re.compile(rb"Zq(\w{2,10})Zq")  # a secret, which names who may read it besides the GM
_LONGEST_MARKER = 16
_PAUSE_S = 1.5  # on average, between one seat's commands
_TWICE = 0.3  # of a GM's commands


def secret(whose="gm"):
    return f"Zq{whose}Zq"


def fingerprint(events):
    return sha256(canonical(events)).digest()[:8]


def _checked_by(character):
    offers = character["actions"].get("checks", ())
    return list(character["sheet"].get("attributes") or (each["name"] for each in offers))


class Acknowledged(NamedTuple):
    name: str
    args: dict
    seq: int
    result: dict
    port: int  # of the server that answered


class Heard(NamedTuple):
    seq: int
    hash: str
    events: bytes


class Pace:
    """A party plays at leisure, which spares the CPU while a fault is mended, except when it is rushed."""

    def __init__(self):
        self._owed, self._rushed = 0, asyncio.Event()

    def rush(self, commands):
        self._owed = commands
        self._rushed.set()

    async def pause(self, seconds):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._rushed.wait()

    def count_one(self):
        self._owed -= 1
        if self._owed <= 0:
            self._rushed.clear()


class Player:
    """Each of its connections goes to a server picked by chance, as behind a plain load balancer."""

    def __init__(self, token, ports, seed):
        self._token, self._ports = token, ports
        self._chance, self._routes = random.Random(seed), random.Random(f"{seed} routes")
        self.proxy, self.port = Proxy(self._route, self._scan), None
        self.acknowledged = {}  # by id: an answer for each connection that got one
        self.refused, self.heard, self.secrets_seen = {}, [], set()
        self._ids, self._tail = count(), b""

    def _route(self):
        self.port = self._routes.choice(self._ports)
        return self.port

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
        return await self._send_on([self], name, args)

    async def _send_on(self, connections, name, args):
        """With one id, on all at once. Returns the commit's number, or None if all refused."""
        command_id = f"c{next(self._ids)}"
        options = {"id": command_id, "seen": self.client.seq, "anyway": self.role == "gm"}

        async def send_on(connection):
            try:
                seq, result = await connection.client.send(name, args, **options)
            except Refused as refusal:
                self.refused[command_id] = refusal.code
            else:
                ack = Acknowledged(name, args, seq, result, connection.port)
                self.acknowledged.setdefault(command_id, []).append(ack)

        await asyncio.gather(*map(send_on, connections))
        return self.acknowledged[command_id][0].seq if command_id in self.acknowledged else None

    async def play(self, pace, stop):
        while not stop.is_set():
            if await self._move():
                pace.count_one()
            await pace.pause(self._chance.uniform(0, 2 * _PAUSE_S))

    async def _move(self):
        return await self.send(*self._chance.choice(self._moves()))

    def _moves(self):
        pick, characters = self._chance.choice, self.client.view["characters"]
        moves = [
            ("say", {"text": f"Word {self._chance.randrange(1000)}"}),
            ("say", {"text": secret(self.seat), "to": [self.seat]}),
        ]
        if self.role == "spectator":
            return moves
        moves += [
            ("roll", {"dice": "4d6kh3"}),
            ("roll", {"dice": f"1d20 # {secret(self.seat)}", "audience": "gm"}),
        ]
        anyone = pick(list(characters))
        own = pick([key for key, each in characters.items() if "sheet" in each and self._plays(each)])
        moves += [
            ("check", {"character": own, "attribute": pick(_checked_by(characters[own]))}),
            ("attack", {"character": own, "target": anyone}),
            ("item.add", {"character": own, "item": "Pebble", "text": "Round and grey."}),
        ]
        return moves

    def _plays(self, character):
        has_attributes = bool(character["sheet"].get("attributes"))
        return has_attributes and (self.role == "gm" or character["owner"] == self.seat)


class SecondDevice:
    """Another connection of a seat, to the server that its first is not on."""

    def __init__(self, first, ports):
        self._first, self._ports = first, ports
        self.proxy, self.port = Proxy(self._route), None

    def _route(self):
        self.port = next(port for port in self._ports if port != self._first.port)
        return self.port

    def keep_apart(self):
        if self.port == self._first.port:
            self.proxy.cut()


class GM(Player):
    """Also changes the past, and sends some commands from two devices at once."""

    async def sit(self, stack):
        await super().sit(stack)
        self.second = second = SecondDevice(self, self._ports)
        await stack.enter_async_context(second.proxy)
        url = f"ws://127.0.0.1:{second.proxy.port}/ws"
        second.client = await stack.enter_async_context(Client(url, self._token))
        self.ready_at = self.last_acknowledged = self.client.seq  # nothing up to `ready_at` is ever struck
        self._last_wound = None
        return self

    async def send(self, name, args, *, twice=False):
        self.second.keep_apart()
        seq = await self._send_on([self, self.second] if twice else [self], name, args)
        self.last_acknowledged = seq or self.last_acknowledged
        if seq and name == "damage":
            self._last_wound = seq
        return seq

    async def wound(self):
        while not (seq := await self.send("damage", self._scratch())):
            pass
        return seq

    def insertion(self, before):
        return {"op": "insert", "before": before, "name": "damage", "args": self._scratch()}

    def _scratch(self):
        return {"character": self._chance.choice(list(self.client.view["characters"])), "amount": 1}

    async def _move(self):
        moves = self._history_tools() if self._last_wound and self._chance.random() < 0.4 else self._moves()
        return await self.send(*self._chance.choice(moves), twice=self._chance.random() < _TWICE)

    def _moves(self):
        scratch = self._scratch()
        return [
            *super()._moves(),
            *[("damage", scratch)] * 4,
            ("character.note", {"character": scratch["character"], "notes": secret(), "gm_only": True}),
            *[("heal", {"character": self._most_hurt(), "amount": 1000})] * 4,
        ]

    def _history_tools(self):
        pick, wound = self._chance.choice, self._last_wound
        later = {pick(["keep_later", "with_dependents"]): True, "reason": secret()}
        back = max(self.ready_at, self.last_acknowledged - self._chance.randint(1, 10))
        return [
            ("undo", {"seq": wound, **later}),
            ("redo", {"keep_later": True}),
            ("amend", {"seq": wound, "args": {"amount": self._chance.randint(2, 5)}, **later}),
            ("rewind", {"to": back, "reason": secret()}),
            ("revise", {"edits": [self.insertion(wound), self.insertion(wound)], "reason": secret()}),
        ]

    def _most_hurt(self):
        sheets = {key: each["sheet"] for key, each in self.client.view["characters"].items()}
        return min(sheets, key=lambda key: sheets[key]["health"] - sheets[key]["max_health"])


class Party(NamedTuple):
    table: str
    system: str
    players: list  # the GM first
    pace: Pace
    host_proxy: Proxy
    imports: list

    @property
    def gm(self):
        return self.players[0]

    @property
    def proxies(self):
        return [self.host_proxy, self.gm.second.proxy, *(player.proxy for player in self.players)]


async def gather_party(servers, system, seed, stack):
    """The system's demo, with a spectator and an NPC whose name is a secret."""
    ports, routes = [server.port for server in servers], random.Random(f"{seed} host")
    gm = await GM(await servers[0].create(system, demo=True), ports, f"{seed} gm").sit(stack)
    await gm.send("encounter.end", {})
    gm.ready_at = await gm.send("npc.add", {"name": secret(), "health": 500, "hidden": True})
    owners = dict.fromkeys(each["owner"] for each in gm.client.view["characters"].values() if each["owner"])
    watcher = await gm.client.command("seat.invite", {"name": "Watcher", "role": "spectator"})
    links = [*[await gm.client.query("seat.link", {"seat": seat}) for seat in owners], watcher]
    others = [await Player(link["token"], ports, f"{seed} {n}").sit(stack) for n, link in enumerate(links)]
    host_proxy = await stack.enter_async_context(Proxy(lambda: routes.choice(ports)))
    return Party(gm.client.table, system, [gm, *others], Pace(), host_proxy, [])
