"""The Python client and the terminal, from a wheel and away from the checkout, while the server is killed."""

import asyncio
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from rollbook_clients.client import Client
from support.servers import ServerProcess

LINES = [f"line {n}" for n in range(150)]
BOT = """
import asyncio, sys
import rollbook_clients.client as rollbook

async def main():
    async with rollbook.Client(*sys.argv[1:]) as table:
        heard = table.events("Said")
        lines = []
        while line := (await asyncio.to_thread(sys.stdin.readline)).strip():
            await table.command("say", {"text": line})
            lines.append(line)
        for _ in lines:
            print((await anext(heard))["text"])
    print(rollbook.__file__, file=sys.stderr)

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, Path(__file__).parents[2]], check=True)
    subprocess.run([*pip, "install", "--no-deps", "-t", folder / "site", *folder.glob("*.whl")], check=True)
    return folder / "site"


@pytest.mark.parametrize("client", ["library", "terminal"])
async def test_it_plays_through_two_kills_with_nothing_lost_or_doubled(installed, tmp_path, client):
    with ServerProcess(tmp_path / "data") as server:
        token = await server.create()
        play = [installed / "bin/rollbook", "play", "--url", server.url, "--token", token, "--backlog", "0"]
        # Without `site`, Python finds the libraries but not the checkout's editable install.
        libraries = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-S", *(play if client == "terminal" else ["-c", BOT, server.url, token])],
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": libraries},
        )
        try:
            async with Client(server.url, token) as watcher:
                said = watcher.events("Said")
                for start in (0, 75):
                    process.stdin.write("".join(f"{line}\n" for line in LINES[start : start + 75]).encode())
                    while (await asyncio.wait_for(anext(said), 90))["words"] != LINES[start + 5]:
                        pass
                    server.kill()
                    await asyncio.to_thread(server.start)
                process.stdin.close()
                printed, complaints = await process.communicate()
                log = (await watcher.query("log", {"after": 1, "limit": 500}))["commits"]
        finally:
            if process.returncode is None:
                process.kill()
    assert process.returncode == 0, complaints
    assert [commit["events"][0]["words"] for commit in log] == LINES
    assert [line.partition("GM: ")[2] for line in printed.decode().splitlines()] == LINES
    assert (str(installed) if client == "library" else "Connected again") in complaints.decode()
