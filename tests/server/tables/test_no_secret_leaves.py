"""A marker in each kind of secret, and a scan of every byte that the server sends to others."""

import re
from contextlib import AsyncExitStack, suppress
from typing import get_args

import pytest

from rollbook_clients.client import Client, Refused
from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.audit.queries import Format
from support.proxy import Proxy
from support.servers import HOST_KEY, in_step, until
from support.tables import one_of_each


class Tap:
    """A seat, with all that was ever sent to it."""

    def __init__(self, server, token, encoding):
        self.token, self.encoding, self.sent = token, encoding, bytearray()
        self.proxy = Proxy(lambda: server.port, lambda data: self.sent.extend(data) or data)

    def was_sent(self, marker):
        """Digits must stand alone, since any hash might hold them."""
        pattern = rf"(?<![0-9a-f]){marker}(?![0-9a-f])" if marker.isdigit() else re.escape(marker)
        return marker.lower().encode() in self.sent.lower() and re.search(pattern.encode(), self.sent, re.I)

    async def sit(self, stack):
        self.statuses = []
        url = f"ws://127.0.0.1:{self.proxy.port}/ws"
        client = Client(url, self.token, encoding=self.encoding, on_status=self.statuses.append)
        self.client = await stack.enter_async_context(client)

    async def pry(self, characters, head):
        """Every way out of the server that a seat can ask for."""
        ask = self.client.query
        questions = [("rules", {}), ("log", {"limit": 500}), ("log", {"search": "zq", "limit": 500})]
        questions += [("log", {"as_seat": seat}) for seat in self.client.view["seats"]]
        questions += [("seat.link", {"seat": seat}) for seat in self.client.view["seats"]]
        questions += [("preview", {"name": "revise", "args": {"edits": [{"op": "strike", "seq": head - 3}]}})]
        for seq in range(1, head + 1):
            questions += [("view", {"at": seq}), ("preview", {"name": "undo", "args": {"seq": seq}})]
        for one in characters:
            questions += [
                (name, {"character": one}) for name in ("log", "character.values", "character.file")
            ]
            for other in characters:
                questions += [("preview", {"name": "attack", "args": {"character": one, "target": other}})]
        for name, args in questions:
            with suppress(Refused):
                await ask(name, args)
        for kind in get_args(Format):
            await ask("export.start", {"format": kind})
            pieces = [await ask("export.next")]
            while not pieces[-1]["last"]:
                pieces.append(await ask("export.next"))
            self.sent += "".join(piece["text"] for piece in pieces).encode()  # in case a marker was split


async def revise_in_secret(gm, own, hidden, guard, wound, secret):
    """Secrets in what a revision changes, inserts, drops and reports, beside edits that everyone sees."""
    ghost = await gm.send("npc.add", {"name": secret("struck NPC"), "health": 9, "hidden": True})
    await gm.command(
        "item.add",
        {"character": ghost.result["characters"][0], "item": secret("dropped item"), "text": "Dust"},
    )
    key = await gm.send("item.add", {"character": guard, "item": "Key", "text": "A keepsake"})
    hurt = await gm.send("damage", {"character": guard, "amount": 1})

    def insert(name, args):
        return {"op": "insert", "before": key.seq, "name": name, "args": args}

    edits = [
        {"op": "strike", "seq": ghost.seq},
        {"op": "change", "seq": wound, "args": {"amount": 2}},
        {"op": "change", "seq": hurt.seq, "args": {"amount": 2}},
        {"op": "change", "seq": key.seq, "args": {"item": secret("changed item")}},
        insert("character.note", hidden | {"notes": secret("inserted notes")}),
        insert("roll", {"dice": f"1d20 # {secret('inserted roll')}", "audience": "gm"}),
        insert("damage", {"character": own, "amount": 1}),
        insert("item.add", {"character": own, "item": secret("Ann's inserted item"), "text": "A keepsake"}),
    ]
    result = await gm.command("revise", {"edits": edits, "reason": secret("reason for a revision")})
    assert result["dropped"] == [ghost.seq + 1]
    await gm.command("undo")
    await gm.command("redo")


