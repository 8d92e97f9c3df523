"""What a bot needs of the Python client."""

import subprocess
import sys
from pathlib import Path

import pytest

from rollbook_clients.client import Invalid, NotFound, Turn
from rollbook_clients.client.commands import HigherPowerCommands
from support.servers import in_step


async def test_an_unknown_event_name_is_refused_at_once(server):
    gm = await server.table()
    with pytest.raises(Invalid, match="no event called Sayed. Did you mean Said?"):
        gm.events("RollMade", "Sayed")


async def test_said_names_its_speaker_live_and_in_the_log(server):
    gm = await server.table()
    ann, heard = await server.invite(gm, "Ann"), gm.events("Said")
    await ann.command("say", {"text": "Hello"})
    said = await anext(heard)
    assert (said["seat"], said["speaker"]) == (ann.seat, "Ann")
    assert (await gm.query("log", {"kinds": ["Said"]}))["commits"][0]["events"] == [said]


async def test_turns_tell_of_each_change_by_an_undo_too_and_end_with_the_client(server):
    gm = await server.table(demo=True)
    fight, turns = gm.view["encounter"], gm.turns()
    await gm.command("say", {"text": "No change"})
    for name in ("turn.end", "undo", "encounter.end"):
        await gm.command(name)
    await gm.__aexit__()
    vera, anton = (Turn(fight["id"], fight["round"], gm.character(name)) for name in ("vera", "anton reyes"))
    assert [each async for each in turns] == [anton, vera, None]


async def test_a_name_finds_one_character_in_play_and_none_that_is_hidden(server):
    gm = await server.table()
    ann, do = await server.invite(gm, "Ann"), HigherPowerCommands(gm)
    first, second = (await do.npc_add(name="Ogrémoch", health=5, count=2))["characters"]
    await do.npc_add(name="Sniper", health=5, hidden=True)
    await in_step(gm, ann)
    assert ann.character("ogremoch 2") == second
    with pytest.raises(Invalid, match="any of 2"):
        ann.character("Ogremoch")
    with pytest.raises(NotFound, match=r"no character called Sniper\.$"):
        ann.character("Sniper")
    await do.character_retire(character=second)
    assert gm.character("Ogremoch") == first
    assert (await HigherPowerCommands(gm, faces=[4]).roll(dice="1d6+1"))["total"] == 5


async def test_a_seat_that_is_shown_the_partys_health_sees_no_one_elses(server):
    gm = await server.table(demo=True)
    stream = await server.invite(gm, "Stream", "spectator")

    async def seen():
        await in_step(gm, stream)
        return {who["name"] for who in stream.view["characters"].values() if "health" in who}

    party = {who["name"] for who in gm.view["characters"].values() if who["side"] == "party"}
    await gm.command("seat.health", {"seat": stream.seat})
    assert await seen() == party != set()
    assert not [who for who in stream.view["characters"].values() if "sheet" in who]
    await gm.command("undo")
    assert await seen() == set()


def test_a_type_checker_catches_a_wrong_argument(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from rollbook_clients.client import Client\n"
        "from rollbook_clients.client.commands import FalloutCommands\n"
        "async def play(table: Client) -> None:\n"
        "    do = FalloutCommands(table)\n"
        "    await do.attack(character='a', target='b', aim='legs')\n"
        "    await do.damage(character='a', amount='3')\n"
        "    await do.roll(dise='1d6')\n"
    )
    root = Path(__file__).parents[2]
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nmypy_path = {root / 'clients'}, {root / 'events'}\n")
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "bot.py"], cwd=tmp_path, capture_output=True, text=True
    )
    faulty = {line.split(":")[1] for line in checked.stdout.splitlines() if line.startswith("bot.py:")}
    assert faulty == {"6", "7"}, checked.stdout
