"""Exports of a table in memory, and a campaign with something of everything."""

import copy
import json
from base64 import b64encode
from functools import cache
from types import SimpleNamespace

from rollbook_clients.client import Host
from rollbook_domain.audit.format import Header, Sealer
from rollbook_domain.audit.verify import verify
from rollbook_domain.views.commits import exported
from rollbook_events.chain import commit_hash
from rollbook_server.reports.documents import document, open_export
from support.servers import HOST_KEY
from support.tables import MemoryTable, Sitter

SECRET = "Zq7x"  # in everything that only the GM may know
ANNS = "Wv3k"  # in what only Ann and the GM may know
WITHDRAWN = "Jy5p"
FORMULAS = (
    "1d20",
    "4d6kh3+2",
    "8d10!dl2cs>=7*2+3d2cs1 >= 3",
    "9d4!",
    "8d4ro<3dl2",
    "6d6rr1!>=5kl4dh1",
    "-(2d6+1)/4*d%",
    "2d10 >= 11",
    "0d6+3",
)


def export_of(sitter):
    table, state = sitter.table, sitter.table.state
    role = state.table.seats[sitter.seat].role
    sealer = Sealer(Header(state.table.name, table.system.id, sitter.seat, role, state.seq, state.hash))
    lines = [sealer.line(exported(commit, sitter.viewer, state.table)) for commit in table.commits]
    return b"".join([sealer.opening, *lines, sealer.closing])


def verdict_on(data, kept=None):
    return verify(lambda: [data], kept)


def counts_of(data):
    return {standing.name.lower(): count for standing, count in verdict_on(data).rolls.items()}


def made_into(kind, data, session=None):
    return "".join(document(open_export(lambda: [data]), kind, session))


def lines_in(data):
    return [json.loads(line) for line in data.splitlines()]


def file_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def rechained(lines):
    """What a forger would do after an edit: work out every hash, the header and the seal again."""
    header, *commits, _ = copy.deepcopy(lines)
    previous = ""
    for commit in commits:
        previous = commit["hash"] = commit_hash(previous, commit)
    fields = {key: header[key] for key in ("name", "system", "seat", "role")}
    sealer = Sealer(Header(**fields, commits=len(commits), head=previous))
    return b"".join([sealer.opening, *map(sealer.line, commits), sealer.closing])


def event_in(line, kind):
    return next(each for each in line["events"] if each.get("type") == kind)


def places_in(value, path=()):
    """The path to every value, at any depth."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield (*path, key)
        yield from places_in(item, (*path, key))


def holder_of(value, path):
    for key in path[:-1]:
        value = value[key]
    return value


@cache
def campaign():
    """Shared between tests, so not to be played on. `at` has the seqs that tests refer to."""
    table, at = MemoryTable(), {}
    table.run(table.system.demo())
    gm = table.gm
    ann, ben = (Sitter(table, seat) for seat in list(table.state.table.seats)[1:])
    watcher = table.invite("Watcher", "spectator")
    who = {each["name"]: key for key, each in gm.view["characters"].items()}
    vera, anton = who["Vera Okafor"], who["Anton Reyes"]

    def mark(name):
        at[name] = table.seq

    for formula in FORMULAS:
        ann("roll", dice=f"{formula} # é 😀 \uffff \t")
        mark(formula)
    ben("say", text="Two at once: [[1d6]] and [[3d8]]")
    ben("roll", dice="3d20")
    mark("amended")
    gm("amend", seq=table.seq, args={"dice": "2d20"})
    mark("amend")
    gm("amend", seq=table.seq, args={"dice": "4d20"}, reason="One more", share_reason=True)
    gm("damage", character=vera, amount=3)
    mark("undone")
    gm("undo", reason=f"{SECRET} undo")
    gm("correct", character=anton, value="health", to=9, reason=f"{SECRET} correction")
    gm("attack", character=anton, target=who["Thug 1"], anyway=True)
    mark("override")
    _plant_secrets(gm, ann, vera)
    gm("amend", seq=table.seq, args={"audience": "everyone"})  # a blind roll, made public
    ann("say", text=f"{WITHDRAWN} [[1d6 {WITHDRAWN}]]")
    mark("withdrawn")
    gm("text.withdraw", seq=table.seq)
    gm("encounter.end")
    gm("session.end")
    mark("reveal")
    gm("session.start", title="The Morning After")
    gm("heal", character=anton, amount=2)
    ann("xp.spend", character=vera, skill="Run")
    gm("damage", character=vera, amount=1)
    ben("roll", dice="1d12")
    mark("unrevealed")
    return SimpleNamespace(
        table=table, gm=gm, ann=ann, ben=ben, watcher=watcher, at=at, vera=vera, anton=anton
    )


def _plant_secrets(gm, ann, vera):
    (lurker,) = gm("npc.add", name=f"{SECRET} lurker", health=7771, hidden=True)["characters"]
    gm("encounter.join", characters=[lurker])
    gm("damage", character=lurker, amount=2)
    gm("check", character=lurker, skill="Stealth", label=f"{SECRET} label")
    gm("character.note", character=vera, notes=f"{SECRET} GM's notes", gm_only=True)
    gm("encounter.prepare", name=f"{SECRET} ambush")
    gm("bookmark.set", name=f"{SECRET} bookmark")
    scores = dict.fromkeys(("MS", "BD", "QU", "IQ", "IN", "RS", "PR", "CH"), 3)
    gm("pack.load", pack={"name": "Extras", "opponents": [{"name": f"{SECRET} beast", "attributes": scores}]})
    (guard,) = gm("npc.add", name="Guard", health=7772)["characters"]
    gm("character.note", character=guard, notes=f"{SECRET} an NPC's notes")
    gm("item.add", character=guard, item=f"{SECRET} key", text="A keepsake")
    gm("condition.add", character=guard, name=f"{SECRET} curse", visible=False)
    gm("say", text=f"{SECRET} aside", to=[])
    gm("roll", dice=f"1d20 {SECRET}", audience="gm")
    gm("check.call", characters=[vera], skill="Perception", audience="secret")
    gm("say", text=f"{ANNS} whisper", to=[ann.seat])
    ann("character.note", character=vera, notes=f"{ANNS} diary")
    ann("roll", dice=f"2d20 {ANNS}", audience="gm")
    ann("undo.request", reason=f"{ANNS} request")
    ann("roll", dice="1d8", audience="blind")
    ann("roll", dice="1d10", audience="blind")


async def downloaded(client, **args):
    await client.query("export.start", args)
    pieces = [await client.query("export.next")]
    while not pieces[-1]["last"]:
        pieces.append(await client.query("export.next"))
    return "".join(piece["text"] for piece in pieces).encode()


async def uploaded(server, data, **args):
    """The new table's GM."""
    async with Host(server.url, HOST_KEY) as host:
        step, sent = await host.call("import.start", {"size": len(data), **args}), 0
        while "token" not in step:
            step = await host.call("import.next", {"data": b64encode(data[sent : sent + 30_000]).decode()})
            sent += 30_000
    return await server.join(step["token"])