async def plant(gm, ann, own):
    """The secrets by kind. Ann, who plays `own`, may know those whose kind begins with her name."""
    secrets = {}

    def secret(kind):
        secrets[kind] = f"Zq{len(secrets)}-is-a-secret"
        return secrets[kind]

    content = (await gm.query("rules"))["content"]
    beast = {key: value for key, value in content["opponents"][0].items() if key != "kind"}
    await gm.command(
        "pack.load", {"pack": {"name": secret("pack"), "opponents": [beast | {"name": secret("bestiary")}]}}
    )
    lurker = {"opponent": secrets["bestiary"], "name": secret("hidden name"), "hidden": True}
    (secrets["hidden id"],) = (await gm.command("npc.add", lurker))["characters"]
    hidden = {"character": secrets["hidden id"]}
    await gm.command("undo", {"reason": secret("reason for an undo")})
    await gm.command("redo")
    await gm.command("encounter.join", {"characters": [secrets["hidden id"]]})
    await gm.command("item.add", hidden | {"item": secret("hidden item"), "text": secret("its text")})
    await gm.command("character.note", hidden | {"notes": secret("hidden notes")})
    await gm.command("condition.add", hidden | {"name": secret("hidden condition")})
    await gm.command("attack", hidden | {"target": own}, faces=[5], anyway=True)
    await gm.command(
        "amend", {"seq": gm.seq, "args": {"modifier": 10}, "reason": secret("reason for an amend")}
    )
    wound = await gm.send("damage", hidden | {"amount": 1})

    (guard,) = (await gm.command("npc.add", {"name": "Guard", "health": 777_123}))["characters"]
    secrets["an NPC's health"] = "777123"
    await gm.command("character.note", {"character": guard, "notes": secret("an NPC's notes")})
    await gm.command("item.add", {"character": guard, "item": secret("an NPC's item"), "text": "A keepsake"})
    await gm.command(
        "condition.add", {"character": guard, "name": secret("unseen condition"), "visible": False}
    )
    await gm.command("character.note", {"character": own, "notes": secret("GM's notes"), "gm_only": True})
    await gm.command(
        "correct", {"character": own, "value": "health", "to": 5, "reason": secret("correction")}
    )
    await gm.command("encounter.prepare", {"name": secret("prepared encounter"), "characters": [guard]})
    await gm.command("bookmark.set", {"name": secret("bookmark")})
    await gm.command("say", {"text": f"{secret('aside')} [[1d6 {secret('inline label')}]]", "to": []})
    await gm.command("roll", {"dice": f"1d20 # {secret('GM roll')}", "audience": "gm"})
    await gm.command("rewind", {"to": gm.seq - 1, "reason": secret("reason for a rewind")})
    await gm.command("redo")
    await gm.command("say", {"text": secret("Ann's whisper"), "to": [ann.seat]})
    await revise_in_secret(gm, own, hidden, guard, wound.seq, secret)
    await in_step(gm, ann)

    await ann.command("roll", {"dice": "100d1000000", "audience": "blind"})
    blind = (await gm.query("log", {"after": ann.seq - 1}))["commits"][0]["events"]
    secrets["blind total"] = str(next(each["total"] for each in blind if each["type"] == "RollMade"))
    await ann.command("roll", {"dice": "1d20 # " + secret("Ann's roll"), "audience": "gm"})
    await ann.command("undo.request", {"reason": secret("Ann's request")})
    await ann.command("character.note", {"character": own, "notes": secret("Ann's diary")})
    await ann.command("dice.reveal")
    seeds = (await gm.query("log", {"after": ann.seq - 1}))["commits"][0]["events"]
    secrets["secret seed"] = next(each["seed"] for each in seeds if "seed" in each and "audience" in each)
    return secrets


@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
async def test_no_byte_of_a_secret_reaches_a_seat_that_may_not_know_it(server, system):
    host = await server.table(system, demo=True)
    owned = {each["owner"]: key for key, each in host.view["characters"].items() if each["owner"]}
    watcher = (await host.command("seat.invite", {"name": "Watcher", "role": "spectator"}))["seat"]
    seats = dict(zip(("gm", "spectator", "Ann", "Ben"), (host.seat, watcher, *owned), strict=False))
    tokens = {name: (await host.query("seat.link", {"seat": seat}))["token"] for name, seat in seats.items()}

    async with AsyncExitStack() as stack:
        taps = {name: Tap(server, token, "json") for name, token in tokens.items()}
        taps["Ben's phone"] = Tap(server, tokens["Ben"], "msgpack")
        for tap in taps.values():
            await stack.enter_async_context(tap.proxy)
            await tap.sit(stack)
        away = taps["Ben's phone"]
        away.proxy.down = True
        away.proxy.cut()

        secrets = await plant(host, taps["Ann"].client, owned[seats["Ann"]])
        secrets |= {f"{name}'s token": token.rpartition(".")[2] for name, token in tokens.items()}
        away.proxy.down = False
        await until(lambda: "back" in away.statuses)
        visible = list(taps["spectator"].client.view["characters"])
        for tap in taps.values():
            await tap.sit(stack)
            await tap.pry(visible, host.seq)

    found = {}
    for name, tap in taps.items():
        found[name] = {kind for kind, marker in secrets.items() if tap.was_sent(marker)}
        assert HOST_KEY.encode() not in tap.sent
    anns = {kind for kind in secrets if kind.startswith("Ann")} - {"Ann's token"}
    assert found == {"gm": set(secrets), "Ann": anns, "Ben": set(), "Ben's phone": set(), "spectator": set()}


@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
async def test_a_hidden_characters_id_answers_like_one_that_does_not_exist(server, system):
    gm = await server.table(system, demo=True)
    own, seat = next((key, each["owner"]) for key, each in gm.view["characters"].items() if each["owner"])
    ann = await server.join((await gm.query("seat.link", {"seat": seat}))["token"])
    (hidden,) = (await gm.command("npc.add", {"name": "Lurker", "health": 5, "hidden": True}))["characters"]

    async def answers_about(someone):
        answers = []
        for ask, name, args in (
            (ann.query, "character.values", {"character": someone}),
            (ann.query, "character.file", {"character": someone}),
            (ann.query, "log", {"character": someone}),
            (ann.query, "preview", {"name": "attack", "args": {"character": own, "target": someone}}),
            (ann.command, "attack", {"character": own, "target": someone}),
            (ann.command, "check", {"character": someone, "attribute": "IN"}),
            (ann.command, "character.rename", {"character": someone, "name": "Found"}),
        ):
            try:
                answers.append(await ask(name, args))
            except Refused as refusal:
                answers.append((refusal.code, refusal.message.replace(someone, "")))
        return answers

    assert await answers_about(hidden) == await answers_about("0123456789")
