"""The dice bot, and the code in the docs, run as they stand."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from rollbook_clients.client.links import seat_link
from support.bundles import WEB, bundle
from support.servers import HOST_KEY, until

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE
    )


async def output_of(server, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"ROLLBOOK_URL": server.url, "ROLLBOOK_HOST_KEY": HOST_KEY, "PATH": path}
    return await asyncio.to_thread(subprocess.check_output, command, env=env, text=True)


@asynccontextmanager
async def table_with_bot(server, *command):
    gm = await server.table()
    invitation = await gm.command("seat.invite", {"name": "Bot", "role": "player"})
    link, gm.bot = seat_link(server.url, invitation["token"]), invitation["seat"]
    bot = subprocess.Popen(
        [link if each == "LINK" else each for each in command], env=os.environ | {"LINK": link}
    )
    try:
        await until(lambda: gm.bot in gm.online)
        yield gm
    finally:
        bot.kill()
        bot.wait()


async def answers(gm, *lines, count):
    """The first things that the bot does after these lines."""
    commits, done = gm.commits(), []
    for line in lines:
        await gm.command("say", line)
    while len(done) < count:
        commit = await asyncio.wait_for(anext(commits), 30)
        done += commit["events"] if commit["seat"] == gm.bot else []
    return done


async def test_the_dice_bot_rolls_explains_and_keeps_whispers(server):
    async with table_with_bot(server, sys.executable, ROOT / "examples/dice_bot.py", "LINK") as gm:
        lines = {"text": "!roll 1d4 hush", "to": [gm.bot]}, {"text": "!roll 1d0"}, {"text": "!roll 3d1"}
        excuse, roll = await answers(gm, *lines, count=2)
    assert excuse["words"].startswith("I cannot roll that")
    assert roll["total"] == 3


@pytest.mark.parametrize("language", ["python", "js"])
async def test_the_ten_line_bot_works(server, tmp_path, language):
    code = blocks("clients.md", language)[0]
    assert len([line for line in code.splitlines() if line]) <= 10
    command = [sys.executable, "-c", code]
    if language == "js":
        if not shutil.which("node"):
            pytest.skip("There is no node on PATH")
        (tmp_path / "bot.js").write_text(code)
        (tmp_path / "node_modules").symlink_to(WEB / "node_modules")
        flags = "--platform=node", "--format=esm", "--packages=external"
        command = [
            "node",
            "--experimental-websocket",
            bundle(tmp_path / "bot.js", tmp_path / "bot.mjs", *flags),
        ]
    async with table_with_bot(server, *command) as gm:
        roll, verdict = await answers(gm, {"text": "!luck"}, count=2)
    assert verdict["words"] == ("Lucky!" if roll["total"] > 10 else "Not today.")


@pytest.mark.parametrize(
    "code",
    blocks("clients.md", "python")[1:] + blocks("map.md", "python"),
    ids=["host", "typed", "revise", "map"],
)
async def test_the_other_python_prints_what_its_comments_say(server, code):
    assert (await output_of(server, sys.executable, "-c", code)).splitlines() == re.findall("  # (.*)", code)


async def test_the_shell_lines_make_a_table_and_play_at_it(server):
    printed = await output_of(server, "bash", "-ec", "".join(blocks("clients.md", "sh")))
    assert "Dice bot: Good evening" in printed
    assert "Dice bot rolls 4d6kh3" in printed


def fits(told, real):
    if isinstance(told, dict) and told:
        return all(key in real and fits(value, real[key]) for key, value in told.items())
    if isinstance(told, list):
        return len(told) == len(real) and all(map(fits, told, real))
    return told in ("…", "TOKEN", real)


async def test_the_protocols_conversation_is_a_real_one(server):
    (conversation,) = blocks("protocol.md", "text")
    socket, token = await server.socket(), ""
    for line in conversation.splitlines():
        if line.startswith(">"):
            await socket.send(json.loads(line[1:].replace("KEY", HOST_KEY).replace("TOKEN", token)))
        else:
            heard = await socket.receive()
            assert fits(json.loads(line[1:]), heard), heard
            token = heard.get("token", token)
