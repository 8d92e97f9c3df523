"""Whatever turns out slow leaves the event loop by itself, and seats and tables take turns."""

import asyncio
import gc
import signal
import sys
import threading
import time
import weakref
from functools import partial

import orjson
import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.content import packs
from rollbook_domain.engine import log_window
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.state import State
from rollbook_domain.table.talk import Say
from rollbook_domain.views.log_queries import ReadLog
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import frames, wire
from rollbook_events.commit import inflated, unpack_record
from rollbook_events.in_parts import FEW
from rollbook_server import limits
from rollbook_server.net import frame_writer
from rollbook_server.net.frame_writer import encode_frame
from rollbook_server.tables.lane import Lane
from rollbook_server.tables.table_log import TableLog
from rollbook_server.tables.time_slice import OutOfTime, within_slice
from support.servers import until
from support.tables import MemoryTable

PACK = {"text": "items: [{name: Rope}]"}
SHEET = {"text": "name: Vera"}
REWIND = {"to": 2}


def on_the_loop():
    return threading.current_thread() is threading.main_thread()


def spin_until_stopped():
    give_up = time.process_time() + 20
    while time.process_time() < give_up:
        pass
    raise AssertionError("nothing stopped it")


@pytest.mark.parametrize(
    ("owner", "slow", "kind", "name", "args"),
    [
        (Say, "decide", "command", "say", {"text": "Hello"}),
        (frames, "read_frame", "command", "say", {"text": "Hello" * 700}),
        (packs, "read_document", "command", "pack.load", PACK),
        (packs, "read_document", "query", "character.appraise", SHEET),
        (log_window, "fold", "command", "undo", {}),
        (log_window, "fold", "query", "preview", {"name": "rewind", "args": REWIND}),
        (ViewProjection, "__init__", "query", "view", {"at": 5}),
        (ViewProjection, "view", "query", "view", {}),
        (ViewProjection, "redrawn", "command", "rewind", REWIND),
        (ReadLog, "entry", "query", "log", {"search": "zeppelin"}),
        (frame_writer, "encode_frame", "query", "rules", {}),
    ],
)
async def test_another_table_plays_while_any_stage_is_slow(
    server, monkeypatch, owner, slow, kind, name, args
):
    gm, other = await server.table(demo=True), await server.table()
    await until(lambda: gm.online and other.online)
    begun, released, work = threading.Event(), threading.Event(), getattr(owner, slow)

    def endless(*arguments, **options):
        if not begun.is_set():
            if on_the_loop():
                spin_until_stopped()
            begun.set()
            released.wait(30)
        return work(*arguments, **options)

    monkeypatch.setattr(owner, slow, endless)
    asking = asyncio.create_task(getattr(gm, kind)(name, args))
    try:
        await until(begun.is_set)
        await other.command("roll", {"dice": "1d20"})
        assert not asking.done()
    finally:
        released.set()
    (answer,) = await asyncio.gather(asking, return_exceptions=True)
    assert getattr(answer, "code", None) != "internal"


def swallowing():
    try:
        spin_until_stopped()
    except BaseException:
        return "half done"


def converting():
    return orjson.dumps(object(), default=lambda _: spin_until_stopped())


@pytest.mark.parametrize("work", [swallowing, converting])
async def test_work_that_hides_being_stopped_is_still_done_again(work):
    assert await Lane().run(lambda: work() if on_the_loop() else "whole") == "whole"


async def test_quick_work_stays_on_the_loop_until_its_table_has_had_its_share(monkeypatch):
    monkeypatch.setattr(limits, "SLICE_MS", 1000)
    lane = Lane()
    assert await lane.run(on_the_loop)
    monkeypatch.setattr(limits, "SLICE_MS", 10)
    await lane.run(lambda: time.sleep(0.5))
    assert not await lane.run(on_the_loop)
    assert await Lane().run(on_the_loop)


async def test_a_players_many_connections_get_one_turn_between_them(server, monkeypatch):
    gm = await server.table()
    ann = await server.invite(gm, "Ann")
    tabs = [await server.join(ann.token) for _ in range(10)]
    released, decide = threading.Event(), Say.decide

    def slow(command, scene):
        if on_the_loop():
            spin_until_stopped()
        released.wait(30)
        return decide(command, scene)

    monkeypatch.setattr(Say, "decide", slow)
    head = gm.seq
    flood = [asyncio.create_task(tab.send("say", {"text": "Me again"})) for tab in tabs]
    await asyncio.sleep(0.2)
    rolling = asyncio.create_task(gm.send("roll", {"dice": "1d20"}))
    await asyncio.sleep(0.2)
    released.set()
    assert (await rolling).seq <= head + 3
    await asyncio.gather(*flood)


@pytest.mark.parametrize("subprotocol", [wire.JSON, wire.MSGPACK])
def test_a_frame_encoded_in_parts_has_the_same_bytes(subprotocol):
    many = {str(number): {"name": "Rat", "items": [number, None]} for number in range(100)}
    for frame in (
        {"type": "welcome", "view": {"characters": many, "clock": {"minute": 1}}},
        {"type": "commit", "events": list(many.values()), "patch": []},
    ):
        assert encode_frame(frame, subprotocol) == wire.encode(frame, subprotocol)


def test_work_is_never_stopped_inside_a_collection(monkeypatch):
    monkeypatch.setattr(limits, "SLICE_MS", 5)
    in_slice = []

    def note(phase, info):
        in_slice.append(signal.getitimer(signal.ITIMER_PROF)[0] > 0)

    def make_garbage():
        while True:
            kept.append([])

    kept = []
    gc.callbacks.append(note)
    try:
        with pytest.raises(OutOfTime):
            within_slice(make_garbage)
        gc.collect()
    finally:
        gc.callbacks.remove(note)
    assert in_slice and not any(in_slice) and gc.isenabled()


@pytest.mark.parametrize("member", [[], {}])
@pytest.mark.parametrize("read", [unpack_record, partial(wire.decode, subprotocol=wire.MSGPACK)])
def test_reading_a_large_commit_or_frame_lets_others_in(read, member):
    """Python switches threads and handles signals only as it runs Python, as when a function is called."""
    large, calls = {"events": [member] * 100_000}, []
    data, before = wire.pack(large), sys.getprofile()
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(None))
    try:
        found = read(data)
    finally:
        sys.setprofile(before)
    assert found == large and len(calls) > 100_000


async def test_a_state_that_shares_nothing_with_later_ones_is_freed_between_other_work():
    class Big:
        pass

    system = SYSTEMS["fallout"]
    log, commit = TableLog(None, "table", system), MemoryTable("fallout").commits[0]
    log.state = State.blank(system)._replace(seq=1, game=Game(system, {"notes": {"one": Big()}}))
    old, rebuilt = weakref.ref(log.state.game.facets["notes"]["one"]), State.blank(system)
    for seq in range(2, 20):
        log.advance(commit, rebuilt._replace(seq=seq))
    assert old()
    await until(lambda: not old())


def test_a_commit_packed_in_parts_has_the_same_bytes():
    table = MemoryTable("fallout")
    table.gm("npc.add", opponent="Raider", count=20)
    commit = table.commits[-1]
    assert len(commit.emitted) > FEW and inflated(commit.pack()) == wire.pack(commit.record)
