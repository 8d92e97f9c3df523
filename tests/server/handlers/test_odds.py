"""Simulating on a server, at the terminal and from an export."""

import asyncio
import json

import pytest

from rollbook_clients.client import Forbidden, OverLimit
from rollbook_server import limits
from rollbook_server.handlers import odds
from support.exports import downloaded
from support.servers import rollbook, until
from support.terminals import terminal_at

LONG = {"fights": 10_000}


@pytest.fixture
async def gm(server):
    return await server.table("fallout", demo=True)


async def test_the_server_the_terminal_and_an_export_agree_and_nothing_is_written(server, gm, tmp_path):
    ann = await server.invite(gm, "Ann")
    with pytest.raises(Forbidden):
        await ann.query("encounter.simulate")
    seq, answer = gm.seq, await gm.query("encounter.simulate", {"fights": 10, "seed": 7})
    assert (answer["fights"], answer["cut_short"], set(answer["wins"])) == (10, None, {"party", "foes"})
    assert (await gm.query("log", {"after": seq}))["commits"] == []

    (file := tmp_path / "game.jsonl").write_bytes(await downloaded(gm))
    run = await asyncio.to_thread(rollbook, "simulate", file, "--fights", 10, "--seed", 7, "--json")
    assert json.loads(run.stdout) == answer
    run = await asyncio.to_thread(rollbook, "simulate", file, "--encounter", "Nowhere")
    assert run.returncode == 1 and answer["name"] in run.stderr

    terminal = await terminal_at(server, gm)
    printed = await terminal.type("/odds fights=10 seed=7")
    assert f"{answer['wins']['party'] * 10}% won by party" in printed and answer["caution"] in printed


async def test_play_goes_on_meanwhile_and_stopping_answers_with_the_fights_so_far(gm):
    percents = []
    asked = asyncio.create_task(gm.query("encounter.simulate", LONG, on_progress=percents.append))
    await until(lambda: percents, 60)
    await gm.command("say", {"text": "Still here"})
    assert not asked.done()
    await gm.query("encounter.stop_simulating")
    answer = await asked
    assert answer["cut_short"] == "asked" and 0 < answer["fights"] < LONG["fights"]
    assert (await gm.query("encounter.simulate", {"fights": 1}))["cut_short"] is None


async def test_only_so_many_run_at_once_and_leaving_ends_them(server, gm, monkeypatch):
    monkeypatch.setattr(limits, "SIMULATIONS", 1)
    other = await server.table(demo=True)
    socket = await server.socket()
    await socket.ask({"type": "hello", "token": gm.token})
    await socket.send({"type": "query", "id": "q", "name": "encounter.simulate", "args": LONG})
    await until(lambda: odds._running)
    with pytest.raises(OverLimit, match="busy"):
        await other.query("encounter.simulate")
    await socket.socket.close()
    await until(lambda: not odds._running, 10)


async def test_a_simulation_has_a_time_limit(gm, monkeypatch):
    monkeypatch.setattr(limits, "SIMULATION_S", 0.01)
    with pytest.raises(OverLimit, match="Not one fight was over"):
        await gm.query("encounter.simulate")


async def test_the_terminal_proposes_and_plays_turns(server, gm):
    terminal = await terminal_at(server, gm)
    while gm.view["characters"][acting := gm.view["encounter"]["acting"]]["owner"]:
        await terminal.type("/end")
    name = gm.view["characters"][acting]["name"]
    assert (await terminal.type("/propose")).startswith(f"{name}: ")
    assert await terminal.sent("/auto weakest") == ("turn.play", {"tactic": "weakest"})
    await terminal.type("/undo")
    assert await terminal.sent("/npcs") == ("turn.play", {"all_npcs": True})
    assert gm.view["characters"][gm.view["encounter"]["acting"]]["owner"]
